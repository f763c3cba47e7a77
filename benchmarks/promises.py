"""How well the verdict's promises hold on new text: python -m benchmarks.promises [DATA]

An own paragraph is not marked, and more copying does not weaken a pair. Writing briefly, on a
classmate's topic or in a second language is not copying. The learners' essays, beside this
script, are model-written.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, pairwise
from pathlib import Path

from benchmarks.measuring import data_folder
from benchmarks.situations import flagged_pairs, run, scored_spans
from corpora.spans import Span, union
from reports.result import Result
from reports.review import LIKELY
from training import material
from training.judge.planting import Situation, among_strangers, sentences_of
from training.judge.situations import english_held_out

LITERAL = ("verbatim", "light", "given light")
SENTENCES_ADDED = 2
LEARNERS = Path(__file__).with_name("second-language.jsonl")


def checked(essays: Iterable[tuple[str, str]]) -> Result:
    return run({"essays": {f"{name}.txt": text for name, text in essays}, "sources": {}}, "auto")


def own_paragraphs(situation: Situation) -> Counter[str]:
    """One counts as marked if half of it is."""
    spans = scored_spans(checked(situation.essays.items()), "copier.txt", "source.txt")
    marked, counts = union(span for span, score in spans if score >= LIKELY), Counter[str]()
    for before, after in pairwise(sorted(situation.copies, key=lambda copy: copy.span)):
        if (own := Span(before.span.end, after.span.start)).of(situation.essays["copier"]).strip():
            kind = "copied" if {before.kind, after.kind} <= {*LITERAL} else "reworded"
            counts[f"between {kind} ones"] += 1
            counts[f"marked between {kind} ones"] += 2 * sum(map(own.overlap, marked)) > own.length
    return counts


def growing(situation: Situation) -> Counter[str]:
    """A whole rewrite is handed in again and again, each time a little longer."""
    copy, counts = situation.copies[0], Counter[str]()
    rewrite, source = situation.essays[copy.copier], situation.essays[copy.source]
    ends = [sentence.end for sentence in sentences_of(rewrite)]
    pairs = [
        checked([("a", source), ("b", rewrite[:end])]).pairs[0] for end in ends[1::SENTENCES_ADDED]
    ]
    for before, after in pairwise(pairs):
        counts["steps"] += 1
        counts["weaker by a tenth"] += after.strength < 0.9 * before.strength
        counts["no longer flagged"] += after.flagged < before.flagged
    return counts


def short_beside_long(situation: Situation) -> Counter[str]:
    """Of the long text, only what was taken should be marked."""
    result, source = checked(situation.essays.items()), situation.essays["source"]
    if not situation.copies:
        flagged = any("brief.txt" in pair for pair in flagged_pairs(result))
        return Counter({"honest": 1, "honest and flagged": int(flagged)})
    spans = scored_spans(result, "source.txt", "copier.txt")
    marked, taken = union(span for span, score in spans if score >= LIKELY), situation.copies[0]
    stray = sum(span.length - span.overlap(taken.source_span) for span in marked)
    is_wide = 2 * stray > len(source) - taken.source_span.length
    return Counter(
        {"taken": 1, "found": int(bool(marked)), "half of the rest marked": int(is_wide)}
    )


def honest(essays: tuple[str, ...]) -> Counter[str]:
    flagged = flagged_pairs(checked((str(at), essay) for at, essay in enumerate(essays)))
    place = "alone" if len(essays) == 2 else "in class"
    pairs = len(essays) * (len(essays) - 1) // 2
    return Counter({f"pairs {place}": pairs, f"flagged {place}": len(flagged)})


def alone_and_together(rows: list[material.Row]) -> Iterator[tuple[str, ...]]:
    for essays in (row["essays"] for row in rows):
        yield from (tuple(essays), *combinations(essays, 2))


def on_a_chosen_topic(situation: Situation) -> Counter[str]:
    pair = frozenset(f"{name}.txt" for name in situation.essays if name.startswith("honest"))
    return Counter(pairs=1, flagged=int(pair in flagged_pairs(checked(situation.essays.items()))))


def total(counts: Iterable[Counter[str]]) -> Counter[str]:
    """Unlike `sum`, it keeps the zeros."""
    whole = Counter[str]()
    for some in counts:
        whole.update(some)
    return whole


def main() -> None:
    data = data_folder(__doc__)
    random.seed(0)
    every = list(english_held_out(data))
    interrupted = [one for one in every if one.row in ("own paragraph", "patchwork")]
    whole = [one for one in every if one.row in ("disguised", "rewritten") and one.copies]
    classes = {row["topic"]: row["texts"] for row in material.written("judge/classes-whole.jsonl")}
    topics = {topic: [text["text"] for text in texts] for topic, texts in classes.items()}
    pairs = [one for one in every if one.row == "pair" and not one.copies]
    mixed = [among_strangers(one, topics) for one in pairs]
    short = [one for one in every if one.row == "excerpt"]
    with ProcessPoolExecutor() as pool:
        for title, counts in {
            "own paragraphs": pool.map(own_paragraphs, interrupted),
            "growing rewrites": pool.map(growing, whole),
            "a short text beside long ones": pool.map(short_beside_long, short),
            "two on a topic of their own": pool.map(on_a_chosen_topic, mixed),
            "learners": pool.map(honest, alone_and_together(material.json_lines(LEARNERS))),
        }.items():
            print(f"{title}: {dict(sorted(total(counts).items()))}")


if __name__ == "__main__":
    main()
