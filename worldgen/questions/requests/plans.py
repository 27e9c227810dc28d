"""Requests about where things are, the way to them, and where to build."""

import contextlib
import math
from collections.abc import Iterable, Mapping
from typing import ClassVar, TypeAlias

from msgspec import field

from worldgen.base.checks import checked_float, checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import (
    MAX_FOUND,
    MAX_MAP_RADIUS_M,
    MAX_PLACES,
    MAX_REORDERED_STOPS,
    MAX_SHIP_DEPTH_M,
    MAX_STOPS,
    MAX_SWIM_M,
    MAX_WEIGHT,
)
from worldgen.base.names import name_tuple, resolve, short_repr
from worldgen.context.context import Context, SaveFact
from worldgen.game import catalogue
from worldgen.game.catalogue import resolve_starred_creature, resolve_things
from worldgen.game.clock import given_time
from worldgen.game.coordinates import checked_pair, checked_point
from worldgen.game.dangers import means_dangers, resolve_ground
from worldgen.game.player_names import CHESTS, CONTAINER_KINDS, PINS, names_meant, split_holding, with_holding
from worldgen.game.positions import Position, parse_position
from worldgen.game.tables.spawns import MAX_STARS
from worldgen.game.travel import DEFAULT_DEPTH_M, DEFAULT_SWIM_M, NO_SHIP, OUR_SHIPS, resolve_ship
from worldgen.planner import site_records
from worldgen.questions.requests import Request

Place: TypeAlias = Position | str  # A position, typed or as numbers, or a name that `find` takes.
DEFAULT_LIMIT = 10


def checked_place(place: Place, what: str) -> Place:
    """Return a position as numbers, or a name."""
    if isinstance(place, str):
        with contextlib.suppress(InputError):  # It may be a tag, such as `x1`. If not, it is refused as a name.
            place = parse_position(place) or place
    return place if isinstance(place, str) else checked_pair(place, what)


def things_named(context: Context, names: Iterable[str]) -> tuple[catalogue.ResolvedName, ...]:
    """Return what some names stand for, as far as a check needs it: the next boss is the first."""
    return resolve_things(names, context.table, "name", (), context.typed_names)


def pins_need_objects(context: Context, things: Iterable[catalogue.ResolvedName]) -> bool:
    """Refuse all pins of a world that can have none. Return whether some pins are looked for in the save's tables."""
    pins = [thing.name for thing in things if thing.kind == catalogue.PIN]
    if PINS in pins and not context.may_have_pins:
        context.require_save("finding pins")
    return bool(pins and context.save and (PINS in pins or context.save.complete))


def facts_for_names(context: Context, names: Iterable[str]) -> set[SaveFact]:
    """Check some names that `find` takes, and return what finding them would take from a save."""
    names = list(names)
    things = things_named(context, names)
    kinds = {thing.kind for thing in things}
    if catalogue.SAVED in kinds:
        if not context.file and (pins := [pin for name in names for pin in names_meant(name, context.typed_names())]):
            raise InputError(f"that name is one of a played world's things; for the pin, write {short_repr(pins[0])}")
        context.require_save(f"finding {next(thing.name for thing in things if thing.kind == catalogue.SAVED)}")
    needs: dict[SaveFact, object] = {
        "locations": kinds - {catalogue.VARIANT, catalogue.BIOME, catalogue.PIN},
        "objects": kinds & {catalogue.RESOURCE, catalogue.SAVED, catalogue.SITE} or pins_need_objects(context, things),
        "defeated": context.save or catalogue.CREATURE in kinds or any(map(catalogue.is_next_boss, names)),
    }
    return {fact for fact, is_needed in needs.items() if is_needed}


def is_listed_whole(thing: catalogue.ResolvedName) -> bool:
    """Return whether `find` lists all things of a name by default."""
    return thing.kind == catalogue.PIN or (thing.kind, split_holding(thing.name)[0]) == (catalogue.SAVED, CHESTS)


def is_of_containers(thing: catalogue.ResolvedName) -> bool:
    return thing.kind == catalogue.SAVED and split_holding(thing.name)[0] in CONTAINER_KINDS


