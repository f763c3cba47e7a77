"""No decision is lost: not to a second tab, a rescan or a kill."""

import json
import time
from dataclasses import replace

import psutil
import pytest
from playwright.sync_api import expect

from reports.json_files import result_json


@pytest.fixture
def scanned(result):
    """Puts a class with a result into an app, and gives its address."""

    def put(app):
        where = app.new_class({"a.txt": "A few words."})
        (app.home / where / "result.json").write_bytes(result_json(result))
        return where

    return put


def open_pair(page, app, where):
    page.goto(app.root + where)
    page.click(".case h2 a")
    page.locator("#pairs").get_by_role("link", name="Ada Quill and Bram Oakes").click()
    expect(page.locator("#position")).to_be_visible()


def is_saved(page):
    expect(page.locator("#save-status")).to_have_text("Saved.")


def test_two_tabs_keep_each_others_marks_and_notes(app, scanned, page, context):
    open_pair(page, app, scanned(app))
    with context.new_page() as other:
        other.goto(page.url)
        other.evaluate("removeEventListener('focus', refresh)")  # as if both were in view
        page.get_by_label("Referred").check()
        page.fill("#note", "From one tab.")
        is_saved(page)
        other.locator("#note").press_sequentially("From another.")
        is_saved(other)
    page.reload()
    expect(page.get_by_label("Referred")).to_be_checked()
    assert page.input_value("#note").replace("\n", "") == "From one tab.From another."


def test_a_tab_from_before_a_rescan_still_saves_to_the_same_pair(app, scanned, result, page):
    open_pair(page, app, where := scanned(app))
    page.fill("#note", "Before.")
    is_saved(page)
    first = result.texts[0]
    longer = replace(first, document=replace(first.document, text=f"{first.document.text} More."))
    rescan = replace(result, texts=(longer, *result.texts[1:]))
    (app.home / where / "result.json").write_bytes(result_json(rescan))
    page.get_by_label("Follow up").check()
    page.get_by_label("Dismiss passage 1").check()
    is_saved(page)
    assert "follow up,Before." in app.ask(f"{where}export/pairs.csv").read().decode()
    page.get_by_role("link", name="All cases").click()
    expect(page.locator("#set-aside .decision")).to_have_text("follow up, 1 dismissed, note")
    expect(page.locator(".case h2")).to_have_text("Bram Oakes and Cyrus Vane")
    expect(page.locator("#lapsed")).to_be_hidden()


def test_a_kill_during_a_scan_loses_nothing_and_leaves_no_process(running, scanned, page, tmp_path):
    with running(tmp_path / "home") as app:
        open_pair(page, app, where := scanned(app))
        page.fill("#private", "Keep this.")
        is_saved(page)
        app.ask(f"{where}scan", b"")
        workers = psutil.Process(app.process.pid).children(recursive=True)
        app.kill()
        page.get_by_label("Referred").check()
        expect(page.locator("#not-saved")).to_contain_text("not saved")
        page.evaluate("unsaved.clear()")  # or leaving would ask first
        while any(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in workers):
            time.sleep(0.1)
        app.start()
        assert [one["private"] for one in json.load(app.ask(f"{where}decisions")).values()] == [
            "Keep this."
        ]
        assert not list(app.home.rglob(".plagscan-*"))
        assert b"has stopped" in app.ask("quit", b"").read()
        assert app.process.wait(20) == 0
