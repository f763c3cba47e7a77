"""How similar two sentences are, by each of the methods. Importing this loads no library."""

from plagscan.measures.api import PairSimilarities, TextSimilarity, similarity
from plagscan.measures.methods import METHODS, Method, load_measure

__all__ = ["METHODS", "Method", "PairSimilarities", "TextSimilarity", "load_measure", "similarity"]
