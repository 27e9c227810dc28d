"""`worldgen export`."""

import functools
from pathlib import Path

import click

from worldgen import dispatch
from worldgen.base import files
from worldgen.base.limits import EXPORT_FORMATS
from worldgen.cli.shared import output
from worldgen.cli.shared.map_files import file_stem, unused
from worldgen.cli.shared.options import PATH, comma_separated, json_option
from worldgen.cli.shared.world_options import world_options
from worldgen.context.context import Context
from worldgen.questions.requests.files import ExportRequest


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
def command(context: Context, formats: tuple[str, ...], target: str | None, as_json: bool) -> None:
    """Write sectors, placements and locations as GeoJSON and CSV, the grids as .npz, and heights as a 16-bit PNG."""
    request = ExportRequest(comma_separated(formats) or EXPORT_FORMATS)
    folder = (
        Path("outputs", f"export_{file_stem(dispatch.checked(context, request))}") if target is None else Path(target)
    )
    if target is None:
        files.check_writable(Path("outputs", "export"))
        folder = folder if context.fog_choice is None else unused(folder)
    from worldgen.exports.world_data import write_export

    answer = dispatch.ask(context, request, functools.partial(write_export, folder=folder))
    output.show(answer, as_json=as_json, more={"path": folder, "files": answer.result}, written=answer.result)
