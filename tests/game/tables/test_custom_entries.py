"""Variants that bring their own spawns and vegetation."""

import json
import pickle
import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import example, given, strategies as st
from tables import QUIET, table_of, table_option

from worldgen import (
    InputError,
    Variant,
    World,
    check_star_rates,
    check_tally,
    hunt,
    load_variant_table,
    simulate_spawns,
    spawns_at,
    zone_vegetation,
)
from worldgen.game.tables.custom_entries import game_rows
from worldgen.game.tables.variant_file import game_table_bytes, parse_variant_table

SEED = "--seed", "HHcLC5acQt"
PAGE = (Path(__file__).parents[3] / "README.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"(?s)```json\n(.*?)```", PAGE)[1]


def test_the_manuals_example_in_every_command(cli, tmp_path):
    assert len(EXAMPLE.splitlines()) < 30
    (haunted,) = json.loads(EXAMPLE)["variants"]  # Alone in its table, and sure to be placed.
    (tmp_path / "haunted.json").write_text(json.dumps({"format": 2, "variants": [haunted | {"min_count": 2}]}))
    table = "--variant-table", "haunted.json", "--json"
    best = cli("hunt", "draugr", "--stars", 2, *SEED, *table).json["places"][0]
    assert (best["biome"], best["variants"], best["per_hour"] > 10) == ("Meadows", ["Haunted Meadows"], True)

    x, z = max(cli("variants", *SEED, *table).json["placements"], key=lambda p: p["land_ha"])["go_to"]
    (own,) = (row for row in cli("at", x, z, *SEED, *table).json["spawns"] if row["source"] != "base")
    assert (own["creature"], own["star_odds"]) == ("Draugr", [0, 0, 1])
    stay = cli("spawns", *best["go_to"], "--days", 100, "--kill-after", 1, *SEED, *table).json
    (own,) = (row for row in stay["creatures"] if row["source"] != "base")
    assert own["stars"] == [0, 0, pytest.approx(50 * best["per_hour"], rel=0.15)]
    (own,) = (row for row in cli("vegetation", x, z, *SEED, *table).json["entries"] if row["source"] != "base")
    assert (own["name"], 0 < own["count"] <= 8) == ("Thistle", True)
    checks = cli("stars", "--samples", 100, *table).json["checks"]
    assert [c["observed"] for c in checks if c["variant"] and c["expected"] == [0, 0, 1]] == [[0, 0, 100]]
    assert re.search("Haunted Meadows +Draugr +0.00% / 100.00%", cli("stars", "--samples", 100, *table[:2]).out)


def test_the_written_table_is_the_games_and_has_its_lists():
    rows = json.loads(game_table_bytes())["variants"]
    assert [sum(bool(row[field]) for row in rows) for field in ("spawns", "vegetation")] == [20, 23]
    assert parse_variant_table(game_table_bytes().decode()) == load_variant_table()


def test_written_lists_do_what_the_games_do(world):
    rows = json.loads(game_table_bytes())["variants"]
    for row in rows:  # A disabled entry makes each list the table's own.
        row["vegetation"].append({"prefab": "Oak1", "enabled": False})
        row["spawns"].append({"prefab": "Boar", "enabled": False})
    changed = World(world.seed, variant_table=table_of(*rows))
    assert all(variant.spawns and variant.vegetation for variant in changed.variant_table)
    for x, z in {placement.variant: placement.go_to for placement in world.placements}.values():
        assert spawns_at(changed, x, z).spawns == spawns_at(world, x, z).spawns
    for x, z in (placement.go_to for placement in world.placements[::15]):
        assert zone_vegetation(changed, x, z) == zone_vegetation(world, x, z)


def test_a_list_left_out_is_the_games_and_an_empty_one_is_none(cli, tmp_path):
    def added(**fields):
        (variant,) = cli("variants", "--json", *table_option(tmp_path, QUIET | fields)).json["variants"]
        return [spawn["creature"] for spawn in variant["spawns"]]

    assert added(name="Birch Meadows") == added(name="Mine", spawns=game_rows("Birch Meadows")["spawns"]) == ["Deer"]
    assert added(name="Birch Meadows", spawns=[]) == added(name="Mine") == []
    assert added(spawns=[{"prefab": "boar"}, {"prefab": "Fuling"}], blocked_spawns=["Boar"]) == ["Boar", "Fuling"]


def test_a_mods_creature_with_four_stars(cli, tmp_path):
    spawn = {"prefab": "Mod_Yeti", "display_name": "Yeti", "level": [1, 5], "interval_s": 5}
    table = table_option(tmp_path, QUIET | {"level_up_multiplier": 5, "spawns": [spawn]})
    best = cli("hunt", "yetis", "--stars", 4, *SEED, *table, "--json").json["places"][0]
    assert "4 stars" in cli("spawns", *best["go_to"], *SEED, *table).out
    assert "up to 4 stars" in cli("at", *best["go_to"], *SEED, *table).out
    assert cli("stars", "--all", "-o", "stars.png", *table).status == 0
    report = check_tally({("yeti", 0): 100, ("yeti", 1): 50, ("yeti", 2): 25, ("yeti", 4): 25}, variant_table=table[1])
    assert (report.fits, report.observed) == ((5,), (100, 50, 50))


def test_a_misspelt_prefab_gets_a_warning(cli, tmp_path):
    assert (
        "did you mean 'Draugr'"
        in cli("variants", *table_option(tmp_path, QUIET | {"spawns": [{"prefab": "Drauger"}]})).err
    )


def test_own_lists_name_the_files_and_survive_a_pickle(cli, tmp_path):
    names = set()
    for spawns in (None, [{"prefab": "Boar"}], [{"prefab": "Deer"}]):
        table = table_option(tmp_path, QUIET | {"spawns": spawns})
        names.add(cli("map", *SEED, "--size", 64, *table, "--json").json["path"])
    world = World(1, variant_table=table[1])
    assert (len(names), pickle.loads(pickle.dumps(world)).variant_table) == (3, world.variant_table)


@pytest.mark.parametrize(
    ("field", "row", "cause"),
    [
        ("spawns", {"level": [1, 6]}, "level"),
        ("spawns", {"level": [3, 1]}, "least first"),
        ("spawns", {"cap": 10**6}, "cap"),
        ("spawns", {"interval_s": 0}, "interval_s"),
        ("spawns", {"ring_m": [40, 500]}, "ring_m"),
        ("spawns", {"group_size": [1.5, 2]}, "whole"),
        ("spawns", {"needs_key": "Bonemas"}, "did you mean 'Bonemass'"),
        ("spawns", {"needs_weather": ["hail"]}, "needs_weather"),
        ("spawns", {"levels": [3, 3]}, "did you mean 'level'"),
        ("vegetation", {"prefab": "Birch"}, "'Birch1' or 'Birch2'"),
        ("vegetation", {"groups": [1, 2], "one_group_chance": 0.5}, "only one"),
        ("vegetation", {"group_radius_m": 65}, "group_radius_m"),
    ],
)
def test_a_fault_names_the_variant_the_entry_and_the_field(cli, tmp_path, field, row, cause):
    table = table_option(tmp_path, QUIET | {field: [{"prefab": "Boar"} | row]})
    assert cli("variants", *table).refused("'Quiet'", f"{field} entry 1", cause)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"spawns": {"prefab": "Boar"}}, "list of entries"),
        ({"spawns": [{"prefab": "Boar"}] * 1001}, "1,000 entries"),
        ({"vegetation": [{"prefab": "Oak1", "groups": 1000, "group_size": 21}]}, "20,000 objects"),
        ({"name": "base", "spawns": [{"prefab": "Boar"}]}, "choose another"),
    ],
)
def test_lists_that_are_refused_whole(fields, cause):
    with pytest.raises(InputError, match=cause):
        table_of(QUIET | fields)


