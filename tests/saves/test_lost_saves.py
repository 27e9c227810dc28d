"""A question that needs a damaged, missing or foreign part of a save is refused. Any other is answered."""

import shutil

import pytest
from save_files import SAMPLES, put, record
from save_writer import Played, Thing, fresh_locations, village

from worldgen import (
    InputError,
    World,
    building_site,
    describe_save,
    draw_map,
    find,
    read_base,
    read_save,
    zone_vegetation,
)

NEED_THE_SEED = ["variants", "map --size 64", "find Wolf Mountain", "route -200 500"]
NEED_PROGRESS = ["locations", "find Haldor", "route Eikthyr", "spawns 0 0 --days 1", "export --format csv"]
NEED_PROGRESS += ["map --size 64 --places traders", "find deer --limit 1", "hunt deer --limit 1"]
NEED_OBJECTS = ["save", "verify", "at 0 0", "find copper", "find portals", "cost --base -308 312", "sites"]
NEED_OBJECTS += ["vegetation -300 310", "map --size 64 --layer vegetation", "stars --from-save", "route base"]


def cut(path):
    path.write_bytes(path.read_bytes()[:-7])


def answered(cli, command, path, cause):
    outcome = cli(*command.split(), "--world", path, "--json")
    said = [line.removeprefix("warning: ") for line in outcome.err.splitlines()]
    return cause in outcome.err and set(said) <= set(outcome.json["warnings"])


@pytest.mark.parametrize("damage", [cut, lambda path: path.unlink()], ids=["cut", "missing"])
def test_a_lost_chunk(cli, tmp_path, damage):
    played = village()
    played.locations.append(("Bonemass", -200.0, 40.0, 500.0, False))
    path = played.write(tmp_path)
    damage(path / "1e_21__0_3.chunk")
    for command in NEED_OBJECTS:
        assert cli(*command.split(), "--world", path).refused("1e_21__0_3.chunk", "--ignore-save"), command
    for command in ("variants", "map --size 64", "locations"):
        assert answered(cli, command, path, "1e_21__0_3.chunk"), command
    assert cli("route", "next", "boss", "--world", path, "--json").json["destination"]["name"] == "Bonemass"
    assert cli("find", "copper", "--world", path, "--ignore-save").status == 0


def test_lost_progress(cli, tmp_path):
    path = village().write(tmp_path)
    cut(path / "_main.3.db2")
    for command in (*NEED_PROGRESS, *NEED_OBJECTS, "route next boss", "share --fog 100"):
        assert cli(*command.split(), "--world", path).refused("_main.3.db2", "--ignore-save"), command
    for command in NEED_THE_SEED:
        assert answered(cli, command, path, "_main.3.db2"), command
    assert answered(cli, "spawns 0 0 --days 1 --defeated none", path, "_main.3.db2")


@pytest.mark.parametrize(("name", "version"), [("W.fwl", 37), ("W/_main.5.fwl2", 42)])
def test_a_record_alone_shows_the_land_but_plans_nothing(cli, tmp_path, name, version):
    path = put(tmp_path / name, record("HHcLC5acQt", version))
    for command in ("variants", "map --size 64", "at 0 0", "share --fog 100"):
        assert answered(cli, command, path, "is not there")
    for command in ("route next boss", "find copper", "locations", "map --places copper", "map --layer vegetation"):
        assert cli(*command.split(), "--world", path).refused("lacks", "--ignore-save")
    at = cli("at", 0, 0, "--world", path, "--json").json
    assert [bool(at["locations"]), bool(at["nearest"])] == [version == 42] * 2  # An older world has other ones.
    assert cli("find", "Swamp", "--world", path).status == (0 if version == 42 else 2)
    assert cli("find", "Swamp", "--from", 0, 0, "--world", path).status == 0


def test_a_record_beside_a_copy_of_its_data_is_not_alone(cli, tmp_path):
    path = village(35).write(tmp_path, 35)
    (tmp_path / "Midgard.db").rename(tmp_path / "Midgard.db.old")
    assert cli("at", 0, 0, "--world", path).refused("lacks Midgard.db", "whole: Midgard.db.old")


