"""Labels frames with an installed copy of SEMAFOR."""

import json
import os
import signal
import subprocess
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from frames.annotation import Frame, Role
from frames.errors import ModelError

TIMEOUT = 1800.0  # seconds for one batch
QUOTES = {"“": '"', "”": '"', "‘": "'", "’": "'"}
PENN_TOKENS = {
    "``": '"',
    "''": '"',
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
}


class Semafor:
    """Runs SEMAFOR once for each batch. It is slow to start, so large batches are best."""

    def __init__(self, directory: str | Path, timeout: float = TIMEOUT) -> None:
        self.script = Path(directory).resolve() / "bin" / "runSemafor.sh"
        self.timeout = timeout
        if not self.script.is_file():
            raise ModelError(f"{directory}: not a SEMAFOR folder, as it has no bin/runSemafor.sh")

    def label(self, sentences: Sequence[str]) -> list[list[Frame]]:
        """Each sentence's frames, in the order of their targets."""
        # A blank line would abort SEMAFOR.
        lines = {n: line for n, s in enumerate(sentences) if (line := _plain(s).strip())}
        answers = self._run(list(lines.values())) if lines else []
        if len(answers) != len(lines):
            raise ModelError(
                f"{self.script}: SEMAFOR gave {len(answers)} lines for {len(lines)} sentences"
            )
        labelled: list[list[Frame]] = [[] for _ in sentences]
        for number, answer in zip(lines, answers, strict=True):
            try:
                labelled[number] = read_frames(answer, sentences[number])
            except (ValueError, LookupError, TypeError) as error:
                raise ModelError(
                    f"{self.script}: the output for sentence {number + 1} is unusable: {error}"
                ) from error
        return labelled

    def _run(self, lines: list[str]) -> list[str]:
        with TemporaryDirectory(prefix="semafor-", ignore_cleanup_errors=True) as scratch:
            source, result, log = (Path(scratch, name) for name in ("in", "out", "log"))
            source.write_text("\n".join(lines) + "\n", encoding="ascii", newline="\n")
            with log.open("wb") as messages:
                try:
                    process = subprocess.Popen(
                        ["bash", self.script, source, result, "1"],
                        stdin=subprocess.DEVNULL,
                        stdout=messages,
                        stderr=subprocess.STDOUT,
                        # A failed run leaves the text in its temporary files: keep those in ours.
                        env=os.environ | {"TMPDIR": scratch},
                        start_new_session=True,
                    )
                except OSError as error:
                    raise ModelError(f"{self.script}: bash could not start: {error}") from error
            try:
                status = process.wait(self.timeout)
            except subprocess.TimeoutExpired:
                raise ModelError(
                    f"{self.script}: SEMAFOR did not finish in {self.timeout:g} seconds"
                ) from None
            finally:
                _stop(process)
            if status or not result.is_file():
                cause = f"failed with status {status}" if status else "wrote no output"
                raise ModelError(f"{self.script}: SEMAFOR {cause}: {_complaint(log)}")
            return result.read_text(encoding="utf-8", errors="replace").splitlines()


def read_frames(answer: str, sentence: str) -> list[Frame]:
    """The frames in one line of SEMAFOR's output, with offsets into `sentence`."""
    record = json.loads(answer)
    places = _locate(record["tokens"], _plain(sentence))

    def extent(span: dict[str, Any]) -> tuple[int, int]:
        return places[span["start"]][0], places[span["end"] - 1][1]

    frames = []
    for frame in record["frames"]:
        best = min(frame["annotationSets"], key=lambda guess: guess["rank"], default=None)
        roles = [
            Role(element["name"], *extent(span))
            for element in (best["frameElements"] if best else ())
            for span in element["spans"]
        ]
        roles.sort(key=lambda role: role.start)
        target = frame["target"]
        frames.append(Frame(target["name"], *extent(target["spans"][0]), tuple(roles)))
    return sorted(frames, key=lambda frame: frame.start)


def _plain(text: str) -> str:
    """One line of ASCII, character for character, so that Java's locale cannot garble it."""

    def stand_in(character: str) -> str:
        base = QUOTES.get(character) or unicodedata.normalize("NFD", character)[0]
        if not base.isprintable():
            return " "
        return base if base.isascii() else "x" if base.isalnum() else "-"

    return "".join(map(stand_in, text))


def _locate(tokens: Sequence[str], line: str) -> list[tuple[int, int]]:
    """Where each token stands. Penn tokenising only adds spaces and renames a few marks."""
    places, end = [], 0
    for token in tokens:
        start = len(line) - len(line[end:].lstrip())
        spellings = (_plain(token), PENN_TOKENS.get(token))
        written = next((s for s in spellings if s and line.startswith(s, start)), None)
        if written is None:
            raise ValueError(f"the token {token!r} is not in the sentence")
        end = start + len(written)
        places.append((start, end))
    return places


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """Ends the script and the Java that it started, which holds 7 GB."""
    if process.poll() is not None:
        return
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _complaint(log: Path) -> str:
    """The last line that is neither part of a stack trace nor the script's timing."""
    lines = log.read_text(encoding="utf-8", errors="replace").splitlines()
    said = [line for line in lines if line.strip() and "\t" not in line]
    return said[-1][:200] if said else "it gave no reason"