def test_a_programs_lists_are_read_and_checked_as_a_files_are():
    (from_file,) = table_of(QUIET | {"spawns": [{"prefab": "Draugr", "level": [3, 3]}]})
    assert World(1, variant_table=[replace(from_file, spawns=[{"prefab": "Draugr", "level": 3}])]).variant_table == (
        from_file,
    )
    assert World(1, variant_table=[replace(from_file, name="Other")]).variant_table[0].spawns[0].source == "Other"
    with pytest.raises(InputError, match="level"):
        check_star_rates(variant_table=[replace(from_file, spawns=[replace(from_file.spawns[0], level=(1, 99))])])


ROWS = game_rows("Peaceful Meadows")
numbers = st.sampled_from([-1, 0, 0.5, 1, 5, 64, 100, 1000, 1e9, float("nan")])
values = st.none() | st.booleans() | numbers | st.text(max_size=3) | st.lists(numbers, max_size=3)


@given(st.sampled_from([(kind, field) for kind, rows in ROWS.items() for field in rows[0]]), values)
@example(where=("spawns", "cap"), value=5)
def test_any_value_is_used_or_refused_in_one_line(world, where, value):
    kind, field = where
    try:
        table = table_of(QUIET | {kind: [ROWS[kind][0] | {field: value}]})
    except InputError as error:
        assert (field, value) != ("cap", 5)
        assert "\n" not in str(error)
        return
    changed = World(world.seed, variant_table=table)
    for shared in ("waters", "biome_grid", "height_grid", "partition"):  # They take most of a world's time.
        setattr(changed.stages, shared, getattr(world.stages, shared))
    stay = simulate_spawns(changed, *changed.placements[0].go_to, days=1)
    assert all(row.count == sum(row.stars) > 0 for row in stay.creatures)


