"""One frozen type for an analysed text: the words that count, their vectors, their class."""
