import csv
import io
import itertools
import math

import numpy as np
import pytest

from worldgen import Biome, InputError, World, building_site, draw_map, find, route, sites
from worldgen.game.dangers import BIOME_DANGERS

SEED = "--seed", "HHcLC5acQt"
OFF = dict.fromkeys(("level", "harbour", "biomes", "resources", "start", "variants", "safety"), 0)


@pytest.fixture(scope="module")
def ranking(world):
    return sites(world, limit=8)


def test_sites_are_ranked_apart_dry_level_and_clear_of_locations(world, ranking):
    scores = [site.score for site in ranking.sites]
    assert len(scores) == 8 and scores == sorted(scores, reverse=True)
    assert min(math.dist((a.x, a.z), (b.x, b.z)) for a, b in itertools.combinations(ranking.sites, 2)) >= 600
    east, north = np.mgrid[-20:21, -20:21].reshape(2, -1)
    for site in ranking.sites:
        heights = building_site(world, site.x, site.z)(east, north)[np.hypot(east, north) <= 20]
        assert heights.min() > 31.3 and np.ptp(heights) == pytest.approx(site.relief_m, abs=0.4)
        assert min(math.dist((site.x, site.z), (at.x, at.z)) for at in world.locations()) > 20
        assert site.score == pytest.approx(
            np.average([site.merits[k] for k in ranking.weights], weights=[*ranking.weights.values()]), abs=0.1
        )


def test_the_reasons_are_true(world, ranking):
    site = ranking.sites[0]
    reasons, origin = " ".join(site.reasons), (site.x, site.z)
    for name in ("copper", "tin", "Burial Chambers"):
        nearest = find(world, name, origin=origin, limit=1).found[0]
        assert f"{nearest.name} {round(nearest.distance_m, -1):,.0f} m {nearest.direction}" in reasons
    assert "open to the sea" in reasons
    at_sea = find(world, "leviathan", origin=origin, limit=1).found[0]
    assert route(world, at_sea.x, at_sea.z, origin=origin).legs[-1].mode == "sail"
    minutes = int(reasons.split(": about ")[1].split()[0])
    assert minutes == pytest.approx(route(world, *origin, ship=None).time_s / 60, abs=2)


def test_weights_change_the_ranking(world, ranking):
    flattest, nearest = (sites(world, weights=OFF | {name: 1}, limit=1).sites[0] for name in ("level", "start"))
    assert flattest.relief_m < min(site.relief_m for site in ranking.sites)
    assert nearest.distance_m < 500 and list(nearest.merits) == ["start"]


def test_near_and_avoid_are_kept(world):
    found = sites(
        world, near=["Sunken Crypts", "Black Forest"], avoid=["plains"], near_m=300, weights={"resources": 0}
    ).sites
    assert len(found) == 5
    for site in found:
        away = {
            name: find(world, name, origin=(site.x, site.z), limit=1).found[0].distance_m
            for name in ("Sunken Crypts", "Black Forest", "Plains")
        }
        assert away["Sunken Crypts"] <= 300 and away["Black Forest"] <= 300 and away["Plains"] >= 300


def test_wishes_that_cannot_be_met_get_a_plain_answer(cli):
    assert "No site: this world has no Fortress Mountain." in cli("sites", *SEED, "--near", "Fortress Mountain").out
    answer = cli("sites", *SEED, "--near", "Eikthyr", "--near", "Fader", "--json", "--draw").json
    assert (answer["sites"], "within 500 m of Fader" in answer["reason"]) == ([], True)


@pytest.mark.slow
def test_the_command_and_the_picture(world, cli):
    options = *SEED, "--limit", 2, "--weight", "resources=0,Harbor=4"
    listed = cli("sites", *options, "--json").json["sites"]
    rows = list(csv.DictReader(io.StringIO(cli("sites", *options, "--csv").out)))
    assert [float(row["score"]) for row in rows] == [site["score"] for site in listed]
    assert cli("sites", *options, "--waypoints").out.startswith(f"Site 1: {listed[0]['x']:.0f}, {listed[0]['z']:.0f}\n")
    own = sites(world, limit=1, weights={"resources": 0})
    assert (np.asarray(draw_map(world, size=400, showing=own))[192:208, 192:208] == (255, 207, 74)).all(axis=2).any()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--weight", "harbour"], "harbour=2.5"),
        (["--weight", "harbour=2,5"], "harbour=2.5"),
        (["--weight", "view=2"], "level"),
        (["--weight", "level=nan"], "level"),
        (["--weight", "level=-1"], "level"),
        (["--near", "silvr"], "Silver"),
        (["--near", "portal"], "--world"),
        (["--apart", 1], "between sites"),
        (["--limit", 101], "limit"),
    ],
    ids=str,
)
def test_bad_input(cli, arguments, cause):
    assert cli("sites", *arguments, *SEED).refused(cause)


def test_all_weights_cannot_be_zero(world):
    with pytest.raises(InputError, match="nothing to rank by"):
        sites(world, weights=OFF)


@pytest.mark.slow
def test_no_dangerous_ground_is_near_a_site_that_is_called_safe():
    world, steps = World("Skol"), np.arange(-150.0, 151)
    disc = (steps + 1j * steps[:, None])[np.hypot(steps, steps[:, None]) <= 150]
    found = sites(world, limit=40).sites
    assert "In Meadows; beware of Plains 140 m north-west" in [reason for site in found for reason in site.reasons]
    safe = [site for site in found if any("with no great danger" in reason for reason in site.reasons)]
    assert len(safe) > 5
    for points in (disc + complex(site.x, site.z) for site in safe):
        is_dangerous = np.isin(world.biome(points.real, points.imag), list(BIOME_DANGERS))
        assert not (is_dangerous & (world.height(points.real, points.imag) > 28)).any()


def test_what_is_avoided_does_not_reach_nearer_between_the_grids_points(world):
    circle = 99 * np.exp(1j * np.linspace(0, 2 * np.pi, 600))
    options = {"near": "Black Forest", "avoid": "Black Forest", "near_m": 110, "avoid_m": 100}
    found = sites(world, **options, weights=OFF, limit=20).sites
    assert len(found) == 20
    for points in (circle + complex(site.x, site.z) for site in found):
        is_forest = world.biome(points.real, points.imag) == Biome.BLACK_FOREST
        assert not (is_forest & (world.height(points.real, points.imag) >= 30)).any()


def test_on_foot_keeps_to_a_walk_from_the_origin(world):
    found = sites(world, origin=(-1308, -2100), on_foot=True, fog=4000).sites
    assert {site.reach for site in found} == {"walk"}
    assert "walk" not in {world.reach(site.x, site.z) for site in found}  # From the temple.
    assert "lies in water" in sites(world, origin=(-3200, 1000), on_foot=True, fog=4000).reason


@pytest.mark.slow
def test_a_site_overseas_leads_only_if_the_way_there_does_not_count():
    world = World("Ragnar")
    assert sites(world, limit=1).sites[0].reach != "boat"
    assert sites(world, limit=1, weights={"start": 0}).sites[0].reach == "boat"
