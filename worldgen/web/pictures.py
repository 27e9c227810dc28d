"""Tiles and the picture to save, both from the renderer of `worldgen map`."""

from worldgen.base import names
from worldgen.base.limits import MAX_MAP_PX, MIN_MAP_PX
from worldgen.game.tables.locations import LANDMARKS
from worldgen.render.map.picture import MUTED, draw_map
from worldgen.render.map.relief import Style, draw_relief
from worldgen.render.map.view import View
from worldgen.render.png import png_bytes
from worldgen.web.parameters import Parameters, whole_of
from worldgen.web.worlds import Worlds

_TILE_PX = 256
_FINEST_ZOOM = 7  # 1 m a pixel. At zoom 0, one tile is centred on the world.
_STYLES = {"biomes": Style(muted=MUTED["variants"] / 2), "height": Style(by_height=True)}
_LARGEST_PICTURE_PX = MAX_MAP_PX // 2


def tile_view(zoom: str, column: str, row: str) -> View:
    """Return the square of a tile. Columns run east and rows south."""
    count = 2 ** whole_of(zoom, "the zoom", 0, _FINEST_ZOOM)
    east, south = (whole_of(text, "a tile's column and row", 0, count - 1) for text in (column, row))
    side_m = _TILE_PX * 2**_FINEST_ZOOM / count
    return View(((east + 0.5 - count / 2) * side_m, (count / 2 - south - 0.5) * side_m), side_m / 2, _TILE_PX)


def tile(worlds: Worlds, asked: Parameters, view: View) -> bytes:
    """Return a tile of the ground. Shading looks past its edges, so tiles join without a seam."""
    style = _STYLES[names.resolve(asked.text("layer", "biomes"), _STYLES, "layer")]
    return png_bytes(draw_relief(worlds.terrain(asked.seed()), view, style))


def picture(worlds: Worlds, asked: Parameters) -> bytes:
    """Return a map with its legend."""
    image = draw_map(
        worlds.whole(asked.seed()),
        size=asked.whole("size", MIN_MAP_PX, _LARGEST_PICTURE_PX) if "size" in asked else None,
        centre=asked.point() if "x" in asked or "z" in asked else None,
        radius=asked.number("radius") if "radius" in asked else None,
        variants=asked.texts("variant"),
        layer=asked.text("layer", "variants"),
        places=asked.texts("places") or [LANDMARKS],
        settings=asked.settings(),
        rings=bool(asked.whole("rings", 0, 1, 1)),
    )
    return png_bytes(image)
