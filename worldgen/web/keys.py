"""The key by which an address names a world on this computer. Runs without numba."""

import hashlib
import os

from worldgen.saves.folders import without_account
from worldgen.saves.layout import file_name
from worldgen.saves.metadata import SavedWorld


def key_of(world: SavedWorld) -> str:
    """Return a key that stays when the game saves the world again. An account's id is no part of it."""
    place = without_account(os.path.realpath(world.path.parent)), file_name(world.path), world.world_id
    return hashlib.sha256(ascii(place).encode()).hexdigest()[:10]
