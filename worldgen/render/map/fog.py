"""Fog over all of a map but what has been explored, or what lies near the start."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from worldgen.base import names
from worldgen.base.arrays import Array
from worldgen.base.limits import EXPLORED, MIN_MAP_RADIUS_M, ZONES
from worldgen.game.grid import CELL_HA, CELL_M, WORLD_RADIUS_M
from worldgen.render import palette
from worldgen.render.map.view import WHOLE_WORLD_M, View, checked_fog_radius
from worldgen.render.scales import length_text
from worldgen.saves.explored import (
    CHARACTER,
    GENERATED,
    LOCAL_CHARACTERS,
    MAP_AXIS_M,
    TABLES,
    ExploredArea,
    explored_area,
    generated_area,
)
from worldgen.saves.save import Save, needed_save
from worldgen.stages import Stages

_MARGIN = 1.15  # Leaves room for labels around what is clear.
_CLEAR = {
    CHARACTER: "what the character has explored",
    TABLES: "what the cartography tables show",
    LOCAL_CHARACTERS: "what the characters on this computer have explored",
    GENERATED: "the generated zones, which is more than anyone has seen",
}


class Fog(NamedTuple):
    """What is clear of it, and the square that holds all of that."""

    revealed: Callable[[Array, Array], Array]
    centre: tuple[float, float]
    radius_m: float
    clear: str  # For the legend.
    source: str = "radius"  # Or that of an `ExploredArea`.

    def framed(self, size_px: int | None) -> View:
        """Return a view of all that is clear."""
        radius_m = max(math.ceil(self.radius_m * _MARGIN / 10) * 10, 4 * MIN_MAP_RADIUS_M)
        if radius_m >= WHOLE_WORLD_M:
            return self.over(View.of(None, None, size_px))
        x, z = self.centre
        return self.over(View.of((round(x), round(z)), radius_m, size_px or (1600 if radius_m < 800 else None)))

    def over(self, view: View) -> View:
        """Return a view with this fog."""
        return replace(view, revealed=self.revealed)


def fog_beyond(start: tuple[float, float], radius_m: float) -> Fog:
    """Return fog that leaves a circle clear."""
    clear = f"{length_text(radius_m)} around the start"
    return Fog(lambda x, z: np.hypot(x - start[0], z - start[1]) <= radius_m, start, radius_m, clear)


def fog_around(explored: ExploredArea) -> Fog:
    """Return fog that leaves an explored area clear."""
    xs, zs = (MAP_AXIS_M[explored.cells.any(axis=axis)].tolist() or [0.0] for axis in (0, 1))
    radius_m = (max(xs[-1] - xs[0], zs[-1] - zs[0]) + CELL_M) / 2
    centre = (xs[0] + xs[-1]) / 2, (zs[0] + zs[-1]) / 2
    return Fog(explored.holds, centre, radius_m, _CLEAR[explored.source], explored.source)


def fog_of(stages: Stages, fog: ExploredArea | str | float | None, save: Save | None) -> Fog | None:
    """Return the fog that a user means: a radius around the start, `explored`, `zones`, or an explored area."""
    if isinstance(fog, str):
        area_of = explored_area if names.resolve(fog, [EXPLORED, ZONES], "fog") == EXPLORED else generated_area
        fog = area_of(needed_save(save, f"the fog '{fog}'"))
    if isinstance(fog, ExploredArea):
        return fog_around(fog)
    return None if fog is None else fog_beyond(stages.start, checked_fog_radius(fog))


def describe_fog(fog: Fog) -> dict[str, Any]:
    """Return a fog's source, how much of the world it leaves clear, and a sentence that says both."""
    x, z = MAP_AXIS_M, MAP_AXIS_M[:, None]
    in_world = x * x + z * z <= WORLD_RADIUS_M**2
    cells = int(np.count_nonzero(fog.revealed(x, z) & in_world))
    area_ha, share = round(cells * CELL_HA, 2), cells / int(np.count_nonzero(in_world))
    amount = f"{area_ha:,.{2 if area_ha < 100 else 0}f} ha"
    if share == 1:
        text = f"Fog hides nothing. It leaves {fog.clear} clear, and that is the whole world: {amount}."
    else:
        of_world = "under 0.1" if share < 0.001 else f"{min(100 * share, 99.9):.1f}"
        text = f"Fog hides all but {fog.clear}: {amount}, or {of_world} % of the world."
    return {"source": fog.source, "area_ha": area_ha, "share": share, "text": text}


def sectors_in_sight(stages: Stages, view: View) -> Array:
    """Return the numbers of the sectors that a view with fog shows. Without fog, those of the whole world."""
    if not view.revealed:
        return np.arange(len(stages.sectors))
    sectors = stages.sectors_on(view.xs(0, view.size_px), view.zs(0, view.size_px))
    return np.flatnonzero(np.bincount(sectors[view.clear_pixels]))


def draw_fog(image: Image.Image, view: View) -> None:
    """Paint over all that is hidden. The soft edge lies inside what is clear."""
    clear = view.clear_pixels
    softness_px = min(max(0.6 * CELL_M / view.metres_per_px, 1.0), 10 * view.ink_scale)
    blurred = Image.fromarray(clear.astype(np.uint8) * 255).filter(ImageFilter.GaussianBlur(softness_px))
    thickness = np.interp(range(256), [100, 235], [255, 0]).astype(np.uint8)[np.asarray(blurred)]
    image.paste(palette.FOG, mask=Image.fromarray(np.where(clear, thickness, 255)))
