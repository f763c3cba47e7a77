"""A real Dask cluster on loopback, whose workers are processes."""

import os
import socket
from contextlib import suppress

import pytest

import plagscan
from plagscan import InputError, archive

distributed = pytest.importorskip("distributed")


def dying_midway(only_life):
    """Kills the first worker to start a third task. One chosen ahead may be slow, and get none."""

    class Dying(distributed.WorkerPlugin):  # local, so that it travels by value
        started = 0

        def transition(self, key, start, finish, **_):
            self.started += finish == "executing"
            if self.started == 3:
                with suppress(FileNotFoundError):
                    only_life.unlink()
                    os._exit(9)

    only_life.touch()
    return Dying()


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


@pytest.fixture
def client(cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAGSCAN_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)  # relative paths mean nothing to the workers
    with distributed.Client(cluster, set_as_default=False) as client:
        yield client


def test_an_evaluation_needs_no_shared_disk(client, files, writing):
    texts = {"src/s.txt": writing.source, "susp/a.txt": writing.suspicious}
    files("pan", texts | {"susp/b.txt": writing.copied, "pairs": "a.txt s.txt\nb.txt s.txt\n"})
    there = plagscan.evaluate("pan", method="words", scheduler=client.scheduler.address)
    assert there.detections == plagscan.evaluate("pan", method="words").detections
    assert {passage.a for passage in there.detections} == {"a.txt", "b.txt"}


def test_results_are_the_same_on_a_cluster_that_loses_a_worker(client, files, writing, tmp_path):
    files("past", {"old.txt": writing.source, "older.txt": writing.essay(60)})
    essays = {f"{n}.txt": writing.essay(4 * n) for n in range(13)}
    files("class", essays | {"a.txt": writing.suspicious, "b.txt": essays["0.txt"]})
    archive.add("here.db", "past")
    here = plagscan.scan("class", archive="here.db", jobs=1)
    plagscan.clear_cache()

    address = client.scheduler.address
    archive.add("there.db", "past", scheduler=address)
    before = set(client.nthreads())
    client.register_plugin(dying_midway(tmp_path / "life"))
    assert plagscan.scan("class", archive="there.db", scheduler=address) == here
    assert len(before - set(client.nthreads())) == 1
    assert {("a.txt", "old.txt"), ("0.txt", "b.txt")} <= {(p.a, p.b) for p in here.pairs}


def test_a_worker_with_another_version_is_refused(client, files, writing, monkeypatch):
    files("class", {"a.txt": writing.source, "b.txt": writing.suspicious})
    monkeypatch.setattr("plagscan.running.cluster._PACKAGES", ("plagscan",))
    with pytest.raises(InputError, match="lacks our version"):
        plagscan.scan("class", scheduler=client.scheduler.address)


def test_an_address_where_nothing_answers_is_reported(files, writing, monkeypatch):
    monkeypatch.setattr("plagscan.running.cluster.SECONDS_TO_CONNECT", 0.3)
    folder = files("class", {"a.txt": writing.source, "b.txt": writing.suspicious})
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for scheme in ("tcp", "misspelt"):
            with pytest.raises(InputError, match="no Dask scheduler answers"):
                plagscan.scan(folder, scheduler=f"{scheme}://127.0.0.1:{silent.getsockname()[1]}")
