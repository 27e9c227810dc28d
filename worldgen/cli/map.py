"""`worldgen map`."""

import zlib

import click

from worldgen.base import names
from worldgen.base.limits import MAP_LAYERS, MAX_MAP_PX, MIN_MAP_PX
from worldgen.cli.shared import output
from worldgen.cli.shared.fog import checked_fog, clear_area, file_stem, fog_options, fog_report, map_path
from worldgen.cli.shared.options import METRES, PATH, comma_separated, json_option
from worldgen.cli.shared.sought import any_objects
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.game.catalogue import CREATURE, SAVED, SAVED_KINDS, resolve_places, resolve_variant
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.locations import LANDMARKS
from worldgen.reports.written_paths import map_report
from worldgen.saves.layout import file_name


def _default_name(
    stem: str,
    layer: str,
    centre: tuple[float, float] | None,
    radius: float | None,
    shown: list[str],
    places: list[str],
    rings: bool,
) -> str:
    """Name the file after what it shows, in numbers and our own words only."""
    parts = ["map", stem]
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
    help=f"What to mark: all that `find` takes, such as silver or 'Sunken Crypts', or none; from a save "
    f"also {', '.join(SAVED_KINDS)}, or "
    f"{SAVED} for all those. Default: landmarks (temple, bosses, traders).",
)
@fog_options
@click.option("--no-rings", is_flag=True, help="Leave out the distance rings.")
@click.option(
    "-o", "--output", "target", type=PATH, metavar="PATH", help="File or folder to write to. Default: outputs/."
)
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
    fog: str | None,
    characters: tuple[str, ...],
    show_seed: bool,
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
    worldgen map --world Midgard --fog explored --places "landmarks,saved"
    """
    from worldgen.render.map.view import View

    layer = names.resolve(layer, MAP_LAYERS, "layer")
    View.of(centre, radius, size, layer)
    shown = list(dict.fromkeys(resolve_variant(choice.table, name).name for name in variants))
    if not places and layer != "vegetation":
        choice = choice.with_record_sufficing()
    picked = comma_separated(places) or [LANDMARKS]
    if choice.lost_locations and not places:  # The seed's landmarks need not be a played world's.
        picked = ["none"]
    if choice.lost_save and not places:
        output.warn_with_answer("the map has no bosses or traders, since only the save knows where they are")
    kinds, saved_kinds, others = resolve_places(picked, choice.table, settings.defeated)
    asked_fog = checked_fog(fog, characters)
    save = choice.needed_save("a map of what is saved") if saved_kinds else choice.save
    uses_objects = bool(saved_kinds or any_objects(others) or layer == "vegetation")
    choice.require(bosses=any(kind == CREATURE for kind, _ in others), objects=uses_objects)
    clear = clear_area(choice, asked_fog, characters)
    stem = file_stem(choice, asked_fog, show_seed=show_seed)
    default_name = _default_name(stem, layer, centre, radius, shown, picked, not no_rings)
    path = map_path(target, default_name, hides_seed=clear is not None and not show_seed)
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
            save=save,
            fog=clear,
            show_seed=show_seed,
        ),
        path,
    )
    if kinds:
        choice.warn_about_locations()
    for name in shown:
        if clear is None and name in world.missing_variants:
            output.warn(f"this world has no {name}")
    shows_objects, about_fog = bool(save and uses_objects), fog_report(world, clear)
    if as_json:
        output.say_json(map_report(world, path, shows_objects=shows_objects) | {"fog": about_fog})
        return
    choice.announce(uses_bosses=False, uses_objects=shows_objects)
    if about_fog:
        output.say_wrapped(about_fog["text"])
    output.say(f"Wrote {path}")
