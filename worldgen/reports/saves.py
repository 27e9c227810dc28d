"""What `worlds` and `new` say. Runs without numba."""

from collections.abc import Iterable
from dataclasses import asdict

from worldgen.game.seeds import Seed
from worldgen.game.tables.variants import VariantTable
from worldgen.reports.headers import Record, table_header
from worldgen.saves.folders import without_account
from worldgen.saves.layout import file_name
from worldgen.saves.metadata import SavedWorld

NEW_WORLD_NOTE = "The file follows published descriptions of the 1.0 format and has not been tried in the game."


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
