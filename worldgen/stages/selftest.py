"""Checks against a few known values, for systems on which exactness has not been shown."""

import hashlib
import struct
from collections.abc import Iterator

from worldgen.base import datafiles
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.stages.stages import Stages
from worldgen.terrain.fingerprints import base_digest, grid_digest, waters_digest

_LAYERS = {"L1": "base heights and biomes", "L2": "lakes, rivers and streams", "L3": "all heights"}


def digests(stages: Stages) -> dict[str, str]:
    """Return a world's three terrain fingerprints."""
    return {
        "L1": base_digest(stages.terrain),
        "L2": waters_digest(stages.terrain, stages.waters),
        "L3": grid_digest(stages.biome_grid, stages.height_grid),
    }


def locations_digest(stages: Stages) -> str:
    """Return the SHA-256 of all locations in the order placed: the prefab, then x, y and z as float32."""
    rows = (
        found.prefab.encode() + struct.pack("<3f", found.x, found.y, found.z)
        for found in stages.locations(location_types())
    )
    return hashlib.sha256(b"".join(rows)).hexdigest()


def _stages(seed: str | int) -> Stages:
    return Stages(Seed.of(seed), load_variant_table())


def run_checks() -> Iterator[tuple[str, bool]]:
    """Yield the name and the outcome of each check."""
    known = datafiles.read_json("selftest.json")
    for expected in known["terrain"]:
        for layer, digest in digests(_stages(expected["seed"])).items():
            yield f"seed {expected['seed']}: {_LAYERS[layer]}", digest == expected[layer]
    for expected in known["variants"]:
        stages = _stages(expected["seed"])
        yield f"seed {expected['seed']}: number of sectors", len(stages.sectors) == expected["sector_count"]
        placed = {(placement.variant, placement.sector) for placement in stages.placements}
        agrees = len(placed) == expected["placement_count"] and placed >= set(map(tuple, expected["some_placements"]))
        yield f"seed {expected['seed']}: placement of variants", agrees
    for expected in known["locations"]:
        yield (
            f"seed {expected['seed']}: all locations",
            locations_digest(_stages(expected["seed"])) == expected["digest"],
        )
