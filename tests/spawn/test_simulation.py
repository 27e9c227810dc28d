import dataclasses
import math

import numpy as np
import pytest
from scipy import stats

from worldgen import InputError, SpawnSettings, hunt, simulate_spawns
from worldgen.game.catalogue import resolve_creature
from worldgen.spawn.goodness_of_fit import goodness_of_fit
from worldgen.spawn.simulation import simulate_entries

MEADOW = (2790, -3990)


def spot(world, variant):
    return max((p for p in world.placements if p.variant == variant), key=lambda p: p.land_ha).go_to


def run_alone(world, days=200, kill_after_s=0.0, **changes):
    """Run the Deer entry, freed of its ground tests, with some changes."""
    anywhere = {"outside_forest": True, "tilt_deg": (0, 90), "altitude_m": (-99, 999), "spacing_m": 0}
    entry = dataclasses.replace(resolve_creature("deer")[0], **anywhere | changes)
    return simulate_entries(world.stages, *MEADOW, [entry], SpawnSettings(), days, {"Clear": 1}, kill_after_s, 1)[0]


def test_the_long_run_rate(world):
    attempts = 2000 * 1800 // 100 + 3  # The first visit brings a burst of 4, not 1.
    interval = stats.binomtest(run_alone(world, days=2000).groups, attempts).proportion_ci(0.999)
    assert interval.low < 0.5 < interval.high


@pytest.mark.parametrize("interval_s", [600, 3000])
def test_no_timer_stays_in_step_with_the_night(world, interval_s):
    groups = run_alone(world, days=3000, interval_s=interval_s, by_day=False).groups
    assert stats.binomtest(groups, 3000 * 1800 // interval_s, 0.5 * 0.3).pvalue > 0.001


def test_a_first_visit_brings_a_burst_that_stops_at_the_cap(world):
    assert run_alone(world, days=1, interval_s=4000, chance_pct=100, group_size=(1, 1), cap=7).count == 7


def test_caps(world):
    assert run_alone(world, kill_after_s=math.inf, group_size=(1, 1)).count == 4
    assert run_alone(world, group_size=(5, 7), cap=5).most_alive == 5
    wolves = simulate_spawns(world, *spot(world, "Wolf Mountain"), 50, kill_after_s=math.inf).creatures
    assert 8 <= max(row.most_alive for row in wolves) < 8 + 4  # The two lists' caps do not add up.


def test_spacing(world):
    assert run_alone(world, kill_after_s=math.inf, cap=50, spacing_m=200).groups == 1


def test_ground_tests(world):
    assert run_alone(world, altitude_m=(500, 600)).count == 0
    assert run_alone(world, zone_kind="none").count == 0
    assert run_alone(world, off_lava=False).count == 0


def test_night_only_entries(world):
    rows = {
        (row.source, len(row.stars)): row
        for row in simulate_spawns(world, *spot(world, "Wolf Mountain"), 200).creatures
        if row.prefab == "Wolf"
    }
    assert rows["base", 3].by_night == rows["base", 3].count > 0
    assert rows["base", 1].by_night == 0
    assert 0 < rows["Wolf Mountain", 3].by_night < rows["Wolf Mountain", 3].count


def test_menhirs_skeletons_come_only_after_bonemass(world):
    def sources(*defeated):
        stay = simulate_spawns(world, *spot(world, "Menhir"), 100, SpawnSettings(defeated=defeated))
        return {row.source for row in stay.creatures if row.creature == "Skeleton"}

    assert (sources(), sources("eikthyr"), sources("bonemass")) == (set(), set(), {"base", "Menhir"})


def test_blocked_entries_are_absent(world):
    def entries(place):
        return {row.entry for row in simulate_spawns(world, *place, 200, SpawnSettings(defeated=["all"])).creatures}

    blocked = {"Greyling", "Greydwarf", "Skeleton"}
    assert blocked <= entries(MEADOW)
    assert entries(spot(world, "Peaceful Meadows")) & {*blocked, "boar2"} == {"boar2"}


def test_weather_and_seeding(world):
    def stay(**options):
        return simulate_spawns(world, *MEADOW, 20, **options)

    assert "Neck IN RAIN" in {row.entry for row in stay(weather="rain").creatures}
    assert "Neck IN RAIN" not in {row.entry for row in stay(weather="Misty").creatures}
    assert stay(rng_seed=5) == stay(rng_seed=5) != stay(rng_seed=6)


def test_stars_are_rolled_where_a_creature_lands(world):
    assert goodness_of_fit(run_alone(world, days=1000, ring_m=(1, 10)).stars, (0.8, 0.16, 0.04)) > 0.001
    assert run_alone(world, stars_beyond_m=6000).stars[1:] == (0, 0)


def test_places_without_any_entry(world):
    assert simulate_spawns(world, 900_000, 0).creatures == ()


@pytest.mark.slow
@pytest.mark.parametrize(("creature", "stars"), [("wolf", 2), ("boar", 1), ("neck", 0), ("Fuling", 0), ("drake", 0)])
def test_hunt_agrees_with_the_simulation(world, creature, stars):
    places = hunt(world, creature, stars, start=(100, 200), limit=5)
    assert [place.per_hour for place in places] == sorted((place.per_hour for place in places), reverse=True)
    for place in places:
        assert world.height(*place.go_to) >= 30
        assert place.distance_m == pytest.approx(math.dist(place.go_to, (100, 200)))
    best, stay = places[0], simulate_spawns(world, *places[0].go_to, 3000, kill_after_s=0)
    seen = sum(np.sum(row.stars[stars:]) for row in stay.creatures if row.creature.lower() == creature.lower())
    assert seen / 1500 == pytest.approx(0.7 * best.per_hour_by_day + 0.3 * best.per_hour_by_night, rel=0.1)


def test_the_commands(cli):
    best = cli("hunt", "wolf", "--stars", 2, "--seed", "HHcLC5acQt", "--json").json["places"][0]
    assert (best["variants"], best["time_of_day"]) == (["Wolf Mountain"], "night")
    assert "from a boat" in cli("hunt", "serpent", "--seed", "HHcLC5acQt").out
    arguments = ("spawns", "--seed", "HHcLC5acQt", *best["go_to"], "--kill-after", "never", "--weather", "snow")
    assert all(row["count"] == sum(row["stars"]) for row in cli(*arguments, "--json").json["creatures"])
    assert all(words in cli(*arguments).out for words in ("Wolf", "never killed", "always snow", "statistical"))


def test_hunting_on_foot(world):
    on_foot = hunt(world, "boar", 2, on_foot=True)
    assert {place.reach for place in on_foot} == {"walk"}
    assert on_foot[0].per_hour <= hunt(world, "boar", 2)[0].per_hour


def test_the_library_names_its_arguments(world):
    with pytest.raises(InputError, match=r"see SpawnSettings\(defeated"):
        hunt(world, "jotun witch")
