import os
import subprocess
import sys
import time
from functools import partial

import pytest

from corpora import limits
from corpora.collection import collect
from corpora.workers import ReaderPool, allow_time

FINE, CRASH, HANG = partial(str, "read"), partial(os._exit, 9), partial(time.sleep, 3600)


def outcomes(calls, jobs, seconds):
    with ReaderPool(jobs, seconds) as workers:
        for key, call in enumerate(calls):
            workers.submit(key, call)
        return [str(result) for _, result in sorted(workers.results().items())]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crash_costs_one_call_only(jobs):
    results = outcomes([FINE, CRASH, FINE, FINE], jobs, seconds=60)
    assert results == ["read", "corrupt: it crashed the reader", "read", "read"]


def test_a_hang_costs_one_call_only():
    results = outcomes([FINE, HANG, FINE], jobs=1, seconds=4)
    assert results == ["read", "took over 4 seconds to read", "read"]


def test_a_call_may_ask_for_more_time():
    slow = partial(eval, "more(60) or wait(1) or 'read'", {"more": allow_time, "wait": time.sleep})
    with ReaderPool(1, seconds=60) as workers:
        workers.submit(0, partial(allow_time, 0))  # so that the worker has started
        workers.results()
        workers._seconds = 0.5
        workers.submit(1, slow)
        assert workers.results()[1] == "read"


def test_a_file_that_overruns_its_time_is_listed_as_unread(write, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_PER_FILE", 0.01)
    write("slow.tex", "\\section{A}\n" + "\\emph{word} " * 100_000)
    write("plain.txt", "Words.")
    documents, unread = collect(tmp_path, jobs=1)
    assert [document.name for document in documents] == ["plain.txt"]
    assert [(file.name, file.reason[:9]) for file in unread] == [("slow.tex", "took over")]


@pytest.mark.skipif(sys.platform == "win32", reason="asks about a process by signal 0")
def test_ctrl_c_stops_a_busy_worker():
    with pytest.raises(KeyboardInterrupt), ReaderPool(1, seconds=60) as workers:
        workers.submit(0, os.getpid)
        worker = workers.results()[0]
        workers.submit(1, HANG)
        raise KeyboardInterrupt
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_a_script_needs_no_main_guard_and_plain_text_needs_no_worker(make, write):
    plain, word = write("a.txt", "Café."), write("b.docx", make.docx(make.p("Word.")))
    script = write(
        "script.py",
        "import sys\nfrom corpora.reading import read_document\nread_document(sys.argv[1])\n"
        "print({'loky', 'pypdfium2'} & set(sys.modules))\n"
        "print(read_document(sys.argv[2]).text)\n",
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [sys.executable, script, plain, word], env=environment, capture_output=True, text=True
    )
    assert (done.stdout.split(), done.stderr) == (["set()", "Word."], "")
