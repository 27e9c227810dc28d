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

from worldgen.base import files, names
from worldgen.base.errors import InputError
from worldgen.base.limits import EXPORT_FORMATS
from worldgen.game.biomes import WHOLE_BIOMES
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M
from worldgen.reports.headers import Record, save_header, seed_header
from worldgen.reports.locations import location_rows
from worldgen.reports.placements import placement_rows
from worldgen.reports.spreadsheets import csv_bytes
from worldgen.variants.cells import cells_of
from worldgen.variants.outlines import polygon
from worldgen.world import World

FORMAT_VERSION = 1
_LATER_COLUMNS = {"swim_m": 1, "built": 2}  # They come last, so that those of the first release keep their places.
_TABLES = ("sectors", "placements", "locations")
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


def _sector_shapes(world: World) -> list[Record]:
    shapes = []
    for number in range(len(WHOLE_BIOMES)):
        labels, count = ndimage.label(np.pad(world.sector_grid == number, 1))
        pieces = cells_of(labels, range(1, count + 1)).values()
        shapes.append(
            {"type": "MultiPolygon", "coordinates": [polygon(rows - 1, columns - 1) for rows, columns in pieces]}
        )
    patches = cells_of(world.sector_grid, range(len(WHOLE_BIOMES), len(world.sectors)))
    return shapes + [{"type": "Polygon", "coordinates": polygon(*cells)} for cells in patches.values()]


def _tables(world: World) -> dict[str, list[Record]]:
    sectors = [
        {"sector": sector.number}
        | {key: value for key, value in asdict(sector).items() if key != "number"}
        | {
            "biome": sector.biome.display_name,
            "variants": [v.name for v in world.stages.variants_of(sector.number)],
        }
        for sector in world.sectors
    ]
    return {
        "sectors": sectors,
        "placements": placement_rows(world),
        "locations": location_rows(world, "all"),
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
    columns = [*flat[0]] if flat else ["format_version"]
    return csv_bytes(sorted(columns, key=lambda name: _LATER_COLUMNS.get(name, 0)), flat)


def _geojson(about: Record, rows: list[Record], shapes: Iterable[Record]) -> bytes:
    features = [
        {"type": "Feature", "geometry": shape, "properties": row} for row, shape in zip(rows, shapes, strict=True)
    ]
    return json.dumps(
        {"type": "FeatureCollection", "crs": _IN_METRES, "worldgen": about, "features": features}, separators=(",", ":")
    ).encode()


def _grids(world: World) -> bytes:
    arrays: dict[str, Any] = {"biome": world.biome_grid, "height": world.height_grid, "sector": world.sector_grid}
    arrays |= {"seed": world.seed, "worldgen_version": world.worldgen_version, "format_version": FORMAT_VERSION}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays, x=AXIS_M, z=AXIS_M)
    return buffer.getvalue()


def _height_picture(world: World, about: Record) -> bytes:
    steps = np.rint((world.height_grid[::-1].astype(np.float64) - _HEIGHT_ZERO_M) * _HEIGHT_STEPS_PER_M)
    notes, buffer = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("worldgen", json.dumps(about | {"metres": f"value / {_HEIGHT_STEPS_PER_M} - {-_HEIGHT_ZERO_M}"}))
    Image.fromarray(steps.clip(0, 65535).astype(np.uint16)).save(buffer, "PNG", pnginfo=notes, compress_level=3)
    return buffer.getvalue()


def _picture_placement() -> bytes:
    """Return what tells a GIS where the height picture lies: a pixel's sides, and the middle of the north-west one."""
    return "".join(f"{value:g}\n" for value in (CELL_M, 0, 0, -CELL_M, AXIS_M[0], AXIS_M[-1])).encode()


def _contents(world: World, formats: set[str]) -> Iterator[tuple[str, bytes]]:
    about = seed_header(world.stages.seed) | save_header(world) | {"format_version": FORMAT_VERSION}
    tables = _tables(world) if formats & {"geojson", "csv"} else {}
    if "geojson" in formats:
        outlines = _sector_shapes(world)
        shapes = {
            "sectors": outlines,
            "placements": [outlines[row["sector"]] for row in tables["placements"]],
            "locations": [{"type": "Point", "coordinates": [row["x"], row["z"]]} for row in tables["locations"]],
        }
        yield from ((f"{name}.geojson", _geojson(about, rows, shapes[name])) for name, rows in tables.items())
    if "csv" in formats:
        yield from ((f"{name}.csv", _csv(rows)) for name, rows in tables.items())
    if "npz" in formats:
        yield "grids.npz", _grids(world)
    if "png" in formats:
        yield "heights.png", _height_picture(world, about)
        yield "heights.pgw", _picture_placement()


def _refuse_other_export(world: World, folder: Path, kept_formats: Iterable[str]) -> None:
    """The files that an export leaves in its folder must be of the same world."""
    held = {kind for kind in kept_formats if any((folder / name).is_file() for name in _FILES[kind])}
    for name, content in _contents(world, held):
        path = folder / name
        if path.is_file() and (path.stat().st_size != len(content) or path.read_bytes() != content):
            raise InputError(f"{path} is of another export; export all formats to replace it, or choose another folder")


def export_world(world: World, folder: files.PathLike, formats: Iterable[str] = EXPORT_FORMATS) -> list[Path]:
    """Write a world's data into a folder, all of it or none, and return the files' paths.

    Formats: `geojson`, `csv`, `npz`, `png`.
    """
    chosen = {
        names.resolve(name, EXPORT_FORMATS, "format") for name in ([formats] if isinstance(formats, str) else formats)
    }
    for name in sorted(name for kind in chosen for name in _FILES[kind]):
        files.check_writable(Path(folder, name))
    _refuse_other_export(world, Path(folder), set(EXPORT_FORMATS) - chosen)
    contents = {Path(folder, name): content for name, content in _contents(world, chosen)}
    files.write_together(contents)
    return list(contents)
