"""`worldgen hunt`."""

import click

from worldgen.base.limits import MAX_PLACES
from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.spawns import MAX_STARS
from worldgen.reports.headers import Record
from worldgen.spawn.quarry import named_quarry

_MAX_NAMED = 2  # Of the places that share a row.


def _ground(place: Record) -> str:
    ground = ", ".join(dict.fromkeys(place["variants"] + place["landing_variants"])) or place["biome"]
    return ground if place["on_land"] else f"{ground}, from a boat"


def _also(positions: list[tuple[float, float]]) -> str:
    named = ", ".join(map(output.position, positions[:_MAX_NAMED]))
    return (f"; also at {named}" if named else "") + (
        f" and {len(positions[_MAX_NAMED:])} more" if positions[_MAX_NAMED:] else ""
    )


def _row(alike: list[Record]) -> tuple[str, ...]:
    """Show the nearest of some places that are much the same, preferring one that needs no boat."""
    place, *others = sorted(alike, key=lambda place: (place["reach"] == "boat", place["distance_m"]))
    return (
        f"{place['per_hour_by_day']:g}",
        f"{place['per_hour_by_night']:g}",
        output.position(place["go_to"]),
        f"{place['distance_m']:,.0f} m",
        output.reach(place),
        output.multiplier(place["star_multiplier"]),
        _ground(place) + _also([other["go_to"] for other in others]),
    )


def _say_places(places: list[Record], on_foot: Record | None, origin: str) -> None:
    groups = sorted({place["group"] for place in places})
    rows = [_row([place for place in places if place["group"] == group]) for group in groups]
    output.say_table(
        (">By day", ">By night", ">Go to x z", ">Distance", "Reach", "Star chance", "Ground"),
        rows,
        wrapping=("Ground",),
    )
    output.say()
    if on_foot and not any(place["walkable"] for place in places):
        output.say_wrapped(
            f"Best on foot from the start: {on_foot['biome']} at {output.position(on_foot['go_to'])}, "
            f"{on_foot['distance_m']:,.0f} m from {origin}, with {on_foot['per_hour']:g} an hour."
        )
    output.say_wrapped(
        "Estimates of how many come in a real hour of day or of night, if you stand there and kill them all. "
        "An hour of night is about 7 nights; an hour of day, 3 days."
    )


def _say_lairs(lairs: list[Record]) -> None:
    rows = [
        (
            lair["name"],
            output.position(lair["go_to"]),
            f"{lair['distance_m']:,.0f} m",
            output.reach(lair),
            lair["biome"],
        )
        for lair in lairs
    ]
    output.say_table(("Lives in", ">Go to x z", ">Distance", "Reach", "Biome"), rows)
    output.say()
    output.say_wrapped("These are the nearest. How many live in one, and with what stars, is not known.")


@click.command("hunt", short_help="Find the best places for a creature.")
@click.argument("creature", nargs=-1, required=True, metavar="CREATURE")
@world_options
@click.option(
    "--stars",
    type=click.IntRange(0, MAX_STARS),
    default=0,
    metavar="N",
    help="Count only those with at least N stars.",
)
@click.option(
    "--from", "start", nargs=2, type=METRES, default=(0, 0), metavar="X Z", help="Measure from here. Default: 0 0."
)
@click.option(
    "--limit", type=click.IntRange(1, MAX_PLACES), default=10, metavar="N", help="How many places. Default: 10."
)
@spawn_options
@json_option
def command(
    choice: WorldChoice,
    creature: tuple[str, ...],
    stars: int,
    start: tuple[float, float],
    limit: int,
    settings: SpawnSettings,
    as_json: bool,
) -> None:
    """Rank a world's places by how many of CREATURE they give an hour, and list the nearest locations that it lives in.

    \b
    worldgen hunt wolf --stars 2 --seed HHcLC5acQt
    """
    name, stars = named_quarry(" ".join(creature), stars, choice.table)
    world = choice.open()
    from worldgen.reports.hunt import hunt_report

    answer = hunt_report(world, name, stars, settings, start, limit)
    if as_json:
        choice.say_json(answer)
        return
    choice.announce()
    quarry = f"{name} with at least {counted(stars, 'star')}" if stars else name
    origin = f"x {start[0]:.10g}, z {start[1]:.10g}"
    output.say_wrapped(f"{quarry}, with distances from {origin}; {settings}")
    if answer["places"]:
        output.say()
        _say_places(answer["places"], answer["best_on_foot"], origin)
    else:
        output.say("No place in the open gives one." if answer["lairs"] else "No place in this world gives one.")
    if answer["lairs"]:
        output.say()
        _say_lairs(answer["lairs"])
    output.explain_swims(answer["places"] + answer["lairs"])
