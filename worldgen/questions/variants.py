"""`variants`: where a world has its variants, and which are worth a trip."""

import functools
import math
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, structs

from worldgen.context.context import Context
from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.positions import Position, direction_of
from worldgen.game.tables.locations import LocationType, location_types
from worldgen.game.tables.variants import Variant
from worldgen.game.travel import ReachName
from worldgen.guide.entries import GuideEntry, entries_together, keeping
from worldgen.guide.trips import best_trips
from worldgen.guide.uses import Use, best_first
from worldgen.questions.requests.world import VariantsRequest
from worldgen.questions.variant_table import VariantRule, chosen_variants, rules_of
from worldgen.stages.reach import Way


class LocationCount(Struct, frozen=True):
    """How many locations of one type a sector got from its variant."""

    name: str
    prefab: str
    count: int


class PlacementRow(Struct, frozen=True):
    """One variant on one sector. Under fog, all that tells of the whole sector is None."""

    variant: str
    sector: int
    biome: str
    centre: Position | None  # The sector's centre as the game computes it. It can lie outside the sector.
    distance_m: float | None  # From (0, 0) to `centre`.
    area_ha: float | None  # All of the sector's 12 m cells.
    land_ha: float | None  # The cells at or above sea level.
    go_to: Position  # A point well inside the sector, on dry land if the sector has any.
    star_multiplier: float  # This variant's factor on the chance of each star.
    sector_star_multiplier: float  # The product of the factors of all variants on the sector.
    walkable: bool | None  # Whether any of the sector is within a walk of the origin.
    reach: ReachName | None
    swim_m: int | None
    walk_to: Position | None  # A point in the sector to walk to.
    start_distance_m: float  # From the origin to `walk_to`, or else to `go_to`.
    start_direction: str  # From the origin to `walk_to`, or else to `go_to`.
    # One for each location type that the variant adds. None if the save cannot be read.
    locations: tuple[LocationCount, ...] | None


class Area(Struct, frozen=True):
    """One sector with all its variants. Under fog, its land and locations are None, and reach is over clear ground."""

    sector: int
    variants: tuple[str, ...]
    biome: str
    x: float  # Its placements' `walk_to`, or else their `go_to`.
    z: float  # Its placements' `walk_to`, or else their `go_to`.
    distance_m: float
    direction: str
    reach: ReachName | None
    swim_m: int | None
    land_ha: float | None
    star_multiplier: float
    uses: tuple[Use, ...]  # For the page.
    locations: tuple[LocationCount, ...] | None
    good_for: tuple[str, ...] = ()  # In words that may change.


class Trip(Struct, frozen=True):
    """One of the `areas` that is worth going to. The texts say why, and how to get there."""

    sector: int
    title: str = ""
    way: str = ""
    reasons: tuple[str, ...] = ()
    beware: str | None = None


class Placements(Struct, frozen=True):
    """A world's variants."""

    origin: Position
    sector_count: int | None
    placements: tuple[PlacementRow, ...]  # In the table's order.
    missing: tuple[str, ...]  # The variants that the world lacks. Empty under fog.
    variants: tuple[VariantRule, ...]
    areas: tuple[Area, ...]  # The nearest first.
    nearest: dict[str, int]  # The number of each variant's nearest sector.
    trips: tuple[Trip, ...]  # The best first.
    method: str = ""  # How far the guide can be trusted.


def location_counts(known: KnownWorld, placed: Sequence[tuple[Variant, int]]) -> list[tuple[LocationCount, ...] | None]:
    """Return what each variant on a sector got of the types that it adds. That is unknown under fog."""
    stages, names = known.stages, {variant.name for variant, _ in placed}
    if stages.locations_error or not known.is_whole:
        return [None] * len(placed)
    added = [it for it in location_types() if it.variant in names and it.is_ever_placed]
    source = stages.location_source(added)  # These types come last, so this places nearly all of the world's.

    @functools.cache
    def by_sector(location_type: LocationType) -> Counter[int]:
        rows = source.rows_of(location_type)
        return Counter(stages.sectors_at(rows["x"], rows["z"]).tolist())

    return [
        tuple(
            LocationCount(it.display_name, it.prefab, by_sector(it)[number])
            for it in added
            if it.variant == variant.name
        )
        for variant, number in placed
    ]


