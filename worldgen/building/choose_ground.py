"""Choosing the ground. A blueprint stores no terrain, and the answer depends on it more than on anything else."""

import math
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_PIECE_DISTANCE_M, MAX_SITE_M
from worldgen.base.names import short_repr
from worldgen.building.contacts import Contacts
from worldgen.building.ground import (
    MARGIN_M,
    HeightFunction,
    flat_ground,
    ground_of,
    heights_at,
    raised_ground,
    sampled_ground,
)
from worldgen.building.guessed_ground import LevelSearch
from worldgen.building.hinted_ground import hinted_ground, levelled, main_level_m
from worldgen.building.layout import Layout, bounds_of, strays_among
from worldgen.building.model import Building, Ground, RecordedGround, SavedSetting, Slopes
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.positions import Position
from worldgen.game.tables.fire import fireplace_types
from worldgen.game.tables.pieces import Vector
from worldgen.game.tables.shaping import MAX_DUG_M

FILE_SOURCES = ("terrain_rows", "contact_points", "ground_grid")


class ChosenGround(NamedTuple):
    """The ground, its level in the building's frame, and how that was found.

    The source is `given`, the `save`, what worldgen `recorded` in the file, or the file's `terrain_rows`,
    `contact_points` or `ground_grid`. Failing those it is a guess: `searched` for the lowest level at which the least
    falls, and perhaps then `bedded` higher.
    """

    ground: Ground
    level_m: float
    source: str
    sea_m: float = -math.inf  # Known only on a world's ground.
    foot_m: float | None = None  # Of a guess: the level at which the building's lowest point would just touch.
    middle: Position = (0.0, 0.0)  # Where the ground is at that level.
    is_site: bool = False

    @property
    def is_guessed(self) -> bool:
        """Whether neither the user nor the building's maker said where the ground is."""
        return self.foot_m is not None

    @property
    def is_level(self) -> bool:
        return bool(self.ground.heights.min() == self.ground.top_m)

    @property
    def sunk_m(self) -> float:
        """How far a guess sinks the building in."""
        return 0.0 if self.foot_m is None else self.level_m - self.foot_m

    def on_its_foot(self) -> "ChosenGround":
        """Return this ground, lowered until the building rests on its lowest point."""
        sunk_m = self.sunk_m
        return self._replace(
            ground=raised_ground(self.ground, -sunk_m), level_m=self.level_m - sunk_m, sea_m=self.sea_m - sunk_m
        )


def saved_footing(saved: SavedSetting, middle: Position) -> ChosenGround:
    return ChosenGround(
        saved.ground, round(float(heights_at(saved.ground, *middle)), 4), "save", SEA_LEVEL_M, middle=middle
    )


def record_of(footing: ChosenGround, layout: Layout) -> RecordedGround:
    """Return the ground under and around a building, as a file holds it."""
    ground, (low, high), level_m = footing.ground, bounds_of(layout), round(footing.level_m, 6)
    corner, last = np.array([ground.west_m, ground.south_m]), np.array(ground.heights.shape[::-1]) - 1
    west, south = np.clip(np.floor((low[::2] - MARGIN_M - corner) / ground.step_m), 0, last).astype(int).tolist()
    east, north = np.clip(np.ceil((high[::2] + MARGIN_M - corner) / ground.step_m), 0, last).astype(int).tolist()
    heights = (ground.heights[south : north + 1, west : east + 1] - level_m).astype("<f4")
    west_m, south_m = (corner + np.multiply((west, south), ground.step_m)).tolist()
    slopes = Slopes(west_m, south_m, ground.step_m, heights.shape[1], heights.tobytes()) if heights.any() else None
    return RecordedGround(level_m, footing.foot_m, footing.sea_m, footing.middle, slopes)


def moved_record(record: RecordedGround, by_m: Vector) -> RecordedGround:
    (east, up, north), slopes = by_m, record.slopes
    return RecordedGround(
        level_m=record.level_m + up,
        foot_m=None if record.foot_m is None else record.foot_m + up,
        sea_m=record.sea_m + up,
        middle=(record.middle[0] + east, record.middle[1] + north),
        slopes=slopes and slopes._replace(west_m=slopes.west_m + east, south_m=slopes.south_m + north),
    )


