"""Turning a query into the screen's tests."""

import functools
import math
from collections.abc import Collection, Iterable
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array2, record_array, record_type
from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.catalogue import resolve_variant
from worldgen.game.grid import CELL_HA, CELL_M
from worldgen.game.rings import NEAREST_M
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.seedsearch.prefilter.masks import NEED_NO_PATCHES, WHOLE_WORLD
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.query.terms import Term
from worldgen.seedsearch.query.world_protocol import SectorRequirement
from worldgen.variants.assign import VariantRules, variant_rules_of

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
USUALLY_DROWNED = 3  # How many Swamp sectors in a row rivers are thought to sink at most.


class PrefilterTests(NamedTuple):
    """A query as the screen's kernels read it."""

    tests: Annotated[Array, _TEST]
    relevant: Array2[np.bool_]  # [test, variant]: whose placements can affect the outcome. The others only shuffle.
    rules: VariantRules
    worldgen_version: int


class AnyOfTests(NamedTuple):
    """A seed clears it by passing all tests of any one way. Otherwise it fails a condition."""

    label: str  # Of that condition.
    ways: list[list[int]]  # Positions in `PrefilterTests.tests`.


class _Test(NamedTuple):
    """A test before it is packed into `_TEST`."""

    kind: int
    need: SectorRequirement
    wanted: bool
    biomes: Biome
    reach: int
    variant: int = 0
    relevant: Collection[str] = ()  # Names of variants.

    def row(self) -> dict[str, object]:
        land_cells = math.ceil(round(self.need.area_ha / CELL_HA, 6))
        return self._asdict() | {"count": self.need.count, "land_cells": land_cells, "within_m": self.need.within_m}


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


@functools.lru_cache(maxsize=256)
def deciding_variants(table: VariantTable, name: str) -> tuple[Variant, ...]:
    """Return the variants whose placements decide those of one, or none if the atlas cannot settle them."""
    relevant = _relevant(table, resolve_variant(table, name))
    return tuple(relevant) if all(map(_can_screen, relevant)) else ()


def biomes_of(variants: Iterable[Variant]) -> Biome:
    return Biome(sum({biome for variant in variants for biome in variant.biomes & ~WHOLE_FLAGS}))


def reach_of(metres: float) -> int:
    """Return how many cells from the centre a window must reach to hold a distance."""
    return math.ceil(min(metres / CELL_M + 1, WHOLE_WORLD))


def _variant_tests(table: VariantTable, name: str, need: SectorRequirement, wanted: bool) -> list[_Test]:
    if not (relevant := deciding_variants(table, name)):
        return []
    variant, named = relevant[0], {other.name for other in relevant}
    position = table.index(variant)
    placed = _Test(PLACEMENT, need, wanted, biomes_of(relevant), reach=WHOLE_WORLD, variant=position, relevant=named)
    # Each row and column that a sector spans holds one of its edge cells, so none of its cells is farther from
    # their mean than half their number. A window with that margin therefore holds every candidate whole.
    reach = reach_of(need.within_m + variant.edge_count[1] / 2 * CELL_M)
    if not wanted or reach == WHOLE_WORLD:
        return [placed]
    near = Biome(sum(biome for biome in biomes_of([variant]) if NEAREST_M[biome] < reach * CELL_M * math.sqrt(2)))
    return [_Test(OUTLINE, need, wanted, biomes=near, reach=reach, variant=position), placed]


def _tests_for(table: VariantTable, need: SectorRequirement, wanted: bool) -> list[_Test]:
    if need.variant is not None:
        return _variant_tests(table, need.variant, need, wanted)
    assert need.biome
    if not need.area_ha and need.count == 1:
        margin_m = 0.0  # One cell of land is enough, so it does not matter where its sector ends.
    else:
        margin_m = math.inf if need.biome in WHOLE_FLAGS else _AREA_MARGIN_M
    return [_Test(LAND, need, wanted, biomes=need.biome, reach=reach_of(need.within_m + margin_m))]


def _term_tests(query: Query, term: Term, wanted: bool) -> list[_Test]:
    needs = term.needs_if_wanted(query.start_m) if wanted else filter(None, [term.need_if_avoided(query.start_m)])
    return [test for need in needs for test in _tests_for(query.table, need, wanted)]


@functools.lru_cache(maxsize=512)
def plan_of(query: Query) -> tuple[PrefilterTests, list[AnyOfTests]]:
    """Return the screen's tests for a query, and how their outcomes are combined."""
    tests: list[_Test] = []
    groups = []
    for label, condition in query.checks:
        ways = []
        for term in condition.terms:
            term_tests = _term_tests(query, term, condition.wanted)
            ways.append(list(range(len(tests), len(tests) + len(term_tests))))
            tests += term_tests
        if len(ways) == 1:  # Each test on its own, so that the cheap ones of all conditions come first.
            groups += [AnyOfTests(label, [[position]]) for position in ways[0]]
        elif all(ways):
            groups.append(AnyOfTests(label, ways))
    relevant = np.array([[variant.name in test.relevant for variant in query.table] for test in tests], np.bool_)
    plan = PrefilterTests(
        tests=record_array(_TEST, map(_Test.row, tests)),
        relevant=relevant.reshape(len(tests), len(query.table)),
        rules=variant_rules_of(query.table),
        worldgen_version=query.worldgen_version,
    )
    return plan, sorted(groups, key=lambda group: max(tests[way[-1]].kind for way in group.ways))


@functools.lru_cache(maxsize=512)
def needs_patches(query: Query) -> bool:
    """Return whether a query is known to read a biome that the patch noises shape."""
    read = [*plan_of(query)[0].tests["biomes"].tolist(), *(term.sites.biomes for term in query.terms() if term.sites)]
    return any(biome.index not in NEED_NO_PATCHES for flags in read for biome in Biome(flags))
