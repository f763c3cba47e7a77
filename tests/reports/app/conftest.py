"""The app as an instructor starts it, and classes to drop onto it."""

import json
import subprocess
import sys
import time
import tomllib
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from plagscan.app.library import Library
from plagscan.app.web import create

EXAMPLE = Path(__file__).parents[3] / "plagscan" / "app" / "example" / "class.toml"


def drop_body(files):
    contents = [one if isinstance(one, bytes) else one.encode() for one in files.values()]
    listed = [[name, len(content)] for name, content in zip(files, contents, strict=True)]
    return b"".join([json.dumps(listed).encode(), b"\n", *contents])


class App:
    def __init__(self, home):
        self.home = home
        self.command = [sys.executable, "-m", "plagscan", "app", "--home", home, "--no-browser"]
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.root = self.ask(self.address).url

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def ask(self, path, body=None, **headers):
        address = path if path.startswith("http") else urljoin(self.root, path)
        body = urlencode(body).encode() if isinstance(body, dict) else body
        try:
            return build_opener(ProxyHandler({})).open(Request(address, body, headers))
        except HTTPError as refusal:
            return refusal

    def new_class(self, files):
        """Gives the class's address within the app."""
        answer = json.load(self.ask("classes", drop_body(files)))
        return f"classes/{answer['next'].split('/')[-2]}/"

    def wait(self, where):
        while "next" not in (progress := json.load(self.ask(f"{where}progress"))):
            time.sleep(0.1)
        return progress["next"]


@pytest.fixture(scope="session")
def running():
    @contextmanager
    def run(home):
        started = App(home)
        try:
            yield started
        finally:
            started.kill()

    return run


@pytest.fixture(scope="session")
def app(running, tmp_path_factory):
    with running(tmp_path_factory.mktemp("app") / "home") as started:
        yield started


@pytest.fixture(scope="session")
def example():
    return tomllib.loads(EXAMPLE.read_text(encoding="utf-8"))


@pytest.fixture
def library(tmp_path):
    made = Library(tmp_path)
    yield made
    made.close()


@pytest.fixture
def client(library):
    """The app's routes, without a server."""
    made = create(library, lambda: None).test_client()
    made.drop = lambda path, files: made.post(path, data=drop_body(files))
    return made
