"""`worldgen variants`."""

import click

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, checked_output, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.cli.text import spawns as spawn_text
from worldgen.game.catalogue import resolve_variant
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.variant_file import game_table_bytes
from worldgen.game.version import GAME_VERSION
from worldgen.reports.effects import counts_text
from worldgen.reports.headers import Record
from worldgen.reports.variant_table import variant_table_report
from worldgen.reports.written_paths import written_table_report


def _say_variant(variant: Record) -> None:
    count = f"{variant['min_count']}–{variant['max_count']} a world" if variant["enabled"] else "disabled"
    output.say(variant["name"].upper())
    output.say_wrapped(
        f"{', '.join(variant['biomes'])}; {count}; not within {variant['min_distance_m']:,g} m of the centre"
    )
    spawn_text.say_description(variant["description"])
    if variant["spawns"]:
        output.say()
        spawn_text.say_spawn_table(variant["spawns"], with_source=False)
    output.say()


def _initials(direction: str) -> str:
    return "".join(word[0].upper() for word in direction.split("-"))


def _say_placements(answer: Record) -> None:
    rows = [
        (
            placement["variant"],
            output.multiplier(placement["star_multiplier"]),
            f"{placement['start_distance_m']:,.0f} m {_initials(placement['start_direction']):2}",
            output.position(placement["walk_to"] or placement["go_to"]),
            output.reach(placement),
            f"{placement['land_ha']:.1f}",
            counts_text(placement["locations"]) if placement["locations"] else "",
        )
        for placement in sorted(answer["placements"], key=lambda placement: placement["start_distance_m"])
    ]
    headings = "Variant", "Stars", ">From the start", ">Go to x z", "Reach", ">Land ha", "Locations added"
    output.say_table(headings, rows, wrapping=("Locations added", "Variant"))
    carrying = len({placement["sector"] for placement in answer["placements"]})
    output.say()
    output.say_wrapped(
        f"{counted(len(rows), 'placement')} on {carrying} of {answer['sector_count']} sectors, exact by the rules of "
        f"Valheim {GAME_VERSION}. The start is the temple. Stars ×2 doubles the chance of each star."
    )
    output.explain_swims(answer["placements"])


@click.command("variants", short_help="List a world's variants, or all 32.")
@world_options
@click.option(
    "--variant", "variants", multiple=True, metavar="NAME", help="List and describe only this variant. Can be repeated."
)
@click.option(
    "--write-table",
    type=PATH,
    metavar="FILE",
    help="Write the game's table as JSON, to change and pass to --variant-table.",
)
@spawn_options
@json_option
def command(
    choice: WorldChoice, variants: tuple[str, ...], write_table: str | None, settings: SpawnSettings, as_json: bool
) -> None:
    """List where a world has its variants, and which it lacks. With no seed, describe all variants.

    The nearest to the start temple come first. "Go to" is on dry land in the sector, if it has any.
    Reach is from the start temple: walk or wade, swim (with the widest crossing, up to 100 m), or take a boat.
    """
    shown = {resolve_variant(choice.table, name).name for name in variants}
    if write_table is not None:
        if shown:
            raise InputError("--write-table writes the whole table; leave out --variant")
        path = checked_output(write_table, "variants.json")
        if path.exists():
            raise InputError(f"{path} exists and may hold your changes; choose another name")
        files.write_atomic(path, game_table_bytes())
        if as_json:
            output.say_json(written_table_report(path))
        else:
            output.say(f"Wrote {path}")
    elif choice.given_seed is None:
        described = variant_table_report(choice.table, settings, only=shown)
        if as_json:
            output.say_json(described)
            return
        for variant in described["variants"]:
            _say_variant(variant)
        output.say_wrapped("The lower count is an aim, not a promise. Add --seed TEXT to see where a world has them.")
    else:
        choice = choice.with_record_sufficing()
        world = choice.open()
        from worldgen.reports.placements import placements_report

        answer = placements_report(world, settings, only=shown)
        if any(placement["locations"] for placement in answer["placements"]):
            choice.warn_about_locations()
        if as_json:
            choice.say_json(answer, uses_bosses=False)
            return
        choice.announce(uses_bosses=not choice.lost_save)
        output.say()
        if answer["placements"]:
            _say_placements(answer)
        if answer["missing"]:
            output.say_wrapped(f"Not in this world: {', '.join(answer['missing'])}.")
        elif not shown:
            output.say("This world has every variant.")
        if shown:
            output.say()
            for variant in answer["variants"]:
                _say_variant(variant)
        else:
            output.say("Add --variant NAME to see all that one does.")
