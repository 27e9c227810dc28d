"""What `save` says."""

from collections.abc import Iterable
from dataclasses import asdict

from worldgen.base import files
from worldgen.game.tables.variants import VariantTable
from worldgen.reports.headers import Record, game_header, world_header
from worldgen.reports.placements import placement_rows
from worldgen.saves.explored import zones_in_world
from worldgen.saves.layout import file_name
from worldgen.saves.save import Save
from worldgen.saves.summary import FINDERS, describe_save
from worldgen.world import World

_OF_PLACEMENTS = ("variant", "sector", "go_to", "area_ha", "star_multiplier")


def _whereabouts(world: World | None, row: Record) -> Record:
    """Return the biome and the variants at something's position, which are unknown without the seed."""
    if world is None:
        return {"biome": None, "variants": None}
    stages = world.stages
    sector = stages.sector_at(row["x"], row["z"])
    return {"biome": sector.biome.display_name, "variants": [v.name for v in stages.variants_of(sector.number)]}


def save_report(save: Save, characters: Iterable[files.PathLike], table: VariantTable) -> Record:
    """Return what a played world holds."""
    world = save.open_world(variant_table=table) if save.header and not save.header.terrain_mod else None
    summary = describe_save(save, characters=characters, world=world)
    answer = world_header(world) if world else {"seed": None} | game_header()
    answer |= {
        "name": save.header and file_name(save.header.path),
        "from_save": ["locations", "defeated", "objects"],
        "file_version": save.file_version,
        "saved_by_1_0": save.saved_by_1_0,
        "complete": save.complete,
        "settings": asdict(save.settings),
        "zones_outside_world": save.zones - len(zones_in_world(save)),
    }
    explored = {"source": summary.explored.source, "area_ha": summary.explored.area_ha, "pins": summary.explored.pins}
    answer |= vars(summary) | {"explored": explored, "traders": list(map(asdict, summary.traders))}
    for kind in FINDERS:
        answer[kind] = [vars(found) | _whereabouts(world, vars(found)) for found in getattr(summary, kind)]
    sectors = summary.sectors_visited or ()
    visited = (row for row in placement_rows(world) if row["sector"] in sectors) if world else ()
    return answer | {"placements_visited": world and [{key: row[key] for key in _OF_PLACEMENTS} for row in visited]}
