from functools import cache

import pytest

from plagscan import ModelError
from plagscan.measures import load_measure
from plagscan.measures.sentence import read_sentence


def skip_without_extra(error):
    """A missing extra skips a test; any other failure to load a model fails it."""
    if "Run: " not in str(error):
        raise error
    pytest.skip(str(error))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except ModelError as error:
        skip_without_extra(error)


@pytest.fixture(scope="session")
def compare():
    """`compare("wordnet/negation", a, b)` gives the score and the pairings."""
    load = cache(lambda name, **options: load_measure(*name.split("/"), **options))

    def run(name, a, b, **options):
        score, pairings = next(
            load(name, **options).compare([(read_sentence(a), read_sentence(b))])
        )
        return score, list(pairings)

    return run


@pytest.fixture(scope="session")
def score(compare):
    return lambda *arguments, **options: compare(*arguments, **options)[0]
