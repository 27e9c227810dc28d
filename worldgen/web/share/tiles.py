"""The tiles of a shared file: as fine as its size allows, and none that is all fog."""

import base64
import io
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.threads import one_each, thread_count
from worldgen.context.context import Context
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.render import palette
from worldgen.render.pixels import filled, halved
from worldgen.web.tiles import FINEST_ZOOM, TILE_PX, draw_tile, tile_style, tile_view

Tile = tuple[int, int]  # Its column and row.
_Packed = TypeVar("_Packed")

_MAX_TILES = 420  # At the finest level. The whole world has about 370 at 4 m a pixel, which take 3 MB.
QUALITY = 80  # Of 100.
_PROBES = np.linspace(-1, 1, 65)


class Ground(NamedTuple):
    media_type: str
    tiles: dict[str, str]  # Picture files in base64, by `zoom/column/row`.

    @property
    def finest_zoom(self) -> int:
        return max((int(name.partition("/")[0]) for name in self.tiles), default=0)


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


def each_tile(context: Context, pack: Callable[[Array], _Packed]) -> Iterator[tuple[str, _Packed]]:
    """Yield each tile's `zoom/column/row`, and what `pack` makes of its pixels. Coarser ones are made of the finer."""
    (finest, shown), style, _ = _finest_level(context), tile_style("biomes"), context.stages.waters
    blank, half_px = palette.BACKGROUND if context.known.is_whole else palette.FOG, TILE_PX // 2
    level: dict[Tile, Array] = {}  # The one that is being packed, unless that is the finest.

    def packed_and_halved(tile: Tile) -> tuple[_Packed, Array]:
        pixels = level[tile] if level else draw_tile(context.stages, tile_view(finest, *tile), style, context)
        return pack(pixels), halved(pixels)

    for zoom in range(finest, -1, -1):
        parents = defaultdict[Tile, Array](lambda: filled(TILE_PX, blank))
        for (column, row), (packed, half) in zip(
            shown, one_each(packed_and_halved, shown, thread_count()), strict=True
        ):
            yield f"{zoom}/{column}/{row}", packed
            top, left = row % 2 * half_px, column % 2 * half_px
            parents[column // 2, row // 2][top : top + half_px, left : left + half_px] = half
        level, shown = parents, list(parents)


def _webp(pixels: Array) -> str:
    from PIL import Image  # The static site has none, and lets the browser encode.

    buffer = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(buffer, "WEBP", quality=QUALITY, method=1)
    return base64.b64encode(buffer.getvalue()).decode()


def webp_ground(context: Context) -> Ground:
    return Ground("image/webp", dict(each_tile(context, _webp)))
