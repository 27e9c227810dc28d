"""What is said of files that have been written: a map, an export or the variant table. Runs without numba."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from worldgen.reports.headers import Record, world_header

if TYPE_CHECKING:
    from worldgen.world import World


def map_report(world: "World", picture: Path, *, shows_objects: bool) -> Record:
    """Return where a map is."""
    header = world_header(world)
    return header | {"from_save": header["from_save"] + (["objects"] if shows_objects else []), "path": str(picture)}


def export_report(world: "World", folder: Path, paths: Iterable[Path]) -> Record:
    """Return where an export's files are."""
    return world_header(world) | {"path": str(folder), "files": list(map(str, paths))}


def written_table_report(path: Path) -> Record:
    """Return where the variant table is."""
    return {"path": str(path)}
