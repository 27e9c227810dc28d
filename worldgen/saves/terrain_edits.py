"""What a save knows of the ground: built locations, and the work of hoes and pickaxes."""

from collections.abc import Iterator

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.limits import MAX_EDITED_ZONES
from worldgen.game.grid import ZONE_M
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.shaping import old_tool_modifiers
from worldgen.game.zones import Zone, zone_of
from worldgen.saves.data.ground_edits import GroundEdits, parse_ground_edits
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.data.records import INTS
from worldgen.stages.final_ground import MARK, GroundChanges


def edited_zones(objects: SavedObjects) -> Iterator[tuple[Zone, GroundEdits]]:
    holders = objects.of([stable_hash("_TerrainCompiler")])
    for number, edits in holders.parsed("TCData", parse_ground_edits, "edited zones", MAX_EDITED_ZONES):
        yield zone_of(*holders.positions[number, ::2]), edits


def _marks(objects: SavedObjects, prefabs: Array) -> Array:
    marks = np.zeros(len(objects), MARK)
    marks["prefab"], marks["heading_deg"] = prefabs, np.nan_to_num(objects.rotations[:, 1], posinf=0, neginf=0)
    marks["x"], marks["y"], marks["z"] = objects.positions.T
    return marks


def terrain_edits_of(objects: SavedObjects, first: Zone, last: Zone) -> GroundChanges:
    """Return what shapes the ground of a block of zones."""
    near = objects.within((np.array(first) - 2) * ZONE_M, (np.array(last) + 2) * ZONE_M)
    proxies, strokes = near.of([stable_hash("LocationProxy")]), near.of(map(stable_hash, old_tool_modifiers()))
    strokes = strokes[np.argsort(strokes.made_at, kind="stable")]
    return GroundChanges(
        locations=_marks(proxies, proxies.numbers(INTS, "location")),
        strokes=_marks(strokes, strokes.prefabs),
        edits={zone: (edits.moved, np.nan_to_num(edits.changes_m).sum(1, float)) for zone, edits in edited_zones(near)},
    )
