"""What a route's legs cross, and the hazards that they meet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import BIOME, VARIANT, ResolvedName
from worldgen.game.dangers import BIOME_DANGERS, variant_danger
from worldgen.game.grid import CELL_M
from worldgen.game.travel import UNFED_SWIM_M
from worldgen.planner.legs import SAIL, SWIM, WALK, Leg, corners_of
from worldgen.planner.risks import are_narrow
from worldgen.planner.segment_checks import SAMPLE_M, are_climbs, nearest_cell, rounded_up, samples
from worldgen.planner.travel_grid import DANGER, KIND, LAVA, STEEP, TravelGrid

_MOORING_SAMPLES = round(50 / SAMPLE_M)  # At either end of a voyage the water is narrow anyway.
_LEAST_SHORE_M = 100


@dataclass(frozen=True)
class Crossing:
    """A variant or a biome on the way."""

    name: str
    kind: str  # `variant` or `biome`.
    length_m: float
    afloat_m: float  # The part of the length that is sailed.
    exposed_m: float  # The part within reach of the danger: on foot, or afloat near a dangerous shore.
    danger: str | None  # In words.
    avoided: bool  # Whether it was to be avoided, but has no way round.


@dataclass(frozen=True)
class Hazard:
    """A risk that is no crossing.

    It is a swim that an unfed character does not survive, slopes on which one slides, lava, a climb at an end, narrow
    water, or a dangerous shore beside harmless water.
    """

    kind: Literal["swim", "slopes", "lava", "climb", "narrows", "shore"]
    length_m: float | None


class _Samples(NamedTuple):
    """Points all along some legs."""

    points: Array
    lengths_m: Array  # That each stands for.
    values: Array  # Of their cells.
    are_sailed: Array
    are_narrow: Array


def _along(legs: Iterable[tuple[Leg, TravelGrid]]) -> _Samples:
    parts = [_Samples(*(np.zeros(0, kind) for kind in (complex, float, np.uint8, np.bool_, np.bool_)))]
    for leg, grid in legs:
        corners = corners_of(leg)
        points = samples(corners[:-1], corners[1:])[0]
        values, narrow = grid.kinds[nearest_cell(points[1:])], np.zeros(len(points) - 1, np.bool_)
        if leg.ship:
            under_way = slice(_MOORING_SAMPLES, -_MOORING_SAMPLES)
            narrow[under_way] = are_narrow(values[under_way], leg.ship)
        parts.append(_Samples(points[1:], abs(np.diff(points)), values, np.full(len(values), leg.mode == SAIL), narrow))
    return _Samples(*map(np.concatenate, zip(*parts, strict=True)))


class Risks:
    """Looks along those of some legs that run over known ground. Each comes with the grid of its ship."""

    def __init__(self, known: KnownWorld, legs: Iterable[tuple[Leg, TravelGrid]]) -> None:
        known_legs = [(leg, grid) for leg, grid in legs if leg.mode in (WALK, SWIM, SAIL)]
        self._stages, self._legs, along = known.stages, [leg for leg, _ in known_legs], _along(known_legs)
        x, z = along.points.real, along.points.imag
        self._along = along._replace(lengths_m=along.lengths_m * known.is_ground_known(x, z))
        self._sectors = known.stages.sectors_at(x, z)
        self._are_exposed = ~along.are_sailed | (along.values & DANGER > 0)

    def _met(self) -> dict[tuple[ResolvedName, str | None], list[int]]:
        """Return the sectors of each biome and variant, with its danger, in the order met."""
        met = dict[tuple[ResolvedName, str | None], list[int]]()
        for sector in dict.fromkeys(self._sectors[self._along.lengths_m > 0].tolist()):
            biome = self._stages.sectors[sector].biome
            met.setdefault((ResolvedName(BIOME, biome.display_name), BIOME_DANGERS.get(biome)), []).append(sector)
            for variant in self._stages.variants_of(sector):
                met.setdefault((ResolvedName(VARIANT, variant.name), variant_danger(variant)), []).append(sector)
        return met

    def crossings(self, avoided: Sequence[ResolvedName]) -> Iterator[Crossing]:
        for ((kind, name), danger), numbers in self._met().items():
            inside_m = self._along.lengths_m * np.isin(self._sectors, numbers)
            sums_m = inside_m.sum(), inside_m[self._along.are_sailed].sum(), inside_m[self._are_exposed].sum()
            length_m, afloat_m, exposed_m = rounded_up(np.array(sums_m)).tolist()
            yield Crossing(name, kind, length_m, afloat_m, exposed_m if danger else 0, danger, (kind, name) in avoided)

    def hazards(self) -> Iterator[Hazard]:
        along, legs = self._along, self._legs
        widest_m = max((leg.length_m for leg in legs if leg.mode == SWIM), default=0)
        if widest_m > UNFED_SWIM_M:
            yield Hazard("swim", widest_m)
        dangerous = [number for (_, danger), numbers in self._met().items() if danger for number in numbers]
        for hazard, where, least_m in (
            (Hazard("slopes", None), ~along.are_sailed & (along.values & KIND == STEEP), CELL_M),
            (Hazard("lava", None), ~along.are_sailed & (along.values & KIND == LAVA), CELL_M),
            (Hazard("narrows", None), along.are_narrow, CELL_M),
            (
                Hazard("shore", None),
                along.are_sailed & self._are_exposed & ~np.isin(self._sectors, dangerous),
                _LEAST_SHORE_M,
            ),
        ):
            if (length_m := float(along.lengths_m[where].sum())) >= least_m:
                yield Hazard(hazard.kind, length_m)
        if legs and are_climbs(self._stages, *np.transpose([corners_of(legs[0])[:2], corners_of(legs[-1])[-2:]])).any():
            yield Hazard("climb", None)
