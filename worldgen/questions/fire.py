"""`fire`: a building's fireplaces, their fuel and their areas, and the odds that it burns."""

import copy

from msgspec import Struct

from worldgen.base.warning_log import warn
from worldgen.building.fire.areas import EffectArea, Exposure
from worldgen.building.fire.check import check_fire
from worldgen.building.fire.conditions import FireConditions, biome_name
from worldgen.building.fire.fireplaces import Fireplace
from worldgen.building.fire.spread import Spread
from worldgen.context.context import Context
from worldgen.game.biomes import Biome
from worldgen.questions.building import BaseInfo, DocumentWithGround, building_of, terrain_of, warn_if_buried
from worldgen.questions.requests.buildings import FireRequest


class FireAccuracy(Struct, frozen=True):
    """How far each part of the answer can be trusted."""

    fuel: str = "exact"
    blocked: str = "estimate"
    areas: str = "estimate"
    smoke: str = "estimate"
    spread: str = "statistical"


class FireDocument(DocumentWithGround, frozen=True, kw_only=True):
    """A building's fireplaces, and the odds of fire."""

    accuracy: FireAccuracy = FireAccuracy()
    conditions: FireConditions  # The biome is given by its name.
    fireplaces: tuple[Fireplace, ...]
    running_out: list[int]  # The lines of the fireplaces, in the order in which they run out.
    fuel_per_day: dict[str, float]  # Amounts by item, for fireplaces.
    other_fuel_per_day: dict[str, float]  # Amounts by item, for ovens, tubs and smelters.
    areas: tuple[EffectArea, ...]
    at: Exposure | None  # With `--at`.
    spread: Spread


class FireResult:
    """`exposure` is what a character gets at the request's position."""

    def __init__(self, context: Context, request: FireRequest) -> None:
        self.building, terrain = building_of(context, request), terrain_of(context, request)
        self.site = request.site
        biome, saved = Biome.MEADOWS, self.building.hints.saved
        if request.biome is None and (place := saved.middle if saved and request.base else request.site):
            if context.known.is_ground_known(*place):
                biome = context.stages.biome_at(*place)
            else:
                warn("the biome under the base is hidden by the fog, so the answer is for the default biome")
        conditions = request.conditions(context, biome)
        self.report = check_fire(self.building, conditions, ground=request.ground, site=terrain, areas=request.areas)
        warn_if_buried(self.report.structure)
        self.exposure = self.report.at(*request.at) if request.at else None
        self.spread = self.report.spread(
            request.minutes,
            request.runs,
            rng_seed=request.rng_seed,
            ignite=request.ignite,
            source=request.source,
            characters=[request.at] if request.at else [],
            progress=request.progress,
        )

    def document(self) -> FireDocument:
        report, conditions = self.report, copy.copy(self.report.conditions)
        object.__setattr__(conditions, "biome", biome_name(conditions))
        return FireDocument(
            name=self.building.name,
            base=BaseInfo.of(self.building),
            site=self.site,
            ground_y=report.ground_y,
            ground_source=report.ground_source,
            unmodelled=report.unmodelled,
            conditions=conditions,
            fireplaces=report.fireplaces,
            running_out=[fireplace.line for fireplace in report.running_out],
            fuel_per_day=report.fuel_per_day,
            other_fuel_per_day=report.other_fuel_per_day,
            areas=report.areas,
            at=self.exposure,
            spread=self.spread,
        )


answer = FireResult
