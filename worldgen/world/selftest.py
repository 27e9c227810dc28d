"""Checks against a few known values, for systems on which exactness has not been shown."""

import hashlib
import struct
from collections.abc import Iterator

from worldgen.base import datafiles
from worldgen.terrain.fingerprints import base_digest, grid_digest, waters_digest
from worldgen.world.world import World

_LAYERS = {"L1": "base heights and biomes", "L2": "lakes, rivers and streams", "L3": "all heights"}


def digests(world: World) -> dict[str, str]:
    """Return a world's three terrain fingerprints."""
    stages = world.stages
    return {
        "L1": base_digest(stages.terrain),
        "L2": waters_digest(stages.terrain, stages.waters),
        "L3": grid_digest(world.biome_grid, world.height_grid),
    }


def locations_digest(world: World) -> str:
    """Return the SHA-256 of all locations in the order placed: the prefab, then x, y and z as float32."""
    rows = (found.prefab.encode() + struct.pack("<3f", found.x, found.y, found.z) for found in world.locations())
    return hashlib.sha256(b"".join(rows)).hexdigest()


def run_checks() -> Iterator[tuple[str, bool]]:
    """Yield the name and the outcome of each check."""
    known = datafiles.read_json("selftest.json")
    for expected in known["terrain"]:
        for layer, digest in digests(World(expected["seed"])).items():
            yield f"seed {expected['seed']}: {_LAYERS[layer]}", digest == expected[layer]
    for expected in known["variants"]:
        world = World(expected["seed"])
        yield f"seed {expected['seed']}: number of sectors", len(world.sectors) == expected["sector_count"]
        placed = {(placement.variant, placement.sector) for placement in world.placements}
        agrees = len(placed) == expected["placement_count"] and placed >= set(map(tuple, expected["some_placements"]))
        yield f"seed {expected['seed']}: placement of variants", agrees
    for expected in known["locations"]:
        yield f"seed {expected['seed']}: all locations", locations_digest(World(expected["seed"])) == expected["digest"]
