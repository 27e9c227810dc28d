"""A base in a save, as a building on its own ground."""

import functools
import math
from dataclasses import replace

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.limits import MAX_BASE_RADIUS_M, MAX_PIECE_SCALE
from worldgen.base.names import counted
from worldgen.base.warning_log import warn
from worldgen.building.contacts import contacts_of, groups_of
from worldgen.building.fire.fuel import fuel_after
from worldgen.building.ground import MARGIN_M
from worldgen.building.layout import layout_of, quaternions_of, rotation_matrices
from worldgen.building.model import Building, FileHints, Piece, SavedSetting, check_piece_count
from worldgen.building.natural_support import CAPSULE, resting_on
from worldgen.building.structure import Structure
from worldgen.building.support import NONE
from worldgen.building.writing import FIRST_LINE
from worldgen.game.coordinates import checked_point
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.fire import fire_data, fireplace_types
from worldgen.game.tables.pieces import known_prefabs, outcrops, piece_types
from worldgen.game.tables.prefabs import unknown_prefab
from worldgen.planner.site_terrain import real_ground
from worldgen.saves.bases import all_pieces, are_built, base_at, base_of, built_pieces
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.data.records import FLOATS, LONGS, TICKS_PER_S
from worldgen.saves.layout import file_name
from worldgen.saves.metadata import FIRST_ASHLANDS_VERSION
from worldgen.saves.save import Save
from worldgen.stages import Stages
from worldgen.vegetation.footprints import shipped_footprints

_RUINS_WITHIN_M, _UNKNOWN_WITHIN_M = 30, 12
_TOO_FAR = f"beyond the limit of {MAX_BASE_RADIUS_M} m east, west, north or south"
_ROCK_REACH_M = 60  # No rock reaches further from its origin.

# For objects without a fitted shape: the two ends of a capsule and its radius. These are generous guesses.
_GUESSED = {"rock": [[0, 0, 0, 0, 4, 0, 10]], "tree": [[0, 0, 0, 0, 20, 0, 1]], "location": [[0, 0, 0, 0, 2, 0, 6]]}
_LARGEST_SCALE = 20


def saved_before_ashlands(save: Save) -> bool:
    """Return whether the game that saved a world still measured support to pieces' origins."""
    return save.file_version < FIRST_ASHLANDS_VERSION


@functools.cache
def _prefab_names() -> dict[int, str]:
    return {stable_hash(prefab): prefab for prefab in piece_types()}


def _known(value: float) -> float | None:
    return value if 0 <= value < math.inf else None


def _fuel(prefab: str, saved: float, since_s: float) -> float | None:
    """A fireplace burns on while nobody is near, and the game catches up later."""
    if prefab == fire_data()["shield"]["prefab"]:
        return _known(saved)
    if prefab not in fireplace_types() or _known(saved) is None:
        return None
    return round(fuel_after(prefab, max(since_s, 0), saved), 6)


def pieces_of(objects: SavedObjects, time_s: float) -> list[Piece]:
    """Return some of a save's pieces as they were at its time. Nothing that is personal is read."""
    check_piece_count(len(objects))
    prefabs = _prefab_names()
    ticks = objects.numbers(LONGS, "lastTime")
    is_sound = abs(objects.scales).max(1, initial=0) <= MAX_PIECE_SCALE
    if odd := int(np.count_nonzero(~is_sound)):
        warn(f"the scale of {counted(odd, 'piece')} is past the limit of {MAX_PIECE_SCALE}, so 1 is used")
    columns = (
        objects.prefabs,
        objects.positions,
        quaternions_of(np.nan_to_num(objects.unrounded_rotations, posinf=0, neginf=0)),
        np.where(is_sound[:, None], objects.scales, 1),
        objects.numbers(FLOATS, "support", math.nan),
        objects.numbers(FLOATS, "fuel", math.nan),
        np.where(ticks > 0, time_s - ticks / TICKS_PER_S, 0),
    )
    return [
        Piece(prefabs[name], *placing, stored_support=_known(support), fuel=_fuel(prefabs[name], fuel, since_s))
        for name, *placing, support, fuel, since_s in zip(*(column.tolist() for column in columns), strict=True)
    ]


def _corners(pieces: list[Piece], margin_m: float) -> tuple[Array, Array]:
    flat = np.array([piece.position[::2] for piece in pieces])
    return flat.min(0) - margin_m, flat.max(0) + margin_m


def on_saved_ground(
    stages: Stages, save: Save, pieces: list[Piece], name: str, ruin_lines: tuple[int, ...] = ()
) -> Building:
    """Return some pieces of a save on its terrain, without rocks and trees."""
    low, high = _corners(pieces, MARGIN_M)
    x, z = ((low + high) / 2).tolist()
    setting = SavedSetting(
        ground=real_ground(stages, save.data.objects, low, high),
        middle=(x, z),
        ruin_lines=ruin_lines,
        world_name=file_name(save.header.path) if save.header else "",
    )
    return Building(pieces, name, hints=FileHints(saved=setting, before_ashlands=saved_before_ashlands(save)))


