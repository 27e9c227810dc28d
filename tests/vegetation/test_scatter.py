import math

import numba
import numpy as np
import plain
import pytest

from worldgen import draw_map, load_variant_table, zone_vegetation
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.vegetation import vegetation_entries
from worldgen.game.zones import zone_of
from worldgen.vegetation.scatter import _clearings, scatter
from worldgen.world import stages_of
from worldgen.world.surface import spot_at, surface_of

ENTRIES = vegetation_entries(load_variant_table())
ground = numba.njit(lambda surface, x, z: spot_at(surface, x, z))


def test_no_group_is_centred_where_it_does_not_belong(world):
    table, added = {variant.name: variant for variant in world.variant_table}, set()
    for placement in {placement.variant: placement for placement in world.placements}.values():
        i, j = zone_of(*placement.go_to)
        objects = scatter(stages_of(world), (i - 3, j - 3), 7, 7)
        sectors = stages_of(world).sectors_at(objects["group_x"], objects["group_z"])
        for position, sector in set(zip(objects["entry"].tolist(), sectors.tolist(), strict=True)):
            entry, there = ENTRIES[position], [p.variant for p in world.placements if p.sector == sector]
            assert entry.source in ("base", *there)
            assert not any(entry.name in table[name].blocked_vegetation for name in there)
            added.add(entry.source)
    assert len(added) > 18


def plain_entry(world, surface, entry, zone, cleared):
    """One base entry in one zone, draw by draw."""
    rng, placed, r = (
        plain.Generator(world.seed + 4271 * zone[0] + 9187 * zone[1] + stable_hash(entry.prefab)),
        [],
        plain.r,
    )

    def whole(low, high):
        return low + rng.step() % (high + 1 - low)

    def inside(value, limits):
        return limits is None or r(limits[0]) <= value <= r(limits[1])

    def relief(x, z):
        heights = []
        for _ in range(10):
            angle, reach = rng.real(0, r(6.2831855)), math.sqrt(rng.real(0, 1)) * entry.relief_radius_m
            heights.append(ground(surface, x + math.cos(angle) * reach, z + math.sin(angle) * reach).height_m)
        return max(heights) - min(heights)

    target = whole(*map(int, entry.groups)) if entry.groups else int(rng.unit() <= entry.one_group_chance)
    groups, reach = 0, 32 - entry.group_radius_m
    for _ in range(target * (50 if entry.insist else 1)):
        (cx, cz), before = (rng.real(64 * k - reach, 64 * k + reach) for k in zone), len(placed)
        for member in range(whole(*entry.group_size)):
            angle, away = (rng.unit() * 2 * math.pi, rng.real(0, entry.group_radius_m)) if member else (0, 0)
            x, z = cx + away * math.sin(angle), cz + away * math.cos(angle)
            for _ in range(4):
                rng.step()
            spot = ground(surface, x, z)
            if (
                spot.biome & entry.biomes
                and entry.zone_kind in ("any", "median" if spot.zone_kind == 2 else "edge")
                and inside(spot.height_m - 30, entry.altitude_m)
                and inside(spot.mask, entry.mask)
                and inside(spot.sea_depth_m, entry.ocean_depth_m)
                and inside(math.degrees(math.acos(spot.upright)), entry.tilt_deg)
                and (entry.relief_m is None or inside(relief(x, z), entry.relief_m))
                and math.hypot(x, z) >= entry.centre_distance_m[0]
                and inside(world.forest_factor(x, z), entry.forest)
                and max(abs(x - cleared[0]), abs(z - cleared[1])) >= cleared[2]
            ):
                placed.append((x, z))
                for _ in range((entry.follow_ground_chance > 0) + entry.creation_draws):
                    rng.step()
        groups += len(placed) > before
        if groups >= target:
            break
    return placed


@pytest.mark.parametrize("place", [(0, -700), (-2000, -600), (-258, -2490), (2430, -1086), (0, -9200), (-1000, 9000)])
def test_seeding_and_draw_order_equal_the_plain_form(world, place):
    zone = zone_of(*place)
    surface, objects = (
        surface_of(stages_of(world), (zone[0] - 1, zone[1] - 1), 3, 3),
        scatter(stages_of(world), zone, 1, 1),
    )
    assert len(objects) > 10
    cleared = _clearings(stages_of(world)).get(zone, (0, 0, 0))
    for position, entry in enumerate(ENTRIES):
        if entry.source == "base" and (surface.corner_biomes[1, 1] & entry.biomes).any():
            ours = objects[objects["entry"] == position][["x", "z"]].tolist()
            assert np.ravel(ours) == pytest.approx(
                np.ravel(plain_entry(world, surface, entry, zone, cleared)), abs=0.01
            )


def test_a_zone_is_the_same_alone_and_in_a_block(world):
    alone = np.concatenate([scatter(stages_of(world), (-21 + i, -34 + j), 1, 1) for j in range(2) for i in range(3)])
    assert scatter(stages_of(world), (-21, -34), 3, 2).tobytes() == alone.tobytes()


def test_the_mesh_blends_the_biomes_of_its_corners(world):
    surface, blended = surface_of(stages_of(world), (-26, -38), 8, 8), 0
    for x, z in np.random.default_rng(0).integers((-1690, -2460), (-1190, -1960), (150, 2)).astype(float):
        west, south = (64 * k - 32 for k in zone_of(x, z))
        corners = np.uint8([world.biome(west + dx, south + dz).index for dz in (0, 64) for dx in (0, 64)])
        heights = stages_of(world).ground_at(np.float32([x] * 4), np.float32([z] * 4), corners).height_m
        east, north = (3 * t**2 - 2 * t**3 for t in ((x - west) / 64, (z - south) / 64))
        expected = np.outer([1 - north, north], [1 - east, east]).ravel() @ heights
        assert ground(surface, x, z).height_m == pytest.approx(expected, abs=1e-4)
        blended += abs(expected - world.height(x, z)) > 0.1
    assert blended > 5


def test_the_zones_entries(world, cli):
    found = zone_vegetation(world, -1308, -2100)
    assert [(change.entry, change.source) for change in found.removed] == [("beech1_meadows", "Birch Meadows")]
    assert {growth.source for growth in found.entries if growth.count} == {"base", "Mushroom", "Birch Meadows"}
    answer = cli("vegetation", "--seed", "HHcLC5acQt", -1308, -2100, "--json").json
    assert (len(answer["entries"]), answer["accuracy"]["positions"]) == (len(found.entries), "approximate")


def test_the_layer_draws_the_objects(world):
    views = [
        np.asarray(draw_map(world, size=400, centre=(0, -700), radius=60, layer=layer))
        for layer in ("vegetation", "biomes")
    ]
    assert views[0][:400, :400].std(axis=(0, 1)).mean() > 1.2 * views[1][:400, :400].std(axis=(0, 1)).mean()
