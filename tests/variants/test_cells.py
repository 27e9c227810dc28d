"""The game's look-up of a cell."""

from worldgen.variants.cells import cell_of


def test_the_cell_of_a_coordinate():
    assert cell_of([-8190.00048828125, 6, 17.9, 5.9, -1e6, 1e6]).tolist() == [340, 1024, 1024, 1023, 0, 2047]
