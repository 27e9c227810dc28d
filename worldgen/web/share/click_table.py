"""The answer to every click on a shared map, worked out beforehand, so that the page only has to look it up.

The world is cut along every border of a sector's cell and of a zone. Each piece has the answer of its middle, and
pieces with the same answer share it. So only a biome's border, and the circles inside which some creatures have no
stars, are rough: they are right to within a cell.
"""

import json
import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct

from worldgen.base.arrays import Array
from worldgen.context.known_world import HIDDEN, KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.game.tables.spawns import all_entries
from worldgen.game.zones import ZONE_REACH, borders_m, zones_of
from worldgen.questions.answer import to_plain
from worldgen.questions.at import sector_effects
from worldgen.spawn.lists import SpawnLists
from worldgen.spawn.odds import gate_distance_m, is_gated
from worldgen.terrain.grid_biomes import biomes_on_grid
from worldgen.text.at import describe_sector, describe_spawns
from worldgen.text.blocks import Block, for_page
from worldgen.variants.cells import cell_of


class _Parts(dict[str, int]):
    """The JSON of things that are stored once, with the position by which each is known."""

    def position(self, part: object) -> int:
        return self.setdefault(json.dumps(part), len(self))


def _edges(low_m: float, high_m: float) -> Array:
    edges = np.union1d(AXIS_M, borders_m(-ZONE_REACH, 2 * ZONE_REACH + 1))
    inside = (edges[1:] > max(low_m, -WORLD_RADIUS_M)) & (edges[:-1] < min(high_m, WORLD_RADIUS_M))
    return edges[np.r_[inside, False] | np.r_[False, inside]].astype(int)


class _Answers:
    """Builds the answers. Sectors of one biome without a variant are alike, and so are zones with alike corners."""

    def __init__(self, known: KnownWorld) -> None:
        self._known, self.parts, stages = known, _Parts(), known.stages
        first_plain: dict[Biome, int] = {}
        alike = [
            it.number if it.number in stages.variants_by_sector else first_plain.setdefault(it.biome, it.number)
            for it in stages.sectors
        ]
        self.alike = np.array([*alike, HIDDEN], np.int32)  # By sector, and last for `HIDDEN`.
        self._sectors: dict[int, int] = {}
        self._lists: dict[object, SpawnLists] = {}
        self._described: dict[object, int] = {}

    def _stored(self, blocks: Iterable[Block]) -> list[int]:
        """Return the positions of some blocks among the parts. Their rows are parts too."""
        plain = to_plain(for_page(blocks))
        for block in plain:
            if "rows" in block:
                block["rows"] = list(map(self.parts.position, block["rows"]))
        return list(map(self.parts.position, plain))

    def _sector(self, number: int) -> int:
        if number not in self._sectors:
            effects = sector_effects(self._known, self._known.stages.sectors[number])
            part = {"variants": effects.variants, "blocks": self._stored(describe_sector(effects))}
            self._sectors[number] = self.parts.position(part)
        return self._sectors[number]

    def _spawns(self, sector: int, corners: list[int], gates: int, distance_m: float) -> int:
        known, stages = self._known, self._known.stages
        biomes, variants = known.zone_ground(corners, sector)
        names, here = [variant.name for variant in variants], known.variant_names(stages.sectors[sector])
        next_door, near_fog = tuple(name for name in names if name not in here), HIDDEN in corners
        if (zone := (biomes, *names, stages.star_multipliers[sector], gates)) not in self._lists:
            self._lists[zone] = known.spawn_lists(corners, sector, distance_m)[0]
        if (key := (zone, next_door, near_fog)) not in self._described:
            blocks = describe_spawns(self._lists[zone], next_door, known.settings, near_fog=near_fog)
            self._described[key] = self.parts.position(self._stored(blocks))
        return self._described[key]

    def answer(self, biome: int, sector: int, corners: list[int], gates: int, distance_m: float) -> list[Any]:
        """Return a biome's name, and the positions of the parts about the sector and about its creatures."""
        spawns = self._spawns(sector, corners, gates, distance_m)
        return [Biome.from_index(biome).display_name, self._sector(sector), spawns]


