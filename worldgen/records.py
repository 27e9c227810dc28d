"""The answers as plain data, ready for JSON. Their field names are part of the public interface."""

import math
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from worldgen.game.grid import SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import LANDMARKS
from worldgen.game.tables.spawns import find_creature
from worldgen.game.tables.variants import Variant, VariantTable, load_variant_table
from worldgen.game.tables.vegetation import vegetation_changes
from worldgen.game.version import GAME_VERSION
from worldgen.saves.finding import file_name
from worldgen.saves.metadata import SavedWorld
from worldgen.spawn.lists import describe_lists
from worldgen.spawn.odds import star_odds

if TYPE_CHECKING:
    from worldgen.world import World

Record = dict[str, Any]

_NEARBY_M = 500


def header(seed: Seed) -> Record:
    """Return the fields with which every answer about a world begins."""
    described = {"text": seed.text, "int": seed.value, "worldgen_version": seed.worldgen_version}
    return {"seed": described, "game_version": GAME_VERSION}


def world_header(seed: Seed, table: VariantTable) -> Record:
    """Return the same, for an answer that depends on the variant table."""
    return header(seed) | {"changed_variant_table": table != load_variant_table()}


def saved_world(world: SavedWorld) -> Record:
    """Return what a world's file says."""
    return {
        "name": file_name(world.path),
        "seed": {"text": world.seed_text, "int": world.seed, "worldgen_version": world.worldgen_version},
        "file_version": world.file_version,
        "made_before_1_0": world.made_before_1_0,
        "settings": asdict(world.settings),
        "fire_hazards": world.fire_hazards,
        "warnings": world.warnings,
        "path": str(world.path),
    }


def variant_rules(table: VariantTable, settings: SpawnSettings) -> Record:
    """Return all variants, with no world."""
    return {"game_version": GAME_VERSION, "variants": [_variant_rule(variant, settings) for variant in table]}


def _variant_rule(variant: Variant, settings: SpawnSettings) -> Record:
    """Return how a variant is placed in any world, and what it does there."""
    lists = describe_lists(variant.biomes, [variant], replace(settings, defeated=["all"]), variant.star_multiplier)
    return {
        "name": variant.name,
        "enabled": variant.enabled,
        "biomes": [biome.display_name for biome in variant.biomes],
        "min_count": variant.min_count,
        "max_count": variant.max_count,
        "chance": variant.chance,
        "min_distance_m": variant.min_distance_m,
        "edge_count": {"min": variant.edge_count[0], "below": variant.edge_count[1]},
        "incompatible": list(variant.incompatible),
        "star_multiplier": variant.star_multiplier,
        "star_odds": star_odds(variant.star_multiplier, settings),
        "spawns": [asdict(spawn) for spawn in lists.spawns if spawn.source == variant.name],
        "cannot_spawn": [asdict(spawn) for spawn in lists.cannot_spawn if spawn.source == variant.name],
        "blocked": [asdict(spawn) for spawn in lists.blocked],
        "blocked_weather": variant.blocked_weather,
        "vegetation": [asdict(change) for change in vegetation_changes(variant.biomes, [variant])],
    }


def placements(world: "World") -> Record:
    """Return every placement of a world, and the variants that it lacks."""
    from worldgen.variants.cells import cells_of
    from worldgen.world import stages_of
    from worldgen.world.reach import REACH_NAMES, WALK, walk_to

    cells = cells_of(world.sector_grid, {placement.sector for placement in world.placements})
    listed = []
    for placement in world.placements:
        rows, columns = cells[placement.sector]
        land = world.height_grid[rows, columns] >= SEA_LEVEL_M
        reach = int(stages_of(world).reach_grid[rows, columns][land].max(initial=0))
        more = {
            "biome": placement.biome.display_name,
            "sector_star_multiplier": world.star_multiplier(*placement.go_to),
            "walkable": reach == WALK,
            "reach": REACH_NAMES[reach],
            "walk_to": walk_to(stages_of(world).reach_grid, rows, columns, placement.go_to),
        }
        listed.append(asdict(placement) | more)
    return {"sector_count": len(world.sectors), "placements": listed, "missing": list(world.missing_variants)}


def locations(world: "World", *names: str) -> list[Record]:
    """Return locations in the order placed, each with its distance from the start temple and how to get there."""
    from worldgen.world import stages_of

    temple = stages_of(world).start
    return [
        vars(location)
        | {"distance_m": math.dist(temple, (location.x, location.z)), "reach": world.reach(location.x, location.z)}
        for location in world.locations(*names)
    ]


def _nearest_landmarks(world: "World", x: float, z: float) -> list[Record]:
    rows: list[Record] = [
        vars(found) | {"distance_m": math.dist((x, z), (found.x, found.z))} for found in world.locations(LANDMARKS)
    ]
    nearest: dict[str, Record] = {}
    for row in sorted(rows, key=lambda row: row["distance_m"]):
        nearest.setdefault(row["name"], row)
    return list(nearest.values())


def _nearby_variants(world: "World", x: float, z: float) -> list[Record]:
    """Return the variants of other sectors that are close by, and the nearest of all and of those that raise stars."""
    from worldgen.planner.nearby import variants_near

    here = world.sector_at(x, z).number
    others = [nearby for nearby in variants_near(world, x, z) if nearby.sector != here]
    always = others[:1] + [nearby for nearby in others if nearby.star_multiplier > 1][:1]
    sectors = {nearby.sector for nearby in others if nearby.distance_m <= _NEARBY_M or nearby in always}
    return [asdict(nearby) for nearby in others if nearby.sector in sectors]


def point(world: "World", x: float, z: float, settings: SpawnSettings) -> Record:
    """Return what is known of one position."""
    from worldgen.spawn.place import spawns_at, zone_lists
    from worldgen.world import stages_of

    sector, height_m = world.sector_at(x, z), float(world.height(x, z))
    return {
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
        "zone_variants": [variant.name for variant in zone_lists(stages_of(world), x, z)[1]],
        "nearby_variants": _nearby_variants(world, x, z),
        "reach": world.reach(x, z),
        "locations": _nearest_landmarks(world, x, z),
        "settings": asdict(settings),
        **asdict(spawns_at(world, x, z, settings)),
        "vegetation": [
            asdict(change) for change in vegetation_changes(sector.biome, stages_of(world).variants_of(sector.number))
        ],
    }


def hunting(
    world: "World", creature: str, stars: int, settings: SpawnSettings, start: tuple[float, float], limit: int
) -> Record:
    """Return the best places for a creature."""
    from worldgen.spawn.hunting import Hunt
    from worldgen.world import stages_of

    name = find_creature(creature)[0].display_name
    hunt = Hunt(stages_of(world), name, stars, settings, start)
    places, on_foot = list(map(asdict, hunt.best(limit))), next(map(asdict, hunt.best(1, on_foot=True)), None)
    asked = {"creature": name, "stars": stars, "from": start, "settings": asdict(settings)}
    return {"accuracy": "estimate", **asked, "places": places, "best_on_foot": on_foot}
