"""Finds a roster's student in the name of a file or a submission."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from corpora.folding import fold
from corpora.owners.roster import Enrolled
from corpora.owners.titles import Words, stem, words
from corpora.owners.vocabulary import GENERIC

_LONGEST_RUN = 8  # words
_SHORTEST_ID = 4  # a shorter one must be the whole title: "12" is as often a date or a part


class Lookup:
    """Words are compared run together, as Canvas's "leeann" is "Lee, Ann" and "Ann Lee"."""

    def __init__(self, students: Iterable[Enrolled]) -> None:
        self._names: dict[str, set[Enrolled]] = defaultdict(set)
        self._ids: dict[str, set[Enrolled]] = defaultdict(set)
        self._words: dict[str, set[Enrolled]] = defaultdict(set)
        for one in students:
            name = words(one.name)
            for turn in range(len(name)):
                self._names["".join(name[turn:] + name[:turn])].add(one)
                self._words[name[turn]].add(one)
            for known in one.ids:
                for form in (known, known.partition("@")[0]):
                    self._ids["".join(words(form))].add(one)

    def named(self, title: str, ids: Iterable[str] = ()) -> Enrolled | None:
        """The one student who fits best. An id settles between namesakes."""
        fitting = self._best(words(title), [fold("".join(words(known))) for known in ids])
        return fitting[0] if len(fitting) == 1 else None

    def within(self, path: str) -> list[Enrolled]:
        """Those who fit the innermost part of a path that fits anybody."""
        parts = (self._best(words(stem(part)), []) for part in reversed(path.split("/")))
        return next(filter(None, parts), [])

    def partly_named(self, title: str) -> Enrolled | None:
        """The only student with all of these names, as for ann.txt or with no middle name."""
        named = [word for word in words(title) if word not in GENERIC and not word.isdigit()]
        fitting = set.intersection(*(self._words.get(w, set()) for w in named)) if named else set()
        return fitting.pop() if len(fitting) == 1 else None

    def _best(self, title: Words, ids: list[str]) -> list[Enrolled]:
        runs = {
            (start, end): "".join(title[start:end])
            for start in range(len(title))
            for end in range(start + 1, min(start + _LONGEST_RUN, len(title)) + 1)
        }
        named = {span: self._names[run] for span, run in runs.items() if run in self._names}
        points: Counter[Enrolled] = Counter()
        for (start, end), some in named.items():  # "Ann Lee-Ray" is not Ann Lee
            if not any(a <= start and end <= b and b - a > end - start for a, b in named):
                points |= Counter(dict.fromkeys(some, 2))
        whole = "".join(title)
        long = [key for key in (*runs.values(), *ids) if len(key) >= _SHORTEST_ID or key == whole]
        points.update({one for key in ids for one in self._ids.get(key, ()) if one in points})
        points.update({one for key in long for one in self._ids.get(key, ())})
        return [one for one, count in points.items() if count == max(points.values())]
