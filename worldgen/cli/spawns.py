"""`worldgen spawns`."""

import math

import click

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.base.limits import DEFAULT_KILL_AFTER_S, MAX_DAYS
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, json_option, rng_seed_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.cli.text.spawns import say_names
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.spawns import MAX_STARS
from worldgen.game.tables.weather import resolve_weather
from worldgen.reports.headers import Record
from worldgen.reports.spawns import stay_report


def _seconds(text: str) -> float:
    try:
        return math.inf if text.lower() == "never" else float(text)
    except ValueError:
        raise InputError(f"--kill-after takes seconds or 'never', not {names.short_repr(text)}") from None


def _say_stay(answer: Record) -> None:
    merged: dict[tuple[str, str], list[int]] = {}  # By creature and source: in all, by night, and by stars.
    for row in answer["creatures"]:
        sums = merged.setdefault((row["creature"], row["source"]), [0] * (3 + MAX_STARS))
        for column, value in enumerate((row["count"], row["by_night"], *row["stars"])):
            sums[column] += value
    most = max([2, *(len(row["stars"]) - 1 for row in answer["creatures"])])
    rows = [
        (creature, source, f"{total / answer['days']:.1f}", *(f"{value:,}" for value in (total, *parts[: 2 + most])))
        for (creature, source), (total, *parts) in sorted(merged.items(), key=lambda item: item[1][0], reverse=True)
    ]
    if rows:
        headings = "Creature", "From", ">Per day", ">In all", ">By night", *output.star_headings(most)
        output.say_table(headings, rows)
    else:
        output.say("No creature spawned.")
    output.say()
    for label, field in (("Fish", "fish"), ("Not creatures", "not_creatures")):
        totals = {
            row["creature"]: sum(r["count"] for r in answer[field] if r["creature"] == row["creature"])
            for row in answer[field]
        }
        say_names(label, (f"{name} {count:,}" for name, count in totals.items()))


@click.command(
    "spawns", short_help="Simulate what spawns during a stay at one spot.", context_settings=WITH_NEGATIVE_ARGUMENTS
)
@click.argument("x", type=METRES)
@click.argument("z", type=METRES)
@world_options
@click.option(
    "--days", type=click.IntRange(1, MAX_DAYS), default=10, metavar="N", help="Game days of 30 minutes. Default: 10."
)
@click.option(
    "--weather", metavar="NAME", help="Keep one weather, such as rain or mist. Default: it changes as it does there."
)
@click.option(
    "--kill-after",
    default=f"{DEFAULT_KILL_AFTER_S:g}",
    metavar="S",
    help=f"Seconds that a creature lives, or 'never'. Default: {DEFAULT_KILL_AFTER_S:g}.",
)
@spawn_options
@rng_seed_option
@json_option
def command(
    choice: WorldChoice,
    x: float,
    z: float,
    days: int,
    weather: str | None,
    kill_after: str,
    settings: SpawnSettings,
    rng_seed: int,
    as_json: bool,
) -> None:
    """Simulate a player who stays at X Z. The result is statistical: the game's own rolls do not follow from the seed.

    \b
    worldgen spawns --seed HHcLC5acQt -1308 -2100 --days 30 --defeated eikthyr
    """
    kill_after_s, weather = _seconds(kill_after), weather and resolve_weather(weather)
    world = choice.open()
    from worldgen.spawn.simulation import simulate_spawns

    stay = simulate_spawns(world, x, z, days, settings, weather=weather, kill_after_s=kill_after_s, rng_seed=rng_seed)
    answer = stay_report(
        world,
        stay,
        x=x,
        z=z,
        days=days,
        settings=settings,
        weather=weather,
        kill_after_s=kill_after_s,
        rng_seed=rng_seed,
    )
    if as_json:
        choice.say_json(answer)
        return
    choice.announce()
    output.say_wrapped(f"{names.counted(days, 'game day')} at x {x:.10g}, z {z:.10g}; {settings}")
    output.say()
    _say_stay(answer)
    output.say(f"A statistical result, by the rules of game 1.0.30 and random seed {rng_seed}. It assumes:")
    for assumption in stay.assumptions:
        output.say_wrapped(f"- {assumption}")
