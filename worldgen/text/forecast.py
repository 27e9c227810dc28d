"""`forecast` in words."""

import itertools
from collections.abc import Iterator

from worldgen.base.names import counted
from worldgen.game.positions import direction_name
from worldgen.game.tables.weather import weather_words
from worldgen.questions.answer import Answer
from worldgen.questions.requests.weather import ForecastRequest
from worldgen.text import words
from worldgen.text.blocks import Block, Facts, Heading, Hint, Note, Table
from worldgen.weather.forecast import FAIR_FOR_S, LOOK_AHEAD_DAYS, FairWind, Forecast, LocalWeather, Spell

_MOST_ROWS = 30
CHECKED = (
    "Weather and wind are exact: they follow from the game's clock. Rain in the Meadows is checked against saves from "
    "before 1.0. All other weather, and the wind, are checked only against other programs. Raids, bosses and a new "
    "character's flight bring weather of their own."
)


def place_name(place: LocalWeather) -> str:
    """Return the variants that decide a place's weather, or else its biome."""
    return " and ".join(place.variants) or place.biome


def title(forecast: Forecast) -> str:
    where = f" at {words.position(forecast.position)}" if forecast.position else ""
    return f"{place_name(forecast)}{where}, from {words.clock(forecast.time_s)}"


def sky_words(weather: str | None) -> str:
    return weather_words(weather) if weather else "unknown"


def _when(spell: Spell | FairWind, now_s: float) -> str:
    lasting = f"for {words.minutes(spell.end_s - spell.start_s)}" if spell.end_s else "and from then on"
    if spell.start_s == now_s:
        return f"now, {lasting}"
    return f"in {words.minutes(spell.start_s - now_s)} ({words.clock(spell.start_s)}), {lasting}"


def _sky_now(place: LocalWeather) -> str:
    if not place.now:
        return sky_words(None)
    sky = sky_words(place.now.weather)
    return (
        f"{sky} for {words.minutes(place.now.end_s - place.now.start_s)} more" if place.now.end_s else f"always {sky}"
    )


def _wind_now(forecast: Forecast) -> str:
    wind = forecast.wind[0]
    strength = "" if wind.strength is None else f", at {wind.strength:.0%}"
    return f"towards the {direction_name(wind.towards_deg)}{strength}"


def _place_rows(forecast: Forecast) -> Iterator[tuple[str, ...]]:
    for place in (forecast, *forecast.elsewhere):
        is_shared = sum(it.variants == place.variants for it in forecast.elsewhere) > 1
        name = place_name(place) + (f" in {place.biome}" if place.variants and is_shared else "")
        coming = (words.clock(spell.start_s) if spell else "none" for spell in (place.next_storm, place.next_clear))
        yield name, *coming, _sky_now(place)


def _changes(forecast: Forecast) -> Iterator[Block]:
    runs = [list(run) for _, run in itertools.groupby(forecast.periods, lambda period: period.weather)]
    starts_s = [max(run[0].start_s, forecast.time_s) for run in runs]
    rows = [
        (
            words.clock(start_s),
            sky_words(run[0].weather),
            words.minutes(run[-1].end_s - start_s) + "+" * (run is runs[-1]),
        )
        for start_s, run in zip(starts_s[:_MOST_ROWS], runs, strict=False)
    ]
    yield Table(("From", "Weather", ">For"), rows)
    if len(runs) > _MOST_ROWS:
        more = counted(len(runs) - _MOST_ROWS, "later change")
        yield Hint(f"--json has {more}.", f"{words.capitalised(more)} left out.")


def describe(answer: Answer[ForecastRequest, Forecast]) -> Iterator[Block]:
    forecast, now_s = answer.result, answer.result.time_s
    if forecast.elsewhere:
        yield Heading(f"The weather from {words.clock(now_s)}")
        yield Table(("Where", "Next storm", "Next clear spell", "Now"), list(_place_rows(forecast)), wrapping=("Now",))
    else:
        yield Heading(title(forecast))
        coming = [(f"Next {sky_words(it.weather)}", _when(it, now_s)) for it in forecast.spells]
        yield Facts([("Now", _sky_now(forecast)), ("Wind", _wind_now(forecast)), *coming])
        yield from _changes(forecast)
    yield Table(("To sail", "Next fair wind"), [(it.direction, _when(it, now_s)) for it in forecast.fair_winds])
    yield Note(
        f"A fair wind comes from abeam or astern for at least {words.minutes(FAIR_FOR_S)}. A day has 21 minutes of "
        "light and 9 of night, and sleep skips to the next dawn."
    )
    if forecast.elsewhere:
        yield Note(f"A clear spell is a biome's mildest weather. “None” means none within {LOOK_AHEAD_DAYS} days.")
    if not forecast.now:
        yield Note("A variant blocks every weather here. What the game does then is unknown.")
    if forecast.time_source == "save":
        yield Hint("The time is the save's. Just woke? Give --day N.", "The time is the save's.")
    elif forecast.time_source == "new_world":
        start = "This is the start of a new world."
        yield Hint(f"{start} Give --day N if you just woke on day N, or --world NAME.", f"{start} Give the day above.")
    yield Note(CHECKED)
