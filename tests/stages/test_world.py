"""What `World` takes, refuses and gives back."""

import io
import math
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from worldgen import Biome, InputError, World, draw_map
from worldgen.stages.selftest import run_checks


def test_known_digests_and_placements():
    outcomes = dict(run_checks())
    assert len(outcomes) == 14
    assert [name for name, passed in outcomes.items() if not passed] == []


def test_cells_on_demand_equal_the_grid(world):
    assert World(world.seed).stages.cell_heights(np.arange(2048**2)).tobytes() == world.height_grid.tobytes()


def test_scalars_arrays_and_read_only_results(world):
    assert isinstance(world.biome(0, 0), Biome)
    assert isinstance(world.height(0, 0), np.float32)
    assert world.height([[0], [5]], [1, 2, 3]).shape == (2, 3)
    assert world.height([], []).shape == (0,)
    for array in (world.biome_grid, world.height_grid, world.sector_grid, world.rivers.discs, world.height([1], [2])):
        assert not array.flags.writeable
    assert world.biome_grid is world.biome_grid
    assert pickle.loads(pickle.dumps(world)).height(7, 8) == world.height(7, 8)


@pytest.mark.parametrize("x", [math.nan, math.inf, [0, math.nan], 1e9, 10**400, "12", None, [1, 2, 3]])
def test_bad_coordinates(world, x):
    with pytest.raises(InputError):
        world.height(x, [0, 0])


@pytest.mark.parametrize("arguments", [(2**31,), (1.5,), (None,), (True,), (b"a",), ("a", 3), ("a" * 1001,)])
def test_bad_worlds(arguments):
    with pytest.raises(InputError):
        World(*arguments)


def test_a_stage_is_computed_once_and_waters_can_be_shared(world):
    other = World(world.seed)
    other.stages.take_waters_from(world.stages)
    with ThreadPoolExecutor(4) as pool:
        assert len({id(grid) for grid in pool.map(lambda _: other.sector_grid, range(4))}) == 1
    assert (other.rivers is world.rivers, other.placements) == (True, world.placements)


def test_a_dropped_world_is_freed_at_once():
    world = World(1)
    assert world.locations("temple")
    stages = weakref.ref(world.stages)
    del world
    assert stages() is None


def test_a_notebook_shows_a_world_as_its_map(world):
    assert Image.open(io.BytesIO(world._repr_png_())).tobytes() == draw_map(world, size=1024).tobytes()
