"""Sectors as polygons."""

import numpy as np
from hypothesis import given, strategies as st
from plain import area_m2
from scipy import ndimage

from worldgen.variants.outlines import polygon


@given(st.integers(0, 10**6))
def test_a_polygon_has_its_cells_area_and_simple_rings(seed):
    labels, _ = ndimage.label(np.random.default_rng(seed).random((12, 12)) < 0.7)
    patch = labels == np.bincount(labels.ravel())[1:].argmax() + 1
    outer, *holes = rings = polygon(*np.nonzero(patch))
    assert sum(map(area_m2, rings)) == 144 * patch.sum()
    assert (area_m2(outer) > 0, all(area_m2(hole) < 0 for hole in holes)) == (True, True)
    assert all(ring[0] == ring[-1] and len(set(map(tuple, ring))) == len(ring) - 1 for ring in rings)
