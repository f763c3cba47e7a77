"""Two ways in which nearly the same words say something else: denial, and exchanged roles."""

from collections.abc import Iterator
from typing import NamedTuple

from plagscan.arrays import Floats
from plagscan.measures.scoring import Pairing, negation_pairing
from plagscan.measures.sentence import NEGATORS, Sentence

CEILING = 0.8
ALIGNED = 0.55
LONGEST_SENTENCE = 60  # words; in a longer text, one contrast says little about the whole


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SAYS_NO = _set(
    "fail fails failed lack lacks lacked lacking refuse refuses refused deny denies denied unable "
    "hardly rarely seldom absent rather instead prohibit prohibits ban bans ما فشل رفض"
)
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non")
_WITHOUT = _set("without بدون دون بلا غير عدم")
_ADVERBS = _set("always ever even often still quite never")
_NOT_ADVERBS = ("ply", "fly", "rely", "family", "italy", "assembly", "bully", "july")
_SYMMETRIC = _set("marry marries married meet meets met equal equals resemble resembles versus vs")
_DIRECTED = _set("to into than on onto under over above below behind before after الي علي")
_BE = _set("am is are was were be been being get gets got")
_ARTICLES = _set("a an the this that these those his her its their my our your some")
_BREAKS_CLAUSE = _set("and or but while whereas because when")


class Side(NamedTuple):
    sentence: Sentence
    partners: dict[int, int]  # from a word's place to that of its counterpart in the other


def contrasts(a: Sentence, b: Sentence, likeness: Floats) -> list[Pairing]:
    """Each contrast that is found, with the highest score that it leaves the pair."""
    if not all(s.language in NEGATORS and len(s.words) <= LONGEST_SENTENCE for s in (a, b)):
        return []
    # The fewer details the sentences have besides, the less they can still have in common.
    details = min(len(a.content), len(b.content))
    ceiling = CEILING * details / (details + 1)
    across, back = likeness.argmax(axis=1).tolist(), likeness.argmax(axis=0).tolist()
    pairs = [(i, j) for i, j in enumerate(across) if back[j] == i and likeness[i, j] >= ALIGNED]
    first, second = Side(a, dict(pairs)), Side(b, {j: i for i, j in pairs})
    found = []
    if _denies(first, b) or _denies(second, a):
        found.append(negation_pairing(a, b, ceiling))
    if a.language == b.language and (swap := next(_swaps(first, second), None)):
        one, other = (a.split.written[place] for place in swap)
        found.append(Pairing("swapped roles", f"{one} … {other}", f"{other} … {one}", ceiling))
    return found


def _denies(side: Side, other: Sentence) -> bool:
    """Whether it negates a word that the other sentence has, and affirms."""
    sentence = side.sentence
    if other.negators or not _SAYS_NO.isdisjoint(other.words):
        return False
    for negator in sentence.negators:
        word = sentence.words[negator]
        if word in _WITHOUT and sentence.language != other.language:
            continue  # One language often has a single word for the other's "without a shirt".
        after = [p for p in sentence.content if p > negator and not _is_adverb(sentence.words[p])]
        # "No" reaches past an adjective. In "it is not", the word before is what is negated.
        scope = after[: 2 if word == "no" else 1] or [negator - 1]
        if any(
            place in side.partners and not _negated_by_affix(sentence.words[place], other)
            for place in scope
        ):
            return True
    return False


def _is_adverb(word: str) -> bool:
    return (word.endswith("ly") and not word.endswith(_NOT_ADVERBS)) or word in _ADVERBS


def _negated_by_affix(word: str, other: Sentence) -> bool:
    return not {*(p + word for p in _NEGATIVE_PREFIXES), word + "less"}.isdisjoint(other.words)


class Link(NamedTuple):
    """The nearest content word on one side of a verb, and the function words on the way to it."""

    place: int
    between: frozenset[str]


def _link(sentence: Sentence, start: int, step: int) -> Link | None:
    between: set[str] = set()
    place = start + step
    while 0 <= place < len(sentence.words):
        word, gap = sentence.words[place], sentence.split.gaps[place + (step < 0)]
        if word in _BREAKS_CLAUSE or gap.strip(" \n-"):
            return None
        if place in sentence.content and not _is_adverb(word):
            return Link(place, frozenset(between - _ARTICLES))
        between.add(word)
        place += step
    return None


def _swaps(first: Side, second: Side) -> Iterator[tuple[int, int]]:
    """The places, in the first sentence, of two words that have each taken the other's role."""
    a, b = first.sentence, second.sentence
    for i, j in first.partners.items():
        if a.words[i] in _SYMMETRIC or not (i in a.content or a.words[i] in _DIRECTED):
            continue
        if a.language == "ar":
            # Its word order is freer, so the rest must agree; and a verb never takes the article.
            if a.words[i].startswith("ال") or not first.partners.keys() >= set(a.content):
                continue
            if _exchanged_after_verb(first, i):
                yield i + 1, i + 2
        links = [_link(s, place, step) for s, place in ((a, i), (b, j)) for step in (-1, 1)]
        left, right, other_left, other_right = links
        if not (left and right and other_left and other_right):
            continue
        before = [
            side.partners[link.place] < pivot
            for side, pivot, pair in (
                (first, j, (left, right)),
                (second, i, (other_left, other_right)),
            )
            for link in pair
            if link.place in side.partners
        ]
        if _passive(left, right) != _passive(other_left, other_right):
            swapped = before == [True, False, True, False] and not a.words[right.place].isdigit()
        else:
            swapped = before == [False, True, False, True] and right.between == other_right.between
        if swapped:
            yield left.place, right.place


def _passive(left: Link, right: Link) -> bool:
    return "by" in right.between and not _BE.isdisjoint(left.between)


def _exchanged_after_verb(side: Side, verb: int) -> bool:
    """Arabic also puts the verb first: then the subject and the object stand side by side."""
    sentence, there, nouns = side.sentence, side.partners[verb], (verb + 1, verb + 2)
    if [side.partners.get(noun) for noun in nouns] != [there + 2, there + 1]:
        return False
    definite = {sentence.words[noun].startswith("ال") for noun in nouns}
    joined = any(sentence.words[noun].startswith("و") for noun in nouns)
    return len(definite) == 1 and not joined and set(nouns) <= set(sentence.content)
