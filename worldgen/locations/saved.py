"""The locations that a save lists, in place of those that we would place."""

import functools
from collections.abc import Mapping

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.locations import Location, LocationType, location_types
from worldgen.game.tables.prefabs import unknown_prefab

FIRST_1_0_LAYOUT = 32  # When the game finds another location version than its own, it moves what is not yet built.

# As the files of 1.0 hold it: the hash of the prefab's name, the position, and whether the location has been built.
LISTED = np.dtype([("prefab", "<i4"), ("x", "<f4"), ("y", "<f4"), ("z", "<f4"), ("built", "u1")])


@functools.cache
def types_by_hash() -> dict[int, LocationType]:
    return {stable_hash(location_type.prefab): location_type for location_type in location_types()}


class SavedLocations:
    """A save's list of `LISTED`. Files before 1.0 also give `names` by hash, which matters for types that we lack."""

    def __init__(self, version: int, rows: Array, names: Mapping[int, str]) -> None:
        self.version, self.rows, self.names = version, rows, dict(names)

    @property
    def laid_out_in_1_0(self) -> bool:
        """Whether 1.0 has opened the world. If not, it will move most of the locations that are not yet built."""
        return self.version >= FIRST_1_0_LAYOUT

    def rows_of(self, location_type: LocationType) -> Array:
        """Return a type's locations. Of candidates, one that has been built is the only one."""
        rows = self.rows[self.rows["prefab"] == stable_hash(location_type.prefab)]
        return rows[rows["built"] != 0] if location_type.unique and rows["built"].any() else rows

    def locations_of(self, location_type: LocationType) -> list[Location]:
        prefab, name = location_type.prefab, location_type.display_name
        return [
            Location(prefab, name, x, y, z, candidate=location_type.has_candidates and not built, built=bool(built))
            for _, x, y, z, built in self.rows_of(location_type).tolist()
        ]

    def of_unknown_types(self) -> list[Location]:
        """Return the locations of a mod, or of a type that the game has retired."""
        unknown = []
        for name_hash, x, y, z, built in self.rows[~np.isin(self.rows["prefab"], list(types_by_hash()))].tolist():
            prefab = self.names.get(name_hash) or unknown_prefab(name_hash)
            unknown.append(Location(prefab, prefab, x, y, z, candidate=False, built=bool(built)))
        return unknown
