"""Mending a building: propose supports where pieces fall, choose the best, and repeat."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.limits import MAX_ADDED_PIECES, MAX_PIECES
from worldgen.building.choose_ground import recorded_footing
from worldgen.building.contacts import owners_of
from worldgen.building.cost import Cost, building_cost
from worldgen.building.ground import BURIED, HeightFunction
from worldgen.building.layout import rotation_matrices
from worldgen.building.model import Building, Piece
from worldgen.building.repair.candidates import (
    STONE,
    TIMBERS,
    WOODEN,
    Joints,
    PostSizes,
    Strut,
    SupportFinder,
    price_of,
)
from worldgen.building.repair.selection import Move, RepairTrial
from worldgen.building.repair.snaps import snap_points
from worldgen.building.stability import Stability
from worldgen.building.structure import Structure
from worldgen.building.support import ALL_WAVES, settle
from worldgen.building.writing import as_written
from worldgen.game.tables.pieces import materials

_MAX_ROUNDS = 10
_FEW_STRUTS = 2
_MAX_TARGETS = 120  # In one round.
_NEEDS_PAIRS_FROM = 1 / 3  # The horizontal loss of a material that one post at a corner may not hold.


@dataclass(frozen=True)
class Repair:
    """What `repair_building` did. `cost` is that of the added pieces, or None if there are none.

    `after` is about the building as `write_blueprint` writes it, with that file's lines.
    """

    before: Stability
    after: Stability
    added: tuple[Piece, ...]
    cost: Cost | None

    @property
    def building(self) -> Building:
        """The building with its supports and its ground, for `write_blueprint`."""
        return self.after.building


def _targets(structure: Structure, loads: Array, original_count: int) -> Array:
    """Return the pieces that fall and the weak ones that they touch, the lowest first."""
    falls = (loads["wave"] > 0) & (structure.lies != BURIED)
    wanted = falls.copy()
    wanted[structure.contacts.found["neighbour"][falls[owners_of(structure.contacts)]]] = True
    found = np.flatnonzero((wanted & ~loads["grounded"] & (structure.lies != BURIED))[:original_count])
    return found[np.argsort(structure.layout.parts["com"][found, 1].round(3), kind="stable")]


def _joints(pieces: list[Piece]) -> tuple[Joints, list[set[int]]]:
    """Return the snap points of some pieces, each once, and which of them each piece has."""
    numbers, points, headings_deg, by_piece = dict[tuple[float, ...], int](), list[Array](), [], []
    for piece, turn in zip(pieces, rotation_matrices(np.array([piece.rotation for piece in pieces])), strict=True):
        heading_deg = round(np.degrees(np.arctan2(turn[0, 2], turn[2, 2])), 4) % 90 if turn[1, 1] > 0.999 else 0.0
        by_piece.append(set[int]())
        for point in piece.position + snap_points(piece.prefab) * piece.scale @ turn.T:
            number = numbers.setdefault(tuple((point + 0.003).round(1).tolist()), len(numbers))
            by_piece[-1].add(number)
            if number == len(points):
                points.append(point)
                headings_deg.append(heading_deg)
    return Joints(np.array(points), np.array(headings_deg)), by_piece


def _moves(struts: list[Strut], needing_pairs: list[set[int]]) -> list[Move]:
    """Each strut is a move, and so are all posts of one material under one stone."""
    posts = defaultdict(list)
    for number, strut in enumerate(struts):
        if not strut.has_arm:
            posts[strut.joint].append((strut.timber, number))
    together = set[Move]()
    for joints in needing_pairs:
        under = sorted(post for joint in joints for post in posts[joint])
        together |= {tuple(number for material, number in under if material == timber) for timber, _ in under}
    return sorted(together | {(number,) for number in range(len(struts))})


def _pieces_of(struts: list[Strut]) -> list[Piece]:
    return [piece for strut in struts for piece in strut.pieces]


def _supports(original: Structure, as_saved: bool, timbers: Sequence[PostSizes], most_pieces: int) -> list[Strut]:
    original_count, chosen = len(original.building.pieces), list[Strut]()
    structure, fruitless = original, 0
    for round_number in range(_MAX_ROUNDS):
        frame = structure.frame()
        settle(frame, ALL_WAVES)
        targets = _targets(structure, frame.loads, original_count)
        step = -(-len(targets) // _MAX_TARGETS)
        room = most_pieces - len(_pieces_of(chosen))
        if fruitless >= step or not room:
            break
        targets = targets[round_number % step :: step]
        joints, by_piece = _joints([structure.building.pieces[target] for target in targets])
        bases = frame.parts["is_ground"] | (frame.loads["standing"] & frame.parts["gives_support"])
        struts = list(SupportFinder(structure, bases).struts(joints, timbers))
        is_stone = frame.parts["horizontal_loss"][targets] >= _NEEDS_PAIRS_FROM
        moves = _moves(struts, [snaps for snaps, stone in zip(by_piece, is_stone, strict=True) if stone])
        found = RepairTrial(structure, struts).choose(moves, room)
        chosen, fruitless = chosen + found, 0 if found else fruitless + 1
        if found:
            structure = Structure.of(
                original.building.with_pieces(*_pieces_of(chosen)), original.footing, as_saved=as_saved
            )
    return RepairTrial(original, chosen).needed() if chosen else []


class _Proposal(NamedTuple):
    """Some supports, and how many pieces fall with them, added up over the grounds."""

    falling: int
    price: float
    struts: list[Strut]
    timbers: list[PostSizes]  # Those that it uses.


def _plan(grounds: list[Structure], as_saved: bool, timbers: Sequence[PostSizes]) -> _Proposal:
    """Support one building on each of some grounds, the lowest first. A post that reaches that one reaches all."""
    struts, building = list[Strut](), grounds[0].building
    for structure in grounds:
        added = _pieces_of(struts)
        room = min(MAX_ADDED_PIECES, MAX_PIECES - len(building.pieces)) - len(added)
        mended = (
            Structure.of(building.with_pieces(*added), structure.footing, as_saved=as_saved) if added else structure
        )
        struts += _supports(mended, as_saved, timbers, room)
    falling = sum(settle(structure.with_pieces(_pieces_of(struts)).frame(), ALL_WAVES) for structure in grounds)
    return _Proposal(falling, sum(map(price_of, struts)), struts, [timbers[strut.timber] for strut in struts])


def _best_supports(before: Stability, as_saved: bool) -> list[Strut]:
    """The best post at each step may end in iron, or in a thicket of poles, where a few logs would have done."""
    structure = before.structure
    grounds = [structure.on_its_foot, structure] if structure.on_its_foot else [structure]
    plans = [first := _plan(grounds, as_saved, TIMBERS)]
    if first.falling and structure.on_its_foot and STONE in first.timbers:  # A stone that is sunk out of sight falls.
        plans.append(_plan(grounds, as_saved, [timber for timber in TIMBERS if timber != STONE]))
    frame = grounds[0].frame()
    settle(frame, ALL_WAVES)
    is_wooden = (frame.parts["min_support"][frame.loads["wave"] > 0] <= materials()["wood"].min_support).all()
    if is_wooden and (len(first.struts) > _FEW_STRUTS or any(timber not in WOODEN for timber in first.timbers)):
        plans += [_plan(grounds, as_saved, timbers) for timbers in (WOODEN, WOODEN[1:])]
    return min(plans, key=lambda plan: (plan.falling, plan.price)).struts


def repair_building(
    building: Building,
    ground: float | HeightFunction | None = None,
    *,
    site: HeightFunction | None = None,
    as_saved: bool = False,
) -> Repair:
    """Add cheap posts and beams until nothing falls, or no more help. The arguments are those of `check_stability`.

    If the ground is a guess that sinks the building in, the supports are also for the building on its lowest point.
    """
    before = Stability(building, ground, site, (), as_saved)
    falls = before.falling or before.falling_otherwise.get("on_its_foot")
    added, footing = _pieces_of(_best_supports(before, as_saved)) if falls else [], before.structure.footing
    copy = as_written(before.building.with_pieces(*added), footing)
    if record := copy.hints.recorded:
        footing = recorded_footing(record)._replace(source=footing.source, is_site=footing.is_site)
    after = Stability(copy, footing, None, (), as_saved)
    return Repair(before, after, copy.pieces[len(building.pieces) :], building_cost(Building(added)) if added else None)
