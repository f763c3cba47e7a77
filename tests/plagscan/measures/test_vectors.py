import gzip
import math

import pytest

from plagscan import InputError, similarity

gensim = pytest.importorskip("gensim")
VECTORS = "3 2\ncat 1 0\nkitten 1 1\nقطة 2 0\n"


def mean_cosine(a, b, file):
    return similarity(a, b, method="word-vectors", vectors=file).similarity


@pytest.mark.parametrize("name", ["mine.vec", "mine.txt.gz", "mine.bin"])
def test_word2vec_files_are_used_as_they_are(tmp_path, name):
    text, file = tmp_path / "mine.vec", tmp_path / name
    text.write_text(VECTORS, encoding="utf-8")
    if name.endswith(".gz"):
        file.write_bytes(gzip.compress(VECTORS.encode()))
    elif name.endswith(".bin"):
        table = gensim.models.KeyedVectors.load_word2vec_format(text)
        table.save_word2vec_format(file, binary=True)
    assert mean_cosine("The Cat", "kitten", file) == pytest.approx(math.sqrt(0.5), abs=1e-4)
    assert mean_cosine("قِطة", "cat", file) == 1
    assert mean_cosine("dog", "puppy", file) == 0


def test_a_fasttext_model_gives_vectors_to_unseen_words(tmp_path):
    model = gensim.models.FastText([["kitten", "table"]], vector_size=50, min_count=1, bucket=999)
    file = tmp_path / "model.bin"
    gensim.models.fasttext.save_facebook_model(model, str(file))
    assert mean_cosine("kittens", "kitten", file) > 0.5


def test_word_spaces_take_their_neighbours_from_the_file(tmp_path):
    file = tmp_path / "mine.vec"
    file.write_text("3 2\nspoon 1 0\nvolcano 1 0.1\nfork -1 0\n")
    assert similarity("spoon", "volcano", method="word-spaces", vectors=file).similarity == 1
    assert similarity("spoon", "fork", method="word-spaces", vectors=file).similarity == 0


@pytest.mark.parametrize(
    "content",
    [None, b"", b"no vectors here", b"5 2\ncat 1 0\n", b"1 2\ncat nan 1\n", b"9999999999999 300\n"],
)
def test_a_bad_file_is_named_in_one_line(tmp_path, content):
    file = tmp_path / "bad.vec"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(InputError, match=r"^[^\n]*bad\.vec: [^\n]+$"):
        mean_cosine("cat", "kitten", file)
