import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.spans import WordRange
from plagscan.text.languages import lemma
from plagscan.text.sentences import LONGEST
from plagscan.text.words import prepare


def sentences(text):
    return prepare(text, "en").sentence_wordings


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.sampled_from(list("abC 1.\n'\"?,(♭∯中文م\u200b\u0301😀")), max_size=80))
def test_every_word_keeps_its_offsets_and_lies_in_one_sentence(text):
    prepared = prepare(text, "en")
    written = [prepared.vocabulary[entry] for entry in prepared.entries]
    assert [text[s:e] for s, e in zip(prepared.starts, prepared.ends, strict=True)] == written
    ranges = prepared.sentences_in(WordRange(0, len(prepared)))
    assert [word for words in ranges for word in range(*words)] == list(range(len(prepared)))


def test_abbreviations_and_decimals_do_not_end_a_sentence():
    first = "We met Dr. Jones at 3.5 miles from the old mill."
    second = "She had walked there from the station."
    assert sentences(f"{first} {second}") == [first, second]


@pytest.mark.parametrize(
    "first",
    [
        'He said "the river is far too high today.',
        "The song was written in B♭ for ☝ one voice.",
        "Many have shown this to be true.[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]",
    ],
)
def test_odd_marks_neither_merge_nor_lose_sentences(first):
    found = sentences(f"{first} Then we all went home together. Nobody spoke on the way.")
    assert found[-2:] == ["Then we all went home together.", "Nobody spoke on the way."]


def test_prose_without_full_stops_is_cut():
    lengths = np.diff(prepare("and then we went on " * 100).sentences)
    assert lengths.max() <= LONGEST


@pytest.mark.parametrize("width", [50, 72, 100])
def test_hard_wrapping_changes_no_break(writing, width):
    wrapped = "\n\n".join(textwrap.fill(part, width) for part in writing.source.split("\n\n"))
    assert prepare(wrapped).breaks.tolist() == prepare(writing.source).breaks.tolist()


def test_disguised_words_are_the_same_words():
    disguised = "The c\u0430t s\u200bat\u2003on the \ufb02oor with them"
    clean = "The cat sat on the floor with them"
    assert prepare(disguised).stems.tolist() == prepare(clean).stems.tolist()


def test_lemmas_undo_irregular_inflection():
    assert [lemma(word, "en") for word in ("Went", "mice")] == ["go", "mouse"]


def test_an_excerpt_that_opens_with_a_short_sentence_keeps_it():
    text = prepare("The pool opens at six every day. Come early.\n\nThe lanes are full by seven.")
    assert text.excerpt(WordRange(7, len(text))).sentences.tolist() == [0, 8]
