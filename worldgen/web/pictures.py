"""Tiles and the picture to save, both from the renderer of `worldgen map`."""

from worldgen.base import names
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import LANDMARKS
from worldgen.render.map.picture import MUTED, draw_map
from worldgen.render.map.relief import Style, draw_relief
from worldgen.render.map.view import View
from worldgen.render.png import png_bytes
from worldgen.web.worlds import Worlds

_TILE_PX = 256
FINEST_ZOOM = 7  # 1 m a pixel. At zoom 0, one tile is centred on the world.
_STYLES = {"biomes": Style(muted=MUTED["variants"]), "height": Style(by_height=True)}


def tile_view(zoom: int, east: int, south: int) -> View:
    """Return the square of a tile. Columns count eastwards and rows southwards."""
    count = 2**zoom
    side_m = _TILE_PX * 2**FINEST_ZOOM / count
    return View(((east + 0.5 - count / 2) * side_m, (count / 2 - south - 0.5) * side_m), side_m / 2, _TILE_PX)


def tile_style(layer: str) -> Style:
    """Return how the tiles of a layer are drawn."""
    return _STYLES[names.resolve(layer, _STYLES, "layer")]


def tile(worlds: Worlds, *, view: View, style: Style, seed: Seed) -> bytes:
    """Return a tile of the ground. Shading looks past its edges, so tiles join without a seam."""
    return png_bytes(draw_relief(worlds.terrain(seed), view, style))


def picture(
    worlds: Worlds,
    *,
    seed: Seed,
    size: int | None,
    centre: tuple[float, float] | None,
    radius: float | None,
    variants: list[str],
    layer: str,
    places: list[str],
    settings: SpawnSettings,
    rings: bool,
) -> bytes:
    """Return a map with its legend. With no places, it shows the landmarks."""
    image = draw_map(
        worlds.whole(seed),
        size=size,
        centre=centre,
        radius=radius,
        variants=variants,
        layer=layer,
        places=places or [LANDMARKS],
        settings=settings,
        rings=rings,
    )
    return png_bytes(image)
