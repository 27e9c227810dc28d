"""A building's own directions, and the mirror images that its supports should have. A plan position is x + z i."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.layout import rotation_matrices
from worldgen.building.model import Piece
from worldgen.building.structure import Structure
from worldgen.building.support import NONE, settle

_SAME_WITHIN_M = 0.12
_FEWEST_PIECES = 8  # Fewer are symmetric by chance.
_AROUND_M = 2.5  # Of the pieces that need help.
_LEAST_SHARES = 0.85, 0.75  # That must have an image: of the pieces that need help, and of those around them.
_LIKE_SUPPORT = 0.25  # Two pieces whose support differs by more than this share are held in different ways.


class Reflection(NamedTuple):
    """A mirror, or a half turn, which is two mirrors at a right angle."""

    centre: complex
    along: complex  # The mirror's direction, of length 1. A half turn has 0.

    def of(self, points: Array) -> Array:
        """Return the images of some points in space."""
        offsets = points[..., 0] + 1j * points[..., 2] - self.centre
        images = self.centre + (self.along**2 * offsets.conj() if self.along else -offsets)
        return np.stack([images.real, points[..., 1], images.imag], axis=-1)


def headings_of(pieces: Sequence[Piece]) -> Array:
    """Return each piece's heading within a quarter turn, or NaN if it is tilted."""
    turns = rotation_matrices(np.array([piece.rotation for piece in pieces]))
    headings_deg = np.degrees(np.arctan2(turns[:, 0, 2], turns[:, 2, 2])).round(4) % 90
    return np.where(turns[:, 1, 1] > 0.999, headings_deg, np.nan)


def grid_heading(pieces: Sequence[Piece]) -> float:
    """Return the heading that most of some upright pieces have."""
    headings_deg = headings_of(pieces)
    upright = headings_deg[~np.isnan(headings_deg)]
    rough = upright.round(1) % 90
    return float(upright[rough == Counter(rough.tolist()).most_common(1)[0][0]][0]) if len(upright) else 0.0


def grid_axes(heading_deg: float) -> tuple[complex, complex]:
    """Return the directions to the right and forward at a heading."""
    right = cmath.rect(1, -math.radians(heading_deg))
    return right, 1j * right


def matches(points: Array, kinds: Iterable[Hashable], wanted: Array, wanted_kinds: Iterable[Hashable]) -> Array:
    """Return for each wanted point the number of a point of the same kind that lies there, or `NONE`."""
    by_cell, listed = defaultdict[Hashable, list[int]](list), points.tolist()
    for number, (cell, kind) in enumerate(zip(np.floor(points).tolist(), kinds, strict=True)):
        by_cell[kind, *cell].append(number)
    lows, highs = (np.floor(wanted + side * _SAME_WITHIN_M).tolist() for side in (-1, 1))
    found = np.full(len(wanted), NONE, np.int64)
    for index, (point, kind, low, high) in enumerate(zip(wanted.tolist(), wanted_kinds, lows, highs, strict=True)):
        xs, ys, zs = ({one, other} for one, other in zip(low, high, strict=True))
        near = (number for x in xs for y in ys for z in zs for number in by_cell.get((kind, x, y, z), ()))
        away_m, number = min(((math.dist(point, listed[number]), number) for number in near), default=(1, NONE))
        found[index] = number if away_m <= _SAME_WITHIN_M else NONE
    return found


def _middle_m(across_m: Array, along_m: Array, heights_m: Array) -> float:
    """Return where the mirror would lie by most rows of pieces, each of which has it half-way between its ends."""
    rows = defaultdict(list)
    for across, *row in zip(across_m.tolist(), (along_m + 0.003).round(1), (heights_m + 0.003).round(1), strict=True):
        rows[tuple(row)].append(across)
    middles = [((min(row) + max(row)) / 2, len(row)) for row in rows.values()]
    votes = Counter[float]()
    for middle, count in middles:
        votes[round(middle + 0.003, 1)] += count
    return next(middle for middle, _ in middles if round(middle + 0.003, 1) == votes.most_common(1)[0][0])


def reflections_of(
    structure: Structure, needy: Array, heading_deg: float, *, by_shape: bool = False
) -> list[Reflection]:
    """Return all reflections that leave the `needy` pieces, and the pieces around them, as they are and as supported.

    So an annex at one end does not spoil a hall's symmetry, but a shore at one end spoils a pier's.
    `by_shape` asks only that the whole building is left as it is.
    """
    frame = structure.frame()
    settle(frame, 0)
    parts, support, axes = frame.parts, frame.loads["support"], grid_axes(heading_deg)
    is_structural = parts["modelled"] & parts["gives_support"]
    if not (needy := (needy | by_shape) & is_structural).any():
        return []
    on_grid = (parts["com"][:, 0] + 1j * parts["com"][:, 2]) / axes[0]
    flat = np.column_stack([on_grid.real, on_grid.imag])
    is_near = (flat >= flat[needy].min(0) - _AROUND_M) & (flat <= flat[needy].max(0) + _AROUND_M)
    around = np.flatnonzero(is_structural & is_near.all(1))
    if len(around) < _FEWEST_PIECES:
        return []
    points, kinds = parts["com"][around], parts["max_support"][around].tolist()

    def holds(reflection: Reflection) -> bool:
        images = matches(points, kinds, reflection.of(points), kinds)
        own, other = support[around], support[around[images]]
        is_alike = (images != NONE) & (by_shape | (abs(own - other) <= _LIKE_SUPPORT * np.maximum(own, other)))
        return bool(is_alike[needy[around]].mean() >= _LEAST_SHARES[0] and is_alike.mean() >= _LEAST_SHARES[1])

    heights_m = parts["com"][needy, 1]
    middle = complex(*(_middle_m(flat[needy, axis], flat[needy, 1 - axis], heights_m) for axis in (0, 1))) * axes[0]
    mirrors = list(filter(holds, (Reflection(middle, along) for along in axes)))
    if mirrors:
        return mirrors + [Reflection(middle, 0)] * (len(mirrors) == 2)
    return list(filter(holds, [Reflection(complex(on_grid[needy].mean()) * axes[0], 0)]))
