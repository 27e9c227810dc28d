"""`worldgen worlds`."""

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.options import json_option, save_dir_option
from worldgen.reports.saves import worlds_report
from worldgen.saves.layout import file_name
from worldgen.saves.locate import list_worlds


@click.command("worlds", short_help="List the worlds on this computer.")
@save_dir_option
@json_option
def command(save_dir: str | None, as_json: bool) -> None:
    """List the worlds in the game's usual folders, Steam Cloud included. Use a name with --world."""
    worlds = list_worlds(save_dir)
    if as_json:
        output.print_json(worlds_report(worlds))
    elif not worlds:
        output.print_line(
            f"No worlds found in {save_dir or 'the usual folders of the game and Steam Cloud; try --save-dir DIR'}."
        )
    else:
        rows = [
            (file_name(w.path), w.seed_text, str(w.seed), str(w.worldgen_version), str(w.path.parent)) for w in worlds
        ]
        output.print_table(
            ("World", "Seed", ">Integer", ">World-gen", "Folder"), rows, wrapping=()
        )  # All can be pasted.
