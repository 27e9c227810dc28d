"""The sketches against the full computation of a world."""

import numpy as np
import pytest
from scipy import ndimage
from screen_check import FURTHER_CONDITIONS, TABLE, holds, is_found, seeds_of_one_class

from worldgen import Biome, World
from worldgen.game.catalogue import resolve_types
from worldgen.game.coordinates import AXIS_M
from worldgen.seedsearch.order import class_of
from worldgen.seedsearch.partial_world.before_streams import PreStreamWorld
from worldgen.seedsearch.partial_world.landmarks_only import ExactPartialWorld, LandmarksOnlyWorld
from worldgen.seedsearch.partial_world.zones import count_zones
from worldgen.seedsearch.prefilter.atlas import atlas_of
from worldgen.seedsearch.query.kinds import LocationTerm
from worldgen.seedsearch.query.world_protocol import SuitableGround
from worldgen.terrain.cell_ground import CellGround, are_dry


@pytest.fixture(scope="module")
def worlds():
    return [World(seed) for seed in seeds_of_one_class(0, 4)]


def test_the_route_gives_the_worlds_landmarks_and_island(worlds):
    kinds = resolve_types(["temple", "Elder", "Bonemass", "Moder", "Yagluth", "Haldor", "Sunken Crypts", "Bog Witch"])
    for stages in (world.stages for world in worlds):
        route = LandmarksOnlyWorld(stages)
        assert route.locations(kinds) == stages.locations(kinds)
        assert (route.island(29.0).groups == stages.island(29.0).groups).all()
        assert not (stages.island(29.0).groups & ~PreStreamWorld(stages, with_rivers=False).island(29.0).groups).any()


def test_the_route_gives_later_locations_within_the_moats_without_the_worlds_grids(worlds):
    kinds = resolve_types(["Burial Chambers", "Tar Pits", "Troll Caves", "GoblinCamp2", "SwampHut1_1"])
    for world in worlds[:2]:
        stages = World(world.seed).stages
        assert LandmarksOnlyWorld(stages).locations(kinds) == world.stages.locations(kinds)
        assert not {"biome_grid", "height_grid", "waters"} & set(vars(stages))


def test_a_location_of_a_variant_that_the_table_lacks_is_not_looked_for(worlds):
    table = [variant for variant in TABLE if variant.name != "Death Plains"]
    stages, term = World(worlds[0].seed, variant_table=table).stages, LocationTerm("Tar Pit", within_m=5000)
    assert list(term.spots(LandmarksOnlyWorld(stages))) == list(term.spots(stages)) != []


def test_the_sketch_gives_the_worlds_variants(worlds):
    for stages in (world.stages for world in worlds):
        sketch = ExactPartialWorld(stages)
        for variant in TABLE:
            ours, real = (facts.variant_sectors(variant.name) for facts in (sketch, stages))
            assert [(p.centre, p.size_ha, p.land_ha) for p in ours] == [(p.centre, p.size_ha, p.land_ha) for p in real]


def test_dry_land_without_its_noise(worlds):
    world = worlds[0]
    ground = CellGround(world.stages.terrain, world.stages.waters.discs)
    for biome in Biome:
        cells = np.flatnonzero(world.biome_grid == biome.index)
        assert (are_dry(ground, cells, biome.index) == (world.height_grid.ravel()[cells] >= 30)).all()


def test_a_search_finds_what_the_world_has(worlds):
    asked = [
        (world, text, holds(world, text)) for world in worlds[:3] for own in FURTHER_CONDITIONS.values() for text in own
    ]
    assert 0.2 < np.mean([truth for _, _, truth in asked]) < 0.6
    assert all(is_found(*question, exhaustive=True) for question in asked)
    assert np.mean([is_found(*question) for question in asked if question[2]]) >= 0.95


@pytest.mark.parametrize("farthest_m", [2600.0, 10500.0])
def test_counting_zones(worlds, farthest_m):
    centres_m = np.arange(-164, 165) * 64
    nearest = np.abs(AXIS_M - centres_m[:, None]).argmin(axis=1)
    distances_m = np.hypot(centres_m, centres_m[:, None])
    sites = SuitableGround(Biome.SWAMP, (2100.0, farthest_m), lowest_m=30.0, inland=True, quantity=1)
    counts = count_zones(atlas_of(class_of(0), 2), 2, sites, np.array([world.seed for world in worlds]))
    for world, count in zip(worlds, counts, strict=True):
        inland = ndimage.minimum_filter(world.biome_grid[nearest][:, nearest] == Biome.SWAMP.index, 3)
        assert count == (inland & (distances_m >= 2100) & (distances_m <= farthest_m + 12)).sum() > 0
