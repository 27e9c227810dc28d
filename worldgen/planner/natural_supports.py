"""The rough shapes of what grounds a piece in a save: rocks, trees, and the stonework of locations."""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.layout import quaternions_of, rotation_matrices
from worldgen.building.natural_support import CAPSULE
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.pieces import outcrops
from worldgen.saves.data.objects import SavedObjects
from worldgen.vegetation.footprints import shipped_footprints

REACH_M = 60  # No rock reaches further from its origin.

# For those to which no shape has been fitted, as the two ends of a capsule and its radius. These are generous guesses.
_GUESSED = {"rock": [[0, 0, 0, 0, 4, 0, 10]], "tree": [[0, 0, 0, 0, 20, 0, 1]], "location": [[0, 0, 0, 0, 2, 0, 6]]}
_LARGEST_SCALE = 20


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


def outcrop_capsules(objects: SavedObjects) -> tuple[Array, list[str]]:
    """Return those among some objects as `CAPSULE`, and for each whether it is a `rock`, a `tree` or a `location`."""
    shapes, parts, kinds = shipped_footprints().shapes, [np.zeros(0, CAPSULE)], list[str]()
    present = set(objects.prefabs.tolist())
    for prefab, kind in (outcrops() | {"LocationProxy": "location"}).items():
        if stable_hash(prefab) in present:
            shape = shapes.get(prefab.removesuffix("_frac"), _GUESSED[kind])
            parts.append(_capsules(objects.of([stable_hash(prefab)]), np.array(shape, float)))
            parts[-1]["vague"] = kind == "location"
            kinds += [kind] * len(parts[-1])
    return np.concatenate(parts, dtype=CAPSULE), kinds
