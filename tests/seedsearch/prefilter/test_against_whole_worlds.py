"""The screen against the full computation of a world."""

from collections import Counter

import numpy as np
import pytest
from screen_check import conditions, holds, passes, same_sectors, seeds_of_one_class

from worldgen import World
from worldgen.seedsearch import order
from worldgen.seedsearch.partial_world.landmarks_only import ExactPartialWorld

pytestmark = pytest.mark.slow


def test_the_screen_loses_no_hit_if_exhaustive_and_few_otherwise():
    lost, rejected = Counter(), Counter()
    for start, version in ((0, 2), (-7, 2), (99, 1), (5, 0)):
        for seed in seeds_of_one_class(start, 4):
            world = World(seed, version)
            sketch = ExactPartialWorld(world.stages)
            assert same_sectors(world)
            for group, text in conditions():
                truth = holds(world, text)
                assert passes(world, text, truth, exhaustive=True), (seed, text)
                assert holds(world, text, sketch) == truth, (seed, text)
                lost[group] += not passes(world, text, truth)
                rejected[group] += not truth and not passes(world, text, True, exhaustive=True)
    assert +lost == {"Meadows": 4, "Black Forest": 3, "Mistlands": 5, "land and area": 3}
    assert len(+rejected) == 7  # A screen that passed every seed would lose none.


def test_the_extreme_offsets_stay_on_the_atlas():
    seeds = range(60_000)
    offsets = np.array([order.parameters_of(seed, 2)[:2] for seed in seeds])
    assert offsets.min() < -9996 < 9995 < offsets.max()
    assert all(same_sectors(World(int(seed))) for seed in (offsets[:, 0].argmin(), offsets[:, 1].argmax()))
