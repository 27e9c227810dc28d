"""What the commands make of a save. The 1.0 folders here are written from the published layout, not by the game."""

import json
import pickle
import re

import pytest
from save_files import put
from save_writer import ACCOUNT, PLAYER_ID, Played, Thing, character, explored_cells, village

from worldgen import InputError, create_world, describe_save, explored_area, read_save

COMMANDS = [
    "save",
    "save --all",
    "verify",
    "stars --from-save",
    "locations --all",
    "variants",
    "at 0 0",
    "hunt deer",
    "spawns 0 0 --days 1",
    "vegetation 0 0",
    "map --size 256 --places saved --fog explored",
    "export --format csv",
]


@pytest.mark.parametrize("version", [26, 30, 31, 37, 40, 42])
def test_what_a_save_holds(cli, tmp_path, version):
    answer = cli("save", "--world", village(version).write(tmp_path, version), "--json").json

    def rows(kind, *fields):
        return sorted(tuple(row[field] for field in fields) for row in answer[kind])

    assert (answer["day"], answer["defeated"], answer["zones"]) == (100, ["Eikthyr", "The Elder"], 3)
    assert rows("traders", "name", "placed", "positions") == [
        ("Haldor", True, [[1500, -700]]),
        ("Hildir", False, [[3000, 100], [-3000, 100]]),
    ]
    assert rows("portals", "x", "partner") == [(-1308, [-300, 300]), (-300, [-1308, -2100]), (100, None)]
    assert rows("bases", "pieces", "builders") == [(14 if version == 26 else 15, 1)]
    assert answer["reshaped_m2"] == (0 if version == 26 else 2)
    assert rows("beds", "owner_name") == [("Ragna",)]
    assert rows("boats", "name", "heading_deg", "stacks") + rows("carts", "x", "stacks") == [
        ("Karve", 90, 1),
        (-280, 0),
    ]
    assert rows("tombstones", "owner_name", "day", "stacks") == [("Ragna", 96, 2)]
    assert rows("tamed", "name", "stars", "given_name") == [("Wolf", 2, "Fenris")]
    assert answer["explored"]["source"] == ("generated zones" if version == 26 else "cartography tables")


def test_variants_are_reached_by_exploring_or_building(tmp_path, world):
    far = max(world.placements, key=lambda own: own.distance_m)
    cells = explored_cells((*far.go_to, 12))
    path = put(tmp_path / "ragna.fch", character({7: (cells, cells)}))
    save = read_save(village().write(tmp_path))
    by_portal = set(world.variants_at(-1308, -2100))
    assert set(describe_save(save).variants_visited) == by_portal != set()
    assert set(describe_save(save, characters=path).variants_visited) == set(world.variants_at(*far.go_to))
    assert explored_area(save, [path]).holds([far.go_to[0], -300], [far.go_to[1], 300]).tolist() == [True, False]


def test_commands_use_the_save_unless_told_not_to(cli, tmp_path):
    path = village().write(tmp_path)
    saved = cli("locations", "--world", path, "--type", "Haldor", "--json").json
    assert [(row["x"], row["candidate"], row["built"]) for row in saved["locations"]] == [(1500, False, True)]
    predicted = cli("locations", "--world", path, "--type", "Haldor", "--ignore-save", "--json").json
    assert predicted == cli("locations", "--seed", "HHcLC5acQt", "--type", "Haldor", "--json").json
    assert (saved["from_save"], predicted["from_save"], len(predicted["locations"])) == (["locations"], [], 10)
    assert "unknown_" in cli("locations", "--world", path, "--all").out

    def at(*options):
        answer = cli("at", "--world", path, 100, 400, "--json", *options).json
        return answer["settings"]["defeated"], answer["from_save"]

    assert at() == (["Eikthyr", "The Elder"], ["locations", "objects", "defeated"])
    assert (at("--defeated", "none"), at("--ignore-save")) == (([], ["locations", "objects"]), ([], []))
    assert (
        "day 100: the locations, what stands in generated zones and the defeated bosses."
        in cli("at", "--world", path, 0, 0).out
    )


