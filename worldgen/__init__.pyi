# The public names. This is the only list of them: `__init__.py` reads it, and so do type checkers.

from .api.costs import building_cost as building_cost
from .api.files import draw_guide as draw_guide, draw_map as draw_map, export_world as export_world, share as share
from .api.nature import (
    hunt as hunt,
    simulate_spawns as simulate_spawns,
    spawns_at as spawns_at,
    variants_near as variants_near,
    zone_vegetation as zone_vegetation,
)
from .api.pictures import (
    draw_comparison as draw_comparison,
    draw_fire as draw_fire,
    draw_repair as draw_repair,
    draw_stability as draw_stability,
)
from .api.plans import find as find, route as route, route_to as route_to, sites as sites
from .api.questions import ask as ask
from .api.saves import (
    Save as Save,
    building_site as building_site,
    check_save_stars as check_save_stars,
    describe_save as describe_save,
    read_base as read_base,
    read_save as read_save,
)
from .api.weather import draw_forecast as draw_forecast, forecast as forecast
from .api.worldless import (
    check_star_rates as check_star_rates,
    check_tally as check_tally,
    compare as compare,
    presets as presets,
    search as search,
    survey as survey,
    survey_worlds as survey_worlds,
)
from .base.errors import InputError as InputError
from .building.blueprint import read_blueprint as read_blueprint
from .building.cost import Cost as Cost, Supply as Supply
from .building.fall_causes import Advice as Advice
from .building.fire.areas import EffectArea as EffectArea, Exposure as Exposure
from .building.fire.check import FireReport as FireReport, check_fire as check_fire
from .building.fire.conditions import FireConditions as FireConditions
from .building.fire.fireplaces import Fireplace as Fireplace
from .building.fire.fuel import fuel_after as fuel_after
from .building.fire.spread import Blame as Blame, Chance as Chance, PieceRisk as PieceRisk, Spread as Spread
from .building.material_limits import MaterialLimits as MaterialLimits, Span as Span, material_limits as material_limits
from .building.model import Building as Building, Piece as Piece, Unmodelled as Unmodelled
from .building.repair.post import Post as Post
from .building.repair.repair import Repair as Repair, repair_building as repair_building
from .building.stability import (
    PieceSupport as PieceSupport,
    Stability as Stability,
    SupportStep as SupportStep,
    Sweep as Sweep,
    check_stability as check_stability,
)
from .building.writing import write_blueprint as write_blueprint
from .exports.plans import csv_text as csv_text, pinnacle_bytes as pinnacle_bytes, waypoint_text as waypoint_text
from .game.biomes import Biome as Biome
from .game.modifier_keys import Modifiers as Modifiers
from .game.modifiers import SpawnSettings as SpawnSettings
from .game.pin_files import read_pins as read_pins
from .game.pins import Pin as Pin
from .game.seeds import seed_to_int as seed_to_int, seed_to_text as seed_to_text
from .game.tables.locations import Location as Location
from .game.tables.variant_file import load_variant_table as load_variant_table
from .game.tables.variants import Variant as Variant
from .game.tables.vegetation import VegetationChange as VegetationChange
from .game.version import GAME_VERSION as GAME_VERSION
from .planner.directions import Direction as Direction
from .planner.find import Findings as Findings, Found as Found
from .planner.hazards import Crossing as Crossing
from .planner.hunt import Lair as Lair, Place as Place
from .planner.legs import Leg as Leg
from .planner.nearby_variants import NearbyVariant as NearbyVariant
from .planner.route import Route as Route, Stop as Stop
from .planner.site_records import BaseSite as BaseSite, SiteRanking as SiteRanking
from .planner.voyage_times import Departure as Departure
from .questions.compare import SeedComparison as SeedComparison
from .questions.save import SaveSummary as SaveSummary, Trader as Trader
from .questions.survey import (
    LandmarkStatistics as LandmarkStatistics,
    Quantiles as Quantiles,
    Survey as Survey,
    VariantStatistics as VariantStatistics,
)
from .saves.bases import Base as Base
from .saves.creating import create_world as create_world
from .saves.explored import ExploredArea as ExploredArea, explored_area as explored_area
from .saves.locate import list_worlds as list_worlds, read_world as read_world
from .saves.metadata import SavedWorld as SavedWorld
from .saves.player_objects import (
    Bed as Bed,
    Portal as Portal,
    TamedAnimal as TamedAnimal,
    Tombstone as Tombstone,
    Vehicle as Vehicle,
)
from .saves.stock import Stock as Stock
from .seedsearch.query.presets import Preset as Preset
from .seedsearch.results import (
    ConditionResult as ConditionResult,
    Hit as Hit,
    LandmarkFigures as LandmarkFigures,
    Match as Match,
    NearestMiss as NearestMiss,
    Progress as Progress,
    ScorePart as ScorePart,
    SearchResult as SearchResult,
    SeedFigures as SeedFigures,
    VariantFigures as VariantFigures,
)
from .spawn.lists import Spawn as Spawn, SpawnLists as SpawnLists
from .spawn.odds import star_odds as star_odds
from .spawn.simulation import SpawnCount as SpawnCount, Stay as Stay
from .spawn.star_reports import (
    MultiplierFit as MultiplierFit,
    SaveStarReport as SaveStarReport,
    StarCheck as StarCheck,
    StarGroup as StarGroup,
    StarReport as StarReport,
    TallyReport as TallyReport,
)
from .terrain.waters import Rivers as Rivers
from .variants.sector_cells import Placement as Placement
from .variants.sectors import Sector as Sector
from .vegetation.accuracy import Accuracy as Accuracy
from .vegetation.zone import Growth as Growth, ZoneVegetation as ZoneVegetation
from .weather.forecast import (
    FairWind as FairWind,
    Forecast as Forecast,
    LocalWeather as LocalWeather,
    Spell as Spell,
    WeatherPeriod as WeatherPeriod,
    WindPeriod as WindPeriod,
)
from .world.world import Sample as Sample, World as World

__version__: str
