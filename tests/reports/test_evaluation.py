import pytest
from playwright.sync_api import expect

from corpora.pan.layout import open_corpus
from corpora.spans import Passage, Span
from reports.evaluation import RoleCounts, assess, write_evaluation

SCRIPT = "<script>alert(1)</script>"
TEXT = f"{SCRIPT} " + "word " * 40
CASE = (
    '<document reference="a.txt"><feature name="plagiarism" this_offset="0" this_length="100"'
    ' source_reference="b.txt" source_offset="0" source_length="100"/></document>'
)
DETECTIONS = [
    Passage("a.txt", Span(50, 110), "b.txt", Span(50, 110), score=0.95),
    Passage("a.txt", Span(150, 200), "b.txt", Span(150, 200), score=0.55),
]


@pytest.fixture
def folder(tmp_path):
    files = {"pairs": "a.txt b.txt\n", "susp/a.txt": TEXT, "src/b.txt": TEXT}
    for name, content in {**files, "02-copied/a-b.xml": CASE}.items():
        (tmp_path / "corpus" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "corpus" / name).write_text(content)
    return tmp_path / "corpus"


def test_scores_and_calibration_follow_from_the_truth(folder, tmp_path):
    evaluation = assess("tiny", "auto", open_corpus(folder), DETECTIONS)
    assert evaluation.calibration == ((0.55, 0, 1), (0.95, 1, 1))
    assert evaluation.scores_table.set_index("category").recall["all"] == 0.5
    assert list(evaluation.detections_table.a_start) == [50, 150]
    write_evaluation(evaluation, tmp_path / "out")
    lines = (tmp_path / "out" / "scores.csv").read_text().splitlines()
    assert lines[0].startswith("category,plagdet,precision,recall,granularity,")
    assert lines[-1].startswith("all,0.454545,0.416667,0.500000,1.000000,")


def test_without_truth_there_are_detections_and_no_scores_not_even_old_ones(folder, tmp_path):
    out = tmp_path / "out"
    write_evaluation(assess("tiny", "auto", open_corpus(folder), DETECTIONS), out)
    (folder / "02-copied" / "a-b.xml").unlink()
    write_evaluation(assess("tiny", "auto", open_corpus(folder), DETECTIONS), out)
    assert not (out / "scores.csv").exists()
    assert (out / "detections" / "a-b.xml").read_text().count("<feature") == 2


def test_the_page_overlays_truth_and_detections_as_text(page, folder, tmp_path):
    evaluation = assess(SCRIPT, "auto", open_corpus(folder), DETECTIONS, RoleCounts(8, 5, 4))
    write_evaluation(evaluation, tmp_path / "out")
    page.goto((tmp_path / "out" / "index.html").as_uri())
    suspicious = page.locator(".overlay .text").first
    assert suspicious.locator(".truth").all_text_contents() == [TEXT[:50], TEXT[50:100]]
    assert suspicious.locator(".hit").all_text_contents() == [TEXT[50:100]]
    expect(page.locator("#chart svg")).to_have_count(2)
    expect(page.locator("#calibration circle")).to_have_count(2)
    expect(page.locator("#roles td")).to_have_text(["8", "5", "4", "0.8000", "0.5000"])
    expect(page.locator(".lede")).to_contain_text(SCRIPT)


def test_a_detection_aimed_at_the_wrong_place_is_a_miss_and_is_listed(page, folder, tmp_path):
    astray = Passage("a.txt", Span(0, 100), "b.txt", Span(120, 200))
    evaluation = assess("tiny", "auto", open_corpus(folder), [astray], unchecked=["No frames."])
    write_evaluation(evaluation, tmp_path / "out")
    page.goto((tmp_path / "out" / "index.html").as_uri())
    expect(page.locator(".overlay .hit")).to_have_count(0)
    expect(page.locator(".unchecked")).to_have_text("No frames.")
    page.click("#all summary")
    page.fill("#search", "miss")
    expect(page.locator("#pairs tbody tr:visible")).to_contain_text("missed case, false alarm")


def test_false_alarms_do_not_crowd_a_partly_missed_pair_out_of_the_worst(folder):
    second = CASE.replace('offset="0"', 'offset="110"').partition(">")[2]
    (folder / "02-copied" / "a-b.xml").write_text(CASE.replace("</document>", second))
    detections = [Passage("a.txt", Span(0, 100), "b.txt", Span(0, 100))]
    for name in "cdefgh":
        (folder / "susp" / f"{name}.txt").write_text(TEXT)
        (folder / "02-copied" / f"{name}-b.xml").write_text(f'<document reference="{name}.txt"/>')
        detections.append(Passage(f"{name}.txt", Span(0, 50), "b.txt", Span(0, 50)))
    (folder / "pairs").write_text("".join(f"{name}.txt b.txt\n" for name in "acdefgh"))
    evaluation = assess("tiny", "auto", open_corpus(folder), detections)
    assert "a.txt" in [worst.pair.a for worst in evaluation.worst]
    assert len(evaluation.pairs) == 7
