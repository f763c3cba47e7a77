"""What counts, by its credit. All texts are model-written, and their authors invented."""

import pytest

import plagscan
from reports.json_files import load_result

FRONT = "The Night Shift of the Orchard\n\nBy Marta Quillfeather\n\n"
SENTENCES = [
    "Moths visit apple blossom after dark, when the bees have gone back to their hives.",
    "Growers who covered their trees at night harvested a fifth less fruit in the autumn.",
    "Bright lamps along the farm tracks draw the insects away from the flowers until dawn.",
    "A cheap timer on each lamp would therefore pay for itself within a single season.",
]
COPY = " ".join(SENTENCES)[:-1]
REWORDED = (
    "Moths come to apple blossom after sunset, once the bees have returned to their hives. "
    "Farmers who covered the trees by night picked a fifth less fruit that autumn. "
    "Strong lamps beside the farm tracks lure the insects away from those flowers till dawn. "
    "A cheap timer for every lamp would thus pay for itself inside one season"
)
CITATION = "(Quillfeather, 2018, p. 4)"
ENTRY = "M. Quillfeather, The Night Shift of the Orchard. Ely: Fen Press, 2018."
OTHER = "P. Dunnock, Hedges and their Birds. Ely: Fen Press, 2003."


@pytest.fixture
def compare(files, writing):
    def run(paragraph, source=f"{FRONT}{COPY}.", after="", **options):
        texts = {"reading.txt": source, "essay.md": writing.essay(0, paragraph) + f"\n{after}"}
        folder = files("pair", texts)
        return plagscan.compare(folder / "reading.txt", folder / "essay.md", **options)

    return run


@pytest.fixture
def scan(files, writing):
    def run(size, inserted, **options):
        texts = {f"{n:02}.txt": writing.essay(n, *inserted.get(n, ())) for n in range(size)}
        return plagscan.scan(files("class", texts), **options)

    return run


def verdicts(result):
    passages = (match.passage for pair in result.pairs for match in pair.matches)
    return [(passage.credit, passage.excluded) for passage in passages]


def flagged(result):
    return {(pair.a[:-4], pair.b[:-4]) for pair in result.pairs if pair.flagged}


@pytest.mark.parametrize(
    ("paragraph", "credit", "excluded"),
    [
        (f"“{COPY}” {CITATION}.", "quoted and cited", "quoted, cited"),
        (f"{REWORDED} {CITATION}.", "cited", "reworded, cited"),
        (f"{COPY} {CITATION}.", "cited", ""),
        (f"“{COPY}.”", "quoted", ""),
        (f"> {COPY}.", "quoted", ""),
        (f"“{SENTENCES[0]} {SENTENCES[1]}”", "quoted", "quoted, no citation near"),
        (f"{REWORDED}.", "none", ""),
    ],
)
def test_the_table_against_a_source(compare, paragraph, credit, excluded):
    result = compare(paragraph)
    (pair,) = result.pairs
    assert verdicts(result) == [(credit, excluded)]
    assert (pair.flagged, pair.a_share > 0) == (not excluded, not excluded)


@pytest.mark.parametrize(
    ("paragraph", "after", "is_cited"),
    [
        (f"Quillfeather (2018) found this. {REWORDED}.", "", True),
        (f"{REWORDED} (Quillfeather 4).", "", True),
        (f"{REWORDED} [2].", f"[1] {OTHER}\n\n[2] {ENTRY}", True),
        (f"{REWORDED} [2].", f"{OTHER}\n\n{ENTRY}", True),
        (f"{REWORDED}.[^1]", f"[^1]: {ENTRY}", True),
        (f"{REWORDED}.¹", f"1. {ENTRY}", True),
        (f"{REWORDED}.1 Our own farm has no lamps.", f"1. {ENTRY}", True),
        (f"Farms are busy {CITATION}.\n\n{REWORDED} (ibid.).", "", True),
        (f"{REWORDED} [1].", f"[1] {OTHER}\n\n[2] {ENTRY}", False),
        (f"{REWORDED} [7].", "", False),
        (f"{REWORDED} (Dunnock, 2003).", "", False),
        (f"Hedges are busy (Dunnock, 2003).\n\n{REWORDED} (ibid.).", "", False),
        (f"Farms are busy {CITATION}.\n\n{REWORDED}.", ENTRY, False),
        (f"The article says that farms are busy. In my view, {REWORDED}.", "", False),
    ],
)
def test_a_citation_excuses_a_rewording_only_of_what_it_names(compare, paragraph, after, is_cited):
    result = compare(paragraph, after=after)
    rewording = max((m.passage for m in result.pairs[0].matches), key=lambda p: p.a_span.length)
    expected = ("cited", "reworded, cited") if is_cited else ("none", "")
    assert (rewording.credit, rewording.excluded) == expected
    assert result.pairs[0].flagged != is_cited