def recorded_footing(record: RecordedGround) -> ChosenGround:
    relief = flat_ground(0)
    if slopes := record.slopes:
        relief = ground_of(np.frombuffer(slopes.heights, "<f4").reshape(-1, slopes.columns), *slopes[:3])
    return ChosenGround(
        raised_ground(relief, record.level_m), record.level_m, "recorded", record.sea_m, record.foot_m, record.middle
    )


def _relief(site: HeightFunction | None, low: Array, high: Array, middle: Position) -> tuple[Ground, float]:
    """Return a site's slopes, at 0 under the middle of the building, and the sea's level among them."""
    if site is None:
        return flat_ground(0), -math.inf
    if not callable(site):
        raise InputError(f"a site comes from building_site(world, x, z), and cannot be {short_repr(site)}")
    if max((high - low)[::2]) > MAX_SITE_M:
        raise InputError(f"the building is wider than the limit of {MAX_SITE_M:,} m for a site")
    in_world = getattr(site, "position", None)
    vertex = np.subtract(middle, in_world or 0)  # The world's origin is one.
    terrain = sampled_ground(lambda x, z: site(x - middle[0], z - middle[1]), low, high, (vertex[0], vertex[1]))
    height_m = float(heights_at(terrain, *middle))
    return raised_ground(terrain, -height_m), SEA_LEVEL_M - height_m if in_world else -math.inf


def guessed_footing(building: Building, layout: Layout, contacts: Contacts, relief: Ground) -> ChosenGround:
    """Return the likeliest ground. It buries no fireplace, unless less then falls."""
    hearths = ((piece, fireplace_types().get(piece.prefab)) for piece in building.pieces)
    highest_m = min((piece.position[1] + kind.terrain_offset for piece, kind in hearths if kind), default=math.inf)
    search = LevelSearch(layout, contacts, relief)
    level_m = search.least_falling_m()
    if level_m > highest_m:
        level_m = min(search.least_falling_m(highest_m), level_m, key=search.falling)
    bedded_m = search.bedded_m(level_m, highest_m if level_m <= highest_m else math.inf)
    return ChosenGround(
        raised_ground(relief, bedded_m),
        bedded_m,
        "searched" if bedded_m == level_m else "bedded",
        foot_m=search.lowest_m + 0.0,
    )


def choose_footing(
    building: Building,
    layout: Layout,
    contacts: Contacts,
    ground: float | HeightFunction | ChosenGround | None,
    site: HeightFunction | None,
) -> ChosenGround:
    """Take the ground that is given, or else recorded, saved or hinted at, or else guess it.

    A site's slopes are laid through that level at the middle of the building, and then levelled by any terrain rows.
    """
    if isinstance(ground, ChosenGround):
        return ground
    hints, (low, high) = building.hints, bounds_of(layout, ~strays_among(layout.parts["position"]))
    x, _, z = ((low + high) / 2).tolist()
    middle = hints.recorded.middle if hints.recorded else (x, z)  # Added supports must not move a building on its site.
    relief, sea_m = _relief(site, low, high, middle)
    if callable(ground):
        sampled = sampled_ground(ground, *bounds_of(layout))
        footing = ChosenGround(sampled, float(heights_at(sampled, *middle)), "given")
    elif ground is not None:
        level_m = checked_float(ground, "the ground", -MAX_PIECE_DISTANCE_M, MAX_PIECE_DISTANCE_M, " m")
        footing = ChosenGround(flat_ground(level_m), level_m, "given")
    elif site and hints.levellings:
        level_m = main_level_m(hints.levellings)
        terrain = levelled(hints.levellings, raised_ground(relief, level_m), MAX_DUG_M)
        middle_m = round(float(heights_at(terrain, *middle)), 4) + 0.0
        return ChosenGround(terrain, middle_m, "terrain_rows", sea_m + level_m, middle=middle, is_site=True)
    elif hints.recorded:
        footing = recorded_footing(hints.recorded)
    elif hints.saved:
        footing = saved_footing(hints.saved, middle)
    elif hinted := hinted_ground(hints, low, high):
        footing = ChosenGround(*hinted)
    else:
        footing = guessed_footing(building, layout, contacts, relief)
    if site:
        terrain = raised_ground(relief, footing.level_m)
        footing = footing._replace(ground=terrain, sea_m=sea_m + footing.level_m, is_site=True)
    return footing._replace(middle=middle)
