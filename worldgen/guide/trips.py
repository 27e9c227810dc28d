"""Which areas are worth a trip: much to gain, a short way, and ground that the players are ready for.

All weights are model-labelled. They only put areas in order.
"""

import math
from collections.abc import Sequence
from typing import Protocol, TypeVar

from worldgen.game.biomes import Biome
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.sailing import mean_speed_m_s
from worldgen.game.tables.locations import BOSSES_AS_FOUGHT
from worldgen.game.travel import DEFAULT_SHIP, JOG_M_S, SHIPS, ReachName
from worldgen.guide.uses import Use

TRIPS = 5
_AS_PLAYED = ("Meadows", "Black Forest", "Swamp", "Mountain", "Plains", "Mistlands", "Ashlands", "Deep North")
_DETOUR = 1.3  # A way is about this many times the straight line.
_LAUNCH_S = 480.0
_HALVING_S = 900.0  # A trip of this length halves an area's worth.
_ROOMY_HA = 8.0
_EACH_BIOME_AHEAD, _EACH_BIOME_BEHIND = 0.6, 0.85  # Beyond the next one, and the last one.


class AreaLike(Protocol):
    @property
    def biome(self) -> str: ...
    @property
    def distance_m(self) -> float: ...
    @property
    def reach(self) -> ReachName | None: ...
    @property
    def uses(self) -> tuple[Use, ...]: ...


_Area = TypeVar("_Area", bound=AreaLike)


def _travel_s(area: AreaLike) -> float:
    if area.reach in ("walk", None):
        return area.distance_m * _DETOUR / JOG_M_S
    return _LAUNCH_S + area.distance_m * _DETOUR / mean_speed_m_s(SHIPS[DEFAULT_SHIP])


def _readiness(biome: str, settings: SpawnSettings) -> float:
    """Each boss lives in the biome of its rank, and opens the next."""
    if biome == Biome.OCEAN.display_name:
        return 1.0
    reached = max((rank for rank, boss in enumerate(BOSSES_AS_FOUGHT, 1) if boss in settings.defeated), default=0)
    ahead = _AS_PLAYED.index(biome) - reached
    return _EACH_BIOME_AHEAD ** max(ahead - 1, 0) * _EACH_BIOME_BEHIND ** max(-ahead - 1, 0)


def _gain(area: AreaLike, had: set[tuple[str, str]]) -> float:
    """Each further use counts half as much, and what an earlier trip offers counts nothing."""
    worths = {(use.purpose, use.subject): use.worth for use in reversed(area.uses)}
    return sum(
        worth / 2**rank for rank, worth in enumerate(sorted((worths[it] for it in worths.keys() - had), reverse=True))
    )


def best_trips(areas: Sequence[_Area], lands_ha: Sequence[float], settings: SpawnSettings) -> list[_Area]:
    """Return a few areas that are each worth a trip for something else, the best first."""
    factors = {
        index: min(math.sqrt(land_ha / _ROOMY_HA), 1)
        * _readiness(it.biome, settings)
        / (1 + _travel_s(it) / _HALVING_S)
        for index, (it, land_ha) in enumerate(zip(areas, lands_ha, strict=True))
    }
    chosen, had = list[_Area](), set[tuple[str, str]]()
    while factors and len(chosen) < TRIPS:
        best = max(factors, key=lambda index: factors[index] * _gain(areas[index], had))
        if not factors.pop(best) * _gain(areas[best], had):
            break
        chosen.append(areas[best])
        had |= {(use.purpose, use.subject) for use in areas[best].uses}
    return chosen
