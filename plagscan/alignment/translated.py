"""Aligns texts in different languages. A translation follows its source sentence by sentence."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import product
from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange, hull
from frames.hub_encoder import multilingual_encoder, multilingual_installed
from frames.word_vectors import unit_rows
from plagscan.alignment.candidate import AlignedWords, best_of_overlapping
from plagscan.alignment.profile import Profile
from plagscan.arrays import Floats, Ints
from plagscan.judging.judge import chance
from plagscan.text.languages import stop_words
from plagscan.text.words import Words

EVIDENCE = "multilingual sentence vectors"
FEWEST_WORDS = 25
LEAST_STOP_WORDS = 0.12  # prose has about twice this share or more; lists and code have few

# A link gains its cosine, less LEAST_COSINE, less RIVALRY times its sentences' usual best match.
LEAST_COSINE, RIVALRY = 0.5, 0.35
SKIP_COST = 0.05  # for each sentence that a passage passes over
LEAST_GAIN = 0.15
# A constant, and weights for `_evidence`. The weights are by logistic regression; the constant is
# as low as still lets a scan find 85% of the translations that they were fitted to.
LOG_ODDS = (-38.0, 7.5, 67.0)
_FULL_SENTENCE = 8.0  # the weight of words below which a link counts for less
_NEIGHBOURS = 4
_CELLS_AT_ONCE = 1 << 22
_MOST_SENTENCES = 12  # of a passage are compared token by token
_LEAD_COSINE, _LEAD_REACH = 0.65, 3

_VECTORS: dict[bytes, Floats] = {}  # by content, as a worker gets a new copy with every task


class Run(NamedTuple):
    """Sentences that match in order."""

    a: WordRange
    b: WordRange
    gain: float


def applies(a: Words, b: Words) -> bool:
    """Whether one text could be a translation of the other. This loads no model."""
    differ = a.language != b.language
    return differ and _is_prose(a) and _is_prose(b) and multilingual_installed()


def align(a: Profile, b: Profile, caution: float, least_score: float) -> list[AlignedWords]:
    found = []
    for run in _runs(a, b):
        log_odds = np.dot(LOG_ODDS, [1, *_evidence(a, b, run)])
        score = float(chance(log_odds - caution))
        if score >= least_score:
            found.append(AlignedWords(a.words_of(run.a), b.words_of(run.b), score, "translated"))
    return best_of_overlapping(found)


def leads(profiles: Sequence[Words]) -> set[tuple[int, int]]:
    """Pairs, with a < b, in which nearby sentences have their nearest foreign neighbours."""
    if len({profile.language for profile in profiles}) < 2 or not multilingual_installed():
        return set()
    languages = {at: text.language for at, text in enumerate(profiles) if _is_prose(text)}
    pairs: set[tuple[int, int]] = set()
    for language in set(languages.values()):
        if not (foreign := [at for at in languages if languages[at] != language]):
            break
        theirs = np.concatenate([_vectors(profiles[at]) for at in foreign])
        owners = np.repeat(foreign, [len(profiles[at].sentences) - 1 for at in foreign])
        for at in (at for at in languages if languages[at] == language):
            cosines, places = _nearest(_vectors(profiles[at]), theirs)
            rows, ranks = np.nonzero(cosines >= _LEAD_COSINE)
            hits = set(zip(rows.tolist(), owners[places[rows, ranks]].tolist(), strict=True))
            pairs.update(
                (min(at, other), max(at, other))
                for row, other in hits
                if any((row + step, other) in hits for step in range(1, _LEAD_REACH))
            )
    return pairs


def _is_prose(text: Words) -> bool:
    if len(text) < FEWEST_WORDS or text.language in ("und", "zxx"):
        return False

    def share(marks: Iterable[bool]) -> float:
        return float(np.fromiter(marks, bool)[text.entries].mean())

    listed = stop_words(text.language)
    # Lists and code are in Latin letters. Hebrew and Korean join their stop words to others.
    if listed and share(word[0].isascii() for word in text.vocabulary) > 0.5:
        return share(word in listed for word in text.normalised) >= LEAST_STOP_WORDS
    return share(w[0].isalpha() and not w[0].isupper() for w in text.vocabulary) >= 0.7


def _vectors(text: Words) -> Floats:
    sentences = text.sentence_wordings
    key = blake2b("\n".join(sentences).encode(errors="replace")).digest()
    if key not in _VECTORS:
        _VECTORS[key] = multilingual_encoder().encode(sentences)
    return _VECTORS[key]


def _nearest(ours: Floats, theirs: Floats) -> tuple[Floats, Ints]:
    """The cosines and rows of each vector's nearest few, nearest first."""
    count, step = min(_NEIGHBOURS, len(theirs)), _CELLS_AT_ONCE // len(theirs) + 1
    cosines, places = [], []
    for start in range(0, len(ours), step):
        grid = ours[start : start + step] @ theirs.T
        best = np.argpartition(-grid, count - 1, axis=1)[:, :count]
        values = np.take_along_axis(grid, best, axis=1)
        cosines.append(-np.sort(-values, axis=1))
        places.append(np.take_along_axis(best, np.argsort(-values, axis=1), axis=1))
    return np.concatenate(cosines), np.concatenate(places)


