"""What is in the players' containers."""

import base64
import csv
import gzip
import io
import json
import random
import shutil
import struct
from collections import Counter

import pytest
from save_writer import ACCOUNT, PLAYER_ID, Played, Thing, chest, hashed, holding, stocked_village, village

from worldgen import InputError, building_cost, find, read_blueprint, read_save


@pytest.fixture(params=[29, 35, 42])
def stocked(request, tmp_path):
    return stocked_village(request.param).write(tmp_path / "saves", request.param)


def test_containers_are_listed_with_amounts_and_a_total(cli, stocked):
    answer = cli("find", "chests", "--holding", "iron", "--world", stocked, "--json").json
    assert [(it["name"], it["items"]) for it in answer["found"]] == [
        ("Black Metal Chest", {"Iron": 1, "TrophyDeer": 2}),
        ("Chest", {"Iron": 34, "Wood": 20, "IronNails": 9}),
    ]
    assert answer["stock"] == {"containers": 2, "totals": {"Iron": 35}, "unread": 0, "similar": {"IronNails": 9}}
    said = cli("find", "--holding", "IRON", "--limit", 1, "--world", stocked).out
    assert "35 Iron in 2 containers" in said and "ends after 1" in said


def test_boats_and_carts_count_once_and_loot_and_crafters_stay_secret(cli, stocked):
    outcome = cli("find", "chests", "boats", "--world", stocked, "--json", "-o", "a.csv")
    assert sorted(it["name"] for it in outcome.json["found"]) == ["Black Metal Chest", "Cart", "Chest", "Karve"]
    assert outcome.json["stock"]["totals"] == {"Iron": 35, "Wood": 23, "IronNails": 9, "TrophyDeer": 2}
    assert not any(secret in outcome.out for secret in ("Ruby", "Crafter", str(PLAYER_ID), ACCOUNT))
    assert "No ruby in any container" in cli("find", "--holding", "ruby", "--world", stocked).out
    with open("a.csv", encoding="utf-8-sig") as table:  # noqa: PTH123
        assert "3 Wood" in [row["contents"] for row in csv.DictReader(table)]


def test_a_tombstone_shows_what_is_in_it(cli, stocked):
    assert cli("find", "tombstones", "--world", stocked, "--json").json["found"][0]["items"] == {"Wood": 50, "Stone": 2}
    assert "50 Wood, 2 Stone" in cli("find", "tombstones", "--world", stocked).out


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("iron nail", {"IronNails": 9}),
        ("IronNails", {"IronNails": 9}),
        ("trophies", {"TrophyDeer": 2}),
        (["wood", "deer trophy"], {"Wood": 23, "TrophyDeer": 2}),
        ("scrap iron", {}),
    ],
)
def test_the_names_of_items(tmp_path, world, typed, totals):
    save = read_save(stocked_village().write(tmp_path))
    assert find(world, "chests", holding=typed, save=save).stock.totals == totals


@pytest.mark.parametrize("version", [35, 42])
def test_an_unreadable_inventory_is_counted_and_never_empty(cli, tmp_path, version):
    played = stocked_village(version)
    broken = {"blobs": {"items": b"\xff" * 9}} if version >= 40 else {"strings": {"items": "not base64!"}}
    played.things.append(Thing("piece_chest", -290, 290, longs={"creator": 1}, **broken))
    path = played.write(tmp_path, version)
    listed = cli("find", "chests", "--world", path, "--json").json
    assert [it["contents"] for it in listed["found"] if it["items"] is None] == ["contents unreadable"]
    for command in (["find", "--holding", "iron"], ["cost", "example"], ["share", "--with", "chests", "--fog", 100]):
        assert "1 container cannot be read" in cli(*command, "--world", path).err
    assert "At least 35 Iron" in cli("find", "--holding", "iron", "--world", path).out


def test_a_mods_chest_and_item_are_found(tmp_path, world):
    for version in (35, 42):
        played = village(version)
        played.things.append(chest(version, 0, 0, [("ModGem", 4)], "ModVault"))
        [found] = find(world, holding="ModGem", save=read_save(played.write(tmp_path / str(version), version))).found
        assert (found.name, list(found.items.values())) == ("Unknown chest", [4])


