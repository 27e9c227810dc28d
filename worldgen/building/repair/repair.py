"""Mending a building: the supports that are added, and the building with them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from worldgen.base.limits import DEFAULT_MARGIN_PCT
from worldgen.building.choose_ground import recorded_footing
from worldgen.building.cost import Cost, building_cost
from worldgen.building.ground import HeightFunction
from worldgen.building.model import Building, Piece
from worldgen.building.repair.candidates import Strut, pieces_of
from worldgen.building.repair.materials import checked_margin, resolve_materials
from worldgen.building.repair.planning import Limit, Plan, Planner
from worldgen.building.repair.post import Post
from worldgen.building.repair.selection import Shortfall, margins_of, shortfall_of
from worldgen.building.stability import Stability
from worldgen.building.structure import Structure
from worldgen.building.writing import as_written

Symmetry: TypeAlias = Literal["one_mirror", "two_mirrors", "half_turn"]
_SLACK = 1e-4  # Of the margin, against the rounding of positions in the written file.


@dataclass(frozen=True)
class Repair:
    """What `repair_building` did. `cost` is that of the added pieces, or None if there are none.

    `after` is about the building as `write_blueprint` writes it, with that file's lines.
    """

    before: Stability
    after: Stability
    added: tuple[Piece, ...]
    cost: Cost | None
    posts: tuple[Post, ...]
    margin_pct: float
    materials: tuple[str, ...]  # That were allowed.
    below_margin: int  # Pieces that stand without the margin, on the worse of two guessed grounds.
    least_margin_pct: float | None  # How far the weakest piece that stands is above its need, likewise.
    symmetry: Symmetry | None  # That the posts keep to.
    limit: Limit | None  # At which it stopped before it was done.

    @property
    def building(self) -> Building:
        """The building with its supports and its ground, for `write_blueprint`."""
        return self.after.building


def _grounds(structure: Structure) -> list[Structure]:
    return [structure.on_its_foot, structure] if structure.on_its_foot else [structure]


def _place_in_plan(strut: Strut) -> tuple[float, ...]:
    x, y, z = strut.top
    return -round(z + 0.003, 1), x, y


def _posts(struts: Sequence[Strut], added: Iterable[Piece]) -> Iterator[Post]:
    lines = (piece.line for piece in added)
    for number, strut in enumerate(struts, 1):
        (x, y, z), own_lines = strut.top, tuple(next(lines) for _ in strut.pieces)
        yield Post(number, x + 0.0, z + 0.0, y, strut.length_m, strut.material, strut.has_arm, own_lines)


def _symmetry(plan: Plan) -> Symmetry | None:
    if not (plan.reflections and plan.groups):
        return None
    return "two_mirrors" if plan.reflections[1:] else "one_mirror" if plan.reflections[0].along else "half_turn"


def repair_building(
    building: Building,
    ground: float | HeightFunction | None = None,
    *,
    site: HeightFunction | None = None,
    as_saved: bool = False,
    margin_pct: float = DEFAULT_MARGIN_PCT,
    materials: Iterable[str] | str = (),
) -> Repair:
    """Add posts and beams of some materials, until every piece has a margin above its need or no more help.

    The other arguments are those of `check_stability`. If the ground is a guess that sinks the building in, the
    supports are also for the building on its lowest point.
    """
    margin_pct, sizes = checked_margin(margin_pct), resolve_materials(materials)
    before, factor = Stability(building, ground, site, (), as_saved), 1 + margin_pct / 100
    plan, struts = Plan(Shortfall(0, 0), [], None, []), list[Strut]()
    if any(shortfall_of(structure.frame(), factor).short for structure in _grounds(before.structure)):
        planner = Planner(_grounds(before.structure), factor + _SLACK * bool(margin_pct), as_saved=as_saved)
        plan = planner.best_plan(sizes)
        struts = sorted(plan.struts, key=_place_in_plan)
    footing = before.structure.footing
    copy = as_written(before.building.with_pieces(*pieces_of(struts)), footing)
    if record := copy.hints.recorded:
        footing = recorded_footing(record)._replace(source=footing.source, is_site=footing.is_site)
    after, added = Stability(copy, footing, None, (), as_saved), copy.pieces[len(building.pieces) :]
    frames = [structure.frame() for structure in _grounds(after.structure)]
    left = [shortfall_of(frame, factor) for frame in frames]  # This brings them to rest.
    ratios = [ratio for frame in frames for ratio in margins_of(frame).tolist()]
    return Repair(
        before=before,
        after=after,
        added=added,
        cost=building_cost(Building(added)) if added else None,
        posts=tuple(_posts(struts, added)),
        margin_pct=margin_pct,
        materials=tuple(it.material for it in sizes),
        below_margin=max(it.short - it.falling for it in left),
        least_margin_pct=round(100 * (min(ratios) - 1), 2) if ratios else None,
        symmetry=_symmetry(plan),
        limit=plan.limit,
    )
