"""A world as a picture, as a page for friends, and as data for other tools."""

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from worldgen import dispatch
from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import EXPORT_FORMATS, MAP_LAYERS
from worldgen.base.names import name_tuple
from worldgen.base.warning_log import warn
from worldgen.context.context import Context, FogChoice
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.pin_files import Pins
from worldgen.game.positions import Position
from worldgen.game.tables.locations import LANDMARKS
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant
from worldgen.questions.requests.files import ExportRequest, MapRequest, ShareRequest
from worldgen.questions.requests.plans import Place
from worldgen.questions.requests.world import VariantsRequest, VariantTableRequest
from worldgen.saves.save import Save
from worldgen.world import World

if TYPE_CHECKING:
    from PIL import Image

    from worldgen.exports.plans import Plan
    from worldgen.planner.route import Route


def draw_map(
    world: World,
    *,
    size: int | None = None,
    centre: Position | None = None,
    radius: float | None = None,
    variants: Iterable[str] = (),
    layer: str = MAP_LAYERS[0],
    places: Iterable[str] = (LANDMARKS,),
    settings: SpawnSettings | None = None,
    title: str | None = None,
    rings: bool = True,
    save: Save | None = None,
    fog: FogChoice = None,
    show_seed: bool = False,
    showing: "Plan | None" = None,
    pins: Pins = (),
    names: bool = False,
) -> "Image.Image":
    """Return a map with its legend. The arguments are those of `worldgen map`.

    `showing` is what `find`, `route`, `sites` or `hunt` returns, and frames the map unless a centre is given.
    """
    from worldgen.render.image import to_image
    from worldgen.render.map import picture

    if isinstance(variants, str):
        raise InputError("variants must be a list of names, not one text")
    chosen = name_tuple(variants, "variant"), layer, name_tuple(places, "location") or ("none",)
    draw = functools.partial(picture.draw_map, title=title, showing=showing)
    request = MapRequest(size, centre, radius, *chosen, rings, show_seed, names)
    return to_image(world.result_of(request, save, settings, fog, draw, pins=pins))


def draw_guide(
    world: World | None = None,
    *,
    variants: Iterable[str] = (),
    origin: Place | None = None,
    settings: SpawnSettings | None = None,
    save: Save | None = None,
    fog: FogChoice = None,
    show_seed: bool = False,
    variant_table: Iterable[Variant] | files.PathLike | None = None,
) -> "Image.Image":
    """Return the picture of `worldgen variants -o`. Without a world, it is a poster of the game's or another table."""
    from worldgen.render.guide import guide_picture
    from worldgen.render.image import to_image

    names = name_tuple(variants, "variant")
    if world is None:
        context = Context(table=as_table(variant_table)).with_settings(settings)
        return to_image(guide_picture(dispatch.ask(context, VariantTableRequest(names))))
    if variant_table is not None:
        raise InputError("a world has its own variant table; give the table to World")
    answer = dispatch.ask(world.context(save, settings, fog), VariantsRequest(names, origin=origin))
    warn(*answer.warnings)
    return to_image(guide_picture(answer, show_seed=show_seed))


def share(
    world: World,
    path: files.PathLike,
    *,
    fog: FogChoice = None,
    save: Save | None = None,
    show_seed: bool = False,
    settings: SpawnSettings | None = None,
    places: Iterable[str] | str = (),
    pins: Pins = (),
    trip: "Route | None" = None,
    names: bool = False,
) -> list[str]:
    """Write a world's map as one HTML file that needs no server, and return what it holds, in words.

    `places` are the names of `--with`, and `trip` is what `route` returns. Under fog it has the seed only with
    `show_seed`.
    """
    from worldgen.planner.route import Route
    from worldgen.text.shared_file import holdings
    from worldgen.web.share.page import shared_page

    def write(context: Context, request: ShareRequest) -> list[str]:
        content, additions = shared_page(context, request, trip=trip)
        files.write_atomic(Path(path), content)
        return holdings(context, request, additions)

    if not isinstance(trip, Route | None):
        raise InputError("a trip is what route or route_to returns")
    if Path(path).suffix.lower() != ".html":
        raise InputError(f"cannot write {path}: the name must end in .html")
    files.check_writable(Path(path))
    request = ShareRequest(show_seed, name_tuple(places, "thing"), names)
    return world.result_of(request, save, settings, fog, write, pins=pins)


def export_world(
    world: World,
    folder: files.PathLike,
    formats: Iterable[str] = EXPORT_FORMATS,
    *,
    save: Save | None = None,
    fog: FogChoice = None,
) -> list[Path]:
    """Write a world's data into a folder, all of it or none, and return the files' paths."""
    from worldgen.exports.world_data import write_export

    write = functools.partial(write_export, folder=Path(folder))
    return world.result_of(ExportRequest(name_tuple(formats, "format")), save, None, fog, write)
