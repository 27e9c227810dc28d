"""Turning a query into the screen's tests."""

import functools
import math
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.grid import CELL_HA, CELL_M
from worldgen.game.rings import NEAREST_M
from worldgen.game.tables.variants import Variant, VariantTable, find_variant
from worldgen.seedsearch.conditions import BIOME, VARIANT, Condition
from worldgen.seedsearch.masks import NEED_NO_PATCHES, WHOLE_WORLD
from worldgen.seedsearch.query import Query
from worldgen.variants.shuffles import VariantRules, variant_rules_of

# A sector of the right size lies near enough; a biome has land near enough; the variant is placed.
OUTLINE, LAND, PLACEMENT = range(3)
_TEST = np.dtype(
    [
        *((name, np.int64) for name in ("kind", "wanted", "variant", "biomes", "reach", "count", "land_cells")),
        ("within_m", np.float64),
    ]
)

_SMALLEST_WHOLE_BIOME = 1000  # In edge cells. Their borders alone are longer.
_AREA_MARGIN_M = 1000.0


class Plan(NamedTuple):
    """A query for compiled code."""

    tests: Array
    relevant: Array  # [test, variant]: whose placements can affect the outcome. The others only shuffle.
    rules: VariantRules
    worldgen_version: int


class _Step(NamedTuple):
    row: tuple[float, ...]
    relevant: list[Variant]


def land_cells(condition: Condition) -> int:
    """Return the cells of land that each match of a condition needs."""
    return math.ceil(round(condition.area_ha / CELL_HA, 6))


def _relevant(table: VariantTable, target: Variant) -> list[Variant]:
    """Return a variant, those that can take a sector from it, those that can from them, and so on."""
    found = [target]
    for variant in found:
        earlier = table[: table.index(variant)]
        found += [v for v in earlier if v.name in variant.incompatible and v.biomes & variant.biomes and v not in found]
    return found


def _can_screen(variant: Variant) -> bool:
    """A changed table can ask for what one biome's mask and an upper bound on heights do not settle."""
    fits_whole_biome = variant.biomes & WHOLE_FLAGS and variant.edge_count[1] > _SMALLEST_WHOLE_BIOME
    return not (fits_whole_biome or variant.forbidden_neighbour_mask or variant.mid_height_m[1] < 1000)


def _reach(metres: float) -> int:
    return math.ceil(min(metres / CELL_M + 1, WHOLE_WORLD))


def _variant_steps(table: VariantTable, condition: Condition, wanted: bool) -> list[_Step]:
    variant = find_variant(table, condition.name)
    relevant, biomes = _relevant(table, variant), variant.biomes & ~WHOLE_FLAGS
    if not all(map(_can_screen, relevant)):
        return []
    asked = condition.count, land_cells(condition), condition.within_m
    all_biomes = Biome(sum({biome for other in relevant for biome in other.biomes & ~WHOLE_FLAGS}))
    steps = [_Step((PLACEMENT, wanted, table.index(variant), all_biomes, WHOLE_WORLD, *asked), relevant)]
    # Each row and column that a sector spans holds one of its edge cells, so none of its cells is farther from
    # their mean than half their number. A window with that margin therefore holds every candidate whole.
    reach = _reach(condition.within_m + variant.edge_count[1] / 2 * CELL_M)
    if wanted and reach < WHOLE_WORLD:
        near = Biome(sum(biome for biome in biomes if NEAREST_M[biome] < reach * CELL_M * math.sqrt(2)))
        steps.append(_Step((OUTLINE, wanted, table.index(variant), near, reach, *asked), []))
    return steps


def _biome_step(condition: Condition, wanted: bool) -> _Step:
    biome = Biome.from_name(condition.name)
    margin_m = (
        0.0 if not condition.area_ha and condition.count == 1 else math.inf if biome in WHOLE_FLAGS else _AREA_MARGIN_M
    )
    reach = _reach(condition.within_m + margin_m)
    return _Step((LAND, wanted, 0, biome, reach, condition.count, land_cells(condition), condition.within_m), [])


@functools.lru_cache(maxsize=512)
def plan_of(query: Query) -> Plan:
    """Return the screen's tests for a query."""
    steps = []
    for wanted, conditions in ((True, query.want), (False, query.avoid)):
        for condition in conditions:
            if condition.walkable and not wanted:
                continue  # The screen cannot be sure of it. When wanted, it is screened as if it were not there.
            if condition.kind == VARIANT:
                steps += _variant_steps(query.table, condition, wanted)
            elif condition.kind == BIOME:
                steps.append(_biome_step(condition, wanted))
    steps.sort(key=lambda step: step.row[0])
    relevant = np.array([[variant in step.relevant for variant in query.table] for step in steps], np.bool_)
    tests = np.array([step.row for step in steps], _TEST)
    return Plan(
        tests, relevant.reshape(len(steps), len(query.table)), variant_rules_of(query.table), query.worldgen_version
    )


def needs_patches(plan: Plan) -> bool:
    """Return whether any test reads a biome that the patch noises shape."""
    return any(biome.index not in NEED_NO_PATCHES for flags in plan.tests["biomes"].tolist() for biome in Biome(flags))
