"""What `verify` says. Of a save it holds only numbers and our own names, so that it can go into a bug report."""

from collections import Counter
from pathlib import Path

import numpy as np

from worldgen import __version__
from worldgen.base.arrays import Array
from worldgen.game.version import TERRAIN_VERSION
from worldgen.locations.saved import types_by_hash
from worldgen.reports.headers import Record, world_header
from worldgen.saves.location_check import ListDifferences, LocationCheck, VariantLocations
from worldgen.saves.map_cache import MapCache
from worldgen.saves.save import Save
from worldgen.saves.verification import MapCacheDiff
from worldgen.stages import Stages

_CACHE_NOTE = "The cache shows biomes and heights. It does not cover variants."
_SAVE_NOTE = "Safe to paste into a bug report: this text has the seed, but no name, id or path."
_MAX_EXAMPLES = 5
_UNKNOWN = "unknown type"  # A mod's, whose name is not ours to repeat.


def _prefab(name_hash: int) -> str:
    return types_by_hash()[name_hash].prefab if name_hash in types_by_hash() else _UNKNOWN


def _examples(rows: Array) -> list[Record]:
    return [{"prefab": _prefab(prefab), "x": x, "y": y, "z": z} for prefab, x, y, z, _ in rows[:_MAX_EXAMPLES].tolist()]


def _heights(found: LocationCheck) -> Record:
    different = found.heights.different
    ours_m = found.our_heights_m[different].tolist()
    examples = [row | {"our_y": y} for row, y in zip(_examples(found.saved.rows[different]), ours_m, strict=False)]
    return {name: int(mask.sum()) for name, mask in found.heights._asdict().items()} | {"examples": examples}


def _layout(layout: ListDifferences, rows: Array) -> Record:
    """Each type depends on those before it, so the first that differs is the one to look into."""
    extra, missing = (Counter(map(_prefab, own["prefab"].tolist())) for own in (rows[layout.extra], layout.missing))
    in_order = [*(kind.prefab for kind in types_by_hash().values()), _UNKNOWN]
    return {
        "matching": int(np.count_nonzero(~layout.extra)),
        "extra": extra.total(),
        "missing": missing.total(),
        "deleted_candidates": layout.deleted_candidates,
        "types": [
            {"prefab": name, "extra": extra[name], "missing": missing[name]}
            for name in in_order
            if extra[name] or missing[name]
        ],
    }


def _variants(variants: VariantLocations, rows: Array) -> Record:
    return {
        "locations": int(variants.own.sum()),
        "misplaced": int(variants.misplaced.sum()),
        "sectors_confirmed": variants.confirmed,
        "examples": _examples(rows[variants.misplaced]),
    }


def _alike(alike: Array, built: Array) -> Record:
    return {"built": int(alike[built].sum()), "unbuilt": int(alike[~built].sum())}


def _save_part(save: Save, found: LocationCheck) -> Record:
    rows = found.saved.rows
    return {
        "passed": found.passed,
        "file_version": save.file_version,
        "location_version": found.saved.version,
        "origin": found.origin,
        "objects": save.objects,
        "locations": len(rows),
        "built": int(np.count_nonzero(rows["built"])),
        "alike": None if found.alike is None else _alike(found.alike, rows["built"] != 0),
        "heights": _heights(found),
        "list": found.layout and _layout(found.layout, rows),
        "variants": found.variants and _variants(found.variants, rows),
    }


def _cache_part(cache: MapCache | None, found: MapCacheDiff | None) -> Record:
    """Return the fields of the cache. A count is None if there is no cache, or it lacks that layer."""
    layers = {name: getattr(found, name, None) for name in ("biome", "height", "known_height", "mask")}
    return {
        "cache": cache and ("mapTexCache" if cache.before_1_0 else "cacheMinimapBiome"),
        "cache_seed": cache and cache.seed,
        "before_1_0": cache and cache.before_1_0,
        "cells": found and found.biome.size,
        **{f"{name}_differences": None if cells is None else int(cells.sum()) for name, cells in layers.items()},
    }


def verify_report(
    world: Stages,
    *,
    cache: MapCache | None,
    comparison: MapCacheDiff | None,
    save: Save | None,
    locations: LocationCheck | None,
    picture: Path | None,
) -> Record:
    """Return how a world differs from the game's map, from its save, or from both."""
    return world_header(world) | {
        "worldgen_release": __version__,
        "terrain_version": TERRAIN_VERSION,
        "passed": all(found.passed for found in (comparison, locations) if found),
        **_cache_part(cache, comparison),
        "save": _save_part(save, locations) if save and locations else None,
        "note": _SAVE_NOTE if locations else _CACHE_NOTE,
        "path": picture and picture.name,
    }
