"""What fireplaces burn. All of it is exact.

Source: the game's `Fireplace`.
"""

import math
from collections import Counter

from worldgen.base import names
from worldgen.base.checks import checked_float
from worldgen.building.model import Building
from worldgen.game.clock import DAY_S
from worldgen.game.tables.fire import FireplaceType, fire_data, fireplace_types

_DECIMALS = 9


def fuel_after(prefab: str, seconds: float, fuel: float | None = None, *, blocked: bool = False) -> float:
    """Return a fireplace's fuel after some time, from `fuel` or else from full. Being wet saves none."""
    kind = fireplace_types()[names.resolve(prefab, fireplace_types(), "fireplace")]
    fuel = kind.max_fuel if fuel is None else checked_float(fuel, "the fuel", 0, math.inf)
    burnt = checked_float(seconds, "the time", 0, math.inf, " s") / kind.seconds_per_fuel
    return float(fuel if blocked or kind.infinite else max(fuel - burnt, 0))


def takes_fuel(kind: FireplaceType, fuel: float) -> bool:
    """Return whether a player can add one more."""
    return kind.can_refill and not kind.infinite and math.ceil(fuel) < kind.max_fuel


def _per_day(items_and_seconds: Counter[tuple[str, float]]) -> dict[str, float]:
    totals: dict[str, float] = {}
    for (item, seconds), count in sorted(items_and_seconds.items()):
        totals[item] = round(totals.get(item, 0) + count * DAY_S / seconds, _DECIMALS)
    return totals


def fuel_per_day(building: Building) -> dict[str, float]:
    """Return the items that a game day costs, with every fireplace kept fed and burning."""
    kinds = (fireplace_types().get(piece.prefab) for piece in building.pieces)
    return _per_day(Counter((kind.fuel, kind.seconds_per_fuel) for kind in kinds if kind and not kind.infinite))


def other_fuel_per_day(building: Building) -> dict[str, float]:
    """Return the items that ovens, hot tubs, smelters and refineries burn in a game day, if they never stop."""
    rows = (fire_data()["other_fuel_users"].get(piece.prefab) for piece in building.pieces)
    return _per_day(Counter((row["fuel"], row["seconds_per_fuel"]) for row in rows if row))