class RequestWithOrigin(Request, kw_only=True):
    """Distances and reach are measured from the origin, which is the start temple unless one is given."""

    origin: Place | None = field(default=None, name="from")
    needs_exact_temple: ClassVar[bool] = True  # Otherwise a temple that is only predicted will do, with a warning.

    def __post_init__(self) -> None:
        self.origin = None if self.origin is None else checked_place(self.origin, "the origin")

    def check(self, context: Context) -> set[SaveFact]:
        if isinstance(self.origin, tuple):
            return set()
        if self.needs_exact_temple and context.temple_error:
            raise context.temple_error.with_traceback(None)
        return {"locations", *(() if self.origin is None else facts_for_names(context, [self.origin]))}

    def origin_in(self, context: Context) -> Position:
        if not isinstance(self.origin, str):
            return self.origin or context.stages.start
        from worldgen.planner.find import named_origin

        return named_origin(context.known, self.origin)


class FindRequest(RequestWithOrigin):
    """The nearest things of some names. The limit is 10, or all with `within_m` and for chests and pins."""

    question: ClassVar[str] = "find"
    is_slow: ClassVar[bool] = True
    names: tuple[str, ...] = field(default=(), name="name")
    within_m: float | None = field(default=None, name="within")
    limit: int | None = None
    stars: int = 0  # The fewest that a creature must have.
    holding: tuple[str, ...] = ()  # A container must have one of these items.

    def __post_init__(self) -> None:
        super().__post_init__()
        self.names, self.holding = name_tuple(self.names, "thing"), name_tuple(self.holding, "item")
        if not all(map(str.strip, self.holding)):
            raise InputError("name the item that a container must hold, such as iron")
        self.names = self.names or (CHESTS,) * bool(self.holding)
        if not self.names:
            raise InputError("name something to find, such as silver or 'Sunken Crypts'")
        if self.within_m is not None:
            self.within_m = checked_float(self.within_m, "the distance to look within", 0, math.inf, " m")
        if self.limit is not None:
            self.limit = checked_int(self.limit, "the limit", 1, MAX_FOUND)
        self.stars = checked_int(self.stars, "the number of stars", 0, MAX_STARS)

    def with_items(self, thing: catalogue.ResolvedName) -> catalogue.ResolvedName:
        """Return a name of containers, with the items that they must hold."""
        kind, items = split_holding(thing.name)
        return thing._replace(name=with_holding(kind, items + self.holding)) if self.holding else thing

    def check(self, context: Context) -> set[SaveFact]:
        things = things_named(context, self.names)
        if self.holding and not all(map(is_of_containers, things)):
            raise InputError(f"an item to hold goes only with {', '.join(CONTAINER_KINDS)}")
        if self.stars and not any(thing.kind == catalogue.CREATURE for thing in things):
            raise InputError("a number of stars goes with the name of a creature")
        return facts_for_names(context, self.names) | super().check(context)


class LayerRequest(Request):
    """All things of a name that a map around a position should mark."""

    question: ClassVar[str] = "layer"
    is_slow: ClassVar[bool] = True
    name: str
    x: float
    z: float
    radius_m: float = field(name="radius")

    def __post_init__(self) -> None:
        self.x, self.z = checked_point(self.x, self.z)
        self.radius_m = checked_float(self.radius_m, "the radius", 0, math.inf, " m")

    def check(self, context: Context) -> set[SaveFact]:
        return facts_for_names(context, [self.name])


class PinsRequest(Request):
    """All pins that the page marks."""

    question: ClassVar[str] = "pins"

    def check(self, context: Context) -> set[SaveFact]:
        return {"objects"} if context.save else set()


class LookupRequest(Request):
    """What a text in the page's search box asks for."""

    question: ClassVar[str] = "lookup"
    save_facts: ClassVar[set[SaveFact]] = set()
    text: str


