"""The tool that fits shapes to blocked spots."""

import numpy as np
from capsule_fit import Pairs, _best_of, _loss_of
from scipy.spatial.transform import Rotation

from worldgen.vegetation.footprints import OBSTACLE


def test_trying_capsules_only_in_their_reach_picks_the_same_one():
    rng, count = np.random.default_rng(1), 3000
    solids = np.zeros(count, OBSTACLE)
    axes = Rotation.from_rotvec(rng.normal(0, (0.2, 2, 0.2), (count, 3))).as_matrix()
    solids["east"], solids["north"], solids["scale"] = axes[:, 0], axes[:, 2], rng.uniform(0.5, 2, count)
    x, z = rng.uniform(-8, 8, (2, count))
    pairs = Pairs(solids, x, z, blocked=rng.random(count) < 0.9, otherwise_free=np.full(count, 0.9))
    for _ in range(30):
        capsules = rng.uniform((-2, -1, -2, -2, 0, -2, 0.1), (2, 1, 2, 2, 10, 2, 1), (20, 7))
        plain = min(capsules[:, None], key=lambda own: _loss_of(pairs, own, 0.03))
        assert (_best_of(capsules, pairs, 0.03) == plain).all()
