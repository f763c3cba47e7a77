"""What is true of the verdict by design, whatever its weights."""

import json
import shutil
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import plagscan
from corpora.spans import WordRange
from frames.errors import ModelError
from frames.multilingual import default_encoder
from plagscan.alignment.evidence import SIGNS
from plagscan.alignment.proposals import Proposal
from plagscan.alignment.steps import weighed
from plagscan.alignment.stretches import Marks, Stretches
from plagscan.analysis.layout import paragraphs as paragraphs_of
from plagscan.analysis.static import static_name
from plagscan.judging.judge import WEIGHTS, judge_for
from plagscan.text.words import prepare
from plagscan.tiling.graded import tiled_gain

BASELINE = Path(__file__).parents[1] / "baseline"
ESSAY, REWRITE = (
    (BASELINE / name).read_text(encoding="utf-8") for name in ("essay.txt", "essay-rewritten.txt")
)
CLASS = {path.name: path.read_text(encoding="utf-8") for path in (BASELINE / "class").iterdir()}
seeded = settings(max_examples=6, derandomize=True, deadline=None, database=None)
WORDS = prepare(ESSAY)
SENTENCES = len(WORDS.sentences) - 1
sentence_numbers = st.lists(st.integers(0, SENTENCES - 1))
by_sentence = arrays(float, SENTENCES, elements=st.floats(0, 1)).map(lambda c: c[WORDS.sentence_of])


@pytest.fixture(scope="module")
def folder_of(tmp_path_factory):
    def write(texts):
        folder = tmp_path_factory.mktemp("texts")
        for name, text in texts.items():
            (folder / name).write_bytes(text.encode())
        return folder

    return write


@pytest.fixture(scope="module")
def compare(folder_of):
    def run(source, essay, **options):
        folder = folder_of({"source.txt": source, "essay.txt": essay})
        return plagscan.compare(folder / "source.txt", folder / "essay.txt", **options).pairs[0]

    return run


def flagged(result):
    return {(pair.a, pair.b) for pair in result.pairs if pair.flagged}


def paragraphs(text):
    return text.strip().split("\n\n")


@pytest.mark.parametrize("method", ["auto", "words", "frames"])
@seeded
@given(kept=st.lists(st.sampled_from(paragraphs(REWRITE)), min_size=1, unique=True))
def test_the_order_of_the_arguments_changes_nothing(compare, writing, method, kept):
    essay = writing.essay(5, *kept, paragraphs(ESSAY)[-1])
    one, other = compare(ESSAY, essay, method=method), compare(essay, ESSAY, method=method)
    there = {(m.passage.a_span, m.passage.b_span, m.passage.score) for m in one.matches}
    back = {(m.passage.b_span, m.passage.a_span, m.passage.score) for m in other.matches}
    assert (there, one.flagged, one.strength) == (back, other.flagged, other.strength)


@settings(seeded, max_examples=3)
@given(names=st.permutations(sorted(CLASS)))
def test_the_names_of_the_files_change_nothing(folder_of, names):
    def scores(texts):
        return {
            frozenset((texts[p.a], texts[p.b])): (
                p.flagged,
                sorted(m.passage.score for m in p.matches),
            )
            for p in plagscan.scan(folder_of(texts)).pairs
        }

    assert scores(dict(zip(names, CLASS.values(), strict=True))) == scores(CLASS)


@seeded
@given(order=st.permutations(range(len(paragraphs(REWRITE)))))
def test_more_reworded_text_never_weakens_a_pair(compare, writing, order):
    parts = paragraphs(REWRITE)
    pairs = [
        compare(ESSAY, writing.essay(5, *(parts[at] for at in sorted(order[:count]))))
        for count in range(1, len(parts) + 1)
    ]
    for before, after in pairwise(pairs):
        assert after.flagged >= before.flagged
        assert after.strength >= before.strength
    assert pairs[-1].flagged


@settings(seeded, max_examples=50)
@given(
    gains=arrays(np.float32, (1, 7, 9), elements=st.floats(-1, 1, width=32)),
    rows=st.integers(1, 7),
    columns=st.integers(1, 9),
)
def test_tiles_never_collect_less_from_a_longer_passage(gains, rows, columns):
    assert tiled_gain(gains, 0.03, 0.4) >= tiled_gain(gains[:, :rows, :columns], 0.03, 0.4) - 1e-5


@settings(seeded, max_examples=50)
@given(rows=arrays(float, (4, len(SIGNS)), elements=st.floats(0, 3)), words=st.integers(6, 300))
def test_a_further_passage_never_lowers_the_score_of_another(rows, words):
    verdict = judge_for(default_encoder().name).verdict
    passage = Proposal(WordRange(0, words), WordRange(0, words), (1, 1), 0, False)
    described = [dict(zip(SIGNS, row, strict=True)) for row in rows]
    odds = [verdict.log_odds(weighed([passage] * n, described[:n], verdict))[0] for n in (1, 2, 4)]
    assert (np.diff(odds) > -1e-4).all()


@pytest.mark.parametrize("vectors", [default_encoder().name, static_name()])
def test_each_feature_counts_only_the_way_that_it_may(vectors):
    verdict = judge_for(vectors).verdict
    signs = np.array([SIGNS[name] for name in verdict.names])
    assert (signs[:, None] * verdict.weights[:-1] >= 0).all()


