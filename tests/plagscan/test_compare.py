import textwrap

import pytest

import plagscan
from plagscan.measures import METHODS


@pytest.fixture
def compare(files):
    def run(source, suspicious, **options):
        folder = files("pair", {"source.txt": source, "essay.txt": suspicious})
        return plagscan.compare(folder / "source.txt", folder / "essay.txt", **options)

    return run


def counted(result):
    """The kind, and the words on each side, of each passage that counts."""
    texts = {text.document.name: text.document.text for text in result.texts}
    passages = [match.passage for match in result.pairs[0].matches if not match.passage.excluded]
    return [
        (p.kind, *(" ".join(span.of(texts[name]).split()) for name, span in sides))
        for p in passages
        for sides in [((p.a, p.a_span), (p.b, p.b_span))]
    ]


def test_a_paraphrase_and_a_copy_are_found_and_a_quotation_does_not_count(compare, writing):
    result = compare(writing.source, writing.suspicious)
    (kind, found, origin), copy = counted(result)
    assert kind == "paraphrased"
    assert found in writing.paraphrase and len(found) > 0.8 * len(writing.paraphrase)
    assert origin in writing.original
    assert copy == ("verbatim", writing.copied, writing.copied)
    assert result.passages_table.excluded.tolist() == ["", "", "quoted, cited"]
    assert result.pairs[0].flagged
    assert 0 < result.pairs[0].similarities["words"] < result.pairs[0].similarities["frames"] < 1


def test_a_paraphrase_comes_with_its_substitutions_and_frames(compare, writing):
    match = compare(writing.source, writing.suspicious).pairs[0].matches[0]
    swaps = {(a.of(writing.suspicious), b.of(writing.source)) for a, b in match.substitutions}
    assert {("purchasing", "buy"), ("sidewalk", "pavement")} <= swaps
    assert len({pair.b for pair in match.sentences}) == len(match.sentences) > 3
    shared = {a.name for pair in match.sentences for a, b in pair.frames if a and b}
    assert "Commerce_buy" in shared


@pytest.mark.parametrize("method", ["auto", "words", "frames", "word-vectors", "word-spaces"])
def test_each_method_finds_a_copy_and_clears_an_unrelated_essay(compare, writing, method):
    assert method in METHODS
    found = counted(compare(writing.source, writing.essay(0, writing.original), method=method))
    assert found == [("verbatim", writing.original, writing.original)]
    assert counted(compare(writing.source, writing.essay(0), method=method)) == []


@pytest.mark.parametrize("text", ["Just four words here.", "ha " * 5000, None])
def test_a_document_against_itself_is_all_matched(compare, writing, text):
    (pair,) = compare(text or writing.suspicious, text or writing.suspicious).pairs
    assert (pair.a_share, pair.b_share) == (1, 1)


def test_reordered_sentences_are_one_passage(compare, writing):
    sentences = writing.original.removesuffix(".").split(". ")
    shuffled = ". ".join(sentences[at] for at in (3, 0, 4, 2, 1)) + "."
    (found,) = counted(compare(writing.source, writing.essay(3, shuffled)))
    assert found[1:] == (shuffled, writing.original)


def test_a_paragraph_that_is_taken_twice_is_marked_twice(compare, writing):
    essay = writing.essay(3, writing.original) + "\n" + writing.essay(20, writing.original)
    assert (
        counted(compare(writing.source, essay))
        == [("verbatim", writing.original, writing.original)] * 2
    )


def test_a_sentence_that_is_taken_again_is_marked_again(compare, writing):
    sentence = writing.original.split(". ")[1] + "."
    essay = writing.essay(3, writing.original) + "\n" + writing.essay(20, sentence)
    assert counted(compare(writing.source, essay)) == [
        ("verbatim", writing.original, writing.original),
        ("verbatim", sentence, sentence),
    ]


def wrap(text):
    return "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in text.split("\n\n"))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: wrap(text).encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
    ids=["hard-wrapped", "crlf and bom", "utf-16", "cp1252"],
)
def test_the_way_a_file_is_saved_changes_no_match(compare, writing, save):
    clean = counted(compare(writing.source, writing.suspicious))
    assert counted(compare(save(writing.source), save(writing.suspicious))) == clean


def test_two_files_of_one_name_are_told_apart(files, writing):
    folder = files("years", {"old/essay.txt": writing.source, "new/essay.txt": writing.suspicious})
    (pair,) = plagscan.compare(folder / "old/essay.txt", folder / "new/essay.txt").pairs
    assert (pair.a, pair.b) == ("essay.txt", "old/essay.txt")


def test_a_text_without_words_is_refused_and_not_scored(compare, writing):
    with pytest.raises(plagscan.InputError, match=r"essay\.txt"):
        compare(writing.source, "... --- ...")


def test_a_long_pair_has_a_sample_labelled_in_which_a_copy_stays_a_copy(
    compare, writing, monkeypatch
):
    text = " ".join(writing.sentences[:60])
    exact = compare(text, f"{text} {writing.source}").pairs[0].similarities
    monkeypatch.setattr("plagscan.tiling.similarity.MOST_LABELLED", 600)
    sampled = compare(text, f"{text} {writing.source}").pairs[0].similarities
    assert sampled["words"] == exact["words"]
    assert 0 < abs(sampled["frames"] - exact["frames"]) < 0.1
    assert compare(text, text).pairs[0].similarities["frames"] == 1
