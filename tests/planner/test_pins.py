"""Pins, and tags and pins as places."""

import re
from pathlib import Path

import numpy as np
import pytest
from save_files import put
from save_writer import (
    ACCOUNT,
    PLAYER_ID,
    Thing,
    character,
    explored_cells,
    portal_pair,
    stocked_village,
    table_map,
    village,
)

from worldgen import Pin, draw_map, explored_area, find, read_pins, read_save, route_to

EVERYWHERE = explored_cells((0, 0, 3000))


@pytest.fixture
def path(tmp_path):
    return stocked_village().write(tmp_path / "saves")


def names_in(outcome):
    return sorted(thing["name"] for thing in outcome.json["found"])


def test_the_tables_pins_are_joined_and_have_no_owner(cli, path):
    outcome = cli("find", "pins", "--world", path, "--json")
    assert names_in(outcome) == ["Carrots <b>", "Secret pin", "The Elder", "silver"]
    assert [(it["icon"], it["crossed_out"]) for it in outcome.json["found"][:2]] == [("house", False), ("hammer", True)]
    assert ACCOUNT not in outcome.out and str(PLAYER_ID) not in outcome.out


def test_fog_hides_the_games_pins_and_their_names_but_not_the_users(cli, path, tmp_path):
    fogged = "--world", path, "--fog", "explored", "--pins", put(tmp_path / "a.txt", b"Far: 3000, 3000")
    assert names_in(cli("find", "pins", *fogged, "--json")) == ["Carrots <b>", "Far", "silver"]
    refusal = cli("route", "Secret pi", *fogged)
    assert refusal.refused("unknown name") and "Secret pin" not in refusal.err
    assert cli("find", "tin", "--from", "pin:The Elder", *fogged).refused("no known pin")
    assert cli("route", "Far", *fogged, "-o", "a.png").status == 0


@pytest.mark.parametrize(("version", "map_version"), [(29, 4), (33, 6), (37, 7), (47, 8)])
def test_a_characters_pins(cli, path, tmp_path, world, version, map_version):
    pins = [("Mine", 10, 20, 0, False), ("Newer", -350.5, 350, 1, True), ("$hud_mapday 7", 5, 5, 4, False)]
    file = put(tmp_path / "a.fch", character({7: (EVERYWHERE, EVERYWHERE)}, version, map_version, pins))
    own = ["Day 7", "Mine", "Newer"]
    assert names_in(cli("find", "pins", "--seed", "HHcLC5acQt", "--character", file, "--json")) == own
    with_tables = [*own, "Secret pin", "The Elder", "silver"]
    assert names_in(cli("find", "pins", "--world", path, "--character", file, "--json")) == with_tables
    assert len(find(world, "pins", fog=explored_area(None, [file])).found) == 3


def test_a_table_of_version_2_and_a_damaged_one(cli, tmp_path):
    played, pins = village(), [("Old", 5, 5, 3, False), ("Nowhere", float("nan"), 0, 3, False)]
    played.things.append(Thing("piece_cartographytable", blobs={"data": table_map(EVERYWHERE, pins, 2)}))
    assert names_in(cli("find", "pins", "--world", played.write(tmp_path / "a"), "--json")) == ["Old", "Secret pin"]
    played.things.append(Thing("piece_cartographytable", blobs={"data": b"junk"}))
    damaged = played.write(tmp_path / "b")
    assert cli("find", "pins", "--world", damaged).refused("cartography table")
    assert cli("find", "Swamp", "--from", "Secret tag", "--world", damaged).status == 0


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("secret TAG", [-1308, -2100]),  # The end that is far from the base.
        ("portal:Secret tag", [-1308, -2100]),
        ("Carrots <b>", [-350, 350]),
        ("pin:silver", [-250, 420]),
        ("x1", [700, 700]),
        ("7", [800, 800]),
        ("portal:home", [900, 900]),
        ("a, b", [600, 600]),
    ],
)
def test_a_tag_or_a_pin_is_an_origin_and_a_goal(cli, tmp_path, typed, origin):
    played = stocked_village()
    for number, (tag, far) in enumerate((("x1", 700), ("7", 800), ("home", 900), ("a, b", 600)), 1):
        played.things += (pair := portal_pair((far, far), (-310, 300 + number), number))
        for portal in pair:
            portal.tables[5]["tag"] = tag
    world = "--world", played.write(tmp_path), "--json"
    assert cli("find", "Swamp", "--from", typed, *world).json["origin"] == origin
    assert cli("route", typed, *world).json["goal"] == origin


