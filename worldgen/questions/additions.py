"""What a shared file holds beyond the land: things by their names, the user's pins, and a trip. All of it is clear."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_SHARED
from worldgen.context.context import Context
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import SAVED, ResolvedName
from worldgen.game.player_names import CHESTS, split_holding
from worldgen.game.positions import Position
from worldgen.planner.find import accuracies, place_finder
from worldgen.planner.placed_things import GIVEN, PlacedThing, SearchArea, unnamed_note
from worldgen.planner.places import PlaceFinder
from worldgen.planner.player_things import placed_pin
from worldgen.planner.route import Route, Stop
from worldgen.questions.requests.files import ShareRequest
from worldgen.questions.requests.plans import is_of_containers
from worldgen.saves.player_objects import Portal
from worldgen.saves.stock import warn_of_unread
from worldgen.vegetation.accuracy import Accuracy

_VEHICLES = (SAVED, "boats"), (SAVED, "carts")


class SharedThing(NamedTuple):
    thing: PlacedThing
    is_connected: bool | None = None  # Only a portal has these two.
    partner: Position | None = None  # None if that lies under the fog.


class SharedLayer(NamedTuple):
    """The things of one name."""

    name: ResolvedName | None  # None for the user's own pins.
    things: list[SharedThing]
    under_fog: int = 0  # How many of the players' own things are left out. The file does not say it.
    is_cut: bool = False  # Only the nearest to the temple are there.
    accuracy: tuple[Accuracy, ...] = ()


class SharedTrip(NamedTuple):
    """The clear parts of a trip."""

    lines: list[tuple[str, list[Position]]]  # Each with its mode.
    stops: list[tuple[int, Stop]]  # Each with its number.
    origin: Position | None
    goal: Position | None
    whole: Route | None  # Only if none of it is hidden.


class Additions(NamedTuple):
    layers: list[SharedLayer]
    trip: SharedTrip | None


def _saved_layer(finder: PlaceFinder, name: ResolvedName, *, with_names: bool) -> SharedLayer:
    known, things = finder.known, []
    records, placed = finder.player_things.records(name), finder.player_things.saved(name)
    for record, thing in itertools.compress(zip(records, placed, strict=True), known.are_clear(placed)):
        if isinstance(record, Portal):
            partner = record.partner if record.partner and known.is_clear(*record.partner) else None
            things.append(SharedThing(thing, record.partner is not None, partner))
        else:
            things.append(
                SharedThing(
                    thing if with_names else thing._replace(note=unnamed_note(thing.note, thing.names), names=())
                )
            )
    if is_of_containers(name):
        warn_of_unread(known.keep_clear(finder.player_things.of_kind(split_holding(name.name)[0])))
    if len(things) > MAX_SHARED:
        raise InputError(f"the save has more {name.name} than the limit of {MAX_SHARED:,} for a shared file")
    return SharedLayer(name, things, len(records) - len(things))


def _layer(finder: PlaceFinder, name: ResolvedName, *, with_names: bool) -> SharedLayer:
    if name.kind == SAVED:
        return _saved_layer(finder, name, with_names=with_names)
    known = finder.known
    found = finder.nearest(name, SearchArea(known.stages.start, limit=MAX_SHARED + 1))
    things = [thing for thing in found[:MAX_SHARED] if thing.certainty != GIVEN]
    accuracy = accuracies(known.stages, ((name, thing) for thing in things))
    return SharedLayer(name, list(map(SharedThing, things)), 0, len(found) > MAX_SHARED, accuracy)


def _clear_lines(known: KnownWorld, route: Route) -> Iterator[tuple[str, list[Position]]]:
    for leg in route.legs:
        marked = zip(leg.points, known.is_clear(*np.transpose(leg.points)).tolist(), strict=True)
        for is_clear, run in itertools.groupby(marked, lambda pair: pair[1]):
            if is_clear and len(points := [point for point, _ in run]) > 1:
                yield leg.mode, points


def _trip(known: KnownWorld, route: Route) -> SharedTrip:
    if not route.reachable:
        raise InputError(f"there is no trip to put into the file: {route.reason}")
    origin, goal = (end if end and known.is_clear(*end) else None for end in (route.origin, route.goal))
    stops = list(itertools.compress(enumerate(route.stops, 1), known.are_clear(route.stops)))
    lines = list(_clear_lines(known, route))
    is_whole = lines == [(leg.mode, list(leg.points)) for leg in route.legs] and len(stops) == len(route.stops)
    return SharedTrip(lines, stops, origin, goal, route if is_whole and origin and goal else None)


def additions_of(context: Context, request: ShareRequest, trip: Route | None = None) -> Additions:
    """Return what a request adds to the map."""
    known, finder = context.known, place_finder(context.known)
    names: Sequence[ResolvedName] = finder.resolve(request.places)
    layers = [_layer(finder, name, with_names=request.names) for name in names]
    vehicles = {it.thing.identity for layer in layers if layer.name in _VEHICLES for it in layer.things}
    for layer in (layer for layer in layers if layer.name == (SAVED, CHESTS)):  # They include the boats and carts.
        layer.things[:] = [it for it in layer.things if it.thing.identity not in vehicles]
    if known.given_pins:
        clear = [SharedThing(placed_pin(pin)) for pin in known.keep_clear(known.given_pins)]
        layers.append(SharedLayer(None, clear, len(known.given_pins) - len(clear)))
    return Additions(layers, _trip(known, trip) if trip else None)
