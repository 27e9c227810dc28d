"""The screen: rejects seeds from the atlas, without their rivers.

Rivers only lower the ground. So a sector that is too low without them is too low, but one that is high enough is only
*possibly* so. The screen follows both what is possible and what is sure through the game's walk, and rejects a seed
when a wanted condition is not possible or an avoided one is sure. `trusted` names the biomes whose heights it takes as
sure all the same.
"""

import functools
import threading
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array3
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.threads import thread_seconds
from worldgen.game.biomes import BY_INDEX, WHOLE_FLAGS, Biome
from worldgen.game.tables.variants import MAX_VARIANTS
from worldgen.rng import new_generator
from worldgen.seedsearch.prefilter.atlas import Atlas, atlas_of
from worldgen.seedsearch.prefilter.compile_query import (
    LAND,
    OUTLINE,
    USUALLY_DROWNED,
    AnyOfTests,
    PrefilterTests,
    needs_patches,
    plan_of,
)
from worldgen.seedsearch.prefilter.components import (
    MAX_SECTORS,
    OVERFLOW,
    Components,
    find_sectors,
    has_land,
    new_labelling,
    sector_mid_height_m,
)
from worldgen.seedsearch.prefilter.masks import fill_mask, window_of
from worldgen.seedsearch.prefilter.timings import PrefilterTimings
from worldgen.seedsearch.query.query import Query
from worldgen.terrain.carving import Discs, no_discs
from worldgen.terrain.parameters import TerrainParameters, draw_parameters
from worldgen.variants.assign import begin_pass, clashes, fits_height, fits_outline, roll

_FLAGS = np.array(BY_INDEX, np.int64)
_WHOLE, _ALL = WHOLE_FLAGS.value, sum(Biome)
_USUALLY_TRUSTED = _ALL - Biome.SWAMP.value  # Swamps lie so near sea level that rivers decide a third of them.
_POSSIBLE, _SURE, _WAIVED = range(3)  # Waived: possible only while the variant is below its minimum.


class _Room(NamedTuple):
    """The arrays that the screen works in. Kernels cannot allocate, and each thread needs a set of its own."""

    rng: Array1[np.int64]
    labelling: Components
    order: Array1[np.int64]  # A biome's sector numbers, as shuffled so far.
    carried: Array3[np.bool_]  # [possible or sure, sector, variant]
    counts: Array2[np.int64]  # [possible or sure, variant]
    matches: Array1[np.int64]  # [possible, sure or waived]: how many meet the test in hand.


class _Job(NamedTuple):
    """All that the screen needs for the seeds of one class."""

    atlas: Atlas
    plan: PrefilterTests
    discs: Discs
    trusted: int  # The flag values of the biomes whose heights are taken as sure.
    most_drowned: int  # How many untrusted sectors in a row rivers are thought to sink.
    room: _Room


@inline
def _count_outlines(job: _Job, test: np.recarray, sector_count: int) -> None:
    labelling, rule = job.room.labelling, job.plan.rules.rows[test.variant]
    for number in range(sector_count):
        sector, link = labelling.measures[number], labelling.links[number]
        if not link.cut and link.cell_count >= test.land_cells and sector.distance_m <= test.within_m:
            job.room.matches[_POSSIBLE] += fits_outline(rule, sector)


@inline
def _count_land(job: _Job, terrain: TerrainParameters, test: np.recarray, biome: int, sector_count: int) -> None:
    labelling, matches = job.room.labelling, job.room.matches
    for number in range(sector_count):
        cut = labelling.links[number].cut
        if (cut or labelling.links[number].cell_count >= test.land_cells) and has_land(
            labelling, terrain, job.discs, number, test.within_m, 1
        ):
            large = has_land(labelling, terrain, job.discs, number, np.inf, test.land_cells)
            matches[_POSSIBLE] += large or cut
            # Two pieces that the window cuts off may be one sector, so they are sure only if one is enough.
            matches[_SURE] += large and (not cut or test.count == 1) and job.trusted & _FLAGS[biome] != 0
            if matches[_POSSIBLE if test.wanted else _SURE] >= test.count:
                return


@routine
def _walk(job: _Job, terrain: TerrainParameters, test: np.recarray, variant: int, order: Array, trusted: bool) -> None:
    """Walk one variant's pass, noting where it possibly and where it surely lands."""
    room, rules, rule = job.room, job.plan.rules, job.plan.rules.rows[variant]
    counts, variant_count = room.counts[:, variant], len(rules.rows)
    for number in order:
        if counts[_SURE] >= rule.max_count:
            return
        sector, rolled = room.labelling.measures[number], roll(room.rng, rule)
        waived = counts[_SURE] < rule.min_count and (trusted or counts[_POSSIBLE] < rule.min_count + job.most_drowned)
        if not (rolled or waived) or not fits_outline(rule, sector):
            continue
        if clashes(rules, variant, room.carried[_SURE, number, :variant_count]):
            continue
        if not fits_height(rule, sector_mid_height_m(room.labelling, terrain, job.discs, number)):
            continue
        surely_wanted = counts[_POSSIBLE] < (rule.max_count if rolled else rule.min_count)
        sure = (
            trusted and surely_wanted and not clashes(rules, variant, room.carried[_POSSIBLE, number, :variant_count])
        )
        room.carried[_POSSIBLE, number, variant], room.carried[_SURE, number, variant] = (
            True,
            sure,
        )
        counts[_POSSIBLE] += 1
        counts[_SURE] += sure
        near = variant == test.variant and sector.distance_m <= test.within_m
        if near and has_land(room.labelling, terrain, job.discs, number, np.inf, test.land_cells):
            room.matches[_POSSIBLE if rolled else _WAIVED] += 1
            room.matches[_SURE] += sure


