"""The commands that write a world to a file: `map` and `export`."""

import functools
import zlib
from pathlib import Path
from typing import Any

from worldgen import dispatch
from worldgen.base import files
from worldgen.base.limits import EXPORT_FORMATS, MAP_LAYERS, MAX_MAP_PX, MIN_MAP_PX
from worldgen.cli.shared import output
from worldgen.cli.shared.added_fields import ExportedFiles, Written
from worldgen.cli.shared.help import command
from worldgen.cli.shared.map_files import file_stem, map_path, show_seed_option, unused
from worldgen.cli.shared.options import (
    METRES,
    OUTPUTS,
    OUTPUTS_HELP,
    PATH,
    comma_separated,
    expert_option,
    json_option,
    option,
)
from worldgen.cli.shared.world_options import world_and_pin_options, world_options
from worldgen.context.context import Context
from worldgen.game.catalogue import SAVED, SAVED_KINDS, variant_names
from worldgen.game.tables.locations import LANDMARKS
from worldgen.questions.requests.files import ExportRequest, MapRequest


def _default_name(context: Context, request: MapRequest) -> str:
    """Name the file after what it shows, in numbers and our own words only."""
    shown, places, centre = variant_names(context.table, request.variants), request.places_in(context), request.centre
    parts = ["map", file_stem(context, show_seed=request.show_seed)]
    if request.layer != MAP_LAYERS[0]:
        parts.append(request.layer)
    if centre:
        parts.append(f"x{centre[0]:g}_z{centre[1]:g}")
    if request.radius:
        parts.append(f"r{request.radius:g}")
    if not request.rings:
        parts.append("no-rings")
    if shown:
        parts.append("only-" + "-".join("".join(filter(str.isalnum, name))[:20].lower() for name in shown[:4]))
    if request.names:
        parts.append("names")
    if len(shown) > 4 or places != [LANDMARKS]:
        parts.append(f"{zlib.crc32(repr((shown, places)).encode()):08x}")
    if context.pins:
        parts.append(f"pins{zlib.crc32(repr(context.pins).encode()):08x}")
    return "_".join(parts) + ".png"


@command("map", "Draw a world and its variants as a PNG.")
@world_and_pin_options
@option(
    "--size PX",
    f"The side of the map without its legend, {MIN_MAP_PX} to {MAX_MAP_PX}. "
    "Default: 2048; for a small radius, 1 m a pixel but at least 1024, except on the vegetation layer.",
    type=int,
)
@option("--centre --center X Z", "Zoom in on this position.", nargs=2, type=METRES)
@option(
    "--radius M",
    "Metres from the centre to each side. Default: the whole world, 1500 with --centre, or 300 for vegetation.",
    type=METRES,
)
@option("--variant NAME", "Draw only this variant, on any layer.", "variants", multiple=True)
@option("--layer NAME", f"What to draw: {', '.join(MAP_LAYERS)}.", default=MAP_LAYERS[0])
@option(
    "--places NAME",
    "What to mark: any name that `find` takes, such as silver or 'Sunken Crypts'; all for every location; "
    "or none. "
    f"A save also has chests, pins, {', '.join(SAVED_KINDS)}. The name {SAVED} stands for all of those but chests "
    "and pins. Default: landmarks (the temple, bosses and traders).",
    multiple=True,
)
@show_seed_option
@expert_option("--names", "Write the names of the pins from the save and from characters.")
@expert_option("--no-rings", "Leave out the distance rings.")
@option("-o --output PATH", f"File or folder to write to. Default: {OUTPUTS_HELP}.", "target", type=PATH)
@json_option
def map_command(
    context: Context, places: tuple[str, ...], no_rings: bool, target: str | None, as_json: bool, **arguments: Any
) -> None:
    """Draw a world and its biome variants as a PNG, north up.

    \b
    worldgen map --seed HHcLC5acQt
    worldgen map --seed HHcLC5acQt --centre -1300 -2100 --radius 800
    worldgen map --seed HHcLC5acQt --variant "Wolf Mountain" --variant "Dark Meadows"
    worldgen map --world Midgard --fog explored --places "landmarks,saved"
    """
    request = MapRequest(places=comma_separated(places), rings=not no_rings, **arguments)
    context = dispatch.checked(context, request)
    path = map_path(context, target, _default_name(context, request), show_seed=request.show_seed)
    from worldgen.render.image import save_png
    from worldgen.render.map.picture import draw_map

    answer = dispatch.ask(context, request, functools.partial(draw_map, title=context.name))
    save_png(answer.result, path)
    output.show(answer, as_json=as_json, more=Written(path=path), written=[path])


@command("export", "Write a world's data for other tools.")
@world_options
@option(
    "--format NAME", f"Write only this format: {', '.join(EXPORT_FORMATS)}. Default: all.", "formats", multiple=True
)
@option("-o --output DIR", f"The folder to write to. Default: one under {OUTPUTS_HELP}.", "target", type=PATH)
@json_option
def export_command(context: Context, formats: tuple[str, ...], target: str | None, as_json: bool) -> None:
    """Write a world's data for other tools.

    Sectors, placements and locations go into GeoJSON and CSV files. The grids go into a .npz file, and the heights into
    a 16-bit PNG.
    """
    request = ExportRequest(comma_separated(formats) or EXPORT_FORMATS)
    folder = (
        Path(OUTPUTS, f"export_{file_stem(dispatch.checked(context, request))}") if target is None else Path(target)
    )
    if target is None:
        files.check_writable(Path(OUTPUTS, "export"))
        folder = folder if context.fog_choice is None else unused(folder)
    from worldgen.exports.world_data import write_export

    answer = dispatch.ask(context, request, functools.partial(write_export, folder=folder))
    output.show(answer, as_json=as_json, more=ExportedFiles(path=folder, files=answer.result), written=answer.result)