@pytest.mark.parametrize("part", ["db2", "fwl2", "chunks"])
def test_a_finished_save_that_lacks_a_file_is_not_passed_over(cli, tmp_path, part):
    path = Played(day=1).write(tmp_path, number=2)
    Played(day=2).write(tmp_path, number=3)
    (path / f"_main.3.{part}").unlink()
    assert cli("save", "--world", path).refused(f"_main.3.{part}", "whole: _main.2.db2")
    (path / "_main.3.ok").unlink()
    assert cli("save", "--world", path, "--json").json["day"] == 1


def test_a_played_world_without_its_record_is_not_taken_for_a_new_one(cli, tmp_path):
    path = village().write(tmp_path)
    (path / "_main.3.fwl2").rename(path / "_main.0.fwl2")
    assert cli("find", "next boss", "--world", path).refused("_main.3.fwl2")
    (path / "_main.3.ok").unlink()
    assert cli("find", "next boss", "--world", path).refused("lacks _main.0.db2")


def test_in_python(tmp_path):
    path = village().write(tmp_path)
    (path / "1e_21__0_3.chunk").unlink()
    save = read_save(path)
    assert (save.complete, save.day, repr(save)) == (False, 100, "<Save of day 100, with objects missing>")
    for question in (lambda: describe_save(save), lambda: find(save.open_world(), "copper", save=save)):
        with pytest.raises(InputError, match="lacks 1e_21__0_3"):
            question()


def test_a_save_with_the_world_of_another_seed(tmp_path):
    save, other = read_save(village().write(tmp_path)), World("other")
    for question in (
        lambda: read_base(save, -308, 312, world=other),
        lambda: building_site(other, 0, 0, save=save),
        lambda: zone_vegetation(other, 0, 0, save=save),
        lambda: describe_save(save, world=other),
        lambda: draw_map(other, save=save, fog="explored"),
        lambda: find(other, "Haldor", save=save),
    ):
        with pytest.raises(InputError, match="another seed"):
            question()


def test_a_save_with_the_plain_world_of_its_seed_gives_its_own_locations(tmp_path, world):
    found = find(world, "Haldor", save=read_save(village().write(tmp_path))).found
    assert [(camp.x, camp.z, camp.certainty) for camp in found] == [(1500, -700, "saved")]


def test_the_files_of_two_worlds(cli, tmp_path, world):
    def played(of):
        rows = fresh_locations(of)
        return Played([Thing("LocationProxy", x, z) for _, x, _, z, _ in rows[:20]], rows)

    ours = played(world).write(tmp_path, name="Ours")
    theirs = played(World("other")).write(tmp_path, name="Theirs")  # Its record has our seed.
    assert cli("verify", "--world", ours).status == 0
    shutil.copy(theirs / "1e_21__0_3.chunk", ours)
    for command in ("verify", "find copper"):
        assert cli(*command.split(), "--world", ours).refused("1e_21__0_3.chunk is of another world", "--ignore-save")
        assert cli(*command.split(), "--world", theirs).refused("_main.3.db2 is of another world", "--ignore-save")


@pytest.mark.parametrize(
    ("world", "damaged", "whole"),
    [("cut/Fjordheim.fwl", "Fjordheim.db", "Fjordheim.db.old"), ("zeroed/Fjordheim", "_main.3.", "_main.2.db2")],
)
def test_a_whole_save_beside_it_is_named_and_opens(cli, world, damaged, whole):
    assert cli("save", "--world", SAMPLES / world).refused(f"cannot read {damaged}", f"whole: {whole}")
    [path] = (SAMPLES / world.partition("/")[0]).rglob(whole)
    assert cli("save", "--world", path, "--json").json["name"] == "Fjordheim"


def test_only_a_whole_save_of_the_same_world_is_named(cli, tmp_path):
    names = [f"Midgard_backup_auto-2026010{day}-120000" for day in (1, 2, 3)]
    path, _, damaged = (village().write(tmp_path, name=name) for name in ("Midgard", *names[:2]))
    Played(seed="other").write(tmp_path, name=names[2])
    cut(damaged / "1e_20__0_3.chunk")
    cut(path / "1e_20__0_3.chunk")
    assert cli("save", "--world", path).refused(f"whole: {names[0]}/_main.3.db2")
    shutil.rmtree(tmp_path / names[2])
    put(path / "_main.3.fwl2", bytes(50))
    assert cli("map", "--world", path).refused("not a usable world file", f"whole: {names[0]}/_main.3.db2")
