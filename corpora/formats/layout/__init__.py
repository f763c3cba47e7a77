"""From lines on pages, as a PDF or a scan gives them, to the paragraphs that a reader sees."""
