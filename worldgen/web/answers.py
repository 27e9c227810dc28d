"""The answers of the public routes, from plain arguments. Those named after a command give its `--json` document."""

from pathlib import Path

from worldgen.base.errors import InputError
from worldgen.game.catalogue import with_next_boss
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import LANDMARKS
from worldgen.render.map.picture import draw_map
from worldgen.render.png import png_bytes
from worldgen.reports.headers import Record, seed_report
from worldgen.reports.hunt import hunt_report
from worldgen.reports.locations import locations_report
from worldgen.reports.placements import outlines_report, placements_report
from worldgen.reports.point import point_report
from worldgen.reports.saves import uploaded_world_report
from worldgen.reports.variant_table import variant_table_report
from worldgen.saves.metadata import parse_record
from worldgen.saves.save import Save
from worldgen.web.worlds import Worlds


def about_seed(worlds: Worlds, seed: Seed) -> Record:
    """Return a seed's text and integer, with what the page should note about it."""
    answer, held = seed_report(seed), worlds.shelf.first(seed)
    if held and held.save:
        answer["warnings"] = [*answer["warnings"], "the locations are those of your save, and all else is predicted"]
    return answer | {"warnings": [*answer["warnings"], *(held.warnings if held else ())]}


def _needed_save(worlds: Worlds, seed: Seed, *, record_suffices: bool = False) -> Save | None:
    """Return the save with which the server was started, if it is of a seed. Refuse if it cannot be read."""
    held = worlds.shelf.first(seed)
    if held and (held.lost_save or not record_suffices):
        held.refuse_lost_save()
    return held.save if held else None


def variants(worlds: Worlds, *, settings: SpawnSettings, seed: Seed | None, count_locations: bool) -> Record:
    """Return a world's placements, or with no seed the table."""
    if seed is None:
        return variant_table_report(worlds.table, settings)
    return placements_report(worlds.whole(seed), settings, count_locations=count_locations)


def at(worlds: Worlds, *, point: tuple[float, float], settings: SpawnSettings, seed: Seed) -> Record:
    """Return all about one point."""
    save = _needed_save(worlds, seed, record_suffices=True)
    report = point_report(worlds.whole(seed), *point, settings, save)
    return report | {"from_save": report["from_save"] + ["objects"] * bool(save)}


def locations(worlds: Worlds, *, seed: Seed, types: list[str], settings: SpawnSettings) -> Record:
    """Return the locations of some types, or with none the landmarks."""
    _needed_save(worlds, seed)
    return locations_report(worlds.whole(seed), *with_next_boss(types, settings.defeated) or [LANDMARKS])


def hunt(
    worlds: Worlds,
    *,
    creature: str,
    stars: int,
    settings: SpawnSettings,
    start: tuple[float, float],
    seed: Seed,
    limit: int,
) -> Record:
    """Return the best places for a creature."""
    _needed_save(worlds, seed)
    return hunt_report(worlds.whole(seed), creature, stars, settings, start, limit)


def outlines(worlds: Worlds, *, settings: SpawnSettings, seed: Seed) -> Record:
    """Return the border and the star odds of every sector that has a variant."""
    return outlines_report(worlds.whole(seed), settings)


def world_file(content: bytes) -> Record:
    """Return what an uploaded world file says."""
    try:
        world = parse_record(content, Path())
    except InputError as error:
        raise InputError(f"this is not a usable world file: {error}; give the world's .fwl or .fwl2 file") from None
    return uploaded_world_report(world)


def picture(
    worlds: Worlds,
    *,
    seed: Seed,
    size: int | None,
    centre: tuple[float, float] | None,
    radius: float | None,
    variants: list[str],
    layer: str,
    places: list[str],
    settings: SpawnSettings,
    rings: bool,
) -> bytes:
    """Return a map with its legend. With no places, it shows the landmarks."""
    image = draw_map(
        worlds.whole(seed),
        size=size,
        centre=centre,
        radius=radius,
        variants=variants,
        layer=layer,
        places=places or [LANDMARKS],
        settings=settings,
        rings=rings,
        save=_needed_save(worlds, seed),
    )
    return png_bytes(image)
