"""What `at` says of one position."""

import math
from collections.abc import Callable
from dataclasses import asdict

from worldgen.compiled.threads import side_by_side
from worldgen.game.grid import SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.locations import LANDMARKS, location_types
from worldgen.game.tables.resources import resources_of_biome
from worldgen.game.tables.vegetation import vegetation_changes
from worldgen.game.tables.weather import weather_shares
from worldgen.planner.find import nearest_of_each
from worldgen.planner.nearby_variants import variants_near
from worldgen.reports import effects
from worldgen.reports.headers import Record, world_header
from worldgen.reports.placements import location_counts
from worldgen.saves.save import Save
from worldgen.spawn.zone import spawns_at, zone_lists
from worldgen.stages import Stages
from worldgen.stages.reach import reach_fields
from worldgen.variants.sectors import Sector
from worldgen.world import World

_NEARBY_M = 500


def _nearest_landmarks(world: World, x: float, z: float) -> list[Record]:
    rows: list[Record] = [
        vars(found) | {"distance_m": math.dist((x, z), (found.x, found.z))} for found in world.locations(LANDMARKS)
    ]
    nearest: dict[str, Record] = {}
    for row in sorted(rows, key=lambda row: row["distance_m"]):
        nearest.setdefault(row["name"], row)
    return list(nearest.values())


def _nearby_variants(world: World, x: float, z: float) -> list[Record]:
    """Return the variants of other sectors that are close by, and the nearest of all and of those that raise stars."""
    here = world.sector_at(x, z).number
    others = [nearby for nearby in variants_near(world, x, z) if nearby.sector != here]
    always = others[:1] + [nearby for nearby in others if nearby.star_multiplier > 1][:1]
    sectors = {nearby.sector for nearby in others if nearby.distance_m <= _NEARBY_M} | {
        nearby.sector for nearby in always
    }
    return [asdict(nearby) for nearby in others if nearby.sector in sectors]


def sector_effects(stages: Stages, sector: Sector, *, count_locations: bool = True) -> Record:
    """Return what a sector's variants change of plants, locations and weather."""
    variants = stages.variants_of(sector.number)
    vegetation = [asdict(change) for change in vegetation_changes(sector.biome, variants)]
    locations = effects.location_changes(sector.biome, variants)
    counted = [(variant.name, sector.number) for variant in variants if count_locations and not stages.lost_save]
    got = [row for rows in location_counts(stages, counted) for row in rows]
    description = [
        *effects.vegetation_lines(vegetation),
        *effects.location_lines(locations, sector.biome),
        *effects.line(effects.LOCATIONS, "This sector got", [effects.counts_text(got)] if got else []),
        *effects.weather_lines(sector.biome, variants),
    ]
    return {
        "vegetation": vegetation,
        "location_changes": locations,
        "sector_locations": got,
        "weather": weather_shares(sector.biome, variants),
        "blocked_weather": list(dict.fromkeys(name for variant in variants for name in variant.blocked_weather)),
        "description": description,
    }


def _nearest_for_biome(world: World, x: float, z: float, save: Save | None) -> Record:
    """Return the nearest of each thing that players come to a position's biome for."""
    stages, biome = world.stages, world.biome(x, z)
    if stages.lost_save:
        return {"nearest": [], "nearest_accuracy": []}
    last = [kind for kind in location_types() if kind.biomes & biome and not kind.variant][-1]
    stages.location_source([last]).rows_of(last)  # The longest step, which need not wait until the sectors are known.
    findings = nearest_of_each(stages, resources_of_biome(biome), complex(x, z), save)
    return {"nearest": list(map(vars, findings.found)), "nearest_accuracy": list(map(vars, findings.accuracy))}


def ground_report(world: World, x: float, z: float, settings: SpawnSettings, *, count_locations: bool = True) -> Record:
    """Return the ground at a position, its variants, and what lives there."""
    stages, sector, height_m = world.stages, world.sector_at(x, z), float(world.height(x, z))
    _, zone_variants = zone_lists(stages, x, z)
    lists = asdict(spawns_at(world, x, z, settings))
    changes = sector_effects(stages, sector, count_locations=count_locations)
    return world_header(world) | {
        "x": x,
        "z": z,
        "in_world": math.hypot(x, z) <= WORLD_RADIUS_M,
        "biome": world.biome(x, z).display_name,
        "height": height_m,
        "altitude_m": height_m - SEA_LEVEL_M,
        "forest_factor": float(world.forest_factor(x, z)),
        "sector": sector.number,
        "sector_biome": sector.biome.display_name,
        "variants": list(world.variants_at(x, z)),
        "star_multiplier": world.star_multiplier(x, z),
        "zone_variants": [variant.name for variant in zone_variants],
        **reach_fields(world.widest_swim(x, z)),
        "settings": asdict(settings),
        **lists,
        **changes,
        "description": [*effects.idle_lines(lists), *changes["description"]],
    }


def neighbours_report(world: World, x: float, z: float) -> Record:
    """Return the variants and the landmarks that lie nearest to a position."""
    landmarks = [] if world.stages.lost_save else _nearest_landmarks(world, x, z)
    return {"nearby_variants": _nearby_variants(world, x, z), "locations": landmarks}


def point_report(
    world: World,
    x: float,
    z: float,
    settings: SpawnSettings,
    save: Save | None = None,
    early: Callable[[Record], object] = id,
) -> Record:
    """Return what is known of one position. `early` is given all but the nearest things to find, which take longest."""
    _ = world.stages.height_grid  # The reach needs all heights. Sectors are quicker once those are known.

    def all_but_nearest() -> Record:
        report = ground_report(world, x, z, settings) | neighbours_report(world, x, z)
        early(report)
        return report

    report, nearest = side_by_side(all_but_nearest, lambda: _nearest_for_biome(world, x, z, save))
    return report | nearest
