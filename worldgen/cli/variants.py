"""`worldgen variants`."""

import click

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.name_arguments import CommandWithOrigin, origin_option
from worldgen.cli.shared.options import PATH, checked_output, json_option
from worldgen.cli.shared.world_options import world_and_spawn_options
from worldgen.context.context import Context
from worldgen.game.tables.variant_file import game_table_bytes
from worldgen.questions.requests.world import VariantsRequest, VariantTableRequest


@click.command("variants", cls=CommandWithOrigin, short_help="List a world's variants, or all 32.")
@world_and_spawn_options
@click.option(
    "--variant", "variants", multiple=True, metavar="NAME", help="List and describe only this variant. Can be repeated."
)
@click.option(
    "--write-table",
    type=PATH,
    metavar="FILE",
    help="Write the game's table as JSON, to change and pass to --variant-table.",
)
@origin_option
@json_option
def command(
    context: Context, variants: tuple[str, ...], write_table: str | None, origin: str | None, as_json: bool
) -> None:
    """List where a world has its variants, and which it lacks. With no seed, describe all variants.

    The nearest come first. "Go to" is on dry land in the sector, if it has any.
    Reach says how to get there: walk or wade, swim (with the widest crossing, up to 100 m), or take a boat.
    """
    if write_table is None:
        is_about_world = context.given_seed or origin is not None or context.fog_choice is not None
        request = VariantsRequest(variants, origin=origin) if is_about_world else VariantTableRequest(variants)
        output.answer(context, request, as_json=as_json)
        return
    if variants:
        raise InputError("--write-table writes the whole table; leave out --variant")
    path = checked_output(write_table, "variants.json")
    if path.exists():
        raise InputError(f"{path} exists and may hold your changes; choose another name")
    files.write_atomic(path, game_table_bytes())
    if as_json:
        output.print_json({"path": str(path)})
    else:
        output.print_line(f"Wrote {path}")
