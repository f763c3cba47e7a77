"""How soon the app's pages are up, for a large class: python -m benchmarks.app [DATA]

The class is the cohort under invented names, with 60 paragraphs copied and a ring of 12. A page's
time runs from the request until Chromium has loaded it and run its scripts.
"""

import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import Page, sync_playwright

from benchmarks.measuring import data_folder

SYLLABLES = ["ka", "lo", "mi", "ren", "sa", "tu", "vel", "no", "dri", "pa", "zu", "hol"]


def write_class(data: Path, path: Path) -> None:
    essays = [file.read_text(encoding="utf-8") for file in sorted((data / "cohort").iterdir())]
    for at in range(0, 120, 2):
        essays[at] += "\n\n" + " ".join(essays[at + 1].split()[20:120])
    essays[200:212] = [essays[200]] * 12
    words = ["".join(three).title() for three in itertools.product(SYLLABLES, repeat=3)]
    with ZipFile(path, "w") as export:
        for number, essay in enumerate(essays, 1000):
            name = " ".join(random.sample(words, 2))
            export.writestr(
                f"{name}_{number}_assignsubmission_file/essay.txt", f"{name}\n\n{essay}"
            )


@contextmanager
def started(home: Path, page: Page) -> Iterator[None]:
    began = time.perf_counter()
    command = [sys.executable, "-m", "plagscan", "app", "--home", str(home), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        try:
            assert app.stdout
            page.goto(app.stdout.readline())
            print(f"from the command to the first page: {time.perf_counter() - began:.2f} s")
            yield
        finally:
            app.terminate()


def visit(page: Page, what: str, link: str) -> None:
    page.goto(page.locator(link).first.evaluate("link => link.href"))
    timing = page.evaluate("performance.getEntriesByType('navigation')[0].toJSON()")
    server = timing["responseEnd"] / 1000
    print(
        f"  {what}: {timing['loadEventStart'] / 1000:.2f} s, of which the page itself {server:.2f}"
    )


def tour(page: Page) -> None:
    visit(page, "the cases", "a:text-is('All cases'), .classes a")
    visit(page, "the ring", ".case h2 a[href^=cases]")
    visit(page, "a pair", "#pairs a")
    page.get_by_label("Dismiss passage 1").click()
    page.wait_for_selector("text=Saved.")
    visit(page, "a student, after a dismissal", "#side-a h2 a")
    visit(page, "the cases again", "a:text-is('All cases')")


def main() -> None:
    data = data_folder(__doc__)
    random.seed(0)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home, work = Path(scratch, "home"), Path(scratch, "class.zip")
        os.environ.setdefault("PLAGSCAN_CACHE", str(Path(scratch, "cache")))
        write_class(data, work)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(1_800_000)
        with started(home, page):
            began = time.perf_counter()
            page.locator("#new-class input").first.set_input_files(work)
            page.wait_for_selector(".owners")
            print(f"from the drop to whose each file is: {time.perf_counter() - began:.1f} s")
            page.click("#scan")
            page.wait_for_selector("#cases")
        with started(home, page):
            page.wait_for_timeout(1000)  # a reader's glance
            tour(page)
            visit(page, "the files", "a:text-is('Files and late work')")
            page.click("#scan")
            page.wait_for_selector("progress[value]")
            print("while it is scanned again:")
            tour(page)


if __name__ == "__main__":
    main()
