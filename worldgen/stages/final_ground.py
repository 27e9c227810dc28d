"""The ground underfoot: the blended surface, shaped by locations and then by players.

Source: the game's `Heightmap`, `TerrainModifier` and `TerrainComp`, as ported in valheim-world-editor.
"""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array2, record_type
from worldgen.compiled.jit import kernel
from worldgen.game.grid import SEA_LEVEL_M, ZONE_M
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.shaping import MAX_DUG_M, GroundModifier, location_modifiers, old_tool_modifiers
from worldgen.game.zones import Zone, borders_m, zone_of
from worldgen.stages.shaping import MODIFIER, in_order, joined, locations_near, modifiers_of, placed, shaped_m
from worldgen.stages.stages import Stages
from worldgen.stages.surface import VERTICES, surface_heights, surface_of

_MAX_SMOOTHED_M = 1.0

# A built location or a stroke of an old tool, by the hash of its prefab's name.
MARK = record_type(prefab=np.int32, x=float, y=float, z=float, heading_deg=float)


class GroundChanges(NamedTuple):
    """What a save knows of the ground."""

    locations: Array  # `MARK`
    strokes: Array  # `MARK`, the oldest first.
    edits: Mapping[Zone, tuple[Array, Array]]  # The numbers of a zone's edited vertices, and how far each has moved.


UNTOUCHED = GroundChanges(np.zeros(0, MARK), np.zeros(0, MARK), {})


class Mesh(NamedTuple):
    """Heights [z, x], 1 m apart."""

    west_m: float
    south_m: float
    heights: Array2[np.float64]


@kernel
def _shape(
    mesh: Mesh, modifiers: Annotated[Array, MODIFIER], unedited: Array2[np.float64], levelled: Array2[np.float64]
) -> None:
    """Apply modifiers in turn. Only players' have limits, which is when the other two arrays have any rows."""
    rows, columns = mesh.heights.shape
    for modifier in modifiers:
        mid_row, mid_column = int(modifier.z - mesh.south_m), int(modifier.x - mesh.west_m)
        reach = int(modifier.reach_m)
        for row in range(max(mid_row - reach, 0), min(mid_row + reach + 1, rows)):
            for column in range(max(mid_column - reach, 0), min(mid_column + reach + 1, columns)):
                height_m = shaped_m(modifier, mesh.west_m + column, mesh.south_m + row, mesh.heights[row, column])
                if len(unedited) and height_m != mesh.heights[row, column]:
                    levels = modifier.level_radius_m > 0
                    around_m = unedited[row, column] if levels else levelled[row, column]
                    most_m = MAX_DUG_M if levels else _MAX_SMOOTHED_M
                    height_m = min(max(height_m, around_m - most_m), around_m + most_m)
                    levelled[row, column] = height_m if levels else levelled[row, column]
                mesh.heights[row, column] = height_m


def _at_marks(modifier: GroundModifier, marks: Array) -> Array:
    rows = placed(modifier, marks["x"], marks["z"], marks["heading_deg"])
    rows["target_m"] += marks["y"]
    return rows


def _location_modifiers(stages: Stages, first: Zone, last: Zone, built: Array) -> Array:
    """A built location has its height and its heading in the save. Any other follows from the seed."""
    zones = np.mgrid[first[0] : last[0] + 1, first[1] : last[1] + 1].reshape(2, -1).T
    seeded = modifiers_of(locations_near(stages, zones))
    low, high = np.subtract(first, 0.5) * ZONE_M, np.add(last, 0.5) * ZONE_M
    places, reach_m = np.column_stack([seeded["x"], seeded["z"]]), seeded["reach_m"][:, None]
    seeded = seeded[((places + reach_m >= low) & (places - reach_m <= high)).all(1)]
    taken = {zone_of(x, z) for x, z in built[["x", "z"]].tolist()}
    seeded = seeded[[zone_of(x, z) not in taken for x, z in seeded[["origin_x", "origin_z"]].tolist()]]
    for x, z in set(seeded[["origin_x", "origin_z"]].tolist()):
        here = (seeded["origin_x"] == x) & (seeded["origin_z"] == z)
        origin_m = surface_heights(surface_of(stages, zone_of(x, z), 1, 1), np.array([x]), np.array([z]))
        seeded["target_m"][here] += np.where(seeded["floats"][here], SEA_LEVEL_M, origin_m)
    saved = [
        _at_marks(modifier, marks)
        for prefab, modifiers in location_modifiers().items()
        if len(marks := built[built["prefab"] == stable_hash(prefab)])
        for modifier in modifiers
    ]
    return in_order(joined([seeded, *saved]))


def _stroke_modifiers(strokes: Array) -> Array:
    modifiers = np.zeros(len(strokes), MODIFIER)
    for prefab, modifier in old_tool_modifiers().items():
        of_tool = strokes["prefab"] == stable_hash(prefab)
        modifiers[of_tool] = _at_marks(modifier, strokes[of_tool])
    return modifiers


def ground_mesh(stages: Stages, first: Zone, last: Zone, changes: GroundChanges = UNTOUCHED) -> Mesh:
    """Return the ground of a block of zones, from its south-western one to its north-eastern one."""
    columns, rows = last[0] - first[0] + 1, last[1] - first[1] + 1
    by_zone = surface_of(stages, first, columns, rows).heights.reshape(rows * VERTICES, -1)
    # Neighbouring zones both have the vertices of their border.
    once = (np.delete(np.arange(count * VERTICES), np.arange(1, count) * VERTICES) for count in (rows, columns))
    heights = by_zone[np.ix_(*once)].astype(float)
    mesh = Mesh(float(borders_m(first[0], 0)[0]), float(borders_m(first[1], 0)[0]), heights)
    _shape(mesh, _location_modifiers(stages, first, last, changes.locations), heights[:0], heights[:0])
    unedited = heights.copy()
    _shape(mesh, _stroke_modifiers(changes.strokes), unedited, heights.copy())
    changes_m = np.zeros_like(heights)
    for (i, j), (vertices, moved_m) in changes.edits.items():
        if first[0] <= i <= last[0] and first[1] <= j <= last[1]:
            row, column = np.divmod(vertices, VERTICES)
            changes_m[(j - first[1]) * ZONE_M + row, (i - first[0]) * ZONE_M + column] = moved_m
    edited = np.clip(heights + changes_m, unedited - MAX_DUG_M, unedited + MAX_DUG_M)
    return mesh._replace(heights=np.where(changes_m != 0, edited, heights))