def _capsules(objects: SavedObjects, shape: Array) -> Array:
    objects = objects[
        np.flatnonzero(np.isfinite(objects.rotations).all(1) & (abs(objects.scales) <= _LARGEST_SCALE).all(1))
    ]
    turns = rotation_matrices(quaternions_of(objects.rotations)) * objects.scales[:, None]
    capsules = np.zeros((len(objects), len(shape)), CAPSULE)
    for name, ends in (("start", shape[:, :3]), ("end", shape[:, 3:6])):
        capsules[name] = objects.positions[:, None] + np.einsum("oij,cj->oci", turns, ends)
    capsules["radius_m"] = abs(objects.scales).max(1)[:, None] * shape[:, 6]
    return capsules.ravel()


def _outcrop_capsules(objects: SavedObjects) -> tuple[Array, list[str]]:
    """Return the rough shapes of what can hold a piece, and for each whether it is a `rock`, `tree` or `location`."""
    shapes, parts, kinds = shipped_footprints().shapes, [np.zeros(0, CAPSULE)], list[str]()
    present = set(objects.prefabs.tolist())
    for prefab, kind in (outcrops() | {"LocationProxy": "location"}).items():
        if stable_hash(prefab) in present:
            shape = shapes.get(prefab.removesuffix("_frac"), _GUESSED[kind])
            parts.append(_capsules(objects.of([stable_hash(prefab)]), np.array(shape, float)))
            parts[-1]["vague"] = kind == "location"
            kinds += [kind] * len(parts[-1])
    return np.concatenate(parts, dtype=CAPSULE), kinds


def with_natural_supports(building: Building, save: Save) -> Building:
    """Return a saved building with those pieces anchored that rest on a rock or a tree."""
    structure, pieces = Structure.of(building, None), list(building.pieces)
    capsules, kinds = _outcrop_capsules(save.data.objects.within(*_corners(pieces, _ROCK_REACH_M)))
    for number, capsule in enumerate(resting_on(structure, capsules).tolist()):
        if capsule != NONE:
            pieces[number] = replace(pieces[number], anchored=True, rests_on=kinds[capsule])
    return Building(pieces, building.name, hints=building.hints)


def _ruins_in(built: list[Piece], save: Save) -> list[Piece]:
    """Return the pieces that no player built, but that hang together with those of a base."""
    near = all_pieces(save.data.objects.within(*_corners(built, _RUINS_WITHIN_M)))
    ruins = pieces_of(near[~are_built(near)], save.time_s)
    if not ruins:
        return []
    layout = layout_of(Building(built + ruins))
    groups = groups_of(contacts_of(layout), layout.parts["modelled"])
    joined = np.isin(groups[len(built) :], groups[: len(built)])
    return [piece for piece, is_joined in zip(ruins, joined.tolist(), strict=True) if is_joined]


def _unknown_in(built: list[Piece], save: Save) -> list[str]:
    """Return what players have built in a base of which no table knows the name."""
    near = save.data.objects.within(*_corners(built, _UNKNOWN_WITHIN_M))
    unknown = near[~np.isin(near.prefabs, list(map(stable_hash, known_prefabs())))]
    return list(map(unknown_prefab, unknown.prefabs[are_built(unknown)].tolist()))


def read_base(stages: Stages, save: Save, x: float, z: float) -> Building:
    """Return the base that is nearest to a point, with any ruin that it is built onto.

    Its positions are the world's, and it stands on the save's ground.
    """
    x, z = checked_point(x, z)
    objects = base_at(built_pieces(save.data.objects), x, z)
    is_near = np.asarray((abs(objects.positions[:, ::2] - (x, z)) <= MAX_BASE_RADIUS_M).all(1))
    near = objects[is_near]
    base, built = base_of(near), pieces_of(near, save.time_s)
    marked = [(piece, False) for piece in built] + [(piece, True) for piece in _ruins_in(built, save)]
    marked.sort(key=lambda pair: (pair[0].position[1], pair[0].position, pair[0].prefab))
    pieces = [replace(piece, line=line) for line, (piece, _) in enumerate(marked, FIRST_LINE)]
    ruin_lines = tuple(line for line, (_, is_ruin) in enumerate(marked, FIRST_LINE) if is_ruin)
    building = on_saved_ground(stages, save, pieces, f"Base at {round(base.x)} {round(base.z)}", ruin_lines)
    hints = building.hints
    hints.unknown_prefabs = _unknown_in(built, save)
    hints.skipped = [(_prefab_names()[prefab], _TOO_FAR) for prefab in objects.prefabs[~is_near].tolist()]
    return with_natural_supports(building, save)
