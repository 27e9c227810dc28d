import math

import numba
import numpy as np
import plain
import pytest
from scipy.spatial.transform import Rotation

from worldgen import draw_map, load_variant_table, zone_vegetation
from worldgen.base import datafiles
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.vegetation import vegetation_entries
from worldgen.game.zones import zone_of
from worldgen.stages.surface import spot_at, surface_of
from worldgen.vegetation.footprints import shipped_footprints
from worldgen.vegetation.scatter import Scatterer, scatter

ENTRIES = vegetation_entries(load_variant_table())
FOOTPRINTS = shipped_footprints()
ground = numba.njit(lambda surface, x, z: spot_at(surface, x, z))


def test_no_group_is_centred_where_it_does_not_belong(world):
    table, added = {variant.name: variant for variant in world.variant_table}, set()
    there = {p.sector: [q.variant for q in world.placements if q.sector == p.sector] for p in world.placements}
    for placement in {placement.variant: placement for placement in world.placements}.values():
        i, j = zone_of(*placement.go_to)
        objects = scatter(world.stages, (i - 3, j - 3), 7, 7)
        for position in np.unique(objects["entry"]).tolist():
            entry, members = ENTRIES[position], objects[objects["entry"] == position]
            reach = entry.group_radius_m if entry.group_size[1] > 1 else 0  # A lone object is its group's centre.
            steps = np.linspace(-reach, reach, int(reach / 5) + 2)
            around = world.stages.sectors_at(members["x"] + steps[:, None], members["z"] + steps[:, None, None])
            allowed = [
                sector
                for sector in np.unique(around).tolist()
                if entry.source in ("base", *there.get(sector, ()))
                and not any(entry.name in table[name].blocked_vegetation for name in there.get(sector, ()))
            ]
            assert np.isin(around, allowed).any(axis=(0, 1)).all(), entry.name
            added.add(entry.source)
    assert len(added) > 18


def plain_surface(world, zone):
    """The meshes around a zone, shaped vertex by vertex from the table."""
    surface, table = surface_of(world.stages, (zone[0] - 1, zone[1] - 1), 3, 3), datafiles.read_json("shaping.json")
    row, v, column, u = np.indices(surface.heights.shape)
    x, z, steps = surface.west_m + 64 * column + u, surface.south_m + 64 * row + v, []
    for place in world.locations():
        if max(abs(place.x - 64 * zone[0]), abs(place.z - 64 * zone[1])) < 96 and not place.candidate:
            origin = 30 if place.prefab in table["floating"] else ground(surface, place.x, place.z).height_m
            for own in table["locations"][place.prefab] or ():
                if place.prefab in table["never_turned"] or own["at"][::2] == [0, 0]:
                    steps.append((own["order"], math.hypot(place.x, place.z), place, origin, own))
    for _, _, place, origin, own in sorted(steps, key=lambda step: step[:2]):
        east, north = x - math.floor(place.x + own["at"][0] + 0.5), z - math.floor(place.z + own["at"][2] + 0.5)
        target, away, heights = origin + own["at"][1] + own["level_offset"], np.hypot(east, north), surface.heights
        if own["level_radius"] is not None:
            square = np.maximum(abs(east), abs(north)) <= math.ceil(own["level_radius"])
            heights[square if own["square"] else away <= own["level_radius"]] = target
        if own["smooth_radius"]:
            heights += (target - heights) * (1 - (away / own["smooth_radius"]) ** own["power"]).clip(0)
    return surface


