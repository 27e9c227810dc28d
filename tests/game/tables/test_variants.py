import itertools
import json
from dataclasses import replace

import pytest
from hypothesis import example, given, strategies as st
from tables import EVERYWHERE, QUIET, table_of, table_option

from worldgen import InputError, World, check_star_rates, load_variant_table, search, survey
from worldgen.base import names
from worldgen.game.tables.variant_file import game_table_bytes, parse_variant_table
from worldgen.variants.assign import variant_rules_of

TEXT = game_table_bytes().decode()
FIELDS = list(json.loads(TEXT)["variants"][0])


def changed(row, **fields):
    table = json.loads(TEXT)
    table["variants"][row].update(fields)
    return json.dumps(table)


def test_the_games_table():
    table = {variant.name: variant for variant in load_variant_table()}
    assert len(table) == 32
    assert sum(variant.star_multiplier > 1 for variant in table.values()) == 8
    assert table["Dark Meadows"].incompatible == ("Peaceful Meadows",)  # Only the other side declares it.


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.replace('"min_count"', '"Min Count"').replace('"Black Forest"', '"blackforest"').encode(),
        json.dumps(json.loads(TEXT)["variants"]).encode(),
    ],
    ids=range(5),
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "table.json").write_bytes(content)
    assert load_variant_table(tmp_path / "table.json") == load_variant_table()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("chance", 20),
        ("chance", "0,2"),
        ("chance", float("nan")),
        ("min_count", 9),
        ("max_count", 1.5),
        ("max_count", True),
        ("min_distance", None),
        ("biomes", ["Desert"]),
        ("biomes", []),
        ("biome_mask", 1),
        ("edge_count", {"min": 9, "below": 3}),
        ("edge_count", 5),
        ("incompatible", ["Nobody"]),
        ("enabled", "no"),
        ("maxcuont", 3),
    ],
)
def test_a_fault_names_the_variant_and_the_field(field, value):
    with pytest.raises(InputError, match=f"Wolf Mountain.*{field}"):
        parse_variant_table(changed(20, **{field: value}))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\0", "not a text file"),
        (b"[" * 100_000, "nested"),
        (b" " * 2_000_001, "limit"),
        (b"{}", "variants"),
        (TEXT.replace("0.2,", "0,2,").encode(), "decimal point"),
        (changed(1, name="mushroom").encode(), "earlier variant"),
    ],
    ids=range(7),
)
def test_files_that_are_no_table(tmp_path, content, cause):
    (tmp_path / "table.json").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load_variant_table(tmp_path / "table.json")


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["min", "below", "min_x"]), inner),
)


@given(st.integers(0, 31), st.sampled_from(FIELDS), json_values)
@example(0, "chance", 0.5)
def test_any_value_is_used_or_refused_in_one_line(row, field, value):
    try:
        table = parse_variant_table(changed(row, **{field: value}))
    except InputError as error:
        assert (field, value) != ("chance", 0.5)
        assert str(error).startswith("variant")
        assert "\n" not in str(error)
    else:
        assert len(variant_rules_of(table).rows) == 32


@pytest.mark.parametrize(
    "entrance",
    [
        lambda table: World(1, variant_table=table),
        lambda table: search("Meadows within 100", variant_table=table),
        lambda table: survey(1, variant_table=table),
        lambda table: check_star_rates(1, variant_table=table),
    ],
    ids=["World", "search", "survey", "check_star_rates"],
)
def test_the_limits_hold_for_programs_too(entrance):
    first = load_variant_table()[0]
    for table in ([replace(first, name=f"V{n}") for n in range(250)], itertools.repeat(first)):
        with pytest.raises(InputError, match="limit of 200"):
            entrance(table)
    for field, value in (("max_count", 2**40), ("edge_count", (0, 2**40)), ("star_multiplier", float("nan"))):
        with pytest.raises(InputError, match=field):
            entrance([replace(first, **{field: value})])


def test_loosely_spelt_names_are_looked_up_not_searched_for(monkeypatch):
    searched, resolve = [], names.resolve
    monkeypatch.setattr(names, "resolve", lambda typed, *rest: searched.append(typed) or resolve(typed, *rest))
    loose = [f"variant_no-{n}" for n in range(200)]
    table = table_of(*(QUIET | {"name": f"Variant No {n}", "incompatible": loose} for n in range(200)))
    assert {variant.incompatible for variant in table} == {tuple(variant.name for variant in table)}
    assert set(searched).isdisjoint(loose)


def test_the_work_on_a_sector_is_not_repeated_for_each_of_its_variants(cli, tmp_path, monkeypatch):
    ways, fitted = [], []
    monkeypatch.setattr("worldgen.stages.reach.ReachMap.walk_to", lambda *arguments: ways.append(None))
    for module in ("variant_badges", "legend"):
        monkeypatch.setattr(f"worldgen.render.{module}.fitted", lambda text, *_: fitted.append(text) or text)
    world = "--seed-int", 1, *table_option(tmp_path, *(EVERYWHERE | {"name": f"V{n}"} for n in range(200)))
    placed = cli("variants", *world, "--json").json["placements"]
    assert (len(placed), cli("map", *world, "--size", 300).status) == (200 * len(ways), 0)
    assert 0 < len(fitted) < len(placed) / 3


def test_rows_that_are_added_to_the_game_equal_rows_at_the_end_of_its_table():
    whole = json.loads(TEXT)
    row = whole["variants"][4] | {"name": "Mine", "incompatible": ["dark meadows"]}
    added = parse_variant_table(json.dumps({"add_to_game": True, "variants": [row]}))
    written_out = parse_variant_table(json.dumps(whole | {"variants": [*whole["variants"], row]}))
    assert (len(added), added) == (33, written_out)
    assert parse_variant_table('{"add_to_game": true, "variants": []}') == load_variant_table()
    for rows, cause in (([row | {"name": "dark meadows"}], "has this name"), ([row] * 169, "201 variants")):
        with pytest.raises(InputError, match=cause):
            parse_variant_table(json.dumps({"add_to_game": True, "variants": rows}))


def test_all_missing_fields_are_named_at_once():
    with pytest.raises(
        InputError, match=r"'min_count': is missing; also missing: min_distance, edge_count, mid_height$"
    ):
        parse_variant_table('[{"name": "Mine", "biomes": ["Swamp"], "max_count": 2, "chance": 1}]')


def test_stars_are_written_as_a_level():
    row = json.loads(TEXT)["variants"][4] | {"spawns": [{"prefab": "Draugr", "stars": 2}]}
    with pytest.raises(InputError, match="write 'level'"):
        parse_variant_table(json.dumps([row | {"incompatible": [], "incompatible_declared": []}]))
