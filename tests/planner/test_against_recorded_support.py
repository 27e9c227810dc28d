"""Computed support against what the game stored in real saves."""

import shutil

import numpy as np
import pytest
from measure_support import figures, results_in
from recorded import saves_in

from worldgen import check_stability, read_base, read_save

pytestmark = pytest.mark.slow
# The latest saves of pepito and balheim are the same buildings again.
WORLDS = ("v26-pepito", "v26-transference", "v31-balheim", "v33-helloheim", "v35-doghouse", "v36-kirilloid")


@pytest.fixture(scope="module")
def folder(reference, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    for name in WORLDS:
        shutil.copytree(reference / "saves" / name, folder / name, copy_function=shutil.copyfile).chmod(0o700)
    return folder


@pytest.fixture(scope="module")
def results(folder):
    return results_in(folder)


def test_players_pieces(results):
    pooled = np.concatenate(list(results.values()))
    found = figures(pooled[pooled["built"]])
    assert (found["a"][0], found["c"][0]) == (487, 433)
    assert found["a"][1] >= 0.98 and found["b"][1] >= 0.96 and min(found["c"][1], found["d"][1]) >= 0.92
    assert (found["a"][2], found["b"][2], found["d"][2]) == (0, 0, 0) and found["c"][2] < 0.01 * found["c"][0]


def test_ruins_that_the_game_finished_with(results):
    pooled = np.concatenate([results["v26-transference"], results["v31-balheim"]])
    assert min(share for _, share, _ in figures(pooled[~pooled["built"]]).values()) >= 0.95


def test_the_same_base_in_the_layout_of_1_0(reference, folder):
    """The folder was constructed from the real save, and has rounded headings and no support."""
    old = dict(saves_in(folder))["v35-doghouse"]
    new = read_save(next((reference / "saves" / "constructed-v42").rglob("*.fwl2")))
    before, after = (check_stability(read_base(save, -209, -312)).pieces for save in (old, new))
    same = [a.support == pytest.approx(b.support, rel=1e-3) for a, b in zip(before, after, strict=True)]
    assert len(same) == 591 and np.mean(same) > 0.98
