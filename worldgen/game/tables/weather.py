"""The game's weathers: their shares in each biome, and what players call them."""

from collections.abc import Iterable

from worldgen.base import names
from worldgen.base.datafiles import shared_json
from worldgen.game.biomes import Biome
from worldgen.game.tables.variants import Variant

WEATHER_S = 666  # How often the weather is drawn anew.

# Model-labelled from the game's names.
_WORDS = {
    "Clear": "clear sky",
    "Rain": "rain",
    "Misty": "mist",
    "ThunderStorm": "thunderstorm",
    "LightRain": "light rain",
    "DeepForest Mist": "forest haze",
    "SwampRain": "swamp rain",
    "Snow": "snow",
    "SnowStorm": "snowstorm",
    "Heath clear": "clear Plains sky",
    "Mistlands_clear": "clear Mistlands sky",
    "Mistlands_rain": "Mistlands rain",
    "Mistlands_thunder": "Mistlands thunder",
    "Ashlands_ashrain": "ash rain",
    "Ashlands_CinderRain": "cinder rain",
    "Ashlands_misty": "Ashlands mist",
    "Ashlands_storm": "Ashlands storm",
    "Twilight_Snow": "Deep North snow",
    "Twilight_Clear": "clear Deep North sky",
    "Twilight_SnowStorm": "Deep North snowstorm",
}


def weather_words(name: str) -> str:
    return _WORDS.get(name, name)


def weather_spellings() -> dict[str, str]:
    """Return every accepted name of a weather, with the game's."""
    known = [name for weights in shared_json("spawns.json")["weather"].values() for name in weights]
    return {weather_words(name): name for name in known} | {name: name for name in known}


def resolve_weather(typed: str) -> str:
    return weather_spellings()[names.resolve(typed, weather_spellings(), "weather")]


def weather_shares(biome: Biome, variants: Iterable[Variant]) -> dict[str, float]:
    """Return the share of time that each weather has, where some variants apply."""
    blocked = {name for variant in variants for name in variant.blocked_weather}
    weights = shared_json("spawns.json")["weather"][biome.display_name]
    weights = {name: weight for name, weight in weights.items() if name not in blocked}
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def shares_text(shares: dict[str, float]) -> str:
    return ", ".join(f"{weather_words(name)} {share:.0%}" for name, share in shares.items())
