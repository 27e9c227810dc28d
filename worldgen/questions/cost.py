"""`cost`: the materials and the stations that a building needs."""

from dataclasses import replace
from typing import TYPE_CHECKING

from msgspec import Struct

from worldgen.building.cost import Cost, Supply, building_cost
from worldgen.building.model import Building, Unmodelled
from worldgen.context.context import Context
from worldgen.questions.building import BaseInfo, building_of
from worldgen.questions.requests.buildings import CostRequest

if TYPE_CHECKING:
    from worldgen.saves.save import Save


class CostDocument(Struct, frozen=True, kw_only=True):
    """What a building costs."""

    accuracy: str = "exact"
    name: str
    base: BaseInfo | None  # None for a blueprint.
    items: dict[str, int]  # Amounts by item prefab.
    stations: tuple[str, ...]  # The prefabs of the crafting stations that are needed.
    weight: float  # Of all items but those in `weight_unknown`.
    weight_unknown: list[str]  # The items whose weight is unknown.
    not_through_portals: list[str]  # The items that cannot go through a portal.
    supplies: tuple[Supply, ...]
    priced: int  # The number of pieces that are counted.
    unpriced: tuple[Unmodelled, ...]  # The pieces that are not counted.
    stored: dict[str, int] | None  # The amounts that the save's chests hold, by prefab. None without `--world`.
    missing: dict[str, int] | None  # The amounts that the save's chests lack, by prefab. None without `--world`.
    unread: int  # The number of chests that cannot be read.


class CostResult:
    """The cost of a building, or of the supports that were added to it."""

    def __init__(self, building: Building, cost: Cost) -> None:
        self.building, self.cost = building, cost

    def document(self) -> CostDocument:
        return CostDocument(
            name=self.building.name,
            base=BaseInfo.of(self.building),
            items=self.cost.items,
            stations=self.cost.stations,
            weight=self.cost.weight,
            weight_unknown=[supply.prefab for supply in self.cost.supplies if supply.weight is None],
            not_through_portals=[supply.prefab for supply in self.cost.supplies if supply.through_portals is False],
            supplies=self.cost.supplies,
            priced=self.cost.priced,
            unpriced=self.cost.unpriced,
            stored=self.cost.stored,
            missing=self.cost.missing,
            unread=self.cost.unread,
        )


def with_stores(cost: Cost, save: "Save | None") -> Cost:
    """Return a cost with what a save's containers hold of it."""
    if save is None:
        return cost
    from worldgen.saves.player_objects import containers_of
    from worldgen.saves.save import checked_save
    from worldgen.saves.stock import stock_of

    stock = stock_of(containers_of(checked_save(save).data.objects), cost.items)
    return replace(cost, stored={prefab: stock.totals.get(prefab, 0) for prefab in cost.items}, unread=stock.unread)


def answer(context: Context, request: CostRequest) -> CostResult:
    building = building_of(context, request)
    return CostResult(building, with_stores(building_cost(building), context.save))
