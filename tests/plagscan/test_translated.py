import pytest

from corpora.documents import Document
from frames.hub_encoder import multilingual_installed
from plagscan.alignment import translated
from plagscan.alignment.profile import Profile
from plagscan.analysis.analysis import Analyser
from plagscan.text.words import prepare

pytestmark = pytest.mark.skipif(not multilingual_installed(), reason="needs the multilingual extra")

SOURCE = """Bees have lived beside people for thousands of years. My uncle keeps eleven hives
behind the railway station. Last April a bear broke the fence and ate forty kilos of honey. He
repaired the boxes with wood from an old piano. Since then he has slept in the garden with a radio
and two dogs. The price of sugar is another of his worries."""
COPIED = (
    "Mi tío tiene once colmenas detrás de la estación de tren. En abril pasado un oso rompió la"
    " cerca y se comió cuarenta kilos de miel. Reparó las cajas con madera de un piano viejo."
    " Desde entonces duerme en el jardín con una radio y dos perros."
)
HONEST = (
    "Las abejas son muy importantes para la agricultura. Un apicultor debe revisar sus colmenas"
    " cada semana. En primavera las flores dan el néctar con el que se hace la miel. Los"
    " pesticidas son el mayor peligro para estos insectos."
)


def profile(text, language=None):
    return Profile(Analyser(language)(Document("", text, "")), None)


def test_a_translation_is_found_with_its_edges():
    a, b = profile(f"{HONEST} {COPIED}"), profile(SOURCE)
    assert translated.applies(a.text, b.text)
    (found,) = translated.align(a, b, 0, 0.5)
    assert found.kind == "translated"
    assert a.text.wording(found.a) == COPIED
    assert b.text.wording(found.b).startswith("My uncle")


def test_the_same_topic_is_not_a_translation():
    assert translated.align(profile(HONEST), profile(SOURCE), 0, 0.15) == []


def test_a_translation_is_a_lead_and_the_same_topic_is_not():
    assert translated.leads([*map(prepare, (SOURCE, HONEST, COPIED))]) == {(0, 2)}


@pytest.mark.parametrize(
    ("text", "language"),
    [(SOURCE, None), ("Pinot Blanc Riesling Brut 2004 " * 20, "fr"), ("Muchas gracias", "es")],
)
def test_one_language_a_list_or_a_scrap_needs_no_model(text, language, monkeypatch):
    monkeypatch.delattr(translated, "multilingual_encoder")
    texts = [prepare(SOURCE), prepare(text, language)]
    assert not translated.applies(*texts)
    assert translated.leads(texts) == set()
