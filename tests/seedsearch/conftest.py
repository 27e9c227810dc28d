import pytest
from screen_check import FORTRESS

from worldgen import search


@pytest.fixture(scope="session")
def six_hits():
    return search(FORTRESS, limit=6, jobs=1)
