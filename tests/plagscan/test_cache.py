import os

import pytest
from click.testing import CliRunner

import plagscan
from frames.multilingual import default_encoder
from plagscan import cache
from plagscan.analysis import encoding
from plagscan.cli import plagscan as command


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAGSCAN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def essays(files, writing):
    texts = {"a.txt": writing.source, "b.txt": writing.suspicious, "c.txt": writing.essay(0)}
    return files("class", texts)


@pytest.fixture
def encoded(monkeypatch):
    """The texts that the encoder reads."""
    texts, encode = [], encoding.word_vectors
    monkeypatch.setattr(encoding, "word_vectors", lambda e, t: texts.append(t.text) or encode(e, t))
    return texts


def test_a_rescan_encodes_only_the_late_submission(essays, encoded):
    first = plagscan.scan(essays)
    encoded.clear()
    assert plagscan.scan(essays) == first
    (essays / "late.txt").write_text("The essay that came in late.")
    plagscan.scan(essays)
    assert encoded == ["The essay that came in late."]


def test_another_encoder_does_not_get_the_old_vectors(essays, encoded, monkeypatch):
    plagscan.scan(essays)
    once = len(encoded)
    monkeypatch.setattr(default_encoder(), "name", "newer")
    with pytest.raises(plagscan.ModelError, match="No judge was fitted"):
        plagscan.scan(essays)
    assert len(encoded) == 2 * once > 0


def test_corrupt_entries_heal(essays, home):
    first = plagscan.scan(essays)
    sound = {entry: entry.read_bytes() for entry in home.rglob("*.vectors")}
    damages = (lambda data: b"", lambda data: data[:-192], lambda data: data[:4] + data[:3:-1])
    for (entry, data), damage in zip(sound.items(), damages, strict=True):
        entry.write_bytes(damage(data))
    assert plagscan.scan(essays) == first
    assert {entry: entry.read_bytes() for entry in home.rglob("*.vectors")} == sound


def test_a_scan_goes_on_when_the_cache_cannot_be_written(essays, home, capsys):
    home.write_text("a file is in the way")
    assert plagscan.scan(essays, progress=True).pairs[0].flagged
    assert capsys.readouterr().err.count("without the cache") == 1


def test_the_cache_is_bounded_and_drops_what_was_unused_longest(home, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 1000)
    disk = cache.Cache()
    for number in range(30):
        disk.save(str(number), bytes(96))
        os.utime(disk.folder / f"{number}.vectors", (number, number))
        assert disk.load("0") == bytes(96)
        assert sum(entry.stat().st_size for entry in disk.folder.iterdir()) <= 1000
    assert (disk.load("1"), disk.load("29")) == (None, bytes(96))


def test_one_command_clears_the_cache_and_nothing_else(essays, home):
    plagscan.scan(essays)
    (home / "notes.txt").write_text("the user's own")
    assert CliRunner().invoke(command, ["cache", "clear"]).exit_code == 0
    assert [file.name for file in home.rglob("*") if file.is_file()] == ["notes.txt"]
