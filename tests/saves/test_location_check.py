"""`verify`, against saves that the tests write."""

import json

import numpy as np
import pytest
from save_files import put
from save_writer import Played, fresh_locations

from worldgen.game.tables.locations import location_types

OF_VARIANTS = {kind.prefab for kind in location_types() if kind.variant}


@pytest.fixture
def verify(cli, tmp_path):
    def call(locations, **more):
        path = Played(locations=locations, **more).write(tmp_path)
        outcome, text = cli("verify", "--world", path, "--json"), cli("verify", "--world", path, "-o", "d.png")
        answer = json.loads(outcome.out)
        assert outcome.status == text.status == (not answer["passed"]) == ("FAILED" in text.out)
        return answer["passed"], answer["save"]

    return call


def moved(world, row, x, z, built=False):
    return row[0], x, float(world.height(x, z)), z, built


def test_a_world_made_in_1_0_confirms_all_three_with_a_trader_found(verify, world):
    rows = fresh_locations(world)
    camps = [row for row in rows if row[0] == "Hildir_camp"]
    passed, save = verify([row for row in rows if row not in camps] + [(*camps[3][:4], True)])
    assert (passed, save["origin"], save["heights"]["exact"]) == (True, "made in 1.0", len(rows) - 9)
    assert (save["list"]["deleted_candidates"], save["list"]["types"]) == (9, [])
    assert save["variants"]["locations"] == sum(row[0] in OF_VARIANTS for row in rows) > 0
    assert set(save["variants"]["sectors_confirmed"]) <= {own.variant for own in world.placements}


def test_one_bit_of_one_height_fails(verify, world):
    rows = fresh_locations(world)
    name, x, y, z, _ = rows[0]
    passed, save = verify([(name, x, float(np.nextafter(np.float32(y), np.float32(99))), z, True), *rows[1:]])
    assert (passed, save["heights"]["different"], save["heights"]["examples"][0]["our_y"]) == (False, 1, y)


def test_a_missing_candidate_and_a_location_outside_its_variant_fail(verify, world):
    rows = fresh_locations(world)
    camp = next(row for row in rows if row[0] == "Hildir_camp")
    passed, save = verify([row for row in rows if row != camp])
    assert (passed, save["list"]["types"]) == (False, [{"prefab": "Hildir_camp", "extra": 0, "missing": 1}])
    at = next(at for at, row in enumerate(rows) if row[0] in OF_VARIANTS)
    rows[at] = moved(world, rows[at], -300.0, 300.0)
    passed, save = verify(rows)
    assert (passed, save["heights"]["different"], save["list"]["extra"], save["variants"]["misplaced"]) == (
        False,
        0,
        1,
        1,
    )


def test_a_converted_world_still_checks_heights_and_variants(verify, world):
    rows = fresh_locations(world)[50:]
    rows += [moved(world, ("WoodHouse1",), 64.0 * n, 500.0, built=True) for n in range(8)]
    passed, save = verify(rows)
    assert (passed, save["origin"], save["list"], save["variants"]["misplaced"]) == (True, "converted", None, 0)
    assert not verify([(*rows[0][:2], rows[0][2] + 0.001, *rows[0][3:]), *rows[1:]])[0]
    assert not verify([*rows, moved(world, (min(OF_VARIANTS),), -300.0, 300.0)])[0]


def test_a_world_that_may_have_been_converted_does_not_fail(cli, tmp_path, verify, world):
    rows = [*fresh_locations(world)[:-30], *(moved(world, ("WoodHouse1",), 64.0 * n, 500.0, True) for n in range(3))]
    passed, save = verify(rows)
    assert (passed, save["origin"], save["list"]) == (True, "unknown", None)
    assert "cannot tell" in cli("verify", "--world", tmp_path / "Midgard").out
    assert not verify([(*row[:4], False) for row in rows])[0]  # An earlier build's locations would have been built.


@pytest.mark.parametrize(
    ("location_version", "z", "error_m", "kind"),
    [
        (31, 0, 0.01, "different"),
        (26, 0, 0.01, "rounded"),
        (26, 0, 0.1, "different"),
        (31, 9000, 5, "reshaped"),
        (31, -9000, 5, "different"),
        (27, -9000, 5, "reshaped"),
        (32, 9000, 5, "different"),
    ],
)
def test_only_an_old_list_has_slack(cli, tmp_path, world, location_version, z, error_m, kind):
    row = "Ruin1", 100.0, float(world.height(100, z)) + error_m, z, False
    path = Played(locations=[row], location_version=location_version).write(tmp_path)
    assert json.loads(cli("verify", "--world", path, "--json").out)["save"]["heights"][kind] == 1


def test_a_damaged_cache_leaves_the_save_and_neither_is_refused(cli, tmp_path, world):
    path = Played(locations=fresh_locations(world)).write(tmp_path)
    assert cli("verify", "--world", path, "--ignore-save").refused("no map cache")
    put(path / "cacheMinimapBiome", b"plain")
    outcome = cli("verify", "--world", path, "--json")
    assert (outcome.json["cache"], "cache is damaged" in outcome.err, "Midgard" in outcome.err) == (None, True, False)


def test_recorded_locations_of_1_0_pass_but_for_those_not_recorded(reference, verify):
    game = json.loads((reference / "locations" / "game-D9XIMlHlIF.json").read_text())
    rows = [(own["prefab"], own["x"], own["y"], own["z"], False) for own in game["positions"]]
    _, save = verify(rows, seed=game["seed_text"])
    assert (save["heights"]["exact"], save["list"]["matching"], save["variants"]["misplaced"]) == (142, 142, 0)
    assert len(save["variants"]["sectors_confirmed"]) > 3


def test_a_list_that_is_wholly_wrong_is_not_taken_for_converted(verify, world):
    rows = [moved(world, row, row[1] + 7, row[3], built=n < 20) for n, row in enumerate(fresh_locations(world)[:300])]
    passed, save = verify(rows)
    assert (passed, save["origin"], save["alike"]) == (False, "made in 1.0", {"built": 0, "unbuilt": 0})