def test_a_name_of_the_games_wins_and_says_how_to_get_the_pin(cli, path):
    answer = cli("route", "silver", "--world", path, "--json").json
    assert answer["destination"]["name"] == "Silver Vein" and "write 'pin:silver'" in " ".join(answer["warnings"])


def test_files_have_the_games_pin_names_only_if_asked(cli, path, tmp_path):
    outputs = [word for suffix in ("csv", "txt", "pins") for word in ("-o", f"a.{suffix}")]
    for command in (["find", "pins"], ["route", "base", "--via", "Carrots <b>"]):
        outcome = cli(*command, "--world", path, *outputs)
        assert "--names" in outcome.err and "pauses achievements" in outcome.err
        assert not any(b"Carrots" in Path(name).read_bytes() for name in outputs[1::2])
    cli("find", "pins", "--world", path, *outputs, "--names")
    assert read_pins("a.pins")[:2] == (Pin("Carrots <b>", -350, 350, "house"), Pin("silver", -250, 420, "hammer", True))
    assert [pin.name for pin in read_pins("a.txt")] == [pin.name for pin in read_pins("a.pins")]


def test_any_plan_can_be_written_for_pinnacle(cli):
    outcome = cli("find", "Eikthyr", "--seed", "HHcLC5acQt", "--json", "-o", "my pins.pins")
    assert re.search("pauses achievements.*without spaces", " ".join(outcome.json["warnings"]))
    expected = [(it["x"], it["z"], "boss") for it in outcome.json["found"]]
    assert [(pin.x, pin.z, pin.icon) for pin in read_pins("my pins.pins")] == expected


def test_pins_of_ones_own_in_python(world):
    pins = [Pin("Camp", -300, 500)]
    assert route_to(world, "camp", pins=pins).goal == (-300, 500)
    assert [(it.name, it.certainty) for it in find(world, "pins", pins=pins).found] == [("Camp", "given")]


def test_a_picture_names_the_games_pins_only_if_asked(tmp_path, world):
    def picture(name, **options):
        played = village()
        played.things.append(
            Thing("piece_cartographytable", blobs={"data": table_map(EVERYWHERE, [(name, 9, 99, 3, 0)])})
        )
        save = read_save(played.write(tmp_path / name))
        showing = find(world, "pins", save=save) if options.pop("found", False) else None
        return np.asarray(draw_map(world, save=save, centre=(0, 0), radius=300, size=300, showing=showing, **options))

    assert not np.array_equal(picture("aa", places=["pins"]), picture("aa", places=[]))
    for options in ({"places": ["pins"]}, {"found": True}):
        assert np.array_equal(picture("aa", **options), picture("bb", **options))
        assert not np.array_equal(picture("aa", names=True, **options), picture("bb", names=True, **options))


def test_bad_input(cli, path, tmp_path):
    own = put(tmp_path / "a.txt", b"Home: 1, 2")
    assert cli("find", "pins", "--seed", "a", "--pins", own, "-o", "a.txt").refused("your file of pins")
    assert cli("route", "home", "--seed", "a", "--pins", own).refused("'pin:Home'")
    assert cli("find", "pins", "--seed", "a").refused("played world")
    assert cli("route", "Carrot <b>", "--world", path).refused("did you mean 'Carrots <b>'")
    assert cli("route", "portal:none", "--world", path).refused("no portal has the tag")
    assert cli("find", "tin", "--from", "1 2 3", "--world", path).refused()
