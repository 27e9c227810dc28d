"""Effect areas, and what a character inside them gets. Roles are the game's; radii are players' measurements.

Source: the game's `EffectArea`.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING

from worldgen.base.checks import checked_float, checked_int
from worldgen.base.limits import MAX_PIECE_DISTANCE_M, MAX_SITE_M
from worldgen.building.model import Building, checked_numbers
from worldgen.game.tables.fire import fire_data
from worldgen.game.tables.pieces import Vector, piece_types

if TYPE_CHECKING:
    from worldgen.building.fire.fireplaces import Fireplace

PLAYER_BASE, FRIGHT, BURNING, HEAT = 1, 2, 3, 4  # The configurations that a player's pieces have.
_BASE_VALUE_M, _MAX_BASE_VALUE, _RAID_VALUE = 20, 128, 3
_SHELTER_COVER = 0.8


@dataclass(frozen=True)
class EffectArea:
    """A sphere in which something has an effect, such as heat."""

    configuration: int  # One of the game's nine, which decides the `roles`.
    centre: Vector
    radius_m: float
    _: KW_ONLY
    line: int | None = None  # Of the piece that makes the area.
    roles: tuple[str, ...] = field(init=False)
    players_only: bool = field(init=False)
    status: str | None = field(init=False)

    def __post_init__(self) -> None:
        table = fire_data()["area_configurations"]
        row = table[str(checked_int(self.configuration, "an area's configuration", 1, len(table)))]
        checked = {
            "centre": checked_numbers(self.centre, 3, "an area's centre", MAX_PIECE_DISTANCE_M),
            "radius_m": checked_float(self.radius_m, "an area's radius", 0, MAX_SITE_M, " m"),
            "roles": tuple(row["roles"]),
        }
        for name, value in (row | checked).items():
            object.__setattr__(self, name, value)


@dataclass(frozen=True, kw_only=True)
class Exposure:
    """What a character gets at one point. All of it is estimated."""

    position: Vector
    roles: tuple[str, ...]
    heat: bool
    burning: bool
    statuses: tuple[str, ...]
    base_value: int
    raids_possible: bool
    roofed: bool
    cover: float
    sheltered: bool
    lines: tuple[int, ...]  # Of the pieces whose areas hold the point.


def _flame_radii(prefab: str, fireplace: "Fireplace | None", is_fed: bool) -> dict[int, float | None]:
    heat_m, fright_m, burning_m = fire_data()["area_radii"].get(prefab, (None, None, None))
    if fireplace and (fireplace.blocked or (fireplace.burn_s == 0 and not is_fed)):
        return {}
    if heat_m and fireplace and fireplace.wet:
        heat_m, fright_m = fire_data()["heat_radius_when_wet"].get(prefab, heat_m), None
    return {HEAT: heat_m, FRIGHT: None if heat_m else fright_m, BURNING: burning_m}


def areas_of(building: Building, fireplaces: Iterable["Fireplace"], *, are_fed: bool) -> Iterator[EffectArea]:
    """Yield the areas of a building. An empty fireplace has only its base area, unless the fires `are_fed`."""
    by_line, base_m, shield = {f.line: f for f in fireplaces}, fire_data()["base_radius"], fire_data()["shield"]
    for piece in building.pieces:
        for configuration, radius_m in _flame_radii(piece.prefab, by_line.get(piece.line), are_fed).items():
            if radius_m:
                yield EffectArea(configuration, piece.position, radius_m, line=piece.line)
        if (kind := piece_types().get(piece.prefab)) and kind.base_area:
            for _ in range(shield["base_areas"] if piece.prefab == shield["prefab"] else 1):
                yield EffectArea(
                    PLAYER_BASE, piece.position, base_m.get(piece.prefab, base_m["default"]), line=piece.line
                )


def exposure(areas: Iterable[EffectArea], point: Vector, player: bool, roofed: bool, cover: float) -> Exposure:
    """Return what the areas do to a player or a creature."""
    gaps_m = [(area, math.dist(point, area.centre) - area.radius_m) for area in areas]
    inside = [area for area, gap_m in gaps_m if gap_m <= 0 and (player or not area.players_only)]
    roles = sorted({role for area in inside for role in area.roles})
    base_value = sum("PlayerBase" in area.roles and gap_m <= _BASE_VALUE_M for area, gap_m in gaps_m)
    return Exposure(
        position=point,
        roles=tuple(roles),
        heat="Heat" in roles,
        burning="Burning" in roles,
        statuses=tuple(sorted({area.status for area in inside if area.status})),
        base_value=min(base_value, _MAX_BASE_VALUE),
        raids_possible=base_value >= _RAID_VALUE,
        roofed=roofed,
        cover=round(cover, 3),
        sheltered=roofed and cover >= _SHELTER_COVER,
        lines=tuple(sorted({area.line for area in inside if area.line})),
    )
