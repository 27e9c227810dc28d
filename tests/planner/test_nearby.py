"""Which variants lie near a point."""

import numpy as np

from worldgen import variants_near


def test_the_distance_to_a_variant_is_to_its_edge(world, cli):
    wolves = next(placement for placement in world.placements if placement.variant == "Wolf Mountain")
    assert variants_near(world, *wolves.go_to)[0].distance_m == 0
    x, z = wolves.go_to[0], wolves.go_to[1] + 700
    distance_m = next(near.distance_m for near in variants_near(world, x, z) if near.sector == wolves.sector)
    ring = np.exp(2j * np.pi * np.arange(5000) / 5000)
    for reach_m, meets in ((distance_m - 0.5, False), (distance_m + 0.5, True)):
        assert (
            world.stages.sectors_at(x + ring.real * reach_m, z + ring.imag * reach_m) == wolves.sector
        ).any() == meets
    nearby = cli("at", "--seed", world.seed_text, f"({x},", f"{z})", "--json").json["nearby_variants"]
    assert any(near["star_multiplier"] > 1 for near in nearby)
