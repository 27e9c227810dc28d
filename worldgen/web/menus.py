"""The names and colours from which the page builds its menus. Only the page reads them, so they may change."""

from worldgen.game.biomes import Biome
from worldgen.game.catalogue import find_types
from worldgen.game.modifiers import COMBAT
from worldgen.game.tables.spawns import CREATURE, all_entries, boss_keys
from worldgen.game.tables.variants import VariantTable
from worldgen.game.version import GAME_VERSION
from worldgen.render import palette
from worldgen.render.map.place_layer import letters_of
from worldgen.render.tags import tags_of
from worldgen.reports.headers import Record


def _hex(colour: palette.Colour) -> str:
    return f"#{bytes(colour).hex()}"


def menus(table: VariantTable) -> Record:
    """Return them all."""
    creatures = {entry.display_name for entry in all_entries(table) if entry.kind == CREATURE and not entry.defect}
    return {
        "game_version": GAME_VERSION,
        "variants": [tag._asdict() | {"colour": _hex(tag.colour)} for tag in tags_of(table).values()],
        "multiplier_colours": [_hex(palette.multiplier_colour(multiplier)) for multiplier in (1, 2, 3)],
        "biomes": {biome.display_name: _hex(palette.BIOMES[biome][0]) for biome in Biome},
        "locations": {
            kind.display_name: {"role": kind.role, "letters": letters_of(kind)} for kind in find_types("all")
        },
        "creatures": sorted(creatures),
        "bosses": list(boss_keys()),
        "combat": list(COMBAT),
    }
