"""The parts of the map that are the same in every world: its edge, the Ashlands, the Deep North and their moats.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import Floats, Mask, any_lane, f32, splat, where
from worldgen.game.rings import BORDER_CENTRE_M, BORDER_RADIUS_M, WOBBLE_M
from worldgen.terrain.arithmetic import clamp, ease, length
from worldgen.terrain.trigonometry import rounded_angle, rounded_sine

MOAT_WIDTH_M = 400.0


@routine
def wobble(x: Floats, z: Floats, wanted: Mask) -> Floats:
    """Return the metres by which borders wave, in the wanted lanes; 0 in the others."""
    if not any_lane(wanted):
        return splat(0.0)
    angle = rounded_angle(x, z, wanted)  # The game passes x first.
    return where(wanted, rounded_sine(f32(angle * 20.0), wanted) * WOBBLE_M, 0.0)


@inline
def near(distance_m: Floats, radius_m: float, margin_m: float) -> Mask:
    """Return where the wobble can bring a circle within the margin of a point."""
    return abs(distance_m - radius_m) <= margin_m + WOBBLE_M + 1.0


@routine
def wobble_beside(x: Floats, z: Floats, beyond_m: Floats) -> Floats:
    """Return a wobble that is good enough to compare with `beyond_m`, the distance past a circle.

    sin(20 a) is a polynomial in sin(4 a), which is much quicker and comes within 1 mm of the game's rounded
    value. Only where the comparison is closer than 2 cm is the game's own value computed.
    """
    squared = x * x + z * z + 1e-30
    sine_4a = 4.0 * x * z * (z * z - x * x) / (squared * squared)
    square = sine_4a * sine_4a
    estimate = sine_4a * (5.0 + square * (16.0 * square - 20.0)) * WOBBLE_M
    in_doubt = abs(beyond_m - estimate) < 0.02
    return where(in_doubt, wobble(x, z, in_doubt), estimate) if any_lane(in_doubt) else estimate


@inline
def _may_reach_border(x: Floats, shifted_z: Floats, margin_m: float) -> bool:
    inner_m = BORDER_RADIUS_M - margin_m - WOBBLE_M - 1.0
    return any_lane(x * x + shifted_z * shifted_z > inner_m * inner_m)


@inline
def in_ashlands(x: Floats, z: Floats) -> Mask:
    shifted_z = f32(z - BORDER_CENTRE_M)
    if not _may_reach_border(x, shifted_z, 0.0):
        return splat(False)
    distance_m = length(x, shifted_z)
    return distance_m > BORDER_RADIUS_M + wobble_beside(x, z, distance_m - BORDER_RADIUS_M)


@inline
def in_north(x: Floats, z: Floats) -> Mask:
    """Return which points lie beyond the Deep North's border. The game rounds more here than for the Ashlands."""
    shifted_z = f32(z + BORDER_CENTRE_M)
    if not _may_reach_border(x, shifted_z, 0.0):
        return splat(False)
    distance_m = length(x, shifted_z)
    return distance_m > f32(BORDER_RADIUS_M + f32(wobble_beside(x, z, distance_m - BORDER_RADIUS_M)))


@routine
def _moat(x: Floats, z: Floats, shifted_z: Floats) -> Floats:
    distance_m = length(x, shifted_z)
    in_reach = near(distance_m, BORDER_RADIUS_M, MOAT_WIDTH_M)
    if not any_lane(in_reach):
        return splat(1.0)
    border_m = BORDER_RADIUS_M + wobble(x, z, in_reach)
    return ease(0.0, 1.0, f32(clamp(abs(distance_m - border_m) / MOAT_WIDTH_M)))


@inline
def height_scale_m(x: Floats, z: Floats) -> Floats:
    """Return the metres per unit of shape: 200, falling to 0 along the two borders."""
    scale_m = splat(200.0)
    for shift_m in (-BORDER_CENTRE_M, BORDER_CENTRE_M):
        shifted_z = f32(z + shift_m)
        if _may_reach_border(x, shifted_z, MOAT_WIDTH_M):
            scale_m *= _moat(x, z, shifted_z)
    return f32(scale_m)
