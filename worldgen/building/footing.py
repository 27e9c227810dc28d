"""Choosing the ground. A blueprint stores no terrain, and the answer depends on it more than on anything else."""

import bisect
import functools
import math
import statistics
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.checks import number
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_PIECE_DISTANCE_M, MAX_SITE_M
from worldgen.base.names import quote
from worldgen.building.contacts import Contacts
from worldgen.building.ground import Ground, HeightFunction, flat_ground, grounded_on, heights_above, sampled_ground
from worldgen.building.layout import Layout, bounds_of
from worldgen.building.model import FileHints, Levelling
from worldgen.building.support import ALL_WAVES, frame_of, settle

# Ground above everything would hold anything up, so the search sinks a building no deeper than this.
SEARCH_DEPTH_M = 3
_SEARCH_STEP_M = 0.01
_STRAY_SHARE = 0.02  # The deepest pieces may be strays or a cellar, so the depth counts from above them.
_BEDDING_M = [step / 20 for step in range(7)]

# How a level was found: `given`, or from the file's `terrain_rows`, `contact_points` or `ground_grid`. Failing those it
# is a guess: `searched` for the lowest at which the least falls, and perhaps then `bedded` a little higher.
_GUESSES = ("searched", "bedded")


class Footing(NamedTuple):
    """The ground, its level in the building's frame, and how that was found."""

    ground: Ground
    level_m: float
    source: str

    @property
    def is_guessed(self) -> bool:
        """Whether neither the user nor the file said where the ground is."""
        return self.source in _GUESSES


def _levelled(patches: list[Levelling], elsewhere_m: float, x: Array, z: Array) -> Array:
    heights = np.full(x.shape, elsewhere_m)
    for patch in patches:
        near = np.ix_(*(abs(line - at) <= 1.5 * patch.radius_m for line, at in _lines(x, z, patch)))
        offsets = (x[near] - patch.centre[0] + 1j * (z[near] - patch.centre[2])) * 1j ** (patch.turn_deg % 360 / 90)
        reach_m = np.maximum(abs(offsets.real), abs(offsets.imag)) if patch.is_square else abs(offsets)
        heights[near] = np.where(reach_m <= patch.radius_m, patch.centre[1], heights[near])
    return heights


def _lines(x: Array, z: Array, patch: Levelling) -> list[tuple[Array, float]]:
    return [(z[:, 0], patch.centre[2]), (x[0], patch.centre[0])]


def _nearest_height(points: Array, x: Array, z: Array) -> Array:
    from scipy.spatial import KDTree

    return points[KDTree(points[:, ::2]).query(np.stack([x, z], -1))[1], 1]


def _hinted(hints: FileHints, low: Array, high: Array) -> Footing | None:
    if hints.levellings:
        level_m = max(hints.levellings, key=lambda patch: (patch.radius_m, patch.centre[1])).centre[1]
        height = functools.partial(_levelled, hints.levellings, level_m)
        return Footing(sampled_ground(height, low, high), level_m, "terrain_rows")
    if hints.ground_points:
        points = np.array(sorted(hints.ground_points))
        ground = sampled_ground(functools.partial(_nearest_height, points), low, high)
        return Footing(ground, float(statistics.median(points[:, 1])), "contact_points")
    for level_m in hints.grid_levels:
        if abs(level_m - low[1]) <= SEARCH_DEPTH_M:
            return Footing(flat_ground(level_m), level_m, "ground_grid")
    return None


def _lifted(relief: Ground, level_m: float) -> Ground:
    return relief._replace(heights=relief.heights + level_m, top_m=relief.top_m + level_m)


def _least_falling_m(layout: Layout, contacts: Contacts, relief: Ground, highest_m: float) -> float:
    """Higher ground never brings a piece down, so the levels can be bisected."""
    bottoms_m = heights_above(layout, relief, -1)
    lowest_m = math.ceil(bottoms_m.min() * 1000 - 1e-3) / 1000  # So that the level can be typed back in.
    foot_m = np.quantile(bottoms_m, _STRAY_SHARE, method="lower")
    steps = range(int(max(min(highest_m, foot_m + SEARCH_DEPTH_M) - lowest_m, 0) / _SEARCH_STEP_M + 1e-6) + 1)

    @functools.cache
    def fallen(grounded: bytes) -> int:
        return settle(frame_of(layout, contacts, np.frombuffer(grounded, bool)), ALL_WAVES)

    def falling(step: int) -> int:
        return fallen(grounded_on(layout, _lifted(relief, lowest_m + step * _SEARCH_STEP_M)).tobytes())

    least = falling(0) and falling(steps[-1])
    step = 0 if least == falling(0) else bisect.bisect_left(steps, True, key=lambda step: falling(step) <= least)
    return round(lowest_m + step * _SEARCH_STEP_M, 3) + 0.0


def bedded(layout: Layout, footing: Footing, highest_m: float = math.inf) -> Footing:
    """Return ground that is raised a little if far more pieces then touch it.

    The lowest ground that holds a house may hold it by its doorstep alone.
    """
    if footing.source != "searched":
        return footing
    rises_m = [rise_m for rise_m in _BEDDING_M if not rise_m or footing.level_m + rise_m <= highest_m]
    counts = [np.count_nonzero(grounded_on(layout, _lifted(footing.ground, rise_m))) for rise_m in rises_m]
    if counts[-1] < 2 * counts[0]:
        return footing
    rise_m = next(rise_m for rise_m, count in zip(rises_m, counts, strict=True) if count >= 0.9 * counts[-1])
    return Footing(_lifted(footing.ground, rise_m), round(footing.level_m + rise_m, 3) + 0.0, "bedded")


def _relief(site: HeightFunction | None, low: Array, high: Array) -> Ground:
    """Return a site's slopes, at 0 under the middle of the building."""
    if site is None:
        return flat_ground(0)
    if not callable(site):
        raise InputError(f"a site comes from building_site(world, x, z), and cannot be {quote(site)}")
    if max((high - low)[::2]) > MAX_SITE_M:
        raise InputError(f"the building is wider than the limit of {MAX_SITE_M:,} m for a site")
    middle = (low + high) / 2
    terrain = sampled_ground(lambda x, z: site(x - middle[0], z - middle[2]), low, high)
    return _lifted(terrain, -_middle_height_m(terrain))


def choose_footing(
    layout: Layout,
    contacts: Contacts,
    hints: FileHints,
    ground: float | HeightFunction | None,
    site: HeightFunction | None,
    highest_m: float = math.inf,
) -> Footing:
    """Take the ground that is given, or else hinted at, or else search for it no higher than `highest_m`.

    A site's slopes are laid through that level at the middle of the building.
    """
    low, high = bounds_of(layout)
    relief = _relief(site, low, high)
    if callable(ground):
        sampled = sampled_ground(ground, low, high)
        footing = Footing(sampled, _middle_height_m(sampled), "given")
    elif ground is not None:
        level_m = number(ground, "the ground", -MAX_PIECE_DISTANCE_M, MAX_PIECE_DISTANCE_M, " m")
        footing = Footing(flat_ground(level_m), level_m, "given")
    elif hinted := _hinted(hints, low, high):
        footing = hinted
    else:
        level_m = _least_falling_m(layout, contacts, relief, highest_m)
        footing = Footing(flat_ground(level_m), level_m, "searched")
    return footing._replace(ground=_lifted(relief, footing.level_m)) if site else footing


def _middle_height_m(ground: Ground) -> float:
    return float(ground.heights[len(ground.heights) // 2, len(ground.heights) // 2])
