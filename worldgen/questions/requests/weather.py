"""The request for a forecast."""

import math
from typing import ClassVar

from msgspec import field

from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_FORECAST_HOURS
from worldgen.base.names import name_tuple
from worldgen.context.context import Context, SaveFact
from worldgen.game import catalogue
from worldgen.game.biomes import Biome
from worldgen.game.clock import given_time
from worldgen.game.coordinates import checked_pair
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.questions.requests import Request

DEFAULT_HOURS = 2.0


class ForecastRequest(Request):
    """The weather and the wind for some hours of play: at a position, in a biome or a variant, or else everywhere."""

    question: ClassVar[str] = "forecast"
    needs_seed: ClassVar[bool] = False
    accepts_record_alone: ClassVar[bool] = True
    x: float | None = None
    z: float | None = None
    biome: str | None = None  # A variant's name will do.
    variants: tuple[str, ...] = field(default=(), name="variant")
    day: int | None = None
    time_s: float | None = field(default=None, name="time")
    hours: float = DEFAULT_HOURS

    def __post_init__(self) -> None:
        self.variants = name_tuple(self.variants, "variant")
        if (self.x, self.z) != (None, None):
            self.x, self.z = checked_pair((self.x, self.z), "the position")  # type: ignore[arg-type]
            if self.biome is not None or self.variants:
                raise InputError("give a position, or else a biome or a variant, but not both")
            if math.hypot(self.x, self.z) > WORLD_RADIUS_M:
                raise InputError(
                    f"{self.x:g} {self.z:g} lies outside the world, whose radius is {WORLD_RADIUS_M:,.0f} m"
                )
        given_time(self.day, self.time_s)
        self.hours = checked_float(self.hours, "the hours of play", 0.01, MAX_FORECAST_HOURS)

    def named_ground(self, table: VariantTable) -> tuple[Biome, list[Variant]] | None:
        """Return the biome and the variants that were named, if any were."""
        kinds, typed, biome = [catalogue.BIOME, catalogue.VARIANT], list(self.variants), None
        for text in () if self.biome is None else name_tuple([self.biome], "biome"):
            kind, name = catalogue.resolve_name(text, kinds, "biome", table)
            biome, typed = (Biome.from_name(name), typed) if kind == catalogue.BIOME else (None, [name, *typed])
        variants = [catalogue.resolve_variant(table, name) for name in catalogue.variant_names(table, typed)]
        if not (biome or variants):
            return None
        biomes = [it for it in biome or Biome if all(it in variant.biomes for variant in variants)]
        if len(biomes) != 1:
            lying = "; ".join(f"{variant.name} lies in {variant.biomes.display_name}" for variant in variants)
            raise InputError(f"{lying}; {'name the biome too' if biomes else 'no area has all that is named'}")
        return biomes[0], variants

    def check(self, context: Context) -> set[SaveFact]:
        self.named_ground(context.table)
        if self.x is not None or context.fog_choice is not None:
            _ = context.seed
        is_lost = context.file and (context.file.read_error or context.file.record_alone)
        if is_lost and given_time(self.day, self.time_s) is None:
            context.require_save("a forecast without a day or a time")
        return set()
