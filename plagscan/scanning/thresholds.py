"""How much evidence a scan asks for. The more rivals a text has, the more resemble it by chance."""

from math import log

LEAD = 0.15  # the least score of a passage that a scan shows
LEAST_WORDING = 6.0  # the weight of shared fingerprints at which a pair is aligned
_USUAL_CLASS = 60
_CLASS_CAUTION = 3.2  # the judge learned where copying is common; in a class it is rare


def least_meaning(texts: int) -> float:
    """The weight of near sentences at which a pair is aligned."""
    return 0.42 + 0.15 * log(max(1, texts / _USUAL_CLASS))


def caution(rivals: int, in_class: bool) -> float:
    """What comes off a passage's log odds, so that a student's risk is the same in any class."""
    if in_class:
        return _CLASS_CAUTION + 0.4 * log(max(1, rivals / _USUAL_CLASS))
    return min(1.6 * log(max(1, rivals)), caution(rivals, in_class=True))
