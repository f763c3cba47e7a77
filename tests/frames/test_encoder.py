import numpy as np

from frames.encoder import DIMENSIONS, encoder
from frames.word_vectors import unit_rows, word_vectors


def sentence_vector(text):
    return unit_rows(encoder().encode(tuple(text.split())).astype(np.float32).sum(axis=0))


def test_a_rewrite_is_nearer_than_another_sentence_on_the_topic():
    original = sentence_vector("people who live on leafy streets spend less on air conditioning")
    rewrite = sentence_vector("residents of green roads pay smaller cooling bills")
    neighbour = sentence_vector("people complain that leaves make the streets slippery")
    assert original @ rewrite > original @ neighbour


def test_any_words_get_one_row_each():
    words = ("x" * 500, "中", "\u0301", "1234567890" * 9) * 40
    assert encoder().encode(words).shape == (len(words), DIMENSIONS)


def test_word_vectors_know_synonyms_and_leave_other_scripts_alone():
    buy, purchase, river, foreign = word_vectors(["buy", "purchase", "river", "река"]).vectors
    assert buy @ purchase > 0.5 > buy @ river
    assert not foreign.any()
