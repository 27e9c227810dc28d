"""`worldgen cost`."""

import click

from worldgen.base.errors import InputError
from worldgen.building.cost import Cost, building_cost
from worldgen.cli.shared import output
from worldgen.cli.shared.building_choice import BuildingChoice, base_option
from worldgen.cli.shared.options import PATH, json_option
from worldgen.cli.shared.world_options import SAVE, context_options
from worldgen.cli.text.left_out import say_count_notes, say_left_out
from worldgen.context.context import Context
from worldgen.game.version import GAME_VERSION
from worldgen.reports.buildings import cost_report
from worldgen.reports.cost_words import cost_verdict, hauling_lines, supply_rows


def _say_supplies(cost: Cost) -> None:
    """Print the materials, the stations, and what portals refuse."""
    if not cost.supplies:
        return
    output.print_line()
    output.print_table(("Material", ">Amount", ">Stacks", ">Weight"), supply_rows(cost))
    output.print_line()
    for line in hauling_lines(cost):
        output.print_wrapped(line)


@click.command("cost", short_help="List the materials and stations that a building needs.")
@click.argument("file", type=PATH, required=False)
@base_option
@context_options(*SAVE)
@json_option
def command(context: Context, file: str | None, base: tuple[float, float] | None, as_json: bool) -> None:
    """Add up what a .blueprint or .vbuild FILE, or a base of your save, costs to build.

    \b
    worldgen cost example
    worldgen cost --world Midgard --base -300 300
    """
    chosen = BuildingChoice(context, file, base)
    if context.given_seed and not base:
        raise InputError("a world matters here only with --base X Z, in place of the file")
    building, cost = chosen.building, building_cost(chosen.building)
    if as_json:
        output.print_json(cost_report(building, cost, chosen.setting))
        return
    output.print_wrapped(f"{building.name[:200]}: {cost_verdict(cost)}")
    say_count_notes(building)
    _say_supplies(cost)
    say_left_out("Not priced", cost.unpriced)
    output.print_line()
    output.print_line(
        f"Exact by the recipes of Valheim {GAME_VERSION}. Fuel and the contents of chests are not counted."
    )
