"""How many passages get the right credit: python -m benchmarks.credit [tuning | held-out]

A set has readings, each paragraph of them verbatim (`v`) and reworded (`r`), and cases. A case is
the right credit, whether the passage counts, a student's text, and any notes or references after
the essay. In the text, {r2} is the second paragraph reworded, {v1.2-3} is two sentences of the
first, and {!r2} is not scored. With a `classmate`, the case is scanned beside that text instead of
being compared with the reading.
"""

import argparse
import re
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import plagscan
from corpora.spans import Span

SETS = Path(__file__).parent / "data" / "credit"
CLASSMATES_OPENING = "Our group met on Tuesday to share out the work, and this part fell to me."
_PLACEHOLDER = re.compile(r"\{(!?)([vr])(\d)(?:\.(\d)(?:-(\d))?)?\}")
_SENTENCE_GAP = re.compile(r"(?<=\. )|(?<=。)")

Verdict = tuple[str, bool]  # the credit, and whether the passage counts


class Case(NamedTuple):
    right: Verdict
    written: str
    essay: str
    scored: list[Span]
    other_name: str
    other: str
    is_classmate: bool


def cases(name: str) -> Iterator[Case]:
    content = tomllib.loads((SETS / f"{name}.toml").read_text(encoding="utf-8"))
    for group in content["passages"]:
        reading, classmate = content["readings"][group["reading"]], group.get("classmate")
        other = "\n\n".join([reading["front"], *reading["v"]]).strip()
        if classmate:
            other, _ = _filled(f"{CLASSMATES_OPENING}\n\n{classmate}", reading)
        for credit, counts, written, *notes in group["cases"]:
            parts = [content["opening"], written, content["closing"], *notes]
            essay, scored = _filled("\n\n".join(parts), reading)
            right = credit, counts
            yield Case(right, written, essay, scored, reading["file"], other, bool(classmate))


def _filled(template: str, reading: dict[str, Any]) -> tuple[str, list[Span]]:
    text, scored, done = "", [], 0
    for place in _PLACEHOLDER.finditer(template):
        unscored, version, paragraph, first, last = place.groups()
        sentences = _SENTENCE_GAP.split(reading[version][int(paragraph) - 1])
        words = "".join(sentences[int(first) - 1 : int(last or first)] if first else sentences)
        text, done = text + template[done : place.start()], place.end()
        words = words.rstrip(". 。")
        if re.search(r"[a-z,] \Z", text):
            words = words[0].lower() + words[1:]
        scored += [] if unscored else [Span(len(text), len(text) + len(words))]
        text += words
    return text + template[done:], scored


def verdict(case: Case) -> Verdict | None:
    """That of most of the passage's matched text; None if under half of it was matched."""
    with tempfile.TemporaryDirectory() as folder:
        essay, other = Path(folder, "essay.md"), Path(folder, case.other_name)
        essay.write_text(case.essay, encoding="utf-8")
        other.write_text(case.other, encoding="utf-8")
        if case.is_classmate:
            result = plagscan.scan(folder, jobs=1, progress=False)
        else:
            result = plagscan.compare(other, essay, jobs=1, progress=False)
    votes: Counter[Verdict] = Counter()
    for passage in (match.passage for pair in result.pairs for match in pair.matches):
        span = passage.a_span if passage.a == essay.name else passage.b_span
        votes[passage.credit, not passage.excluded] += sum(map(span.overlap, case.scored))
    is_matched = 2 * votes.total() >= sum(span.length for span in case.scored)
    return votes.most_common(1)[0][0] if is_matched else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", choices=["tuning", "held-out"], default="held-out")
    outcomes: Counter[str] = Counter()
    for case in cases(parser.parse_args().set):
        given = verdict(case)
        outcome = "right" if given == case.right else "wrong" if given else "not matched"
        outcomes[outcome] += 1
        if outcome != "right":
            print(f"{outcome}: {given} for {case.right}: {case.written!r}")
    print(f"Of {outcomes.total()}:", ", ".join(f"{n} {name}" for name, n in outcomes.items()))


if __name__ == "__main__":
    main()
