import json
import random
import subprocess
import sys
from dataclasses import replace
from math import log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.decoding import normalise
from corpora.errors import InputError
from corpora.pan.annotations import read_cases, write_detections
from corpora.pan.layout import open_corpus, read_text
from corpora.pan.offsets import Offsets
from corpora.pan.scoring import score_corpus, score_pairs
from corpora.spans import Passage, Span


def truth(*cases, name="plagiarism", source="s.txt"):
    features = "".join(
        f'<feature name="{name}" this_offset="{a}" this_length="{a_length}" '
        f'source_reference="{source}" source_offset="{b}" source_length="{b_length}"/>'
        for a, a_length, b, b_length in cases
    )
    return f'<document reference="a.txt">{features}</document>'


def found(a_span, b_span, a="a.txt"):
    return Passage(a, Span(*a_span), "s.txt", Span(*b_span))


@pytest.fixture
def root(write, tmp_path):
    for name in ("susp/a.txt", "susp/b.txt", "src/s.txt"):
        write(name, "x" * 500)
    write("pairs", "a.txt s.txt\r\nb.txt s.txt\r\n\r\n")
    write("copied/a-s.xml", truth((0, 100, 0, 100), (200, 50, 200, 50)))
    write("honest/b-s.xml", truth((0, 9, 0, 9), name="altered"))
    return tmp_path


def test_a_corpus_with_pairs_gives_its_truth_by_category(root):
    corpus = open_corpus(root)
    assert corpus.pairs == (("a.txt", "s.txt"), ("b.txt", "s.txt"))
    cases = [found((0, 100), (0, 100)), found((200, 250), (200, 250))]
    assert corpus.truth == {"copied": cases, "honest": []}


def test_scores_follow_the_definition(root):
    halves = [found((0, 50), (0, 50)), found((50, 100), (50, 100))]
    wrong = found((0, 200), (300, 500), a="b.txt")
    scores = score_corpus(open_corpus(root), [*halves, halves[0], wrong])
    everything = scores["all"]
    assert (everything.precision, everything.recall) == pytest.approx((2 / 3, 1 / 2))
    assert everything.plagdet == pytest.approx(4 / 7 / log2(3))
    assert (everything.micro_precision, everything.micro_recall) == pytest.approx((1 / 3, 2 / 3))
    assert (everything.granularity, everything.files, everything.flagged) == (2, 2, 2)
    assert (scores["copied"].precision, scores["honest"].plagdet) == (1, 0)


def test_a_detection_must_overlap_its_case_on_both_sides(root):
    scores = score_corpus(open_corpus(root), [found((0, 100), (300, 400))])
    assert (scores["copied"].recall, scores["honest"].plagdet) == (0, 1)


def test_pairs_are_ranked_worst_first(root):
    detections = [found((0, 100), (0, 100)), found((0, 9), (0, 9), a="b.txt")]
    pairs = score_pairs(open_corpus(root), detections)
    assert [(p.category, p.a, len(p.truth), p.score.recall) for p in pairs] == [
        ("honest", "b.txt", 0, 0),
        ("copied", "a.txt", 2, 0.5),
    ]


def test_empty_annotation_folders_mean_detections_and_no_scores(root):
    for xml in list(root.glob("*/*.xml")):
        xml.unlink()
    corpus = open_corpus(root)
    write_detections(corpus, [], root / "out")
    assert corpus.truth == score_corpus(corpus, []) == {}
    assert sorted(path.name for path in (root / "out").iterdir()) == ["a-s.xml", "b-s.xml"]


def test_the_older_layout_with_parts_a_bom_and_crlf_keeps_pans_offsets(write, tmp_path):
    write("suspicious-documents/part1/a.txt", "\ufeffMine.\r\nTaken\r\nwords.\r\n")
    write("suspicious-documents/part1/a.xml", truth((8, 13, 1, 12), name="artificial-plagiarism"))
    write("source-documents/part2/s.txt", "\ufeffTaken words.")
    write("source-documents/part2/s.xml", "<document/>")
    corpus = open_corpus(tmp_path)
    (case,) = corpus.truth["suspicious-documents"]
    assert corpus.pairs is None
    assert case.a_span.of(read_text(corpus.suspicious["a.txt"])) == "Taken\nwords."
    assert case.b_span.of(read_text(corpus.sources["s.txt"])) == "Taken words."
    write_detections(corpus, [case], tmp_path / "out")
    assert read_cases(tmp_path / "out/a.xml", None) == (found((8, 21), (1, 13)),)
    assert score_corpus(corpus, [case])["all"].plagdet == 1


@settings(derandomize=True, max_examples=150, database=None)
@given(st.sampled_from(["", "\ufeff"]), st.text("ab\r\n", min_size=1, max_size=12), st.data())
def test_a_span_covers_the_same_text_in_the_stored_file(bom, body, data):
    stored = bom + body
    text, offsets = normalise(stored), Offsets(stored)
    start = data.draw(st.integers(0, len(text) - 1))
    span = Span(start, data.draw(st.integers(start + 1, len(text))))
    assert normalise(offsets.in_file(span).of(stored)) == span.of(text)
    assert offsets.in_text(offsets.in_file(span)) == span


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("pairs", "a.txt s.txt\nonly-one\n", "line 2 is not two file names"),
        ("pairs", "a.txt gone.txt", "src/gone.txt, which is missing"),
        ("pairs", "", "lists no pairs"),
        ("copied/a-s.xml", "<document", "not well-formed"),
        ("copied/a-s.xml", truth((-1, 5, 0, 5)), "this_offset is '-1'"),
        ("copied/a-s.xml", truth((1, 5, 0, 5)).replace("source_length", "x"), "no source_length"),
    ],
)
def test_a_malformed_corpus_gets_one_line_with_the_file_and_cause(
    root, write, name, content, cause
):
    path = write(name, content)
    with pytest.raises(InputError, match=cause) as error:
        open_corpus(root)
    assert str(error.value).startswith(str(path)) and "\n" not in str(error.value)


def test_any_other_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a PAN corpus"):
        open_corpus(tmp_path)


@pytest.mark.parametrize("name", ["pan25", "same-topic", "arabic"])
def test_scores_agree_with_the_independent_scorer(shared_data, tmp_path, name):
    corpus = open_corpus(shared_data / name)
    chance = random.Random(1)

    def near(span):
        start = max(0, span.start + chance.randint(-300, 300))
        return Span(start, start + chance.randint(1, span.length + 200))

    cases = [case for cases in corpus.truth.values() for case in cases]
    detections = [
        replace(case, a_span=near(case.a_span), b_span=near(case.b_span))
        for case in chance.choices(cases, k=len(cases))
    ]
    detections += [Passage(a, Span(0, 80), b, Span(0, 80)) for a, b in (corpus.pairs or ())[::9]]
    write_detections(corpus, detections, tmp_path)
    command = [sys.executable, shared_data.parent / "tools/plagdet", shared_data / name, tmp_path]
    expected = json.loads(subprocess.check_output([*command, "--json"]))
    scores = score_corpus(corpus, detections)
    assert list(scores) == list(expected)
    for category, figures in expected.items():
        ours = {key: getattr(scores[category], key) for key in figures}
        assert ours == pytest.approx(figures, abs=1e-9)
