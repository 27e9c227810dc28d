"""Guessing the level of the ground for a blueprint that does not give it."""

import bisect
import functools
import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.contacts import Contacts, groups_of
from worldgen.building.ground import ABOVE, BURIED, TOUCHING, heights_above, lies_on, raised_ground
from worldgen.building.layout import PROBE_MARGIN_M, STRAY_SHARE, Layout, visible_boxes
from worldgen.building.model import Ground
from worldgen.building.support import ALL_WAVES, frame_of, settle

# Ground that is high enough would hold nearly anything up, so the search sinks a building no deeper than this.
_SEARCH_DEPTH_M = 3
_STEP_M = 0.01
_MAX_TRIED = 50
_BURIAL_COST = 0.25  # In pieces that fall, of one that is wholly buried.
_MAX_BENEATH = 1 / 3
_BEDDING_M = [step / 20 for step in range(7)]


def _without_loose_pieces_below(layout: Layout, contacts: Contacts, relief: Ground) -> Array:
    """Return all pieces but those that lie loose beneath the largest part of the building, if they are few."""
    groups, pieces = groups_of(contacts, layout.parts["modelled"]), visible_boxes(layout)["piece"]
    if not len(pieces):
        return np.ones(len(groups), bool)
    tops_m = np.full(len(groups), -np.inf)
    np.maximum.at(tops_m, groups[pieces], heights_above(layout, relief, 1))
    sizes = np.bincount(groups[np.unique(pieces)], minlength=len(groups))
    largest = np.flatnonzero(sizes == sizes.max())
    main = largest[abs(tops_m[largest]).argmin()]
    beneath = (tops_m < heights_above(layout, relief, -1, groups == main).min()) & (sizes > 0)
    beneath &= (sizes[beneath].sum() <= _MAX_BENEATH * sizes.sum()) | (tops_m < tops_m[main] - 100)
    return np.asarray(~beneath[groups])


class LevelSearch:
    """The levels at which some slopes could lie under a building. Those slopes are at 0 under its middle."""

    def __init__(self, layout: Layout, contacts: Contacts, relief: Ground) -> None:
        self._layout, self._contacts, self._relief = layout, contacts, relief
        self._counted = _without_loose_pieces_below(layout, contacts, relief)
        bottoms_m = heights_above(layout, relief, -1, self._counted)
        self.lowest_m = math.ceil(bottoms_m.min() * 1000 - 1e-3) / 1000  # So that the level can be typed back in.
        # The deepest pieces may be a cellar, so the depth counts from above them.
        self._highest_m = np.quantile(bottoms_m, STRAY_SHARE, method="lower") + _SEARCH_DEPTH_M
        # Ground that is raised holds more only where it reaches another probe.
        self._steps = np.floor((bottoms_m - PROBE_MARGIN_M - self.lowest_m) / _STEP_M + 0.01).astype(int) + 1
        self._fallen = functools.cache(self._fallen_with)

    def _fallen_with(self, grounded: bytes) -> int:
        return settle(frame_of(self._layout, self._contacts, np.frombuffer(grounded, bool)), ALL_WAVES)

    def _lies(self, level_m: float) -> Array:
        return lies_on(self._layout, raised_ground(self._relief, level_m))

    def falling(self, level_m: float) -> int:
        """Return how many pieces fall with the ground at a level."""
        return self._fallen((self._lies(level_m) == TOUCHING).tobytes())

    def _badness(self, level_m: float) -> float:
        lies = self._lies(level_m)
        buried = int(np.count_nonzero((lies == BURIED) & self._counted))
        return self._fallen((lies == TOUCHING).tobytes()) + _BURIAL_COST * buried

    def _at_least_falling(self, level_m: float) -> int:
        """If buried pieces were grounded, higher ground would never bring one down, so this can be bisected."""
        return self._fallen((self._lies(level_m) != ABOVE).tobytes())

    def least_falling_m(self, highest_m: float = math.inf) -> float:
        """Return the lowest level at which the least falls, unless a level that buries far less is nearly as good."""
        count = int(max(min(highest_m, self._highest_m) - self.lowest_m, 0) / _STEP_M + 1e-6) + 1
        levels_m = [round(self.lowest_m + step * _STEP_M, 3) + 0.0 for step in range(min(count, 100_000))]
        least = self._at_least_falling(levels_m[0]) and self._at_least_falling(levels_m[-1])
        found_m = levels_m[bisect.bisect_left(levels_m, True, key=lambda y: self._at_least_falling(y) <= least)]
        if self._badness(found_m) == least:
            return found_m
        steps, counts = np.unique(self._steps[(self._steps > 0) & (self._steps < len(levels_m))], return_counts=True)
        commonest = steps[np.argsort(-counts, kind="stable")[:_MAX_TRIED]]
        tried_m = {levels_m[0], found_m, *(levels_m[step] for step in commonest)}
        return min(sorted(tried_m), key=self._badness)

    def bedded_m(self, level_m: float, highest_m: float = math.inf) -> float:
        """Return a level that is a little higher, if far more pieces then touch the ground and no more fall.

        The lowest ground that holds a house may hold it by its doorstep alone.
        """
        levels_m = [round(level_m + rise_m, 3) + 0.0 for rise_m in _BEDDING_M]
        counts = {y: np.count_nonzero(self._lies(y) == TOUCHING) for y in levels_m if y <= highest_m}
        if not counts or max(counts.values()) < 2 * counts[level_m]:
            return level_m
        bedded_m = next(y for y, count in counts.items() if count >= 0.9 * max(counts.values()))
        return bedded_m if self.falling(bedded_m) <= self.falling(level_m) else level_m
