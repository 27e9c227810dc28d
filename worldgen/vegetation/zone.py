"""What grows in one zone."""

from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.grid import ZONE_M
from worldgen.game.tables.vegetation import VegetationChange, vegetation_entries
from worldgen.game.zones import Zone, borders_m
from worldgen.stages import Stages
from worldgen.vegetation.accuracy import Accuracy, accuracy_of, is_recorded


@dataclass(frozen=True)
class Growth:
    """An entry that runs in a zone. The entry is exact, and what it places is approximate."""

    name: str
    prefab: str
    entry: str
    kind: str
    source: str
    count: int
    positions: tuple[tuple[float, float, float], ...]  # Each is x, height and z.


@dataclass(frozen=True)
class ZoneVegetation:
    """What grows in one zone."""

    zone: tuple[int, int]
    entries: tuple[Growth, ...]  # In the game's order.
    removed: tuple[VegetationChange, ...]  # The entries that variants remove from all of the zone.
    is_saved: bool  # Whether counts and positions are what is left in a save.
    accuracy: dict[str, str]  # How far `entries`, `count` and `positions` can be trusted.
    measured: Accuracy  # How good the positions of such things were in real saves.


def describe_zone(stages: Stages, zone: Zone, objects: Array, *, is_saved: bool) -> ZoneVegetation:
    """Return the entries that run in a zone, each with its share of the zone's objects."""
    xs, zs = borders_m(zone[0], 1), borders_m(zone[1], 1)
    biomes = int(np.bitwise_or.reduce(stages.sector_biomes[stages.sectors_on(xs, zs)], axis=None))
    covered = np.unique(stages.sectors_on(np.arange(*xs), np.arange(*zs))).tolist()
    variant_sets = [stages.variants_of(number) for number in covered]
    entries, removed = [], []
    for position, entry in enumerate(vegetation_entries(stages.table)):
        homes = [variants for variants in variant_sets if entry.biomes & biomes and entry.belongs(variants)]
        positions = objects[objects["entry"] == position][["x", "y", "z"]].tolist()
        if positions or not all(map(entry.blockers, homes)):
            growth = Growth(
                name=entry.display_name,
                prefab=entry.prefab,
                entry=entry.name,
                kind=entry.kind,
                source=entry.source,
                count=len(positions),
                positions=tuple(positions),
            )
            entries.append(growth)
        elif homes:
            removed.append(entry.removed_by(entry.blockers(homes[0])[0]))
    biome = stages.sector_at(zone[0] * ZONE_M, zone[1] * ZONE_M).biome
    recorded = {is_recorded(growth.source, biome) for growth in entries if growth.count}
    measured = accuracy_of("Vegetation", {growth.prefab for growth in entries if growth.count}, recorded)
    accuracy = {"entries": "exact"} | dict.fromkeys(("count", "positions"), "saved" if is_saved else "approximate")
    return ZoneVegetation(zone, tuple(entries), tuple(removed), is_saved, accuracy, measured)
