"""What a building costs."""

import math
from collections import Counter
from dataclasses import dataclass

from worldgen.building.model import Building, Unmodelled, checked_building, tally_unmodelled, unread_pieces
from worldgen.game.tables.pieces import UNKNOWN_NAME, item_of, recipe_of, station_names, why_unmodelled


@dataclass(frozen=True)
class Supply:
    """The amount of one item. None means unknown."""

    prefab: str
    name: str
    amount: int
    stacks: int | None  # The inventory slots that it takes.
    weight: float | None
    through_portals: bool | None


@dataclass(frozen=True)
class Cost:
    """What the pieces that a player can build take. All others are `unpriced`."""

    priced: int
    supplies: tuple[Supply, ...]  # The largest amount first.
    stations: tuple[str, ...]  # Prefabs.
    unpriced: tuple[Unmodelled, ...]
    stored: dict[str, int] | None = None  # With a save, how much of each item is in the players' containers.
    unread: int = 0  # Containers whose inventory cannot be read.

    @property
    def missing(self) -> dict[str, int] | None:
        """With a save, the amounts by item prefab that its containers lack."""
        if self.stored is None:
            return None
        return {
            prefab: amount - self.stored[prefab]
            for prefab, amount in self.items.items()
            if amount > self.stored[prefab]
        }

    @property
    def items(self) -> dict[str, int]:
        """The amounts by item prefab."""
        return {supply.prefab: supply.amount for supply in self.supplies}

    @property
    def weight(self) -> float:
        """The weight of all items whose weight is known."""
        return round(sum(supply.weight or 0.0 for supply in self.supplies), 3)


def _supply(prefab: str, amount: int) -> Supply:
    item = item_of(prefab)
    return Supply(
        prefab=prefab,
        name=item.name or prefab,
        amount=amount,
        stacks=item.stack and math.ceil(amount / item.stack),
        weight=None if item.weight is None else round(float(amount * item.weight), 3),
        through_portals=item.through_portals,
    )


def _why_unpriced(prefab: str) -> str | None:
    if recipe := recipe_of(prefab):
        return None if recipe.buildable else "in no build menu"
    return UNKNOWN_NAME if why_unmodelled(prefab) == UNKNOWN_NAME else "no recipe"


def building_cost(building: Building) -> Cost:
    """Add up the materials and the stations that a building needs."""
    counts = Counter(piece.prefab for piece in checked_building(building).pieces)
    reasons = {prefab: _why_unpriced(prefab) for prefab in counts}
    amounts, stations, priced = Counter[str](), set[str | None](), 0
    for prefab, count in counts.items():
        if (recipe := recipe_of(prefab)) and recipe.buildable:
            amounts.update({item: count * amount for item, amount in recipe.cost.items()})
            stations.add(recipe.station)
            priced += count
    return Cost(
        priced=priced,
        supplies=tuple(_supply(*row) for row in sorted(amounts.items(), key=lambda row: (-row[1], row[0]))),
        stations=tuple(station for station in station_names() if station in stations),
        unpriced=tally_unmodelled(
            [*((piece.prefab, reasons[piece.prefab]) for piece in building.pieces), *unread_pieces(building)]
        ),
    )