class PlainZone:
    """One zone, draw by draw."""

    def __init__(self, world, zone):
        self.world, self.zone, self.surface, self.blocked = world, zone, plain_surface(world, zone), 0
        self.capsules, self.cleared = np.zeros((0, 5)), (0, 0, 0)  # x and z of both ends, and the radius.
        for place in world.locations():
            if zone_of(place.x, place.z) == zone and not place.candidate:
                kind = next(kind for kind in location_types() if kind.prefab == place.prefab)
                self.cleared = place.x, place.z, kind.outer_radius_m * kind.clears_vegetation
                self.capsules = np.array([[place.x, place.z] * 2 + [FOOTPRINTS.location_radii_m.get(kind.prefab, 0)]])

    def is_free(self, x, z):
        start, end = (self.capsules[:, k] + 1j * self.capsules[:, k + 1] for k in (0, 2))
        share = (((complex(x, z) - start) * (end - start).conj()).real / (abs(end - start) ** 2 + 1e-12)).clip(0, 1)
        free = (abs(start + share * (end - start) - complex(x, z)) >= self.capsules[:, 4]).all()
        self.blocked += not free
        return free

    def add(self, prefab, x, z, scale, turn):
        for capsule in np.array(FOOTPRINTS.shapes.get(prefab, [])) * scale:
            ends = (turn @ capsule[:6].reshape(2, 3).T).T[:, ::2] + [x, z]
            self.capsules = np.vstack([self.capsules, [*ends.ravel(), capsule[6]]])

    def run(self, entry):
        world, surface, cleared, placed, r = self.world, self.surface, self.cleared, [], plain.r
        rng = plain.Generator(world.seed + 4271 * self.zone[0] + 9187 * self.zone[1] + stable_hash(entry.prefab))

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
            (cx, cz), before = (rng.real(64 * k - reach, 64 * k + reach) for k in self.zone), len(placed)
            for member in range(whole(*entry.group_size)):
                angle, away = (rng.unit() * 2 * math.pi, rng.real(0, entry.group_radius_m)) if member else (0, 0)
                x, z, heading, scale = (
                    cx + away * math.sin(angle),
                    cz + away * math.cos(angle),
                    whole(0, 359),
                    rng.real(*entry.scale),
                )
                about_x, about_z = (rng.real(-entry.lean_deg, entry.lean_deg) for _ in range(2))
                spot = ground(surface, x, z)
                if (
                    (not entry.needs_free_spot or self.is_free(x, z))
                    and spot.biome & entry.biomes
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
                    placed.append((x, (30 if entry.floats else spot.height_m) + entry.lift_m, z))
                    turn = Rotation.from_euler("zxy", [about_z, about_x, heading], degrees=True).as_matrix()
                    if entry.follow_ground_chance > 0 and rng.unit() <= entry.follow_ground_chance:
                        up = np.array([-spot.rise_x, 1, -spot.rise_z]) * spot.upright
                        ahead = np.cross(up, Rotation.from_euler("y", heading, degrees=True).apply([0, 0, 1]))
                        ahead /= np.linalg.norm(ahead)
                        turn = np.column_stack([np.cross(up, ahead), up, ahead])
                    self.add(entry.prefab, x, z, scale, turn)
                    for _ in range(entry.creation_draws):
                        rng.step()
            groups += len(placed) > before
            if groups >= target:
                break
        return placed


PLACES = [(0, -700), (-2000, -600), (-258, -2490), (2430, -1086), (0, -9200), (-1000, 9000)]
AT_LOCATIONS = ["StartTemple", "WoodHouse2", "Crypt2", "CharredTowerRuins3", "Mistlands_Harbour1"]


@pytest.mark.parametrize("place", PLACES + AT_LOCATIONS, ids=str)
def test_draws_ground_and_free_spots_equal_the_plain_form(world, place):
    if place in AT_LOCATIONS:
        place = next((at.x, at.z) for at in world.locations(place) if not world.variants_at(at.x, at.z))
    zone = PlainZone(world, zone_of(*place))
    objects = scatter(world.stages, zone.zone, 1, 1)
    assert len(objects) > 3
    for position, entry in enumerate(ENTRIES):
        if entry.source == "base" and (zone.surface.corner_biomes[1, 1] & entry.biomes).any():
            ours = objects[objects["entry"] == position][["x", "y", "z"]].tolist()
            assert np.ravel(ours) == pytest.approx(np.ravel(zone.run(entry)), abs=0.01), entry.name
    assert zone.blocked or place != PLACES[0]


@pytest.mark.parametrize("prefab", ["rock4_copper", "MineRock_Tin", "RaspberryBush", "Pickable_Mushroom"])
def test_running_only_what_an_entry_needs_changes_nothing(world, prefab):
    zones, wanted = (
        np.argwhere(np.ones((14, 14))) + np.array([-30, -40]),
        [at for at, e in enumerate(ENTRIES) if e.prefab == prefab],
    )
    everything, some = (Scatterer(world.stages, own).objects_in(zones) for own in (None, wanted))
    assert len(some) > 5
    assert some.tolist() == everything[np.isin(everything["entry"], wanted)].tolist()


def test_a_zone_is_the_same_alone_and_in_a_block(world):
    alone = np.concatenate([scatter(world.stages, (-21 + i, -34 + j), 1, 1) for j in range(2) for i in range(3)])
    assert sorted(scatter(world.stages, (-21, -34), 3, 2).tolist()) == sorted(alone.tolist())


def test_the_mesh_blends_the_biomes_of_its_corners(world):
    surface, blended = surface_of(world.stages, (-26, -38), 8, 8), 0
    for x, z in np.random.default_rng(0).integers((-1690, -2460), (-1190, -1960), (150, 2)).astype(float):
        west, south = (64 * k - 32 for k in zone_of(x, z))
        corners = np.uint8([world.biome(west + dx, south + dz).index for dz in (0, 64) for dx in (0, 64)])
        heights = world.stages.ground_at(np.float32([x] * 4), np.float32([z] * 4), corners).height_m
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
