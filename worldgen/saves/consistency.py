"""Noticing the files of two worlds in one save. Nothing in them names their world, but the locations show it."""

import numpy as np

from worldgen.game.seeds import Seed, stable_hash
from worldgen.locations.saved import SavedLocations
from worldgen.saves.data.objects import SavedObjects
from worldgen.terrain.carving import no_discs
from worldgen.terrain.parameters import parameters_of
from worldgen.terrain.points import ground_at

_SAMPLE = 200  # A list that the game wrote has thousands.
_ROUNDING_M = 0.03  # Of the oldest builds.
_LEAST_SHARE = 0.2  # In real saves nearly all agree, and with another world's files next to none.
_MANY_BUILT = 20  # The first minutes of play build so many.
_FEWEST_BUILT = 3  # In one file. A mod can build one or two that are not listed.


def fits_seed(locations: SavedLocations, seed: Seed) -> bool:
    """Return whether saved locations stand on a seed's ground. Few lie by a river, so rivers are left out."""
    if len(locations.rows) < _SAMPLE:
        return True
    rows, terrain = locations.rows[:: len(locations.rows) // _SAMPLE], parameters_of(seed.value, seed.worldgen_version)
    heights_m = ground_at(terrain, no_discs(), rows["x"].copy(), rows["z"].copy()).height_m
    return bool((abs(rows["y"] - heights_m) <= _ROUNDING_M).mean() >= _LEAST_SHARE)


def foreign_file(objects: SavedObjects, locations: SavedLocations) -> str | None:
    """Return the name of a file of objects whose built locations are not in the save's list, if there is one."""
    built = objects.of([stable_hash("LocationProxy")])
    if len(locations.rows) < _SAMPLE and len(built) < _MANY_BUILT:
        return None
    x, _, z = built.positions.T
    listed = np.isin(np.rint(x) + 1j * np.rint(z), np.rint(locations.rows["x"]) + 1j * np.rint(locations.rows["z"]))
    names = np.array(built.file_names)
    for name in dict.fromkeys(built.file_names):
        in_file = listed[names == name]
        if len(in_file) >= min(_FEWEST_BUILT, len(built)) and in_file.mean() < _LEAST_SHARE:
            return name
    return None
