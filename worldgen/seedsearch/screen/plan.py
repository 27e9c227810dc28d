"""Turning a query into the screen's tests."""

import functools
import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, record_array, record_type
from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.grid import CELL_HA, CELL_M
from worldgen.game.rings import NEAREST_M
from worldgen.game.tables.variants import Variant, VariantTable, find_variant
from worldgen.seedsearch.query.conditions import BIOME, VARIANT, Condition
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.screen.masks import NEED_NO_PATCHES, WHOLE_WORLD
from worldgen.variants.shuffles import VariantRules, variant_rules_of

# A sector of the right size lies near enough; a biome has land near enough; the variant is placed.
OUTLINE, LAND, PLACEMENT = range(3)
_TEST = record_type(
    kind=int,
    wanted=int,  # 0 for an avoided condition.
    variant=int,  # Its position in the table.
    biomes=int,  # The flag values of those that the test reads.
    reach=int,  # How many cells from the centre it looks.
    count=int,
    land_cells=int,
    within_m=float,
)

_SMALLEST_WHOLE_BIOME = 1000  # In edge cells. Their borders alone are longer.
_AREA_MARGIN_M = 1000.0


class Plan(NamedTuple):
    """A query as the screen's kernels read it."""

    tests: Array
    relevant: Array  # [test, variant]: whose placements can affect the outcome. The others only shuffle.
    rules: VariantRules
    worldgen_version: int


class _Test(NamedTuple):
    """A test before it is packed into `_TEST`."""

    kind: int
    condition: Condition
    wanted: bool
    biomes: Biome
    reach: int
    variant: int = 0
    relevant: Collection[str] = ()  # Names of variants.

    def row(self) -> dict[str, object]:
        asked = self.condition
        return self._asdict() | {"count": asked.count, "land_cells": _cells_needed(asked), "within_m": asked.within_m}


def _cells_needed(condition: Condition) -> int:
    """Return the cells of land that each match of a condition needs."""
    return math.ceil(round(condition.area_ha / CELL_HA, 6))


def _relevant(table: VariantTable, target: Variant) -> list[Variant]:
    """Return a variant, those that can take a sector from it, those that can from them, and so on."""
    found = {target.name: target}
    for variant in reversed(table[: table.index(target)]):  # Only an earlier one can take a sector.
        if any(variant.name in later.incompatible and variant.biomes & later.biomes for later in found.values()):
            found[variant.name] = variant
    return list(found.values())


def _can_screen(variant: Variant) -> bool:
    """A changed table can ask for what one biome's mask and an upper bound on heights do not settle."""
    fits_whole_biome = variant.biomes & WHOLE_FLAGS and variant.edge_count[1] > _SMALLEST_WHOLE_BIOME
    return not (fits_whole_biome or variant.forbidden_neighbour_mask or variant.mid_height_m[1] < 1000)


def _reach(metres: float) -> int:
    return math.ceil(min(metres / CELL_M + 1, WHOLE_WORLD))


def _variant_tests(table: VariantTable, condition: Condition, wanted: bool) -> list[_Test]:
    variant = find_variant(table, condition.name)
    relevant, biomes = _relevant(table, variant), variant.biomes & ~WHOLE_FLAGS
    if not all(map(_can_screen, relevant)):
        return []
    position = table.index(variant)
    all_biomes = Biome(sum({biome for other in relevant for biome in other.biomes & ~WHOLE_FLAGS}))
    named = {other.name for other in relevant}
    tests = [
        _Test(PLACEMENT, condition, wanted, biomes=all_biomes, reach=WHOLE_WORLD, variant=position, relevant=named)
    ]
    # Each row and column that a sector spans holds one of its edge cells, so none of its cells is farther from
    # their mean than half their number. A window with that margin therefore holds every candidate whole.
    reach = _reach(condition.within_m + variant.edge_count[1] / 2 * CELL_M)
    if wanted and reach < WHOLE_WORLD:
        near = Biome(sum(biome for biome in biomes if NEAREST_M[biome] < reach * CELL_M * math.sqrt(2)))
        tests.append(_Test(OUTLINE, condition, wanted, biomes=near, reach=reach, variant=position))
    return tests


def _biome_test(condition: Condition, wanted: bool) -> _Test:
    biome = Biome.from_name(condition.name)
    if not condition.area_ha and condition.count == 1:
        margin_m = 0.0  # One cell of land is enough, so it does not matter where its sector ends.
    else:
        margin_m = math.inf if biome in WHOLE_FLAGS else _AREA_MARGIN_M
    return _Test(LAND, condition, wanted, biomes=biome, reach=_reach(condition.within_m + margin_m))


@functools.lru_cache(maxsize=512)
def plan_of(query: Query) -> Plan:
    """Return the screen's tests for a query."""
    tests = []
    for wanted, conditions in ((True, query.want), (False, query.avoid)):
        for condition in conditions:
            if condition.walkable and not wanted:
                continue  # The screen cannot be sure of it. When wanted, it is screened as if it were not there.
            if condition.kind == VARIANT:
                tests += _variant_tests(query.table, condition, wanted)
            elif condition.kind == BIOME:
                tests.append(_biome_test(condition, wanted))
    tests.sort(key=lambda test: test.kind)
    relevant = np.array([[variant.name in test.relevant for variant in query.table] for test in tests], np.bool_)
    return Plan(
        tests=record_array(_TEST, map(_Test.row, tests)),
        relevant=relevant.reshape(len(tests), len(query.table)),
        rules=variant_rules_of(query.table),
        worldgen_version=query.worldgen_version,
    )


def needs_patches(plan: Plan) -> bool:
    """Return whether any test reads a biome that the patch noises shape."""
    return any(biome.index not in NEED_NO_PATCHES for flags in plan.tests["biomes"].tolist() for biome in Biome(flags))
