import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from frames.errors import ModelError
from frames.semafor import PENN_TOKENS, Semafor, read_frames

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="SEMAFOR is run by bash")

# Keeps SEMAFOR's rules, and calls each "sold" a sale of the rest of the sentence.
STAND_IN = r"""
import json, os, re, sys
source, result, threads = sys.argv[1:]
assert os.path.isabs(source) and os.path.isabs(result) and not os.path.exists(result)
with open(result, "w") as out:
    for line in open(source, encoding="ascii"):
        assert line.strip()
        penn = {"(": "-LRB-", ")": "-RRB-", '"': "''"}
        tokens = [penn.get(t, t) for t in re.findall(r"\w+(?=n't)|n't|\w+|\S", line)]
        frames = [
            {
                "target": {"name": "Commerce_sell", "spans": [{"start": i, "end": i + 1}]},
                "annotationSets": [{"rank": 0, "frameElements": [
                    {"name": "Goods", "spans": [{"start": i + 1, "end": len(tokens)}]}
                ]}],
            }
            for i, token in enumerate(tokens) if token == "sold"
        ]
        print(json.dumps({"frames": frames, "tokens": tokens}), file=out)
"""


@pytest.fixture
def install(tmp_path):
    def write(script=None, **options):
        folder = tmp_path / "my semafor"
        (folder / "bin").mkdir(parents=True)
        working = shlex.join([sys.executable, "-c", STAND_IN]) + ' "$@"'
        (folder / "bin" / "runSemafor.sh").write_text(script or working)
        return Semafor(folder, **options)

    return write


def test_spans_come_back_as_offsets_into_the_sentence_as_written(install):
    sentence = "  Zoë hasn’t 😀 (yet)\r\nsold her “naïve”\u2028café"
    [[frame]] = install().label([sentence])
    [role] = frame.roles
    assert (frame.name, sentence[frame.start : frame.end]) == ("Commerce_sell", "sold")
    assert (role.name, sentence[role.start : role.end]) == ("Goods", "her “naïve”\u2028café")


def test_blank_sentences_keep_their_places_and_are_not_sent(install):
    labelled = install().label(["", "We sold it", " \n\u200b", "No sale", "They sold more"])
    assert [len(frames) for frames in labelled] == [0, 1, 0, 0, 1]


def test_nothing_to_label_starts_nothing(install):
    assert install("exit 1").label(["", " "]) == [[], []]


def test_a_folder_without_the_script_is_refused(tmp_path):
    with pytest.raises(ModelError, match="not a SEMAFOR folder"):
        Semafor(tmp_path)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (r"printf 'No heap\n\tat Main\n\nreal\t0m1s\n' >&2; exit 3", "status 3: No heap$"),
        ("exit 0", "wrote no output"),
        ('echo "{}" > "$2"', "1 lines for 2 sentences"),
        ('cp "$1" "$2"', "sentence 1 is unusable"),
        ("""yes '{"tokens": ["Other"], "frames": []}' | head -2 > "$2" """, "'Other' is not in"),
    ],
)
def test_a_failed_run_gives_one_line_with_the_cause(install, script, cause):
    with pytest.raises(ModelError, match=cause) as raised:
        install(script).label(["One sentence", "Another"])
    assert "\n" not in str(raised.value)


def test_a_hung_run_is_stopped_with_its_children_and_leaves_no_text(install, tmp_path):
    note = tmp_path / "note"
    script = f'sleep 600 & echo $! "$TMPDIR" > {shlex.quote(str(note))}; wait'
    with pytest.raises(ModelError, match="did not finish in 1 seconds"):
        install(script, timeout=1).label(["A sentence"])
    child, scratch = note.read_text().strip().split(" ", 1)
    state = subprocess.run(["ps", "-o", "stat=", "-p", child], capture_output=True, text=True)
    assert not state.stdout.strip().startswith("S")
    assert not Path(scratch).exists()


def test_real_output_is_mapped_to_the_words_that_semafor_names(shared_data):
    def written(tokens):
        return " ".join(PENN_TOKENS.get(token, token) for token in tokens)

    answers = (shared_data / "semafor" / "output.jsonl").read_text(encoding="utf-8").splitlines()
    assert answers
    for answer in answers:
        record = json.loads(answer)
        sentence = written(record["tokens"])
        expected = [
            (part["name"], written(part["spans"][0]["text"].split()))
            for frame in record["frames"]
            for part in (frame["target"], *frame["annotationSets"][0]["frameElements"])
        ]
        found = [
            (part.name, sentence[part.start : part.end])
            for frame in read_frames(answer, sentence)
            for part in (frame, *frame.roles)
        ]
        assert sorted(found) == sorted(expected)
