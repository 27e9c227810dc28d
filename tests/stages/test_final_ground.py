import numpy as np
import pytest

from worldgen.game.seeds import stable_hash
from worldgen.game.tables.shaping import location_modifiers
from worldgen.game.zones import zone_of
from worldgen.stages.final_ground import MARK, UNTOUCHED, ground_mesh
from worldgen.stages.surface import surface_heights, surface_of

X, Z = -1984, -576  # The middle of a zone.


def marks(*rows):
    return np.array([(stable_hash(prefab), *rest) for prefab, *rest in rows], MARK)


def heights(world, x=X, z=Z, **works):
    mesh = ground_mesh(world.stages, zone_of(x - 64, z), zone_of(x, z + 64), UNTOUCHED._replace(**works))
    return lambda east, north: mesh.heights[int(z + north - mesh.south_m), int(x + east - mesh.west_m)]


def test_the_seeds_temple_smooths_the_blended_ground(world):
    (temple,) = world.locations("StartTemple")
    x, z = round(temple.x), round(temple.z)
    surface = surface_of(world.stages, zone_of(x - 64, z - 64), 3, 3)
    origin_m, near_m, far_m = surface_heights(
        surface, np.array([temple.x, x - 10, x]), np.array([temple.z, z, z + 20.0])
    )
    shaped = heights(world, x, z)
    # The specification's example, in which 0.0512 and 0.8192 of 2 m are left.
    assert shaped(-10, 0) == pytest.approx(origin_m + (near_m - origin_m) * 0.0256, abs=1e-4)
    assert shaped(0, 20) == pytest.approx(origin_m + (far_m - origin_m) * 0.4096, abs=1e-4)
    assert abs(far_m - origin_m) > 0.05


def test_a_saved_heading_turns_a_modifier(world):
    prefab, modifier = next(
        (prefab, own[-1])
        for prefab, own in location_modifiers().items()
        if own and abs(own[-1].at[2]) > 2 and all(other.order < own[-1].order for other in own[:-1])
    )
    east, north = (int(np.floor(value + 0.5)) for value in (modifier.at[2], -modifier.at[0]))
    turned = heights(world, locations=marks((prefab, X, 300, Z, 90)))
    assert turned(east, north) == pytest.approx(300 + modifier.at[1] + modifier.level_offset)
    assert heights(world, locations=marks((prefab, X, 300, Z, 270)))(east, north) != pytest.approx(turned(east, north))


def test_old_tools_and_edits_keep_within_their_limits(world):
    plain = heights(world)
    base_m = plain(0, 0)
    raised, path = ("raise", X, base_m + 3, Z, 0), ("mud_road", X, base_m + 30, Z, 0)
    assert heights(world, strokes=marks(raised))(1, 1) == pytest.approx(base_m + 3.5)
    assert heights(world, strokes=marks(("raise", X, base_m + 30, Z, 0)))(0, 0) == pytest.approx(base_m + 8)
    assert heights(world, strokes=marks(path, path))(0, 0) == pytest.approx(base_m + 1)
    assert heights(world, strokes=marks(raised, path))(0, 0) == pytest.approx(base_m + 4.5)
    edits = {zone_of(X, Z): (np.array([65 * 32 + 32, 65 * 33 + 30]), np.array([8.0, -2]))}
    edited = heights(world, strokes=marks(raised), edits=edits)
    assert (edited(0, 0), edited(-2, 1), edited(5, 5)) == pytest.approx((base_m + 8, plain(-2, 1) - 2, plain(5, 5)))
