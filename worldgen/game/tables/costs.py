"""What pieces cost."""

from typing import NamedTuple

from worldgen.base.datafiles import shared_json


class Recipe(NamedTuple):
    """A piece's recipe. If the piece is not buildable, it is in no build menu, and its cost may be a placeholder."""

    buildable: bool
    station: str | None
    cost: dict[str, int]


class Item(NamedTuple):
    """A material. None is unknown."""

    name: str | None
    weight: float | None
    stack: int | None
    through_portals: bool | None


def recipe_of(prefab: str) -> Recipe | None:
    """Return a piece's recipe, or that of its twin if it has left the build menu for one."""
    costs = shared_json("costs.json")
    row = costs["pieces"].get(costs["replaced_by"].get(prefab, prefab))
    return row and Recipe(**row)


def item_of(prefab: str) -> Item:
    return Item(**shared_json("costs.json")["items"][prefab])


def station_names() -> dict[str, str]:
    """Return the display names of the stations by prefab, in the order in which players get them."""
    return shared_json("costs.json")["stations"]
