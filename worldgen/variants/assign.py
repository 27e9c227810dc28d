"""Handing variants to sectors: the game's shuffles, rolls and conditions.

Source: SeedLab's `AltBiomeAssignment` and valheim-world-editor's `AltBiomeLayout`, both ports of the game's code.
"""

import functools
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, indices_of, record_array, record_type
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.game.biomes import BLACK_FOREST, MEADOWS, MOUNTAIN, SWAMP, Biome
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.rng import draw_real, new_generator, restart, shuffle
from worldgen.variants.sectors import MEASURES

_RULE = record_type(
    name_hash=np.int32,
    biomes=np.int32,  # Flag values. A disabled variant has none.
    min_count=np.int32,
    max_count=np.int32,
    min_edges=np.int32,
    below_edges=np.int32,
    chance=np.float32,
    min_distance_m=np.float32,
    min_height_m=np.float32,
    below_height_m=np.float32,
    min_x=np.float32,  # For these four, 0 means no limit.
    max_x=np.float32,
    min_z=np.float32,
    max_z=np.float32,
    required_neighbours=np.int32,
    forbidden_neighbours=np.int32,  # One bit for each biome index.
)

# The game mixes up flag values and indices in this test. These bits forbid these neighbours; the others do nothing.
_FORBIDS = {Biome.MEADOWS: MEADOWS, Biome.SWAMP: SWAMP, Biome.BLACK_FOREST: MOUNTAIN, Biome.OCEAN: BLACK_FOREST}


class VariantRules(NamedTuple):
    """A variant table for compiled code: a row per variant, and which pairs may not share a sector."""

    rows: Annotated[Array, _RULE]
    incompatible: Array2[np.bool_]


def _row(variant: Variant) -> dict[str, float]:
    (min_edges, below_edges), (min_height_m, below_height_m) = variant.edge_count, variant.mid_height_m
    min_x, max_x, min_z, max_z = variant.centre_limits_m
    forbidden = (1 << index for bit, index in _FORBIDS.items() if variant.forbidden_neighbour_mask & bit)
    return {
        "name_hash": stable_hash(variant.name),
        "biomes": variant.biomes.value if variant.enabled else 0,
        "min_count": variant.min_count,
        "max_count": variant.max_count,
        "min_edges": min_edges,
        "below_edges": below_edges,
        "chance": variant.chance,
        "min_distance_m": variant.min_distance_m,
        "min_height_m": min_height_m,
        "below_height_m": below_height_m,
        "min_x": min_x,
        "max_x": max_x,
        "min_z": min_z,
        "max_z": max_z,
        "required_neighbours": variant.required_neighbour_mask,
        "forbidden_neighbours": sum(forbidden),
    }


@functools.lru_cache(maxsize=8)
def variant_rules_of(table: VariantTable) -> VariantRules:
    incompatible = np.array([[other.name in variant.incompatible for other in table] for variant in table], np.bool_)
    return VariantRules(record_array(_RULE, map(_row, table)), incompatible.reshape(len(table), len(table)))


@inline
def _within(value: float, low: float, high: float) -> bool:
    return (low == 0 or value >= low) and (high == 0 or value <= high)


@inline
def fits_outline(rule: np.recarray, sector: np.recarray) -> bool:
    """Return whether a sector meets every condition that the biome grid alone decides."""
    return bool(
        rule.min_edges <= sector.edge_count < rule.below_edges
        and sector.distance_m >= rule.min_distance_m
        and _within(sector.centre_x, rule.min_x, rule.max_x)
        and _within(sector.centre_z, rule.min_z, rule.max_z)
        and rule.required_neighbours == 0  # The game's test is faulty: any requirement rejects every sector.
        and rule.forbidden_neighbours & sector.neighbour_biomes == 0
    )


@inline
def fits_height(rule: np.recarray, mid_height_m: float) -> bool:
    return bool(rule.min_height_m <= mid_height_m < rule.below_height_m)


@inline
def clashes(rules: VariantRules, variant: int, carried: Array) -> bool:
    """Return whether a variant is incompatible with one that a sector carries."""
    for other in range(len(carried)):  # noqa: SIM110 - numba compiles no generator expressions
        if carried[other] and rules.incompatible[variant, other]:
            return True
    return False


@routine
def begin_pass(rng: Array, rule: np.recarray, biome_flag: int, seed: int, order: Array) -> None:
    """Seed one variant's pass and shuffle the biome's sectors, on top of all earlier shuffles, even if it is full."""
    restart(rng, biome_flag + rule.name_hash + seed)
    shuffle(rng, order)


@inline
def roll(rng: Array, rule: np.recarray) -> bool:
    """Roll a variant's chance. The game does so for every sector it passes, before any test."""
    return bool(rule.chance >= draw_real(rng, 0.0, 1.0))


@kernel
def _place_in_biome(
    rng: Array1[np.int64],
    rules: VariantRules,
    seed: int,
    biome_flag: int,
    order: Array1[np.int64],
    measures: Annotated[Array, MEASURES],
    counts: Array1[np.int64],
    carried: Array2[np.int32],
) -> None:
    """Run each variant's pass over one biome. `carried[sector, variant]` gets which of its placements that is."""
    for variant in range(len(rules.rows)):
        rule = rules.rows[variant]
        if not rule.biomes & biome_flag:
            continue
        begin_pass(rng, rule, biome_flag, seed, order)
        for number in order:
            if counts[variant] >= rule.max_count:
                break
            wanted = roll(rng, rule) or counts[variant] < rule.min_count
            fits = fits_outline(rule, measures[number]) and fits_height(rule, measures[number].mid_height_m)
            if wanted and fits and not clashes(rules, variant, carried[number]):
                counts[variant] += 1
                carried[number, variant] = counts[variant]


def place_variants(table: VariantTable, seed: int, measures: Array) -> list[tuple[Variant, int]]:
    """Return each placement as (variant, sector number): in table order, and within a variant in the order made."""
    counts = np.zeros(len(table), np.int64)
    carried = np.zeros((len(measures), len(table)), np.int32)
    rules, rng, biomes = variant_rules_of(table), new_generator(), measures["biome"]
    present = set(biomes.tolist())  # A search has the sectors of only one or two biomes.
    for biome in (biome for biome in Biome if biome.index in present):
        _place_in_biome(rng, rules, seed, biome.value, indices_of(biomes == biome.index), measures, counts, carried)
    sectors, variants = np.divmod(np.flatnonzero(carried != 0), len(table))
    made = sorted(zip(variants.tolist(), carried[sectors, variants].tolist(), sectors.tolist(), strict=True))
    return [(table[variant], sector) for variant, _, sector in made]
