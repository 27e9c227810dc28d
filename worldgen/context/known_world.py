"""`KnownWorld`: a world as far as its fog leaves it clear. No other code decides what fog hides.

- A hidden thing is dropped before anything is ranked, limited or explained.
- A sector is clipped to its clear cells.
- Reach and routes use clear cells only.
- What players have built or left is always known. The ground under it may not be.
- A pin tells of the ground, so it is hidden with the ground, unless the user gave it.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.lazy import cached_once
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import VARIANT, ResolvedName
from worldgen.game.coordinates import AXIS_M, checked_points
from worldgen.game.grid import CELL_M, GRID_SIZE, LOWEST_WADED_M
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.pins import Pin, merged
from worldgen.game.player_names import PIN_PREFIX, TAG_PREFIX
from worldgen.game.positions import Position
from worldgen.game.tables.locations import Location, LocationType
from worldgen.game.tables.variants import Variant
from worldgen.game.zones import ZONE_REACH, borders_m, zone_of, zones_of
from worldgen.spawn.lists import SpawnLists, biomes_and_variants_of, describe_lists
from worldgen.spawn.odds import gate_distance_m
from worldgen.stages import Stages
from worldgen.stages.reach import ReachMap, swim_grid
from worldgen.variants.cells import cell_of, cells_of
from worldgen.variants.sector_cells import SectorCells
from worldgen.variants.sectors import Sector

if TYPE_CHECKING:  # A seed alone needs none of the code that reads saves.
    from worldgen.context.fog import Fog, ThingT
    from worldgen.saves.save import Save
    from worldgen.saves.wild_objects import SavedResource

HIDDEN = -1  # In place of a sector's number.


class KnownWorld:
    """Ask `stages` only about positions and sectors that this class has given."""

    def __init__(
        self,
        stages: Stages,
        save: "Save | None" = None,
        settings: SpawnSettings = DEFAULT_SETTINGS,
        fog: "Fog | None" = None,
        pins: Sequence[Pin] = (),
    ) -> None:
        """`pins` are those that are on no table."""
        self.given_pins = [pin for pin in pins if pin.source == "given"]
        self._character_pins = [pin for pin in dict.fromkeys(pins) if pin.source != "given"]
        self.stages, self.save, self.settings, self._fog = stages, save, settings, fog
        self.is_whole = fog is None
        self._reach_maps: dict[Position, ReachMap] = {}

    def is_clear(self, x: ArrayLike, z: ArrayLike) -> Array:
        """Return which of some positions are clear."""
        x, z = np.asarray(x), np.asarray(z)
        return self._fog.is_clear(x, z) if self._fog else np.ones(np.broadcast(x, z).shape, np.bool_)

    def are_clear(self, things: Sequence["ThingT"]) -> list[bool]:
        return self.is_clear([thing.x for thing in things], [thing.z for thing in things]).tolist()

    def keep_clear(self, things: Sequence["ThingT"]) -> list["ThingT"]:
        return self._fog.keep_clear(things) if self._fog else list(things)

    @cached_once
    def clear_cells(self) -> Array:
        """Which cells of the game's grid are clear, [z, x]."""
        return self._fog.clear_cells if self._fog else np.broadcast_to(True, (GRID_SIZE, GRID_SIZE))

    def is_ground_known(self, x: ArrayLike, z: ArrayLike) -> Array:
        """Return which of some positions are clear, and lie in a clear cell."""
        return self.is_clear(x, z) & self.clear_cells[cell_of(z), cell_of(x)]

    def require_ground(self, x: float, z: float) -> None:
        """Refuse a question about a position whose ground is hidden."""
        if not self.is_ground_known(x, z):
            raise InputError(f"x {x:g}, z {z:g} lies under the fog")

    def require_zone(self, x: float, z: float, margin_m: float = 0) -> None:
        """Refuse a question about a position's zone, unless the zone and a margin around it are clear."""
        self.require_ground(x, z)
        xs, zs = (
            np.linspace(low - margin_m, high + margin_m, 33) for low, high in (borders_m(k, 1) for k in zone_of(x, z))
        )
        if not self.is_ground_known(xs, zs[:, None]).all():
            raise InputError(f"x {x:g}, z {z:g} lies too near the fog; the ground around it must be clear too")

    # Sectors

    @cached_once
    def sector_grid(self) -> Array:
        """Sector numbers on the game's grid, and `HIDDEN` under fog."""
        return np.where(self.clear_cells, self.stages.sector_grid, HIDDEN) if self._fog else self.stages.sector_grid

    @cached_once
    def _clipped(self) -> dict[int, SectorCells]:
        cells = np.flatnonzero(self.clear_cells)
        numbers = self.stages.sector_grid.ravel()[cells].astype(np.uint16)
        order = np.argsort(numbers, kind="stable")
        present, firsts = np.unique(numbers[order], return_index=True)
        return {
            number: replace(self.stages.patches[number], run_starts=part, run_lengths=np.ones(len(part), np.int64))
            for number, part in zip(present.tolist(), np.split(cells[order], firsts[1:]), strict=False)
        }

    def has_sector(self, number: int) -> bool:
        """Return whether any of a sector is clear."""
        return not self._fog or number in self._clipped

    def cells_of_sector(self, number: int) -> SectorCells:
        """Return the clear part of a sector. Its `centre` and `distance_m` are still those of the whole sector."""
        return self._clipped[number] if self._fog else self.stages.patches[number]

    @cached_once
    def assignments(self) -> list[tuple[Variant, int]]:
        """Each known variant with its sector's number, in the order placed."""
        return [(variant, number) for variant, number in self.stages.assignments if self.has_sector(number)]

    @cached_once
    def variant_cells(self) -> dict[int, tuple[Array, Array]]:
        """The clear rows and columns of each sector that has a known variant."""
        return cells_of(self.sector_grid, dict.fromkeys(number for _, number in self.assignments))

    def sectors_named(self, name: ResolvedName) -> list[SectorCells]:
        """Return the clear part of each sector of a variant, or of each sector of a biome that has land."""
        if name.kind == VARIANT:
            return [self.cells_of_sector(number) for variant, number in self.assignments if variant.name == name.name]
        _ = self.stages.height_grid  # Quicker than sector by sector.
        biome = Biome.from_name(name.name)
        numbers = filter(self.has_sector, np.flatnonzero(self.stages.sector_biomes == biome).tolist())
        return [cells for cells in map(self.cells_of_sector, numbers) if biome == Biome.OCEAN or cells.land_ha]

    def sectors_at(self, x: ArrayLike, z: ArrayLike) -> list[Sector | None]:
        """Return the sector at each of some positions, or None where the ground is hidden."""
        numbers = np.where(self.is_ground_known(x, z), self.stages.sectors_at(x, z), HIDDEN).ravel().tolist()
        return [None if number == HIDDEN else self.stages.sectors[number] for number in numbers]

    def variant_names(self, sector: Sector | None) -> tuple[str, ...]:
        """Return the names of the variants on a sector that `sectors_at` gave."""
        return tuple(variant.name for variant in self.stages.variants_of(sector.number)) if sector else ()

    # Creatures

    @cached_once
    def zone_corners(self) -> Array:
        """The sectors at the corners of every zone, [z, x, corner], and `HIDDEN` under fog."""
        return self.stages.corners_in(self.sector_grid) if self._fog else self.stages.zone_corners

    def zone_ground(self, corners: Iterable[int], sector: int) -> tuple[Biome, list[Variant]]:
        """Return the biomes and variants whose lists a zone runs. A hidden corner is taken to lie in `sector`."""
        return biomes_and_variants_of(self.stages, [sector if corner == HIDDEN else corner for corner in corners])

    def spawn_lists(self, corners: Iterable[int], sector: int, distance_m: float) -> tuple[SpawnLists, list[Variant]]:
        """Return what spawns in a sector, in a zone with some corners, and the variants whose lists the zone runs."""
        biomes, variants = self.zone_ground(corners, sector)
        multiplier = float(self.stages.star_multipliers[sector])
        return describe_lists(biomes, variants, self.settings, multiplier, distance_m), variants

    def corners_at(self, x: float, z: float) -> list[int]:
        """Return the sectors at the corners of a position's zone, and `HIDDEN` under fog."""
        column, row = (cell_of(borders_m(k, 1)) for k in zone_of(x, z))
        return self.sector_grid[row[:, None], column].ravel().tolist()

    def are_spawns_known(self, x: float, z: float) -> bool:
        """Return whether a position is clear, and so are the corners of its zone."""
        return self.is_whole or (bool(self.is_ground_known(x, z)) and HIDDEN not in self.corners_at(x, z))

    def spawn_lists_at(self, x: float, z: float) -> tuple[SpawnLists, list[Variant]]:
        """Return `spawn_lists` for a position whose ground is known."""
        height_m = float(self.stages.ground_at(*checked_points(x, z)).height_m)
        sector = self.stages.sector_at(x, z).number
        return self.spawn_lists(self.corners_at(x, z), sector, gate_distance_m(x, height_m, z))

    # Locations and resources

    def locations(self, types: Sequence[LocationType]) -> list[Location]:
        """Return the known locations of some types, in the order placed."""
        return self.keep_clear(self.stages.locations(types))

    def location_rows(self, types: Sequence[LocationType]) -> list[Array]:
        """Return the known locations of each of some types, as records with `x` and `z`."""
        source = self.stages.location_source(types)
        return [rows[self.is_clear(rows["x"], rows["z"])] for rows in map(source.rows_of, types)]

    def saved_resources(self, prefabs: Collection[str]) -> list["SavedResource"]:
        """Return what is left of some prefabs in the save."""
        from worldgen.saves.wild_objects import saved_resources_of

        return self.keep_clear(list(saved_resources_of(self.save.data.objects, prefabs))) if self.save else []

    @cached_once
    def predicted_zones(self) -> Array:
        """Which zones the game has not generated, and may hold something clear, [z, x]."""
        side = 2 * ZONE_REACH + 1
        zones = np.full((side, side), self.is_whole)
        if self._fog:
            rows, columns = np.nonzero(self.clear_cells)
            for offset_m in (-2 * CELL_M, 2 * CELL_M):  # A zone's plants can stand a little beyond its border.
                for other_m in (-2 * CELL_M, 2 * CELL_M):
                    z, x = ((zones_of(AXIS_M + m) + ZONE_REACH).clip(0, side - 1) for m in (offset_m, other_m))
                    zones[z[rows], x[columns]] = True
        if self.save:
            from worldgen.saves.explored import zones_in_world

            generated = zones_in_world(self.save) + ZONE_REACH
            zones[generated[:, 1], generated[:, 0]] = False
        return zones

    # What players have named

    def _known_pins(self, on_tables: Sequence[Pin]) -> list[Pin]:
        return self.given_pins + self.keep_clear(merged([self._character_pins, on_tables]))

    @cached_once
    def pins(self) -> list[Pin]:
        """The known pins: those that the user gave, the characters' and the tables'."""
        return self._known_pins(self.save.table_pins if self.save else ())

    @cached_once
    def readable_pins(self) -> list[Pin]:
        """The known pins, without the tables' if those are damaged."""
        try:
            return self.pins
        except InputError:
            return self._known_pins(())

    @cached_once
    def _tags(self) -> list[str]:
        if not (self.save and self.save.complete):
            return []
        from worldgen.saves.player_objects import portals_of

        return [portal.tag for portal in portals_of(self.save.data.objects)]

    def typed_names(self) -> list[str]:
        """Return the portals' tags and the known pins' names, each after its prefix."""
        texts = {TAG_PREFIX: self._tags, PIN_PREFIX: [pin.name for pin in self.readable_pins]}
        return [prefix + text for prefix in texts for text in dict.fromkeys(texts[prefix]) if text.strip()]

    # Reach

    def reach_from(self, origin: Position) -> ReachMap:
        """Return how each place is reached from a position, over clear ground."""
        if origin not in self._reach_maps:
            if self.is_whole and origin == self.stages.start:
                swims = self.stages.swim_grid
            else:
                heights = self.stages.height_grid
                heights = np.where(self.clear_cells, heights, np.float32(LOWEST_WADED_M - 1)) if self._fog else heights
                swims = swim_grid(heights, origin if self.is_ground_known(*origin) else None)
            self._reach_maps[origin] = ReachMap(swims, self.clear_cells if self._fog else None)
        return self._reach_maps[origin]
