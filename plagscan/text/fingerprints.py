"""Hashes by which texts that share wording find each other."""

import numpy as np

from plagscan.arrays import MULTIPLIER, Hashes, Ints
from plagscan.text.words import Words

WINDOW = 32  # content words


def fingerprints(text: Words) -> tuple[Hashes, Ints]:
    """Nearby content words in either order, which survive edits and shuffles; and their places."""
    terms = text.terms[text.is_content]
    keys = [terms[:-gap] + terms[gap:] for gap in (1, 2)]
    places = [np.arange(len(key), dtype=np.int32) // WINDOW for key in keys]
    return np.concatenate(keys) * MULTIPLIER, np.concatenate(places)
