"""`worldgen save`."""

import click

from worldgen.base.errors import InputError
from worldgen.base.warning_log import collecting, warn
from worldgen.cli.shared import output
from worldgen.cli.shared.options import json_option, save_dir_option, variant_table_option
from worldgen.cli.shared.world_options import character_option, world_option
from worldgen.cli.text.save import MAX_LISTED, say_save
from worldgen.game.tables.variant_file import load_variant_table


@click.command("save", short_help="Say what a played world holds.")
@world_option
@save_dir_option
@character_option
@variant_table_option
@click.option("--all", "everything", is_flag=True, help=f"List all of each kind, not only the first {MAX_LISTED}.")
@json_option
def command(
    worlds: tuple[str, ...],
    save_dir: str | None,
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
    table = load_variant_table(variant_table)
    from worldgen.reports.save_contents import save_report
    from worldgen.saves.save import read_save

    with collecting(quiet=True):  # A refusal is one line, so the warnings wait for the answer.
        save = read_save(worlds[0], save_dir)
    answer = save_report(save, characters, table)
    warn(*(save.header.warnings if save.header else ()), *save.warnings)
    if as_json:
        output.say_json(answer)
    else:
        say_save(answer, everything=everything)