def test_an_old_list_is_said_to_move(cli, tmp_path):
    played = village(35)
    played.location_version = 30
    assert "will move" in cli("locations", "--world", played.write(tmp_path, 35)).err
    assert not cli("locations", "--world", village().write(tmp_path)).err


def test_missing_data_gives_a_warning_and_an_unplayed_world_none(cli, tmp_path):
    path = village(35).write(tmp_path, 35)
    (tmp_path / "Midgard.db").rename(tmp_path / "Lone.db")
    outcome = cli("variants", "--world", path)
    assert (outcome.status, "Midgard.db" in outcome.err) == (0, True)
    lone = cli("save", "--world", "Lone.db", "--json").json
    assert (lone["day"], lone["seed"], lone["variants_visited"]) == (100, None, None)
    assert "seed is unknown" in cli("save", "--world", "Lone.db").out
    new = create_world("New", "HHcLC5acQt", tmp_path).path
    assert not cli("variants", "--world", new).err
    assert cli("save", "--world", new).refused("not been played")
    with pytest.raises(InputError, match="give a Save"):
        describe_save(path)


def test_the_world_of_a_save_pickles_with_its_locations(tmp_path):
    world = pickle.loads(pickle.dumps(read_save(village().write(tmp_path)).open_world()))
    assert [(own.x, own.built) for own in world.locations("Haldor")] == [(1500, True)]


@pytest.mark.slow
@pytest.mark.parametrize("version", [29, 42])
def test_no_id_gets_out_and_typed_texts_only_in_save(cli, tmp_path, version):
    saves = tmp_path / "userdata" / "987654321" / "892970" / "remote" / "worlds"
    path = village(version).write(saves, version, name="OurName")
    before = {file: file.read_bytes() for file in saves.rglob("*.*")}
    for command in COMMANDS:
        for form in ([], ["--json"]):
            outcome = cli(*command.split(), "--world", path, *form)
            said = outcome.out + outcome.err
            assert outcome.status < 2, said
            assert not re.search(f"{PLAYER_ID}|{ACCOUNT[6:]}|987654321|Crafter|Secret (pin|Name)|secret key|\x1b", said)
            assert bool(re.search("Secret tag|Ragna|Fenris", said)) == command.startswith("save"), command
            assert command != "verify" or not re.search("OurName|SecretMod|userdata", said)
    written = b"".join(file.read_bytes() for file in (tmp_path / "outputs").rglob("*.*"))
    assert not re.search(f"{PLAYER_ID}|{ACCOUNT}|Secret tag|Ragna".encode(), written)
    assert before == {file: file.read_bytes() for file in saves.rglob("*.*")}


def test_a_steam_account_stays_out_of_paths_that_still_work(cli, tmp_path):
    saves = tmp_path / "userdata" / "987654321" / "892970" / "remote" / "worlds"
    village().write(saves)
    [listed] = cli("worlds", "--save-dir", saves, "--json").json["worlds"]
    assert "987654321" not in json.dumps(listed) + cli("save", "--world", saves / "nothing.fwl").err
    assert cli("save", "--world", listed["path"], "--json").json["day"] == 100


def test_long_lists_are_cut_unless_all_is_asked_for(cli, tmp_path):
    path = Played([Thing("Raft", n, 0) for n in range(40)]).write(tmp_path)
    assert [cli("save", "--world", path, *more).out.count("Raft") for more in ([], ["--all"])] == [15, 40]


def test_a_pair_of_portals_and_a_herd_have_one_row_each(cli, tmp_path):
    played = village()
    played.things += [Thing("Boar", 10 + n, 10, ints={"tamed": 1}) for n in range(20)]
    text = cli("save", "--world", played.write(tmp_path / "worlds")).out
    assert (text.count("Secret tag"), bool(re.search(r"Fenris.*\nBoar +20 +0 ", text))) == (1, True)
