"""A building's fireplaces, and whether each burns where it stands.

Source: the game's `Fireplace`.
"""

from dataclasses import dataclass, replace

from worldgen.building.fire.chimney import smoke_verdict
from worldgen.building.fire.conditions import FireConditions
from worldgen.building.fire.fuel import takes_fuel
from worldgen.building.fire.raycast import Colliders, shelter_at
from worldgen.building.ground import heights_at
from worldgen.building.model import Building, Piece
from worldgen.game.clock import DAY_S
from worldgen.game.tables.fire import FireplaceType, fireplace_types
from worldgen.game.tables.pieces import Vector, display_name

HEADROOM_M = 0.5
_STORM_WIND, _STORM_COVER = 0.8, 0.7


@dataclass(frozen=True, kw_only=True)
class Fireplace:
    """One fireplace. Fuel and times are exact. The fields from `blocked` to `smoke` are estimates."""

    line: int
    prefab: str
    name: str
    position: Vector
    fuel_item: str
    max_fuel: float
    full_burn_s: float | None  # How long it burns when full. None if it burns for ever.
    fuel: float  # As in the file or the save, or else that of a new fireplace.
    burn_s: float | None  # How long `fuel` lasts. None if it burns for ever.
    takes_fuel: bool
    fuel_per_day: float
    blocked: bool
    blocked_by: str | None  # `water`, `terrain`, `piece` or `smoke`.
    wet: bool
    roofed: bool
    cover: float  # From 0 to 1.
    smoke: str | None  # `open`, `vents`, `roomy`, `trapped` or `choked`. None if it makes no smoke.
    number: int = 0  # As in the table and the picture.


def flame_of(piece: Piece, kind: FireplaceType) -> Vector:
    """Return the point from which a fireplace looks for cover."""
    x, y, z = piece.position
    return x, y + kind.cover_offset, z


def _describe(
    space: Colliders, index: int, piece: Piece, kind: FireplaceType, conditions: FireConditions, sea_m: float
) -> Fireplace:
    (x, y, z), flame = piece.position, flame_of(piece, kind)
    roofed, cover, headroom_m = shelter_at(space, flame, index)
    smoke = smoke_verdict(space, flame, index) if kind.smokes else None
    obstacles = {
        "terrain": heights_at(space.ground, x, z) > y + kind.terrain_offset,
        "piece": headroom_m <= HEADROOM_M,
        "smoke": smoke == "choked",
    }
    blocked_by = next((name for name, blocks in obstacles.items() if blocks and kind.block_check), None)
    blocked_by = "water" if y < sea_m else blocked_by
    exposed = (conditions.rain and not roofed) or (conditions.wind >= _STORM_WIND and cover < _STORM_COVER)
    fuel = float(kind.start_fuel if piece.fuel is None else piece.fuel)
    return Fireplace(
        line=piece.line,
        prefab=piece.prefab,
        name=kind.name or display_name(piece.prefab),
        position=piece.position,
        fuel_item=kind.fuel,
        max_fuel=kind.max_fuel,
        full_burn_s=None if kind.infinite else kind.max_fuel * kind.seconds_per_fuel,
        fuel=fuel,
        burn_s=None if kind.infinite else round(fuel * kind.seconds_per_fuel, 3),
        takes_fuel=takes_fuel(kind, fuel),
        fuel_per_day=0.0 if kind.infinite else DAY_S / kind.seconds_per_fuel,
        blocked=blocked_by is not None,
        blocked_by=blocked_by,
        wet=bool(kind.has_low_flame and exposed),
        roofed=roofed,
        cover=round(cover, 3),
        smoke=smoke,
    )


def fireplaces_of(
    building: Building, space: Colliders, conditions: FireConditions, sea_m: float
) -> tuple[Fireplace, ...]:
    """Return the fireplaces in the building's order. A base's are numbered as they run out, a blueprint's by fuel."""
    fireplaces = [
        _describe(space, index, piece, kind, conditions, sea_m)
        for index, piece in enumerate(building.pieces)
        if (kind := fireplace_types().get(piece.prefab))
    ]
    if building.hints.saved:
        ranked = sorted(fireplaces, key=lambda fireplace: (not fireplace.burn_s, fireplace.burn_s or 0))
    else:
        ranked = sorted(fireplaces, key=lambda fireplace: (-fireplace.fuel_per_day, not fireplace.blocked))
    numbers = {fireplace.line: number for number, fireplace in enumerate(ranked, 1)}
    return tuple(replace(fireplace, number=numbers[fireplace.line]) for fireplace in fireplaces)
