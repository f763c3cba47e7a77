"""One reader for each format. Each has a `read` that takes a file's bytes and gives a Document."""
