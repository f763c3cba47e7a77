"""Sentences in, meaning out: sentence vectors, word vectors and semantic frames."""
