"""The answer to every click on a shared map, worked out beforehand, so that the page only has to look it up.

The world is cut along every border of a sector's cell and of a zone. Each piece has the answer of its middle, and
pieces with the same answer share it. So only a biome's border, and the circles inside which some creatures have no
stars, are rough: they are right to within a cell.
"""

import json
import math
from typing import Any, NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.game.tables.spawns import all_entries
from worldgen.game.zones import ZONE_REACH, borders_m, zones_of
from worldgen.reports import effects
from worldgen.reports.headers import Record
from worldgen.reports.point import sector_effects
from worldgen.spawn.lists import describe_lists
from worldgen.spawn.odds import gate_distance_m, is_gated
from worldgen.spawn.zone import biomes_and_variants_of
from worldgen.terrain.grid_biomes import lowland_rows
from worldgen.variants.cells import cell_of
from worldgen.web.sights import Outlook

_OF_SPAWNS = ("creature", "source", "by_day", "by_night", "group_size", "conditions", "star_odds")
_RUNNING = ("spawns", "fish", "not_creatures")


class _Parts:
    """A list in which each thing stands once, and is known by its position."""

    def __init__(self) -> None:
        self.listed: list[Any] = []
        self._positions: dict[str, int] = {}

    def position(self, part: Any) -> int:
        """Return where something stands, having added it if it is new."""
        position = self._positions.setdefault(json.dumps(part), len(self.listed))
        if position == len(self.listed):
            self.listed.append(part)
        return position


def _edges(low_m: float, high_m: float) -> Array:
    edges = np.union1d(AXIS_M, borders_m(-ZONE_REACH, 2 * ZONE_REACH + 1))
    inside = (edges[1:] > max(low_m, -WORLD_RADIUS_M)) & (edges[:-1] < min(high_m, WORLD_RADIUS_M))
    return edges[np.r_[inside, False] | np.r_[False, inside]].astype(int)


class _Answers:
    """Builds the answers. Sectors of one biome without a variant are alike, and so are zones with alike corners."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self.parts, stages = outlook, _Parts(), outlook.stages
        first_plain: dict[Biome, int] = {}
        self.alike = np.array(
            [
                own.number if own.number in stages.variants_by_sector else first_plain.setdefault(own.biome, own.number)
                for own in stages.sectors
            ],
            np.int32,
        )
        self._sectors: dict[int, int] = {}
        self._lists: dict[object, int] = {}

    def _sector(self, number: int) -> int:
        if number not in self._sectors:
            stages = self._outlook.stages
            changes = sector_effects(stages, stages.sectors[number], count_locations=not self._outlook.fog)
            variants = [variant.name for variant in stages.variants_of(number)]
            self._sectors[number] = self.parts.position({"variants": variants, "description": changes["description"]})
        return self._sectors[number]

    def _spawns(self, corners: list[int], multiplier: float, gates: int, distance_m: float) -> int:
        biomes, variants = biomes_and_variants_of(self._outlook.stages, corners)
        names = [variant.name for variant in variants]
        if self._outlook.hides_a_variant(corners):
            return self.parts.position({"near_fog": True})
        if (key := (biomes, *names, multiplier, gates)) not in self._lists:
            described = describe_lists(biomes, variants, self._outlook.settings, multiplier, distance_m)
            lists = {field: list(map(vars, spawns)) for field, spawns in vars(described).items()}
            running = {
                field: [self.parts.position({name: own[name] for name in _OF_SPAWNS}) for own in lists[field]]
                for field in _RUNNING
            }
            lines = [self.parts.position(line) for line in effects.idle_lines(lists)]
            self._lists[key] = self.parts.position({"zone_variants": names, "listed": running | {"description": lines}})
        return self._lists[key]

    def answer(self, biome: int, sector: int, corners: list[int], gates: int, distance_m: float) -> list[Any] | None:
        """Return a biome's name, and the positions of the parts about the sector and about the zone."""
        stages = self._outlook.stages
        if self._outlook.hides_a_variant([sector]):
            return None  # Only a corner of its cell is clear of fog.
        spawns = self._spawns(corners, float(stages.star_multipliers[sector]), gates, distance_m)
        return [Biome.from_index(biome).display_name, self._sector(sector), spawns]


class _Pieces(NamedTuple):
    """What decides the answer of each piece, [z, x]."""

    shown: Array
    biomes: Array
    sectors: Array  # The first that is like its own.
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


def click_answers(outlook: Outlook) -> Record:
    """Return the edges `xs` and `zs`; `rows` of runs of positions among the `answers`; and their `parts`."""
    stages, builder, fog = outlook.stages, _Answers(outlook), outlook.fog
    middle, reach_m = (fog.centre, fog.radius_m) if fog else ((0.0, 0.0), WORLD_RADIUS_M)
    edges = [_edges(along - reach_m, along + reach_m) for along in middle]
    xs, zs = (((own[1:] + own[:-1]) / 2).astype(np.float32) for own in edges)
    corners, kinds = np.unique(builder.alike[stages.zone_corners].reshape(-1, 4), axis=0, return_inverse=True)
    zones = kinds.reshape(stages.zone_corners.shape[:2]).astype(np.int32)
    distances_m = gate_distance_m(xs, stages.height_grid[cell_of(zs)][:, cell_of(xs)], zs[:, None])
    gated = {entry.stars_beyond_m: entry for entry in all_entries(stages.table) if entry.stars_beyond_m}.values()
    pieces = _Pieces(
        shown=outlook.sees(xs, zs[:, None]) & (np.hypot(xs, zs[:, None]) <= WORLD_RADIUS_M),
        biomes=lowland_rows(stages.terrain, xs, zs).biomes,
        sectors=builder.alike[stages.sectors_on(xs, zs)],
        zones=zones[zones_of(zs) + ZONE_REACH][:, zones_of(xs) + ZONE_REACH],
        gates=sum((is_gated(entry, distances_m) for entry in gated), np.zeros(distances_m.shape, np.int16)),
    )

    starts = _runs(pieces)
    facts = [own.ravel()[starts] for own in pieces]
    keys = np.ravel_multi_index(facts, [int(own.max()) + 1 for own in facts])
    _, firsts, same_as = np.unique(keys, return_index=True, return_inverse=True)
    answers, positions = _Parts(), []
    for piece in starts[firsts]:
        shown, biome, sector, zone, gates = (int(own.flat[piece]) for own in pieces)
        answer = (
            builder.answer(biome, sector, corners[zone].tolist(), gates, distances_m.flat[piece]) if shown else None
        )
        positions.append(answers.position(answer))
    return {
        "xs": edges[0].tolist(),
        "zs": edges[1].tolist(),
        "rows": _rows(starts, np.array(positions)[same_as], distances_m.shape),
        "answers": answers.listed,
        "parts": builder.parts.listed,
    }
