"""The whole job, with real scans."""

import csv
import shutil
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect


@pytest.fixture
def written(tmp_path):
    def write(folder, texts):
        for name, text in texts.items():
            (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / name).write_text(text.lstrip(), encoding="utf-8")
        return tmp_path / folder

    return write


def choose(page, zone, paths, chooser=0):
    with page.expect_navigation():
        page.locator(f"#{zone} input[type=file]").nth(chooser).set_input_files(paths)


def scan(page):
    page.press("#scan", "Enter")
    page.wait_for_selector("#everyone", timeout=120_000)


def download(page, name):
    with page.expect_download() as saving:
        page.get_by_role("link", name=name).click()
    return saving.value.path()


def test_from_a_dropped_zip_to_a_referral_and_on_to_erasing(
    running, example, written, page, export
):
    work = dict(example["work"])
    late = {"late.txt": work.pop(next(name for name in work if "Mirela" in name))}
    past = {"Old Hand.txt": next(text for name, text in work.items() if "Yuki" in name)}
    folder = written("work", work)
    with running(folder.parent / "home") as app:
        page.goto(app.address)
        choose(page, "new-class", shutil.make_archive(folder.parent / "Essay 2", "zip", folder))
        expect(page.locator("#owners")).to_contain_text("only a link", timeout=60_000)
        choose(page, "sources", written("readings", example["sources"]), chooser=1)
        choose(page, "templates", list(written("sheet", example["templates"]).iterdir()))
        page.get_by_label("Course").fill("Civics")
        page.click("#scan")
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("h1")).to_have_text("Ready to scan")
        scan(page)

        page.get_by_role("link", name="Theo Lindqvist").first.click()
        page.get_by_label("Referred").check()
        page.fill("#private", "Second time")
        name, content = export()
        assert name.startswith("Civics Essay 2 - Theo Lindqvist") and "Second time" not in content

        page.get_by_role("link", name="All cases").click()
        page.get_by_role("link", name="Files and late work").click()
        choose(page, "work", written("late", late) / "late.txt")
        choose(page, "earlier", written("2024", past | {"Other.txt": "It rained all day."}), 1)
        page.get_by_label("Student of late.txt").fill("Mirela Dusan", timeout=60_000)
        scan(page)
        expect(page.locator(".case", has_text="Theo").locator(".decision")).to_contain_text(
            "referred"
        )
        expect(page.locator(".case", has_text="Jonah")).to_contain_text("Mirela Dusan")
        expect(page.locator(".case", has_text="Yuki")).to_contain_text("earlier work")

        page.get_by_role("link", name="Export and finish").click()
        rows = csv.DictReader(download(page, "Save students.csv").read_text("utf-8").splitlines())
        assert [row["submission"] for row in rows if row["mark"]] == ["Theo Lindqvist"]
        for link, is_named in (("Save the report", True), ("Save it anonymised", False)):
            with ZipFile(download(page, link)) as report:
                everything = b"".join(map(report.read, report.namelist()))
            assert (b"Lindqvist" in everything, b"Second time" in everything) == (is_named, False)
        assert "Theo Lindqvist" in download(page, "The key").read_text("utf-8")

        page.get_by_role("button", name="Archive").click()
        expect(page.locator("#archiving h2")).to_have_text("Archived", timeout=60_000)
        page.get_by_role("button", name="Erase…").click()
        page.locator("dialog").get_by_role("button", name="Erase").click()
        page.get_by_role("link", name="Earlier years").click()
        expect(page.locator(".choices h2:visible")).to_have_text(["2024"])
        kept = b"".join(path.read_bytes() for path in app.home.rglob("*") if path.is_file())
        assert b"Lindqvist" not in kept


def test_comparing_two_files_is_one_drop(app, example, page):
    [source], essays = example["sources"].values(), example["work"]
    files = {"reading.txt": source, "essay.txt": next(t for n, t in essays.items() if "Theo" in n)}
    page.goto(app.address)
    dragged = page.evaluate_handle(
        """files => {
            const dragged = new DataTransfer();
            for (const name in files) dragged.items.add(new File([files[name]], name));
            return dragged;
        }""",
        files,
    )
    page.dispatch_event("#new-comparison", "drop", {"dataTransfer": dragged})
    expect(page.locator(".side h2")).to_have_text(["essay.txt", "reading.txt"], timeout=120_000)
    expect(page.locator(".standing")).to_have_text("Flagged")


def test_a_scan_that_cannot_run_says_why(app):
    where = app.new_class({"a.txt": b"\0\1\2" * 99})
    app.ask(f"{where}scan", b"")
    assert app.wait(where) == ""
    shown = app.ask(f"{where}files").read().decode()
    assert "holds no readable document" in shown and str(app.home) not in shown