def test_a_sea_creature_keeps_to_the_sea_and_is_hunted_wherever_it_is(world):
    assert table_of(QUIET | {"spawns": [{"prefab": "Serpent"}]})[0].spawns[0].altitude_m == (-1000, -5)
    on_land = table_of(QUIET | {"spawns": [{"prefab": "Serpent", "altitude_m": [0, 1000]}]})
    places = hunt(World(world.seed, variant_table=on_land), "serpent", limit=8)
    assert (places[0].on_land, places[0].variants) == (True, ("Quiet",))
    assert (places[-1].on_land, places[-1].per_hour) == (False, hunt(world, "serpent", limit=1)[0].per_hour)


def test_what_can_never_appear_is_not_told_as_added(cli, tmp_path):
    lists = {
        "spawns": [{"prefab": "Wolf", "chance_pct": 0}, {"prefab": "Lox", "level": 5}],
        "vegetation": [{"prefab": "CloudberryBush", "biomes": ["Plains"]}, {"prefab": "Oak1", "groups": 0}],
    }
    out = cli("variants", *table_option(tmp_path, QUIET | lists)).out
    told = (
        "Adds creatures: Lox (always 4 stars)\n",
        "always 4 stars",
        "No extra Wolves. The entry is listed, but its chance is 0",
        "Cloudberry Bush is listed, but",
    )
    assert (all(words in out or words in " ".join(out.split()) for words in told), "Adds plants" in out) == (
        True,
        False,
    )


def test_an_entry_that_a_program_has_changed():
    (variant,) = table_of(QUIET | {"spawns": [{"prefab": "Draugr"}], "vegetation": [{"prefab": "Oak1"}]})
    assert World(1, variant_table=[Variant(**asdict(variant))]).variant_table == (variant,)
    wolves = replace(variant, spawns=[replace(variant.spawns[0], prefab="Wolf")], blocked_spawns=None)
    assert World(1, variant_table=[wolves]).variant_table[0].spawns[0].display_name == "Wolf"
