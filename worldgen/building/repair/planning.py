"""Planning supports: propose some where pieces fall or lack the margin, choose the best, and repeat."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.limits import MAX_ADDED_PIECES, MAX_PIECES, MAX_REPAIR_ROUNDS
from worldgen.building.contacts import owners_of
from worldgen.building.ground import BURIED
from worldgen.building.layout import rotation_matrices
from worldgen.building.model import Piece
from worldgen.building.repair.candidates import Joints, Strut, SupportFinder, pieces_of
from worldgen.building.repair.materials import COREWOOD, STONE, WOOD, PostSizes
from worldgen.building.repair.selection import Group, Move, RepairTrial, Shortfall, effort_of, settled, shortfall_of
from worldgen.building.repair.snaps import snap_points
from worldgen.building.repair.symmetry import Reflection, grid_heading, headings_of, matches, reflections_of
from worldgen.building.structure import Structure
from worldgen.building.support import NONE
from worldgen.game.tables.pieces import materials

Limit: TypeAlias = Literal["added_pieces", "pieces", "rounds"]

_FEW_STRUTS = 2
_PAIRS_WORTH = 1.4  # How many times the least effort symmetric posts may take, where the ground is not symmetric.
_MAX_TARGETS = 120  # In one round.
_NEEDS_PAIRS_FROM = 1 / 3  # The horizontal loss of a material that one post at a corner may not hold.


class Plan(NamedTuple):
    """Some supports, and what they leave undone, added up over the grounds."""

    shortfall: Shortfall
    groups: list[Group]
    limit: Limit | None  # At which planning stopped.
    reflections: list[Reflection]  # That the supports keep to.

    @property
    def struts(self) -> list[Strut]:
        return [strut for group in self.groups for strut in group]


class _Aim(NamedTuple):
    """What one stage of planning is for."""

    factor: float  # Times its need that every piece should have.
    reflections: Sequence[Reflection]
    is_strict: bool  # A support is left out if one of its images does not fit.


def _targets(structure: Structure, loads: Array, original_count: int) -> Array:
    """Return the pieces that fall and the weak ones that they touch, the lowest first."""
    falls = (loads["wave"] > 0) & (structure.lies != BURIED)
    wanted = falls.copy()
    wanted[structure.contacts.found["neighbour"][falls[owners_of(structure.contacts)]]] = True
    found = np.flatnonzero((wanted & ~loads["grounded"] & (structure.lies != BURIED))[:original_count])
    return found[np.argsort(structure.layout.parts["com"][found, 1].round(3), kind="stable")]


def _joints(pieces: list[Piece], grid_deg: float, reflections: Sequence[Reflection]) -> tuple[Joints, list[set[int]]]:
    """Return the snap points of some pieces and their images, each once, and which of them each piece has."""
    numbers, points, headings_deg, by_piece = dict[tuple[float, ...], int](), list[Array](), [], []

    def number_of(point: Array, heading_deg: float) -> int:
        number = numbers.setdefault(tuple((point + 0.003).round(1).tolist()), len(numbers))
        if number == len(points):
            points.append(point)
            headings_deg.append(heading_deg)
        return number

    turns = rotation_matrices(np.array([piece.rotation for piece in pieces]))
    for piece, turn, heading_deg in zip(pieces, turns, np.nan_to_num(headings_of(pieces), nan=grid_deg), strict=True):
        snaps = piece.position + snap_points(piece.prefab) * piece.scale @ turn.T
        by_piece.append({number_of(point, float(heading_deg)) for point in snaps})
    for point, heading_deg in list(zip(points, headings_deg, strict=True)):
        for reflection in reflections:
            number_of(reflection.of(point), (2 * grid_deg - heading_deg) % 90 if reflection.along else heading_deg)
    return Joints(np.array(points), np.array(headings_deg)), by_piece


def _moves(struts: list[Strut], needing_pairs: list[set[int]]) -> list[Move]:
    """Each strut is a move, and so are all posts of one material under one stone."""
    posts = defaultdict(list)
    for number, strut in enumerate(struts):
        if not (strut.has_arm or strut.passes_floor):
            posts[strut.joint].append((strut.material, number))
    together = set[Move]()
    for joints in needing_pairs:
        under = sorted(post for joint in joints for post in posts[joint])
        together |= {tuple(number for material, number in under if material == wanted) for wanted, _ in under}
    return sorted(together | {(number,) for number in range(len(struts))})


def _images(struts: list[Strut], reflections: Sequence[Reflection]) -> list[Move]:
    """Return each strut with all its images, among which is `NONE` if one does not fit."""
    # An arm's middle and its post's top are blended into one point, which tells the strut from all others.
    ends = np.reshape([(it.top, it.pieces[0].position if it.has_arm else it.top) for it in struts], (-1, 2, 3))
    marks = 0.4 * ends[:, 0] + 0.6 * ends[:, 1]
    kinds = [(strut.material, strut.has_arm and strut.pieces[0].prefab) for strut in struts]
    exact = [(kind, strut.passes_floor) for kind, strut in zip(kinds, struts, strict=True)]
    found = [list(range(len(struts)))]
    for images in (reflection.of(marks) for reflection in reflections):
        alike = matches(marks, exact, images, exact)  # On a slope, a post may pass the floor and its image not.
        found.append(np.where(alike == NONE, matches(marks, kinds, images, kinds), alike).tolist())
    return [tuple(sorted(set(numbers))) for numbers in zip(*found, strict=True)]


class Planner:
    """Plans for one building on each of some grounds, the lowest first. A post that reaches that one reaches all."""

    def __init__(self, grounds: Sequence[Structure], factor: float, *, as_saved: bool) -> None:
        self._grounds, self._factor, self._as_saved, self._building = grounds, factor, as_saved, grounds[0].building
        self._frame = settled(grounds[0].frame(), factor)
        needy = (self._frame.loads["wave"] > 0) & (grounds[0].lies != BURIED)
        pieces = self._building.pieces
        self._grid_deg = grid_heading([pieces[index] for index in np.flatnonzero(needy)] or pieces)
        self._reflections = reflections_of(grounds[0], needy, self._grid_deg)
        self._of_shape = reflections_of(grounds[0], needy, self._grid_deg, by_shape=True)
        self._most_pieces = min(MAX_ADDED_PIECES, MAX_PIECES - len(pieces))

    def _with(self, ground: Structure, groups: list[Group]) -> Structure:
        if not groups:
            return ground
        mended = self._building.with_pieces(*pieces_of(strut for group in groups for strut in group))
        return Structure.of(mended, ground.footing, as_saved=self._as_saved)

    def _stage(
        self, ground: Structure, groups: list[Group], aim: _Aim, sizes: Sequence[PostSizes]
    ) -> tuple[list[Group], Limit | None]:
        """Return some supports with those that one stage adds, and the limit at which it stopped."""
        structure, fruitless = self._with(ground, groups), 0
        limit: Limit | None = None
        for round_number in itertools.count():
            frame = settled(structure.frame(), aim.factor)
            targets = _targets(structure, frame.loads, len(self._building.pieces))
            step = -(-len(targets) // _MAX_TARGETS)
            if fruitless >= step or limit:
                break
            if round_number == MAX_REPAIR_ROUNDS:
                return groups, "rounds"
            targets = targets[round_number % step :: step]
            pieces = [structure.building.pieces[target] for target in targets]
            joints, by_piece = _joints(pieces, self._grid_deg, aim.reflections)
            bases = frame.parts["is_ground"] | (frame.loads["standing"] & frame.parts["gives_support"])
            struts = list(SupportFinder(structure, bases).struts(joints, sizes))
            is_stone = frame.parts["horizontal_loss"][targets] >= _NEEDS_PAIRS_FROM
            moves = _moves(struts, [snaps for snaps, stone in zip(by_piece, is_stone, strict=True) if stone])
            images = _images(struts, aim.reflections)
            if not aim.is_strict:
                images = [tuple(image for image in group if image != NONE) for group in images]
            moves = sorted({tuple(sorted({image for strut in move for image in images[strut]})) for move in moves})
            trial = RepairTrial(structure, struts, aim.factor, self._grid_deg)
            room = self._most_pieces - (len(structure.building.pieces) - len(self._building.pieces))
            chosen = trial.choose([move for move in moves if NONE not in move], room, images)
            limit = (
                ("added_pieces" if self._most_pieces == MAX_ADDED_PIECES else "pieces") if trial.lacked_room else limit
            )
            groups, fruitless = groups + chosen, 0 if chosen else fruitless + 1
            structure = self._with(ground, groups) if chosen else structure
        return groups, limit

    def _needed(self, groups: list[Group]) -> tuple[Shortfall, list[Group]]:
        """Leave out each group that makes no difference on any ground, the dearest first."""
        struts = [strut for group in groups for strut in group]
        wholes = [ground.with_pieces(pieces_of(struts)) if struts else ground for ground in self._grounds]
        ends = np.cumsum([len(self._building.pieces), *(len(pieces_of(group)) for group in groups)]).tolist()

        def shortfall(without: list[int]) -> Shortfall:
            removed = [piece for index in without for piece in range(ends[index], ends[index + 1])]
            return Shortfall(*np.sum([shortfall_of(it.frame(removed), self._factor) for it in wholes], axis=0).tolist())

        least, left_out = shortfall([]), list[int]()
        for index in sorted(range(len(groups)), key=lambda index: -effort_of([groups[index]], self._grid_deg)):
            if (found := shortfall([*left_out, index])) <= least:
                least, left_out = found, [*left_out, index]
        return least, [group for index, group in enumerate(groups) if index not in left_out]

    def _plan(self, sizes: Sequence[PostSizes], wanted: list[Reflection], *, is_strict: bool = True) -> Plan:
        """Aim for the margin, and where that fails for standing. Only for what is then left, give up the symmetry."""
        symmetries, factors = [wanted] * bool(wanted) + [[]], dict.fromkeys([self._factor, 1])
        groups, shortfall = list[Group](), None
        limit: Limit | None = None
        for reflections, factor in itertools.product(symmetries, factors):
            before = groups
            for ground in self._grounds:
                groups, stopped_at = self._stage(ground, groups, _Aim(factor, reflections, is_strict), sizes)
                limit = stopped_at if stopped_at and limit in (None, "rounds") else limit
            if groups != before or not shortfall:
                shortfall, groups = self._needed(groups)
            is_full = limit not in (None, "rounds") and len(pieces_of(itertools.chain(*groups))) > self._most_pieces / 2
            if is_full or not shortfall.short:
                break
        assert shortfall
        struts = [strut for group in groups for strut in group]
        kept = [it for it in wanted if all(NONE not in images for images in _images(struts, [it]))]
        return Plan(shortfall, groups, limit if shortfall.short else None, kept)

    def best_plan(self, sizes: Sequence[PostSizes]) -> Plan:
        """The best post at each step may end in iron, or in a thicket of poles, where a few logs would have done."""
        first, choices = self._plan(sizes, self._reflections), list[list[PostSizes]]()
        used, wooden = {strut.material for strut in first.struts}, (WOOD.material, COREWOOD.material)
        if first.shortfall.falling and self._grounds[1:] and STONE.material in used:  # A stone that is sunk in falls.
            choices.append([it for it in sizes if it != STONE])
        needs = self._grounds[0].layout.parts["min_support"][self._frame.loads["wave"] > 0]
        if (needs <= materials()["wood"].min_support).all() and (len(first.struts) > _FEW_STRUTS or used - {*wooden}):
            choices += [[it for it in sizes if it.material in wanted] for wanted in (wooden, wooden[1:])]
        plans, tried = [first], [list(sizes)]
        for choice in choices:
            if choice and choice not in tried:
                tried.append(choice)
                plans.append(self._plan(choice, self._reflections))
        best = min(plans, key=lambda plan: (plan.shortfall, -len(plan.reflections), self._effort(plan)))
        if len(self._of_shape) <= len(self._reflections) or len(best.struts) <= _FEW_STRUTS:
            return best
        # The building is more symmetric than its ground. Posts in pairs are then worth some more effort.
        same_sizes = [it for it in sizes if it.material in {strut.material for strut in best.struts}]
        paired = self._plan(same_sizes, self._of_shape, is_strict=False)
        is_better = (paired.shortfall, self._effort(paired)) <= (best.shortfall, _PAIRS_WORTH * self._effort(best))
        return paired if is_better else best

    def _effort(self, plan: Plan) -> float:
        return effort_of(plan.groups, self._grid_deg)
