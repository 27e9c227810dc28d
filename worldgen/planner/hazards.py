"""What a route crosses, and what to beware of."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import BIOME, VARIANT, ResolvedName
from worldgen.game.dangers import BIOME_DANGERS, variant_danger
from worldgen.game.grid import CELL_M
from worldgen.game.travel import UNFED_SWIM_M
from worldgen.planner.legs import SAIL, SWIM, Leg
from worldgen.planner.segment_checks import are_climbs, nearest_cell, samples
from worldgen.planner.travel_grid import KIND, LAVA, STEEP, TravelGrid
from worldgen.stages import Stages


@dataclass(frozen=True)
class Crossing:
    """A variant or a biome on the way."""

    name: str
    kind: str
    length_m: float
    afloat_m: float  # The part of that which is sailed.
    danger: str | None  # In words.
    avoided: bool  # It was to be avoided, but there is no way round.


@dataclass(frozen=True)
class Hazard:
    """A swim that an unfed character does not survive, slopes on which one slides, lava, or a climb at either end."""

    kind: Literal["swim", "slopes", "lava", "climb"]
    length_m: float | None


def _along(legs: Iterable[Leg]) -> tuple[Array, Array, Array]:
    """Return points all along some legs, the length that each stands for, and whether it is sailed."""
    parts = [(np.zeros(0, complex), np.zeros(0), np.zeros(0, np.bool_))]
    for leg in legs:
        corners = np.array(leg.points) @ [1, 1j]
        points = samples(corners[:-1], corners[1:])[0]
        parts.append((points[1:], abs(np.diff(points)), np.full(len(points) - 1, leg.mode == SAIL)))
    points, lengths_m, sailed = map(np.concatenate, zip(*parts, strict=True))
    return points, lengths_m, sailed


def crossings_of(known: KnownWorld, legs: Sequence[Leg], avoided: Sequence[ResolvedName]) -> Iterator[Crossing]:
    """Yield the biomes and the variants of some legs, in the order met."""
    stages, (points, lengths_m, sailed) = known.stages, _along(legs)
    lengths_m = lengths_m * known.is_ground_known(points.real, points.imag)
    sectors, met = stages.sectors_at(points.real, points.imag), dict[tuple[ResolvedName, str | None], list[int]]()
    for sector in dict.fromkeys(sectors[lengths_m > 0].tolist()):
        biome = stages.sectors[sector].biome
        met.setdefault((ResolvedName(BIOME, biome.display_name), BIOME_DANGERS.get(biome)), []).append(sector)
        for variant in stages.variants_of(sector):
            met.setdefault((ResolvedName(VARIANT, variant.name), variant_danger(variant)), []).append(sector)
    for ((kind, name), danger), numbers in met.items():
        inside_m = lengths_m * np.isin(sectors, numbers)
        yield Crossing(
            name, kind, math.ceil(inside_m.sum()), math.ceil(inside_m @ sailed), danger, (kind, name) in avoided
        )


def hazards_of(stages: Stages, grid: TravelGrid, legs: Sequence[Leg]) -> Iterator[Hazard]:
    """Yield each kind of hazard that some legs have."""
    widest_m = max((leg.length_m for leg in legs if leg.mode == SWIM), default=0)
    if widest_m > UNFED_SWIM_M:
        yield Hazard("swim", widest_m)
    points, lengths_m, sailed = _along(legs)
    for kind in (STEEP, LAVA):
        if (length_m := float(lengths_m[~sailed & (grid.kinds[nearest_cell(points)] & KIND == kind)].sum())) >= CELL_M:
            yield Hazard("lava" if kind == LAVA else "slopes", length_m)
    if legs and are_climbs(stages, *(np.array([legs[0].points[:2], legs[-1].points[-2:]]) @ [1, 1j]).T).any():
        yield Hazard("climb", None)
