"""Whether an ordinary `World` meets a query. This, not the screen, is what the conditions mean."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from worldgen.game.biomes import Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_HA, OUTSIDE_GRID_HEIGHT_M, SEA_LEVEL_M
from worldgen.seedsearch.query.conditions import BIOME, KINDS, LOCATION, VARIANT, Condition
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Hit, Match
from worldgen.variants import placements
from worldgen.variants.cells import cells_of
from worldgen.world import World, stages_of
from worldgen.world.reach import WALK, walk_to


def _variant_matches(world: World, condition: Condition) -> Iterator[Match]:
    stages = stages_of(world)
    near = [
        (variant, number)
        for variant, number in stages.placed
        if variant.name == condition.name and world.sectors[number].distance_m <= condition.within_m
    ]
    if not near:
        return
    for found in placements.describe(near, world.sectors, world.sector_grid, stages.cell_heights):
        go_to = found.go_to if found.land_ha >= condition.area_ha else None
        if go_to and condition.walkable:
            rows, columns = cells_of(world.sector_grid, [found.sector])[found.sector]
            go_to = walk_to(stages.reach_grid, rows, columns, go_to)
        if go_to:
            yield Match(
                str(condition), condition.name, found.distance_m, go_to, sector=found.sector, land_ha=found.land_ha
            )


def _location_matches(world: World, condition: Condition) -> Iterator[Match]:
    for location in world.locations(condition.name):
        distance_m = math.hypot(location.x, location.z)
        if distance_m <= condition.within_m and (
            not condition.walkable or world.reach(location.x, location.z) == "walk"
        ):
            yield Match(str(condition), location.name, distance_m, (location.x, location.z))


def _biome_matches(world: World, condition: Condition) -> Iterator[Match]:
    biome = Biome.from_name(condition.name)
    numbers = [
        sector.number for sector in world.sectors if sector.biome == biome and sector.area_ha >= condition.area_ha
    ]
    for number, (rows, columns) in cells_of(world.sector_grid, numbers).items():
        x, z = AXIS_M[columns].astype(np.float64), AXIS_M[rows].astype(np.float64)
        distances_m = np.sqrt(x * x + z * z)
        if distances_m.min() > condition.within_m:
            continue
        heights_m = stages_of(world).cell_heights(rows, columns)
        land = heights_m > OUTSIDE_GRID_HEIGHT_M if biome == Biome.OCEAN else heights_m >= SEA_LEVEL_M
        land_ha = round(int(land.sum()) * CELL_HA, 4)
        if condition.walkable:
            land &= stages_of(world).reach_grid[rows, columns] == WALK
        nearest = np.argmin(np.where(land, distances_m, np.inf))
        if land[nearest] and distances_m[nearest] <= condition.within_m and land_ha >= condition.area_ha:
            go_to = float(x[nearest]), float(z[nearest])
            yield Match(
                str(condition), condition.name, float(distances_m[nearest]), go_to, sector=number, land_ha=land_ha
            )


def matches(world: World, condition: Condition) -> list[Match]:
    """Return the nearest matches that meet a condition, or none if there are too few."""
    find = {VARIANT: _variant_matches, BIOME: _biome_matches, LOCATION: _location_matches}[condition.kind]
    nearest = sorted(find(world, condition), key=lambda match: match.distance_m)[: condition.count]
    return nearest if len(nearest) == condition.count else []


def judge(world: World, query: Query) -> Hit | None:
    """Return the hit that a world is, if it is one."""
    found: dict[Condition, list[Match]] = {}
    asked = [(condition, True) for condition in query.want] + [(condition, False) for condition in query.avoid]
    asked += [(replace(condition, walkable=False), True) for condition in query.want if condition.walkable]
    for condition, wanted in sorted(asked, key=lambda pair: (pair[0].walkable, KINDS.index(pair[0].kind))):
        found[condition] = matches(world, condition)
        if bool(found[condition]) != wanted:
            return None
    return Hit(world.seed_text, world.seed, tuple(match for condition in query.want for match in found[condition]))
