"""Fog shows no more than somebody has seen, and says where it comes from."""

from pathlib import Path

import pytest
from save_files import SAMPLES, put
from save_writer import Played, Thing, character, explored_cells, village

from worldgen import InputError, describe_save, draw_map, explored_area, read_save, read_world

CELLS = explored_cells((600, 600, 120))
GUEST = SAMPLES / "guest"


def fog_of(cli, *options):
    return cli("map", *options, "--size", 64, "--json").json["fog"]


@pytest.mark.parametrize("world", ["table_flipped/Midgard", "blank_table"])
def test_without_a_readable_table_it_is_refused(cli, tmp_path, world):
    for command in ("share", "map"):
        outcome = cli(command, "--world", SAMPLES / world, "--fog", "explored")
        assert outcome.refused("--character", "radius", "--fog zones")
    assert not list(tmp_path.rglob("*.*"))
    save = read_save(SAMPLES / world)
    with pytest.raises(InputError, match="zones"):
        draw_map(save.open_world(), save=save, fog="explored")
    assert fog_of(cli, "--world", SAMPLES / world, "--fog", "zones")["source"] == "generated zones"


def test_the_order_of_sources(cli, tmp_path, home):
    local = home / ".config/unity3d/IronGate/Valheim/characters_local"
    elsewhere = explored_cells((-5000, 0, 2000))
    given = put(local / "ragna.fch", character({7: (CELLS, CELLS), 8: (elsewhere, elsewhere)}))
    put(local / "stranger.fch", character({8: (elsewhere, elsewhere)}))
    put(local / "broken.fch", b"x")
    with_table, without = village().write(tmp_path), Played().write(tmp_path, name="Bare")
    assert fog_of(cli, "--world", with_table, "--character", given)["source"] == "character"
    assert fog_of(cli, "--world", with_table, "--fog", "explored")["source"] == "cartography tables"
    found = fog_of(cli, "--world", without, "--fog", "explored")
    assert (found["source"], found["area_ha"]) == ("characters on this computer", 6.35)
    assert cli("map", "--world", SAMPLES / "table_flipped", "--fog", "explored").refused("cartography table's map")


def test_a_player_of_another_server(cli, tmp_path):
    area = explored_area(read_world(GUEST), GUEST / "bjork.fch")
    assert (area.area_ha, area.holds([-300, 300], [300, -300]).tolist()) == (6.35, [True, False])
    assert fog_of(cli, "--world", GUEST / "Fjordheim.fwl", "--character", GUEST / "bjork.fch")["area_ha"] == 6.35
    assert "6.35 ha" in cli("share", "--world", GUEST, "--character", GUEST / "bjork.fch").out
    assert fog_of(cli, "--seed", "HHcLC5acQt", "--character", GUEST / "bjork.fch")["area_ha"] == 6.35
    two = put(tmp_path / "two.fch", character({1: (CELLS, CELLS), 2: (CELLS, CELLS)}))
    assert cli("map", "--seed", "a", "--character", two).refused("maps of several worlds")


def test_a_newer_character_is_tried(cli, tmp_path):
    content = character({7: (CELLS, CELLS)}, version=48)
    options = "map", "--size", 64, "--world", village().write(tmp_path), "--character"
    answer = cli(*options, put(tmp_path / "new.fch", content), "--json").json
    assert (answer["fog"]["area_ha"], "48 is newer" in answer["warnings"][0]) == (6.35, True)
    changed = put(tmp_path / "changed.fch", content[:8] + b"\xff" * 8 + content[16:])
    assert cli(*options, changed).refused("48 is newer")


def test_a_fog_that_hides_nothing_says_so(cli):
    said = " ".join(cli("share", "--world", SAMPLES / "all_explored", "--fog", "explored").out.split())
    assert all(words in said for words in ("Fog hides nothing", "cartography tables", "holds the whole world"))


def test_a_default_name_has_nothing_of_the_seed_and_replaces_no_other_map(cli):
    maps = [cli("map", "--seed", seed, "--fog", 500, "--size", 64, "--json").json["path"] for seed in "ab"]
    assert [Path(path).name for path in maps] == ["map_fog500.png", "map_fog500_2.png"]


def test_a_variant_in_a_generated_zone_is_not_yet_reached(tmp_path, world):
    x, z = world.placements[0].go_to
    played = Played(zones=[(round(x / 64), round(z / 64))])
    assert describe_save(read_save(played.write(tmp_path))).variants_visited == ()
    played.things.append(Thing("wood_floor", x, z, longs={"creator": 1}))
    assert world.placements[0].variant in describe_save(read_save(played.write(tmp_path))).variants_visited
