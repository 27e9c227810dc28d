"""The names in a changed table's lists of what it blocks."""

import json
from dataclasses import replace

import pytest
from tables import QUIET, table_of, table_option

from worldgen import World, load_variant_table
from worldgen.base import datafiles


def test_boars_are_blocked_in_any_letter_case(cli, tmp_path):
    outcome = cli(
        "at", "--seed-int", 1, 66, 1530, "--json", *table_option(tmp_path, QUIET | {"blocked_spawns": ["boar"]})
    )
    assert ([spawn["creature"] for spawn in outcome.json["blocked"]], outcome.err) == (["Boar"], "")
    assert "Boar" not in [spawn["creature"] for spawn in outcome.json["spawns"]]


@pytest.mark.parametrize(
    ("field", "typed", "exact"),
    [
        ("blocked_spawns", "Draugr_Elite", {"Draugr Elite"}),
        ("blocked_spawns", "greydwarf elite", {"Greydwarf Elite", "greydwarf ELITE"}),
        ("blocked_spawns", "greydwarf ELITE", {"greydwarf ELITE"}),
        ("blocked_vegetation", "Beech1 Meadows", {"beech1_meadows"}),
        ("blocked_locations", "eikthyrnir", {"Eikthyrnir"}),
        ("blocked_weather", "light rain", {"LightRain"}),
    ],
)
def test_loose_names_from_a_file_and_from_a_program(field, typed, exact):
    (from_file,) = table_of(QUIET | {field.replace("weather", "environments"): [typed]})
    (from_program,) = World(1, variant_table=[replace(from_file, **{field: [typed]})]).variant_table
    assert set(getattr(from_file, field)) == set(getattr(from_program, field)) == exact


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        ("blocked_spawns", "Baor", "Boar"),
        ("blocked_spawns", "Drake", "Hatchling"),
        ("blocked_spawns", "Neck", "Neck lakes"),
        ("blocked_vegetation", "Beech", "beech1_meadows"),
        ("blocked_locations", "Troll Cave", "TrollCave02"),
        ("blocked_environments", "Thunderstrom", "ThunderStorm"),
    ],
)
def test_an_unknown_name_gets_one_warning(cli, tmp_path, field, typed, meant):
    outcome = cli("variants", *table_option(tmp_path, QUIET | {field: [typed]}))
    (warning,) = outcome.err.splitlines()
    assert outcome.status == 0
    assert all(word in warning for word in ("warning", field, repr(typed), "did you mean", repr(meant)))


def test_thousands_of_unknown_names_get_a_few_warnings(cli, tmp_path):
    table = table_option(tmp_path, QUIET | {"blocked_spawns": [f"x{n}" for n in range(5000)]})
    warnings = cli("at", "--seed-int", 1, 0, 0, *table).err.splitlines()
    assert (len(warnings), "4,990 more" in warnings[-1]) == (11, True)


def test_the_games_misspelt_names_stay_without_effect(cli, tmp_path):
    rows, original = datafiles.read_json("variants.json")["variants"], load_variant_table()[5].blocked_spawns
    assert "Draugr_Elite" in original
    rows[5]["blocked_spawns"].remove("Troll")
    rows.append(json.loads(json.dumps(rows[5])) | {"name": "A copy", "blocked_spawns": [*original, "boar"]})
    table = table_option(tmp_path, *rows)
    assert cli("variants", *table).err == ""
    changed = load_variant_table(table[1])
    assert (set(original) - set(changed[5].blocked_spawns), changed[-1].blocked_spawns) == (
        {"Troll"},
        (*original, "Boar"),
    )


def test_added_weather_is_not_passed_over_in_silence(cli, tmp_path):
    assert "does not model" in cli("variants", *table_option(tmp_path, QUIET | {"added_environments": ["Snow"]})).err
