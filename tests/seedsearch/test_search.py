from dataclasses import replace

import httpx
import numpy as np
import pytest
from screen_check import FORTRESS, TABLE, seeds_of_one_class

from worldgen import Biome, World, search, seed_to_int
from worldgen.seedsearch import order
from worldgen.seedsearch.evaluate import judge, stages_for
from worldgen.seedsearch.query.query import Query


@pytest.mark.slow
@pytest.mark.parametrize("changed", [False, True])
def test_exhaustive_gives_the_hits_of_one_world_at_a_time(changed):
    table = tuple(replace(v, forbidden_neighbour_mask=2 * (changed and v.name == "Menhir")) for v in TABLE)
    want, avoid = ["Bog Swamp within 3300", "Birch Meadows"], ["Dark Meadows within 2200"]
    result = search(want, avoid, limit=4, exhaustive=True, start=12, variant_table=table)
    query, seeds = Query.of(want, avoid, 2, True, 12, table), seeds_of_one_class(12, result.scanned)
    assert seeds[0] == 12
    assert tuple(filter(None, (judge(query, stages_for(query, seed)).hit for seed in seeds))) == result.hits


def test_hits_are_true_and_can_be_typed(six_hits):
    for hit in six_hits.hits[:3]:
        (match,), world = hit.matches, World(hit.text)
        assert seed_to_int(hit.text) == hit.int
        assert any(
            (p.variant, p.sector) == ("Fortress Mountain", match.sector) and p.distance_m <= 3000
            for p in world.placements
        )


def test_a_biome_is_measured_to_its_nearest_land():
    (hit,) = search("swamp within 2.1km area 5", limit=1).hits
    (match,), world = hit.matches, World(hit.int)
    assert (world.biome(*match.go_to), world.height(*match.go_to) >= 30) == (Biome.SWAMP, True)
    assert np.hypot(*match.go_to) == pytest.approx(match.distance_m)
    assert (match.distance_m <= 2100, match.land_ha >= 5) == (True, True)


def test_the_order_depends_on_the_start_but_not_on_the_jobs(six_hits):
    again = search(FORTRESS, limit=6, jobs=3)
    assert (again.hits, again.scanned) == (six_hits.hits, six_hits.scanned)
    assert not set(search(FORTRESS, limit=3, start=1).hits) & set(six_hits.hits)
    assert not set(search(FORTRESS, limit=3, start=six_hits.hits[0].int).hits[1:]) & set(six_hits.hits)


def test_the_order_is_fixed_and_takes_each_class_in_turn():
    assert search(FORTRESS, limit=1).hits[0].int == 973888418
    assert {order.class_at(5, sweep * order.SWEEP) for sweep in range(144)} == set(range(144))
    seed_class, positions, seeds = order.members(5, 3 * order.SWEEP, 3 * order.SWEEP + 5000)
    expected = [order.seed_at(5, step) for step in range(5000)]
    assert seeds.tolist() == [seed for seed in expected if order.class_of(seed) == seed_class]
    assert seeds.tolist() == [order.seed_at(5, position) for position in positions.tolist()]


def test_a_search_over_http_takes_no_path_and_no_address(address):
    for name in ("path", "seeds", "scheduler"):
        refusal = httpx.post(f"{address}api/search", params={"want": FORTRESS, name: "x"}, trust_env=False)
        assert (refusal.status_code, "unknown parameter" in refusal.json()["error"]) == (400, True)
