"""Every fast path against the plain formulas, and against each other."""

import math

import numba
import numpy as np
import plain
import pytest
from hypothesis import given, settings, strategies as st

from worldgen import Biome, World
from worldgen.compiled.lanes import splat
from worldgen.game.coordinates import AXIS_M
from worldgen.terrain import streams
from worldgen.terrain.carving import cell_slot, index_discs
from worldgen.terrain.heights import three_halves_power


def points_on(radius, angles):
    return np.float32(radius * np.sin(angles)), np.float32(radius * np.cos(angles))


@pytest.mark.parametrize(("seed", "version"), [(0, 2), (-(2**31), 1), (2**31 - 1, 0)])
def test_points_equal_the_plain_formulas(seed, version):
    world, random = World(seed, version), np.random.default_rng(version)
    radii = np.concatenate(
        [10600 * np.sqrt(random.random(1200)), random.uniform(0, 1600, 200), random.uniform(10480, 10510, 40)]
    )
    on_water = random.choice(world.rivers.discs, 300)[:, :2] + random.uniform(-25, 25, (300, 2))
    x, z = np.float32(np.hstack([points_on(radii, random.uniform(0, 7, len(radii))), on_water.T]))
    terrain, pairs = plain.Terrain(seed, version, world.rivers.discs), list(zip(x.tolist(), z.tolist(), strict=True))
    assert set(world.biome(x, z)) == set(Biome)
    assert world.biome(x, z).tolist() == [terrain.biome(*pair) for pair in pairs]
    assert world.height(x, z).tobytes() == np.float32([terrain.height(*pair) for pair in pairs]).tobytes()


@pytest.mark.parametrize(
    ("radius", "centre_z"), [(600, 0), (3000, 0), (5000, 0), (6000, 0), (12000, 4000), (12000, -4000)]
)
def test_biomes_within_centimetres_of_a_wavy_border(world, radius, centre_z):
    random, terrain, points = np.random.default_rng(radius), plain.Terrain(world.seed, 2), []
    for angle in random.uniform(0, 2 * math.pi, 500):
        reach = radius
        for _ in range(12):
            x, z = reach * math.sin(angle), centre_z + reach * math.cos(angle)
            reach = radius + plain.wobble(x, z)
        points.append((plain.r(x + random.normal() * random.choice([0.0003, 0.03])), plain.r(z)))
    assert world.biome(*np.transpose(points)).tolist() == [terrain.biome(*point) for point in points]


@settings(max_examples=60)
@given(
    st.floats(-11000, 11000),
    st.floats(-11000, 11000),
    st.sampled_from([0.1, 1, -1, 7.3, 12, -150, 400]),
    st.integers(0, 70),
    st.integers(0, 140),
)
def test_rows_equal_points(world, x, z, step, columns, rows):
    xs, zs = np.float32(x + step * np.arange(columns)), np.float32(z - step * np.arange(rows))
    biomes, heights = world.sample(xs, zs)
    inside = np.float32(np.float64(xs) ** 2 + np.float64(zs[:, None]) ** 2) <= 10500**2
    assert (np.array([0, *Biome])[biomes] == np.where(inside, world.biome(xs, zs[:, None]), Biome.OCEAN)).all()
    assert heights.tobytes() == np.where(inside, world.height(xs, zs[:, None]), -1000).tobytes()


def test_uneven_rows_equal_points(world):
    xs, zs = np.random.default_rng(1).uniform(-7000, 7000, (2, 150))
    assert (world.sample(xs, zs).heights == world.height(xs, zs[:, None])).all()


@numba.njit
def count_power_mismatches(values):
    wrong = 0
    for value in values:
        wrong += three_halves_power(np.float64(value)) != np.float32(math.pow(np.float64(value), 1.5))
    return wrong


def test_three_halves_power():
    # The mantissa's outcome repeats with every second exponent, so 1 ... 4 holds every case.
    assert count_power_mismatches(np.arange(0x3F800000, 0x40800000, dtype=np.uint32).view(np.float32)) == 0
    assert count_power_mismatches(np.arange(1, 0x3F800000, 997, dtype=np.uint32).view(np.float32)) == 0


def test_masks_at_known_points():
    world = World("MWd8eV6svz")
    x, z = [666, -5778, 4014, 8142, -1674], [-9030, 6726, 4926, 354, -1458]
    assert world.ground_mask(x, z).tolist() == np.float32([0.3480475, 0, -0.20000005, 0.5477154, 1]).tolist()
    assert world.green_mask(x, z).tolist() == np.float32([0, 0.62126553, 0, 0, 0]).tolist()


def test_the_second_pass_sees_a_remembered_cell_as_it_was(world):
    succeeds = numba.njit(lambda search, x, z: streams.first_success(search, splat(x), splat(z), 1, 45.0, 1e3) == 0)
    x, z = (float(AXIS_M[k]) for k in np.argwhere((world.height_grid > 50) & (world.biome_grid == 4))[0][::-1])
    dry, flooded = index_discs(np.float32([[0, 0, 20]])), index_discs(np.float32([[x, z, 20]]))
    memory = streams.new_memory()
    memory[0] = numba.njit(lambda x, z: cell_slot(x, z))(x, z), True
    search = streams.StreamPass(world.stages.terrain, flooded, dry, memory, True)
    assert succeeds(search, x, z)
    succeeds(search, x + 64, z)
    assert not succeeds(search, x, z)
