"""Finds the archived documents that resemble each of some texts.

The index passes by in blocks, so memory does not grow with the archive. In the leads, `a` is a
document's id and `b` a text's place.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from plagscan.archive.indexing import packed_fingerprints, unpacked_vectors
from plagscan.archive.store import FINGERPRINT
from plagscan.arrays import Floats, Ints, ranges
from plagscan.nearest import one_thread_faiss, search
from plagscan.retrieval.class_index import (
    MARGIN,
    SENTENCE_WINDOW,
    Hits,
    Leads,
    best_neighbourhoods,
)
from plagscan.running.workers import Workers
from plagscan.text.words import Words

Blocks = Iterable[dict[int, bytes]]

SAME_TOPIC = 0.5  # the cosine of mean vectors that half of all pairs on one prompt reach
_CROWD = 64  # holders of one fingerprint that are met; a class's worth
_NEIGHBOURS = 12
_MOST_EXACT_QUERIES = 500
_PLACE_BITS = 20


def by_wording(blocks: Blocks, texts: Sequence[Words]) -> Leads:
    """Documents that share rare fingerprints with a text, close together."""
    prints = [packed_fingerprints(text) for text in texts]
    ours = np.concatenate(prints)
    owners = np.repeat(np.arange(len(texts)), list(map(len, prints)))
    keys, slots, in_class = np.unique(ours["key"], return_inverse=True, return_counts=True)
    theirs, numbers, places = _holders(blocks, keys)
    held = np.bincount(theirs, minlength=len(keys))
    weights = np.sqrt(2 / np.minimum(held + in_class, _CROWD))[slots]
    counts = held[slots]
    met = np.argsort(theirs, kind="stable")[ranges((np.cumsum(held) - held)[slots], counts)]
    sides = (np.repeat(column, counts) for column in (owners, ours["place"].astype(int), weights))
    return best_neighbourhoods(Hits(numbers[met], places[met], *sides))


def _holders(blocks: Blocks, keys: Ints) -> tuple[Ints, Ints, Ints]:
    """The first occurrences of each key: its slot in `keys`, the document and the place."""
    wanted = np.zeros(1 << 24, bool)  # by a key's first bits, which rule most out at a glance
    held, found = np.zeros(len(keys), int), [np.empty((3, 0), int)]
    for block in blocks:
        wanted[:] = False
        wanted[keys[held < _CROWD] >> 8] = True
        theirs = np.frombuffer(b"".join(block.values()), FINGERPRINT)
        rows = np.flatnonzero(wanted[theirs["key"] >> 8])
        slots = keys.searchsorted(theirs["key"][rows]).clip(max=len(keys) - 1)
        equal = keys[slots] == theirs["key"][rows]
        order = np.argsort(slots[equal], kind="stable")
        rows, slots = rows[equal][order], slots[equal][order]
        early = held[slots] + _among_equals(slots) < _CROWD
        rows, slots = rows[early], slots[early]
        held += np.bincount(slots, minlength=len(keys))
        ends = np.cumsum(list(map(len, block.values()))) // FINGERPRINT.itemsize
        numbers = np.array(list(block))[ends.searchsorted(rows, "right")]
        found.append(np.array([slots, numbers, theirs["place"][rows]]))
    slots, numbers, places = np.concatenate(found, axis=1)
    return slots, numbers, places


def by_meaning(
    blocks: Blocks,
    texts: Sequence[tuple[Floats, Floats]],
    centred: Callable[[Floats], Floats],
    workers: Workers,
) -> tuple[Leads, list[bytes]]:
    """Documents with several sentences in a row that are unusually near a text's; and, as they
    pass by anyway, the topics of all."""
    sentences, usual = zip(*texts, strict=True)
    faiss, queries = one_thread_faiss(), np.concatenate(sentences)
    width = queries.shape[1]
    index, topics = _empty_index(queries), []
    nearest = faiss.ResultHeap(len(queries), _NEIGHBOURS, keep_max=True)
    for block in blocks:
        rows = unpacked_vectors(b"".join(block.values()), width)
        sizes = np.array(list(map(len, block.values()))) // width
        firsts = np.cumsum(sizes) - sizes
        topics.append(b"".join(content[:width] for content in block.values()))
        labels = ranges((np.array(list(block)) << _PLACE_BITS), sizes - 1)
        index.reset()
        index.add(centred(np.delete(rows, firsts, axis=0)))
        cosines, found = search(index, queries, _NEIGHBOURS, partial(workers.in_threads, ""))
        nearest.add_result(cosines, np.where(found < 0, -1, labels[found]))
    nearest.finalize()

    sizes = np.array([len(rows) for rows in sentences])
    weights = MARGIN + nearest.D - np.concatenate(usual)[:, None]
    query, rank = np.nonzero((nearest.I >= 0) & (weights > 0))
    numbers, places = np.divmod(nearest.I[query, rank], 1 << _PLACE_BITS)
    # A sentence votes once for a document, and for both sides: in a class each side votes.
    votes = np.tile(np.unique(numbers * len(queries) + query, return_index=True)[1], 2)
    query, rank = query[votes], rank[votes]
    hits = Hits(
        numbers[votes],
        places[votes] // SENTENCE_WINDOW,
        np.repeat(np.arange(len(sizes)), sizes)[query],
        ranges(np.zeros_like(sizes), sizes)[query] // SENTENCE_WINDOW,
        weights[query, rank],
    )
    return best_neighbourhoods(hits), topics


def on_topic(archived: Sequence[bytes], topics: Floats) -> Ints:
    """How many archived documents are close to each of these topics."""
    counts = np.zeros(len(topics), int)
    for block in archived:
        counts += (unpacked_vectors(block, topics.shape[1]) @ topics.T >= SAME_TOPIC).sum(axis=0)
    return counts


def _empty_index(queries: Floats) -> Any:
    """For many queries, short codes pick the candidates and the full vectors rank them."""
    faiss, width = one_thread_faiss(), queries.shape[1]
    if len(queries) <= _MOST_EXACT_QUERIES:
        return faiss.IndexFlatIP(width)
    codes = faiss.IndexPQFastScan(width, width // 4, 4, faiss.METRIC_INNER_PRODUCT)
    codes.pq.cp.niter, codes.pq.cp.min_points_per_centroid = 8, 1
    index = faiss.IndexRefineFlat(codes)
    index.k_factor = 4
    index.train(queries)
    return index


def ranks(leads: Leads) -> Ints:
    """Each lead's place among those of its text, heaviest first."""
    order = np.lexsort((-leads.weight, leads.b))
    return _among_equals(leads.b[order])[np.argsort(order)]


def _among_equals(ordered: Ints) -> Ints:
    """Each value's place among its equals."""
    return np.arange(len(ordered)) - ordered.searchsorted(ordered)
