"""`at`: all about one position."""

import math
from dataclasses import dataclass

from msgspec import Struct

from worldgen.compiled.threads import side_by_side
from worldgen.context.context import Context
from worldgen.context.known_world import HIDDEN, KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import resolve_types
from worldgen.game.coordinates import checked_point, checked_points
from worldgen.game.grid import SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.positions import Position
from worldgen.game.tables.locations import LANDMARKS, Location, location_types
from worldgen.game.tables.resources import resources_of_biome
from worldgen.game.tables.vegetation import VegetationChange, vegetation_changes
from worldgen.game.tables.weather import weather_shares
from worldgen.game.travel import ReachName
from worldgen.guide.entries import GuideEntry
from worldgen.planner.find import Found, find, place_finder
from worldgen.planner.nearby_variants import NearbyVariant, variants_near
from worldgen.planner.placed_things import SearchArea
from worldgen.questions.requests.world import PointRequest
from worldgen.questions.variant_table import Effect, LocationChange, location_changes
from worldgen.questions.variants import LocationCount, entries_of_sector, location_counts
from worldgen.spawn.lists import SpawnLists
from worldgen.stages import Stages
from worldgen.terrain import points
from worldgen.variants.sectors import Sector
from worldgen.vegetation.accuracy import Accuracy

_NEARBY_M = 500


@dataclass(frozen=True, kw_only=True)
class NearestLandmark(Location):
    distance_m: float


@dataclass(frozen=True)
class SectorEffects:
    """A sector's variants, and what they change of plants, locations and weather."""

    sector: int
    sector_biome: str  # Within 12 m of a border, this can differ from `biome`.
    variants: tuple[str, ...]
    star_multiplier: float
    vegetation: tuple[VegetationChange, ...]
    location_changes: tuple[LocationChange, ...]
    sector_locations: tuple[LocationCount, ...]  # How many of its variants' locations this sector got.
    weather: dict[str, float]  # Each weather's share of the time.
    blocked_weather: tuple[str, ...]  # The weathers that the variants block.
    guide: tuple[GuideEntry, ...]  # One for each of the sector's variants.


@dataclass(frozen=True)
class Point(SpawnLists, SectorEffects):
    """A position that is not under fog. Reach is from the origin, and all distances are from the position."""

    x: float
    z: float
    in_world: bool
    biome: str
    height: float  # The game's y.
    altitude_m: float  # Above sea level.
    forest_factor: float  # Lower is denser. Below 1.15 is forest.
    origin: Position
    reach: ReachName | None
    swim_m: int | None
    settings: SpawnSettings
    zone_variants: tuple[str, ...]  # The variants whose spawn lists reach this zone.
    near_fog: bool  # Whether fog hides a corner of the zone. Its spawn lists may then differ.
    # The variants within 500 m, the nearest one, and the nearest one that raises stars.
    nearby_variants: tuple[NearbyVariant, ...]
    locations: tuple[NearestLandmark, ...]  # The nearest of each landmark.
    nearest: tuple[Found, ...]  # The nearest of each thing that this biome is visited for.
    nearest_accuracy: tuple[Accuracy, ...]
    description: tuple[Effect, ...] = ()  # What the variants do, in words that may change.
    under_fog: bool = False


class HiddenPoint(Struct, frozen=True):
    """A position under fog."""

    x: float
    z: float
    under_fog: bool = True


def sector_effects(known: KnownWorld, sector: Sector) -> SectorEffects:
    """Return what the variants of a known sector change."""
    variants = known.stages.variants_of(sector.number)
    by_variant = location_counts(known, [(variant, sector.number) for variant in variants])
    counts = tuple(count for of_variant in by_variant for count in of_variant or ())
    return SectorEffects(
        sector=sector.number,
        sector_biome=sector.biome.display_name,
        variants=known.variant_names(sector),
        star_multiplier=float(known.stages.star_multipliers[sector.number]),
        vegetation=tuple(vegetation_changes(sector.biome, variants)),
        location_changes=location_changes(sector.biome, variants),
        sector_locations=counts,
        weather=weather_shares(sector.biome, variants),
        blocked_weather=tuple(dict.fromkeys(name for variant in variants for name in variant.blocked_weather)),
        guide=entries_of_sector(known, sector.number, counts),
    )


