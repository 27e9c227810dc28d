"""The squares of ground from which the map is made, as the renderer of `worldgen map` draws them."""

import numpy as np

from worldgen import __version__
from worldgen.base import names
from worldgen.base.arrays import Array
from worldgen.compiled.sources import fingerprint
from worldgen.context.context import Context
from worldgen.game.view import View
from worldgen.render import palette
from worldgen.render.map.fog import draw_fog, under_fog
from worldgen.render.map.relief import MUTED, Style, draw_relief
from worldgen.render.pixels import filled
from worldgen.stages import Stages

_FOG_MARGIN_PX = 24
TILE_PX = 256
FINEST_ZOOM = 7  # 1 m a pixel. At zoom 0, one tile is centred on the world.
_STYLES = {"biomes": Style(muted=MUTED["variants"]), "height": Style(by_height=True)}


def edition() -> str:
    """Return what changes with every upgrade, so that a browser keeps no tile of an earlier one."""
    return f"{__version__}-{fingerprint()[:8]}"


def tile_view(zoom: int, east: int, south: int) -> View:
    """Return the square of a tile. Columns count eastwards and rows southwards."""
    count = 2**zoom
    side_m = TILE_PX * 2**FINEST_ZOOM / count
    return View(((east + 0.5 - count / 2) * side_m, (count / 2 - south - 0.5) * side_m), side_m / 2, TILE_PX)


def tile_style(layer: str) -> Style:
    return _STYLES[names.resolve(layer, _STYLES, "layer")]


def draw_tile(stages: Stages, view: View, style: Style, context: Context) -> Array:
    """Return a tile's pixels. Shading and the fog's soft edge look past its sides, so tiles have no seams."""
    if context.fog_choice is None:
        return draw_relief(stages, view, style)
    margin_px = _FOG_MARGIN_PX
    wider = under_fog(
        context, View(view.centre, view.radius_m + margin_px * view.metres_per_px, view.size_px + 2 * margin_px)
    )
    pixels, inside = filled(wider.size_px, palette.FOG), np.s_[margin_px:-margin_px, margin_px:-margin_px]
    if wider.clear_pixels.any():
        pixels[inside] = draw_relief(stages, view, style)
        draw_fog(pixels, wider)
    return pixels[inside]
