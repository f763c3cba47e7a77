"""Groups near-equivalent frames into families, and measures each frame's rarity."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from training.labeller.framenet import FrameEntry, Relation, Sentence

LARGEST_FAMILY = 3  # frames that words can evoke; longer chains drift in meaning
# FrameNet relates these to their opposites.
OPPOSED = {"Negative_conditional", "Preventing_or_letting", "Thwarting"}


def families(frames: Sequence[FrameEntry], relations: Sequence[Relation]) -> dict[str, set[str]]:
    evoked = {frame.name for frame in frames if frame.lemmas} - OPPOSED
    perspectives: dict[str, set[str]] = {}
    for relation in relations:
        if relation.kind == "Perspective_on":
            perspectives.setdefault(relation.parent, {relation.parent}).add(relation.child)
    groups = list(perspectives.values())
    for kind in ("Causative_of", "Inchoative_of"):
        groups += [{link.parent, link.child} for link in relations if link.kind == kind]
    kin = {frame.name: {frame.name} for frame in frames}
    for group in groups:
        joined = {member for name in group & evoked for member in kin[name]}
        if len(joined) <= LARGEST_FAMILY:
            kin |= dict.fromkeys(joined, joined)
    return kin


def write_relations(
    frames: Sequence[FrameEntry],
    relations: Sequence[Relation],
    text: Sequence[Sentence],
    folder: Path,
) -> None:
    counts = Counter(a.frame.name for sentence in text for a in sentence.annotations)
    total = counts.total() + len(frames) / 2
    rows = [
        (
            name,
            max(sorted(kin), key=counts.__getitem__),
            round(-math.log((counts[name] + 0.5) / total), 2),
        )
        for name, kin in families(frames, relations).items()
    ]
    (folder / "labeller-relations.json").write_text(json.dumps(rows, separators=(",", ":")))
