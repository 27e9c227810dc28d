"""What pieces cost."""

import functools
from typing import Any, NamedTuple

from worldgen.base import datafiles


class Recipe(NamedTuple):
    """One piece's. If it is not buildable, it is in no build menu, and its cost may be a placeholder."""

    buildable: bool
    station: str | None
    cost: dict[str, int]


class Item(NamedTuple):
    """A material. None is unknown."""

    name: str | None
    weight: float | None
    stack: int | None
    through_portals: bool | None


@functools.cache
def _data() -> Any:
    return datafiles.read_json("costs.json")


def recipe_of(prefab: str) -> Recipe | None:
    """Return a piece's recipe, or that of its twin if it has left the build menu for one."""
    row = _data()["pieces"].get(_data()["replaced_by"].get(prefab, prefab))
    return row and Recipe(**row)


def item_of(prefab: str) -> Item:
    """Return what is known of a material."""
    return Item(**_data()["items"][prefab])


def station_names() -> dict[str, str]:
    """Return the display names of the stations by prefab, in the order in which players get them."""
    return _data()["stations"]
