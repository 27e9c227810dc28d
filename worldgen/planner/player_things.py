"""What players have built, left or pinned, by the names that `find` takes."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from worldgen.base.names import counted
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import ResolvedName
from worldgen.game.pins import UNNAMED, Pin
from worldgen.game.player_names import PINS, TAG_PREFIX, split_holding, split_prefix
from worldgen.game.tables.items import items_with_words, resolve_items
from worldgen.planner.placed_things import AS_SAVED, GIVEN, PlacedThing, SearchArea
from worldgen.saves.bases import Base
from worldgen.saves.player_objects import FINDERS, Bed, Container, PlayerObject, Portal, TamedAnimal, Tombstone
from worldgen.saves.stock import Stock, contents_text, holds_any, stock_of


def _placed(thing: Base | PlayerObject, wanted: Collection[str] | None) -> PlacedThing:
    if isinstance(thing, Base):
        return PlacedThing("Base", None, thing.x, thing.z, AS_SAVED, counted(thing.pieces, "piece"))
    typed = (
        thing.tag if isinstance(thing, Portal) else None,
        thing.given_name if isinstance(thing, TamedAnimal) else None,
        thing.owner_name if isinstance(thing, Bed | Tombstone) else None,
    )
    names = tuple(filter(None, typed))
    day = [f"day {thing.day}"] if isinstance(thing, Tombstone) and thing.day else []
    note = ", ".join([*names, *day, *["in a dungeon"] * thing.in_dungeon])
    placed = PlacedThing(thing.name, thing.prefab, thing.x, thing.z, AS_SAVED, note or None, names=names)
    if not isinstance(thing, Container):
        return placed
    return placed._replace(items=thing.items, contents=contents_text(thing, wanted))


def placed_pin(pin: Pin) -> PlacedThing:
    """The name of a pin that the user gave is no save's secret."""
    is_given = pin.source == "given"
    note = ", ".join([pin.icon, *["crossed out"] * pin.crossed_out])
    names = (pin.name,) if pin.name.strip() and not is_given else ()
    name = pin.name if pin.name.strip() else UNNAMED
    return PlacedThing(
        name,
        None,
        pin.x,
        pin.z,
        GIVEN if is_given else AS_SAVED,
        note,
        names=names,
        icon=pin.icon,
        crossed_out=pin.crossed_out,
    )


class PlayerThings:
    """Reads each kind from the save once. With `far_ends`, a tag means the end of its pair that it leads to."""

    def __init__(self, known: KnownWorld, *, far_ends: bool = False) -> None:
        self._known, self._far_ends, self._by_kind = known, far_ends, dict[str, Sequence[Any]]()

    def of_kind(self, kind: str) -> Sequence[Any]:
        """Return the records of a kind that `FINDERS` has."""
        if kind not in self._by_kind:
            self._by_kind[kind] = FINDERS[kind](self._known.save.data.objects) if self._known.save else ()
        return self._by_kind[kind]

    def _tagged(self, tag: str) -> list[Portal]:
        """Players tag a pair for the place that it leads to from home, which is taken to be the largest base."""
        portals = [portal for portal in self.of_kind("portals") if portal.tag == tag]
        if not self._far_ends:
            return portals
        home = next(((base.x, base.z) for base in self.of_kind("bases")), None) or self._known.stages.start
        far = [it for it in portals if it.partner and math.dist(home, (it.x, it.z)) >= math.dist(home, it.partner)]
        return far or portals

    def _stored_prefabs(self, kind: str) -> set[str]:
        return set[str]().union(*(container.items or () for container in self.of_kind(kind)))

    def _wanted(self, name: ResolvedName) -> set[str] | None:
        kind, items = split_holding(name.name)
        stored = sorted(self._stored_prefabs(kind)) if items else []
        return {prefab for typed in items for prefab in resolve_items(typed, stored)} or None

    def records(self, name: ResolvedName) -> Sequence[Any]:
        """Return the records of a name of the kind `SAVED`."""
        (prefix, tag), (kind, _) = split_prefix(name.name), split_holding(name.name)
        if prefix == TAG_PREFIX:
            return self._tagged(tag)
        wanted = self._wanted(name)
        return self.of_kind(kind) if wanted is None else [it for it in self.of_kind(kind) if holds_any(it, wanted)]

    def saved(self, name: ResolvedName) -> list[PlacedThing]:
        """Return the things of a name of the kind `SAVED`, in the order of their `records`."""
        wanted = self._wanted(name)
        return [_placed(thing, wanted) for thing in self.records(name)]

    def pins(self, name: ResolvedName) -> list[PlacedThing]:
        """Return the things of a name of the kind `PIN`."""
        if name.name == PINS:
            return list(map(placed_pin, self._known.pins))
        return [placed_pin(pin) for pin in self._known.readable_pins if pin.name == split_prefix(name.name)[1]]

    def stock(self, names: Sequence[ResolvedName], area: SearchArea) -> Stock:
        """Add up the containers of some names that lie in an area, however many of them are listed."""
        containers, wanted, similar = Counter[Container](), list(map(self._wanted, names)), set[str]()
        for kind, items in (split_holding(name.name) for name in names):
            near = (it for it in self.of_kind(kind) if math.dist((it.x, it.z), area.centre) <= area.within_m)
            containers |= Counter(near)  # The chests include the boats and the carts.
            similar.update(*(items_with_words(typed, self._stored_prefabs(kind)) for typed in items))
        return stock_of(
            list(containers.elements()), set[str]().union(*filter(None, wanted)) if all(wanted) else None, similar
        )
