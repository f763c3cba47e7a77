import pytest

import plagscan
from frames.hub_encoder import multilingual_installed

ORIGINAL = (
    "My grandmother ran a bakery beside the harbour for thirty years. One winter a storm tore off"
    " its roof and soaked six hundred kilos of flour. The fishermen rebuilt it with planks from a"
    " sunken boat. Ever since, she has given them free bread on Sunday mornings. Her oven is now in"
    " the town museum."
)
TRANSLATION = (
    "Mi abuela tuvo una panadería junto al puerto durante treinta años. Un invierno, una tormenta"
    " arrancó el tejado y empapó seiscientos kilos de harina. Los pescadores lo reconstruyeron con"
    " tablas de un barco hundido. Desde entonces les regala pan los domingos por la mañana. Su"
    " horno está ahora en el museo del pueblo."
)


@pytest.mark.skipif(not multilingual_installed(), reason="needs the multilingual extra")
def test_a_translation_is_shortlisted_in_a_class(files, writing, monkeypatch):
    monkeypatch.setattr("plagscan.retrieval.candidates._EVERY_PAIR_UP_TO", 0)
    texts = {"a.txt": TRANSLATION, "b.txt": ORIGINAL, "c.txt": writing.essay(0)}
    pair = plagscan.scan(files("class", texts)).pairs[0]
    assert (pair.a, pair.b, pair.matches[0].passage.kind) == ("a.txt", "b.txt", "translated")
