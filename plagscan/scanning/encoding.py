"""Has the encoder read whole texts, unless the cache remembers them."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from corpora.spans import Span
from frames.encoder import DIMENSIONS, encoder_version
from plagscan.alignment.profile import Profile
from plagscan.arrays import Ints
from plagscan.cache import Cache
from plagscan.workers import Workers


def is_encodable(profile: Profile) -> bool:
    return profile.english and len(profile.text) > 0


def encoding_key(profile: Profile) -> str:
    """A digest of all that the vectors depend on."""
    words = " ".join([encoder_version(), *profile.text.spellings(Span(0, len(profile.text)))])
    bounds = profile.bounds.astype("<i4").tobytes()
    return blake2b(words.encode(errors="replace") + bounds, digest_size=16).hexdigest()


def encode(profiles: Sequence[Profile], workers: Workers, cache: Cache, task: str = "") -> None:
    """Fills in the word vectors of those that are English."""
    missing: dict[str, list[Profile]] = {}
    for profile in filter(is_encodable, profiles):
        key = encoding_key(profile)
        stored = cache.load(key)
        if stored and len(stored) == len(profile.text) * DIMENSIONS:
            _fill(profile, np.frombuffer(stored, np.int8).reshape(-1, DIMENSIONS))
        else:
            missing.setdefault(key, []).append(profile)
    had_failed = bool(cache.failure)
    fresh = workers.in_threads_or_cluster(_word_vectors, [same[0] for same in missing.values()])
    for key, vectors in zip(missing, workers.watched(task, fresh, len(missing)), strict=True):
        cache.save(key, vectors.tobytes())  # at once, so that a killed run's work is not lost
        for profile in missing[key]:
            _fill(profile, vectors)
    if cache.failure and not had_failed:
        workers.say(f"Going on without the cache: {cache.folder}: {cache.failure}")


def _word_vectors(profile: Profile) -> Ints:
    profile.encode(Span(0, len(profile)))
    return profile.encoded


def _fill(profile: Profile, vectors: Ints) -> None:
    profile.encoded, profile.is_encoded = vectors, np.ones(len(profile), bool)
