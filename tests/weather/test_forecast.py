import dataclasses
import itertools
import math

import numpy as np
import pytest
from save_writer import village

from worldgen import InputError, World, draw_forecast, forecast, load_variant_table, read_save
from worldgen.game.biomes import Biome
from worldgen.game.sailing import MEAN_STRENGTH
from worldgen.game.tables.weather import weather_shares

SEED = "--seed", "HHcLC5acQt"
DARK_FROM_PERIOD_3 = ["Rain", "ThunderStorm", "Misty", "ThunderStorm", "Misty", "Rain", "ThunderStorm", "Rain"]


def names(place):
    return [period.weather for period in place.periods]


def blocking(*weathers):
    return [
        dataclasses.replace(it, blocked_weather=weathers) if it.name == "Wolf Mountain" else it
        for it in load_variant_table()
    ]


def test_known_values():
    """From github.com/jumpingmushroom/Farsight and github.com/JereKuusela/valheim-weather."""
    storm = forecast(time_s=12_000)
    by_biome = {place.biome: place.periods[0].weather for place in (storm, *storm.elsewhere) if not place.variants}
    assert [by_biome[name] for name in ("Meadows", "Ocean", "Ashlands", "Deep North")] == [
        "ThunderStorm",
        "ThunderStorm",
        "Ashlands_CinderRain",
        "Twilight_Clear",
    ]
    assert forecast(biome="Mountain", time_s=666).periods[0].weather == "SnowStorm"
    wind = forecast(biome="Meadows", time_s=2000).wind[0]
    assert (wind.towards_deg, wind.strength) == pytest.approx((284.4658, 0.1 + 0.5 * 0.207611), abs=1e-3)


def test_dark_meadows_has_a_schedule_of_its_own(world):
    x, z = next(it.go_to for it in world.placements if it.variant == "Dark Meadows")
    for place in (forecast(world, x, z, time_s=1998), forecast(biome="dark meadows", time_s=1998)):
        assert (names(place)[:8], place.variants, place.biome) == (DARK_FROM_PERIOD_3, ("Dark Meadows",), "Meadows")
    assert names(forecast(world, *world.stages.start, time_s=1998)) == names(forecast(biome="Meadows", time_s=1998))


def test_a_modders_variant_that_blocks_weather():
    calm = World("HHcLC5acQt", variant_table=blocking("SnowStorm"))
    x, z = next(it.go_to for it in calm.placements if it.variant == "Wolf Mountain")
    assert set(names(forecast(calm, x, z, hours=10))) == {"Snow"} != set(names(forecast(biome="Mountain", hours=10)))
    assert [it.variants for it in forecast(calm).elsewhere if it.variants] == [("Dark Meadows",), ("Wolf Mountain",)]
    unknown = forecast(World("HHcLC5acQt", variant_table=blocking("SnowStorm", "Snow")), biome="Wolf Mountain")
    assert {*names(unknown), *(wind.strength for wind in unknown.wind), unknown.now} == {None}
    assert draw_forecast(unknown).width


@pytest.mark.parametrize("number", range(12))
def test_what_comes_next_agrees_with_the_periods(number):
    rng = np.random.default_rng(number)
    time_s, biome = rng.uniform(0, 1e7), list(Biome)[number % 9].display_name
    short, long = (forecast(biome=biome, time_s=time_s, hours=hours) for hours in (rng.uniform(0.01, 3), 50))
    assert (short.periods, short.wind) == (long.periods[: len(short.periods)], long.wind[: len(short.wind)])
    assert short.periods[0].start_s <= time_s < short.periods[0].end_s
    assert short.periods[-1].start_s < short.end_s <= short.periods[-1].end_s
    assert {other.start_s - one.start_s for one, other in itertools.pairwise(long.wind)} == {125}
    _, *runs = (list(run) for _, run in itertools.groupby(long.periods, lambda it: it.weather))
    for spell in short.spells:
        run = next(run for run in runs if run[0].weather == spell.weather)
        assert (spell.start_s, spell.end_s) == (run[0].start_s, run[-1].end_s)
    assert len(short.fair_winds) == 8
    for fair in short.fair_winds:
        during = [it for it in long.wind if fair.start_s - 125 < it.start_s <= fair.end_s]
        behind = [math.cos(math.radians(it.towards_deg - fair.heading_deg)) >= 0 for it in during]
        assert behind == [True] * (len(during) - 1) + [False] and fair.end_s - fair.start_s >= 500