@pytest.mark.parametrize(
    "cited", ["{} (Dunnock, 2003).", "The author says that this is so. {}.", "{} [1]."]
)
def test_a_citation_that_came_with_the_source_excuses_nothing(compare, cited):
    after = f"\n\n[1] {OTHER}"
    result = compare(cited.format(REWORDED), cited.format(COPY) + after, after)
    assert result.pairs[0].flagged
    assert {credit for credit, _ in verdicts(result)} == {"none"}


def test_a_source_that_gives_no_name_takes_any_citation_that_no_other_source_claims(scan, files):
    essay = {0: [f"{REWORDED} (Dunnock, 2003)."]}
    sources = files("readings", {"handout.txt": f"{COPY}."})
    assert flagged(scan(1, essay, sources=sources)) == set()
    files("readings", {"dunnock2003.txt": "Wrens nest low in a hedge, and thrushes higher up."})
    assert flagged(scan(1, essay, sources=sources)) == {("00", "handout")}


def test_one_citation_at_the_end_of_a_long_copy_splits_it(compare, writing):
    copy = f"{writing.original} {writing.copied} {COPY}"
    result = compare(f"{copy} {CITATION}.", f"{FRONT}{copy}.")
    assert verdicts(result) == [("none", ""), ("cited", "")]
    first, second = result.pairs[0].matches
    assert (first.a_words.end, first.b_words.end) == (second.a_words.start, second.b_words.start)
    texts = {text.document.name: text.document.text for text in result.texts}
    assert first.passage.a_span.of(texts["essay.md"]) == first.passage.b_span.of(
        texts["reading.txt"]
    )


def test_the_article_says_governs_a_few_sentences(compare, writing):
    copy = f"{COPY}. {writing.original}"
    result = compare(f"The article says that {copy}", copy)
    assert verdicts(result) == [("cited", ""), ("none", "")]
    assert 25 <= result.pairs[0].matches[0].a_words.length <= 50


def test_brief_quotations_that_are_never_cited_add_up(compare, writing):
    taken = [*SENTENCES, *writing.original.removesuffix(".").split(". ")[1:]]
    scattered = " That was news to all of us. ".join(f"“{sentence}”" for sentence in taken)
    source = f"{FRONT}{COPY}. {writing.original}"
    assert compare(scattered, source).pairs[0].flagged
    assert not compare(f"I read Quillfeather.\n\n{scattered}", source).pairs[0].flagged


@pytest.mark.parametrize("size", [2, 30])
@pytest.mark.parametrize("copier", [0, 1])
@pytest.mark.parametrize(
    ("taken", "credit"), [(f"“{COPY}” {CITATION}.", "quoted and cited"), (f"‘{COPY}.’", "quoted")]
)
def test_a_classmates_own_words_count_in_quote_marks(scan, size, copier, taken, credit):
    result = scan(size, {copier: [taken], 1 - copier: [f"{COPY}."]}, method="words")
    assert flagged(result) == {("00", "01")}
    assert verdicts(result) == [(credit, "")]
    words = {text.document.name: len(text.document.text.split()) for text in result.texts}
    shares = [len(COPY.split()) / words[name] for name in ("00.txt", "01.txt")]
    assert [result.pairs[0].a_share, result.pairs[0].b_share] == pytest.approx(shares, abs=0.01)


def test_an_archived_essay_is_no_source_to_cite(scan, files, writing, tmp_path):
    past = files("past", {"old.txt": writing.essay(20, f"{COPY}. {writing.original}")})
    plagscan.archive.add(tmp_path / "archive", past, label="last year")
    taken = [f"“{COPY}” {CITATION}.", f"{writing.original[:-1]} {CITATION}."]
    result = scan(1, {0: taken}, archive=tmp_path / "archive")
    assert set(verdicts(result)) == {("quoted and cited", ""), ("cited", "")}


