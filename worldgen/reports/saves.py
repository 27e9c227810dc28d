"""What `worlds`, `new` and `verify` say. Runs without numba."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from worldgen.game.seeds import Seed
from worldgen.game.tables.variants import VariantTable
from worldgen.game.version import TERRAIN_VERSION
from worldgen.reports.headers import Record, table_header, world_header
from worldgen.saves.finding import file_name
from worldgen.saves.folders import without_account
from worldgen.saves.metadata import SavedWorld

if TYPE_CHECKING:
    from worldgen.saves.map_cache import MapCache
    from worldgen.saves.verification import Comparison
    from worldgen.world import World

NEW_WORLD_NOTE = "The file follows published descriptions of the 1.0 format and has not been tried in the game."
_VERIFY_NOTE = "The cache shows biomes and heights. It does not cover variants."


def _saved_world(world: SavedWorld) -> Record:
    """Return what a world's file says."""
    return {
        "name": file_name(world.path),
        "seed": {"text": world.seed_text, "int": world.seed, "worldgen_version": world.worldgen_version},
        "file_version": world.file_version,
        "made_before_1_0": world.made_before_1_0,
        "settings": asdict(world.settings),
        "fire_hazards": world.fire_hazards,
        "warnings": world.warnings,
        "path": without_account(str(world.path)),
    }


def worlds_report(worlds: Iterable[SavedWorld]) -> Record:
    """Return the worlds that were found."""
    return {"worlds": list(map(_saved_world, worlds))}


def uploaded_world_report(world: SavedWorld) -> Record:
    """Return a world of which only the file's contents are known, and not where it lies."""
    return _saved_world(world) | {"name": world.name, "path": None}


def new_world_report(seed: Seed, table: VariantTable, written: SavedWorld) -> Record:
    """Return a world that has just been written."""
    about = {"path": str(written.path.parent), "seed_text": written.seed_text, "note": NEW_WORLD_NOTE}
    modifiers = {"settings": asdict(written.settings), "fire_hazards": written.fire_hazards}
    return table_header(seed, table) | about | modifiers


def verify_report(world: "World", cache: "MapCache", found: "Comparison", picture: Path | None) -> Record:
    """Return how a world differs from the game's map. A count is None if the cache lacks that layer."""
    layers = {"biome": found.biome, "height": found.height, "known_height": found.known_height, "mask": found.mask}
    return world_header(world) | {
        "terrain_version": TERRAIN_VERSION,
        "passed": found.passed,
        "cache": str(cache.path),
        "cache_seed": cache.seed,
        "before_1_0": cache.before_1_0,
        "cells": found.biome.size,
        "note": _VERIFY_NOTE,
        "path": picture and str(picture),
        **{f"{name}_differences": None if cells is None else int(cells.sum()) for name, cells in layers.items()},
    }
