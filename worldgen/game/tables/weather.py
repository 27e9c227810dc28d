"""The game's weathers: their weights in each biome, their winds, and what players call them."""

import functools
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from worldgen.base import names
from worldgen.base.datafiles import shared_json
from worldgen.game.biomes import Biome
from worldgen.game.tables.variants import Variant

WEATHER_S = 666  # How often the weather is drawn anew.

Sky = Literal["clear", "mist", "drizzle", "rain", "storm"]
WeatherRows: TypeAlias = tuple[tuple[str, float], ...]  # Names and weights, in the order of the game's roll.


class Weather(NamedTuple):
    words: str
    sky: Sky
    wind: list[float]  # The strength at a raw strength of 0 and of 1.


@functools.cache
def weathers() -> dict[str, Weather]:
    """Return every weather by the game's name."""
    return {name: Weather(**fields) for name, fields in shared_json("weather.json")["weathers"].items()}


def weather_words(name: str) -> str:
    return weathers()[name].words if name in weathers() else name


def weather_spellings() -> dict[str, str]:
    """Return every accepted name of a weather, with the game's."""
    return {weather.words: name for name, weather in weathers().items()} | {name: name for name in weathers()}


def resolve_weather(typed: str) -> str:
    return weather_spellings()[names.resolve(typed, weather_spellings(), "weather")]


def weather_rows(biome: Biome, variants: Iterable[Variant]) -> WeatherRows:
    """Return what the game rolls among, where some variants apply."""
    blocked = {name for variant in variants for name in variant.blocked_weather}
    rows = shared_json("weather.json")["biomes"][biome.display_name]
    return tuple((name, weight) for name, weight in rows if name not in blocked)


def weather_shares(biome: Biome, variants: Iterable[Variant]) -> dict[str, float]:
    """Return the share of time that each weather has, where some variants apply. The commonest comes first."""
    weights = dict(sorted(weather_rows(biome, variants), key=lambda row: -row[1]))
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def shares_text(shares: dict[str, float]) -> str:
    return ", ".join(f"{weather_words(name)} {share:.0%}" for name, share in shares.items())
