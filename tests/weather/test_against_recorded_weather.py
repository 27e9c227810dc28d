"""The check values: Necks that the game spawned in the rain, and the output of three other forecasters."""

import json

import pytest

from worldgen import forecast


@pytest.fixture(scope="module")
def values(reference):
    return json.loads((reference / "weather" / "weather-reference.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("program", ["farsight", "valheim_weather", "kirilloid"])
def test_the_weather_equals_other_programs(values, program):
    _, *biomes = values[program]["columns"]
    ours = [
        [period, *(forecast(biome=biome, time_s=666 * period, hours=0.1).periods[0].weather for biome in biomes)]
        for period, *_ in values[program]["rows"]
    ]
    assert ours == values[program]["rows"] != []


def test_necks_left_the_shore_in_the_rain(values):
    for time_s, _, _, is_wet in values["rain_necks"]["rows"]:
        weather = forecast(biome="Meadows", time_s=time_s, hours=0.1).periods[0].weather
        assert (weather in ("Rain", "ThunderStorm", "LightRain")) == is_wet, time_s


def test_the_wind_equals_other_programs(values):
    tolerance = values["wind"]["tolerance"]
    for time_s, towards_deg, raw in values["wind"]["rows"]:
        wind = forecast(biome="Ocean", time_s=time_s, hours=0.1).wind[0]
        assert wind.start_s == time_s
        assert wind.towards_deg == pytest.approx(towards_deg, abs=tolerance["towards_deg"])
        assert wind.raw_strength == pytest.approx(raw, abs=tolerance["raw"])
