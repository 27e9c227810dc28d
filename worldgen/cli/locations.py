"""`worldgen locations`."""

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.options import json_option
from worldgen.cli.shared.world_choice import WorldChoice, world_options
from worldgen.game.tables.locations import LANDMARKS, find_types
from worldgen.game.version import GAME_VERSION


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
    """List locations, each kind from the nearest to the start temple. By default the temple, bosses and traders.

    \b
    worldgen locations --seed HHcLC5acQt --type Haldor --type "Sunken Crypts"
    """
    asked = types or ("all" if everything else LANDMARKS,)
    find_types(asked)
    world = choice.open()
    from worldgen.reports.locations import locations_report

    answer = locations_report(world, *asked)
    choice.warn_about_locations()
    if as_json:
        output.say_json(answer)
        return
    listed = answer["locations"]
    order = {name: position for position, name in enumerate(dict.fromkeys(row["name"] for row in listed))}
    rows = [
        (
            output.location_name(row["name"], row["candidate"]),
            f"{row['distance_m']:,.0f} m",
            output.position((row["x"], row["z"])),
            row["reach"],
        )
        for row in sorted(listed, key=lambda row: (order[row["name"]], row["distance_m"]))
    ]
    choice.announce()
    output.say()
    output.say_table(("Location", ">From the temple", ">x z", "Reach"), rows)
    output.say()
    output.say(f"{len(rows):,} locations, exact for a world created in Valheim {GAME_VERSION}.")
    if any(row["candidate"] for row in listed):
        output.say_wrapped(
            "The seed does not choose among candidates: the game builds the first that a player comes near."
        )
