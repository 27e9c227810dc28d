"""What `stability` and `fire` say."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from worldgen.building.fire.conditions import biome_name
from worldgen.reports.headers import Record, game_header, world_header

if TYPE_CHECKING:  # Neither command should have to load the other's kernels, nor a world's.
    from worldgen.building.fire.areas import Exposure
    from worldgen.building.fire.check import FireReport
    from worldgen.building.fire.spread import Spread
    from worldgen.building.spans import MaterialLimits
    from worldgen.building.stability import PieceSupport, Stability, SupportStep, Sweep
    from worldgen.building.structure import Assessment
    from worldgen.world import World

_FIRE_ACCURACY = {
    "fuel": "exact",
    "blocked": "estimate",
    "areas": "estimate",
    "smoke": "estimate",
    "spread": "statistical",
}


class Site(NamedTuple):
    """The place in a world on whose terrain a building was put."""

    world: "World"
    position: tuple[float, float]


def _opening(result: "Assessment", site: Site | None, accuracy: object, picture: Path | None) -> Record:
    return (world_header(site.world) if site else game_header()) | {
        "site": site and site.position,
        "accuracy": accuracy,
        "name": result.building.name,
        "path": picture and str(picture),
        "ground_y": result.ground_y,
        "ground_source": result.ground_source,
    }


def _piece(piece: "PieceSupport") -> Record:
    return {name: getattr(piece, name) for name in piece.__slots__}  # Much quicker than `asdict`.


def stability_report(
    result: "Stability",
    *,
    site: Site | None = None,
    steps: Sequence["SupportStep"] | None = None,
    sweeps: Sequence["Sweep"] | None = None,
    picture: Path | None = None,
) -> Record:
    """Return what stands and what falls. `steps` explain one piece, and `sweeps` are the timeline."""
    return _opening(result, site, "computed", picture) | {
        "removed": result.removed,
        "falling": result.falling,
        "falling_otherwise": result.falling_otherwise,
        "unmodelled": list(map(asdict, result.building.unmodelled)),
        "explain": None if steps is None else list(map(asdict, steps)),
        "timeline": None if sweeps is None else list(map(asdict, sweeps)),
        "pieces": list(map(_piece, result.pieces)),
    }


def limits_report(limits: Iterable["MaterialLimits"]) -> Record:
    """Return how high each material stacks and how far it reaches."""
    return game_header() | {"accuracy": "computed", "materials": list(map(asdict, limits))}


def fire_report(
    result: "FireReport",
    spread: "Spread",
    *,
    site: Site | None = None,
    exposure: "Exposure | None" = None,
    picture: Path | None = None,
) -> Record:
    """Return a building's fireplaces, areas and odds of fire. `exposure` is what a character gets at one point."""
    return _opening(result, site, _FIRE_ACCURACY, picture) | {
        "conditions": asdict(result.conditions) | {"biome": biome_name(result.conditions)},
        "fireplaces": list(map(asdict, result.fireplaces)),
        "fuel_per_day": result.fuel_per_day,
        "other_fuel_per_day": result.other_fuel_per_day,
        "areas": list(map(asdict, result.areas)),
        "at": exposure and asdict(exposure),
        "spread": asdict(spread) | {"held_in_place": result.held_in_place},
        "unmodelled": list(map(asdict, result.unmodelled)),
    }
