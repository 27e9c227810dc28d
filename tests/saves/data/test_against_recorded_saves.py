"""Real saves of the file versions 26 to 36, and a 1.0 folder that was constructed from one of them."""

import gzip
import json
import shutil
from collections import Counter

import numpy as np
import pytest

from worldgen import check_save_stars, describe_save, read_save, seed_to_int
from worldgen.game.tables.prefabs import prefabs_of
from worldgen.saves.data.ground_edits import parse_ground_edits
from worldgen.saves.data.inventories import inventories_of
from worldgen.saves.data.objects import SPAWNER_LINK
from worldgen.saves.data.player_maps import parse_table_map
from worldgen.saves.data.records import ABSENT, BLOBS, FLOATS, INTS, LONGS, STRINGS
from worldgen.saves.explored import zones_in_world

NAMES = """v26-pepito v26-transference v27-kobra2 v28-dedicated v29-savio v31-balheim v32-balheim v32-kakoen v32-valsync
v32-wownewsvit v33-dedicated v33-helloheim v34-kakoen v35-doghouse v36-dedicated v36-kirilloid""".split()  # noqa: SIM905
WITH_SEED = NAMES[:-1]
LATER_SAVES_OF_THE_SAME_WORLD = "v32-balheim", "v36-dedicated"


@pytest.fixture(scope="module")
def saves(reference, tmp_path_factory):
    """Each save's path, with what it is known to hold."""
    listed, found = json.loads((reference / "saves" / "inventory.json").read_text()), {}
    for own in listed["files"]:
        packed = reference / "saves" / own["file"]
        path = tmp_path_factory.mktemp("save") / packed.stem
        path.write_bytes(gzip.decompress(packed.read_bytes()))
        found[own["name"]] = (
            (shutil.copy(reference / "saves" / own["fwl"], path.parent) if own["fwl"] else path),
            own["expected"],
        )
    assert list(found) == NAMES
    made = listed["constructed"]
    found["constructed"] = (
        reference / "saves" / made["folder"],
        found[made["same_expected_values_as"]][1] | made["except"],
    )
    return found


def counts_of(save, kinds):
    """Return what the inventory lists, but for destroyed objects, which the reader only steps over."""
    state, objects = save.data.state, save.data.objects
    summary, rows = describe_save(save), state.locations.rows

    def of(kind):
        return objects.of(map(seed_to_int, kinds[kind]))

    creators, supported, creatures = (
        objects.numbers(LONGS, "creator"),
        objects.has(FLOATS, "support"),
        objects.of(prefabs_of("creature")),
    )
    inventories = inventories_of(objects[objects.has(STRINGS, "items") | objects.has(BLOBS, "items")])
    edits = [edit for _, edit in objects.parsed("TCData", parse_ground_edits, "", 999)]
    tables = [table for _, table in of("map_table").parsed("data", parse_table_map, "", 999)]
    linked = (objects.targets(SPAWNER_LINK, creatures) != ABSENT).sum()
    traders = {
        name: rows[rows["prefab"] == seed_to_int(name)]
        for name in ("Vendor_BlackForest", "Hildir_camp", "BogWitch_Camp")
    }
    portals = zip(summary.portals, of("portal").connections.tolist(), strict=True)
    return {
        "objects": summary.objects,
        "distinct_prefabs": len(np.unique(objects.prefabs)),
        "world_time_s": save.time_s,
        "day": summary.day,
        "zones": summary.zones,
        "zones_outside_world": summary.zones - len(zones_in_world(save)),
        "locations": len(rows),
        "location_types": len(np.unique(rows["prefab"])),
        "locations_placed": rows["built"].sum(),
        "first_location": [rows[0]["prefab"], list(rows[0].tolist()[1:4]), rows[0]["built"]],
        "traders": {name: {"candidates": len(own), "placed": own["built"].sum()} for name, own in traders.items()},
        "keys": list(state.keys),
        "event": {"timer": state.raid_timer_s, "name": state.raid},
        "portals": sorted(([own.x, own.y, own.z], own.tag, list(link) if link[0] else None) for own, link in portals),
        "beds": len(summary.beds),
        "beds_claimed": sum(bed.owner_name is not None for bed in summary.beds),
        "wards": len(of("ward")),
        "boats": Counter(boat.prefab for boat in summary.boats),
        "carts": len(summary.carts),
        "tombstones": len(summary.tombstones),
        "signs": len(of("sign")),
        "fireplaces": len(of("fireplace")),
        "objects_with_creator": np.count_nonzero(creators),
        "builders": summary.builders,
        "objects_with_support": supported.sum(),
        "with_creator_and_support": np.count_nonzero(creators[supported]),
        "creatures": len(creatures),
        "creatures_by_level": Counter(map(str, creatures.numbers(INTS, "level", 1).tolist())),
        "tamed": len(summary.tamed),
        "creatures_linked_to_spawner": linked if state.version > 30 else None,  # Not recorded before.
        "objects_above_3000m": objects.in_dungeon.sum(),
        "old_terrain_edits": len(of("old_terrain_edit")),
        "inventories": len(inventories),
        "item_stacks": sum(inventory.stacks for inventory in inventories),
        "terrain_zones": len(edits),
        "terrain_height_points": sum(len(edit.moved) for edit in edits),
        "terrain_paint_points": sum(len(edit.painted) for edit in edits),
        "map_tables": [{"explored_cells": table.explored.sum(), "pins": len(table.pins())} for table in tables],
    }


