import os
import subprocess
import sys

import numpy as np
import pytest

from frames import hub_encoder
from frames.errors import ModelError
from frames.hub import model_files
from frames.hub_encoder import ENGLISH_MODEL, english_encoder, multilingual_encoder

ENCODERS = [english_encoder, multilingual_encoder]


def test_translations_are_nearest_to_their_originals():
    english = ["The weather is cold today.", "I bought a new car.", "The students are reading."]
    others = ["الطقس بارد اليوم.", "Compré un coche nuevo.", "学生们在看书。"]
    cosines = multilingual_encoder().encode(english) @ multilingual_encoder().encode(others).T
    assert cosines.diagonal().min() > 0.85
    assert cosines[~np.eye(3, dtype=bool)].max() < 0.3


@pytest.mark.parametrize("load", ENCODERS)
def test_a_vector_has_unit_length_and_does_not_depend_on_its_batch(load):
    sentences = ["A dog runs.", "The cat sits.", ""]
    together = load().encode(sentences)
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-5)
    assert load().encode(sentences[:1])[0] == pytest.approx(together[0], abs=1e-6)
    assert load().encode([]).shape == (0, 384)


@pytest.mark.parametrize("load", ENCODERS)
def test_the_end_of_a_long_text_is_read(load):
    start = "The committee met again on Monday. " * 20
    a, b = load().encode([start + "Whales sing. " * 30, start + "Taxes rose. " * 30])
    assert a @ b < 0.9


def test_models_come_from_the_folder_that_the_user_names(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAGSCAN_MODELS", str(tmp_path))
    with pytest.raises(
        ModelError, match=r"hf download owner/model a\.json --revision abc --local-dir"
    ):
        model_files("owner/model", "abc", "a.json")
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "a.json").touch()
    assert model_files("owner/model", "abc", "a.json") == [tmp_path / "model" / "a.json"]


def test_a_damaged_model_is_named(tmp_path, monkeypatch):
    folder = tmp_path / ENGLISH_MODEL.partition("/")[2]
    (folder / "onnx").mkdir(parents=True)
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        (folder / name).write_text("cut short")
    monkeypatch.setenv("PLAGSCAN_MODELS", str(tmp_path))
    with pytest.raises(ModelError, match="is damaged"):
        english_encoder.__wrapped__()


def test_a_cached_model_is_not_asked_for_again(monkeypatch):
    english_encoder()
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    assert model_files(ENGLISH_MODEL, hub_encoder.ENGLISH_REVISION, "tokenizer.json")[0].is_file()


def test_offline_and_without_a_cache_the_error_says_what_to_do(tmp_path):
    names = ("HF_HOME", "HF_HUB_CACHE")
    offline = {**dict.fromkeys(names, str(tmp_path)), "HF_HUB_OFFLINE": "1", "PLAGSCAN_MODELS": ""}
    code = "from frames.hub import model_files; model_files('owner/model', 'abc', 'a.json')"
    run = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | offline, capture_output=True, text=True
    )
    last = run.stderr.splitlines()[-1]
    assert "hf download owner/model a.json" in last
    assert "PLAGSCAN_MODELS" in last
