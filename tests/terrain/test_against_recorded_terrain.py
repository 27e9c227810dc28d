"""Agreement with data that the game, or a port checked against it, wrote. Builds before 1.0 differ in known ways."""

import json

import numba
import numpy as np
import pytest

from worldgen import Biome, World, seed_to_int
from worldgen.game.coordinates import AXIS_M
from worldgen.stages.selftest import digests
from worldgen.terrain.carving import _water_at_point, cell_slot
from worldgen.terrain.minimap import minimap

WHITE = Biome.MOUNTAIN | Biome.DEEP_NORTH | Biome.OCEAN


def recorded(reference, name):
    data = dict(np.load(reference / "terrain" / f"{name}.npz"))
    return World(int(data["seed"]), 1 if "_v1_" in name else 2), data


def same_bits(ours, theirs):
    return ours.view(np.uint32) == theirs.view(np.uint32)


@pytest.mark.parametrize("position", range(20))
def test_fingerprints(reference, position):
    expected = json.loads((reference / "terrain" / "fingerprints.json").read_text())["seeds"][position]
    assert digests(World(expected["seed"]).stages) == {layer: expected[layer] for layer in ("L1", "L2", "L3")}


def test_seed_texts(vectors):
    pairs = vectors["seed_text_from_saves"] | vectors["seed_text_edge_cases"]
    assert {text: seed_to_int(text) for text in pairs} == pairs


def test_world_constants_and_river_counts(vectors):
    expected = vectors["world_constants"]
    drawn = World(expected["seed"]).stages.terrain
    assert [*drawn[:4], drawn.mist_offset] == expected["offsets"]
    assert (drawn.river_seed, drawn.stream_seed) == (expected["river_seed"], expected["stream_seed"])
    for counts in vectors["river_counts"]:
        world = World(counts["seed"])
        runs = world.stages.waters.discs.runs
        assert (len(world.rivers.rivers), (runs[:, 1] - runs[:, 0]).sum()) == (counts["rivers"], counts["cell_entries"])


def test_probe_of_a_running_game(vectors):
    world = World(vectors["probe_1_0_16"]["seed_text"])
    x, z, biome, height, river, base = np.array(vectors["probe_1_0_16"]["rows"]).T
    discs = world.stages.waters.discs
    weight = numba.njit(lambda discs, x, z: _water_at_point(discs, discs.first_run[cell_slot(x, z)], x, z)[0])
    assert abs([weight(discs, *point) for point in zip(x, z, strict=True)] - river).max() < 0.0051
    assert (world.biome(x, z) == biome).all()
    assert abs(world.height(x, z) - height).max() < 0.0501
    assert abs(world.base_height(x, z) - base).max() < 0.0000051


def test_minimap_statistics(vectors):
    expected = vectors["minimap_statistics"]
    world = World(expected["seed"])
    biomes, heights, mask = minimap(world.stages.terrain, world.stages.waters.discs)
    flags = np.array([0, *Biome])[biomes]
    assert {key: int((flags & int(key) != 0).sum()) for key in expected["biome_pixels"]} == expected["biome_pixels"]
    bits = heights.view(np.uint16)
    assert expected["half_heights"] == {
        "distinct_patterns": len(np.unique(bits)),
        "maximum": heights.max(),
        "minus_400": (heights == -400).sum(),
        "plus_zero": (bits == 0).sum(),
        "minus_zero": (bits == 0x8000).sum(),
        "white_at_or_above_30": ((flags & WHITE != 0) & (heights >= 30)).sum(),
    }
    colours, counts = np.unique(mask @ np.array([65536, 256, 1]), return_counts=True)
    found = {f"rgb_{c >> 16}_{c >> 8 & 255}_{c & 255}": n for c, n in zip(colours, counts, strict=True)}
    assert expected["mask"].items() <= (found | {"distinct": len(colours)}).items()


def test_minimap(reference):
    world, data = recorded(reference, "minimap_FAFJfipikV")
    biomes, _, mask = minimap(world.stages.terrain, world.stages.waters.discs)
    assert (data["coord"] == AXIS_M).all()
    assert (np.array([0, *Biome])[biomes] & data["biome"]).all()
    assert (mask == data["mask"]).all()


def test_grid_from_october_2025(reference):
    world, data = recorded(reference, "grid_12023536")
    x, z = np.broadcast_arrays(data["x"].reshape(-1, 256), data["z"].reshape(256, -1))
    biomes, heights = world.biome(x, z), world.height(x, z)
    kept = biomes != Biome.DEEP_NORTH
    assert (kept.sum(), (biomes == data["biome"])[kept].sum()) == (61809, 61809)
    assert same_bits(heights, data["height"])[kept].sum() == 61801
    far_off = kept & (abs(heights - data["height"]) > 4e-6)
    assert (x[far_off].tolist(), z[far_off].tolist()) == ([1484.375], [7812.5])
    assert (data["biome"][~kept] == Biome.MOUNTAIN).sum() == 160


@pytest.mark.parametrize(
    ("seed", "compared", "identical"), [("Kh0zDpuPnw", 11294, 11294), ("5hmUkuJt03", 11242, 11239)]
)
def test_heights_of_locations(reference, seed, compared, identical):
    world, data = recorded(reference, f"heights_v2_{seed}")
    kept, heights = world.biome(data["x"], data["z"]) != Biome.DEEP_NORTH, world.height(data["x"], data["z"])
    assert (kept.sum(), same_bits(heights, data["height"])[kept].sum()) == (compared, identical)
    assert abs(heights - data["height"])[kept].max() <= 4e-6


@pytest.mark.parametrize(
    ("seed", "compared", "close_by_version"),
    [("xbDKqu4XSu", 4899, [4862, 4877, 3830]), ("wMW3mSL2S0", 4680, [4345, 4660, 3613])],
)
def test_heights_from_2021_by_worldgen_version(reference, seed, compared, close_by_version):
    world, data = recorded(reference, f"heights_v1_{seed}")
    x, z = data["x"], data["z"]
    kept = (np.hypot(x, z) <= 7400) & (world.biome(x, z) & (Biome.ASHLANDS | Biome.DEEP_NORTH) == 0)
    close = [(abs(World(seed, version).height(x, z) - data["height"]) <= 0.01)[kept].sum() for version in range(3)]
    assert (kept.sum(), close) == (compared, close_by_version)


def test_web_map_biomes(reference):
    world, data = recorded(reference, "webmap_biomes_HHcLC5acQt")
    biomes = world.biome(data["x"], data["z"])
    differs = biomes != data["biome"]
    assert ((~differs).sum(), differs.sum()) == (20485, 85)
    assert (set(biomes[differs]), set(data["biome"][differs])) == ({Biome.DEEP_NORTH}, {Biome.MOUNTAIN})


def test_web_map_rim(reference):
    world, data = recorded(reference, "webmap_rim_HHcLC5acQt")
    assert (world.biome(data["x"], data["z"]) == data["biome"]).all()
    assert same_bits(world.height(data["x"], data["z"]), data["height"]).all()
    assert same_bits(world.forest_factor(data["x"], data["z"]), data["forest"]).all()
