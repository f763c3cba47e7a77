import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from frames.labeller import BuiltInLabeller
from frames.labeller.words import split_words
from frames.runtime import wordpieces

SALE = "The farmer sold two horses to his neighbour."
SENTENCES = [SALE, "Rain fell.", "", "She told the police that her car had been stolen."]


@pytest.fixture(scope="module")
def labeller():
    return BuiltInLabeller()


def reading(labeller, sentence, target):
    [frames] = labeller.label([sentence])
    [frame] = [frame for frame in frames if sentence[frame.start : frame.end] == target]
    return frame.name, {role.name: sentence[role.start : role.end] for role in frame.roles}


def test_a_target_gets_its_frame_and_roles(labeller):
    assert reading(labeller, SALE, "sold") == (
        "Commerce_sell",
        {"Seller": "The farmer", "Goods": "two horses", "Buyer": "to his neighbour"},
    )


def test_roles_follow_the_meaning_into_the_passive(labeller):
    assert reading(labeller, "The house was bought by a young doctor.", "bought") == (
        "Commerce_buy",
        {"Goods": "The house", "Buyer": "by a young doctor"},
    )


@pytest.mark.parametrize(
    ("sentence", "target", "frame"),
    [
        (
            "The soldiers fired their rifles at the crowd.",
            "fired",
            {"Use_firearm", "Shoot_projectiles"},
        ),
        ("The company fired him from his job.", "fired", {"Firing"}),
        ("The children ran across the field.", "ran", {"Self_motion"}),
        ("She ran the company for ten years.", "ran", {"Leadership", "Operating_a_system"}),
    ],
)
def test_context_decides_between_the_frames_of_a_word(labeller, sentence, target, frame):
    assert reading(labeller, sentence, target)[0] in frame


def test_a_target_may_be_several_words(labeller):
    assert reading(labeller, "The meeting took place in Rome.", "took place")[0] == "Event"


def test_line_breaks_and_astral_characters_only_move_the_offsets(labeller):
    wrapped = SALE.replace(" two", "\r\n  two")
    assert reading(labeller, wrapped, "sold") == reading(labeller, SALE, "sold")
    assert reading(labeller, "😀 " + SALE, "sold")[1]["Goods"] == "two horses"


def test_a_sentence_is_labelled_alike_alone_in_a_batch_and_among_threads(labeller):
    alone = [labeller.label([sentence])[0] for sentence in SENTENCES]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(labeller.label, [SENTENCES] * 12)) == [alone] * 12


def test_a_sentence_of_2000_words_is_labelled_to_its_end(labeller):
    [frames] = labeller.label(["the farmer sold two horses to his neighbour and " * 222])
    assert sum(frame.name == "Commerce_sell" for frame in frames) > 200


PARTS = st.sampled_from(["sold ", "the war ", "took place", "\n", "\ud800", "[SEP]", "İ", "中"])


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(PARTS | st.text(max_size=8), max_size=12).map("".join))
@example("")
@example("war")
@example("باع الفلاح حصانين")
@example("war " + "qz" * 50 + " " + "x" * 5000 + " war" + "!" * 300)
def test_any_string_gives_ordered_spans_that_lie_within_it(labeller, text):
    [frames] = labeller.label([text])
    for spans in (frames, *(frame.roles for frame in frames)):
        assert all(0 <= span.start < span.end <= len(text) for span in spans)
        assert all(one.end <= other.start for one, other in pairwise(spans))


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.text("aUn7'’-.#éİ中 \n\t\xa0\x1c\x85\u200b\u0301", max_size=20))
def test_words_have_the_pieces_that_the_tokenizer_gives_the_whole_sentence(text):
    pieces = [piece for word in split_words(text) for piece in word.pieces]
    assert pieces == wordpieces().encode(text, add_special_tokens=False).ids


def test_the_likeliest_candidate_is_no_target_if_it_is_unlikely(labeller):
    text = "They have been so."
    words = split_words(text)
    candidates = labeller.lexicon.candidates(words)
    assert len(labeller.label_targets(words, candidates)) == len(candidates) > 0
    assert labeller.label([text]) == [[]]


def test_labelling_needs_no_training_library():
    script = (
        "import sys; from frames.labeller import BuiltInLabeller;"
        "assert BuiltInLabeller().label(['They sold it.'])[0];"
        "assert not {'torch', 'nltk', 'onnx', 'huggingface_hub'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
