"""The corpora of the PAN plagiarism detection competitions: layouts, annotations and scores."""
