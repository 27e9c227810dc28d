"""The supports that could be added: a post under a snap point, or under a short beam that leads out from one."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.boxes import BOX
from worldgen.building.ground import heights_at
from worldgen.building.layout import quaternions_of, rotation_matrices
from worldgen.building.model import Piece
from worldgen.building.repair.free_space import FreeSpace
from worldgen.building.repair.materials import JOINT_M, PostSizes
from worldgen.building.repair.snaps import prefab_bounds
from worldgen.building.structure import Structure
from worldgen.building.support import NONE
from worldgen.game.tables.pieces import Vector, recipe_of

_GRAZE_M = 0.03
_LEAST_GAP_M = 0.1  # A post that ends this far above something still touches it.
_PASSAGE_M, _WAIST_M, _STANDING_ROOM_M = 1.3, 1.0, 1.8
_UP = np.array([0.0, 1, 0])
# Our own measure of effort. It favours few pieces, and early materials.
_ITEM_PRICES = {"Wood": 1, "Stone": 1, "RoundLog": 3.5, "Iron": 20}
_LATE_ITEM_PRICE = 3
_PIECE_PRICE = 2
_ARM_PRICE = 15  # A beam that leads out to a post is seldom pretty.
_STRUT_PRICE = 8  # A builder would rather add one good post than two poor ones.


class Joints(NamedTuple):
    """Snap points, each with the heading of its piece."""

    points: Array
    headings_deg: Array


class Strut(NamedTuple):
    joint: int
    material: str
    has_arm: bool
    top: Vector  # Of its post.
    length_m: int
    pieces: tuple[Piece, ...]
    passes_floor: bool = False


def pieces_of(struts: Iterable[Strut]) -> list[Piece]:
    return [piece for strut in struts for piece in strut.pieces]


@functools.cache
def _piece_price(prefab: str) -> float:
    recipe = recipe_of(prefab)
    assert recipe and recipe.buildable
    return _PIECE_PRICE + sum(_ITEM_PRICES.get(item, _LATE_ITEM_PRICE) * amount for item, amount in recipe.cost.items())


def price_of(strut: Strut) -> float:
    """Return the effort of building a support."""
    return _STRUT_PRICE + _ARM_PRICE * strut.has_arm + sum(_piece_price(piece.prefab) for piece in strut.pieces)


def _axes(headings_deg: Array) -> Array:
    """Return right, up and forward for each heading."""
    return rotation_matrices(quaternions_of(np.outer(headings_deg, _UP))).transpose(0, 2, 1)


def _bars(prefab: str, starts: Array, axes: Array, along: int, lengths_m: Array) -> Array:
    """Return boxes as thick as a prefab, which run from some points along one of their axes; downwards if negative."""
    boxes = np.zeros(len(starts), BOX)
    boxes["centre"], boxes["axes"] = starts + axes[:, along] * lengths_m[:, None] / 2, axes
    boxes["half"] = prefab_bounds(prefab)[1] - _GRAZE_M
    boxes["half"][:, along] = abs(lengths_m) / 2
    return boxes


def _post(timber: PostSizes, top: Array, heading_deg: float, length_m: int) -> Iterator[Piece]:
    x, y, z = top.round(6).tolist()
    poles = [(1, timber.shim)] if timber.shim and length_m % 2 else []
    for pole_m, prefab in timber.poles.items():
        poles += [(pole_m, prefab)] * ((length_m - sum(used_m for used_m, _ in poles)) // pole_m)
    for pole_m, prefab in poles:
        above_origin_m = round(2 * float(prefab_bounds(prefab)[0][1])) / 2  # Some poles have their origin at an end.
        yield Piece(prefab, (x, round(y - pole_m / 2 - above_origin_m, 6), z), heading_deg)
        y -= pole_m


def _strut(joint: int, timber: PostSizes, top: Array, heading_deg: float, length_m: int, *arms: Piece) -> Strut:
    (x, y, z), pieces = top.round(6).tolist(), (*arms, *_post(timber, top, heading_deg, length_m))
    return Strut(int(joint), timber.material, bool(arms), (x, y, z), int(length_m), pieces)


class SupportFinder:
    """Finds the supports that fit into a building. `bases` are the pieces on which a post may stand."""

    def __init__(self, structure: Structure, bases: Array) -> None:
        self._ground, self._room, self._bases = structure.footing.ground, FreeSpace(structure), np.append(bases, False)

    def _in_passage(self, feet: Array, axes: Array) -> Array:
        """A doorway need not have a door: it is any spot with a wall close by on two opposite sides."""
        walled = [
            [
                self._room.first_hits(feet + _WAIST_M * _UP, side * _PASSAGE_M * axes[:, which])[0] != NONE
                for side in (-1, 1)
            ]
            for which in (0, 2)
        ]
        return np.asarray(np.all(walled, axis=1).any(0))

    def _post_lengths_m(self, timber: PostSizes, tops: Array, axes: Array, *, on_any: bool = False) -> Array:
        """Return how long a post must be to stand on the ground or on a piece, or 0 where none fits.

        With `on_any`, it is a post that ends on a piece, whether or not that stands.
        """
        starts, unit_m = tops - timber.top_m * _UP, min(timber.poles)
        to_ground_m = tops[:, 1] - heights_at(self._ground, tops[:, 0], tops[:, 2])
        below, to_piece_m = self._room.first_hits(starts, -timber.tallest_m * _UP)
        on_piece = to_piece_m + timber.top_m < to_ground_m
        drop_m = np.where(on_piece, to_piece_m + timber.top_m, to_ground_m)
        steps_m = np.where(on_piece & bool(timber.shim), 1, unit_m)
        lengths_m = np.ceil((drop_m - _LEAST_GAP_M) / steps_m) * steps_m
        fits = (
            (lengths_m > 0) & (lengths_m <= timber.tallest_m) & (on_piece if on_any else self._bases[below] | ~on_piece)
        )
        shafts_m = np.clip(lengths_m - timber.top_m - JOINT_M * on_piece, 0, timber.tallest_m)
        fits &= self._room.are_clear(_bars(timber.poles[unit_m], starts, axes, 1, -shafts_m))
        fits &= (drop_m < _STANDING_ROOM_M) | ~self._in_passage(tops - drop_m[:, None] * _UP, axes)
        return np.where(fits, lengths_m, 0).astype(int)

    def _through_floors(self, timber: PostSizes, joints: Joints) -> Iterator[Strut]:
        """Yield the posts that stand on a thin floor and go on under it, where both parts meet in the floor."""
        axes = _axes(joints.headings_deg)
        upper_m = self._post_lengths_m(timber, joints.points, axes, on_any=True)
        numbers = np.flatnonzero(upper_m)
        feet = joints.points[numbers] - upper_m[numbers, None] * _UP
        is_aloft = feet[:, 1] - heights_at(self._ground, feet[:, 0], feet[:, 2]) > _LEAST_GAP_M
        lower_m = self._post_lengths_m(timber, feet, axes[numbers]) * is_aloft
        for joint, foot, length_m in zip(numbers[lower_m > 0], feet[lower_m > 0], lower_m[lower_m > 0], strict=True):
            upper = _strut(joint, timber, joints.points[joint], joints.headings_deg[joint], upper_m[joint])
            if upper.length_m + length_m <= timber.tallest_m:
                pieces = *upper.pieces, *_post(timber, foot, joints.headings_deg[joint], length_m)
                yield upper._replace(length_m=upper.length_m + int(length_m), pieces=pieces, passes_floor=True)

    def struts(self, joints: Joints, timbers: Sequence[PostSizes]) -> Iterator[Strut]:
        """Yield the supports that fit under some joints. Only a joint with no room for a post under it gets beams."""
        for timber in timbers:
            lengths_m = self._post_lengths_m(timber, joints.points, _axes(joints.headings_deg))
            for joint in np.flatnonzero(lengths_m).tolist():
                yield _strut(joint, timber, joints.points[joint], joints.headings_deg[joint], lengths_m[joint])
            yield from self._through_floors(timber, joints)
            blocked = np.flatnonzero(lengths_m == 0).repeat(4)
            headings_deg = (joints.headings_deg[blocked] + np.arange(len(blocked)) % 4 * 90) % 360
            points, axes = joints.points[blocked], _axes(headings_deg)
            for arm_m, beam in timber.beams.items():
                arms = _bars(beam, points + JOINT_M * axes[:, 0], axes, 0, np.full(len(points), float(arm_m)))
                tops = points + arm_m * axes[:, 0]
                posts_m = self._post_lengths_m(timber, tops, axes) * self._room.are_clear(arms)
                for index in np.flatnonzero(posts_m).tolist():
                    arm = Piece(beam, tuple(((points[index] + tops[index]) / 2).round(6).tolist()), headings_deg[index])
                    yield _strut(blocked[index], timber, tops[index], headings_deg[index], posts_m[index], arm)
