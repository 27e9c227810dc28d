"""Placing, which runs ahead and works in lanes, against the game's attempts made one point at a time."""

import math
import random

import numpy as np
import pytest
from plain import Generator, r

from worldgen import World
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.locations import location_types
from worldgen.game.zones import zone_of

TYPES = [kind for kind in location_types() if len(kind.biomes) == 1 and not (kind.from_centre or kind.surroundings)]
# These seldom find a place, stand at a zone's centre, keep near their kin, need a steep place or belong to a variant.
HARD = "TarPit1", "MountainWell1", "Crypt4", "NorthVillage", "StoneTowerRuins05", "TrollCave02", "SwampHut1_1"
ATTEMPTS = 700


def within(value, limits):
    return limits[0] <= value <= limits[1]


def relief_m(world, generator, x, z, radius_m):
    xs, zs = [], []
    for _ in range(10):
        angle, radius = generator.real(0, r(6.2831855)), r(math.sqrt(generator.real(0, 1)))
        xs.append(r(x + r(r(r(math.cos(angle)) * radius) * radius_m)))
        zs.append(r(z + r(r(r(math.sin(angle)) * radius) * radius_m)))
    return np.ptp(world.height(xs, zs))


def is_of_kind(world, i, j, kind):
    biomes = world.biome(64.0 * np.arange(i - 1, i + 2), 64.0 * np.arange(j - 1, j + 2)[:, None])
    return kind in ("any", "median" if (biomes == biomes[1, 1]).all() else "edge")


def has_kin_closer(kind, group, placed, point, metres):
    name = getattr(kind, group)
    kin = [at for other, at in placed if other is kind or (name and getattr(other, group) == name)]
    return any(r(math.sqrt(sum(r(a - b) ** 2 for a, b in zip(at, point, strict=True)))) < metres for at in kin)


def try_point(world, kind, generator, i, j, placed):
    margin_m = r(32 - r(max(kind.outer_radius_m, kind.inner_radius_m)))
    x, z = (r(64 * zone + generator.real(-margin_m, margin_m)) for zone in (i, j))
    y, mask = map(float, world.stages.ground_at(np.array(x, np.float32), np.array(z, np.float32)))
    if not (
        within(r(math.sqrt(r(x * x + z * z))), kind.ring_m)
        and within(r(y - 30), np.float32(kind.altitude_m))
        and world.stages.biome_at(x, z) in kind.biomes
        and (not kind.forest or within(world.forest_factor(x, z), np.float32(kind.forest)))
        and within(relief_m(world, generator, x, z, r(kind.outer_radius_m)), kind.relief_m)
    ):
        return None
    variants = world.stages.variants_of(world.stages.sector_at(x, z).number)
    passes = (
        not has_kin_closer(kind, "apart_group", placed, (x, y, z), kind.apart_m)
        and (not kind.near_m or has_kin_closer(kind, "near_group", placed, (x, y, z), kind.near_m))
        and (kind.mask[0] <= 0 or mask > r(kind.mask[0]))
        and (kind.mask[1] >= 1 or mask < r(kind.mask[1]))
        and kind.belongs(variants)
        and not kind.blockers(variants)
    )
    return (x, y, z) if passes else None


def first_attempts(world, kind):
    """Return the positions that a type's first attempts give, after the world's own earlier types."""
    placer, generator = world.stages.placer, Generator(world.seed + stable_hash(kind.prefab))
    placed = [(other, row[1:]) for other in location_types()[: kind.order] for row in placer.rows_of(other).tolist()]
    occupied, earlier = {zone_of(x, z) for _, (x, _, z) in placed}, len(placed)
    cells = placer._lists.cells(kind.biomes, on_land=kind.altitude_m[0] >= 0)
    for _ in range(ATTEMPTS):
        row, column = divmod(int(cells[generator.step() % len(cells)]), 2048)
        zone = zone_of(12 * (column - 1024) + 6, 12 * (row - 1024) + 6)
        if zone not in occupied and is_of_kind(world, *zone, kind.zone_kind):
            points = (try_point(world, kind, generator, *zone, placed) for _ in range(6))
            if point := next(filter(None, points), None):
                occupied.add(zone)
                placed.append((kind, point))
                if len(placed) - earlier == kind.quantity:
                    break
    return [point for _, point in placed[earlier:]]


@pytest.mark.parametrize("seed", [11, -987654])
def test_the_first_locations_of_a_type_are_those_of_plain_attempts(seed):
    world, compared = World(seed), 0
    for kind in [kind for kind in TYPES if kind.prefab in HARD] + random.Random(seed).sample(TYPES, 8):
        expected = first_attempts(world, kind)
        ours = [(found.x, found.y, found.z) for found in world.stages.placer.locations_of(kind)]
        assert ours[: len(expected)] == expected, kind.prefab
        compared += len(expected)
    assert compared > 300