class _Pieces(NamedTuple):
    """What decides the answer of each piece, [z, x]."""

    shown: Array
    biomes: Array
    sectors: Array  # The first sector that is like the piece's.
    zones: Array  # Positions among the sets of four corners that occur.
    gates: Array  # Inside how many of the circles it lies.


def _runs(pieces: _Pieces) -> Array:
    """Return where each run of like pieces begins. No run is longer than its row."""
    begins = np.zeros(pieces.shown.shape, np.bool_)
    for facts in pieces:
        begins[:, 1:] |= facts[:, 1:] != facts[:, :-1]
    begins[:, 1:] &= pieces.shown[:, 1:] | pieces.shown[:, :-1]
    begins[:, 0] = True
    return np.flatnonzero(begins)


def _rows(starts: Array, positions: Array, shape: tuple[int, ...]) -> list[list[int]]:
    """Return each row as its answers, each followed by the number of pieces that have it. Like runs are joined."""
    kept = (np.diff(positions, prepend=-1) != 0) | (starts % shape[1] == 0)
    starts, positions = starts[kept], positions[kept]
    runs = np.column_stack([positions, np.diff(starts, append=math.prod(shape))])
    return [row.ravel().tolist() for row in np.split(runs, np.flatnonzero(starts % shape[1] == 0)[1:])]


class ClickTable(Struct):
    """The edges of the pieces, and each row of pieces as runs of positions among the `answers`."""

    xs: list[int]
    zs: list[int]
    rows: list[list[int]]
    answers: list[Any]  # Null, or what `_Answers.answer` gives.
    parts: list[Any]


def click_table(known: KnownWorld, square: tuple[float, float, float] | None) -> ClickTable:
    """Return the answers for all of a world, or for the square that holds what is clear."""
    stages, builder = known.stages, _Answers(known)
    *middle, reach_m = square or (0.0, 0.0, WORLD_RADIUS_M)
    edges = [_edges(along - reach_m, along + reach_m) for along in middle]
    xs, zs = (((axis[1:] + axis[:-1]) / 2).astype(np.float32) for axis in edges)
    corners, zone_numbers = np.unique(builder.alike[known.zone_corners].reshape(-1, 4), axis=0, return_inverse=True)
    zones = zone_numbers.reshape(known.zone_corners.shape[:2]).astype(np.int32)
    distances_m = gate_distance_m(xs, stages.height_grid[cell_of(zs)][:, cell_of(xs)], zs[:, None])
    gated = {entry.stars_beyond_m: entry for entry in all_entries(stages.table) if entry.stars_beyond_m}.values()
    pieces = _Pieces(
        shown=known.is_ground_known(xs, zs[:, None]) & (np.hypot(xs, zs[:, None]) <= WORLD_RADIUS_M),
        biomes=biomes_on_grid(stages.terrain, xs, zs).biomes,
        sectors=builder.alike[stages.sectors_on(xs, zs)],
        zones=zones[zones_of(zs) + ZONE_REACH][:, zones_of(xs) + ZONE_REACH],
        gates=sum((is_gated(entry, distances_m) for entry in gated), np.zeros(distances_m.shape, np.int16)),
    )

    starts = _runs(pieces)
    facts = [grid.ravel()[starts] for grid in pieces]
    keys = np.ravel_multi_index(facts, [int(values.max()) + 1 for values in facts])
    _, firsts, same_as = np.unique(keys, return_index=True, return_inverse=True)
    answers, positions = _Parts(), []
    for piece in starts[firsts]:
        shown, biome, sector, zone, gates = (int(grid.flat[piece]) for grid in pieces)
        answer = shown and builder.answer(biome, sector, corners[zone].tolist(), gates, distances_m.flat[piece])
        positions.append(answers.position(answer or None))
    rows = _rows(starts, np.array(positions)[same_as], distances_m.shape)
    listed, parts = list(map(json.loads, answers)), list(map(json.loads, builder.parts))
    return ClickTable(edges[0].tolist(), edges[1].tolist(), rows, listed, parts)
