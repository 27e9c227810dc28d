"""A whole search question, refused at once if the game's rules make it impossible. Runs without numba."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from worldgen.base.checks import whole_number
from worldgen.base.errors import InputError
from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.grid import CELL_HA, CELL_M, WORLD_RADIUS_M
from worldgen.game.rings import NEAREST_M
from worldgen.game.seeds import MAX_SEED, MIN_SEED, Seed
from worldgen.game.tables.locations import find_types
from worldgen.game.tables.variants import Variant, VariantTable, find_variant, load_variant_table, placing_of
from worldgen.seedsearch.conditions import BIOME, LOCATION, VARIANT, Condition, parse_condition

MAX_CONDITIONS = 40


def _nearest_centre_m(variant: Variant) -> float:
    """A sector that bends along its ring's inner limit has its centre inside that limit, by no more than this."""
    ring_m = min(NEAREST_M[biome] for biome in variant.biomes)
    half_angle = variant.edge_count[1] * CELL_M / 2 / ring_m if ring_m else math.pi
    return max(ring_m * math.cos(min(half_angle, math.pi / 2)), 0.0)


def _variant_obstacle(condition: Condition, variant: Variant) -> str | None:
    most_ha = (variant.edge_count[1] ** 2 / 8 + variant.edge_count[1]) * CELL_HA  # A diamond encloses the most.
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
    kinds = [kind for kind in find_types(condition.name) if kind.zone_kind != "none"]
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


def _is_in_every_world(condition: Condition) -> bool:
    if condition.kind == LOCATION:
        return any(kind.role for kind in find_types(condition.name))
    return condition.kind == BIOME


@dataclass(frozen=True)
class Query:
    """All that decides which hits a search gives, and in which order."""

    want: tuple[Condition, ...]
    avoid: tuple[Condition, ...]
    worldgen_version: int
    exhaustive: bool
    start: int
    table: VariantTable

    @classmethod
    def of(
        cls,
        want: Iterable[str] | str,
        avoid: Iterable[str] | str,
        worldgen_version: int,
        exhaustive: bool,
        start: int,
        table: VariantTable,
    ) -> "Query":
        """Parse and check a user's question."""
        texts = [[given] if isinstance(given, str) else list(given) for given in (want, avoid)]
        if not 0 < sum(map(len, texts)) <= MAX_CONDITIONS:
            raise InputError(f'give 1 to {MAX_CONDITIONS} conditions, such as --want "Fortress Mountain within 2500"')
        wanted, avoided = (tuple(dict.fromkeys(parse_condition(text, table) for text in part)) for part in texts)
        first = Seed.of(whole_number(start, "the start", MIN_SEED, MAX_SEED), worldgen_version)
        query = cls(wanted, avoided, first.worldgen_version, bool(exhaustive), first.value, table)
        query._refuse_the_impossible()
        return query

    def _obstacle(self, condition: Condition) -> str | None:
        for avoided in self.avoid:
            if condition.implies(avoided):
                return f"'{avoided}' is avoided"
        if condition.kind == LOCATION:
            return _location_obstacle(condition)
        if condition.kind == VARIANT:
            return _variant_obstacle(condition, find_variant(self.table, condition.name))
        return _biome_obstacle(condition, Biome.from_name(condition.name))

    def _refuse_the_impossible(self) -> None:
        for condition in self.want:
            if obstacle := self._obstacle(condition):
                raise InputError(f"no world can have '{condition}': {obstacle}")
        for condition in self.avoid:
            if condition == Condition(condition.kind, condition.name) and _is_in_every_world(condition):
                raise InputError(f"every world has {condition.name}; say how near it must not be, with 'within'")

    def record(self) -> dict[str, Any]:
        """Return the query as plain data, equal for equal queries."""
        placing = [placing_of(variant) for variant in self.table]
        changed = self.table != load_variant_table()
        return {
            "want": sorted(map(str, self.want)),
            "avoid": sorted(map(str, self.avoid)),
            "worldgen_version": self.worldgen_version,
            "exhaustive": self.exhaustive,
            "start": self.start,
            "variant_table": hashlib.sha256(repr(placing).encode()).hexdigest()[:16] if changed else None,
        }
