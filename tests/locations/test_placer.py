from collections import Counter

import numpy as np
import pytest

from worldgen import World
from worldgen.game.tables.locations import location_types
from worldgen.game.zones import zone_of
from worldgen.locations import placer
from worldgen.vegetation.scatter import scatter


def test_only_as_much_of_the_order_runs_as_is_needed(world):
    fresh = World(world.seed)
    assert fresh.locations("eikthyr") == world.locations("Eikthyrnir")
    assert fresh.stages.placer.types_done == 2
    assert len(fresh.locations("landmarks")) > 50
    assert "partition" not in vars(fresh.stages)
    assert fresh.locations() == world.locations()


def test_an_interrupted_type_is_placed_again_as_if_new(world, monkeypatch):
    fresh, place_type = World(world.seed), placer.place_type

    def interrupted(*arguments):  # Python hears of Ctrl-C when a kernel returns.
        place_type(*arguments)
        raise KeyboardInterrupt

    fresh.locations("temple")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(placer, "place_type", interrupted)
        fresh.locations("landmarks")
    assert fresh.locations("landmarks") == world.locations("landmarks")


def test_no_location_breaks_its_rules(world):
    kinds, table = {kind.prefab: kind for kind in location_types()}, {v.name: v for v in world.variant_table}
    locations = world.locations()
    x, y, z = np.transpose([(found.x, found.y, found.z) for found in locations])
    assert (world.height(x, z) == y).all()
    assert all(biome & kinds[found.prefab].biomes for found, biome in zip(locations, world.biome(x, z), strict=True))
    assert all(
        count <= kinds[prefab].quantity for prefab, count in Counter(found.prefab for found in locations).items()
    )
    for found in locations:
        kind, there = kinds[found.prefab], world.variants_at(found.x, found.z)
        assert kind.variant in (None, *there)
        assert not any(kind.name in table[name].blocked_locations for name in there)
    assert {found.name for found in world.locations("landmarks") if found.candidate} == {
        "Haldor",
        "Hildir",
        "The Bog Witch",
    }


def test_the_temple_clears_its_vegetation(world):
    (temple,) = world.locations("temple")
    objects = scatter(world.stages, zone_of(temple.x, temple.z), 1, 1)
    assert np.maximum(abs(objects["x"] - temple.x), abs(objects["z"] - temple.z)).min() >= 25


@pytest.mark.parametrize(
    ("arguments", "names"), [((), 12), (("--type", "sunken-crypts", "--type", "traders"), 4), (("--all",), 70)]
)
def test_the_command(cli, arguments, names):
    listed = cli("locations", "--seed", "HHcLC5acQt", *arguments, "--json").json["locations"]
    assert len({row["name"] for row in listed}) >= names
    assert len(listed) < 300 or arguments == ("--all",)


def test_at_names_the_nearest(cli, world):
    haldor = world.locations("Haldor")[3]
    assert "Nearest   Haldor candidate 0 m" in cli("at", "--seed", "HHcLC5acQt", haldor.x, haldor.z).out
    assert cli("locations", "--seed", "a", "--type", "Haldur").refused("Haldor")
