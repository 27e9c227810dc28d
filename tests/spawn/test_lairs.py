"""Hunting creatures that live in locations."""

import json
import urllib.request

import pytest

from worldgen import InputError, Lair, find, hunt
from worldgen.game.catalogue import resolve_creature, resolve_types
from worldgen.game.tables.resources import lairs

SEED = "--seed", "HHcLC5acQt"


def test_every_lair_is_a_location_of_a_creature():
    for creature, names in lairs().items():
        assert resolve_creature(creature)[0].display_name == creature and resolve_types(names)


@pytest.mark.parametrize(("creature", "location"), [("troll", "Troll Cave"), ("surtling", "Surtling Geyser")])
def test_the_lairs_are_those_that_find_gives(world, cli, creature, location):
    found = [(thing.name, (thing.x, thing.z)) for thing in find(world, location, origin=(900, 0), limit=3).found]
    assert [(lair.name, lair.go_to) for lair in hunt(world, creature, start=(900, 0), limit=3).lairs] == found
    arguments = "hunt", creature, *SEED, "--from", 900, 0, "--limit", 3
    assert [(lair["name"], tuple(lair["go_to"])) for lair in cli(*arguments, "--json").json["lairs"]] == found
    assert cli(*arguments).out.count(location) == 3


def test_lairs_stand_in_only_where_the_open_gives_none(world):
    assert all(place.per_hour for place in hunt(world, "troll", limit=2))
    for creature in ("surtling", "tick", "fuling berserker"):
        assert [type(place) for place in hunt(world, creature, limit=2)] == [Lair, Lair]
    assert {lair.reach for lair in hunt(world, "troll", limit=100, on_foot=True).lairs} == {"walk"}
    with pytest.raises(InputError, match="Surtling Geyser, where its stars are not known"):
        hunt(world, "surtling", 1)


def test_a_name_can_hold_the_stars(world):
    assert hunt(world, "two-star wolf", limit=1) == hunt(world, "wolf", 2, limit=1) != hunt(world, "wolf", limit=1)


def test_the_web_route_has_the_lairs(address):
    with urllib.request.urlopen(f"{address.rstrip('/')}/api/hunt?seed=HHcLC5acQt&creature=surtling&limit=2") as reply:
        answer = json.load(reply)
    assert (answer["places"], [lair["name"] for lair in answer["lairs"]]) == ([], ["Surtling Geyser"] * 2)
