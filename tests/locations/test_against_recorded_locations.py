"""Agreement with locations that the game placed."""

import json

import numpy as np
import pytest

from worldgen import Biome, World
from worldgen.game.tables.locations import location_types
from worldgen.stages.selftest import locations_digest


def read(reference, name):
    return json.loads((reference / "locations" / f"{name}.json").read_text())


def by_prefab(world):
    found = {kind.prefab: [] for kind in location_types()}
    for location in world.locations():
        found[location.prefab].append([location.x, location.y, location.z])
    return found


def test_recorded_positions(reference):
    recording = read(reference, "game-D9XIMlHlIF")
    ours = by_prefab(World(recording["seed_text"]))
    assert {prefab: len(ours[prefab]) for prefab in recording["placed_count"]} == recording["placed_count"]
    for expected in recording["positions"]:
        assert ours[expected["prefab"]][expected["index"]] == np.float32([expected[axis] for axis in "xyz"]).tolist()


def test_recorded_totals_and_another_implementation(reference):
    for expected in read(reference, "game-totals")["worlds"]:
        ours = by_prefab(World(expected["seed"]))
        assert sum(map(len, ours.values())) == expected["total"]
        assert expected["types_placed"] in (None, sum(map(bool, ours.values())))
        assert {prefab: len(ours[prefab]) for prefab in expected["placed_count"]} == expected["placed_count"]
        if expected["seed"] == 75539276:
            for row in read(reference, "trial-75539276")["types"]:
                placed = ours[row["prefab"]]
                assert len(placed) == row["placed"]
                assert not placed or [placed[0], placed[-1]] == np.float32([row["first"], row["last"]]).tolist()


@pytest.mark.slow
def test_recorded_digests_of_whole_worlds(reference):
    digests = read(reference, "digests")["sha256"]
    assert len(digests) == 4
    assert {seed: locations_digest(World(int(seed)).stages) for seed in digests} == digests


def test_a_radius_is_rounded_to_float32_before_it_is_subtracted():
    # From SeedLab's port of the game. The type's radius is 12.28 m.
    towers = {round(found.x, 3): found.z for found in World(-1772362158).locations("StoneTowerRuins04")}
    assert towers[-3436.463] == -401.98779296875


def test_known_total_and_cell_lists():
    # From the game, as published by SeedLab and by Pietjan/valheim-wiki.
    assert len(World(75539276).locations()) == 12228
    world = World("D9XIMlHlIF")
    lists = world.stages.placer._lists
    cells, land = (lists.cells(Biome.MEADOWS, on_land=on_land) for on_land in (False, True))
    assert (len(cells), divmod(cells[0], 2048), len(land), divmod(land[0], 2048)) == (
        73475,
        (609, 1108),
        32293,
        (610, 1106),
    )


@pytest.fixture(scope="module")
def dumped_world():
    return World("D9XIMlHlIF")


# Single values from a 1.0 server's dump, published in github.com/Pietjan/valheim-wiki. They need no recordings, and
# run from the first type placed to the last that variants add.
@pytest.mark.parametrize(
    ("prefab", "index", "position"),
    [
        ("StartTemple", 0, (-189.73366, 34.180172, -3.9975863)),
        ("Eikthyrnir", 0, (-258.48544, 34.604908, -52.160194)),
        ("Bonemass", 0, (4471.72, 31.16713, 3330.6877)),
        ("Vendor_BlackForest", 0, (-3758.8713, 36.504993, -1928.4862)),
        ("PlaceofMystery1", 0, (1976.0582, 69.42388, -9022.54)),
        ("DN_gammeltrollFrac02", 0, (5258.2754, 123.74389, 7364.407)),
        ("SwampHut3_1", 0, (2152.6367, 29.609459, -3496.1758)),
        ("TarPit3_1", 0, (7502.9126, 35.51788, -1019.8037)),
    ],
)
def test_known_positions(dumped_world, prefab, index, position):
    assert by_prefab(dumped_world)[prefab][index] == np.float32(position).tolist()