def test_shares_and_the_mean_strength_are_those_of_a_long_forecast():
    ocean = forecast(biome="Ocean", hours=1000)
    for name, share in weather_shares(Biome.OCEAN, ()).items():
        assert names(ocean).count(name) / len(ocean.periods) == pytest.approx(share, abs=0.01)
    assert np.mean([wind.strength for wind in ocean.wind]) == pytest.approx(MEAN_STRENGTH, abs=0.01)
    assert max(wind.strength for wind in forecast(biome="Mountain", hours=10).wind) == 1


def test_at_the_edge_the_wind_blows_outwards(world):
    inside, edge = (forecast(world, -x, 0).wind for x in (9990, 10_250))
    assert {wind.towards_deg for wind in edge} == {270} != {wind.towards_deg for wind in inside}
    assert min(wind.strength for wind in edge) >= 0.75


def test_the_time_is_given_or_the_saves_or_a_new_worlds(cli, tmp_path):
    path = village().write(tmp_path)

    def start(*options):
        answer = cli("forecast", *options, "--json").json
        return answer["time_s"], answer["time_source"]

    assert start("--world", path) == (100.5 * 1800, "save") == (forecast(save=read_save(path)).time_s, "save")
    assert start("--world", path, "--day", 7) == (7 * 1800 + 270, "given")
    assert start("--time", 0) == (0, "given")
    assert start() == start("--world", path, "--ignore-save") == (2040, "new_world")
    next(path.glob("*.db2")).write_bytes(b"")
    assert cli("forecast", "--world", path).refused("db2")
    assert start("--world", path, "--day", 7)[1] == "given"


def test_the_text_and_the_timeline(cli):
    text = " ".join(cli("forecast", "--biome", "ocean", "--time", 12_000).out.split())
    assert "from day 6, 16 min after dawn Now: thunderstorm for 11 min more" in text
    assert "Next clear sky: in 11 min (day 7, 4 min before dawn)" in text and "only against other programs" in text
    picture = np.asarray(draw_forecast(forecast(biome="Ocean", time_s=12_000)))
    storm_columns = np.flatnonzero((picture[..., :3] == (0xB3, 0x40, 0x5F)).all(axis=2).any(axis=0))
    minutes = (storm_columns[[0, -1]] - 240) / 1220 * 30
    assert minutes == pytest.approx([15.5, 26.4], abs=0.1)
    assert cli("forecast", "--hours", 1000, "--draw", "--json").json["path"].endswith(".png")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--hours", 1001], "1,000"),
        (["--hours", "nan"], "hours"),
        (["--day", 0], "day"),
        (["--day", 3, "--time", 5], "not both"),
        (["--time", -1], "time"),
        (["--biome", "ocaen"], "Ocean"),
        (["--biome", "Mushroom"], "name the biome too"),
        (["--biome", "Ocean", "--variant", "Dark Meadows"], "lies in Meadows"),
        ([1, 2], "--seed"),
        ([1, 2, "--biome", "Ocean", *SEED], "not both"),
        ([1, 2, 3, *SEED], "height"),
        ([0, 11_000, *SEED], "outside the world"),
        ([3000, 0, *SEED, "--fog", 500], "under the fog"),
    ],
    ids=str,
)
def test_bad_input(cli, arguments, cause):
    assert cli("forecast", *arguments).refused(cause)


def test_bad_input_from_python():
    for call in (lambda: forecast("Ocean"), lambda: forecast(biome=3), lambda: forecast(x=1), lambda: draw_forecast(1)):
        with pytest.raises(InputError):
            call()
