"""The pieces as game 1.0.31 has them. Source: github.com/Vapok/ValheimDifferences."""

import math

import pytest

from worldgen import Building, Piece, building_cost, check_fire, check_stability
from worldgen.game.tables.pieces import piece_types


@pytest.mark.parametrize("wood", ["wood", "darkwood", "woodiron", "stave", "stave_deco", "ashwood_wall"])
def test_a_steep_beams_centre_of_mass(wood):
    assert list(piece_types()[f"{wood}_beam_67"].com_offset) == [0, 1, 0]


def test_an_ashwood_beam_measures_from_where_it_lies():
    result = check_stability(Building([Piece("wood_pole2", (0, 1, 0)), Piece("ashwood_beam_2m", (1, 3, 0))]), 0)
    assert result.pieces[1].support == pytest.approx(100 * (1 - 0.2 * (math.sqrt(2) + 0.1)), abs=1e-3)


def test_the_grausten_chest_costs_skulls():
    items = building_cost(Building([Piece("piece_chest_grausten")])).items
    assert items == {"Grausten": 10, "Charredskull": 5, "FlametalNew": 2}


@pytest.mark.parametrize(
    ("prefab", "x", "roofed"), [("ashwood_door", 1, False), ("piece_spinningwheel", 0, False), ("woodwall", 0, True)]
)
def test_leaky_pieces_are_no_roof(prefab, x, roofed):
    (fireplace,) = check_fire(Building([Piece("fire_pit"), Piece(prefab, (x, 4, 0))]), ground=0).fireplaces
    assert fireplace.roofed == roofed
