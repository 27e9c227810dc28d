"""Single biomes of one seed, read from the atlas: their cells, their sectors, and the variants on those."""

import math
import threading
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, indices_of
from worldgen.compiled.jit import kernel
from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.grid import CELL_M, GRID_SIZE
from worldgen.game.tables.variants import VariantTable
from worldgen.seedsearch.order import class_with
from worldgen.seedsearch.prefilter.atlas import CHANNEL, ORIGIN, UNCUT_HEIGHT, Atlas, atlas_of
from worldgen.seedsearch.prefilter.compile_query import biomes_of, deciding_variants, reach_of
from worldgen.seedsearch.prefilter.components import NO_RUN, OVERFLOW, Components, find_sectors, new_labelling
from worldgen.seedsearch.prefilter.masks import NEED_NO_PATCHES, WHOLE_WORLD, fill_mask, window_of
from worldgen.stages.stages import Stages
from worldgen.terrain.carving import Discs
from worldgen.terrain.cell_ground import CellGround, KnownFactors, cell_heights
from worldgen.terrain.parameters import TerrainParameters
from worldgen.variants.assign import VariantRules, fits_outline, place_variants, variant_rules_of
from worldgen.variants.cells import cells_in_runs
from worldgen.variants.sector_cells import Heights, SectorCells, SectorCellsByNumber
from worldgen.variants.sectors import MEASURES, SectorRuns, mid_height_m


class _Labelled(NamedTuple):
    """One biome's sectors. Their numbers are not the world's, but their order is."""

    measures: Array
    patches: SectorCellsByNumber
    runs: Array  # As the labelling has them, but sector by sector.
    numbers: Array  # By run.
    edge_columns: Array


class _LabellingPerThread(threading.local):
    def __init__(self) -> None:
        self.labelling = new_labelling()


_per_thread = _LabellingPerThread()


@kernel
def _fill(atlas: Atlas, terrain: TerrainParameters, biome: int, reach: int, mask: Array2[np.int32]) -> None:
    fill_mask(atlas, terrain, biome, window_of(reach), mask)


@kernel
def _label(room: Components, biome: int, order: Array1[np.int32], numbers: Array1[np.int32]) -> tuple[int, int]:
    """Find the sectors, and list their runs sector by sector. Return how many there are of each."""
    sector_count, run_count = find_sectors(room, window_of(WHOLE_WORLD), biome, False), 0
    for number in range(sector_count):
        run = room.links[number].first_run
        while run != NO_RUN:
            order[run_count], numbers[run_count] = run, number
            run, run_count = room.runs[run].next, run_count + 1
    return sector_count, run_count


@kernel
def _mark_suitable(
    rules: VariantRules, variant: int, measures: Annotated[Array, MEASURES], suitable: Array1[np.bool_]
) -> None:
    for number in range(len(measures)):
        suitable[number] |= fits_outline(rules.rows[variant], measures[number])


@kernel
def _set_mid_heights(
    measures: Annotated[Array, MEASURES],
    numbers: Array1[np.int64],
    lowest_m: Array1[np.float32],
    highest_m: Array1[np.float32],
) -> None:
    for position, number in enumerate(numbers):
        measures[number].mid_height_m = mid_height_m(lowest_m[position], highest_m[position])