def _nearest_landmarks(known: KnownWorld, point: Position) -> tuple[NearestLandmark, ...]:
    landmarks = [] if known.stages.locations_error else known.locations(resolve_types(LANDMARKS))
    nearest: dict[str, NearestLandmark] = {}
    for landmark in sorted(landmarks, key=lambda it: math.dist(point, (it.x, it.z))):
        row = NearestLandmark(**vars(landmark), distance_m=math.dist(point, (landmark.x, landmark.z)))
        nearest.setdefault(landmark.name, row)
    return tuple(nearest.values())


def _nearby_variants(known: KnownWorld, point: Position, here: Sector) -> tuple[NearbyVariant, ...]:
    """Return the variants of other sectors that are close by, the nearest of all, and the nearest that raises stars."""
    others = [nearby for nearby in variants_near(known, *point) if nearby.sector != here.number]
    close = [nearby for nearby in others if nearby.distance_m <= _NEARBY_M]
    sectors = {nearby.sector for nearby in close + others[:1] + [it for it in others if it.star_multiplier > 1][:1]}
    return tuple(nearby for nearby in others if nearby.sector in sectors)


def _place_locations_of(stages: Stages, biome: Biome) -> None:
    """Place what the nearest things will need. That is the longest step, and the rest can be done beside it."""
    last = [it for it in location_types() if it.biomes & biome and not it.variant][-1]
    stages.location_source([last]).rows_of(last)


def _nearest_resources(
    known: KnownWorld, point: Position, biome: Biome, origin: Position
) -> tuple[tuple[Found, ...], tuple[Accuracy, ...]]:
    finder = place_finder(known)
    findings = find(finder, finder.resolve(resources_of_biome(biome)), SearchArea(point), each=1, reach_from=origin)
    return findings.found, findings.accuracy


def answer(context: Context, request: PointRequest) -> Point | HiddenPoint:
    known, point = context.known, checked_point(request.x, request.z)
    stages, arrays = known.stages, checked_points(*point)
    if not known.is_ground_known(*point):
        return HiddenPoint(request.x, request.z)
    _ = stages.height_grid  # The reach needs all heights. Sectors are quicker once those are known.
    origin, biome = request.origin_in(context), stages.biome_at(*point)
    finds_nearest = request.nearest and not stages.locations_error
    parts, _ = side_by_side(
        lambda: (
            sector_effects(known, stages.sector_at(*point)),
            known.reach_from(origin).at(*point),
            _nearby_variants(known, point, stages.sector_at(*point)),
            known.spawn_lists_at(*point),
            _nearest_resources(known, point, biome, origin) if finds_nearest else ((), ()),
        ),
        lambda: _place_locations_of(stages, biome) if finds_nearest else None,
    )
    effects, way, nearby, (lists, zone_variants), (nearest, accuracy) = parts
    height_m = float(stages.ground_at(*arrays).height_m)
    return Point(
        **vars(effects),
        **vars(lists),
        x=request.x,
        z=request.z,
        in_world=math.hypot(*point) <= WORLD_RADIUS_M,
        biome=biome.display_name,
        height=height_m,
        altitude_m=height_m - SEA_LEVEL_M,
        forest_factor=float(points.forest_at(*arrays)),
        origin=origin,
        reach=way.reach,
        swim_m=way.swim_m,
        settings=context.settings,
        zone_variants=tuple(variant.name for variant in zone_variants),
        near_fog=HIDDEN in known.corners_at(*point),
        nearby_variants=nearby,
        locations=_nearest_landmarks(known, point),
        nearest=nearest,
        nearest_accuracy=accuracy,
    )
