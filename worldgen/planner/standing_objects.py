"""The plants and rocks that stand in a world: as saved where the game has been, and predicted elsewhere."""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.grid import ZONE_M
from worldgen.game.tables.vegetation import vegetation_entries
from worldgen.game.zones import Zone, in_zones
from worldgen.saves.explored import zones_in_world
from worldgen.saves.save import Save
from worldgen.saves.wild_objects import saved_resources_of
from worldgen.stages import Stages
from worldgen.vegetation.place_entry import OBJECT
from worldgen.vegetation.scatter import scatter


def _saved_objects(stages: Stages, save: Save, first: Zone, last: Zone, predicted: Array) -> Array:
    """A save does not say which entry placed an object. It is the one predicted at that spot, or the likeliest."""
    entries = vegetation_entries(stages.table)
    counts = np.bincount(predicted["entry"], minlength=len(entries))
    likeliest = {entries[number].prefab: number for number in np.argsort(-counts, kind="stable")[::-1].tolist()}
    at_spot = {
        (entries[number].prefab, round(x), round(z)): number for number, x, z in predicted[["entry", "x", "z"]].tolist()
    }
    near = save.data.objects.within((np.array(first) - 0.5) * ZONE_M, (np.array(last) + 0.5) * ZONE_M)
    left = list(saved_resources_of(near, likeliest))
    saved = np.zeros(len(left), OBJECT)
    saved["entry"] = [at_spot.get((it.prefab, round(it.x), round(it.z)), likeliest[it.prefab]) for it in left]
    saved["x"], saved["y"], saved["z"] = np.reshape([(it.x, it.y, it.z) for it in left], (-1, 3)).T
    return saved[in_zones(saved["x"], saved["z"], zones_in_world(save))]


def standing_objects(stages: Stages, first: Zone, last: Zone, save: Save | None) -> Array:
    """Return the objects of a block of zones, from its south-western one to its north-eastern one."""
    predicted = scatter(stages, first, last[0] - first[0] + 1, last[1] - first[1] + 1)
    if save is None:
        return predicted
    untouched = predicted[~in_zones(predicted["x"], predicted["z"], zones_in_world(save))]
    return np.concatenate([untouched, _saved_objects(stages, save, first, last, predicted)])
