"""Each clause, against the same question put plainly to a world's grids and lists."""

import math

import numpy as np
import pytest
from scipy import ndimage, spatial
from screen_check import TABLE

from worldgen import Biome, compare
from worldgen.game.coordinates import AXIS_M
from worldgen.seedsearch.query.conditions import parse_condition
from worldgen.seedsearch.query.preferences import parse_preferences, parts_of
from worldgen.variants.cells import cell_of


@pytest.fixture(scope="module")
def ask(world):
    return lambda text: parse_condition(text, TABLE).result(world.stages)


def points(world, name):
    return np.array([(found.x, found.z) for found in world.locations(name)])


def cell_points(chosen):
    return AXIS_M[np.argwhere(chosen)[:, ::-1]].astype(float)


def island(world, lowest_m):
    ((x, z),), labels = points(world, "temple"), ndimage.label(world.height_grid >= lowest_m)[0]
    return labels == labels[cell_of(z), cell_of(x)]


def sectors(world, name):
    return [placement for placement in world.placements if placement.variant == name]


def land(world, name):
    if name in ("Swamp", "Mountain"):
        return cell_points((world.biome_grid == Biome.from_name(name).index) & (world.height_grid >= 30))
    return cell_points(np.isin(world.sector_grid, [p.sector for p in sectors(world, name)]) & (world.height_grid >= 30))


def is_the_limit(ask, form, least):
    return (ask(form.format(f"{least + 0.01:.3f}")).met, ask(form.format(f"{least - 0.01:.3f}")).met) == (True, False)


def test_distances_between_every_pair_of_kinds(world, ask):
    subjects = {
        "Moder": points(world, "Moder"),
        "Hare Mistlands": [placement.go_to for placement in sectors(world, "Hare Mistlands")],
        "Mountain": land(world, "Mountain"),
    }
    origins = {
        "start": points(world, "temple"),
        "traders": points(world, "traders"),
        "Dark Meadows": land(world, "Dark Meadows"),
        "Swamp": land(world, "Swamp"),
    }
    for origin, from_points in origins.items():
        for subject, to_points in subjects.items():
            least_m = spatial.KDTree(from_points).query(to_points, distance_upper_bound=8000)[0].min()
            assert is_the_limit(ask, f"{subject} within {{}} of {origin}", least_m), (subject, origin)
            (match,) = ask(f"{subject} within 9000 of {origin}").matches
            assert (match.distance_m, match.measured_from) == (pytest.approx(least_m), origin)
    shore = cell_points(island(world, 29) & (world.height_grid >= 30))
    assert is_the_limit(
        ask, "Queen within {} of start island", spatial.distance.cdist(shore, points(world, "Queen")).min()
    )


@pytest.mark.parametrize("count", [2, 7])
def test_together(world, ask, count):
    crypts = points(world, "Sunken Crypts")
    least_m = np.sort(spatial.distance.cdist(crypts, crypts))[:, count - 1].min()
    assert is_the_limit(ask, f"Sunken Crypts count {count} together {{}}", least_m)
    found = [match.go_to for match in ask(f"Sunken Crypts count {count} together 250").matches]
    assert (len(set(found)), spatial.distance.cdist(found, found).max(axis=1).min() <= 250) == (count, True)


def test_locations_that_a_variant_adds_count_by_their_distance_too(world, ask):
    huts = world.locations("Swamp Huts")
    distances_m = sorted(np.hypot(hut.x, hut.z) for hut in huts)
    nearest_added_m = min(np.hypot(hut.x, hut.z) for hut in huts if hut.prefab.endswith("_1"))
    for count in (1, distances_m.index(nearest_added_m) + 1, len(huts)):
        assert is_the_limit(ask, f"Swamp Huts within {{}} count {count}", distances_m[count - 1])
    assert [match.distance_m for match in ask(f"Swamp Huts count {len(huts)}").matches] == pytest.approx(distances_m)


