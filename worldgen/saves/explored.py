"""The part of a world that its players have seen."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from worldgen.base import files
from worldgen.base.arrays import Array, read_only
from worldgen.base.errors import InputError
from worldgen.base.save_names import SavePart, without_backup_stamp
from worldgen.base.warning_log import warn
from worldgen.game.coordinates import checked_points
from worldgen.game.grid import CELL_HA, CELL_M, GRID_SIZE
from worldgen.game.pins import Pin, merged
from worldgen.game.zones import ZONE_REACH, zones_of
from worldgen.saves import paths
from worldgen.saves.data.player_maps import PlayerMap, read_character_map, table_maps
from worldgen.saves.folders import character_folders, with_account
from worldgen.saves.layout import named_children
from worldgen.saves.locate import world_path
from worldgen.saves.metadata import SavedWorld
from worldgen.saves.save import Save, checked_save

CHARACTER, TABLES, GENERATED = "character", "cartography tables", "generated zones"
LOCAL_CHARACTERS = "characters on this computer"
# The middles of the cells of a player's map. They lie 6 m south-west of the samples of the game's other grid.
MAP_AXIS_M = read_only((np.arange(GRID_SIZE, dtype=np.float32) - GRID_SIZE // 2) * CELL_M)

Characters = Iterable[files.PathLike] | files.PathLike


def map_cell(coordinates_m: Array) -> Array:
    """Return the columns or rows of a player's map. The outermost, which lie past the world's edge, have no end."""
    return np.floor(coordinates_m / CELL_M + (GRID_SIZE // 2 + 0.5)).clip(0, GRID_SIZE - 1).astype(np.intp)


@dataclass(frozen=True)
class ExploredSummary:
    """How much of a world is explored."""

    source: str  # As in `FogInfo`.
    area_ha: float
    pins: int | None  # The number of pins.


class ExploredArea:
    """What has been explored. Zones are generated a few hundred metres ahead of a player, so those are too many."""

    def __init__(
        self, source: str, cells: NDArray[np.bool_], pins: int | None = None, character_pins: Iterable[Pin] = ()
    ) -> None:
        self.source = source  # `character`, `cartography tables`, `characters on this computer` or `generated zones`.
        self.cells = cells  # [z, x] from the south. Cell k is centred on (k - 1024) * 12 m.
        self.pins = pins  # On the table that has the most.
        self.character_pins = tuple(character_pins)  # Of the characters that were given.

    def __repr__(self) -> str:
        return f"<ExploredArea of {self.area_ha:,g} ha, from the {self.source}>"

    def document(self) -> ExploredSummary:
        return ExploredSummary(self.source, self.area_ha, self.pins)

    @property
    def area_ha(self) -> float:
        """Land and sea together."""
        return round(np.count_nonzero(self.cells) * CELL_HA, 2)

    def holds(self, x: ArrayLike, z: ArrayLike) -> Array:
        checked_points(x, z)
        return self.cells[map_cell(np.asarray(z)), map_cell(np.asarray(x))]


def zones_in_world(save: Save) -> Array:
    """Return the generated zones without those that a dedicated server keeps far outside the world."""
    zones = save.data.state.zones
    return zones[(abs(zones) <= ZONE_REACH).all(axis=1)]


def generated_area(save: Save) -> ExploredArea:
    """Return the zones that the game has generated, which is more than anyone has seen."""
    reach = int(abs(zones_of(MAP_AXIS_M)).max())
    generated, zones = np.zeros((2 * reach + 1,) * 2, np.bool_), zones_in_world(save) + reach
    generated[zones[:, 1], zones[:, 0]] = True
    along = zones_of(MAP_AXIS_M) + reach
    return ExploredArea(GENERATED, read_only(generated[along][:, along]))


def no_fog(cause: str) -> InputError:
    """Return the error for when it is unknown what has been explored."""
    return InputError(cause, "give a character's .fch file, or set the fog to a radius or 'zones'", "give_explored")


def _pins_of_character(own: PlayerMap) -> list[Pin]:
    try:
        return own.pins()
    except InputError as error:
        warn(f"a character's pins are left out, since they cannot be read: {error}")
        return []


def area_of_maps(source: str, maps: Iterable[PlayerMap | None]) -> ExploredArea | None:
    """Return all that some maps show, or None if that is nothing."""
    cells, most_pins, pins = np.zeros((GRID_SIZE, GRID_SIZE), np.bool_), 0, []
    for own in filter(None, maps):
        cells |= own.explored
        most_pins = max(most_pins, own.pin_count)
        pins += [_pins_of_character(own)] if source == CHARACTER else []
    if not cells.any():
        return None
    return ExploredArea(source, read_only(cells), most_pins if source == TABLES else None, merged(pins))


def _given_map(path: files.PathLike, header: SavedWorld | None) -> PlayerMap:
    found = paths.as_stored(with_account(Path(path)))
    if paths.is_folder(found):
        raise InputError(f"{found} is a folder or an archive; give the path of a character's .fch file in it")
    explored = read_character_map(found, header.world_id if header else None)
    if explored is None:
        raise InputError(f"the character in {found.name} has no map of this world")
    return explored


def _tables(save: Save) -> ExploredArea | None:
    try:
        return area_of_maps(TABLES, table_maps(save.data.objects))
    except InputError as error:
        raise no_fog(str(error)) from None


def _local_maps(header: SavedWorld) -> Iterator[PlayerMap | None]:
    for folder in character_folders(world_path(header.path)):
        for path, name in named_children(folder):
            if name.part == SavePart.CHARACTER and not name.copy and without_backup_stamp(name.stem) == name.stem:
                try:
                    yield read_character_map(path, header.world_id)
                except InputError as error:  # Nothing says that it has been to this world.
                    warn(f"a character on this computer was left out: {error}")


def character_paths(characters: Characters) -> tuple[files.PathLike, ...]:
    return (characters,) if isinstance(characters, str) or not isinstance(characters, Iterable) else tuple(characters)


def seen_area(source: Save | SavedWorld | None, characters: Characters = ()) -> ExploredArea | None:
    """Return the area that players' maps show, or None if there is no map. `explored_area` says which count."""
    save = None if source is None or isinstance(source, SavedWorld) else checked_save(source)
    header = source if isinstance(source, SavedWorld) else save.header if save else None
    if given := character_paths(characters):
        return area_of_maps(CHARACTER, (_given_map(path, header) for path in given))
    if save and (area := _tables(save)):
        return area
    return area_of_maps(LOCAL_CHARACTERS, _local_maps(header)) if header else None


def explored_area(save: Save | SavedWorld | None, characters: Characters = ()) -> ExploredArea:
    """Return what the given characters' maps show; else the cartography tables; else this computer's characters.

    For characters, the world's record from `read_world` will do as `save`. With None, each must have only one map.
    """
    if area := seen_area(save, characters):
        return area
    raise no_fog("no cartography table has a map of this world, and no character with one was found")
