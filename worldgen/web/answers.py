"""The JSON routes. Those named after a command give its `--json` record."""

from pathlib import Path

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_PLACES
from worldgen.game.biomes import Biome
from worldgen.game.modifiers import COMBAT
from worldgen.game.tables.locations import LANDMARKS, find_types
from worldgen.game.tables.spawns import CREATURE, all_entries, boss_keys
from worldgen.game.version import GAME_VERSION
from worldgen.render import palette
from worldgen.render.map.place_layer import letters_of
from worldgen.render.tags import tags_of
from worldgen.reports.headers import Record, seed_report
from worldgen.reports.hunt import hunt_report
from worldgen.reports.locations import locations_report
from worldgen.reports.placements import outlines_report, placements_report
from worldgen.reports.point import point_report
from worldgen.reports.saves import uploaded_world_report
from worldgen.reports.variant_table import variant_table_report
from worldgen.saves.metadata import parse_record
from worldgen.web.parameters import Parameters
from worldgen.web.worlds import Worlds


def _hex(colour: palette.Colour) -> str:
    return f"#{bytes(colour).hex()}"


def seed(_: Worlds, asked: Parameters) -> Record:
    """A seed's text and integer, and any doubts about the text."""
    return seed_report(asked.seed())


def variants(worlds: Worlds, asked: Parameters) -> Record:
    """A world's placements, or with no seed the table."""
    settings = asked.settings()
    if "seed" not in asked and "seed_int" not in asked:
        return variant_table_report(worlds.table, settings)
    world = worlds.whole(asked.seed())
    return placements_report(world)


def at(worlds: Worlds, asked: Parameters) -> Record:
    """All about one point."""
    point, settings = asked.point(), asked.settings()
    world = worlds.whole(asked.seed())
    return point_report(world, *point, settings)


def locations(worlds: Worlds, asked: Parameters) -> Record:
    """Locations of some types, by default the landmarks."""
    world = worlds.whole(asked.seed())
    return locations_report(world, *asked.texts("type") or [LANDMARKS])


def hunt(worlds: Worlds, asked: Parameters) -> Record:
    """The best places for a creature, measured from x and z."""
    question = asked.text("creature"), asked.whole("stars", 0, 4, 0), asked.settings(), asked.point(0)
    world = worlds.whole(asked.seed())
    return hunt_report(world, *question, asked.whole("limit", 1, MAX_PLACES, 10))


def outlines(worlds: Worlds, asked: Parameters) -> Record:
    """The border and the star odds of every sector that has a variant."""
    settings = asked.settings()
    world = worlds.whole(asked.seed())
    return outlines_report(world, settings)


def menus(worlds: Worlds, _: Parameters) -> Record:
    """The names and colours from which the page builds its menus."""
    creatures = {entry.display_name for entry in all_entries() if entry.kind == CREATURE and not entry.defect}
    return {
        "game_version": GAME_VERSION,
        "variants": [tag._asdict() | {"colour": _hex(tag.colour)} for tag in tags_of(worlds.table).values()],
        "multiplier_colours": [_hex(palette.multiplier_colour(multiplier)) for multiplier in (1, 2, 3)],
        "biomes": {biome.display_name: _hex(palette.BIOMES[biome][0]) for biome in Biome},
        "locations": {
            kind.display_name: {"role": kind.role, "letters": letters_of(kind)} for kind in find_types("all")
        },
        "creatures": sorted(creatures),
        "bosses": list(boss_keys()),
        "combat": list(COMBAT),
    }


def world_file(content: bytes) -> Record:
    """What an uploaded world file says. It has no path here."""
    try:
        world = parse_record(content, Path())
    except InputError as error:
        raise InputError(f"this is not a usable world file: {error}; give the world's .fwl or .fwl2 file") from None
    return uploaded_world_report(world)
