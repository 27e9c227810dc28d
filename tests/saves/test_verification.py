"""`verify`, against map caches that the tests write."""

import gzip
import re
import struct

import numpy as np
import pytest
from PIL import Image
from save_files import put, record, save

from worldgen import Biome, seed_to_int
from worldgen.saves.verification import CACHE_COLOURS
from worldgen.terrain.minimap import minimap


def write_cache(folder, old, seed, colours, heights=None, mask=None):
    layers = {"Biome": colours, "Mask": mask}
    if old:
        steps = (
            None if heights is None else np.stack([heights >> 8, heights & 255, 0 * heights], axis=2).astype(np.uint8)
        )
        for name, layer in {"map": colours, "forestMask": mask, "height": steps}.items():
            if layer is not None:
                Image.fromarray(layer[::-1]).save(folder / f"W_{name}TexCache", "PNG", compress_level=1)
        return put(folder / "W.fwl", record(seed, 34))
    layers = {name: np.pad(layer, ((0, 0), (0, 0), (0, 1))) for name, layer in layers.items() if layer is not None}
    for name, layer in (layers | ({} if heights is None else {"Height": heights})).items():
        put(folder / "W" / f"cacheMinimap{name}", gzip.compress(layer.tobytes(), 1))
    put(folder / "W" / "cacheMinimapMeta", struct.pack("<ii", seed_to_int(seed), 1))
    return save(folder / "W", 1, record(seed))


@pytest.mark.parametrize("old", [False, True])
def test_verify_against_a_recorded_minimap(reference, cli, tmp_path, old):
    data, colours = np.load(reference / "terrain" / "minimap_FAFJfipikV.npz"), np.full((513, 3), 255, np.uint8)
    colours[[1, 8, 2, 16, 512, 32]] = [
        (146, 167, 92),
        (107, 116, 63),
        (163, 114, 88),
        (231, 171, 120),
        (51, 51, 51),
        (123, 32, 32),
    ]
    world = write_cache(tmp_path, old, "FAFJfipikV", colours[data["biome"]], mask=data["mask"])
    answer = cli("verify", "--world", world, "--json").json
    assert (answer["biome_differences"], answer["mask_differences"], answer["height_differences"]) == (0, 0, None)
    other = cli("verify", "--seed", "other", "--cache", tmp_path / ("W_mapTexCache" if old else "W"), "-o", "d.png")
    assert (other.status, "FAILED" in other.out, "does not cover variants" in other.out) == (1, True, True)


@pytest.mark.slow
@pytest.mark.parametrize("old", [False, True])
def test_verify_counts_planted_differences(cli, tmp_path, world, old):
    biomes, heights, _ = minimap(world.stages.terrain, world.stages.waters.discs)
    heights = (world.height_grid * np.float32(127.5)).clip(0, 65025).astype(int) if old else heights
    heights[1800, 1000:1005] += 9  # In the Deep North.
    outcome = cli("verify", "--world", write_cache(tmp_path, old, "HHcLC5acQt", CACHE_COLOURS[biomes], heights))
    assert "Valheim 1.0, with the terrain rules of 1.0.16" in outcome.out
    assert (outcome.status, "5 more differ as expected" if old else "Height    5 of") == (
        0 if old else 1,
        re.search(r"5 more differ as expected|Height    5 of", outcome.out)[0],
    )
    heights[1000, 1000] += 9
    biomes[1024, :3] = Biome.SWAMP.index
    outcome = cli("verify", "--world", write_cache(tmp_path, old, "HHcLC5acQt", CACHE_COLOURS[biomes], heights))
    assert (outcome.status, "Biome     3 of" in outcome.out, f"Height    {1 if old else 6} of" in outcome.out) == (
        1,
        True,
        True,
    )


def test_a_cache_from_before_the_ashlands_update(cli, tmp_path, world):
    biomes, _, _ = minimap(world.stages.terrain, world.stages.waters.discs)
    colours, heights = CACHE_COLOURS[biomes], (world.height_grid * np.float32(127.5)).clip(0, 65025).astype(int)
    colours[biomes == Biome.ASHLANDS.index] = 176, 49, 49
    heights[250, 1000:1005] += 900  # That update built the land there.
    path = write_cache(tmp_path, True, "HHcLC5acQt", colours, heights)
    outcome = cli("verify", "--world", path, "-o", tmp_path / "d.png", "--json")
    assert (outcome.json["biome_differences"], outcome.json["known_height_differences"]) == (0, 5)
    assert (outcome.json["path"], tmp_path.name in outcome.out, "W." in outcome.out) == ("d.png", False, False)
    colours[1024, 1024] = 176, 49, 49
    assert cli("verify", "--world", write_cache(tmp_path, True, "HHcLC5acQt", colours, heights)).status == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cacheMinimapBiome", gzip.compress(bytes(20_000_000), 1), "inflates past"),
        ("cacheMinimapBiome", gzip.compress(b"few"), "cut short"),
        ("cacheMinimapBiome", b"plain", "not a gzip"),
        ("W_mapTexCache", b"plain", "not a PNG"),
        ("notes.txt", b"", "no map cache"),
    ],
    ids=range(5),
)
def test_bad_caches(cli, tmp_path, name, content, cause):
    assert cli("verify", "--seed", "a", "--cache", put(tmp_path / name, content)).refused(cause)