@inline
def _place(
    job: _Job, terrain: TerrainParameters, seed: int, test: np.recarray, relevant: Array, flag: int, sector_count: int
) -> None:
    room, rows = job.room, job.plan.rules.rows
    order = room.order[:sector_count]
    for number in range(sector_count):
        order[number] = number
        for variant in range(len(rows)):
            room.carried[_POSSIBLE, number, variant] = room.carried[_SURE, number, variant] = False
    for variant in range(test.variant + 1):
        if rows[variant].biomes & flag:
            begin_pass(room.rng, rows[variant], flag, seed, order)
            if relevant[variant]:
                _walk(job, terrain, test, variant, order, job.trusted & flag != 0)


@inline
def _passes(job: _Job, terrain: TerrainParameters, seed: int, position: int) -> bool:
    test, room, matches = job.plan.tests[position], job.room, job.room.matches
    matches[_POSSIBLE] = matches[_SURE] = matches[_WAIVED] = 0
    for variant in range(len(job.plan.rules.rows)):
        room.counts[_POSSIBLE, variant] = room.counts[_SURE, variant] = 0
    for biome in range(1, len(_FLAGS)):
        if not test.biomes & _FLAGS[biome]:
            continue
        fill_mask(job.atlas, terrain, biome, window_of(test.reach), room.labelling.mask_words)
        sector_count = find_sectors(room.labelling, window_of(test.reach), biome, _FLAGS[biome] & _WHOLE != 0)
        if sector_count == OVERFLOW:
            return True
        if test.kind == OUTLINE:
            _count_outlines(job, test, sector_count)
        elif test.kind == LAND:
            _count_land(job, terrain, test, biome, sector_count)
        else:
            rule = job.plan.rules.rows[test.variant]
            _place(job, terrain, seed, test, job.plan.relevant[position], _FLAGS[biome], sector_count)
            matches[_WAIVED] = min(matches[_WAIVED], rule.min_count)
            if room.counts[_SURE, test.variant] >= rule.max_count:
                break
    return matches[_POSSIBLE] + matches[_WAIVED] >= test.count if test.wanted else matches[_SURE] < test.count


@kernel
def _z_offsets(rng: Array1[np.int64], seeds: Array1[np.int64], out: Array1[np.int64]) -> None:
    for index, seed in enumerate(seeds):
        out[index] = draw_parameters(rng, seed, 2).offset_z


@kernel
def _run_test(job: _Job, position: int, seeds: Array1[np.int64], passed: Array1[np.bool_]) -> None:
    for index, seed in enumerate(seeds):
        passed[index] = _passes(job, draw_parameters(job.room.rng, seed, job.plan.worldgen_version), seed, position)


@functools.lru_cache(maxsize=512)
def _timings(query: Query) -> PrefilterTimings:
    return PrefilterTimings(len(plan_of(query)[1]))


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.room = _Room(
            rng=new_generator(),
            labelling=new_labelling(),
            order=np.empty(MAX_SECTORS, np.int64),
            carried=np.zeros((2, MAX_SECTORS, MAX_VARIANTS), np.bool_),
            counts=np.zeros((2, MAX_VARIANTS), np.int64),
            matches=np.zeros(16, np.int64),  # The spare elements keep threads off each other's cache lines.
        )


_per_thread = _PerThread()


def prepare(query: Query, seed_class: int) -> Atlas:
    """Return as much of a class's atlas as a query needs, building it if need be."""
    return atlas_of(seed_class, query.worldgen_version, with_patches=needs_patches(query))


def _clear(job: _Job, group: AnyOfTests, seeds: Array) -> Array:
    """Return which seeds clear a group."""
    cleared = np.zeros(len(seeds), np.bool_)
    for way in group.ways:
        left = np.flatnonzero(~cleared)
        for position in way:
            passed = np.empty(len(left), np.bool_)
            _run_test(job, position, seeds[left], passed)
            left = left[passed]
        cleared[left] = True
    return cleared


def screen(query: Query, seed_class: int, seeds: Array) -> list[str | None]:
    """Return for each seed of one class the label of a condition that it fails, or None if it may be a hit."""
    (plan, groups), failed = plan_of(query), np.full(len(seeds), None)
    if not groups:
        return failed.tolist()
    job = _Job(
        atlas=prepare(query, seed_class),
        plan=plan,
        discs=no_discs(),
        trusted=0 if query.exhaustive else _USUALLY_TRUSTED,
        most_drowned=MAX_SECTORS if query.exhaustive else USUALLY_DROWNED,
        room=_per_thread.room,
    )
    _run_test(job, 0, seeds[:0], np.empty(0, np.bool_))  # Loads or compiles it, which must not count as its cost.
    offsets = np.empty(len(seeds), np.int64)
    _z_offsets(new_generator(), seeds, offsets)
    left = np.argsort(offsets)  # In this order, one seed leaves the next one's rows in the processor's cache.
    timings = _timings(query)
    for position in timings.order():
        began = thread_seconds()
        cleared = _clear(job, groups[position], seeds[left])
        timings.note(position, thread_seconds() - began, len(left) - int(cleared.sum()))
        failed[left[~cleared]] = groups[position].label
        left = left[cleared]
    return failed.tolist()
