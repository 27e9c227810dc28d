"""`worldgen export`."""

from pathlib import Path

import click

from worldgen.base import files, names
from worldgen.base.limits import EXPORT_FORMATS
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, comma_separated, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import world_options
from worldgen.reports.written_paths import export_report


@click.command("export", short_help="Write a world's data for other tools.")
@world_options
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="NAME",
    help=f"{', '.join(EXPORT_FORMATS)}. Can be repeated. Default: all.",
)
@click.option(
    "-o", "--output", "target", type=PATH, metavar="DIR", help="The folder to write to. Default: one under outputs/."
)
@json_option
def command(choice: WorldChoice, formats: tuple[str, ...], target: str | None, as_json: bool) -> None:
    """Write sectors, placements and locations as GeoJSON and CSV, the grids as .npz, and heights as a 16-bit PNG."""
    chosen = [names.resolve(name, EXPORT_FORMATS, "format") for name in comma_separated(formats)]
    folder = Path("outputs", f"export_{choice.file_stem}") if target is None else Path(target)
    if target is None:
        files.check_writable(Path("outputs", "export"))
    world = choice.open()
    from worldgen.reports.export import export_world

    paths = export_world(world, folder, chosen or EXPORT_FORMATS)
    choice.warn_about_locations()
    if as_json:
        output.say_json(export_report(world, folder, paths))
        return
    choice.announce()
    for path in paths:
        output.say(f"Wrote {path}")
