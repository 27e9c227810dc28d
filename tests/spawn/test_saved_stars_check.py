"""`stars --from-save`, against saves that the tests write."""

import json

import numpy as np
import pytest
from save_writer import Played, Thing

from worldgen import Biome, SpawnSettings, check_save_stars, create_world, read_save

NEAR, FAR = (-300, 35, 300), (-2500, 35, 500)  # Plain Meadows, within and beyond the gate of 800 m.


def herd(prefab, at, *by_stars, **ints):
    """They have all wandered off, since only where they spawned counts."""
    return [
        Thing(prefab, 9000, 0, vectors={"spawnpoint": at}, ints=ints | ({"level": stars + 1} if stars else {}))
        for stars, count in enumerate(by_stars)
        for _ in range(count)
    ]


@pytest.fixture
def check(tmp_path):
    return lambda things, version=42, *more: check_save_stars(read_save(Played(things).write(tmp_path, version)), *more)


def test_the_gate_goes_by_the_spawn_point_with_its_height(check):
    report = check(herd("Boar", NEAR, 50) + herd("Boar", FAR, 90, 9, 1))
    assert [(group.rule, group.observed, group.expected) for group in report.groups] == [
        ("0 to 2 stars", (90, 9, 1), pytest.approx((90, 9, 1))),
        ("no stars within 800 m", (50,), (50,)),
    ]
    assert (report.passed, report.kills, report.counts) == (True, 100, {"Boar": (140, 9, 1)})
    assert not check(herd("Boar", NEAR, 50, 1) + herd("Boar", FAR, 90, 9, 1)).passed
    assert check(herd("Boar", (0, 500, 700), 9, 1)).passed


def test_variants_count_only_from_1_0(check, world):
    x, z = next(own for own in world.placements if own.variant == "Dark Meadows").go_to
    assert world.star_multiplier(x, z) == 2
    deer = herd("Deer", (x, 35, z), 800, 160, 40)
    new, old = check(deer), check(deer, 37)
    assert (new.passed, new.fits, new.groups[0].star_multiplier, new.with_variants) == (True, (1,), 2, True)
    assert (old.passed, old.fits, old.groups[0].star_multiplier, old.with_variants) == (False, (2,), 1, False)
    assert check(deer, 37, SpawnSettings(combat="very-hard")).groups[0].expected[1] > old.groups[0].expected[1]


def test_those_that_are_not_wild_are_left_out(check):
    others = [
        *herd("Boar", NEAR, 0, 1, tamed=1),
        *herd("Boar", NEAR, 0, 2, EventCreature=1),
        *herd("Boar", NEAR, 0, 3, patrol=1),
    ]
    others += [Thing("Boar", link=(19, 5)), Thing("Skeleton", y=5050), Thing("Boar"), *herd("Lox", NEAR, 1)]
    report = check(others)
    assert (report.passed, report.groups) == (True, ())
    assert report.left_out == {
        "tamed or bred": 1,
        "from a raid": 2,
        "from a spawner or nest": 4,
        "in a dungeon": 1,
        "without a spawn point": 1,
        "in no spawn list there": 1,
    }


@pytest.mark.parametrize(
    ("things", "status", "words"),
    [
        (herd("Deer", NEAR, 90, 9, 1), 0, "PASSED"),
        (herd("Deer", NEAR, 70, 21, 9), 1, "do not fit"),
        (herd("Neck", NEAR, 5, 1), 1, "rules forbid"),
        (herd("Neck", NEAR, 5), 0, "left to chance"),
        ([], 0, "nothing to test"),
    ],
    ids=range(5),
)
def test_the_command(cli, tmp_path, things, status, words):
    arguments = "stars", "--world", Played(things).write(tmp_path), "--from-save"
    outcome = cli(*arguments, "-o", "s.png")
    assert (outcome.status, words in " ".join(outcome.out.split()), "survivors" in outcome.out) == (status, True, True)
    assert json.loads(cli(*arguments, "--json").out)["passed"] == (not status)
    assert cli(*arguments, "--observed", "k.csv").refused("not both")
    assert cli(*arguments[:-1]).out == cli(*arguments).out
    unplayed = create_world("Unplayed", "a", tmp_path).path
    assert cli("stars", "--world", unplayed).refused("played")
    assert cli("stars", "--from-save").refused("--world")


def test_a_creature_by_a_border_may_be_of_either_biome(check, world):
    """Greydwarfs of the Meadows come by night and never have stars."""
    xs = np.arange(-1500.0, 1500, 4)
    biomes = [world.sector_at(x, 700).biome for x in xs]
    x = next(x for x, *pair in zip(xs, biomes, biomes[1:], strict=False) if pair == [Biome.MEADOWS, Biome.BLACK_FOREST])
    assert [group.rule for group in check(herd("Greydwarf", (x, 35, 700), 9, 1)).groups] == ["0 to 2 stars"]
    assert check(herd("Greydwarf", (x, 35, 700), 9, 1, DespawnInDay=1)).passed
