"""What `variants` says of a world, and the outlines that the web map draws."""

from collections.abc import Collection
from dataclasses import asdict

from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.modifiers import SpawnSettings
from worldgen.reports.headers import Record, world_header
from worldgen.spawn.odds import star_odds
from worldgen.variants.cells import cells_of
from worldgen.variants.outlines import polygon
from worldgen.world import World, stages_of
from worldgen.world.reach import BOAT, REACH_NAMES, WALK, walk_to


def placement_rows(world: World) -> list[Record]:
    """Return every placement, with how to get there."""
    cells = cells_of(world.sector_grid, {placement.sector for placement in world.placements})
    reach_grid, listed = stages_of(world).reach_grid, []
    for placement in world.placements:
        rows, columns = cells[placement.sector]
        land = world.height_grid[rows, columns] >= SEA_LEVEL_M
        reach = int(reach_grid[rows, columns][land].max(initial=BOAT))
        more = {
            "biome": placement.biome.display_name,
            "sector_star_multiplier": world.star_multiplier(*placement.go_to),
            "walkable": reach == WALK,
            "reach": REACH_NAMES[reach],
            "walk_to": walk_to(reach_grid, rows, columns, placement.go_to),
        }
        listed.append(asdict(placement) | more)
    return listed


def placements_report(world: World, only: Collection[str] = ()) -> Record:
    """Return a world's placements and the variants that it lacks: all of them, or only those of some names."""
    return world_header(world) | {
        "sector_count": len(world.sectors),
        "placements": [row for row in placement_rows(world) if not only or row["variant"] in only],
        "missing": [name for name in world.missing_variants if not only or name in only],
    }


def outlines_report(world: World, settings: SpawnSettings) -> Record:
    """Return the border and the star odds of every sector that has a variant."""
    stages, sectors = stages_of(world), []
    for number, (rows, columns) in cells_of(world.sector_grid, stages.carried).items():
        multiplier = float(stages.star_multipliers[number])
        sector = {
            "sector": number,
            "variants": [variant.name for variant in stages.carried[number]],
            "star_multiplier": multiplier,
            "star_odds": star_odds(multiplier, settings),
            "rings": polygon(rows, columns),
        }
        sectors.append(sector)
    return world_header(world) | {"sectors": sectors}
