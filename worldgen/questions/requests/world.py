"""Requests about a world as a whole, one position in it, and its save."""

import math
from typing import ClassVar

from msgspec import field

from worldgen.base.checks import checked_float, checked_int, checked_rng_seed
from worldgen.base.limits import DEFAULT_KILL_AFTER_S, MAX_DAYS
from worldgen.context.context import Context, SaveFact
from worldgen.game.catalogue import resolve_types, variant_names, with_next_boss
from worldgen.game.coordinates import checked_point
from worldgen.game.tables.locations import LANDMARKS
from worldgen.game.tables.weather import resolve_weather
from worldgen.questions.requests import Request
from worldgen.questions.requests.plans import RequestWithOrigin

DEFAULT_DAYS = 10


class VariantTableRequest(Request):
    """How all variants, or those of some names, are placed in any world, and what they do."""

    question: ClassVar[str] = "variant_table"
    tells_of_world: ClassVar[bool] = False
    needs_seed: ClassVar[bool] = False
    names: tuple[str, ...] = field(default=(), name="variant")

    def check(self, context: Context) -> set[SaveFact]:
        variant_names(context.table, self.names)
        return set()


class VariantsRequest(RequestWithOrigin):
    """Where a world has all its variants, or those of some names."""

    question: ClassVar[str] = "variants"
    accepts_record_alone: ClassVar[bool] = True
    needs_exact_temple: ClassVar[bool] = False
    names: tuple[str, ...] = field(default=(), name="variant")
    # 0 is quicker, and leaves each placement's `locations` None.
    count_locations: bool = field(default=True, name="locations")
    list_all: bool = field(default=False, name="all")  # List every area in the text.

    def check(self, context: Context) -> set[SaveFact]:
        variant_names(context.table, self.names)
        return {"locations", *super().check(context)}


class OutlinesRequest(Request):
    """The border and the star odds of every sector that has a variant."""

    question: ClassVar[str] = "outlines"
    accepts_record_alone: ClassVar[bool] = True


class LocationsRequest(RequestWithOrigin):
    """The locations of some names: by default the temple, the bosses and the traders. `all` is a name too."""

    question: ClassVar[str] = "locations"
    names: tuple[str, ...] = field(default=(), name="type")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.names = self.names or (LANDMARKS,)

    def check(self, context: Context) -> set[SaveFact]:
        resolve_types(with_next_boss(self.names, context.settings.defeated))
        if context.file and context.file.read_error:
            raise context.file.read_error.with_traceback(None)
        return {"locations", *super().check(context)}


class PointRequest(RequestWithOrigin):
    """All about one position."""

    question: ClassVar[str] = "at"
    accepts_record_alone: ClassVar[bool] = True
    needs_exact_temple: ClassVar[bool] = False
    x: float
    z: float
    nearest: bool = True  # 0 is quicker, and leaves out the nearest resources.

    def __post_init__(self) -> None:
        super().__post_init__()
        checked_point(self.x, self.z)

    def check(self, context: Context) -> set[SaveFact]:
        facts: set[SaveFact] = {"locations", "defeated", "objects"} if self.nearest else {"locations", "defeated"}
        return facts | super().check(context)


class StayRequest(Request):
    """A simulated stay at one position. Without a `weather`, it changes as it does there."""

    question: ClassVar[str] = "spawns"
    save_facts: ClassVar[set[SaveFact]] = {"defeated"}
    is_slow: ClassVar[bool] = True
    x: float
    z: float
    days: int = DEFAULT_DAYS
    weather: str | None = None
    kill_after_s: float = field(default=DEFAULT_KILL_AFTER_S, name="kill_after")  # `inf` is never.
    rng_seed: int = 0

    def __post_init__(self) -> None:
        checked_point(self.x, self.z)
        self.days = checked_int(self.days, "the number of days", 1, MAX_DAYS)
        self.weather = None if self.weather is None else resolve_weather(self.weather)
        self.kill_after_s = checked_float(self.kill_after_s, "the seconds until a kill", 0, math.inf)
        checked_rng_seed(self.rng_seed)


class VegetationRequest(Request):
    """What grows in the 64 m zone that holds a position."""

    question: ClassVar[str] = "vegetation"
    save_facts: ClassVar[set[SaveFact]] = {"locations", "objects"}
    x: float
    z: float

    def __post_init__(self) -> None:
        checked_point(self.x, self.z)


class SaveRequest(Request):
    """What a played world holds."""

    question: ClassVar[str] = "save"
    needs_seed: ClassVar[bool] = False
    list_all: bool = field(default=False, name="all")  # List all of each kind in the text.

    def check(self, context: Context) -> set[SaveFact]:
        context.require_save("a list of what is saved")
        return {"locations", "defeated", "objects"}
