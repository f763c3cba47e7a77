from pathlib import Path

import numpy as np

from frames.encoder import Wording
from frames.english import EnglishEncoder
from frames.word_vectors import unit_rows, word_vectors


def paragraph(name):
    example = Path(__file__).parents[2] / "examples" / name
    return example.read_text(encoding="utf-8").split("\n\n")[2]


def encoded(words):
    return EnglishEncoder().encode(Wording(" ".join(words), tuple(words), (), is_english=True))


def sentence_vector(text):
    return unit_rows(encoded(text.split()).astype(np.float32).sum(axis=0))


def test_each_rewritten_sentence_is_nearest_to_its_own_original():
    originals, rewrites = (
        np.array([sentence_vector(s) for s in paragraph(name).split(". ")])
        for name in ("source.txt", "suspicious.txt")
    )
    assert (rewrites @ originals.T).argmax(axis=1).tolist() == [0, 1, 2, 3, 4]


def test_any_words_get_one_row_each():
    words = ("x" * 500, "中", "\u0301", "1234567890" * 9) * 40
    assert encoded(words).shape == (len(words), EnglishEncoder.width)


def test_word_vectors_know_synonyms_and_leave_other_scripts_alone():
    buy, purchase, river, foreign = word_vectors(["buy", "purchase", "river", "река"]).vectors
    assert buy @ purchase > 0.5 > buy @ river
    assert not foreign.any()
