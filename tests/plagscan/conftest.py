"""Texts to scan. All of them are model-written."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Writing:
    source = (ROOT / "examples" / "source.txt").read_text(encoding="utf-8")
    suspicious = (ROOT / "examples" / "suspicious.txt").read_text(encoding="utf-8")
    original, paraphrase = source.split("\n\n")[2], suspicious.split("\n\n")[2]
    copied = suspicious.split("\n\n")[4]
    prompt = (
        "Write an essay of five hundred words in which you explain one change that would improve "
        "life in your town, and support your position with reasons, examples and evidence from "
        "your own experience or your reading."
    )

    def __init__(self):
        rows = (ROOT / "training" / "data" / "encoder" / "invented-sentences.jsonl").read_text(
            encoding="utf-8"
        )
        self.sentences = [json.loads(row)["original"] for row in rows.splitlines()]

    def essay(self, number, *inserted):
        """An honest essay, with paragraphs put in its middle. Neighbours share a topic."""
        own = self.sentences[10 * number : 10 * number + 10]
        return "\n\n".join([" ".join(own[:5]), *inserted, " ".join(own[5:])]) + "\n"


@pytest.fixture(scope="session")
def writing():
    return Writing()


@pytest.fixture
def files(tmp_path):
    """Writes texts by name into a new folder, and returns the folder."""

    def write(folder, texts):
        for name, text in texts.items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / folder

    return write