def _factors(atlas: Atlas, terrain: TerrainParameters) -> KnownFactors:
    side = atlas.factors.shape[2]
    return KnownFactors(
        height=atlas.factors[UNCUT_HEIGHT].ravel(),
        channel=atlas.factors[CHANNEL].ravel(),
        first=(terrain.offset_z // CELL_M + ORIGIN) * side + terrain.offset_x // CELL_M + ORIGIN,
        row_length=side,
    )


class BiomeView:
    """A seed with some of its water. What the atlas cannot settle is taken from the world's own stages."""

    def __init__(self, stages: Stages, discs: Discs) -> None:
        self._stages, self._terrain = stages, stages.terrain
        ground = self._ground = CellGround(self._terrain, discs, _factors(self._atlas(Biome.OCEAN), self._terrain))
        self._heights_of: Heights = lambda cells, biome: cell_heights(ground, cells, biome.index)
        self._labelled: dict[Biome, _Labelled | None] = {}
        self._variants: dict[str, list[SectorCells]] = {}

    def _atlas(self, biome: Biome) -> Atlas:
        version, with_patches = self._stages.seed.worldgen_version, biome.index not in NEED_NO_PATCHES
        return atlas_of(class_with(self._terrain), version, with_patches=with_patches)

    def mask(self, biome: Biome, within_m: float = math.inf) -> Array:
        """Return a bit for each of a biome's cells, valid within a distance and until the thread's next call."""
        _fill(self._atlas(biome), self._terrain, biome.index, reach_of(within_m), _per_thread.labelling.mask_words)
        return _per_thread.labelling.mask

    def _label(self, biome: Biome) -> _Labelled | None:
        room = _per_thread.labelling
        self.mask(biome)
        order, numbers = np.empty((2, len(room.runs)), np.int32)
        sector_count, run_count = _label(room, biome.index, order, numbers)
        if sector_count == OVERFLOW:
            return None
        runs, numbers = room.runs.take(order[:run_count]), numbers[:run_count]
        measures = room.measures[:sector_count].copy()
        flat = SectorRuns(runs["row"] * np.int64(GRID_SIZE) + runs["start"], runs["stop"] - runs["start"], numbers)
        edge_columns = room.edge_columns[: runs["stop_edge"].max(initial=0)].copy()
        return _Labelled(measures, SectorCellsByNumber(measures, flat, self._heights_of), runs, numbers, edge_columns)

    def _sectors(self, biome: Biome) -> _Labelled | None:
        if biome not in self._labelled:
            self._labelled[biome] = None if biome in WHOLE_FLAGS else self._label(biome)
        return self._labelled[biome]

    def biome_sectors(self, biome: Biome) -> list[SectorCells]:
        labelled = self._sectors(biome)
        return labelled.patches.of_biome(biome) if labelled else self._stages.biome_sectors(biome)

    def _measure_heights(self, biome: Biome, labelled: _Labelled, wanted: Array) -> None:
        """Give some sectors their mid heights. No variant lands on the others, which have none."""
        wanted &= np.isnan(labelled.measures["mid_height_m"])
        if wanted.any():
            runs = labelled.runs.compress(wanted[labelled.numbers])
            lengths = runs["stop_edge"] - runs["first_edge"]
            columns = labelled.edge_columns[cells_in_runs(runs["first_edge"], lengths)]
            heights_m = self._heights_of(np.repeat(runs["row"], lengths) * GRID_SIZE + columns, biome)
            counts = labelled.measures["edge_count"][wanted].astype(np.intp)
            lowest_m, highest_m = (
                end.reduceat(heights_m, np.cumsum(counts) - counts) for end in (np.minimum, np.maximum)
            )
            _set_mid_heights(labelled.measures, indices_of(wanted), lowest_m, highest_m)

    def _table_for(self, name: str) -> VariantTable:
        return self._stages.table

    def _place(self, name: str) -> list[SectorCells] | None:
        table = self._stages.table
        if not any(variant.name == name for variant in table):  # A location type names its variant in any table.
            return []
        deciding, owners = deciding_variants(table, name), []
        for biome in biomes_of(deciding):
            if not (labelled := self._sectors(biome)):
                return None
            suitable = np.zeros(len(labelled.measures), np.bool_)
            for variant in (variant for variant in deciding if biome in variant.biomes):
                _mark_suitable(variant_rules_of(table), table.index(variant), labelled.measures, suitable)
            self._measure_heights(biome, labelled, suitable)
            owners.append(labelled)
        if not owners:
            return None
        firsts = np.cumsum([0, *(len(owner.measures) for owner in owners)])
        placed = place_variants(
            self._table_for(name), self._stages.seed.value, np.concatenate([owner.measures for owner in owners])
        )
        numbers = [number for variant, number in placed if variant.name == name]
        which = np.searchsorted(firsts, numbers, "right") - 1
        return [owners[owner].patches[number - firsts[owner]] for owner, number in zip(which, numbers, strict=True)]

    def variant_sectors(self, name: str) -> list[SectorCells]:
        if name not in self._variants:
            placed = self._place(name)
            self._variants[name] = self._stages.variant_sectors(name) if placed is None else placed
        return self._variants[name]