def placement_rows(
    known: KnownWorld, placed: Sequence[tuple[Variant, int]], origin: Position, *, count_locations: bool = False
) -> tuple[PlacementRow, ...]:
    """Return some known variants on their sectors, as seen from an origin."""
    reach, is_whole, rows = known.reach_from(origin), known.is_whole, []
    counts = location_counts(known, placed) if count_locations else [None] * len(placed)
    sectors = {number: known.cells_of_sector(number) for _, number in placed}
    ways = {number: (reach.to_sector(it), reach.walk_to(it)) for number, it in sectors.items() if is_whole}
    for (variant, number), locations in zip(placed, counts, strict=True):
        sector, (way, walk_to) = sectors[number], ways.get(number, (Way(None, None), None))
        x, z = walk_to or sector.go_to
        row = PlacementRow(
            variant=variant.name,
            sector=number,
            biome=sector.biome.display_name,
            centre=sector.centre if is_whole else None,
            distance_m=sector.distance_m if is_whole else None,
            area_ha=sector.size_ha if is_whole else None,
            land_ha=sector.land_ha if is_whole else None,
            go_to=sector.go_to,
            star_multiplier=variant.star_multiplier,
            sector_star_multiplier=float(known.stages.star_multipliers[number]),
            walkable=way.reach == "walk" if is_whole else None,
            reach=way.reach,
            swim_m=way.swim_m,
            walk_to=walk_to,
            start_distance_m=math.dist(origin, (x, z)),
            start_direction=direction_of(x - origin[0], z - origin[1]),
            locations=locations,
        )
        rows.append(row)
    return tuple(rows)


def entries_of_sector(known: KnownWorld, number: int, counts: Sequence[LocationCount]) -> tuple[GuideEntry, ...]:
    """Return the entries of a known sector's variants. If it got none of a location, it is not good for that."""
    stages, lacking = known.stages, {it.name for it in counts} - {it.name for it in counts if it.count}
    variants, biome = tuple(stages.variants_of(number)), stages.sectors[number].biome
    entries = entries_together(variants, biome, known.settings, stages.table)
    return tuple(keeping(entry, lambda use: use.name not in lacking) for entry in entries)


def _area(known: KnownWorld, rows: Sequence[PlacementRow], origin: Position) -> Area:
    first, counts = rows[0], [count for row in rows for count in row.locations or ()]
    x, z = first.walk_to or first.go_to
    way = Way(first.reach, first.swim_m) if known.is_whole else known.reach_from(origin).at(x, z)
    return Area(
        sector=first.sector,
        variants=tuple(row.variant for row in rows),
        biome=first.biome,
        x=x,
        z=z,
        distance_m=first.start_distance_m,
        direction=first.start_direction,
        reach=way.reach,
        swim_m=way.swim_m,
        land_ha=first.land_ha,
        star_multiplier=first.sector_star_multiplier,
        uses=best_first(use for entry in entries_of_sector(known, first.sector, counts) for use in entry.uses),
        locations=None if first.locations is None else tuple(counts),
    )


def answer(context: Context, request: VariantsRequest) -> Placements:
    known, variants = context.known, chosen_variants(context, request.names)
    _ = known.stages.height_grid  # Reach needs all heights. Sectors are quicker once those are known.
    origin, chosen = request.origin_in(context), {variant.name for variant in variants}
    sectors = {number for variant, number in known.assignments if variant.name in chosen}
    placed = [(variant, number) for variant, number in known.assignments if number in sectors]
    rows = placement_rows(known, placed, origin, count_locations=request.count_locations)
    lying_in = dict[str, Biome]()
    for variant, number in placed:
        lying_in[variant.name] = lying_in.get(variant.name, Biome(0)) | known.stages.sectors[number].biome
    rules = rules_of(
        context, [it for it in variants if known.is_whole or request.names or it.name in lying_in], lying_in
    )
    if not known.is_whole:  # No hidden variant is named at all.
        present = chosen & lying_in.keys()
        rules = tuple(
            structs.replace(it, incompatible=tuple(filter(present.__contains__, it.incompatible))) for it in rules
        )
    by_sector = {number: list[PlacementRow]() for number in sorted(sectors)}
    for row in rows:
        by_sector[row.sector].append(row)
    areas = sorted(
        (_area(known, of_sector, origin) for of_sector in by_sector.values()), key=lambda area: area.distance_m
    )
    lands_ha = [known.cells_of_sector(area.sector).land_ha for area in areas]
    return Placements(
        origin=origin,
        sector_count=len(known.stages.sectors) if known.is_whole else None,
        placements=tuple(row for row in rows if row.variant in chosen),
        missing=tuple(variant.name for variant in variants if known.is_whole and variant.name not in lying_in),
        variants=rules,
        areas=tuple(areas),
        nearest={name: area.sector for area in reversed(areas) for name in area.variants if name in chosen},
        trips=() if request.names else tuple(Trip(it.sector) for it in best_trips(areas, lands_ha, known.settings)),
    )
