import pytest

import plagscan

REFERENCES = """References

Alder, P., & Birch, Q. (2019). Urban canopies and summer heat. Journal of Streets, 12(3), 45-67.

Cedar, R. (2021). Roots, drains and budgets: A handbook for councils. Leeds: Orchard Press.

Elm, S. (2020, May 4). Who waters the saplings? Retrieved from https://example.org/saplings"""


@pytest.fixture
def scan(files, writing):
    """Scans a class of honest essays, some with paragraphs put in, by student number."""

    def run(size, inserted=None, whole=None, **options):
        texts = {n: writing.essay(n, *(inserted or {}).get(n, ())) for n in range(size)}
        folder = files("class", {f"{n:02}.txt": t for n, t in (texts | (whole or {})).items()})
        return plagscan.scan(folder, **options)

    return run


def flagged(result):
    return {(pair.a[:-4], pair.b[:-4]) for pair in result.pairs if pair.flagged}


def reasons(result):
    return {exclusion.reason for text in result.texts for exclusion in text.exclusions}


@pytest.mark.parametrize("size", [3, 30])
def test_only_the_pair_with_a_paraphrase_is_flagged(scan, writing, size):
    result = scan(size, {0: [writing.original], 2: [writing.paraphrase]})
    assert flagged(result) == {("00", "02")}


@pytest.mark.parametrize("seconds", [0, 100], ids=["in processes", "labelling meanwhile"])
def test_results_are_the_same_for_any_number_of_jobs(scan, writing, monkeypatch, seconds):
    monkeypatch.setattr("plagscan.running.workers.WORTH_PROCESSES", seconds)
    inserted = {0: [writing.original], 2: [writing.paraphrase], 5: [writing.original]}
    assert scan(14, inserted, jobs=1) == scan(14, inserted, jobs=2)


def test_a_prompt_that_many_repeat_is_listed_once_and_flags_nobody(scan, writing):
    result = scan(20, {n: [writing.prompt] for n in range(9)})
    assert flagged(result) == set()
    (common,) = result.shared_by_many
    assert (common.text, len(common.submissions)) == (writing.prompt, 9)


@pytest.mark.parametrize("size", [8, 24])
def test_eight_students_with_one_essay_are_a_group(scan, writing, size):
    result = scan(size, whole=dict.fromkeys(range(8), writing.source))
    assert result.groups == (tuple(f"{n:02}.txt" for n in range(8)),)
    assert len(flagged(result)) == 28


def test_eight_students_with_one_long_passage_are_a_group(scan, writing):
    result = scan(24, {n: [writing.original, writing.copied] for n in range(8)}, method="words")
    assert [len(group) for group in result.groups] == [8]


def test_the_template_is_shown_but_does_not_count(scan, files, writing):
    form = f"Name:\n\n{writing.prompt}\n\n{writing.copied}"
    template = files("given", {"form.txt": form}) / "form.txt"
    result = scan(3, {0: [form]}, whole={1: form, 2: form}, templates=[template])
    assert flagged(result) == set()
    assert set(result.passages_table.excluded) == {"template"}


def test_shared_quotations_and_references_do_not_count(scan, writing):
    quote = f"As Alder (2019) says, “{writing.copied}”"
    whole = {
        n: f"Ann Example\nHistory 101\n\n{writing.essay(n, quote)}\n{REFERENCES}" for n in (0, 1)
    }
    result = scan(3, whole=whole)
    assert flagged(result) == set()
    assert set(result.passages_table.excluded) == {"quoted, cited", "bibliography"}
    assert "name block" in reasons(result)


@pytest.mark.parametrize(
    "dodge",
    [
        lambda text: f'"{text}"',
        lambda text: "\n\n".join(f"“{paragraph}”" for paragraph in text.split("\n\n")),
        lambda text: f"References\n\n{text}",
    ],
    ids=["all in quote marks", "each paragraph in quote marks", "references at the top"],
)
def test_an_essay_dressed_as_excluded_text_is_still_caught(scan, writing, dodge):
    result = scan(3, whole={0: writing.source, 1: dodge(writing.source.strip())})
    assert flagged(result) == {("00", "01")}
    assert result.pairs[0].b_share > 0.9


@pytest.mark.parametrize("copiers", [2, 20])
def test_those_who_copied_a_source_match_it_and_not_each_other(scan, files, writing, copiers):
    sources = files("readings", {"trees.txt": writing.source, "again.txt": writing.essay(40)})
    result = scan(22, {n: [writing.original] for n in range(copiers)}, sources=[sources])
    assert flagged(result) == {(f"{n:02}", "trees") for n in range(copiers)}


def test_sources_are_not_compared_and_one_students_files_do_not_count(files, writing):
    essays = {"ann/draft.txt": writing.essay(0), "ann/final.txt": writing.essay(0)}
    folder = files("class", essays | {"bo/essay.txt": writing.essay(9)})
    sources = files("readings", {"one.txt": writing.source, "two.txt": writing.source})
    (pair,) = plagscan.scan(folder, sources=sources).pairs
    assert (pair.a, pair.b, pair.strength) == ("ann", "ann", 0)


def test_an_unreadable_file_is_listed_and_does_not_stop_the_scan(scan, writing):
    result = scan(4, {0: [writing.copied], 1: [writing.copied]}, whole={3: b"\0\1\2" * 99})
    assert [file.name for file in result.unread] == ["03.txt"]
    assert flagged(result) == {("00", "01")}


def test_one_shared_chinese_sentence_is_not_enough_to_flag(files):
    shared = "城市里的树木不仅可以在夏天为行人遮挡阳光，还能够吸收大量的雨水并且减少噪音。"
    own = [
        "我的奶奶住在一条很宽的马路旁边，去年八月她整整三个星期都没有拉开窗帘。"
        "我去看她的时候，厨房里的温度计到了晚上十点还显示三十四度。",
        "学校体育馆后面有一块没有人使用的空地，生物老师建议我们明年春天去那里种花。"
        "同学们决定举办一次义卖，用赚到的钱购买种子和各种工具。",
    ]
    result = plagscan.scan(files("class", {f"{n}.txt": own[n] + shared for n in (0, 1)}))
    assert [(pair.flagged, pair.a_share > 0) for pair in result.pairs] == [(False, True)]
