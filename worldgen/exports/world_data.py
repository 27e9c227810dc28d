"""A world as files for other tools: GeoJSON, CSV, NumPy grids and a 16-bit height picture."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, PngImagePlugin
from scipy import ndimage

from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import EXPORT_FORMATS
from worldgen.context.context import Context
from worldgen.context.known_world import KnownWorld
from worldgen.exports.csv import csv_bytes
from worldgen.game.biomes import WHOLE_BIOMES
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M, OUTSIDE_GRID_HEIGHT_M
from worldgen.game.version import GAME_VERSION
from worldgen.questions import locations
from worldgen.questions.answer import SeedInfo, to_plain
from worldgen.questions.requests.files import ExportRequest
from worldgen.questions.requests.world import LocationsRequest
from worldgen.questions.variants import placement_rows
from worldgen.variants.cells import cells_of
from worldgen.variants.outlines import polygon

FORMAT_VERSION = 1
Record = dict[str, Any]  # A row of a table.
_TABLES = ("sectors", "placements", "locations")
_NOT_EXPORTED = ("start_distance_m", "start_direction", "locations")
_FILES = {
    "geojson": [f"{name}.geojson" for name in _TABLES],
    "csv": [f"{name}.csv" for name in _TABLES],
    "npz": ["grids.npz"],
    "png": ["heights.png", "heights.pgw"],
}
_HEIGHT_ZERO_M = -400
_HEIGHT_STEPS_PER_M = 64
# Without this, GIS tools take GeoJSON for degrees. They all know Web Mercator, which is in metres around its origin.
_IN_METRES = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}


def _shapes(known: KnownWorld, numbers: list[int]) -> dict[int, Record]:
    """Return the outline of each of some sectors. A whole biome, or a sector under fog, can lie in several pieces."""
    shapes: dict[int, Record] = {}
    for number, (rows, columns) in cells_of(np.pad(known.sector_grid, 1, constant_values=-1), numbers).items():
        if known.is_whole and number >= len(WHOLE_BIOMES):
            shapes[number] = {"type": "Polygon", "coordinates": polygon(rows - 1, columns - 1)}
            continue
        south, west = (rows.min() - 1, columns.min() - 1) if len(rows) else (0, 0)
        mask = np.zeros((rows.max(initial=0) - south + 2, columns.max(initial=0) - west + 2), np.bool_)
        mask[rows - south, columns - west] = True
        labels, count = ndimage.label(mask)
        pieces = cells_of(labels, range(1, count + 1)).values()
        coordinates = [polygon(piece[0] + south - 1, piece[1] + west - 1) for piece in pieces]
        shapes[number] = {"type": "MultiPolygon", "coordinates": coordinates}
    return shapes


def _tables(context: Context) -> dict[str, list[Record]]:
    known, sectors = context.known, []
    for sector in known.stages.sectors:
        if known.has_sector(sector.number):
            measures = {
                key: value if known.is_whole else None for key, value in asdict(sector).items() if key != "number"
            }
            about = {"biome": sector.biome.display_name, "variants": known.variant_names(sector)}
            sectors.append({"sector": sector.number} | measures | about)
    placements = to_plain(placement_rows(known, known.assignments, known.stages.start))
    return {
        "sectors": sectors,
        "placements": [{key: row[key] for key in row if key not in _NOT_EXPORTED} for row in placements],
        "locations": to_plain(locations.answer(context, LocationsRequest(("all",))).locations),
    }


def _flat(row: Record) -> Record:
    """Split positions into two columns, and join lists."""
    flat: Record = {}
    for key, value in row.items():
        if key in ("centre", "go_to", "walk_to"):
            flat[f"{key}_x"], flat[f"{key}_z"] = value or (None, None)
            continue
        flat[key] = "; ".join(map(str, value)) if isinstance(value, list | tuple) else value
    return flat | {"format_version": FORMAT_VERSION}


def _csv(rows: list[Record]) -> bytes:
    flat = list(map(_flat, rows))
    return csv_bytes([*flat[0]] if flat else ["format_version"], flat)


def _geojson(about: Record, rows: list[Record], shapes: Iterable[Record]) -> bytes:
    features = [
        {"type": "Feature", "geometry": shape, "properties": row} for row, shape in zip(rows, shapes, strict=True)
    ]
    return json.dumps(
        {"type": "FeatureCollection", "crs": _IN_METRES, "worldgen": about, "features": features}, separators=(",", ":")
    ).encode()


def _heights(known: KnownWorld) -> Array:
    """Return the grid of heights. Under fog it is as outside the world."""
    return np.where(known.clear_cells, known.stages.height_grid, np.float32(OUTSIDE_GRID_HEIGHT_M))


def _grids(known: KnownWorld) -> bytes:
    biomes, seed, buffer = known.stages.biome_grid * known.clear_cells, known.stages.seed, io.BytesIO()
    arrays: dict[str, Any] = {"biome": biomes, "height": _heights(known), "sector": known.sector_grid}
    arrays |= {"seed": seed.value} if known.is_whole else {}
    arrays |= {"worldgen_version": seed.worldgen_version, "format_version": FORMAT_VERSION}
    np.savez_compressed(buffer, **arrays, x=AXIS_M, z=AXIS_M)
    return buffer.getvalue()


def _height_picture(known: KnownWorld, about: Record) -> bytes:
    steps = np.rint((_heights(known)[::-1].astype(np.float64) - _HEIGHT_ZERO_M) * _HEIGHT_STEPS_PER_M)
    notes, buffer = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("worldgen", json.dumps(about | {"metres": f"value / {_HEIGHT_STEPS_PER_M} - {-_HEIGHT_ZERO_M}"}))
    Image.fromarray(steps.clip(0, 65535).astype(np.uint16)).save(buffer, "PNG", pnginfo=notes, compress_level=3)
    return buffer.getvalue()


def _picture_placement() -> bytes:
    """Return what tells a GIS where the height picture lies: a pixel's sides, and the middle of the north-west one."""
    return "".join(f"{value:g}\n" for value in (CELL_M, 0, 0, -CELL_M, AXIS_M[0], AXIS_M[-1])).encode()


