"""`worldgen save`."""

import click

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_LISTED_OF_SAVE
from worldgen.cli.shared import output
from worldgen.cli.shared.options import json_option
from worldgen.cli.shared.world_options import FOG, SAVE, plain_options
from worldgen.context.context import Context
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.questions.requests.world import (
    SaveRequest,
)


@click.command("save", short_help="Say what a played world holds.")
@plain_options(*SAVE, *FOG)
@click.option(
    "--all", "everything", is_flag=True, help=f"List all of each kind, not only the first {MAX_LISTED_OF_SAVE}."
)
@json_option
def command(
    worlds: tuple[str, ...],
    save_dir: str | None,
    fog: str | None,
    characters: tuple[str, ...],
    variant_table: str | None,
    everything: bool,
    as_json: bool,
) -> None:
    """List a world's progress, traders, bases, portals, beds, boats, carts, tombstones and tamed animals, and the
    variants that its players have reached. The save is only read, and the game may be running.

    \b
    worldgen save --world Midgard
    """
    if len(worlds) != 1:
        raise InputError("give one world with --world NAME; `worldgen worlds` lists them")
    table, request = load_variant_table(variant_table), SaveRequest(everything)
    from worldgen.saves.save import read_save  # Unlike other commands, this takes a `.db` file without its record.

    output.answer(
        Context.of_save(read_save(worlds[0], save_dir), table).with_fog(fog, characters), request, as_json=as_json
    )
