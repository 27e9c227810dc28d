"""`stability`: what stands and what falls, and the supports that would hold the rest."""

import msgspec
from msgspec import Struct

from worldgen.base.limits import DEFAULT_MARGIN_PCT
from worldgen.building.fall_causes import Advice
from worldgen.building.repair.post import Post
from worldgen.building.stability import (
    DEFAULT_SWEEP_BATCH,
    DEFAULT_SWEEP_S,
    PieceSupport,
    SupportStep,
    Sweep,
    check_stability,
)
from worldgen.context.context import Context
from worldgen.game.tables.pieces import Quaternion, Vector, display_name
from worldgen.questions.building import BaseInfo, DocumentWithGround, building_of, terrain_of, warn_if_buried
from worldgen.questions.cost import CostDocument, CostResult
from worldgen.questions.requests.buildings import StabilityRequest


class AddedPiece(Struct, frozen=True):
    prefab: str
    name: str
    position: Vector
    rotation: Quaternion | float
    line: int


class RepairDocument(Struct, frozen=True):
    """Those fields of a `Repair` that the rest of the document lacks."""

    posts: tuple[Post, ...]
    margin_pct: float
    least_margin_pct: float | None
    below_margin: int
    materials: tuple[str, ...]
    symmetry: str | None
    limit: str | None


class StabilityDocument(DocumentWithGround, frozen=True, kw_only=True):
    accuracy: str = "computed"
    removed: tuple[int, ...]
    verdict: str
    stands: bool
    falling: int
    falling_otherwise: dict[str, int]
    advice: tuple[Advice, ...]
    strays: tuple[int, ...]
    explain: tuple[SupportStep, ...] | None
    timeline: tuple[Sweep, ...] | None
    pieces: tuple[PieceSupport, ...]
    falling_before: int | None  # The last four are about a repair.
    added: list[AddedPiece]
    added_cost: CostDocument | None
    repair: RepairDocument | None


class StabilityResult:
    """After a `repair`, `stability` is that of the building with its supports."""

    def __init__(self, context: Context, request: StabilityRequest) -> None:
        building, terrain = building_of(context, request), terrain_of(context, request)
        self.site = request.site
        self.repair = None
        if request.repair:
            from worldgen.building.repair.repair import repair_building  # It has kernels of its own to load.

            margin_pct = DEFAULT_MARGIN_PCT if request.margin_pct is None else request.margin_pct
            self.repair = repair_building(
                building,
                request.ground,
                site=terrain,
                as_saved=request.as_saved,
                margin_pct=margin_pct,
                materials=request.materials,
            )
            self.stability = self.repair.after
        else:
            self.stability = check_stability(
                building, request.ground, site=terrain, remove=request.remove, as_saved=request.as_saved
            )
        self.building = self.stability.building
        self.added = self.repair.added if self.repair else ()
        warn_if_buried(self.stability.structure)
        self.steps = None if request.explain is None else self.stability.explain(request.explain)
        self.sweeps = None
        if request.timeline or (request.interval, request.batch) != (None, None):
            interval_s = DEFAULT_SWEEP_S if request.interval is None else request.interval
            batch = DEFAULT_SWEEP_BATCH if request.batch is None else request.batch
            self.sweeps = self.stability.timeline(interval_s, batch, request.explain)

    def document(self) -> StabilityDocument:
        stability, repair = self.stability, self.repair
        added = [AddedPiece(it.prefab, display_name(it.prefab), it.position, it.rotation, it.line) for it in self.added]
        return StabilityDocument(
            name=self.building.name,
            base=BaseInfo.of(self.building),
            site=self.site,
            ground_y=stability.ground_y,
            ground_source=stability.ground_source,
            unmodelled=self.building.unmodelled,
            removed=stability.removed,
            verdict=stability.verdict,
            stands=stability.stands,
            falling=stability.falling,
            falling_otherwise=stability.falling_otherwise,
            advice=stability.advice,
            strays=stability.strays,
            explain=self.steps,
            timeline=self.sweeps,
            pieces=stability.pieces,
            falling_before=repair.before.falling if repair else None,
            added=added,
            added_cost=CostResult(self.building, repair.cost).document() if repair and repair.cost else None,
            repair=msgspec.convert(repair, RepairDocument, from_attributes=True) if repair else None,
        )


answer = StabilityResult
