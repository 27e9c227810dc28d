"""What can be reached from the start temple."""

import numpy as np
import pytest
from scipy import ndimage, sparse, spatial

from worldgen import World, search
from worldgen.game.coordinates import AXIS_M
from worldgen.stages.reach import swim_grid
from worldgen.variants.cells import cell_of


def island(world):
    (temple,), labels = world.locations("temple"), ndimage.label(world.height_grid >= 29)[0]
    return labels == labels[cell_of(temple.z), cell_of(temple.x)]


def test_walkable_is_the_temples_island(cli, world):
    home, placements = island(world), cli("variants", "--seed", "HHcLC5acQt", "--json").json["placements"]
    assert {placement["reach"] for placement in placements} == {"walk", "swim", "boat"}
    for placement in placements:
        assert (
            placement["walkable"] == home[world.sector_grid == placement["sector"]].any() == bool(placement["walk_to"])
        )
        assert not placement["walkable"] or world.reach(*placement["walk_to"]) == "walk"
        assert (placement["reach"] == "swim") == (0 < (placement["swim_m"] or 0) <= 100)


@pytest.mark.parametrize("rng_seed", range(4))
def test_the_widest_swim_is_the_least_that_joins_two_shores(rng_seed):
    heights = np.zeros((2048, 2048), np.float32)
    heights[1000:1070, 1000:1070] = 28.5 + (np.random.default_rng(rng_seed).random((70, 70)) < 0.015) / 2
    cells = np.argwhere(heights >= 29)
    widths_m, expected = np.rint(spatial.distance.cdist(cells, cells) * 12 - 12), np.full(len(cells), 255)
    for width_m in range(100, -1, -1):
        labels = sparse.csgraph.connected_components(widths_m <= width_m)[1]
        expected[labels == labels[len(cells) // 2]] = width_m
    assert len(set(expected)) > 3
    assert (swim_grid(heights, tuple(AXIS_M[cells[len(cells) // 2][::-1]].tolist()))[*cells.T] == expected).all()


def test_searching_by_location_and_on_foot():
    (hit,) = search(["Peaceful Meadows walkable within 1500", "haldor within 2500"], "elder within 1200", limit=1).hits
    world, (meadows, haldor) = World(hit.text), hit.matches
    assert "Peaceful Meadows" in world.variants_at(*meadows.go_to)
    assert island(world)[cell_of(meadows.go_to[1]), cell_of(meadows.go_to[0])]
    assert haldor.distance_m == min(np.hypot(found.x, found.z) for found in world.locations("Haldor")) <= 2500
    assert min(np.hypot(found.x, found.z) for found in world.locations("The Elder")) > 1200
