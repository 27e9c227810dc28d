"""A building as arrays: one record a piece, and one box a collider."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, record_type
from worldgen.building.boxes import BOX
from worldgen.building.bvh import Bvh, bvh_of, extents
from worldgen.building.model import Building, Piece
from worldgen.game.tables.pieces import PieceType, piece_types

PROBE_MARGIN_M = 0.15
STRAY_SHARE = 0.02
_FEW_STRAYS = 5
_LEAST_STRAY_M = 50.0
_MATERIAL_FIELDS = ("max_support", "min_support", "vertical_loss", "horizontal_loss")
# One piece.
PART = record_type(
    position=(float, 3),
    com=(float, 3),  # Its centre of mass, from which the game measures distances.
    **dict.fromkeys(_MATERIAL_FIELDS, float),
    first_box=int,
    box_count=int,
    modelled=bool,
    is_ground=bool,
    gives_support=bool,
    strict_com=bool,  # It measures to a neighbour's centre of mass, even if the neighbour's origin is nearer.
    to_origins=bool,  # It measures only to a neighbour's origin, as all did before the Ashlands update.
    anchored=bool,
    unbreakable=bool,
)


class Layout(NamedTuple):
    """A building's pieces and colliders. `probes` are the same boxes, grown, with which pieces feel for support."""

    parts: Annotated[Array, PART]
    boxes: Annotated[Array, BOX]
    probes: Annotated[Array, BOX]
    tree: Bvh


def rotation_matrices(quaternions: Array) -> Array:
    """Return [n, 3, 3] matrices. scipy's would cost a third of a second to import."""
    x, y, z, w = (quaternions / np.linalg.norm(quaternions, axis=1, keepdims=True)).T
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return np.array(rows).transpose(2, 0, 1)


def quaternions_of(angles_deg: Array) -> Array:
    """Return the rotations for rows of Unity's Euler angles, which turn about z, then x, then y."""
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(angles_deg.T) / 2), np.cos(np.radians(angles_deg.T) / 2)
    return np.column_stack(
        [
            cy * sx * cz + sy * cx * sz,
            sy * cx * cz - cy * sx * sz,
            cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz,
        ]
    )


def _describe(parts: Array, members: Array, kind: PieceType, turns: Array) -> None:
    # The game turns the offset of the centre of mass, but does not scale it.
    parts["com"][members] = parts["position"][members] + turns @ (kind.com_offset or (0, 0, 0))
    parts["modelled"][members], parts["is_ground"][members] = kind.is_modelled, kind.is_ground
    parts["gives_support"][members], parts["strict_com"][members] = bool(kind.gives_support), bool(kind.strict_com)
    parts["anchored"][members] |= not kind.needs_support
    parts["box_count"][members] = len(kind.colliders)
    for name in _MATERIAL_FIELDS if kind.material else ():
        parts[name][members] = getattr(kind.material, name)


def _colliders(kind: PieceType, positions: Array, turns: Array, scales: Array) -> Array:
    """Return [piece, collider] boxes. As in Unity, an uneven scale stretches a tilted box but does not shear it."""
    boxes = np.zeros((len(positions), len(kind.colliders)), BOX)
    are_boxes, layers, centres, sizes, rotations = zip(*kind.colliders, strict=True)
    local_axes = rotation_matrices(np.array(rotations, float)).transpose(0, 2, 1)
    boxes["centre"] = positions[:, None] + np.einsum("pij,pcj->pci", turns, scales[:, None] * centres)
    boxes["axes"] = np.einsum("pij,ckj->pcki", turns * np.copysign(1, scales)[:, None], local_axes)
    boxes["half"] = np.linalg.norm(local_axes * scales[:, None, None], axis=3) * sizes / 2
    boxes["bears"] = [layer in ("solid", None) for layer in layers]  # Only the walls and floors of ruins have None.
    boxes["solid"] = boxes["bears"] | [layer == "leaf" for layer in layers]
    boxes["hollow"] = [kind.hollow and not is_box for is_box in are_boxes]
    boxes["seen_by_fire"] = [layer != "other" for layer in layers]
    boxes["is_roof"] = boxes["solid"] & (not kind.leaky)
    return boxes


def layout_of(building: Building, *, as_saved: bool = False) -> Layout:
    """Lay a building out. With `as_saved`, the marks that mods save with pieces count."""
    return lay_out(building.pieces, as_saved=as_saved, to_origins=building.hints.before_ashlands)


def lay_out(pieces: Sequence[Piece], *, as_saved: bool = False, to_origins: bool = False) -> Layout:
    """Lay out any pieces, whether or not they are within the limits of a building."""
    parts = np.zeros(len(pieces), PART)
    parts["position"], parts["anchored"] = [p.position for p in pieces], [bool(p.anchored) for p in pieces]
    turns, scales = rotation_matrices(np.array([p.rotation for p in pieces])), np.array([p.scale for p in pieces])
    by_prefab = defaultdict(list)
    for number, piece in enumerate(pieces):
        by_prefab[piece.prefab].append(number)
    known = [(piece_types()[name], np.array(members)) for name, members in by_prefab.items() if name in piece_types()]
    for kind, members in known:
        _describe(parts, members, kind, turns[members])
    for number, piece in enumerate(pieces if as_saved else ()):
        parts["unbreakable"][number] = piece.indestructible
        if piece.gives_support is not None:
            parts["gives_support"][number] = piece.gives_support

    parts["to_origins"] = to_origins

    parts["first_box"] = parts["box_count"].cumsum() - parts["box_count"]
    boxes = np.zeros(parts["box_count"].sum(), BOX)
    is_mesh = np.zeros(len(boxes), bool)
    for kind, members in known:
        if kind.colliders:
            slots = parts["first_box"][members, None] + np.arange(len(kind.colliders))
            boxes[slots] = _colliders(kind, parts["position"][members], turns[members], scales[members])
            is_mesh[slots] = [not collider.is_box for collider in kind.colliders]
    boxes["piece"] = np.repeat(np.arange(len(parts)), parts["box_count"])

    probes = boxes.copy()  # A mesh probes with its bounds along the world's axes, so a turned one reaches further.
    probes["half"][is_mesh], probes["axes"][is_mesh] = extents(boxes[is_mesh]), np.eye(3)
    probes["half"] += PROBE_MARGIN_M
    return Layout(parts, boxes, probes, bvh_of(boxes))


def strays_among(positions: Array) -> Array:
    """Return which positions are those of a few pieces that lie far from the rest."""
    ranked = np.sort(positions, axis=0)
    outer = max(int(STRAY_SHARE * len(ranked)), min((len(ranked) - 1) // 2, _FEW_STRAYS))
    low, high = ranked[outer], ranked[-1 - outer]
    margin_m = max(2 * (high - low).max(), _LEAST_STRAY_M)
    return np.asarray(((positions < low - margin_m) | (positions > high + margin_m)).any(1))


def visible_boxes(layout: Layout, chosen: Array | None = None) -> Array:
    """Return the colliders that stand for something that can be seen and hit, of all pieces or of those chosen."""
    boxes = layout.boxes[layout.boxes["seen_by_fire"]]
    return boxes if chosen is None else boxes[chosen[boxes["piece"]]]


def bounds_of(layout: Layout, chosen: Array | None = None) -> tuple[Array, Array]:
    """Return the lowest and the highest corner of all that can be touched, or else of the pieces' origins."""
    boxes = visible_boxes(layout, chosen)
    if not len(boxes):
        return layout.parts["position"].min(0), layout.parts["position"].max(0)
    return (boxes["centre"] - extents(boxes)).min(0), (boxes["centre"] + extents(boxes)).max(0)
