"""Requests about a blueprint, or about a base in a save."""

from collections.abc import Callable
from dataclasses import fields
from typing import ClassVar

from msgspec import field

from worldgen.base.errors import InputError
from worldgen.base.limits import DEFAULT_FIRE_MINUTES, DEFAULT_FIRE_RUNS
from worldgen.building.fire.areas import EffectArea
from worldgen.building.fire.conditions import FireConditions
from worldgen.building.model import Building
from worldgen.building.repair.materials import checked_margin, resolve_materials
from worldgen.context.context import Context, SaveFact
from worldgen.game.biomes import Biome
from worldgen.game.positions import Position
from worldgen.game.tables.pieces import Vector
from worldgen.questions.requests import RequestWithoutWorld


class LimitsRequest(RequestWithoutWorld):
    """How high each material stacks and how far it reaches."""

    question: ClassVar[str] = "limits"


class BuildingRequest(RequestWithoutWorld):
    """Either a building that the front end has read, or the save's base that is nearest to a position."""

    building: Building | None = field(default=None, name="file")
    base: Position | None = None

    def __post_init__(self) -> None:
        if not (self.building or self.base):
            raise InputError("give a blueprint (try 'example'), or --world with --base X Z (see: worldgen save)")
        if self.building and self.base:
            raise InputError("give either a file or --base, not both")


class CostRequest(BuildingRequest):
    """The materials and the stations that a building needs. With a world, also what its chests lack."""

    question: ClassVar[str] = "cost"

    def check(self, context: Context) -> set[SaveFact]:
        if not (self.base or context.given_seed or context.file or context.fog_choice):
            return set()
        context.require_save("a base" if self.base else "counting what is in the chests")
        return {"objects"}


class RequestWithGround(BuildingRequest):
    """A blueprint may be given the level of its ground, and a site in a world whose slopes that ground takes."""

    ground: float | None = None
    site: Position | None = None

    def uses_world_file(self, context: Context) -> bool:
        """Return whether a world's file matters even to a blueprint without a site."""
        return False

    def check(self, context: Context) -> set[SaveFact]:
        if self.base and (self.site or self.ground is not None):
            raise InputError(f"a base stands on its own ground; leave out {'--site' if self.site else '--ground'}")
        if self.base:
            context.require_save("a base")
        if self.site and context.given_seed is None:
            raise InputError("--site needs a world; add --seed TEXT, --seed-int N or --world NAME")
        if self.base or self.site:
            return {"locations", "objects"}
        if (context.given_seed or context.fog_choice) and not self.uses_world_file(context):
            raise InputError("with a file, a world matters only with --site X Z")
        return set()


class StabilityRequest(RequestWithGround):
    """What stands and what falls. With `repair`, the answer is about the building with supports added."""

    question: ClassVar[str] = "stability"
    repair: bool = False
    remove: tuple[int, ...] = ()
    as_saved: bool = False
    explain: int | None = None
    timeline: bool = False  # Either of the next two asks for it too.
    interval: float | None = None
    batch: int | None = None
    margin_pct: float | None = field(default=None, name="margin")  # These two are for a repair.
    materials: tuple[str, ...] = field(default=(), name="material")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.repair and self.remove:
            raise InputError("--repair keeps every piece; leave out --remove")
        if not self.repair and (self.materials or self.margin_pct is not None):
            raise InputError(f"{'--material' if self.materials else '--margin'} goes with --repair OUT")
        resolve_materials(self.materials)
        checked_margin(self.margin_pct or 0)


class FireRequest(RequestWithGround):
    """A building's fuel, its effect areas and the odds of fire. The first fields are those of `FireConditions`."""

    question: ClassVar[str] = "fire"
    fire_hazards: bool | None = field(default=None, name="hazards")  # By default as in the world's file.
    biome: str | None = None  # By default that of the base or the site.
    rain: bool = False
    wind: float = FireConditions.wind
    weather: str | None = None
    cleared: bool = False
    smoke: bool = True
    shields: bool = True
    keep_fed: bool = False
    minutes: float = DEFAULT_FIRE_MINUTES
    runs: int = DEFAULT_FIRE_RUNS
    rng_seed: int = 0
    ignite: int | None = None
    source: str | None = None
    at: Vector | None = None  # Where a character stands.
    areas: tuple[EffectArea, ...] = ()
    progress: Callable[[int], object] | None = None  # Called with the number of runs done.

    def conditions(self, context: Context, default_biome: Biome) -> FireConditions:
        """Return the conditions, with the world's own where the request leaves them open."""
        given = {condition.name: getattr(self, condition.name) for condition in fields(FireConditions)}
        if self.fire_hazards is None:
            given["fire_hazards"] = bool(context.header and context.header.fire_hazards)
        if self.biome is None:
            given["biome"] = default_biome
        return FireConditions(**given)

    def uses_world_file(self, context: Context) -> bool:
        return context.header is not None

    def check(self, context: Context) -> set[SaveFact]:
        self.conditions(context, Biome.ASHLANDS if self.base or self.site else Biome.MEADOWS)  # It allows any weather.
        return super().check(context)
