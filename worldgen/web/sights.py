"""What the map shows of a world, on the served page and in a shared one. Nothing under fog is in these records."""

import functools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array
from worldgen.base.lazy import cached_once
from worldgen.game.compass import direction_of
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M, SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.locations import LANDMARKS
from worldgen.game.tables.variants import VariantTable
from worldgen.render.map.fog import Fog
from worldgen.reports.headers import Record
from worldgen.reports.placements import location_counts, placement_rows, sector_outline
from worldgen.reports.variant_table import variant_table_report
from worldgen.saves.save import Save
from worldgen.stages import Stages
from worldgen.variants.cells import cells_of, innermost
from worldgen.world import World

_OF_PLACEMENTS = ("variant", "sector", "go_to", "land_ha", "reach", "swim_m")
_OF_RULES = ("name", "star_multiplier", "description")


@dataclass(frozen=True)
class Outlook:
    """A world as somebody looks at it: with which settings, which save, and through which fog."""

    world: World
    settings: SpawnSettings
    save: Save | None = None
    fog: Fog | None = None
    refuse_lost_save: Callable[[], None] = lambda: None  # Raises if the world has a save that is damaged or not there.

    @property
    def stages(self) -> Stages:
        """Those of its world."""
        return self.world.stages

    def sees(self, x: ArrayLike, z: ArrayLike) -> Array:
        """Return which of some positions are clear of fog."""
        x, z = np.asarray(x, float), np.asarray(z, float)
        return self.fog.revealed(x, z) if self.fog else np.ones(np.broadcast(x, z).shape, np.bool_)

    def sees_any(self) -> bool:
        """Return whether any of the world is clear of fog."""
        return bool((self.sees(AXIS_M, AXIS_M[:, None]) & (np.hypot(AXIS_M, AXIS_M[:, None]) < WORLD_RADIUS_M)).any())

    @cached_once
    def cells_seen(self) -> dict[int, tuple[Array, Array]]:
        """The rows and columns that are seen of each sector that has a variant, if any are."""
        seen = {}
        for number, (rows, columns) in cells_of(self.stages.sector_grid, self.stages.variants_by_sector).items():
            clear = self.sees(AXIS_M[columns] + CELL_M / 2, AXIS_M[rows] + CELL_M / 2)
            if clear.any():
                seen[number] = rows[clear], columns[clear]
        return seen

    def hides_a_variant(self, sector_numbers: Iterable[int]) -> bool:
        """Return whether one of some sectors has a variant, and lies wholly under fog."""
        return bool(self.fog) and any(
            n in self.stages.variants_by_sector and n not in self.cells_seen for n in sector_numbers
        )


def _middle(stages: Stages, rows: Array, columns: Array) -> tuple[float, float]:
    """Return a point well inside some cells, on land if they have any."""
    dry = stages.height_grid[rows, columns] >= SEA_LEVEL_M
    rows, columns = (rows[dry], columns[dry]) if dry.any() else (rows, columns)
    core = np.flatnonzero(innermost(rows, columns))
    cell = core[len(core) // 2]
    return float(AXIS_M[columns[cell]]) + CELL_M / 2, float(AXIS_M[rows[cell]]) + CELL_M / 2


def placements_seen(outlook: Outlook, *, count_locations: bool) -> list[Record]:
    """Return where the variants lie. Under fog, a sector's size, locations and reach would tell of what is hidden."""
    stages, seen = outlook.stages, outlook.cells_seen
    rows: list[Record]
    if outlook.fog:
        middles = {number: _middle(stages, *cells) for number, cells in seen.items()}
        rows = [{"variant": own.name, "sector": n, "go_to": middles[n]} for own, n in stages.assignments if n in seen]
    else:
        rows = [{key: row[key] for key in _OF_PLACEMENTS} for row in placement_rows(outlook.world)]
    if count_locations and not outlook.fog and not stages.lost_save:
        counts = location_counts(stages, [(row["variant"], row["sector"]) for row in rows])
        rows = [row | {"locations": got} for row, got in zip(rows, counts, strict=True)]
    offsets = np.reshape([row["go_to"] for row in rows], (-1, 2)) - stages.start
    return [
        row | {"distance_m": round(math.hypot(*offset)), "direction": direction_of(*offset)}
        for row, offset in zip(rows, offsets.tolist(), strict=True)
    ]


def _rule(rule: Record) -> Record:
    has = {"stars": rule["star_multiplier"] > 1, "creatures": rule["spawns"], "plants": rule["vegetation"]}
    added = [row["name"] for row in rule["vegetation"] + rule["locations"] if row["change"] == "added"]
    return {key: rule[key] for key in _OF_RULES} | {
        "has": [what for what, present in (has | {"locations": rule["locations"]}).items() if present],
        "adds": list(dict.fromkeys([spawn["creature"] for spawn in rule["spawns"]] + added)),
    }


@functools.lru_cache(8)  # They are the same in every world.
def _rules(table: VariantTable, settings: SpawnSettings) -> tuple[Record, ...]:
    return tuple(map(_rule, variant_table_report(table, settings)["variants"]))


def variants_seen(outlook: Outlook, *, count_locations: bool) -> Record:
    """Return the variants with their descriptions, where they lie from the start, and their sectors' borders."""
    seen = outlook.cells_seen
    placements = placements_seen(outlook, count_locations=count_locations)
    rules = _rules(outlook.world.variant_table, outlook.settings)
    names = {row["variant"] for row in placements}
    return {
        "variants": [rule for rule in rules if rule["name"] in names or not outlook.fog],
        "placements": placements,
        "sectors": [sector_outline(outlook.stages, number, cells, outlook.settings) for number, cells in seen.items()],
    }


def landmarks_seen(outlook: Outlook) -> Record:
    """Return the start temple, the bosses and the traders. Without the save that has them, there are none."""
    known = () if outlook.stages.lost_save else outlook.world.locations(LANDMARKS)
    found = [place for place in known if outlook.sees(place.x, place.z)]
    return {
        "saved": bool(outlook.stages.saved),
        "landmarks": [{"name": own.name, "x": own.x, "z": own.z, "candidate": own.candidate} for own in found],
    }


def clear_square(fog: Fog | None) -> list[float] | None:
    """Return x and z of the middle of all that is clear of fog, and how far that reaches."""
    return [*fog.centre, fog.radius_m] if fog else None
