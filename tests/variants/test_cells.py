"""The game's look-up of a cell, and the middle of a patch."""

import numpy as np
import pytest
from scipy import ndimage

from worldgen.variants.cells import cell_of, innermost


def test_the_cell_of_a_coordinate():
    assert cell_of([-8190.00048828125, 6, 17.9, 5.9, -1e6, 1e6]).tolist() == [340, 1024, 1024, 1023, 0, 2047]


@pytest.mark.parametrize("seed", range(20))
def test_the_innermost_cells_are_the_last_to_be_peeled(seed):
    random = np.random.default_rng(seed)
    patch = core = np.pad(random.random(random.integers(1, 40, 2)) < random.choice([0.6, 0.97, 1]), 1)
    patch[1, 1] = True
    while (peeled := ndimage.binary_erosion(core)).any():
        core = peeled
    assert np.array_equal(innermost(*np.nonzero(patch)), core[patch])
