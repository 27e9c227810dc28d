"""The names and colours from which the page builds its menus. Only the page reads them, so they may change."""

from collections.abc import Collection, Iterable

from worldgen.base.limits import (
    DEFAULT_MARGIN_PCT,
    MAX_BLUEPRINT_BYTES,
    MAX_COMPARED_SEEDS,
    MAX_GIVEN_PINS,
    MAX_PIN_FILE_BYTES,
    MAX_PIN_NAME,
    MAX_UPLOAD_BYTES,
    MAX_UPLOAD_FILES,
    MAX_WEB_LAYERS,
    RANKING_S,
)
from worldgen.building.repair.materials import MATERIALS
from worldgen.game import catalogue, world_menu
from worldgen.game.biomes import Biome
from worldgen.game.modifiers import COMBAT
from worldgen.game.pins import WRITTEN_ICONS
from worldgen.game.player_names import CHESTS
from worldgen.game.tables.locations import LANDMARKS
from worldgen.game.tables.spawns import boss_keys
from worldgen.game.tables.variant_file import MAX_FILE_BYTES as MAX_TABLE_BYTES
from worldgen.game.tables.variants import VariantTable
from worldgen.game.travel import DEFAULT_DEPTH_M, DEFAULT_SWIM_M, SHIP_CHOICES
from worldgen.game.version import GAME_VERSION
from worldgen.planner import site_records
from worldgen.render import palette
from worldgen.render.map.pin_layer import PIN_MARKER, PIN_SIGNS
from worldgen.render.map.place_layer import ORES, letters_of
from worldgen.render.map.saved_layer import SAVED_LOOKS
from worldgen.render.variant_badges import badges_of
from worldgen.seedsearch.query.grammar import CLAUSES, MAX_LENGTH
from worldgen.seedsearch.query.kinds import KINDS
from worldgen.seedsearch.query.presets import PRESETS
from worldgen.text.layer import CERTAINTIES
from worldgen.web.endpoints import Route
from worldgen.web.tiles import edition

_SHOWPIECE = "Fortress Mountain"


def map_menus(table: VariantTable, only: Collection[str] | None = None) -> dict[str, object]:
    """Return what any map needs: of all variants and landmarks, or only of some names."""
    tags = [tag for tag in badges_of(table).values() if only is None or tag.name in only]
    landmarks = [kind for kind in catalogue.resolve_types(LANDMARKS) if only is None or kind.display_name in only]
    return {
        "game_version": GAME_VERSION,
        "certainties": CERTAINTIES,
        "pins": {"signs": PIN_SIGNS, "colour": PIN_MARKER.fill},
        "variants": [tag._asdict() | {"colour": palette.css(tag.colour)} for tag in tags],
        "multiplier_colours": [palette.css(palette.multiplier_colour(multiplier)) for multiplier in (1, 2, 3)],
        "biomes": {biome.display_name: palette.css(palette.BIOMES[biome][0]) for biome in Biome},
        "landmarks": {kind.display_name: {"role": kind.role, "letters": letters_of(kind)} for kind in landmarks},
    }


def _world_menu() -> dict[str, object]:
    sliders, boxes, presets = world_menu.SLIDERS, list(world_menu.CHECKBOXES), world_menu.PRESETS
    names = *sliders, *boxes, *presets, *(setting for settings in sliders.values() for setting in settings)
    return {
        "normal": world_menu.NORMAL,
        "titles": {name: world_menu.title_of(name) for name in names},
        "sliders": {slider: list(settings) for slider, settings in sliders.items()},
        "checkboxes": boxes,
        "presets": {name: choice._asdict() for name, choice in presets.items()},
    }


def menus(table: VariantTable, routes: Iterable[Route]) -> dict[str, object]:
    """Return what any map needs, and what the tools do."""
    return map_menus(table) | {
        "edition": edition(),
        "slow": [route.path.removeprefix("/api/") for route in routes if route.queue.is_slow],
        "first_seed": "Yggdrasil",
        "first_wish": f"want {_SHOWPIECE if _SHOWPIECE in badges_of(table) else 'Haldor'} within 2500 of start",
        "ores": {name: {"letters": look.letters, "colour": look.fill, "ink": look.ink} for name, look in ORES.items()},
        "saved": {
            kind: {"name": name, "letters": look.letters, "colour": look.fill}
            for kind, (name, look) in SAVED_LOOKS.items()
            if kind in catalogue.SAVED_KINDS
        },
        "findable": [catalogue.NEXT_BOSS, *catalogue.offered_names(catalogue.FINDABLE, table)],
        "layers": [
            catalogue.NEXT_BOSS,
            *catalogue.offered_names([catalogue.LOCATION, catalogue.RESOURCE, catalogue.YIELD], table),
            CHESTS,
        ],
        "searchable": catalogue.offered_names(list(KINDS), table),
        "sites": catalogue.RANKED_SITES,
        "usual_metres": {
            "route-depth": DEFAULT_DEPTH_M,
            "route-swim": DEFAULT_SWIM_M,
            "sites_within": site_records.DEFAULT_NEAR_M,
            "sites_beyond": site_records.DEFAULT_AVOID_M,
            "sites_apart": site_records.DEFAULT_APART_M,
        },
        "site_weights": site_records.DEFAULT_WEIGHTS,
        "presets": PRESETS,
        "most_cards": MAX_COMPARED_SEEDS,
        "clauses": CLAUSES,
        "longest_condition": MAX_LENGTH,
        "ranking_s": RANKING_S,
        "bosses": list(boss_keys()),
        "combat": list(COMBAT),
        "world_menu": _world_menu(),
        "repair": {"margin": DEFAULT_MARGIN_PCT, "materials": list(MATERIALS)},
        "ships": SHIP_CHOICES,
        "most_bytes": {
            "world": MAX_UPLOAD_BYTES,
            "blueprint": MAX_BLUEPRINT_BYTES,
            "pins": MAX_PIN_FILE_BYTES,
            "table": MAX_TABLE_BYTES,
        },
        "own_pins": {"icons": list(WRITTEN_ICONS.values()), "most": MAX_GIVEN_PINS, "longest_name": MAX_PIN_NAME},
        "most_layers": MAX_WEB_LAYERS,
        "most_files": MAX_UPLOAD_FILES,
    }
