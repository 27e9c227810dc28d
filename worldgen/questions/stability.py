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
    """A piece that a repair adds."""

    prefab: str
    name: str
    position: Vector
    rotation: Quaternion | float  # A quaternion x, y, z, w, or degrees clockwise from above.
    line: int


class RepairDocument(Struct, frozen=True):
    """The supports that a repair adds, and the margin that they leave."""

    posts: tuple[Post, ...]
    margin_pct: float  # As asked.
    least_margin_pct: float | None  # The least margin among the pieces that stand.
    below_margin: int  # The number of pieces that have less than `margin_pct`.
    materials: tuple[str, ...]  # As asked.
    symmetry: str | None  # `one_mirror`, `two_mirrors` or `half_turn`.
    limit: str | None  # The limit at which the repair stopped: `added_pieces`, `pieces` or `rounds`.


class StabilityDocument(DocumentWithGround, frozen=True, kw_only=True):
    """What stands and what falls. With `--repair`, the fields describe the mended building."""

    accuracy: str = "computed"
    removed: tuple[int, ...]  # The lines given to `--remove`.
    verdict: str  # The headline, in words.
    # What `--check` tests. No piece was skipped, and no piece falls, whatever a guessed ground or chance decides.
    stands: bool
    falling: int  # The number of pieces that fall with the ground at `ground_y`.
    # The number that fall in other cases: `before_removal`, `as_saved`, `built_normally`, `if_unmodelled_hold`,
    # `on_its_foot` or `without_chance_pieces`.
    falling_otherwise: dict[str, int]
    advice: tuple[Advice, ...]
    strays: tuple[int, ...]  # The lines of pieces that lie far from the rest.
    explain: tuple[SupportStep, ...] | None  # With `--explain`.
    timeline: tuple[Sweep, ...] | None  # With `--timeline`.
    pieces: tuple[PieceSupport, ...]  # In the file's order.
    falling_before: int | None  # The number of pieces that fell before the repair. None without `--repair`.
    added: list[AddedPiece]  # Empty without `--repair`.
    added_cost: CostDocument | None  # None without `--repair`.
    repair: RepairDocument | None  # None without `--repair`.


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
