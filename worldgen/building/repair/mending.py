"""Mending a building: propose supports where pieces fall, choose the best, and repeat."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.limits import MAX_ADDED_PIECES, MAX_PIECES
from worldgen.building.contacts import owners_of
from worldgen.building.cost import Cost, building_cost
from worldgen.building.ground import BURIED, HeightFunction
from worldgen.building.layout import rotation_matrices
from worldgen.building.model import Building, Piece
from worldgen.building.repair.choosing import Move, Trial
from worldgen.building.repair.snaps import snap_points
from worldgen.building.repair.struts import TIMBERS, WOODEN, Joints, Proposer, Strut, Timber, price_of
from worldgen.building.stability import Stability
from worldgen.building.structure import Structure, structure_of
from worldgen.building.support import ALL_WAVES, settle

_MOST_ROUNDS = 10
_FEW_STRUTS = 2
_MOST_TARGETS = 120  # In one round.
_NEEDS_PAIRS_FROM = 1 / 3  # The horizontal loss of a material that one post at a corner may not hold.


@dataclass(frozen=True)
class Repair:
    """What `repair_building` did. `cost` is that of the added pieces, or None if there are none."""

    before: Stability
    after: Stability
    added: tuple[Piece, ...]
    cost: Cost | None

    @property
    def building(self) -> Building:
        """The building with its supports, for `write_blueprint`."""
        return self.after.building


def _targets(structure: Structure, loads: Array, own: int) -> Array:
    """Return the pieces that fall and the weak ones that they touch, the lowest first."""
    falls = (loads["wave"] > 0) & (structure.lies != BURIED)
    wanted = falls.copy()
    wanted[structure.contacts.found["neighbour"][falls[owners_of(structure.contacts)]]] = True
    found = np.flatnonzero((wanted & ~loads["grounded"] & (structure.lies != BURIED))[:own])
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
        together |= {tuple(number for own, number in under if own == timber) for timber, _ in under}
    return sorted(together | {(number,) for number in range(len(struts))})


def _pieces_of(struts: list[Strut]) -> list[Piece]:
    return [piece for strut in struts for piece in strut.pieces]


def _supports(original: Structure, as_saved: bool, timbers: Sequence[Timber]) -> list[Strut]:
    own, chosen = len(original.building.pieces), list[Strut]()
    structure, fruitless = original, 0
    for round_number in range(_MOST_ROUNDS):
        frame = structure.frame()
        settle(frame, ALL_WAVES)
        targets = _targets(structure, frame.loads, own)
        step, room = (
            -(-len(targets) // _MOST_TARGETS),
            min(MAX_ADDED_PIECES, MAX_PIECES - own) - len(_pieces_of(chosen)),
        )
        if fruitless >= step or not room:
            break
        targets = targets[round_number % step :: step]
        joints, by_piece = _joints([structure.building.pieces[target] for target in targets])
        bases = frame.parts["is_ground"] | (frame.loads["standing"] & frame.parts["gives_support"])
        struts = list(Proposer(structure, bases).struts(joints, timbers))
        is_stone = frame.parts["horizontal_loss"][targets] >= _NEEDS_PAIRS_FROM
        moves = _moves(struts, [own_joints for own_joints, stone in zip(by_piece, is_stone, strict=True) if stone])
        found = Trial(structure, struts).choose(moves, room)
        chosen, fruitless = chosen + found, 0 if found else fruitless + 1
        if found:
            structure = Structure.of(
                original.building.with_pieces(*_pieces_of(chosen)), original.footing, as_saved=as_saved
            )
    return Trial(original, chosen).needed() if chosen else []


def _best_supports(before: Stability, as_saved: bool) -> list[Strut]:
    """The best post at each step may end in iron, or in a thicket of poles, where a few logs would have done."""
    structure = structure_of(before)
    plans = [_supports(structure, as_saved, TIMBERS)]
    is_wooden = all(piece.material in ("wood", "hardwood", "timberwood") for piece in before.pieces if piece.falls)
    if is_wooden and (len(plans[0]) > _FEW_STRUTS or any(TIMBERS[strut.timber] not in WOODEN for strut in plans[0])):
        plans += [_supports(structure, as_saved, timbers) for timbers in (WOODEN, WOODEN[1:])]
    return min(
        plans,
        key=lambda plan: (settle(structure.with_pieces(_pieces_of(plan)).frame(), ALL_WAVES), sum(map(price_of, plan))),
    )


def repair_building(
    building: Building,
    ground: float | HeightFunction | None = None,
    *,
    site: HeightFunction | None = None,
    as_saved: bool = False,
) -> Repair:
    """Add cheap posts and beams until nothing falls, or no more help. The arguments are those of `check_stability`."""
    before = Stability(building, ground, site, (), as_saved)
    added = _pieces_of(_best_supports(before, as_saved)) if before.falling else []
    if not added:
        return Repair(before, before, (), None)
    after = Stability(
        building.with_pieces(*added), structure_of(before).footing._replace(foot_m=None), None, (), as_saved
    )
    return Repair(before, after, after.building.pieces[len(building.pieces) :], building_cost(Building(added)))
