"""Why the game's rules make a condition impossible. Such a search is refused at once, instead of running for ever."""

import math

from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.grid import CELL_HA, CELL_M, WORLD_RADIUS_M
from worldgen.game.rings import NEAREST_M
from worldgen.game.tables.locations import find_types
from worldgen.game.tables.variants import Variant, VariantTable, find_variant
from worldgen.seedsearch.query.conditions import BIOME, LOCATION, VARIANT, Condition


def _nearest_centre_m(variant: Variant) -> float:
    """A sector that bends along its ring's inner limit has its centre inside that limit, by no more than this."""
    ring_m = min(NEAREST_M[biome] for biome in variant.biomes)
    half_angle = variant.edge_count[1] * CELL_M / 2 / ring_m if ring_m else math.pi
    return max(ring_m * math.cos(min(half_angle, math.pi / 2)), 0.0)


def _variant_obstacle(condition: Condition, variant: Variant) -> str | None:
    # Of all shapes with so many edge cells, a diamond encloses the most.
    most_ha = (variant.edge_count[1] ** 2 / 8 + variant.edge_count[1]) * CELL_HA
    if not variant.enabled or variant.required_neighbour_mask:
        return "the variant table never places it"
    if condition.count > variant.max_count:
        return f"a world has at most {variant.max_count}"
    if condition.within_m <= variant.min_distance_m:
        return f"the game keeps it at least {variant.min_distance_m:,g} m from the centre"
    if condition.within_m < _nearest_centre_m(variant):
        return f"its biome begins {min(NEAREST_M[biome] for biome in variant.biomes):,g} m from the centre"
    return f"its sectors are never larger than {most_ha:.0f} ha" if condition.area_ha > most_ha else None


def _biome_obstacle(condition: Condition, biome: Biome) -> str | None:
    if condition.within_m <= NEAREST_M[biome]:
        return f"it begins {NEAREST_M[biome]:,g} m from the centre"
    if condition.walkable and biome in WHOLE_FLAGS:
        return "it has no land" if biome == Biome.OCEAN else "a moat always lies between it and the start"
    if biome in WHOLE_FLAGS and condition.count > 1:
        return "the game counts all of it as one sector"
    world_ha = math.pi * WORLD_RADIUS_M**2 / 10_000
    return "the whole world is smaller" if condition.count * max(condition.area_ha, CELL_HA) > world_ha else None


def _location_obstacle(condition: Condition) -> str | None:
    kinds = [kind for kind in find_types(condition.name) if kind.is_ever_placed]
    most = sum(kind.quantity for kind in kinds)
    if condition.count > most:
        return f"a world has at most {most}"
    if condition.walkable and all(not kind.biomes & ~WHOLE_FLAGS for kind in kinds):
        return "water always lies between it and the start"
    nearest_m = min(
        max(kind.origin_distance_m[0], kind.centre_distance_m[0], min(NEAREST_M[biome] for biome in kind.biomes))
        for kind in kinds
    )
    return f"the game keeps it at least {nearest_m:,g} m from the centre" if condition.within_m <= nearest_m else None


def obstacle_to(condition: Condition, table: VariantTable) -> str | None:
    """Return why no world can meet a condition, or None if one may."""
    if condition.kind == LOCATION:
        return _location_obstacle(condition)
    if condition.kind == VARIANT:
        return _variant_obstacle(condition, find_variant(table, condition.name))
    return _biome_obstacle(condition, Biome.from_name(condition.name))


def is_in_every_world(condition: Condition) -> bool:
    """Return whether every world has what a condition names, somewhere."""
    if condition.kind == LOCATION:
        return any(kind.role for kind in find_types(condition.name))
    return condition.kind == BIOME