@pytest.mark.parametrize("version", [35, 42])
def test_totals_of_many_random_chests(tmp_path, world, version):
    rng, played, expected = random.Random(version), village(version), Counter({"Wood": 3})
    for number in range(300):
        stacks = [(rng.choice(["Wood", "Tin", "Coins"]), rng.randrange(1, 999)) for _ in range(rng.randrange(9))]
        is_built = rng.random() < 0.7
        played.things += [chest(version, number % 5, 0, stacks, creator=is_built and PLAYER_ID)] * 2  # On one spot.
        for name, amount in stacks * 2 * is_built:
            expected[name] += amount
    findings = find(world, "chests", save=read_save(played.write(tmp_path, version)))
    assert findings.stock.totals == expected == sum((Counter(it.items) for it in findings.found), Counter())


def counted_in_version_35(content):
    """Walk a `.db` file in plain Python, and add up the inventories of all that has a creator."""
    file, totals = io.BytesIO(content), Counter()

    def number(form, source=file):
        return struct.unpack(f"<{form}", source.read(struct.calcsize(form)))[0]

    def text(source=file):
        length = shift = 0
        while (byte := number("B", source)) > 127:
            length, shift = length + (byte - 128 << shift), shift + 7
        return source.read(length + (byte << shift))

    file.seek(24)
    for _ in range(number("i")):
        flags, fields = number("H"), {}
        file.read(20 + 12 * bool(flags & 0x1000) + 5 * (flags & 1))
        for table, size in enumerate((4, 12, 16, 4, 8, None, None)):
            for _ in range(number("B") if flags & 2 << table else 0):
                name = file.read(4)
                fields[name] = file.read(size) if size else text() if table == 5 else file.read(number("i"))
        if hashed("creator") in fields and hashed("items") in fields:
            items = io.BytesIO(base64.b64decode(fields[hashed("items")]))
            assert number("i", items) == 106
            for _ in range(number("i", items)):
                name = text(items).decode()
                totals[name] += number("i", items)
                items.read(29)
                text(items)
                assert number("i", items) == 0
                items.read(5)
    return totals


def test_recorded_totals_equal_an_independent_count(cli, reference, tmp_path):
    folder = reference / "saves" / "v35-doghouse"
    (tmp_path / "TheDogHouse.db").write_bytes(content := gzip.decompress((folder / "TheDogHouse.db.gz").read_bytes()))
    expected = counted_in_version_35(content)
    constructed = json.loads((reference / "saves" / "inventory.json").read_text())["constructed"]["folder"]
    assert len(expected) > 50
    for path in (shutil.copy(folder / "TheDogHouse.fwl", tmp_path), reference / "saves" / constructed):
        answer = cli("find", "chests", "--world", path, "--json").json
        assert answer["stock"]["totals"] == expected == sum((Counter(it["items"]) for it in answer["found"]), Counter())


def test_cost_says_what_the_chests_lack(cli, tmp_path):
    needed = building_cost(read_blueprint("example")).items
    played = village()
    played.things += [chest(42, 0, 0, [("Stone", 500), ("Wood", 97)]), chest(42, 0, 9, [("Wood", 99)], creator=None)]
    path = played.write(tmp_path)
    missing = {item: amount - 100 * (item == "Wood") for item, amount in needed.items() if item != "Stone"}
    answer = cli("cost", "example", "--world", path, "--json").json
    assert (answer["missing"], answer["stored"]["Stone"], answer["from_save"]) == (missing, 500, ["objects"])
    assert building_cost(read_blueprint("example"), save=read_save(path)).missing == missing
    assert f"Still missing from your chests: {missing['Wood']} Wood" in cli("cost", "example", "--world", path).out
    assert cli("cost", "example", "--json").json["missing"] is None


def test_a_chest_can_be_a_goal_and_a_raft_has_no_hold(tmp_path, world):
    played = Played([Thing("Raft", 5, 5), Thing("Cart", 9, 9, **holding(42, [("Tin", 1)]))], village().locations)
    assert [it.name for it in find(world, "chests", save=read_save(played.write(tmp_path))).found] == ["Cart"]
    assert find(world, "Swamp", origin="carts holding tin", save=read_save(tmp_path / "Midgard")).origin == (9, 9)


def test_bad_input(cli, tmp_path, world):
    path = stocked_village().write(tmp_path)
    assert cli("find", "chests", "--holding", "irn", "--world", path).refused("unknown item", "Iron")
    assert cli("find", "chests", "--holding", " ", "--world", path).refused("name the item")
    assert cli("find", "silver", "--holding", "iron", "--world", path).refused("goes only with chests")
    assert cli("find", "chests", "--seed", "a").refused("played world")
    with pytest.raises(InputError, match="text"):
        find(world, "chests", holding=[3], save=read_save(path))
