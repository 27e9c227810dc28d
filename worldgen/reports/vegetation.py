"""What `vegetation` says."""

from dataclasses import asdict

from worldgen.reports.headers import Record, world_header
from worldgen.vegetation.zone import ZoneVegetation, zone_accuracy
from worldgen.world import World

_ACCURACY = {"entries": "exact", "count": "approximate", "positions": "approximate"}


def vegetation_report(world: World, found: ZoneVegetation) -> Record:
    """Return what grows in a zone."""
    header = world_header(world)
    return header | {
        "from_save": header["from_save"] + ["objects"] * found.is_saved,
        "accuracy": _ACCURACY | ({"count": "saved", "positions": "saved"} if found.is_saved else {}),
        "measured": asdict(zone_accuracy(world, found)),
        **asdict(found),
    }
