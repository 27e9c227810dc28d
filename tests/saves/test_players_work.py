"""What players have typed, dug and felled."""

import csv
import re

import pytest
from save_files import SAMPLES
from save_writer import Played, Thing, ground_edits, village

from worldgen import csv_text, describe_save, draw_map, find, read_save, zone_vegetation
from worldgen.saves.terrain_edits import terrain_edits_of

TYPED = "Secret tag|Ragna|Fenris"


def test_terrain_edits_of_both_versions_in_one_save(tmp_path):
    edits = [Thing("_TerrainCompiler", 64 * n, 0, blobs={"TCData": ground_edits({7: (n, 0)}, n)}) for n in (1, 2)]
    save = read_save(Played(edits).write(tmp_path))
    found = terrain_edits_of(save.data.objects, (1, 0), (2, 0)).edits
    assert (describe_save(save).reshaped_m2, found[1, 0][1].tolist(), found[2, 0][1].tolist()) == (2, [1], [2])


@pytest.mark.parametrize("version", [31, 42])
def test_old_strokes_are_in_the_order_in_which_they_were_made(tmp_path, version):
    strokes = [Thing("raise", x, 0, longs={"terrainModifierTimeCreated": made}) for x, made in enumerate([30, 10, 20])]
    objects = read_save(Played(strokes).write(tmp_path, version)).data.objects
    assert terrain_edits_of(objects, (0, 0), (0, 0)).strokes["x"].tolist() == [1, 2, 0]


def test_felled_trees_are_gone(cli, tmp_path, world):
    beeches = next(it for it in zone_vegetation(world, -190, 450).entries if it.prefab == "Beech1" and it.count > 1)
    x, y, z = beeches.positions[0]
    path = Played([Thing("Beech1", x, z, y)], zones=[(-3, 7)]).write(tmp_path)
    answer = cli("vegetation", -190, 450, "--world", path, "--json").json
    assert [(it["entry"], it["positions"]) for it in answer["entries"] if it["count"]] == [(beeches.entry, [[x, y, z]])]
    assert (answer["from_save"], answer["accuracy"]["positions"]) == (["objects"], "saved")
    save = read_save(path)
    assert zone_vegetation(world, -190, 520, save=save) == zone_vegetation(world, -190, 520)
    view = {"layer": "vegetation", "centre": (-192, 448), "radius": 32, "size": 128}
    drawn = [draw_map(world, save=given, **view).crop((0, 0, 128, 128)).tobytes() for given in (None, save)]
    assert drawn[0] != drawn[1]


def test_a_file_has_names_only_if_asked(cli, tmp_path):
    path = SAMPLES / "village/Midgard"
    command = "find", "portals", "beds", "tombstones", "tamed", "--world", path
    on_screen = cli(*command, "-o", "f.csv", "-o", "f.txt").out
    assert len(set(re.findall(TYPED, on_screen))) == len(set(re.findall(TYPED, cli(*command, "--json").out))) == 3
    save = read_save(path)
    table = (tmp_path / "f.csv").read_text("utf-8-sig")
    in_python = csv_text(find(save.open_world(), "beds", save=save))
    assert not re.search(TYPED, table + (tmp_path / "f.txt").read_text() + cli(*command, "--csv").out + in_python)
    assert "day 96" in [row["note"] for row in csv.DictReader(table.splitlines())]
    cli(*command, "-o", "f.csv", "--names")
    assert len(set(re.findall(TYPED, (tmp_path / "f.csv").read_text("utf-8-sig")))) == 3


def test_a_mods_name_is_inert_in_an_export(cli, tmp_path):
    played = village(35)
    played.locations.append(("=\x1b]0;title\x07\x9b31m塔", 10.0, 40.0, 10.0, False))
    assert cli("export", "--world", played.write(tmp_path, 35), "--format", "csv", "-o", "out").status == 0
    table = (tmp_path / "out/locations.csv").read_text("utf-8")
    assert (table[0], "'=\\x1b]0;title\\x07\\x9b31m塔" in table) == ("\ufeff", True)


def test_tags_are_shown_as_typed(cli):
    said = cli("save", "--all", "--world", SAMPLES / "tags").out
    tags = (
        "家\u3000北",
        "fer\xa0!",
        "\U0001f468\u200d\U0001f469\u200d\U0001f467 hut",
        "\U0001face farm",
        "\u200c",
        "a\\nb",
    )
    assert [tag for tag in tags if tag not in said] == []


def test_portals_that_a_mod_has_connected(cli):
    said = cli("save", "--all", "--world", SAMPLES / "hub").out
    assert all(re.search(rf"^{tag} +-?\d+ -?\d+ \(", said, re.MULTILINE) for tag in ("Hub", "Swamp", "mod")), said
