"""What real saves show of the vegetation pass."""

import gzip
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from worldgen import Save, read_save
from worldgen.base.arrays import Array, record_type
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.vegetation import vegetation_entries
from worldgen.game.zones import zones_of
from worldgen.saves.data.records import LONGS
from worldgen.saves.explored import zones_in_world
from worldgen.stages import Stages
from worldgen.vegetation.footprints import Footprints
from worldgen.vegetation.scatter import Scatterer

MATCH_M = 0.02
THING = record_type(prefab=np.int64, x=np.float32, z=np.float32)


class Recording(NamedTuple):
    """A save's zones in which nobody has built, and the objects in them that the pass can place."""

    name: str
    file_version: int
    stages: Stages
    zones: Array
    things: Array


def zone_keys(zones: Array) -> Array:
    """Return one number for each of some zones."""
    return zones[:, 0] * 100_000 + zones[:, 1]


def _recording(name: str, save: Save) -> Recording:
    stages = save.open_world(variant_table=None if save.saved_by_1_0 else ()).stages
    objects = save.data.objects
    objects = objects[objects.in_world & ~objects.in_dungeon]
    keys, zones = zone_keys(zones_of(objects.positions[:, ::2])), zones_in_world(save)
    zones = zones[~np.isin(zone_keys(zones), keys[objects.numbers(LONGS, "creator") != 0])]
    known = np.isin(objects.prefabs, [stable_hash(entry.prefab) for entry in vegetation_entries(stages.table)])
    objects = objects[known & np.isin(keys, zone_keys(zones))]
    x, _, z = objects.positions.T
    return Recording(name, save.file_version, stages, zones, np.rec.fromarrays([objects.prefabs, x, z], THING))


def saves_in(folder: Path) -> Iterator[tuple[str, Save]]:
    """Yield the save in each subfolder: a 1.0 world, or a `.db` or `.db.gz` with or without its `.fwl`."""
    for world in sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith("constructed")):
        with tempfile.TemporaryDirectory() as temporary:
            copy = Path(shutil.copytree(world, Path(temporary, "world"), copy_function=shutil.copyfile))
            copy.chmod(0o700)
            for packed in copy.glob("*.gz"):
                packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
            yield world.name, read_save([*copy.glob("*.fwl*"), *copy.glob("*.db")][0])


def recordings_in(folder: Path) -> Iterator[Recording]:
    """Yield one save of each world in a folder's subfolders whose seed is known."""
    seeds = set()
    for name, save in saves_in(folder):
        if save.header:
            recording = _recording(name, save)
            if recording.stages.seed.value not in seeds and len(recording.zones):
                seeds.add(recording.stages.seed.value)
                yield recording


def predicted(recording: Recording, footprints: Footprints) -> Array:
    """Return what the pass places in a recording's zones. Only the locations are taken from the save."""
    objects = Scatterer(recording.stages, footprints=footprints).objects_in(recording.zones)
    hashes = np.array([stable_hash(entry.prefab) for entry in vegetation_entries(recording.stages.table)])
    return np.rec.fromarrays([hashes[objects["entry"]], objects["x"], objects["z"]], THING)


def are_among(things: Array, others: Array) -> Array:
    """Return which things have one of the same prefab within 2 cm along both axes. No other counts twice."""
    own, theirs = (np.column_stack([rows["prefab"], rows["x"], rows["z"]]) for rows in (things, others))
    away_m, nearest = KDTree(theirs).query(own, p=np.inf, distance_upper_bound=MATCH_M)
    first = np.zeros(len(own), np.bool_)
    first[np.unique(nearest, return_index=True)[1]] = True
    return first & np.isfinite(away_m)
