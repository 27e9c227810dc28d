import dataclasses
import itertools
from collections import Counter

import numpy as np
import plain
import pytest
from hypothesis import given, settings, strategies as st

from worldgen import Biome, World, load_variant_table
from worldgen.game.seeds import stable_hash
from worldgen.variants.assign import place_variants
from worldgen.variants.sectors import partition

TABLE = load_variant_table()
BY_NAME = {variant.name: variant for variant in TABLE}
FORBIDS = {1: Biome.MEADOWS, 2: Biome.SWAMP, 8: Biome.MOUNTAIN, 256: Biome.BLACK_FOREST}


def accepts(variant, sector, sectors):
    min_x, max_x, min_z, max_z = (
        limit or bound for limit, bound in zip(variant.centre_limits_m, (-1e9, 1e9) * 2, strict=True)
    )
    forbidden = {biome for bit, biome in FORBIDS.items() if variant.forbidden_neighbour_mask & bit}
    return (
        sector.distance_m >= variant.min_distance_m
        and variant.edge_count[0] <= sector.edge_count < variant.edge_count[1]
        and variant.mid_height_m[0] <= sector.mid_height_m < variant.mid_height_m[1]
        and min_x <= sector.centre[0] <= max_x
        and min_z <= sector.centre[1] <= max_z
        and not variant.required_neighbour_mask
        and not any(sectors[other].biome in forbidden for other in sector.neighbours)
    )


def plain_placements(table, seed, sectors):
    placed = {variant.name: [] for variant in table}
    for biome in Biome:
        order = [sector for sector in sectors if sector.biome == biome]
        for variant in (variant for variant in table if variant.enabled and biome in variant.biomes):
            generator, own = plain.Generator(biome.value + stable_hash(variant.name) + seed), placed[variant.name]
            generator.shuffle(order)
            for sector in order:
                wanted = plain.r(variant.chance) >= generator.real(0, 1) or len(own) < variant.min_count
                clash = any(sector.number in placed[name] for name in variant.incompatible)
                if len(own) < variant.max_count and wanted and not clash and accepts(variant, sector, sectors):
                    own.append(sector.number)
    return [(name, number) for name, numbers in placed.items() for number in numbers]


@settings(max_examples=20)
@given(st.integers(-(2**31), 2**31 - 1), st.sampled_from([2, 2, 1, 0]))
def test_no_world_breaks_a_rule(seed, version):
    world = World(seed, version)
    counts = Counter(placement.variant for placement in world.placements)
    assert all(counts[variant.name] <= variant.max_count for variant in TABLE)
    assert set(world.missing_variants) == BY_NAME.keys() - counts.keys()
    for placement in world.placements:
        variant, sector = BY_NAME[placement.variant], world.sectors[placement.sector]
        assert sector.biome in variant.biomes
        assert accepts(variant, sector, world.sectors)
        assert not set(variant.incompatible) & set(world.variants_at(*placement.go_to))
        assert world.sector_at(*placement.go_to) is sector
        assert world.biome(*placement.go_to) == placement.biome
        assert (world.height(*placement.go_to) >= 30) == (0 < placement.land_ha <= placement.area_ha)


@settings(max_examples=3)
@given(st.integers(-(2**31), 2**31 - 1))
def test_one_thread_or_two(seed):
    def everything(threads):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("WORLDGEN_THREADS", threads)
            world = World(seed)
            return world.placements, world.sectors, world.biome_grid.tobytes(), world.height_grid.tobytes()

    assert everything("1") == everything("2")


changes = st.fixed_dictionaries(
    {},
    optional={
        "enabled": st.booleans(),
        "biomes": st.sets(st.sampled_from(list(Biome)), min_size=1).map(lambda biomes: Biome(sum(biomes))),
        "max_count": st.integers(3, 300),
        "chance": st.sampled_from([0, 0.3, 1]),
        "min_distance_m": st.sampled_from([0, 4000]),
        "edge_count": st.sampled_from([(0, 10**6), (1, 2)]),
        "mid_height_m": st.sampled_from([(-1000, 10000), (10, 40)]),
        "centre_limits_m": st.tuples(*[st.sampled_from([0, -2000, 3000])] * 4),
        "required_neighbour_mask": st.sampled_from([0, 0, 1]),
        "forbidden_neighbour_mask": st.sampled_from([1, 2, 4, 8, 16, 256, 512, 11]),
    },
)


@settings(max_examples=40)
@given(st.dictionaries(st.integers(0, 31), changes, max_size=8), st.integers(-(2**31), 2**31 - 1))
def test_changed_tables_follow_the_plain_rules(world, changed, seed):
    table = tuple(dataclasses.replace(variant, **changed.get(row, {})) for row, variant in enumerate(TABLE))
    ours = [(variant.name, number) for variant, number in place_variants(table, seed, world.stages.partition.measures)]
    assert ours == plain_placements(table, seed, world.sectors)


@given(st.integers(0, 10**6), st.integers(2, 9))
def test_numbering_equals_a_flood_fill(seed, kinds):
    biomes = np.pad(np.random.default_rng(seed).integers(1, kinds + 1, (14, 19), np.uint8), 1, constant_values=8)
    expected, numbers = np.where(np.isin(biomes, (6, 7, 8)), biomes.astype(int) - 6, -1), itertools.count(3)
    for start in np.ndindex(biomes.shape):
        stack, number = ([start], next(numbers)) if expected[start] < 0 else ([], None)
        while stack:
            j, i = stack.pop()
            if expected[j, i] < 0 and biomes[j, i] == biomes[start]:
                expected[j, i] = number
                stack += [(j + 1, i), (j - 1, i), (j, i + 1), (j, i - 1)]
    assert (partition(biomes, lambda cells: np.zeros(len(cells), np.float32)).grid == expected).all()


def test_land_is_counted_on_the_grid(world):
    for placement in world.placements[::9]:
        land = (world.sector_grid == placement.sector) & (world.height_grid >= 30)
        assert placement.land_ha == pytest.approx(land.sum() * 0.0144)


@given(st.integers(0, 10**6), st.integers(1, 3))
def test_edge_cells_are_those_beside_another_biome(seed, patch):
    patches = np.random.default_rng(seed).choice(np.uint8([1, 4, 8]), (7, 13))
    biomes, asked = np.pad(patches.repeat(patch, 0).repeat(patch, 1), 1, constant_values=8), []
    partition(biomes, lambda cells: asked.extend(cells) or np.zeros(len(cells), np.float32))
    assert asked == [
        j * biomes.shape[1] + i
        for j, i in np.argwhere(np.ones(biomes[1:-1, 1:-1].shape)) + 1
        if any(biomes[beside] != biomes[j, i] for beside in ((j + 1, i), (j - 1, i), (j, i + 1), (j, i - 1)))
    ]
