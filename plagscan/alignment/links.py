"""Step 1: pairs of sentences that may match, each described with the pairs around it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from plagscan.alignment.side import Postings, View
from plagscan.arrays import Floats, Ints, ranges
from plagscan.judging.models import Features
from plagscan.nearest import nearest

_ROWS_AT_ONCE = 128
_MOST_COLUMNS = 1500  # a longer text is first searched for the places that are worth a look
_AROUND = 2


class Links(NamedTuple):
    a: Ints  # sentences
    b: Ints
    features: Features


def candidate_links(view: View) -> Iterator[Links]:
    """The best two counterparts of each sentence of `a`, and the best one of each of `b`."""
    a, b = view.a, view.b
    is_long = len(b) > _MOST_COLUMNS and len(a) > _ROWS_AT_ONCE
    near = nearest(a.sentences, b.sentences, 2)[1] if is_long else None
    step = _ROWS_AT_ONCE if is_long else max(_ROWS_AT_ONCE, _ROWS_AT_ONCE * _MOST_COLUMNS // len(b))
    for start in range(0, len(a), step):
        rows, columns = np.arange(start, min(start + step, len(a))), np.arange(len(b))
        if near is not None:
            around = near[rows, :, None] + np.arange(-_AROUND, _AROUND + 1)
            columns = np.unique(around.clip(0, len(b) - 1))
        yield _links(view, rows, columns)


def _links(view: View, rows: Ints, columns: Ints) -> Links:
    a, b = view.a, view.b
    (a_in_b, b_in_a), bigrams = (
        _shared(*both, rows, columns) for both in zip(a.postings, b.postings, strict=True)
    )
    cosine = a.sentences[rows] @ b.sentences[columns].T
    usual = a.context.usual[rows], b.context.usual[columns]
    wording = np.sqrt(a_in_b * b_in_a) + np.sqrt(bigrams[0] * bigrams[1])
    # How far a cosine stands out from its row and its column.
    row_mean, column_mean = cosine.mean(axis=1), cosine.mean(axis=0)
    relief = cosine - (row_mean[:, None] + column_mean) / 2
    promise = wording + 2 * cosine - usual[0][:, None] - usual[1]
    i, j, runner_up = _most_promising(promise)

    layers = np.zeros((5, len(rows) + 2 * _AROUND, len(columns) + 2 * _AROUND), np.float32)
    layers[:, _AROUND:-_AROUND, _AROUND:-_AROUND] = wording, cosine, relief, a_in_b, b_in_a
    steps = np.arange(2 * _AROUND + 1)
    cells = (steps[:, None] * layers.shape[2] + steps)[:, :, None] + (i * layers.shape[2] + j)
    patch = layers.reshape(5, -1).take(cells, axis=1)  # by layer, row, column and link
    features: dict[str, Floats | float] = {}
    for name, layer in zip(("wording", "cosine", "relief"), patch, strict=False):
        features |= {
            name: layer[2, 2],
            f"{name} before": layer[1, 1],
            f"{name} after": layer[3, 3],
            f"{name} further along": layer[0, 0] + layer[4, 4],
            f"{name} of a's neighbours": layer[1].max(axis=0) + layer[3].max(axis=0),
            f"{name} of b's neighbours": layer[:, 1].max(axis=0) + layer[:, 3].max(axis=0),
        }
    for side, name, here, there, grid, share, means, habit in (
        (a, "a", i, rows[i], promise, patch[3, 2], row_mean, usual[0]),
        (b, "b", j, columns[j], promise.T, patch[4, :, 2], column_mean, usual[1]),
    ):
        best = grid.max(axis=1)
        features |= {
            f"share of {name} in this sentence": share[2],
            f"share of {name} in those around": share.sum(axis=0),
            f"behind {name}'s best": best[here] - promise[i, j],
            f"mean cosine of {name}": means[here],
            f"usual for {name}": habit[here],
            f"size of {name}": np.log1p(side.sizes[there]),
            f"{name} opens a paragraph": side.opens[there],
            f"{name} closes a paragraph": side.opens[there + 1],
            f"mean best of {name}'s text": best.mean(),
            f"sentences in {name}'s text": np.log(len(side)),
        }
    features |= {
        "ahead of the runner-up": promise[i, j] - runner_up[i],
        "context": (a.context.on_topic + b.context.on_topic) / 2,
        "rivals": view.rivals + view.unread,
    }
    return Links(rows[i], columns[j], features)


def _most_promising(promise: Floats) -> tuple[Ints, Ints, Floats]:
    rows, columns = map(np.arange, promise.shape)
    chosen, rest = np.zeros(promise.shape, bool), promise.copy()
    chosen[promise.argmax(axis=0), columns] = True
    for _ in range(2):
        best = rows, rest.argmax(axis=1)
        chosen[best], rest[best] = True, -1
    i, j = np.nonzero(chosen)
    return i, j, rest.max(axis=1)


def _shared(a: Postings, b: Postings, rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
    """How much of each sentence's terms the other sentence has: for `a`, then for `b`."""
    ours, theirs = _within(a, rows), _within(b, columns)
    first = theirs.terms.searchsorted(ours.terms)
    counts = theirs.terms.searchsorted(ours.terms, "right") - first
    met, mine = ranges(first, counts), np.repeat(np.arange(len(counts)), counts)
    cells = ours.sentences[mine] * len(columns) + theirs.sentences[met]
    weights = np.minimum(ours.weights[mine], theirs.weights[met])
    shared = np.bincount(cells, weights, len(rows) * len(columns)).reshape(len(rows), -1)
    return shared / ours.totals[:, None], shared / theirs.totals


def _within(postings: Postings, sentences: Ints) -> Postings:
    if len(sentences) == len(postings.totals):
        return postings
    places = np.full(len(postings.totals), -1)
    places[sentences] = np.arange(len(sentences))
    kept = np.flatnonzero(places[postings.sentences] >= 0)
    owners = places[postings.sentences[kept]]
    return Postings(
        postings.terms[kept], owners, postings.weights[kept], postings.totals[sentences]
    )
