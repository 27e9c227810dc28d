"""The part of a world that its players have seen."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from worldgen.base import files
from worldgen.base.arrays import Array, read_only
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_MAP_TABLES
from worldgen.game.coordinates import checked_points
from worldgen.game.grid import CELL_HA, CELL_M, GRID_SIZE
from worldgen.game.tables.prefabs import prefabs_of
from worldgen.game.zones import ZONE_REACH, zones_of
from worldgen.saves.data.player_maps import parse_table_map, read_character_map
from worldgen.saves.save import Save, data_of

CHARACTER, TABLES, ZONES = "character", "cartography tables", "generated zones"
# The middles of the cells of a player's map. They lie 6 m south-west of the samples of the game's other grid.
MAP_AXIS_M = read_only((np.arange(GRID_SIZE, dtype=np.float32) - GRID_SIZE // 2) * CELL_M)


def map_cell(coordinates_m: Array) -> Array:
    """Return the columns or rows of a player's map. The outermost, which lie past the world's edge, have no end."""
    return np.floor(coordinates_m / CELL_M + (GRID_SIZE // 2 + 0.5)).clip(0, GRID_SIZE - 1).astype(np.intp)


@dataclass(frozen=True, eq=False)
class ExploredArea:
    """What has been explored. Zones are generated a few hundred metres ahead of a player, so those are too many."""

    source: str  # `character`, `cartography tables` or `generated zones`.
    cells: NDArray[np.bool_]  # [z, x] from the south. Cell k is centred on (k - 1024) * 12 m.
    pins: int | None = None  # On the table that has the most.

    @property
    def area_ha(self) -> float:
        """Land and sea together."""
        return round(np.count_nonzero(self.cells) * CELL_HA, 2)

    def holds(self, x: ArrayLike, z: ArrayLike) -> Array:
        """Return whether some positions are explored."""
        checked_points(x, z)
        return self.cells[map_cell(np.asarray(z)), map_cell(np.asarray(x))]


def zones_in_world(save: Save) -> Array:
    """Return the generated zones without those that a dedicated server keeps far outside the world."""
    zones = data_of(save).ledger.zones
    return zones[(abs(zones) <= ZONE_REACH).all(axis=1)]


def _generated_cells(save: Save) -> Array:
    reach = int(abs(zones_of(MAP_AXIS_M)).max())
    generated, zones = np.zeros((2 * reach + 1,) * 2, np.bool_), zones_in_world(save) + reach
    generated[zones[:, 1], zones[:, 0]] = True
    along = zones_of(MAP_AXIS_M) + reach
    return generated[along][:, along]


def explored_area(save: Save, characters: Iterable[files.PathLike] | files.PathLike = ()) -> ExploredArea:
    """Return what some characters' maps show; without any, what the cartography tables show; else the zones."""
    objects, cells = data_of(save).objects, np.zeros((GRID_SIZE, GRID_SIZE), np.bool_)
    paths = [characters] if isinstance(characters, str) or not isinstance(characters, Iterable) else list(characters)
    if paths:
        if save.header is None:
            raise InputError("a character's map is found by the world's .fwl file, which is not beside this save")
        for path in paths:
            cells |= read_character_map(Path(path), save.header.world_id)
        return ExploredArea(CHARACTER, read_only(cells))
    pins = 0
    for _, table in objects.of(prefabs_of("map_table")).parsed("data", parse_table_map, TABLES, MAX_MAP_TABLES):
        cells |= table.explored
        pins = max(pins, table.pins)
    if cells.any():
        return ExploredArea(TABLES, read_only(cells), pins)
    return ExploredArea(ZONES, read_only(_generated_cells(save)))
