"""Text preparation: language, words and sentences, each keeping its offset in the original."""
