"""Comparing the screen with the full computation of one world. `benchmarks/recall.py` does it for thousands."""

import functools

import numba
import numpy as np

from worldgen import Biome, load_variant_table
from worldgen.game.biomes import WHOLE_FLAGS
from worldgen.game.coordinates import AXIS_M
from worldgen.seedsearch.judge import matches
from worldgen.seedsearch.order import class_of, members
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.screen.atlas import atlas_of
from worldgen.seedsearch.screen.labelling import find_sectors, new_labelling
from worldgen.seedsearch.screen.masks import WHOLE_WORLD, fill_mask, window_of
from worldgen.seedsearch.screen.screen import screen
from worldgen.world import stages_of

TABLE = load_variant_table()
FORTRESS = "Fortress Mountain within 3000"
# Distances at which a fair share of worlds has a variant, by the last of its biomes.
DISTANCES = {"Meadows": 2600, "Swamp": 3000, "Mountain": 5500, "Black Forest": 3500, "Plains": 5500, "Mistlands": 6200}
BIOME_CONDITIONS = (
    *("Meadows within 1500 area 250", "Swamp within 2100 count 2", "Mountain within 900", "Plains within 3300 area 30"),
    *("Black Forest within 1200 count 3", "Mistlands within 5905", "Ashlands within 8900", "Deep North within 8110"),
    *("Ocean within 400", "Dark Meadows area 15 count 2", "Hut Swamp area 4", "Deep North area 1600"),
)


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
            _sectors(atlas, stages_of(world).terrain, biome.index, room),
            stages_of(world).partition.measures,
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


def passes(world, text, wanted, *, exhaustive=False, with_rivers=False):
    query, rivers = (
        _query(text, wanted, world.worldgen_version, exhaustive),
        stages_of(world).waters.discs if with_rivers else None,
    )
    return bool(screen(query, class_of(world.seed), np.array([world.seed]), rivers)[0])


def holds(world, text):
    return bool(matches(world, _query(text, True, 2, False).want[0]))