def test_a_sentence_from_each_of_many_readings_flags_the_student(folder_of, writing):
    readings = {f"reading{n}.txt": writing.essay(3 * n) for n in range(12)}
    taken = " ".join(writing.sentences[30 * n + 2] for n in range(12))
    essays = {"mosaic.txt": f"{CLASS['05.txt']}\n\n{taken}", "honest.txt": CLASS["08.txt"]}
    result = plagscan.scan(folder_of(essays), sources=folder_of(readings))
    assert [student.submission for student in result.students if student.flagged] == ["mosaic.txt"]


@settings(seeded, max_examples=8)
@given(ring=st.integers(2, 30), others=st.integers(0, 20))
def test_every_pair_of_a_ring_is_known_in_any_class(folder_of, writing, ring, others):
    honest = ring + others  # or it would be what nearly everyone has
    texts = {
        f"ring{n:02}.txt": writing.essay(n, writing.original, writing.copied) for n in range(ring)
    }
    wanted = set(combinations(texts, 2))
    texts |= {f"own{n}.txt": writing.essay(ring + n) for n in range(honest)}
    assert flagged(plagscan.scan(folder_of(texts), method="words")) == wanted


@pytest.mark.parametrize("size", [3, 4, 11, 12, 13])
def test_a_worksheet_flags_nobody_and_hides_no_copy_in_any_class(folder_of, writing, size):
    sheet = writing.prompt, "Which of your reasons is the strongest, and why do you think so?"
    texts = {
        f"{n:02}.txt": "\n\n".join([sheet[0], writing.essay(n, sheet[1])]) for n in range(size)
    }
    assert flagged(plagscan.scan(folder_of(texts))) == set()
    texts["00.txt"] += f"\n{writing.original}"
    texts["01.txt"] += f"\n{writing.paraphrase}"
    assert flagged(plagscan.scan(folder_of(texts))) == {("00.txt", "01.txt")}


@pytest.mark.parametrize("number", [1, 21, 42])
def test_two_who_chose_one_topic_are_not_flagged_among_those_who_chose_others(
    folder_of, writing, number
):
    chosen = [number, number + 1, *(n for n in range(0, 66, 4) if abs(n - number) > 4)]
    assert (
        flagged(plagscan.scan(folder_of({f"{n}.txt": writing.essay(n) for n in chosen}))) == set()
    )


@pytest.mark.parametrize("copied", [ESSAY, REWRITE], ids=["verbatim", "reworded"])
@seeded
@given(number=st.integers(0, 60), length=st.integers(2, 5), place=st.integers(1, 2))
def test_an_own_paragraph_between_two_copied_ones_is_not_marked(
    compare, writing, copied, number, length, place
):
    own, parts = " ".join(writing.sentences[10 * number :][:length]), paragraphs(copied)
    essay = "\n\n".join([*parts[:place], own, *parts[place:]])
    pair = compare(ESSAY, essay)
    marked = " ".join(match.passage.a_span.of(essay) for match in pair.matches)
    assert pair.flagged
    assert not any(own[at : at + 30] in marked for at in range(0, len(own) - 30, 10))


def marked_words(chances, answered):
    nothing = np.zeros(len(WORDS))
    stretches = Stretches(Marks(WORDS, chances, nothing, nothing), np.array(answered, int))
    return {word for stretch in stretches.words for word in range(*stretch)}


@settings(seeded, max_examples=200)
@given(chances=by_sentence, gains=by_sentence, answered=sentence_numbers, more=sentence_numbers)
def test_surer_marks_and_more_links_never_unmark_a_sentence(chances, gains, answered, more):
    before = marked_words(chances, answered)
    assert before <= marked_words(np.maximum(chances, gains), answered + more)


@settings(seeded, max_examples=100)
@given(chances=by_sentence, own=st.sampled_from(paragraphs_of(WORDS)))
def test_no_marks_can_spill_into_a_paragraph_that_has_no_counterpart(chances, own):
    answered = np.delete(WORDS.sentence_of, range(*own))
    assert marked_words(np.ones(len(WORDS)), answered) == {*range(len(WORDS))} - {*range(*own)}
    assert marked_words(chances, answered).isdisjoint(range(*own))


@pytest.mark.parametrize("copied", [ESSAY, REWRITE], ids=["verbatim", "reworded"])
@pytest.mark.parametrize("at", range(3))
def test_one_paragraph_handed_in_alone_marks_only_its_original(compare, copied, at):
    pair = compare(ESSAY, paragraphs(copied)[at])
    assert pair.flagged
    assert [len(paragraphs(match.passage.b_span.of(ESSAY))) for match in pair.matches] == [1]


def test_a_judge_refuses_other_features():
    verdict = judge_for(static_name()).verdict
    renamed = replace(verdict, names=("something else", *verdict.names[1:]))
    with pytest.raises(ModelError, match="something else"):
        renamed.log_odds(dict.fromkeys(verdict.names, np.zeros(1)))


def test_a_judge_refuses_another_encoder(tmp_path):
    folder = Path(shutil.copytree(WEIGHTS, tmp_path / "weights"))
    content = json.loads((folder / "encoder.json").read_bytes())
    (folder / "encoder.json").write_text(json.dumps(content | {"vectors": "encoder-older"}))
    with pytest.raises(ModelError, match="No judge was fitted"):
        judge_for(default_encoder().name, folder)
