"""Choosing the ground. A blueprint stores no terrain, and the answer depends on it more than on anything else."""

import math
from typing import NamedTuple

from worldgen.base.arrays import Array
from worldgen.base.checks import number
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_PIECE_DISTANCE_M, MAX_SITE_M
from worldgen.base.names import quote
from worldgen.building.contacts import Contacts
from worldgen.building.ground import Ground, HeightFunction, flat_ground, heights_at, lifted, sampled_ground
from worldgen.building.guessed_ground import LevelSearch
from worldgen.building.hinted_ground import hinted_ground
from worldgen.building.layout import Layout, bounds_of, strays_among
from worldgen.building.model import Building, hints_of
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.tables.fire import fireplace_types

# How a level was found: `given`, from the `save`, or from the file's `terrain_rows`, `contact_points` or `ground_grid`.
# Failing those it is a guess: `searched` for the lowest at which the least falls, and perhaps then `bedded` higher.
_GUESSES = ("searched", "bedded")


class Footing(NamedTuple):
    """The ground, its level in the building's frame, and how that was found."""

    ground: Ground
    level_m: float
    source: str
    sea_m: float = -math.inf  # Known only on a world's ground.
    foot_m: float | None = None  # Of a guess: the level at which the building's lowest point would just touch.

    @property
    def is_guessed(self) -> bool:
        """Whether neither the user nor the file said where the ground is."""
        return self.source in _GUESSES


def _middle_height_m(ground: Ground, low: Array, high: Array) -> float:
    return float(heights_at(ground, *(low + high)[::2] / 2))


def _relief(site: HeightFunction | None, low: Array, high: Array) -> tuple[Ground, float]:
    """Return a site's slopes, at 0 under the middle of the building, and the sea's level among them."""
    if site is None:
        return flat_ground(0), -math.inf
    if not callable(site):
        raise InputError(f"a site comes from building_site(world, x, z), and cannot be {quote(site)}")
    if max((high - low)[::2]) > MAX_SITE_M:
        raise InputError(f"the building is wider than the limit of {MAX_SITE_M:,} m for a site")
    middle, in_world = (low + high)[::2] / 2, getattr(site, "position", None)
    vertex = middle - (in_world or 0)  # The world's origin is one.
    terrain = sampled_ground(lambda x, z: site(x - middle[0], z - middle[1]), low, high, vertex)
    height_m = _middle_height_m(terrain, low, high)
    return lifted(terrain, -height_m), SEA_LEVEL_M - height_m if in_world else -math.inf


def guessed_footing(building: Building, layout: Layout, contacts: Contacts, relief: Ground) -> Footing:
    """Return the likeliest ground. It buries no fireplace, unless less then falls."""
    hearths = ((piece, fireplace_types().get(piece.prefab)) for piece in building.pieces)
    highest_m = min((piece.position[1] + kind.terrain_offset for piece, kind in hearths if kind), default=math.inf)
    search = LevelSearch(layout, contacts, relief)
    level_m = search.least_falling_m()
    if level_m > highest_m:
        level_m = min(search.least_falling_m(highest_m), level_m, key=search.falling)
    bedded_m = search.bedded_m(level_m, highest_m if level_m <= highest_m else math.inf)
    return Footing(
        lifted(relief, bedded_m),
        bedded_m,
        "searched" if bedded_m == level_m else "bedded",
        foot_m=search.lowest_m + 0.0,
    )


def choose_footing(
    building: Building,
    layout: Layout,
    contacts: Contacts,
    ground: float | HeightFunction | Footing | None,
    site: HeightFunction | None,
) -> Footing:
    """Take the ground that is given, or else saved or hinted at, or else guess it.

    A site's slopes are laid through that level at the middle of the building.
    """
    if isinstance(ground, Footing):
        return ground
    hints, (low, high) = hints_of(building), bounds_of(layout, ~strays_among(layout.parts["position"]))
    relief, sea_m = _relief(site, low, high)
    if callable(ground):
        sampled = sampled_ground(ground, *bounds_of(layout))
        footing = Footing(sampled, _middle_height_m(sampled, low, high), "given")
    elif ground is not None:
        level_m = number(ground, "the ground", -MAX_PIECE_DISTANCE_M, MAX_PIECE_DISTANCE_M, " m")
        footing = Footing(flat_ground(level_m), level_m, "given")
    elif hints.saved:
        footing = Footing(
            hints.saved.ground, round(_middle_height_m(hints.saved.ground, low, high), 4), "save", SEA_LEVEL_M
        )
    elif hinted := hinted_ground(hints, low, high):
        footing = Footing(*hinted)
    else:
        footing = guessed_footing(building, layout, contacts, relief)
    return footing._replace(ground=lifted(relief, footing.level_m), sea_m=sea_m + footing.level_m) if site else footing