@pytest.mark.parametrize("name", [*NAMES, "constructed"])
def test_recorded_inventory(reference, saves, name):
    path, expected = saves[name]
    expected = {key: value for key, value in expected.items() if key != "dead_records"}
    expected["first_location"] = [seed_to_int(expected["first_location"][0]), *expected["first_location"][1:]]
    expected["portals"] = sorted((own["position"], own["tag"], own["connection"]) for own in expected["portals"])
    kinds = json.loads((reference.parent / "spec" / "prefabs.json").read_text())["kinds"]
    assert counts_of(read_save(path), kinds) == expected


def test_the_constructed_folder_has_the_recorded_positions_and_rotations(saves):
    def in_order(name):
        objects = read_save(saves[name][0]).data.objects
        rows = np.column_stack([objects.prefabs, objects.positions, np.floor(objects.rotations % 360 * 2) / 2])
        return rows[np.lexsort(rows.T[[5, 3, 2, 1, 0]])]

    old, new = in_order("v35-doghouse"), in_order("constructed")
    assert (old[:, :4] == new[:, :4]).all()
    assert abs((old[:, 4:] - new[:, 4:] + 180) % 360 - 180).max() <= 1  # Within a degree of upright counts as upright.


@pytest.mark.parametrize("name", WITH_SEED)
def test_recorded_locations_have_our_heights_and_no_other_seeds(cli, saves, name):
    outcome = cli("verify", "--world", saves[name][0], "--json")
    answer = outcome.json["save"]
    assert not outcome.err
    assert (answer["heights"]["different"], answer["origin"], answer["list"]) == (0, "before 1.0", None)
    assert answer["heights"]["exact"] + answer["heights"]["rounded"] > 0.85 * answer["locations"]


def test_a_recorded_save_is_refused_under_another_seed(cli, saves, tmp_path):
    shutil.copy(saves["v33-helloheim"][0], tmp_path / "W.fwl")
    shutil.copy(saves["v35-doghouse"][0].replace(".fwl", ".db"), tmp_path / "W.db")
    for command in ("verify", "save", "locations", "stability --base -209 -312"):
        assert cli(*command.split(), "--world", "W.fwl").refused("W.db is of another world", "--ignore-save")


def test_recorded_terrain_edits_of_game_1_0_30(cli, reference, saves):
    for path in (saves["constructed"][0], reference / "saves/constructed-1.0.30/Constructed"):
        assert cli("save", "--world", path, "--json").json["reshaped_m2"] == 2009
        pieces = cli("stability", "--world", path, "--base", -209, -312, "--json").json["pieces"]
        assert round(min(piece["support"] for piece in pieces if piece["support"] is not None), 2) == 15.79


def test_a_recorded_save_without_a_chunk(cli, saves, tmp_path):
    path = shutil.copytree(saves["constructed"][0], tmp_path / "C", copy_function=shutil.copyfile)
    path.chmod(0o755)
    next_boss = cli("route", "next", "boss", "--world", path, "--json").json["destination"]
    (path / "1e_1e__1_10.chunk").unlink()
    for command in ("find copper --from -209 -312", "cost --base -209 -312"):
        assert cli(*command.split(), "--world", path).refused("lacks 1e_1e__1_10.chunk", "--ignore-save")
    assert cli("route", "next", "boss", "--world", path, "--json").json["destination"] == next_boss
    assert next_boss["name"] != "Eikthyr"


def test_recorded_saves_without_a_table_get_no_fog(cli, saves):
    outcomes = [cli("map", "--world", saves[name][0], "--fog", "explored", "--size", 64) for name in WITH_SEED]
    assert [outcome.status for outcome in outcomes] == [0 if name == "v35-doghouse" else 2 for name in WITH_SEED]


def test_the_manual_has_the_recorded_star_counts(saves, request):
    observed, expected = Counter(), Counter()
    for name in set(WITH_SEED) - set(LATER_SAVES_OF_THE_SAME_WORLD):
        report = check_save_stars(read_save(saves[name][0]))
        assert report.passed
        for group in report.groups:
            observed.update({(group.rule, stars): count for stars, count in enumerate(group.observed)})
            expected.update({(group.rule, stars): count for stars, count in enumerate(group.expected)})
    manual = (request.config.rootpath / "docs" / "exactness.md").read_text(encoding="utf-8")
    rows = [
        " / ".join(f"{observed[rule, stars]:,}" for stars in range(3))
        + " | "
        + " / ".join(f"{expected[rule, stars]:,.1f}".removesuffix(".0") for stars in range(3))
        for rule in {rule for rule, _ in observed}
    ]
    assert len(rows) > 3
    assert [row for row in rows if row not in manual] == [], observed
