"""What a building costs, and how much of that the players have."""

from typing import TYPE_CHECKING

from worldgen.building import cost
from worldgen.building.model import Building
from worldgen.questions.cost import with_stores

if TYPE_CHECKING:
    from worldgen.saves.save import Save


def building_cost(building: Building, *, save: "Save | None" = None) -> cost.Cost:
    """Add up the materials and the stations that a building needs. With a save, also say what its chests lack."""
    return with_stores(cost.building_cost(building), save)
