"""The names that a building's files get by default. Runs without numba."""

import re
import zlib

from worldgen.building.model import Building

_LONGEST = 60


def safe_stem(text: str) -> str:
    """Return text as part of a file's name."""
    return re.sub(r"[^\w-]+", "_", text)[:_LONGEST]


def mended_stem(building: Building, file_stem: str) -> str:
    """Return the name of a repaired copy. A base's differs by world and by base, but does not give its place away."""
    if saved := building.hints.saved:
        world = safe_stem(f"{saved.world_name}_") if saved.world_name else ""
        return f"mended_{world}base_{zlib.crc32(building.name.encode()) & 0xFFFF:04x}"
    return f"mended_{safe_stem(file_stem)}"
