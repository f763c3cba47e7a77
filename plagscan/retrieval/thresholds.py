"""How much evidence a scan asks for. The more rivals a text has, the more resemble it by chance."""

from math import log

LEAST_WORDING = 6.0  # the weight of shared fingerprints at which a pair is aligned
_USUAL_CLASS = 60


def least_meaning(texts: int) -> float:
    """The weight of near sentences at which a pair is aligned."""
    return 0.42 + 0.15 * log(max(1, texts / _USUAL_CLASS))
