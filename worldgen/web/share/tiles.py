"""The tiles of a shared file: as fine as its size allows, and none that is all fog."""

import base64
import io
import itertools

import numpy as np
from PIL import Image

from worldgen.compiled.threads import one_each, thread_count
from worldgen.context.context import Context
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.render import palette
from worldgen.web.tiles import FINEST_ZOOM, TILE_PX, draw_tile, tile_style, tile_view

Tile = tuple[int, int]  # Its column and row.

_MAX_TILES = 420  # At the finest level. The whole world has about 370 at 4 m a pixel, which take 3 MB.
_QUALITY = 80
_PROBES = np.linspace(-1, 1, 65)


def _shows_ground(context: Context, zoom: int, tile: Tile) -> bool:
    view = tile_view(zoom, *tile)
    x, z = view.centre[0] + _PROBES * view.radius_m, view.centre[1] + _PROBES[:, None] * view.radius_m
    return bool((context.known.is_clear(x, z) & (np.hypot(x, z) <= WORLD_RADIUS_M)).any())


def _finest_level(context: Context) -> tuple[int, list[Tile]]:
    finest: tuple[int, list[Tile]] = 0, []
    for zoom in range(5, FINEST_ZOOM + 1):
        quarters = [(2 * c + east, 2 * r + south) for c, r in finest[1] for east in (0, 1) for south in (0, 1)]
        tried = quarters if finest[0] else itertools.product(range(2**zoom), repeat=2)
        shown = [(column, row) for column, row in tried if _shows_ground(context, zoom, (column, row))]
        if finest[0] and len(shown) > _MAX_TILES:
            break
        finest = zoom, shown
    return finest


def _packed(image: Image.Image) -> str:
    buffer = io.BytesIO()
    image.save(buffer, "WEBP", quality=_QUALITY, method=1)
    return base64.b64encode(buffer.getvalue()).decode()


def ground_tiles(context: Context) -> tuple[int, dict[str, str]]:
    """Return the finest zoom, and WebP tiles by `zoom/column/row`. Coarser ones are made of the finer."""
    (finest, shown), style, _ = _finest_level(context), tile_style("biomes"), context.stages.waters
    blank = palette.BACKGROUND if context.known.is_whole else palette.FOG
    images: dict[Tile, Image.Image] = {}  # Those of the level that is being packed, unless that is the finest.
    tiles: dict[str, str] = {}

    def packed_and_halved(tile: Tile) -> tuple[str, Image.Image]:
        image = images.get(tile) or draw_tile(context.stages, tile_view(finest, *tile), style, context)
        return _packed(image), image.reduce(2)

    for zoom in range(finest, -1, -1):
        parents: dict[Tile, Image.Image] = {}
        for (column, row), (text, half) in zip(shown, one_each(packed_and_halved, shown, thread_count()), strict=True):
            tiles[f"{zoom}/{column}/{row}"] = text
            parent = parents.setdefault((column // 2, row // 2), Image.new("RGB", (TILE_PX, TILE_PX), blank))
            parent.paste(half, (column % 2 * TILE_PX // 2, row % 2 * TILE_PX // 2))
        images, shown = parents, list(parents)
    return finest, tiles
