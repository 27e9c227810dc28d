"""`worldgen locations`."""

import click

from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.cli.shared.options import json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import world_options
from worldgen.game.catalogue import resolve_types, with_next_boss
from worldgen.game.tables.locations import LANDMARKS, with_bosses_as_fought
from worldgen.game.version import GAME_VERSION
from worldgen.reports.headers import Record


def _say_locations(heading: str, listed: list[Record]) -> None:
    rows = [
        (
            output.location_name(row["name"], row["candidate"]),
            f"{row['distance_m']:,.0f} m",
            output.position((row["x"], row["z"])),
            output.reach(row),
        )
        for row in listed
    ]
    if rows:
        output.say_table((heading, ">From the temple", ">x z", "Reach"), rows)
        output.say()


@click.command("locations", short_help="List the start temple, bosses, traders and other locations.")
@world_options
@click.option("--all", "everything", is_flag=True, help="All 183 types: some 12,000 locations.")
@click.option(
    "--type",
    "types",
    multiple=True,
    metavar="NAME",
    help="Only this, such as Haldor, bosses or 'Sunken Crypts'. Can be repeated.",
)
@json_option
def command(choice: WorldChoice, everything: bool, types: tuple[str, ...], as_json: bool) -> None:
    """List locations: by default the temple, bosses and traders.

    The nearest of each kind to the start temple come first, with the bosses in the order in which they are fought.

    \b
    worldgen locations --seed HHcLC5acQt --type Haldor --type "Sunken Crypts"
    """
    defeated = choice.save.settings.defeated if choice.save else ()
    asked = with_next_boss(types, defeated) or ("all" if everything else LANDMARKS,)
    resolve_types(asked)
    world = choice.open()
    from worldgen.reports.locations import locations_report

    answer = locations_report(world, *asked)
    choice.warn_about_locations()
    if as_json:
        output.say_json(answer)
        return
    listed = answer["locations"]
    by_name: dict[str, list[Record]] = {}
    for row in sorted(listed, key=lambda row: row["distance_m"]):
        by_name.setdefault(row["name"], []).append(row)
    kinds = [by_name[name] for name in with_bosses_as_fought(list(by_name))]
    choice.announce()
    output.say()
    if len(kinds) > 1:
        _say_locations("Nearest of each", [rows[0] for rows in kinds])
        _say_locations("Farther ones", [row for rows in kinds for row in rows[1:]])
    else:
        _say_locations("Location", [row for rows in kinds for row in rows])
    if choice.saved_locations:
        built = sum(row["built"] for row in listed)
        output.say(f"{counted(len(listed), 'location')} as saved, of which the game has built {built:,}.")
    else:
        output.say(f"{counted(len(listed), 'location')}, exact for a world created in Valheim {GAME_VERSION}.")
    output.explain_swims(listed)
    if any(row["candidate"] for row in listed):
        output.say_wrapped(
            "The seed does not choose among candidates: the game builds the first that a player comes near."
        )
