"""What `vegetation` says."""

from dataclasses import asdict

from worldgen.reports.headers import Record, world_header
from worldgen.vegetation.zone import ZoneVegetation, zone_accuracy
from worldgen.world import World

_ACCURACY = {"entries": "exact", "count": "approximate", "positions": "approximate"}


def vegetation_report(world: World, found: ZoneVegetation) -> Record:
    """Return what grows in a zone."""
    return world_header(world) | {
        "accuracy": _ACCURACY,
        "measured": asdict(zone_accuracy(world, found)),
        **asdict(found),
    }
