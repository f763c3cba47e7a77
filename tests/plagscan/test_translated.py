"""Paraphrase in other languages, and between them. The texts are model-written."""

import pytest

import plagscan
from frames import multilingual
from frames.errors import ModelError
from plagscan import archive

ENGLISH = (
    "My uncle keeps eleven hives behind the railway station. Last April a bear broke the fence and"
    " ate forty kilos of honey. He repaired the boxes with wood from an old piano. Since then he"
    " has slept in the garden with a radio and two dogs. The neighbours say that he is mad, but"
    " they buy every jar that he fills."
)
SPANISH = (
    "Mi tío tiene once colmenas detrás de la estación de tren. En abril pasado un oso rompió la"
    " cerca y se comió cuarenta kilos de miel. Reparó las cajas con madera de un piano viejo."
    " Desde entonces duerme en el jardín con una radio y dos perros. Los vecinos dicen que está"
    " loco, pero le compran todos los tarros que llena."
)
REWORDED = (
    "Detrás de la parada del ferrocarril, el hermano de mi madre cuida once colmenas. Un oso"
    " destrozó la valla en abril y devoró cuarenta kilos de miel. Para arreglar los cajones usó"
    " tablas de un piano antiguo. A partir de aquel día pasa las noches en el huerto, acompañado de"
    " un par de perros y un transistor. En el barrio lo toman por chiflado, aunque no dejan ni un"
    " frasco sin comprar."
)
HONEST = (
    "Las abejas son muy importantes para la agricultura. Un apicultor debe revisar sus colmenas"
    " cada semana. En primavera las flores dan el néctar con el que se hace la miel. Los"
    " pesticidas son el mayor peligro para estos insectos."
)
UNRELATED = (
    "El autobús de las siete llega siempre tarde a mi pueblo. Los días de lluvia esperamos bajo el"
    " toldo de la farmacia. El conductor conoce a todos por su nombre y nunca pide el billete."
)


def passages(result):
    texts = {text.document.name: text.document.text for text in result.texts}
    found = (m.passage for pair in result.pairs if pair.flagged for m in pair.matches)
    return [(p.kind, p.a_span.of(texts[p.a])) for p in found]


@pytest.fixture
def compare(files):
    def run(source, essay):
        folder = files("pair", {"source.txt": source, "essay.txt": essay})
        return plagscan.compare(folder / "source.txt", folder / "essay.txt")

    return run


@pytest.fixture
def offline(monkeypatch):
    """The model cannot be had, until the function that this gives is called."""

    def refuse(_):
        raise ModelError("There is no network.")

    def reconnect():
        monkeypatch.undo()
        vars(multilingual.default_encoder()).pop("_layers", None)

    reconnect()
    monkeypatch.setattr(multilingual, "multilingual_model", refuse)
    yield reconnect
    reconnect()


@pytest.mark.parametrize(("source", "kind"), [(ENGLISH, "translated"), (SPANISH, "paraphrased")])
def test_a_rewording_is_found_with_its_edges(compare, source, kind):
    assert passages(compare(source, f"{HONEST}\n\n{REWORDED}")) == [(kind, REWORDED)]


@pytest.mark.parametrize("source", [ENGLISH, SPANISH])
def test_the_same_topic_is_no_match(compare, source):
    assert compare(source, HONEST).pairs[0].matches == ()


def test_an_english_paraphrase_inside_a_spanish_essay_is_found(compare, writing):
    essay = f"{HONEST}\n\n{SPANISH}\n\n{writing.paraphrase}\n\n{UNRELATED}"
    assert passages(compare(writing.source, essay)) == [("paraphrased", writing.paraphrase)]


def test_a_translation_is_shortlisted_in_a_class(files, writing, monkeypatch):
    monkeypatch.setattr("plagscan.retrieval.candidates._EVERY_PAIR_UP_TO", 0)
    texts = {"a.txt": SPANISH, "b.txt": ENGLISH, "c.txt": writing.essay(0), "d.txt": HONEST}
    assert passages(plagscan.scan(files("class", texts))) == [("translated", SPANISH)]


def test_without_the_model_copies_are_found_and_the_rest_is_said(compare, writing, offline):
    result = compare(SPANISH, f"{HONEST}\n\n{SPANISH}")
    assert passages(result) == [("verbatim", SPANISH)]
    (notice,) = result.unchecked
    assert "not checked" in notice and notice.endswith("There is no network.")
    assert compare(writing.source, writing.suspicious).unchecked == ()


def test_an_evaluation_says_so_too(files, offline):
    corpus = files("pan", {"src/s.txt": SPANISH, "susp/a.txt": REWORDED, "pairs": "a.txt s.txt\n"})
    assert len(plagscan.evaluate(corpus).unchecked) == 1


def test_what_was_archived_without_the_model_is_read_once_it_is_there(files, tmp_path, offline):
    path, essays = tmp_path / "archive.db", files("present", {"eva.txt": ENGLISH})
    archive.add(path, files("past", {"ana.txt": SPANISH, "leo.txt": UNRELATED}))
    assert len(plagscan.scan(essays, archive=path).unchecked) == 1
    offline()
    result = plagscan.scan(essays, archive=path)
    assert (passages(result), result.unchecked) == ([("translated", ENGLISH)], ())
