import json
from collections import Counter

import pytest

from worldgen import Building, Piece, building_cost, read_blueprint
from worldgen.base import datafiles


def test_a_shed_by_hand():
    prefabs = (
        ["wood_pole2"] * 26
        + ["woodiron_pole"] * 3
        + ["stone_pillar", "wood_wall_roof", "FromAMod", "vines", "wood_ledge"]
    )
    cost = building_cost(Building(Piece(prefab, (x, 0, 0)) for x, prefab in enumerate(prefabs)))
    assert cost.items == {"Wood": 26 * 2 + 3 * 2 + 2, "Stone": 5, "Iron": 3}
    assert [(own.stacks, own.through_portals) for own in cost.supplies] == [(2, True), (1, True), (1, False)]
    assert (cost.weight, cost.priced) == (60 * 2 + 5 * 2 + 3 * 12, 31)
    assert cost.stations == ("piece_workbench", "forge", "piece_stonecutter")
    assert {row.prefab: row.reason for row in cost.unpriced} == {
        "FromAMod": "unknown name",
        "vines": "no recipe",
        "wood_ledge": "in no build menu",
    }


def test_the_command_agrees_with_sums_from_the_table(cli):
    table, items = json.loads(datafiles.read_bytes("costs.json")), Counter()
    rows = datafiles.read_text("examples/longhouse.blueprint").partition("#Pieces\n")[2].splitlines()
    recipes = [table["pieces"][row.partition(";")[0]] for row in rows]
    for recipe in recipes:
        items.update(recipe["cost"])
    answer = cli("cost", "example", "--json").json
    assert (answer["items"], answer["unpriced"]) == (dict(items), [])
    assert set(answer["stations"]) == {recipe["station"] for recipe in recipes} - {None}
    assert answer["weight"] == pytest.approx(
        sum(table["items"][item]["weight"] * count for item, count in items.items())
    )
    assert "Cannot go through a portal: 4 Copper" in cli("cost", "example").out


def test_an_unknown_weight_is_not_invented(cli, tmp_path):
    (tmp_path / "a.blueprint").write_text("piece_icecube;;0;0;0;0;0;0;1\nwood_pole;;0;0;0;0;0;0;1")
    answer = cli("cost", "a.blueprint", "--json").json
    assert (answer["weight"], answer["weight_unknown"], answer["supplies"][0]["stacks"]) == (2, ["Ice"], None)
    assert "at least 2" in cli("cost", "a.blueprint").out


@pytest.mark.parametrize(
    ("name", "priced", "unpriced"), [("church_ruins", 327, 0), ("broken_bridge", 946, 266), ("citadel", 1119, 4348)]
)
def test_real_blueprints_are_priced_or_named(reference, name, priced, unpriced):
    cost = building_cost(read_blueprint(reference / "blueprints" / f"{name}.blueprint"))
    assert (cost.priced, sum(row.count for row in cost.unpriced)) == (priced, unpriced)
