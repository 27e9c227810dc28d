import hashlib
import json
from collections import Counter

import numpy as np
import pytest

from worldgen import Biome, World


def read(reference, name):
    return json.loads((reference / "variants" / f"{name}.json").read_text())


def single(values):
    return np.float32(values).tolist()


def test_every_recorded_sector_and_placement(reference):
    recording = read(reference, "game-FzdYdU9HGv")
    world = World(recording["seed_text"])
    assert len(world.sectors) == recording["sector_count"]
    assert Counter(placement.variant for placement in world.placements) == recording["variant_counts"]
    for expected in recording["sectors"]:
        sector = world.sectors[expected["index"]]
        assert (sector.biome, sector.edge_count) == (Biome.from_name(expected["biome"]), expected["edge_count"])
        assert list(sector.centre) == single(expected["centre"])
        measured = [sector.distance_m, sector.lowest_m, sector.highest_m, sector.mid_height_m]
        assert measured == single([expected[key] for key in ("distance", "height_min", "height_max", "height_mid")])
        assert list(sector.neighbours) == expected["neighbours"]
        assert [p.variant for p in world.placements if p.sector == sector.number] == expected["variants"]


def test_totals_from_the_games_log(reference):
    totals, log = read(reference, "game-summaries")["seeds"]
    world = World(totals["seed"])
    assert (len(world.sectors), len(world.placements)) == (totals["sector_count"], totals["total_placements"])
    world = World(log["seed"])
    counts = Counter(placement.variant for placement in world.placements)
    assert {v.name: counts[v.name] for v in world.variant_table if counts[v.name] < v.min_count} == log[
        "variants_below_minimum"
    ]
    assert all(counts[name] for name in log["variants_present"])


@pytest.mark.parametrize("position", range(4))
def test_another_implementation(reference, position):
    expected = read(reference, "trial-placements")["worlds"][position]
    world = World(expected["seed_text"])
    assert hashlib.sha256(world.sector_grid.astype("<i4").tobytes()).hexdigest() == expected["sector_map_sha256"]
    assert [(p.variant, p.sector) for p in world.placements] == [
        (p["variant"], p["sector"]) for p in expected["placements"]
    ]
    for ours, theirs in zip(world.placements, expected["placements"], strict=True):
        assert list(ours.centre) == single(theirs["centre"])
        assert ours.area_ha == pytest.approx(theirs["cell_count"] * 0.0144)
        assert world.sectors[ours.sector].mid_height_m == single(theirs["height_mid"])
        assert world.sector_at(*theirs["point_inside"]).number == ours.sector
