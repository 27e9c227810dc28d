"""Valheim 1.0 worlds from their seed, bit for bit. The names in `__all__` are the public interface.

They are imported on first use, so that the command line starts without numba.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from worldgen.biome import Biome
    from worldgen.building.blueprint import read_blueprint
    from worldgen.building.model import Building, Piece, Unmodelled
    from worldgen.building.spans import MaterialLimits, Span, material_limits
    from worldgen.building.stability import PieceSupport, Stability, SupportStep, Sweep, check_stability
    from worldgen.errors import InputError
    from worldgen.export import export_world
    from worldgen.fire.areas import EffectArea, Exposure
    from worldgen.fire.conditions import FireConditions
    from worldgen.fire.fireplaces import Fireplace
    from worldgen.fire.fuel import fuel_after
    from worldgen.fire.report import FireReport, check_fire
    from worldgen.fire.spread import Blame, Chance, PieceRisk, Spread
    from worldgen.locations.table import Location
    from worldgen.nearby import NearbyVariant, variants_near
    from worldgen.placements import Placement
    from worldgen.render.fire import draw_fire
    from worldgen.render.map import draw_map
    from worldgen.render.stability import draw_stability
    from worldgen.saves.creating import create_world
    from worldgen.saves.finding import list_worlds, read_world
    from worldgen.saves.metadata import SavedWorld
    from worldgen.sectors import Sector
    from worldgen.seeds import seed_to_int, seed_to_text
    from worldgen.seedsearch.api import search
    from worldgen.seedsearch.results import Hit, Match, Progress, SearchResult
    from worldgen.seedsearch.survey import VariantStatistics, survey
    from worldgen.site import building_site
    from worldgen.spawn.hunting import Place, hunt
    from worldgen.spawn.lists import Spawn, SpawnLists
    from worldgen.spawn.odds import star_odds
    from worldgen.spawn.place import spawns_at
    from worldgen.spawn.settings import SpawnSettings
    from worldgen.spawn.simulation import SpawnCount, Stay, simulate_spawns
    from worldgen.spawn.star_checks import StarCheck, StarReport, check_star_rates
    from worldgen.spawn.tally_check import MultiplierFit, TallyReport, check_tally
    from worldgen.terrain.waters import Rivers
    from worldgen.variant_table import Variant, load_variant_table
    from worldgen.vegetation.table import VegetationChange
    from worldgen.vegetation.zone import Growth, ZoneVegetation, zone_vegetation
    from worldgen.world import Sample, World

__version__ = "0.1.0"
GAME_VERSION = "1.0"

_MODULES = {
    "Biome": "biome",
    "Blame": "fire.spread",
    "Building": "building.model",
    "Chance": "fire.spread",
    "EffectArea": "fire.areas",
    "Exposure": "fire.areas",
    "FireConditions": "fire.conditions",
    "FireReport": "fire.report",
    "Fireplace": "fire.fireplaces",
    "Growth": "vegetation.zone",
    "Hit": "seedsearch.results",
    "InputError": "errors",
    "Location": "locations.table",
    "Match": "seedsearch.results",
    "MaterialLimits": "building.spans",
    "MultiplierFit": "spawn.tally_check",
    "NearbyVariant": "nearby",
    "Piece": "building.model",
    "PieceRisk": "fire.spread",
    "PieceSupport": "building.stability",
    "Place": "spawn.hunting",
    "Placement": "placements",
    "Progress": "seedsearch.results",
    "Rivers": "terrain.waters",
    "Sample": "world",
    "SavedWorld": "saves.metadata",
    "SearchResult": "seedsearch.results",
    "Sector": "sectors",
    "Span": "building.spans",
    "Spawn": "spawn.lists",
    "SpawnCount": "spawn.simulation",
    "SpawnLists": "spawn.lists",
    "SpawnSettings": "spawn.settings",
    "Spread": "fire.spread",
    "Stability": "building.stability",
    "StarCheck": "spawn.star_checks",
    "StarReport": "spawn.star_checks",
    "Stay": "spawn.simulation",
    "SupportStep": "building.stability",
    "Sweep": "building.stability",
    "TallyReport": "spawn.tally_check",
    "Unmodelled": "building.model",
    "Variant": "variant_table",
    "VariantStatistics": "seedsearch.survey",
    "VegetationChange": "vegetation.table",
    "World": "world",
    "ZoneVegetation": "vegetation.zone",
    "building_site": "site",
    "check_fire": "fire.report",
    "check_stability": "building.stability",
    "check_star_rates": "spawn.star_checks",
    "check_tally": "spawn.tally_check",
    "create_world": "saves.creating",
    "draw_fire": "render.fire",
    "draw_map": "render.map",
    "draw_stability": "render.stability",
    "export_world": "export",
    "fuel_after": "fire.fuel",
    "hunt": "spawn.hunting",
    "list_worlds": "saves.finding",
    "load_variant_table": "variant_table",
    "material_limits": "building.spans",
    "read_blueprint": "building.blueprint",
    "read_world": "saves.finding",
    "search": "seedsearch.api",
    "seed_to_int": "seeds",
    "seed_to_text": "seeds",
    "simulate_spawns": "spawn.simulation",
    "spawns_at": "spawn.place",
    "star_odds": "spawn.odds",
    "survey": "seedsearch.survey",
    "variants_near": "nearby",
    "zone_vegetation": "vegetation.zone",
}
__all__ = [
    "GAME_VERSION",
    "Biome",
    "Blame",
    "Building",
    "Chance",
    "EffectArea",
    "Exposure",
    "FireConditions",
    "FireReport",
    "Fireplace",
    "Growth",
    "Hit",
    "InputError",
    "Location",
    "Match",
    "MaterialLimits",
    "MultiplierFit",
    "NearbyVariant",
    "Piece",
    "PieceRisk",
    "PieceSupport",
    "Place",
    "Placement",
    "Progress",
    "Rivers",
    "Sample",
    "SavedWorld",
    "SearchResult",
    "Sector",
    "Span",
    "Spawn",
    "SpawnCount",
    "SpawnLists",
    "SpawnSettings",
    "Spread",
    "Stability",
    "StarCheck",
    "StarReport",
    "Stay",
    "SupportStep",
    "Sweep",
    "TallyReport",
    "Unmodelled",
    "Variant",
    "VariantStatistics",
    "VegetationChange",
    "World",
    "ZoneVegetation",
    "building_site",
    "check_fire",
    "check_stability",
    "check_star_rates",
    "check_tally",
    "create_world",
    "draw_fire",
    "draw_map",
    "draw_stability",
    "export_world",
    "fuel_after",
    "hunt",
    "list_worlds",
    "load_variant_table",
    "material_limits",
    "read_blueprint",
    "read_world",
    "search",
    "seed_to_int",
    "seed_to_text",
    "simulate_spawns",
    "spawns_at",
    "star_odds",
    "survey",
    "variants_near",
    "zone_vegetation",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'worldgen' has no attribute {name!r}")
    return getattr(importlib.import_module(f"worldgen.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
