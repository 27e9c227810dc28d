"""The routes that programs may use: which parameters each takes, and how they become its answer's arguments."""

from worldgen.base.limits import MAX_MAP_PX, MAX_PLACES, MIN_MAP_PX
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.spawns import MAX_STARS
from worldgen.render.map.view import View
from worldgen.reports.headers import Record
from worldgen.reports.saves import worlds_report
from worldgen.saves.locate import list_worlds
from worldgen.web import answers, tiles
from worldgen.web.menus import menus
from worldgen.web.query_string import SEED, SETTINGS, QueryString, whole_of
from worldgen.web.questions import Download, Lane, Question
from worldgen.web.worlds import Worlds

_LARGEST_PICTURE_PX = MAX_MAP_PX // 2


def questions(worlds: Worlds, save_dir: str | None) -> list[Question]:
    """Return the routes that read a query string and give one answer."""

    def settings(asked: QueryString) -> SpawnSettings:
        """As for a command, the served world's own settings hold unless others are given."""
        given, held = asked.settings(), ("seed" in asked or "seed_int" in asked) and worlds.shelf.first(asked.seed())
        usual = held.settings if held else given
        return SpawnSettings(*(getattr(given if name in asked else usual, name) for name in SETTINGS))

    def variants(asked: QueryString) -> Record:
        has_seed = "seed" in asked or "seed_int" in asked
        return answers.variants(
            worlds,
            settings=settings(asked),
            seed=asked.seed() if has_seed else None,
            count_locations=bool(asked.whole("locations", 0, 1, default=1)),
        )

    def outlines(asked: QueryString) -> Record:
        return answers.outlines(worlds, settings=settings(asked), seed=asked.seed())

    def at(asked: QueryString) -> Record:
        return answers.at(worlds, point=asked.point(), settings=settings(asked), seed=asked.seed())

    def locations(asked: QueryString) -> Record:
        return answers.locations(worlds, seed=asked.seed(), types=asked.texts("type"), settings=settings(asked))

    def hunt(asked: QueryString) -> Record:
        return answers.hunt(
            worlds,
            creature=asked.text("creature"),
            stars=asked.whole("stars", 0, MAX_STARS, default=0),
            settings=settings(asked),
            start=asked.point(default=0),
            seed=asked.seed(),
            limit=asked.whole("limit", 1, MAX_PLACES, default=10),
        )

    def picture(asked: QueryString) -> Download:
        content = answers.picture(
            worlds,
            seed=asked.seed(),
            size=asked.whole("size", MIN_MAP_PX, _LARGEST_PICTURE_PX) if "size" in asked else None,
            centre=asked.point() if "x" in asked or "z" in asked else None,
            radius=asked.number("radius") if "radius" in asked else None,
            variants=asked.texts("variant"),
            layer=asked.text("layer", default="variants"),
            places=asked.texts("places"),
            settings=settings(asked),
            rings=bool(asked.whole("rings", 0, 1, default=1)),
        )
        return Download(content)

    drawing = "size", "x", "z", "radius", "variant", "layer", "places", "rings"
    return [
        Question("/api/map.png", (*SEED, *SETTINGS, *drawing), picture),
        Question("/api/seed", SEED, lambda asked: answers.about_seed(worlds, asked.seed()), Lane.QUICK),
        Question("/api/menus", (), lambda _: menus(worlds.table), Lane.QUICK),
        Question("/api/worlds", (), lambda _: worlds_report(list_worlds(save_dir)), Lane.QUICK),
        Question("/api/variants", (*SEED, *SETTINGS, "locations"), variants),
        Question("/api/outlines", (*SEED, *SETTINGS), outlines),
        Question("/api/at", (*SEED, *SETTINGS, "x", "z"), at),
        Question("/api/locations", (*SEED, "type", "defeated"), locations),
        Question("/api/hunt", (*SEED, *SETTINGS, "creature", "stars", "x", "z", "limit"), hunt),
    ]


def tile_named(zoom: str, column: str, row: str) -> View:
    """Return the square of the tile that a path names."""
    level = whole_of(zoom, "the zoom", 0, tiles.FINEST_ZOOM)
    east, south = (whole_of(text, "a tile's column and row", 0, 2**level - 1) for text in (column, row))
    return tiles.tile_view(level, east, south)
