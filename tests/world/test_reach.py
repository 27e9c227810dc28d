"""What can be reached from the start temple."""

import numpy as np
from scipy import ndimage

from worldgen import World, search
from worldgen.variants.cells import cell_of


def landmass(world):
    (temple,), labels = world.locations("temple"), ndimage.label(world.height_grid >= 30)[0]
    return labels == labels[cell_of(temple.z), cell_of(temple.x)]


def test_walkable_is_the_temples_landmass(cli, world):
    home, placements = landmass(world), cli("variants", "--seed", "HHcLC5acQt", "--json").json["placements"]
    assert {placement["reach"] for placement in placements} == {"walk", "swim", "boat"}
    for placement in placements:
        assert (
            placement["walkable"] == home[world.sector_grid == placement["sector"]].any() == bool(placement["walk_to"])
        )
        assert not placement["walkable"] or world.reach(*placement["walk_to"]) == "walk"


def test_searching_by_location_and_on_foot(cli):
    (hit,) = search(["Peaceful Meadows walkable within 1500", "haldor within 2500"], "elder within 1200", limit=1).hits
    world, (meadows, haldor) = World(hit.text), hit.matches
    assert "Peaceful Meadows" in world.variants_at(*meadows.go_to)
    assert landmass(world)[cell_of(meadows.go_to[1]), cell_of(meadows.go_to[0])]
    assert haldor.distance_m == min(np.hypot(found.x, found.z) for found in world.locations("Haldor")) <= 2500
    assert min(np.hypot(found.x, found.z) for found in world.locations("The Elder")) > 1200
    for condition, reason in (
        ("Haldor within 1000", "1,500"),
        ("Moder count 4", "at most 3"),
        ("Haldor area 1", "no area"),
    ):
        assert cli("search", "--want", condition).refused(reason)
