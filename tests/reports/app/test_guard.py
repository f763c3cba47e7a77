"""Only the person who started the app can use it, or read what it keeps."""

import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from werkzeug import Response
from werkzeug.test import Client

from plagscan.app.guard import Guard


def test_it_listens_on_loopback_alone(app):
    sockets = psutil.Process(app.process.pid).net_connections()
    assert [one.laddr.ip for one in sockets if one.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize(
    "path", ["/", "/?token=", "/?token=%C3%A9", "/static/app.js", "/x/earlier"]
)
def test_a_request_without_the_token_is_refused(app, path):
    assert app.ask(path).status == app.ask(path, b"").status == 403


def test_another_host_or_origin_is_refused_even_with_the_token(app):
    own = f"http://{urlsplit(app.root).netloc}"
    assert app.ask("", Origin=own).status == 200
    assert app.ask("", Host="school.example").status == 403
    for origin in ("http://school.example", "http://127.0.0.1:1", "null"):
        assert app.ask("quit", b"", Origin=origin).status == 403


def test_pages_may_fetch_nothing_from_elsewhere_and_are_not_cached(app):
    for path in ("", "static/app.js", "missing"):
        headers = app.ask(path).headers
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert headers.get_all("Cache-Control") == ["no-store"]
    assert app.ask("static/..%2Fserver.py").status == 404


def test_the_address_that_opens_the_browser_works_once():
    guard = Guard(Response("in"), 8000)
    site, _, query = guard.ticket().partition("?")
    answers = [Client(guard).get(base_url=site, query_string=query) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [302, 403]


def test_a_drop_past_the_limit_is_refused_before_it_is_sent(app):
    assert app.ask("classes", b"", **{"Content-Length": str(5 * 10**9)}).status == 413


@pytest.mark.skipif(sys.platform == "win32", reason="a folder there takes its parent's rights")
def test_what_it_keeps_is_its_owners_alone(app):
    app.new_class({"a.txt": "A few words."})
    assert [path for path in (app.home, *app.home.rglob("*")) if path.stat().st_mode & 0o77] == []


def test_a_second_start_leads_to_the_first_and_a_taken_port_is_one_line(app, tmp_path):
    assert subprocess.check_output(app.command, text=True).strip() == app.address
    call = [*app.command, "--home", tmp_path, "--port", str(urlsplit(app.root).port)]
    refused = subprocess.run(call, capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