def test_area_and_size(world, ask):
    dark = sectors(world, "Dark Meadows")
    for word, most_ha in (("area", max(p.land_ha for p in dark)), ("size", max(p.area_ha for p in dark))):
        assert [ask(f"Dark Meadows {word} {most_ha + more:.3f}").met for more in (-0.005, 0.005)] == [True, False]
    largest_ha = max(sector.area_ha for sector in world.sectors if sector.biome == Biome.SWAMP)
    assert [ask(f"Swamp size {largest_ha + more:.3f}").met for more in (-0.005, 0.005)] == [True, False]


@pytest.mark.parametrize(("word", "lowest_m"), [("walkable", 29), ("dry", 30)])
def test_the_start_island(world, ask, word, lowest_m):
    home = island(world, lowest_m)
    (match,) = ask(f"start island area 1 {word}").matches
    assert match.size_ha == pytest.approx(home.sum() * 0.0144)
    assert match.land_ha == pytest.approx((home & (world.height_grid >= 30)).sum() * 0.0144)
    for variant in TABLE:
        on_it = any(home[world.sector_grid == placement.sector].any() for placement in sectors(world, variant.name))
        assert ask(f"{variant.name} {word}").met == on_it


@pytest.mark.parametrize("lowest_m", [29, 30])
def test_an_island_has_all_or_none_of_a_sector_in_one_piece(world, lowest_m):
    home, patches = island(world, lowest_m).ravel(), [world.stages.patches[n] for n in range(len(world.sectors))]
    pieces = [patch for patch in patches if patch.size_ha and patch.is_one_piece_from(lowest_m)]
    assert {home[patch.cells].mean() for patch in pieces} == {0, 1}


def test_each_member_of_a_group_and_any_side_of_or(world, ask):
    nearest_m = {name: np.hypot(*points(world, name).T).min() for name in ("Haldor", "Hildir", "The Bog Witch")}
    assert is_the_limit(ask, "traders within {}", max(nearest_m.values()))
    assert is_the_limit(ask, "Hildir within {0} or Haldor within {0}", nearest_m["Haldor"])
    assert [match.name for match in ask("traders").matches] == list(nearest_m)


def test_why_a_condition_fails(world, ask):
    nearest_m = np.hypot(*points(world, "Moder").T).min()
    assert ask("Moder within 700").reason == f"Moder is {nearest_m:,.0f} m from the centre; you wanted 700."
    assert ask("Moder within 700 walkable").reason == ask("Moder within 700").reason
    assert ask("Queen walkable").reason == "The Queen needs a boat or a swim."
    assert f"{ask('start island').matches[0].land_ha:,.1f} ha of land" in ask("start island area 9000").reason


def test_the_parts_of_a_score(world):
    texts = "Moder within 2000 of start", "Sunken Crypts within 4000 count 10", "Dark Meadows area 5", "Queen walkable"
    parts = parts_of([one for text in texts for one in parse_preferences(text, TABLE)], world.stages)
    moder_m = min(math.dist(points(world, "temple")[0], point) for point in points(world, "Moder"))
    crypts = (np.hypot(*points(world, "Sunken Crypts").T) <= 4000).sum()
    dark_ha = max(placement.land_ha for placement in sectors(world, "Dark Meadows"))
    assert [part.value for part in parts] == [pytest.approx(moder_m), crypts, dark_ha, None]
    ratios = 2000 / moder_m, crypts / 10, dark_ha / 5, 0
    assert [part.points for part in parts] == pytest.approx([25 * ratio**2 / (1 + ratio**2) for ratio in ratios])


def test_the_figures_of_a_comparison(world):
    (figures,) = compare([world.seed], prefer="Haldor").seeds
    home = island(world, 29) & (world.height_grid >= 30)
    assert figures.start_island_ha == pytest.approx(home.sum() * 0.0144)
    assert figures.island_biomes_ha["Meadows"] == pytest.approx((world.biome_grid[home] == 1).sum() * 0.0144)
    for landmark in figures.landmarks:
        found = sorted((math.dist(figures.start, at), world.reach(*at)) for at in points(world, landmark.name).tolist())
        assert (landmark.distance_m, landmark.reach) == found[0]
        assert landmark.on_foot_m == next((metres for metres, reach in found if reach == "walk"), None)
