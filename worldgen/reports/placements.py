"""What `variants` says of a world, and the outlines that the web map draws."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from worldgen.base.arrays import Array
from worldgen.game.compass import direction_of
from worldgen.game.grid import LOWEST_WADED_M
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.locations import LocationType, location_types
from worldgen.reports.headers import Record, world_header
from worldgen.reports.variant_table import variant_table_report
from worldgen.spawn.odds import star_odds
from worldgen.stages import Stages
from worldgen.stages.reach import best_swim_m, reach_fields
from worldgen.variants.cells import cells_of
from worldgen.variants.outlines import polygon
from worldgen.world import World


def placement_rows(world: World) -> list[Record]:
    """Return every placement, with how to get there."""
    stages, by_sector = world.stages, {}
    swims, island = stages.swim_grid.ravel(), stages.island(LOWEST_WADED_M)
    for number in stages.variants_by_sector:
        patch = stages.patches[number]
        swim_m = best_swim_m(swims[patch.cells[patch.heights_m >= LOWEST_WADED_M]])
        by_sector[number] = {
            "biome": patch.biome.display_name,
            "sector_star_multiplier": float(stages.star_multipliers[number]),
            "walkable": swim_m == 0,
            **reach_fields(swim_m),
            "walk_to": island.walk_to(patch),
        }
    return [vars(placement) | by_sector[placement.sector] for placement in world.placements]


def location_counts(stages: Stages, placed: Sequence[tuple[str, int]]) -> list[list[Record]]:
    """Return, for each variant's name and sector's number, how many it got of each type that the variant adds."""
    added = defaultdict[str | None, list[LocationType]](list)
    for kind in location_types():
        if kind.is_ever_placed:
            added[kind.variant].append(kind)
    # These types come last, so this places nearly all of the world's.
    locator = stages.location_source([kind for name, _ in placed for kind in added[name]])

    @functools.cache
    def by_sector(kind: LocationType) -> Counter[int]:
        rows = locator.rows_of(kind)
        return Counter(stages.sectors_at(rows["x"], rows["z"]).tolist())

    return [
        [{"name": kind.display_name, "prefab": kind.prefab, "count": by_sector(kind)[number]} for kind in added[name]]
        for name, number in placed
    ]


def placements_report(
    world: World, settings: SpawnSettings, only: Collection[str] = (), *, count_locations: bool = True
) -> Record:
    """Return a world's placements and the variants that it lacks: all of them, or only those of some names."""
    stages, rows = world.stages, [row for row in placement_rows(world) if not only or row["variant"] in only]
    start_x, start_z = stages.start
    for row in rows:
        x, z = row["walk_to"] or row["go_to"]
        row["start_distance_m"] = math.hypot(x - start_x, z - start_z)
        row["start_direction"] = direction_of(x - start_x, z - start_z)
        row["locations"] = None
    if count_locations and not stages.lost_save:
        for row, counts in zip(rows, location_counts(stages, [(r["variant"], r["sector"]) for r in rows]), strict=True):
            row["locations"] = counts
    return world_header(world) | {
        "sector_count": len(world.sectors),
        "placements": rows,
        "missing": [name for name in world.missing_variants if not only or name in only],
        "variants": variant_table_report(world.variant_table, settings, only)["variants"],
    }


def sector_outline(stages: Stages, number: int, cells: tuple[Array, Array], settings: SpawnSettings) -> Record:
    """Return the star odds of a sector, and the border of some of its rows and columns."""
    multiplier = float(stages.star_multipliers[number])
    return {
        "sector": number,
        "variants": [variant.name for variant in stages.variants_by_sector[number]],
        "star_multiplier": multiplier,
        "star_odds": star_odds(multiplier, settings),
        "rings": polygon(*cells),
    }


def outlines_report(world: World, settings: SpawnSettings) -> Record:
    """Return the border and the star odds of every sector that has a variant."""
    stages = world.stages
    by_sector = cells_of(world.sector_grid, stages.variants_by_sector).items()
    return world_header(world) | {"sectors": [sector_outline(stages, *own, settings) for own in by_sector]}
