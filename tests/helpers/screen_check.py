"""Comparing the screen with the full computation of one world. `benchmarks/recall.py` does it for thousands."""

import functools

import numba
import numpy as np

from worldgen import Biome, load_variant_table
from worldgen.game.biomes import WHOLE_FLAGS
from worldgen.game.coordinates import AXIS_M
from worldgen.seedsearch.evaluate import decide
from worldgen.seedsearch.order import class_of, members
from worldgen.seedsearch.prefilter.atlas import atlas_of
from worldgen.seedsearch.prefilter.components import find_sectors, new_labelling
from worldgen.seedsearch.prefilter.masks import WHOLE_WORLD, fill_mask, window_of
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.run.tasks import failures

TABLE = load_variant_table()
FORTRESS = "Fortress Mountain within 3000"
# Distances at which a fair share of worlds has a variant, by the last of its biomes.
DISTANCES = {"Meadows": 2600, "Swamp": 3000, "Mountain": 5500, "Black Forest": 3500, "Plains": 5500, "Mistlands": 6200}
BIOME_CONDITIONS = (
    *("Meadows within 1500 area 250", "Swamp within 2100 count 2", "Mountain within 900", "Plains within 3300 area 30"),
    *("Black Forest within 1200 count 3", "Mistlands within 5905", "Ashlands within 8900", "Deep North within 8110"),
    *("Ocean within 400", "Dark Meadows area 15 count 2", "Hut Swamp area 4", "Deep North area 1600"),
)

# The rest of the grammar, by kind, with figures that a fair share of worlds meets.
FURTHER_CONDITIONS = {
    "a location's distance": (
        *("Eikthyr within 200", "Elder within 1500", "Bonemass within 2600", "Moder within 3000"),
        *("Yagluth within 3600", "Queen within 6400", "Haldor within 2000", "Hildir within 3100"),
        "Bog Witch within 3200",
    ),
    "walkable": (
        *("Elder walkable", "Bonemass walkable", "Moder walkable", "Haldor walkable", "Sunken Crypts count 3 walkable"),
        *("Swamp walkable", "Mountain area 20 walkable", "Peaceful Meadows walkable", "Lantern walkable"),
    ),
    "dry": ("Elder dry", "Moder dry", "Haldor dry", "Swamp dry", "Mushroom dry"),
    "of start": ("Dark Meadows within 2300 of start", "Haldor within 1800 of start", "Swamp within 1950 of start"),
    "of NAME": (
        *("Fortress Mountain within 500 of Dark Meadows", "Fortress Mountain within 1500 of Dark Meadows"),
        *("Peaceful Meadows within 700 of Troll Black Forest", "Hut Swamp within 800 of Bog Swamp"),
        *("Haldor within 100 of Swamp", "Bonemass within 700 of Moder", "Swamp within 100 of Wolf Mountain"),
        *("Dark Meadows within 300 of Elder", "Moder within 500 of start island"),
    ),
    "together": ("Sunken Crypts within 2800 count 6 together 200", "Dark Meadows count 2 together 600"),
    "size": ("Dark Meadows size 35", "Swamp within 2200 size 30"),
    "or": ("Wolf Mountain within 3000 or Drake Mountain within 3000", "Moder walkable or Bonemass within 2300"),
    "start island": ("start island area 300", "start island area 600", "start island size 400 dry"),
    "later locations": ("Burial Chambers within 750 count 8", "Tar Pit within 3300 count 2", "Troll Cave within 700"),
    "groups": ("early bosses within 3800 of start", "traders within 3100"),
}


@numba.njit
def _sectors(atlas, parameters, biome, room):
    fill_mask(atlas, parameters, biome, window_of(WHOLE_WORLD), room.mask_words)
    return find_sectors(room, window_of(WHOLE_WORLD), biome, False)


def seeds_of_one_class(start, count):
    return members(start, 0, 400 * count + 4000)[2][:count].tolist()


def same_sectors(world):
    """Return whether the atlas gives every biome's cells, and its sectors in the same order with the same measures."""
    atlas, room = atlas_of(class_of(world.seed), world.worldgen_version), new_labelling()
    inside, fields = AXIS_M**2 + AXIS_M[:, None] ** 2 <= 10500**2, ["edge_count", "centre_x", "centre_z", "distance_m"]
    for biome in Biome:
        count, measures = (
            _sectors(atlas, world.stages.terrain, biome.index, room),
            world.stages.partition.measures,
        )
        cells = np.unpackbits(room.mask.view(np.uint8), axis=1, bitorder="little")
        if (cells != (inside & (world.biome_grid == biome.index))).any():
            return False
        if (
            biome not in WHOLE_FLAGS
            and room.measures[:count][fields].tolist() != measures[measures["biome"] == biome.index][fields].tolist()
        ):
            return False
    return True


def conditions():
    """Yield each condition with the group under which its recall is counted."""
    for variant in load_variant_table():
        home = next(iter(variant.biomes)).display_name
        yield home, f"{variant.name} within {DISTANCES[home]}"
        if variant.max_count > 2:
            yield home, f"{variant.name} within {DISTANCES[home] + 1500} count 2"
    for text in BIOME_CONDITIONS:
        yield "land and area", text


@functools.cache
def _query(text, wanted, version, exhaustive):
    return Query.of([text] * wanted, [text] * (not wanted), version, exhaustive, 0, load_variant_table())


def passes(world, text, wanted, *, exhaustive=False):
    """Return whether a seed gets past all that is done without its water."""
    query = _query(text, wanted, world.worldgen_version, exhaustive)
    return failures(query, class_of(world.seed), np.array([world.seed])) == [None]


def is_found(world, text, wanted, *, exhaustive=False):
    """Return whether a search would give a seed as a hit."""
    query = _query(text, wanted, world.worldgen_version, exhaustive)
    return passes(world, text, wanted, exhaustive=exhaustive) and bool(decide(query, world.stages).hit)


def holds(world, text, facts=None):
    return _query(text, True, 2, False).want[0].is_met(facts or world.stages)