def _contents(context: Context, formats: set[str]) -> Iterator[tuple[str, bytes]]:
    known = context.known
    about = {
        "seed": to_plain(SeedInfo.of(context.seed)) if known.is_whole else None,
        "game_version": GAME_VERSION,
        "from_save": context.from_save({"locations"}),
        "format_version": FORMAT_VERSION,
    }
    tables = _tables(context) if formats & {"geojson", "csv"} else {}
    if "geojson" in formats:
        outlines = _shapes(known, [row["sector"] for row in tables["sectors"]])
        shapes = {name: [outlines[row["sector"]] for row in tables[name]] for name in ("sectors", "placements")}
        shapes["locations"] = [{"type": "Point", "coordinates": [row["x"], row["z"]]} for row in tables["locations"]]
        yield from ((f"{name}.geojson", _geojson(about, rows, shapes[name])) for name, rows in tables.items())
    if "csv" in formats:
        yield from ((f"{name}.csv", _csv(rows)) for name, rows in tables.items())
    if "npz" in formats:
        yield "grids.npz", _grids(known)
    if "png" in formats:
        yield "heights.png", _height_picture(known, about)
        yield "heights.pgw", _picture_placement()


def _refuse_other_export(context: Context, folder: Path, kept_formats: Iterable[str]) -> None:
    """The files that an export leaves in its folder must be of the same world."""
    held = {kind for kind in kept_formats if any((folder / name).is_file() for name in _FILES[kind])}
    for name, content in _contents(context, held):
        path = folder / name
        if path.is_file() and (path.stat().st_size != len(content) or path.read_bytes() != content):
            raise InputError(f"{path} is of another export; export all formats to replace it, or choose another folder")


def write_export(context: Context, request: ExportRequest, folder: Path) -> list[Path]:
    """Write a world's data into a folder, all of it or none, and return the files' paths."""
    chosen = set(request.formats)
    for name in sorted(name for kind in chosen for name in _FILES[kind]):
        files.check_writable(folder / name)
    _refuse_other_export(context, folder, set(EXPORT_FORMATS) - chosen)
    contents = {folder / name: content for name, content in _contents(context, chosen)}
    files.write_together(contents)
    return list(contents)
