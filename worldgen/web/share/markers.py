"""What a shared file marks and searches, in the form that `static/shared/` reads."""

import itertools
import math
from collections.abc import Iterator

from msgspec import Struct

from worldgen.context.known_world import KnownWorld
from worldgen.exports.plans import route_without_names
from worldgen.game.catalogue import CREATURE, PIN
from worldgen.game.pins import UNNAMED
from worldgen.game.positions import Position
from worldgen.planner.habitats import Habitat, habitats
from worldgen.questions.additions import Additions, SharedLayer, SharedThing, SharedTrip
from worldgen.render.map.place_layer import ORES, OTHER_FILLS, letters_for
from worldgen.render.map.saved_layer import SAVED_LOOKS
from worldgen.text import shared_file
from worldgen.text.blocks import Block, for_page

_CROWDED = "chests", "beds", "tamed"


class Mark(Struct, omit_defaults=True):
    name: str
    point: Position
    certainty: str
    label: str = ""  # What players have typed.
    note: str = ""
    icon: str | None = None  # These two are a pin's.
    crossed_out: bool = False
    partner: Position | None = None


class Layer(Struct):
    title: str
    group: str  # Of the page's markers: `saved`, `pins` or `layers`.
    letters: str
    colour: str
    ink: str
    notes: list[str]
    marks: list[Mark]
    is_crowded: bool = False  # Its things stand close together, so they get markers only close up.


class Trip(Struct):
    legs: list[dict[str, object]]
    ends: list[dict[str, object]]
    blocks: list[Block]


class Home(Struct, array_like=True):
    """Where a creature lives."""

    ground: str
    point: Position
    when: str
    star_multiplier: float


def _rounded(point: Position) -> Position:
    return round(point[0], 1), round(point[1], 1)


def _mark(shared: SharedThing) -> Mark:
    thing, note = shared.thing, "; ".join(filter(None, [shared.thing.note, shared.thing.contents]))
    label = ", ".join(thing.names) if thing.icon is None else thing.name * (thing.name != UNNAMED)
    if shared.is_connected is not None:
        link = "" if shared.partner else "leads into the fog" if shared.is_connected else "not connected"
        note = ", ".join(filter(None, [f"Tagged {note}" if label else note, link]))
    point, partner = _rounded((thing.x, thing.z)), shared.partner and _rounded(shared.partner)
    return Mark(thing.name, point, thing.certainty, label, note, thing.icon, thing.crossed_out, partner)


def _layer(layer: SharedLayer, fills: Iterator[str]) -> Layer:
    title, marks = shared_file.layer_title(layer), list(map(_mark, layer.things))
    if layer.name is None or layer.name.kind == PIN:
        return Layer(title, "pins", "", "", "", [], marks)
    if kind := shared_file.saved_kind(layer):
        look = SAVED_LOOKS[kind][1]
        return Layer(title, "saved", look.letters, look.fill, look.ink, [], marks, kind in _CROWDED)
    name = marks[0].name
    if layer.name.kind == CREATURE:
        for mark in marks:
            mark.name = title  # It has the stars that the rate is for.
    letters, fill, ink = (
        (ore.letters, ore.fill, ore.ink) if (ore := ORES.get(name)) else (letters_for(name), next(fills), "")
    )
    return Layer(title, "layers", letters, fill, ink, shared_file.layer_notes(layer), marks)


def _trip(trip: SharedTrip, *, with_tags: bool) -> Trip:
    ends = [(trip.origin, "A", "The trip's start"), (trip.goal, "B", "The trip's goal")]
    ends += [((stop.x, stop.z), str(number), f"The trip's stop {number}") for number, stop in trip.stops]
    if trip.whole:
        trip = trip._replace(whole=route_without_names(trip.whole))
    return Trip(
        legs=[{"mode": mode, "points": list(map(_rounded, points))} for mode, points in trip.lines],
        ends=[{"point": _rounded(point), "letters": sign, "name": name} for point, sign, name in ends if point],
        blocks=for_page(shared_file.trip_blocks(trip, with_tags=with_tags)),
    )


def added_markers(additions: Additions) -> dict[str, object]:
    """Return the layers and the trip. A trip names its portals' tags only if the file has all portals anyway."""
    fills = itertools.cycle(OTHER_FILLS)
    with_tags = any(layer.name and layer.name.name == "portals" for layer in additions.layers)
    return {
        "layers": [_layer(layer, fills) for layer in additions.layers if layer.things],
        "trip": additions.trip and _trip(additions.trip, with_tags=with_tags),
    }


def _home(alike: list[Habitat]) -> Home:
    when = "; also ".join(dict.fromkeys(map(shared_file.habitat_text, alike)))
    return Home(alike[0].ground, alike[0].go_to, when, alike[0].star_multiplier)


def creature_homes(known: KnownWorld) -> dict[str, list[Home]]:
    """Return where each creature lives, the nearest first. Where it must wait for a boss counts only if that is all."""
    start, homes = known.stages.start, dict[str, dict[object, list[Habitat]]]()
    found = sorted(habitats(known), key=lambda it: (math.dist(start, it.go_to), not it.spawn.by_day))
    at_large = {it.spawn.creature for it in found if not it.spawn.reason}
    for it in (it for it in found if not (it.spawn.reason and it.spawn.creature in at_large)):
        homes.setdefault(it.spawn.creature, {}).setdefault((it.ground, it.go_to), []).append(it)
    return {creature: list(map(_home, by_place.values())) for creature, by_place in homes.items()}
