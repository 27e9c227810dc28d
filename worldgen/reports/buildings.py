"""What `stability`, `fire` and `cost` say."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from worldgen.building.cost import Cost
from worldgen.building.fire.conditions import biome_name
from worldgen.building.model import Building
from worldgen.game.tables.pieces import display_name
from worldgen.reports.headers import Record, game_header, world_header

if TYPE_CHECKING:  # No command should have to load another's kernels, nor a world's.
    from worldgen.building.fire.areas import Exposure
    from worldgen.building.fire.check import FireReport
    from worldgen.building.fire.spread import Spread
    from worldgen.building.material_limits import MaterialLimits
    from worldgen.building.repair.repair import Repair
    from worldgen.building.stability import PieceSupport, Stability, SupportStep, Sweep
    from worldgen.building.structure import Assessment
    from worldgen.stages import Stages

_FIRE_ACCURACY = {
    "fuel": "exact",
    "blocked": "estimate",
    "areas": "estimate",
    "smoke": "estimate",
    "spread": "statistical",
}


class Written(NamedTuple):
    """The files that go with an answer."""

    picture: Path | None = None
    blueprint: Path | None = None


_NO_FILES = Written()


class Setting(NamedTuple):
    """The world on whose ground a building stands, and the site if it was put there. A base has none."""

    world: "Stages"
    site: tuple[float, float] | None


def _base(building: Building) -> Record | None:
    saved = building.hints.saved
    return saved and {"x": saved.middle[0], "z": saved.middle[1], "ruin_lines": saved.ruin_lines}


def _about(building: Building, setting: Setting | None, accuracy: object) -> Record:
    return (world_header(setting.world) if setting else game_header()) | {
        "accuracy": accuracy,
        "name": building.name,
        "base": _base(building),
        "warnings": building.warnings,
    }


def _opening(result: "Assessment", setting: Setting | None, accuracy: object, written: Written) -> Record:
    return _about(result.building, setting, accuracy) | {
        "site": setting and setting.site,
        "path": written.picture and str(written.picture),
        "blueprint": written.blueprint and str(written.blueprint),
        "ground_y": result.ground_y,
        "ground_source": result.ground_source,
    }


def _cost(cost: Cost) -> Record:
    return {
        "items": cost.items,
        "stations": cost.stations,
        "weight": cost.weight,
        "weight_unknown": [supply.prefab for supply in cost.supplies if supply.weight is None],
        "not_through_portals": [supply.prefab for supply in cost.supplies if supply.through_portals is False],
        "supplies": list(map(asdict, cost.supplies)),
        "priced": cost.priced,
        "unpriced": list(map(asdict, cost.unpriced)),
    }


def cost_report(building: Building, cost: Cost, setting: Setting | None = None) -> Record:
    """Return what a building costs."""
    return _about(building, setting, "exact") | _cost(cost)


def repair_report(repair: "Repair") -> Record:
    """Return what a repair adds to the report on the repaired building."""
    added = [
        {
            "prefab": p.prefab,
            "name": display_name(p.prefab),
            "position": p.position,
            "rotation": p.rotation,
            "line": p.line,
        }
        for p in repair.added
    ]
    return {"falling_before": repair.before.falling, "added": added, "added_cost": repair.cost and _cost(repair.cost)}


def _piece(piece: "PieceSupport") -> Record:
    return {name: getattr(piece, name) for name in piece.__slots__}  # Much quicker than `asdict`.


def stability_report(
    result: "Stability",
    *,
    setting: Setting | None = None,
    steps: Sequence["SupportStep"] | None = None,
    sweeps: Sequence["Sweep"] | None = None,
    written: Written = _NO_FILES,
) -> Record:
    """Return what stands and what falls. `steps` explain one piece, and `sweeps` are the timeline."""
    return _opening(result, setting, "computed", written) | {
        "removed": result.removed,
        "verdict": result.verdict,
        "stands": result.stands,
        "falling": result.falling,
        "falling_otherwise": result.falling_otherwise,
        "advice": list(map(asdict, result.advice)),
        "strays": result.strays,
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
    setting: Setting | None = None,
    exposure: "Exposure | None" = None,
    written: Written = _NO_FILES,
) -> Record:
    """Return a building's fireplaces, areas and odds of fire. `exposure` is what a character gets at one point."""
    from worldgen.building.fire.check import fireplace_numbers

    numbers = fireplace_numbers(result)
    return _opening(result, setting, _FIRE_ACCURACY, written) | {
        "conditions": asdict(result.conditions) | {"biome": biome_name(result.conditions)},
        "fireplaces": [asdict(fireplace) | {"number": numbers[fireplace.line]} for fireplace in result.fireplaces],
        "running_out": [fireplace.line for fireplace in result.running_out],
        "fuel_per_day": result.fuel_per_day,
        "other_fuel_per_day": result.other_fuel_per_day,
        "areas": list(map(asdict, result.areas)),
        "at": exposure and asdict(exposure),
        "spread": asdict(spread) | {"held_in_place": result.held_in_place},
        "unmodelled": list(map(asdict, result.unmodelled)),
    }
