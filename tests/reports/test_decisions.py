import json
from dataclasses import replace

import pytest

from corpora.errors import InputError
from reports.decisions import Decision, pair_key, passage_keys
from reports.review import review
from reports.scan import check_folder, write_report
from reports.submissions import Submissions


def dismissing(result, *numbers):
    pair = result.pairs[0]
    keys = passage_keys(pair, Submissions(result))
    return {keys[number]: Decision(pair.a, pair.b, 1, dismissed=True) for number in numbers}


def excluded(result):
    return [match.passage.excluded for pair in result.pairs for match in pair.matches]


def test_a_share_counts_overlaps_once_and_each_of_a_students_files_apart(build):
    content = f"{build.river} {build.bees}"
    one, two = (build.text(f"ada/{n}.txt", content, "ada") for n in (1, 2))
    other = build.text("bram.txt", content)
    parts = [(one, build.bees), (one, build.river), (one, "the river"), (two, build.river)]
    pair = build.pair(one, other, *(build.match(text, part, other) for text, part in parts))
    result = build.scan([one, two, other], [pair])
    [decided] = review(result, dismissing(result, 0)).pairs
    assert decided.a_share == decided.b_share == 17 / 32


def test_a_decision_follows_its_passage_when_it_moves_and_the_sides_change_places(build):
    def scan(a, b):
        matches = (build.match(a, part, b) for part in (build.bees, build.river))
        return build.scan([a, b], [build.pair(a, b, *matches)])

    content = f"{build.bees} {build.river}"
    before = scan(build.text("a.txt", content), build.text("b.txt", content))
    after = scan(build.text("b.txt", content), build.text("a.txt", f"A new opening. {content}"))
    assert excluded(review(after, dismissing(before, 1))) == ["", "dismissed"]


def test_the_same_words_in_two_places_are_two_decisions(build):
    a, b = build.text("a.txt", f"{build.river} {build.river}"), build.text("b.txt", build.river)
    first = build.match(a, build.river, b)
    span = first.passage.a_span._make(at + len(build.river) + 1 for at in first.passage.a_span)
    second = replace(first, passage=replace(first.passage, a_span=span))
    result = build.scan([a, b], [build.pair(a, b, first, second)])
    assert excluded(review(result, dismissing(result, 1))) == ["", "dismissed"]


def test_a_mark_does_not_pass_to_the_same_students_next_assignment(build, tmp_path):
    def assignment(content):
        a, b = build.text("a.txt", content), build.text("b.txt", content)
        return build.scan([a, b], [build.pair(a, b, build.match(a, content, b))])

    first = assignment(build.river)
    decision = {"a": "a.txt", "b": "b.txt", "time": 1, "mark": "no concern"}
    saved = {"format": 1, "decisions": {pair_key(first.pairs[0], Submissions(first)): decision}}
    (tmp_path / "decisions.json").write_text(json.dumps(saved))
    assert write_report(first, tmp_path).pairs[0].mark == "no concern"
    assert write_report(assignment(build.bees), tmp_path).pairs[0].mark == ""
    assert "1 saved decision fitted no" in (tmp_path / "index.html").read_text(encoding="utf-8")


def test_a_missing_or_broken_decisions_file_is_refused_before_the_scan(tmp_path):
    with pytest.raises(InputError, match=r"typo\.json"):
        check_folder(tmp_path, tmp_path / "typo.json")
    (tmp_path / "decisions.json").write_text('{"format": 1, "decisions": 3}')
    with pytest.raises(InputError, match="not a plagscan decisions file"):
        check_folder(tmp_path)
