"""Each shortcut of the grids and the streams against the long way."""

import numba
import numpy as np
import pytest

from worldgen import Biome, World
from worldgen.compiled.lanes import WIDTH, load, splat, store
from worldgen.game.coordinates import AXIS_M
from worldgen.terrain import streams
from worldgen.terrain.ashlands import estimate_swell_power
from worldgen.terrain.carving import NO_RUN, index_discs
from worldgen.terrain.trigonometry import ERROR


@pytest.mark.parametrize("seed", [7, -2024])
def test_a_whole_grid_equals_its_points(seed):
    world = World(seed)
    stages, inside = world.stages, np.hypot(AXIS_M, AXIS_M[:, None], dtype=float) <= 10500
    cells = np.random.default_rng(1).choice(np.flatnonzero(inside), 50_000)
    from_kept_base = (world.biome_grid, stages.cell_heights(cells))[1]
    x, z = (np.broadcast_to(axis, inside.shape)[inside] for axis in (AXIS_M, AXIS_M[:, None]))
    points = stages.ground_at(x, z)
    assert world.height_grid[inside].tobytes() == points.height_m.tobytes()
    assert stages.sample(AXIS_M, AXIS_M, masks=True)[1].mask[inside].tobytes() == points.mask.tobytes()
    assert from_kept_base.tobytes() == world.height_grid.ravel()[cells].tobytes()


@pytest.mark.parametrize("biome", list(Biome))
@pytest.mark.parametrize("step_m", [0.7, 5, 33, 90])
def test_grids_of_any_step_equal_points_at_each_biomes_streams(world, biome, step_m):
    discs = world.rivers.discs[::50]
    x, z, _ = discs[np.argmax(world.biome(discs[:, 0], discs[:, 1]) == biome)]
    xs, zs = np.float32(x + step_m * np.arange(-37, 38)), np.float32(z - step_m * np.arange(-35, 36))
    inside = np.hypot(xs, zs[:, None]) < 10499
    assert world.sample(xs, zs).heights[inside].tobytes() == world.height(xs, zs[:, None])[inside].tobytes()


def test_the_estimate_of_a_power_is_close_or_says_that_it_is_not():
    @numba.njit
    def estimate(values, out):
        for start in range(0, len(values), WIDTH):
            store(out, start, estimate_swell_power(load(values, start)))

    edges = [0, 1 / 256, 1 / 16, 1 / 4, 1 / 2, 0.5**0.5, 1, 1e-9]
    values = np.concatenate([edges, np.nextafter(edges, 0), np.random.default_rng(2).random(160_000) ** 2])
    estimate(values, out := np.empty_like(values))
    assert (np.isnan(out) == (values < 1 / 256)).all()
    assert np.nanmax(abs(out - values ** float(np.float32(1.4)))) < ERROR / 100


def discs_by_cell(discs):
    listed = {}
    for slot in np.flatnonzero(discs.first_run != NO_RUN).tolist():
        run = discs.first_run[slot]
        while run != NO_RUN:
            start, stop, run = discs.runs[run]
            listed.setdefault(slot, []).extend(range(start, stop))
    return listed


@pytest.mark.parametrize("split", [0, 1, 133, 400])
def test_discs_entered_in_two_goes_equal_those_entered_at_once(split):
    walk = np.random.default_rng(split).normal(0, 15, (400, 2)).cumsum(0)
    rows = np.float32(np.column_stack([walk, np.where(np.arange(400) < 150, 80, 20)]))
    earlier = index_discs(rows[:split])
    before = discs_by_cell(earlier)
    assert discs_by_cell(index_discs(rows[split:], earlier)) == discs_by_cell(index_discs(rows))
    assert discs_by_cell(earlier) == before


def test_middles_judged_together_are_judged_as_each_alone(world):
    stages, (x, z) = world.stages, np.random.default_rng(3).uniform(-7000, 7000, (2, 3001)).astype(np.float32)
    this_pass = streams.StreamPass(stages.terrain, stages.waters.discs, stages.waters.discs, streams.new_memory(), True)

    @numba.njit
    def judge(this_pass, routes, together, alone):
        streams._judge_middles(this_pass, routes, together)
        for row in range(len(routes)):
            x, z = splat(routes[row].mid_x), splat(routes[row].mid_z)
            alone[row] = streams.first_success(this_pass, x, z, 1, *streams._MIDDLE_M) == 0

    routes, together, alone = np.zeros(len(x), streams.ROUTE), np.full(len(x), -1, np.int8), np.zeros(len(x), np.int8)
    routes["mid_x"], routes["mid_z"] = x, z
    judge(this_pass, routes, together, alone)
    assert (together == alone).all()
    assert 300 < alone.sum() < 2000