@pytest.mark.parametrize("quotation", ["“{}” (Quillfeather 4).", "“{}.”"])
def test_what_both_quote_never_counts_however_long(scan, compare, writing, quotation):
    quoted = quotation.format(f"{writing.original} {COPY}")
    for result in (scan(2, {0: [quoted], 1: [quoted]}), compare(quoted, writing.essay(7, quoted))):
        assert verdicts(result) and all(excluded for _, excluded in verdicts(result))


def test_a_quotation_that_a_third_student_has_is_nobodys_own(scan):
    assert flagged(scan(3, {0: [f"“{COPY}.”"], 1: [f"{COPY}."], 2: [f"“{COPY}.”"]})) == set()


def test_a_line_of_the_reading_that_one_student_left_unmarked_flags_nobody(scan):
    quoting = [f"The article says: “{COPY}.”"]
    assert flagged(scan(2, {0: quoting, 1: ["I liked the article.", f"{COPY}."]})) == set()
    assert flagged(scan(2, {0: quoting, 1: [f"{COPY}."]})) == {("00", "01")}


def test_a_quotation_that_does_not_count_changes_no_share(compare, writing):
    source = f"{FRONT}{COPY}.\n\n{writing.original}"
    plain = compare(f"{COPY}.", source).pairs[0]
    quoting = compare(f"{COPY}.", source, after=f"“{writing.original}” (Quillfeather)").pairs[0]
    assert quoting.flagged and quoting.a_share == pytest.approx(plain.a_share, abs=0.01)


def test_a_quotation_that_counts_against_a_source_does_not_between_classmates(scan, files, writing):
    start, end = "This is what we all found out in May:", "So ends the tale of the moths, for now."
    inserted = [f"{start} “{COPY}.” {end}"]
    sources = files("readings", {"moths.txt": f"{FRONT}{COPY}."})
    result = scan(2, {0: inserted, 1: inserted}, sources=sources, method="words")
    assert flagged(result) == {("00", "moths"), ("01", "moths")}


def test_to_cite_the_source_does_not_excuse_copying_a_classmates_rewording(scan, files):
    sources = files("readings", {"moths.txt": f"{FRONT}{COPY}."})
    inserted = [f"{REWORDED} {CITATION}."]
    assert flagged(scan(2, {0: inserted, 1: inserted}, sources=sources)) == {("00", "01")}


def test_a_report_with_citations_loads_as_it_was(compare, tmp_path):
    result = plagscan.write_report(compare(f"{COPY} {CITATION}."), tmp_path / "report")
    assert load_result(tmp_path / "report" / "result.json") == result


def test_evaluate_gives_no_credit(files):
    texts = {
        "src/a.txt": f"{FRONT}{COPY}.",
        "susp/b.txt": f"“{COPY}” {CITATION}.",
        "pairs": "b.txt a.txt",
    }
    (passage,) = plagscan.evaluate(files("corpus", texts)).detections
    assert (passage.credit, passage.excluded) == ("none", "")


def test_a_footnote_in_a_word_processors_file_is_the_citation_shown(files, writing):
    body = "".join(f"<p>{one}</p>" for one in writing.essay(0, "NOTED").split("\n\n"))
    note = f"<note note-class='footnote'><note-body><p>{ENTRY}</p></note-body></note>"
    space = "urn:oasis:names:tc:opendocument:xmlns"
    essay = (
        f"<?xml version='1.0'?><o:document xmlns:o='{space}:office:1.0' xmlns='{space}:text:1.0'>"
        f"<o:body><o:text>{body.replace('NOTED', f'{REWORDED}.{note}')}</o:text></o:body>"
        "</o:document>"
    )
    folder = files("pair", {"reading.txt": f"{FRONT}{COPY}.", "essay.fodt": essay})
    result = plagscan.compare(folder / "reading.txt", folder / "essay.fodt")
    match = result.pairs[0].matches[0]
    assert (match.passage.credit, result.pairs[0].flagged) == ("cited", False)
    assert match.citations[0].of(result.texts[-1].document.text) == ENTRY
