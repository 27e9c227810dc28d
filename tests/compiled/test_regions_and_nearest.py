"""Regions and nearest points, against scipy and against trying every point."""

import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from worldgen.compiled.nearest import PointTree
from worldgen.compiled.regions import group_numbers, region_numbers


@pytest.mark.parametrize("seed", range(40))
def test_regions_are_numbered_as_scipy_numbers_them(seed):
    random = np.random.default_rng(seed)
    mask = random.random(random.integers(1, 40, 2)) < random.choice([0, 0.3, 0.55, 0.8, 1])
    assert np.array_equal(region_numbers(mask), ndimage.label(mask)[0])
    assert np.array_equal(region_numbers(mask, across_corners=True), ndimage.label(mask, np.ones((3, 3)))[0])


@pytest.mark.parametrize("seed", range(10))
def test_groups_are_connected_components(seed):
    ones, others = np.random.default_rng(seed).integers(0, 50, (2, 5 * seed))
    expected = connected_components(coo_array((np.ones(len(ones)), (ones, others)), (50, 50)), directed=False)[1]
    assert np.array_equal(group_numbers(50, ones, others), expected + 1)


@pytest.mark.parametrize("count", [0, 1, 2, 16, 17, 33, 500, 3000])
@pytest.mark.parametrize("within", [np.inf, 5.0, 0.0])
def test_the_nearest_is_the_first_of_those_as_near(count, within):
    random = np.random.default_rng(count)
    points, starts = random.integers(-30, 30, (2, count)), random.integers(-90, 90, (2, 20, 30)) / 2  # With many ties.
    distances = np.sqrt(((starts[..., None] - points[:, None, None]) ** 2).sum(axis=0))
    ranked = np.concatenate([np.where(distances <= within, distances, np.inf), np.full((20, 30, 1), 1e9)], axis=2)
    assert np.array_equal(PointTree(*points).nearest(*starts, within), ranked.argmin(axis=2))
