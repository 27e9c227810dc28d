"""The whole-world map that the game renders once and keeps: gzip files since 1.0, PNG pictures before.

Source: SeedLab's description of the cache, and ValHelp's reader of the older one.
"""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.save_names import SavePart, save_name
from worldgen.game.grid import GRID_SIZE
from worldgen.saves import paths
from worldgen.saves.folders import WORLD_FOLDERS, save_folders, usual_world_folders
from worldgen.saves.layout import file_name, named_children
from worldgen.saves.locate import cached_seed, world_path
from worldgen.saves.metadata import SavedWorld
from worldgen.saves.paths import child_named

_MAX_FILE_BYTES = 40_000_000  # A file of the map cache.
_CELLS = GRID_SIZE**2
_REMEDY = "delete the cache and open the world, and the game writes a new one"


@dataclass(frozen=True)
class MapCache:
    """A cache's grids, [z, x] from the south. Heights and mask are None if their file is missing."""

    path: Path
    before_1_0: bool
    seed: int | None
    colours: NDArray[np.uint8]
    heights: NDArray[np.generic] | None  # Float16 metres since 1.0; before, whole steps of 1/127.5 m.
    mask: NDArray[np.uint8] | None


def _inflate(path: Path, size: int) -> bytes:
    packed = paths.read_bytes(path, _MAX_FILE_BYTES)
    try:
        content = files.gunzip_limited(packed, size, str(path))
    except InputError as error:
        raise InputError(f"{error}; {_REMEDY}") from None
    if len(content) < size:
        raise InputError(f"{path} is cut short of the {size:,} bytes of a map cache; {_REMEDY}")
    return content


def _rgb(path: Path) -> NDArray[np.uint8]:
    return np.frombuffer(_inflate(path, 4 * _CELLS), np.uint8).reshape(GRID_SIZE, GRID_SIZE, 4)[..., :3]


def _picture(path: Path) -> NDArray[np.uint8]:
    content = paths.read_bytes(path, _MAX_FILE_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=["PNG"]) as image:
            if image.size == (GRID_SIZE, GRID_SIZE):
                return np.asarray(image.convert("RGB"))[::-1]
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise InputError(f"{path} is not a PNG picture of a map, or is damaged; {_REMEDY}") from None
    raise InputError(f"{path} is not {GRID_SIZE} pixels square; {_REMEDY}")


def _read_new(folder: Path) -> MapCache | None:
    biome, height, mask = (child_named(folder, f"cacheMinimap{part}") for part in ("Biome", "Height", "Mask"))
    if not biome:
        return None
    seed = cached_seed(folder)
    heights = np.frombuffer(_inflate(height, 2 * _CELLS), "<f2").reshape(GRID_SIZE, GRID_SIZE) if height else None
    mask_rgb = _rgb(mask) if mask else None
    return MapCache(folder, before_1_0=False, seed=seed, colours=_rgb(biome), heights=heights, mask=mask_rgb)


def _read_old(folder: Path, world_name: str) -> MapCache | None:
    biome, height, mask = (
        child_named(folder, f"{world_name}_{part}TexCache") for part in ("map", "height", "forestMask")
    )
    if not biome:
        return None
    heights = _picture(height)[..., :2] @ np.array([256, 1], np.int32) if height else None
    mask_rgb = _picture(mask) if mask else None
    return MapCache(biome, before_1_0=True, seed=None, colours=_picture(biome), heights=heights, mask=mask_rgb)


def read_cache(given: files.PathLike) -> MapCache:
    """Read the cache that a path names: its folder, or any one of its files."""
    path, cache = Path(given), None
    if paths.is_folder(path):
        old = sorted({name.stem for _, name in named_children(path) if name.part == SavePart.MAP_CACHE and name.stem})
        if len(old) > 1:
            raise InputError(f"{path} holds the map caches of several worlds; give one of the _mapTexCache files")
        cache = _read_new(path) or (_read_old(path, old[0]) if old else None)
    elif (name := save_name(path.name)) and name.part == SavePart.MAP_CACHE:
        cache = _read_old(path.parent, name.stem) if name.stem else _read_new(path.parent)
    if cache is None:
        raise InputError(f"no map cache at {path}; give the folder with cacheMinimapBiome, or a WORLD_mapTexCache file")
    return cache


def cache_of(world: SavedWorld, save_dir: files.PathLike | None) -> MapCache | None:
    """Read a world's own cache, if it has one. That of a Steam Cloud world is among the local worlds."""
    name, home = file_name(world.path), world_path(world.path.absolute()).parent
    others = usual_world_folders() if save_dir is None else [root / WORLD_FOLDERS[0] for root in save_folders(save_dir)]
    for folder in (home, *others):
        if cache := _read_new(folder / name) or _read_old(folder, name):
            return cache
    return None