class RouteRequest(RequestWithOrigin):
    """The best way to a position, or to the nearest thing of some names, by any stops."""

    question: ClassVar[str] = "route"
    is_slow: ClassVar[bool] = True
    x: float | None = None
    z: float | None = None
    names: tuple[str, ...] = field(default=(), name="name")
    ship: str | None = OUR_SHIPS
    depth_m: float = field(default=DEFAULT_DEPTH_M, name="depth")
    swim_m: float = field(default=DEFAULT_SWIM_M, name="swim")
    avoid: tuple[str, ...] = ()
    compare_walk: bool = False  # For a short voyage, also work out the time without a boat.
    stops: tuple[Place, ...] = field(default=(), name="via")
    any_order: bool = False
    portals: bool = True  # Take the save's portals.
    carrying_ore: bool = False
    quickest: bool = False  # Take the quickest way, whatever the risks.
    day: int | None = None
    time_s: float | None = field(default=None, name="time")
    turns: bool = False  # List every turn in the text.

    def __post_init__(self) -> None:
        super().__post_init__()
        self.names = name_tuple(self.names, "thing")
        if bool(self.names) == ((self.x, self.z) != (None, None)):
            raise InputError("give the goal either as x and z or by its name, such as 'Sunken Crypts'")
        if not self.names:
            self.x, self.z = checked_pair((self.x, self.z), "the goal")  # type: ignore[arg-type]
        if len(self.stops) > (most := MAX_REORDERED_STOPS if self.any_order else MAX_STOPS):
            raise InputError(
                f"{len(self.stops):,} stops are past the limit of {most}{' in any order' * self.any_order}"
            )
        self.stops = tuple(checked_place(stop, "a stop") for stop in self.stops)
        given_time(self.day, self.time_s)
        self.ship = resolve_ship(self.ship)
        self.depth_m = checked_float(self.depth_m, "the depth", 1, MAX_SHIP_DEPTH_M, " m")
        self.swim_m = checked_float(self.swim_m, "the swim", 0, MAX_SWIM_M, " m")

    @property
    def wants_objects(self) -> bool:
        """Whether a save's portals or boats could help."""
        return self.portals or self.ship != NO_SHIP

    def check(self, context: Context) -> set[SaveFact]:
        resolve_ground(self.avoid, context.table)
        facts = facts_for_names(context, [*self.names, *(stop for stop in self.stops if isinstance(stop, str))])
        if self.wants_objects and context.save and context.save.complete:
            facts.add("objects")
        return facts | super().check(context)


class SitesRequest(RequestWithOrigin):
    """The best places for a base, within `near_m` of each name in `near`, and `avoid_m` from those in `avoid`."""

    question: ClassVar[str] = "sites"
    is_slow: ClassVar[bool] = True
    near: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    limit: int = site_records.DEFAULT_SITES
    weights: dict[str, float] = field(default_factory=dict, name="weight")  # Those that are not given are added.
    near_m: float = field(default=site_records.DEFAULT_NEAR_M, name="within")
    avoid_m: float = field(default=site_records.DEFAULT_AVOID_M, name="beyond")
    apart_m: float = field(default=site_records.DEFAULT_APART_M, name="apart")
    on_foot: bool = False  # Only sites within a walk of the origin.

    def __post_init__(self) -> None:
        super().__post_init__()
        self.limit = checked_int(self.limit, "the limit", 1, MAX_PLACES)
        self.near_m = checked_float(self.near_m, "the distance to what is to be near", 1, MAX_MAP_RADIUS_M, " m")
        self.avoid_m = checked_float(self.avoid_m, "the distance to what is avoided", 1, MAX_MAP_RADIUS_M, " m")
        self.apart_m = checked_float(
            self.apart_m, "the distance between sites", site_records.PLOT_M, MAX_MAP_RADIUS_M, " m"
        )
        if not isinstance(self.weights, Mapping):
            raise InputError(f"weights are given by name, as in {{'harbour': 0}}, not as {short_repr(self.weights)}")
        changed, self.weights = self.weights, dict(site_records.DEFAULT_WEIGHTS)
        for typed, weight in changed.items():
            name = resolve(str(typed).casefold().replace("harbor", "harbour"), site_records.DEFAULT_WEIGHTS, "weight")
            self.weights[name] = checked_float(weight, f"the weight of {name}", 0, MAX_WEIGHT)
        if not self.near:
            del self.weights["near"]
        if not any(self.weights.values()):
            raise InputError("all weights are 0, so there is nothing to rank by")

    def check(self, context: Context) -> set[SaveFact]:
        names = [name for name in self.near + self.avoid if not means_dangers(name)]
        return {"locations", "objects", *facts_for_names(context, names), *super().check(context)}


class HuntRequest(RequestWithOrigin):
    """The places that give most of a creature with at least so many stars, and its nearest lairs."""

    question: ClassVar[str] = "hunt"
    is_slow: ClassVar[bool] = True
    creature: str
    stars: int = 0
    limit: int = DEFAULT_LIMIT
    on_foot: bool = False  # Only places within a walk of the origin.

    def __post_init__(self) -> None:
        super().__post_init__()
        self.limit = checked_int(self.limit, "the limit", 1, MAX_PLACES)

    def check(self, context: Context) -> set[SaveFact]:
        resolve_starred_creature(self.creature, self.stars, context.table)
        return {"locations", "defeated", *super().check(context)}
