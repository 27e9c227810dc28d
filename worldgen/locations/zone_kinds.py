"""For locations, a zone is median if its centre has the biome of all eight neighbouring centres, and else an edge.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import lane_bits, lane_numbers, widen
from worldgen.game.grid import ZONE_M
from worldgen.game.tables.entries import ZONE_KINDS
from worldgen.game.zones import ZONE_REACH
from worldgen.locations.records import PlacingState
from worldgen.terrain.base_height import base_height
from worldgen.terrain.biomes import biome_index

_MEDIAN, _EDGE, _ANY = ZONE_KINDS["median"], ZONE_KINDS["edge"], ZONE_KINDS["any"]
_THREE_BY_THREE = 0x777  # The bits of these lanes, if the lanes are four rows of four.


@routine
def _find_kinds(state: PlacingState, first_row: int, first_column: int) -> None:
    """Write the kinds of two by two zones. The lanes hold their centres and those around them."""
    x = widen(((lane_numbers() & 3) + first_column - 1 - ZONE_REACH) * ZONE_M)
    z = widen(((lane_numbers() >> 2) + first_row - 1 - ZONE_REACH) * ZONE_M)
    biome = biome_index(state.terrain, x, z, base_height(state.terrain, x, z))
    for row in range(2):
        for column in range(2):
            corner = 4 * row + column
            is_median = lane_bits(biome == biome[corner]) >> corner & _THREE_BY_THREE == _THREE_BY_THREE
            state.zone_kinds[first_row + row, first_column + column] = _MEDIAN if is_median else _EDGE


@inline
def is_of_kind(state: PlacingState, row: int, column: int, kinds: int) -> bool:
    """Return whether a zone is of one of some kinds, which are given as bits."""
    if kinds == _ANY:
        return True
    if not state.zone_kinds[row, column]:
        last = len(state.zone_kinds) - 2
        _find_kinds(state, min(row & -2, last), min(column & -2, last))
    return bool(state.zone_kinds[row, column] & kinds)
