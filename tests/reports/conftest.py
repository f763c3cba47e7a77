"""A small class to report on, and a real browser. The essays are model-written."""

import re
import shutil
from dataclasses import replace
from difflib import SequenceMatcher

import pytest

from corpora.documents import Disguise, Document, Unread
from corpora.spans import Passage, Span, WordRange
from frames.annotation import Frame, Role
from reports.findings import (
    CheckedFile,
    CommonText,
    Exclusion,
    Findings,
    FoundPair,
    Match,
    SentencePair,
)
from reports.review import review

BEES = "The town bought forty hives from a farmer, and within two summers the orchards doubled."
BEES_REWORDED = (
    "The town purchased forty hives from a grower, and in two summers the orchards doubled."
)
RIVER = "Nobody had measured the river since the mill closed, so we waded in with a marked pole."
PROMPT = "Describe one change that made your town a better place."
ELSEWHERE = re.compile(r"https?://(?!127\.0\.0\.1:)")


class Builder:
    """Makes results from texts and the wording that they share."""

    bees, bees_reworded, river, prompt = BEES, BEES_REWORDED, RIVER, PROMPT

    def text(self, name, content, submission=None, language="en", exclusions=(), **document):
        left_out = tuple(Exclusion(self.span(content, part), why) for part, why in exclusions)
        words = len(content.split()) - sum(len(part.split()) for part, _ in exclusions)
        return CheckedFile(
            Document(name, content, submission or name, **document), language, words, left_out
        )

    def span(self, content, part):
        start = content.index(part)
        return Span(start, start + len(part))

    def match(self, a, in_a, b, in_b=None, excluded="", frames=(), score=0.97):
        in_b = in_b or in_a
        spans, positions, words = [], [], []
        for text, part in ((a, in_a), (b, in_b)):
            span = self.span(text.document.text, part)
            before = len(text.document.text[: span.start].split())
            spans.append(span)
            positions.append(WordRange(before, before + len(part.split())))
            found = re.finditer(r"\w+", part)
            words.append([Span(span.start + w.start(), span.start + w.end()) for w in found])
        same, swapped = [], []
        matcher = SequenceMatcher(None, re.findall(r"\w+", in_a), re.findall(r"\w+", in_b), False)
        for tag, i, i_end, j, j_end in matcher.get_opcodes():
            pairs = zip(words[0][i:i_end], words[1][j:j_end], strict=False)
            (same if tag == "equal" else swapped).extend(pairs)
        kind = "verbatim" if in_a == in_b else "lightly edited"
        passage = Passage(
            a.document.name, spans[0], b.document.name, spans[1], kind, score, excluded
        )
        sentences = (SentencePair(*spans, 0.91, frames),)
        return Match(passage, *positions, tuple(same), tuple(swapped), sentences)

    def pair(self, a, b, *matches):
        return FoundPair(a.document.submission, b.document.submission, matches, ("words", "frames"))

    def scan(self, texts, pairs, **more):
        unread = more.pop("unread", ())
        return review(Findings("towns", "auto", False, tuple(texts), unread, tuple(pairs), **more))

    def comparison(self, a, b, *matches):
        pair = replace(self.pair(a, b, *matches), similarities={"words": 0.211, "frames": 0.537})
        return review(Findings("two essays", "auto", True, (a, b), (), (pair,)))

    def purchase(self, sentence, verb, seller):
        roles = [("Buyer", "The town"), ("Goods", "forty hives"), ("Seller", seller)]
        filled = tuple(Role(name, *self.span(sentence, words)) for name, words in roles)
        return Frame("Commerce_buy", *self.span(sentence, verb), filled)

    def the_class(self):
        filler = "".join(
            f"Paragraph {n} is about the lanes and the weather.\n\n" for n in range(40)
        )
        ada = self.text(
            "Ada Quill/final essay.docx",
            f"Ada Quill\n\n{PROMPT}\n\n🐝 My final essay is on bees. Cyrus Vane lent me a veil."
            f"\n\n{BEES_REWORDED}\n\n{filler}{RIVER} Thanks to Bram.",
            "Ada Quill",
            exclusions=[("Ada Quill", "name block"), (PROMPT, "shared by many")],
            disguises=(Disguise("hidden text", 3, "from Bram Oakes"),),
        )
        bram = self.text(
            "Bram Oakes/essay.pdf",
            f"Bram Oakes\n\nMy secret is that I fear wasps.\n\n{filler}{BEES} It was a good year."
            f"\n\n{RIVER} Thanks to Bram.",
            "Bram Oakes",
            page_starts=(0, 400),
        )
        cyrus = self.text("Cyrus Vane/essay.txt", f"{PROMPT} We love water. {RIVER}", "Cyrus Vane")
        dot = self.text("Dot Marsh/essay.txt", f"{PROMPT} The orchards doubled.", "Dot Marsh")
        frames = (
            (
                self.purchase(BEES_REWORDED, "purchased", "from a grower"),
                self.purchase(BEES, "bought", "from a farmer"),
            ),
            (None, Frame("Calendric_unit", *self.span(BEES, "summers"))),
        )
        bees = self.match(ada, BEES_REWORDED, bram, BEES, frames=frames)
        lead = self.match(ada, "the orchards doubled.", dot, "The orchards doubled.")
        prompt = self.match(cyrus, PROMPT, dot, excluded="shared by many")
        pairs = [
            self.pair(ada, bram, bees, self.match(ada, f"{RIVER} Thanks to Bram.", bram)),
            self.pair(bram, cyrus, self.match(bram, RIVER, cyrus)),
            self.pair(ada, dot, lead),
            self.pair(cyrus, dot, prompt),
        ]
        return self.scan(
            [ada, bram, cyrus, dot],
            pairs,
            unread=(Unread("Eli Frost/scan.pdf", "Eli Frost", "a scan by Eli Frost with no text"),),
            shared_by_many=(CommonText(PROMPT, ("Ada Quill", "Cyrus Vane", "Dot Marsh")),),
        )


@pytest.fixture(scope="session")
def build():
    return Builder()


@pytest.fixture(scope="session")
def result(build):
    return build.the_class()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    with sync_playwright() as playwright:
        on_path = next(filter(None, map(shutil.which, names)), None)
        launched = playwright.chromium.launch(executable_path=on_path)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def context(browser):
    """One for all tests, as a real browser has one storage for all reports."""
    return browser.new_context(viewport={"width": 1366, "height": 768})


@pytest.fixture
def page(context):
    """A page that fails its test on a script error, a dialog or a request to the network."""
    tab = context.new_page()
    tab.set_default_timeout(20_000)
    faults = []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    tab.on("request", lambda request: ELSEWHERE.match(request.url) and faults.append(request.url))
    yield tab
    tab.close()
    assert not faults


@pytest.fixture
def export(page):
    """Saves the open page's export for a reader, and gives its file's name and content."""

    def save(reader="A committee", *unhidden):
        page.click("#export")
        page.get_by_label(reader).check()
        for name in unhidden:
            page.locator("#hidden-names").get_by_label(name, exact=True).uncheck()
        with page.expect_download() as download:
            page.click("#save-export")
        page.keyboard.press("Escape")
        return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8")

    return save
