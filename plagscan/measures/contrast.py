"""Two ways in which nearly the same words say something else: denial, and exchanged roles."""

from plagscan.arrays import Floats
from plagscan.measures.role_swaps import Side, is_adverb, swaps
from plagscan.measures.scoring import Pairing, negation_pairing
from plagscan.measures.sentence import NEGATORS, Sentence, word_set

CEILING, SHORTNESS = 0.75, 1.3
ALIGNED = 0.45
REACH = 4  # words that a negator may stand before what it negates
LONGEST_SENTENCE = 60  # words; in a longer text, one contrast says little about the whole


_SAYS_NO = word_set(
    "fail fails failed lack lacks lacked lacking refuse refuses refused deny denies denied unable "
    "hardly rarely seldom absent rather instead prohibit prohibits ban bans ما فشل رفض"
)
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non")
_WITHOUT = word_set("without بدون دون بلا غير عدم")


def contrasts(a: Sentence, b: Sentence, likeness: Floats) -> list[Pairing]:
    """Each contrast that is found, with the highest score that it leaves the pair."""
    if not all(s.language in NEGATORS and len(s.words) <= LONGEST_SENTENCE for s in (a, b)):
        return []
    # The fewer details the sentences have besides, the less they can still have in common.
    details = max(2, min(len(a.content), len(b.content)))
    ceiling = CEILING * (1 - SHORTNESS / details**2)
    across, back = likeness.argmax(axis=1).tolist(), likeness.argmax(axis=0).tolist()
    pairs = [(i, j) for i, j in enumerate(across) if back[j] == i and likeness[i, j] >= ALIGNED]
    first, second = Side(a, dict(pairs)), Side(b, {j: i for i, j in pairs})
    found = []
    if _denies(first, b) or _denies(second, a):
        found.append(negation_pairing(a, b, ceiling))
    if a.language == b.language and (swap := next(swaps(first, second), None)):
        one, other = (a.split.written[place] for place in swap)
        found.append(Pairing("swapped roles", f"{one} … {other}", f"{other} … {one}", ceiling))
    return found


def _denies(side: Side, other: Sentence) -> bool:
    """Whether it negates a word that the other sentence has, and affirms."""
    sentence = side.sentence
    if len(other.negators) >= len(sentence.negators) or not _SAYS_NO.isdisjoint(other.words):
        return False
    for negator in sentence.negators:
        word = sentence.words[negator]
        if word in _WITHOUT and sentence.language != other.language:
            continue  # One language often has a single word for the other's "without a shirt".
        if word == "nor" and other.negators:
            continue
        after = [p for p in sentence.content if p > negator and not is_adverb(sentence.words[p])]
        # "No" reaches past an adjective. In "it is not", the word before is what is negated.
        scope = after[: 2 if word == "no" else 1] or [negator - 1]
        for place in filter(side.partners.__contains__, scope):
            negated_too = any(-1 <= side.partners[place] - p <= REACH for p in other.negators)
            if not negated_too and not _negated_by_affix(sentence.words[place], other):
                return True
    return False


def _negated_by_affix(word: str, other: Sentence) -> bool:
    return not {*(p + word for p in _NEGATIVE_PREFIXES), word + "less"}.isdisjoint(other.words)