def _links(a: Profile, b: Profile) -> Iterator[Run]:
    """Matches of one sentence with one or two: a translator joins some and splits others."""
    vectors = _vectors(a.text), _vectors(b.text)
    (a_cosines, a_places), (b_cosines, b_places) = _nearest(*vectors), _nearest(*vectors[::-1])
    usual = [cosines[:, 1:].sum(axis=1) / (_NEIGHBOURS - 1) for cosines in (a_cosines, b_cosines)]
    sizes = [np.add.reduceat(side.text.weights, side.bounds[:-1]) for side in (a, b)]
    cells = {(i, int(j)) for i, j in enumerate(a_places[:, 0])}
    cells |= {(int(i), j) for j, i in enumerate(b_places[:, 0])}
    shapes = ((0, 1, 0, 1), (0, 2, 0, 1), (-1, 1, 0, 1), (0, 1, 0, 2), (0, 1, -1, 1))
    spans = {
        (WordRange(i + p, i + q), WordRange(j + r, j + s))
        for i, j in cells
        for p, q, r, s in shapes
    }
    for in_a, in_b in sorted(spans):
        if min(in_a.start, in_b.start) < 0 or in_a.end > len(a) or in_b.end > len(b):
            continue
        sides = list(enumerate((slice(*in_a), slice(*in_b))))
        first, second = (sizes[at][rows] @ vectors[at][rows] for at, rows in sides)
        cosine = first @ second / np.sqrt((first @ first) * (second @ second))
        rivals = sum(usual[at][rows].max() for at, rows in sides) / 2
        shorter, longer = sorted(sizes[at][rows].sum() for at, rows in sides)
        gain = cosine - LEAST_COSINE - RIVALRY * rivals
        if gain > 0 and longer < 2.5 * shorter:
            yield Run(in_a, in_b, float(gain * min(1, shorter / _FULL_SENTENCE) ** 0.5))


def _runs(a: Profile, b: Profile) -> list[Run]:
    """The best chains of links that go forward in both texts, with no sentence of `a` in two."""
    ending: dict[tuple[int, int], Run] = {}
    for link in _links(a, b):
        options = [link]
        for down, right in product((0, 1), repeat=2):
            if before := ending.get((link.a.start - down, link.b.start - right)):
                gain = before.gain + link.gain - SKIP_COST * (down + right)
                options.append(Run(hull([before.a, link.a]), hull([before.b, link.b]), gain))
        end = link.a.end, link.b.end
        ending[end] = max(ending.get(end, link), *options, key=lambda run: run.gain)
    runs, taken = [], np.zeros(len(a), bool)
    for run in sorted(ending.values(), key=lambda run: -run.gain):
        several = min(run.a.length, run.b.length) > 1
        if run.gain >= LEAST_GAIN and several and not taken[slice(*run.a)].any():
            runs.append(run)
            taken[slice(*run.a)] = True
    return runs


def _evidence(a: Profile, b: Profile, run: Run) -> list[float]:
    """The run's gain, and how well each side's tokens are answered: a topic leaves many out."""
    share = min(1.0, _MOST_SENTENCES / max(run.a.length, run.b.length))
    tokens = []
    for side, (start, end) in ((a, run.a), (b, run.b)):
        sentences = side.text.sentence_wordings[start : start + 1 + int((end - start - 1) * share)]
        readings = multilingual_encoder().read(sentences)
        tokens.append(unit_rows(np.concatenate([reading.tokens for reading in readings])))
    cosines = tokens[0] @ tokens[1].T
    answered = (cosines.max(axis=0).mean() + cosines.max(axis=1).mean()) / 2
    return [np.log(run.gain), float(answered)]
