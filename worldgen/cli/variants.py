"""`worldgen variants`."""

import click

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.cli.shared.options import checked_output, json_option
from worldgen.cli.shared.world_choice import WorldChoice, spawn_options, world_options
from worldgen.cli.text import spawns as spawn_text
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.variants import find_variant, game_table_bytes
from worldgen.game.version import GAME_VERSION
from worldgen.reports.headers import Record
from worldgen.reports.variant_table import variant_table_report
from worldgen.reports.written_paths import written_table_report
from worldgen.spawn.odds import one_in


def _say_variant(variant: Record) -> None:
    count = f"{variant['min_count']}–{variant['max_count']} a world" if variant["enabled"] else "disabled"
    output.say(variant["name"].upper())
    output.say_wrapped(
        f"{', '.join(variant['biomes'])}; {count}; not within {variant['min_distance_m']:,g} m of the centre"
    )
    if variant["star_multiplier"] != 1:
        odds = [one_in(probability) for probability in variant["star_odds"]]
        output.say(
            f"Stars ×{variant['star_multiplier']:g} for all that lands here: one star {odds[1]}, two stars {odds[2]}"
        )
    if variant["spawns"]:
        spawn_text.say_spawn_table(variant["spawns"], with_source=False)
    spawn_text.say_defective(variant["cannot_spawn"])
    spawn_text.say_names("Blocks spawns of", (spawn["creature"] for spawn in variant["blocked"]))
    spawn_text.say_names("Blocks weather", variant["blocked_weather"])
    spawn_text.say_vegetation_changes(variant["vegetation"])
    output.say()


def _say_placements(answer: Record) -> None:
    order = list(dict.fromkeys(placement["variant"] for placement in answer["placements"]))
    rows = [
        (
            placement["variant"],
            output.multiplier(placement["star_multiplier"]),
            str(placement["sector"]),
            f"{placement['distance_m']:,.0f} m",
            f"{placement['land_ha']:.1f}",
            output.position(placement["walk_to"] or placement["go_to"]),
            placement["reach"],
        )
        for placement in sorted(answer["placements"], key=lambda p: (order.index(p["variant"]), p["distance_m"]))
    ]
    output.say_table(("Variant", "Star chance", ">Sector", ">Distance", ">Land ha", ">Go to x z", "Reach"), rows)
    carrying = len({placement["sector"] for placement in answer["placements"]})
    output.say()
    output.say(
        f"{counted(len(rows), 'placement')} on {carrying} of {answer['sector_count']} sectors, "
        f"exact by the rules of Valheim {GAME_VERSION}."
    )


@click.command("variants", short_help="List a world's variants, or all 32.")
@world_options
@click.option("--variant", "variants", multiple=True, metavar="NAME", help="List only this variant. Can be repeated.")
@click.option(
    "--write-table", metavar="FILE", help="Write the game's table as JSON, to change and pass to --variant-table."
)
@spawn_options
@json_option
def command(
    choice: WorldChoice, variants: tuple[str, ...], write_table: str | None, settings: SpawnSettings, as_json: bool
) -> None:
    """List where a world has its variants, and which it lacks. With no seed, describe all variants.

    Distance is from the world's centre to the sector's. "Go to" is on dry land in the sector, if it has any.
    Reach is from the start temple: walk on dry land, swim up to about 100 m at a time, or take a boat.
    """
    shown = {find_variant(choice.table, name).name for name in variants}
    if write_table is not None:
        if shown:
            raise InputError("--write-table writes the whole table; leave out --variant")
        path = checked_output(write_table, "variants.json")
        if path.exists():
            raise InputError(f"{path} exists and may hold your changes; choose another name")
        files.write_whole(path, game_table_bytes())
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
        world = choice.open()
        from worldgen.reports.placements import placements_report

        answer = placements_report(world, only=shown)
        if as_json:
            output.say_json(answer)
            return
        choice.announce()
        output.say()
        if answer["placements"]:
            _say_placements(answer)
        if answer["missing"]:
            output.say(f"Not in this world: {', '.join(answer['missing'])}.")
        elif not shown:
            output.say("This world has every variant.")
