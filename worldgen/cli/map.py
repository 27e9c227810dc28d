"""`worldgen map`."""

import zlib

import click

from worldgen.base import names
from worldgen.base.limits import MAP_LAYERS, MAX_MAP_PX, MIN_MAP_PX
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, checked_output, comma_separated, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.game.catalogue import find_types, find_variant
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.locations import LANDMARKS
from worldgen.reports.written_paths import map_report
from worldgen.saves.finding import file_name


def _default_name(
    choice: WorldChoice,
    layer: str,
    centre: tuple[float, float] | None,
    radius: float | None,
    shown: list[str],
    places: list[str],
    rings: bool,
) -> str:
    """Name the file after what it shows, in numbers and our own words only."""
    parts = ["map", choice.file_stem]
    if layer != MAP_LAYERS[0]:
        parts.append(layer)
    if centre:
        parts.append(f"x{centre[0]:g}_z{centre[1]:g}")
    if radius:
        parts.append(f"r{radius:g}")
    if not rings:
        parts.append("no-rings")
    if shown:
        parts.append("only-" + "-".join("".join(filter(str.isalnum, name))[:20].lower() for name in shown[:4]))
    if len(shown) > 4 or places != [LANDMARKS]:
        parts.append(f"{zlib.crc32(repr((shown, places)).encode()):08x}")
    return "_".join(parts) + ".png"


@click.command("map", short_help="Draw a world and its variants as a PNG.")
@world_options
@click.option(
    "--size",
    type=int,
    metavar="PX",
    help=f"Side of the map without its legend, {MIN_MAP_PX} to {MAX_MAP_PX}. Default: 2048.",
)
@click.option("--centre", "--center", nargs=2, type=METRES, metavar="X Z", help="Zoom in on this position.")
@click.option(
    "--radius",
    type=METRES,
    metavar="M",
    help="Metres from the centre to each side. Default: all, or 1500 with --centre.",
)
@click.option("--variant", "variants", multiple=True, metavar="NAME", help="Show only this variant. Can be repeated.")
@click.option(
    "--layer", default=MAP_LAYERS[0], metavar="NAME", help=f"{', '.join(MAP_LAYERS)}. Default: {MAP_LAYERS[0]}."
)
@click.option(
    "--places",
    multiple=True,
    metavar="NAME",
    help="Locations to mark, such as 'Sunken Crypts', bosses or none. Default: landmarks (temple, bosses, traders).",
)
@click.option("--no-rings", is_flag=True, help="Leave out the distance rings.")
@click.option("-o", "--output", "target", metavar="PATH", help="File or folder to write to. Default: outputs/.")
@spawn_options
@json_option
def command(
    choice: WorldChoice,
    size: int | None,
    centre: tuple[float, float] | None,
    radius: float | None,
    variants: tuple[str, ...],
    layer: str,
    places: tuple[str, ...],
    no_rings: bool,
    target: str | None,
    settings: SpawnSettings,
    as_json: bool,
) -> None:
    """Draw a world and its biome variants as a PNG, north up.

    \b
    worldgen map --seed HHcLC5acQt
    worldgen map --seed HHcLC5acQt --centre -1300 -2100 --radius 800
    worldgen map --seed HHcLC5acQt --variant "Wolf Mountain" --variant "Dark Meadows"
    """
    from worldgen.render.map.view import View

    layer = names.resolve(layer, MAP_LAYERS, "layer")
    View.of(centre, radius, size, layer)
    shown = list(dict.fromkeys(find_variant(choice.table, name).name for name in variants))
    picked = comma_separated(places) or [LANDMARKS]
    has_places = bool(find_types(picked))
    path = checked_output(target, _default_name(choice, layer, centre, radius, shown, picked, not no_rings))
    world = choice.open()

    from worldgen.render.map.picture import draw_map
    from worldgen.render.png import save_png

    save_png(
        draw_map(
            world,
            size=size,
            centre=centre,
            radius=radius,
            variants=shown,
            layer=layer,
            places=picked,
            settings=settings,
            title=file_name(choice.saved.path) if choice.saved else None,
            rings=not no_rings,
        ),
        path,
    )
    if has_places:
        choice.warn_about_locations()
    for name in shown:
        if name in world.missing_variants:
            output.warn(f"this world has no {name}")
    if as_json:
        output.say_json(map_report(world, path))
    else:
        choice.announce()
        output.say(f"Wrote {path}")
