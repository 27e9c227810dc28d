import itertools
from pathlib import Path

import numpy as np
import pytest
from buildings import jumble, share_a_point
from hypothesis import given, settings, strategies as st

from worldgen import Building, Piece, check_stability, draw_repair, read_blueprint, repair_building, write_blueprint
from worldgen.base import datafiles
from worldgen.building.layout import lay_out
from worldgen.building.repair.snaps import snap_points
from worldgen.game.tables.pieces import recipe_of

FAULTS = Path(__file__).with_name("faults")
EXAMPLE = datafiles.read_text("examples/longhouse.blueprint")


def pier(wide=1, heading=0.0):
    turn = np.exp(-1j * np.radians(heading))
    spots = [(i, (2 * i + 1 + 2j * j) * turn) for i in range(9) for j in range(wide)]
    return Building(Piece("wood_floor", (at.real, 0, at.imag), heading, anchored=not i) for i, at in spots)


def assert_sound(repair):
    """The additions can be built, stand, and enter the building's own pieces only with their ends."""
    own = len(repair.before.pieces)
    assert all(recipe_of(piece.prefab).buildable for piece in repair.added)
    assert not any(piece.falls for piece in repair.after.pieces[own:])
    assert all(old.falls or not new.falls for old, new in zip(repair.before.pieces, repair.after.pieces, strict=False))
    boxes = lay_out(repair.building.pieces).boxes
    added = boxes[boxes["piece"] >= own]
    added["half"] -= np.where(added["half"] == added["half"].max(1, keepdims=True), 0.31, 0.04)
    for a, b in itertools.product(added, boxes[boxes["piece"] < own]):
        if np.linalg.norm(a["centre"] - b["centre"]) < np.linalg.norm(a["half"]) + np.linalg.norm(b["half"]):
            assert not share_a_point(a, b)


@pytest.mark.parametrize(
    ("prefab", "points"),
    [
        ("wood_floor", [(x, 0, z) for x in (-1, 1) for z in (-1, 1)]),
        ("woodwall", [(x, y, 0) for x in (-1, 1) for y in (-1, 1)]),
        ("wood_beam", [(-1, 0, 0), (1, 0, 0)]),
        ("wood_roof", [(x, y, z) for x in (-1, 1) for y, z in ((0, 1), (1, -1))]),
        ("stone_pillar", [(0, -1, 0), (0, 1, 0)]),
    ],
)
def test_snap_points(prefab, points):
    assert snap_points(prefab).tolist() == [list(point) for point in points]


@pytest.mark.parametrize(
    ("depth_m", "wide", "heading"), [(1, 1, 0), (3, 2, 0), (4.3, 1, 67.5), (8, 2, 22.5), (15, 1, 0)]
)
def test_an_18_m_pier_stands_on_posts_at_its_corners(depth_m, wide, heading):
    repair = repair_building(pier(wide, heading), -depth_m)
    assert (repair.before.falling, repair.after.falling) == (4 * wide, 0) and len(repair.added) <= 8
    assert_sound(repair)
    for piece in repair.added:
        spot = complex(*piece.position[::2]) * np.exp(1j * np.radians(heading))
        assert (spot.real / 2, (spot.imag + 1) / 2) == pytest.approx(
            (round(spot.real / 2), round((spot.imag + 1) / 2)), abs=1e-4
        )
    assert lay_out(repair.added[:1]).boxes["half"][0, 1] + repair.added[0].position[1] == pytest.approx(0)


@pytest.mark.parametrize(
    "pieces",
    [
        [Piece("wood_pole2", (0, y, 0)) for y in range(1, 21, 2)],
        [Piece("stone_floor_2x2", (2 * i, 4.5, 2 * j)) for i in range(3) for j in range(3)],
        [Piece("wood_pole2", (0, 1, 0)), Piece("stone_wall_1x1", (0, 2.5, 0))],
        [Piece("wood_floor"), Piece("piece_chest_wood", (5, 2, 0))],
    ],
    ids=["too tall", "stone", "wrong material", "furniture"],
)
def test_other_causes_are_mended(pieces):
    repair = repair_building(Building(pieces), 0)
    assert repair.before.falling > 0 == repair.after.falling
    assert_sound(repair)


def test_a_post_goes_on_under_a_raised_floor():
    """No post that only stands on that floor could hold the roof."""
    repair = repair_building(read_blueprint(FAULTS / "hall.blueprint"), -1, materials="corewood")
    assert (repair.after.falling, repair.symmetry) == (0, "two_mirrors")
    assert any(post.top_y > 8 and post.top_y - post.length_m <= -1 and abs(post.x) < 9 for post in repair.posts)
    assert_sound(repair)


@pytest.mark.parametrize("doorway", ["door", "gap"])
def test_no_post_stands_in_a_doorway(doorway):
    """A post under the middle of the beams is the best cure, until a doorway is there."""
    beams = [Piece("wood_beam", (0, 4, z), 90) for z in range(-5, 6, 2)]
    walls = [Piece("woodwall", (x, 1, 0)) for x in (-2, 2)] if doorway == "gap" else [Piece("wood_door", (0, 1, 0))]
    free, walled = (repair_building(Building(pieces), 0) for pieces in (beams, beams + walls))
    assert {piece.position[::2] for piece in free.added} == {(0, 0)}
    assert walled.after.falling == 0
    assert all(
        abs(x) > 1 or abs(z) >= 2 + (doorway == "door") for x, y, z in (p.position for p in walled.added) if y < 2
    )


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.booleans())
def test_any_repair_is_sound(seed, tilted):
    repair = repair_building(jumble(seed, 16, tilted), 0)
    assert_sound(repair)
    assert repair.after.falling == check_stability(repair.building, 0).falling
    weak_before = sum(not it.falls and it.support < 1.1 * it.min_support for it in repair.before.pieces if it.support)
    is_better = (repair.after.falling, repair.below_margin) < (repair.before.falling, weak_before)
    assert is_better == bool(repair.added)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_example_is_mended_and_keeps_every_row(cli, tmp_path, ending):
    text = EXAMPLE + "sign;;0;1.5;4.2;0;0;0;1;Ærøs mead;1;1;1;\n#Paint\n1:0:0:1"
    original = tmp_path / "a.blueprint"
    original.write_bytes(content := text.replace("\n", ending).encode())
    answer = cli("stability", original, "--repair", "b.blueprint", "--json").json
    assert (answer["falling"], original.read_bytes()) == (0, content) and answer["falling_before"] >= 2
    assert 0 < len(answer["added"]) <= 8 and set(answer["added_cost"]["items"]) == {"Wood"}

    lines, added = (
        (tmp_path / "b.blueprint").read_bytes().decode().split(ending),
        [own["line"] for own in answer["added"]],
    )
    assert [row for line, row in enumerate(lines, 1) if line not in added] == ["#Name:b", *text.split("\n")[1:]]
    assert all(lines[line - 1].count(";") == 12 for line in added)
    before, after = read_blueprint(original), read_blueprint(tmp_path / "b.blueprint")
    assert after.pieces[: len(before.pieces)] == before.pieces and check_stability(after).falling == 0
    assert [[own.prefab, list(own.position), own.line] for own in after.pieces[len(before.pieces) :]] == [
        [own["prefab"], own["position"], own["line"]] for own in answer["added"]
    ]


def test_a_sound_building_keeps_its_rows(cli, tmp_path):
    path = FAULTS / "slope_grid.blueprint"
    assert cli("stability", path, "--repair", "b.blueprint", "--json").json["added"] == []
    assert (tmp_path / "b.blueprint").read_text().splitlines()[1:] == path.read_text().splitlines()[1:]


def test_what_still_falls_is_said(cli):
    outcome = cli("stability", FAULTS / "stray.blueprint", "--repair", "b.blueprint", "--check")
    assert (outcome.status, "No support that fits" in outcome.out, "Buried: Chest" in outcome.out) == (1, True, True)


def test_refusals(cli, tmp_path):
    (tmp_path / "a.blueprint").write_text(EXAMPLE)
    assert cli("stability", "a.blueprint", "--repair", tmp_path / "a.blueprint").refused("the original")
    assert cli("stability", "a.blueprint", "--repair", "b.txt").refused("must end in .blueprint")
    assert cli("stability", "a.blueprint", "--repair", "b.blueprint", "--remove", 9).refused("--remove")
    assert [path.name for path in tmp_path.rglob("*.*")] == ["a.blueprint"]


def test_the_picture_shows_the_additions():
    def white(ground):
        pixels = np.asarray(draw_repair(repair_building(pier(), ground)), int)[60:900, :750]
        return np.count_nonzero((np.ptp(pixels, axis=2) < 3) & (pixels[..., 0] > 150))

    assert white(-3) > 1000 > 500 > white(0)


@given(st.integers(0, 10**6))
def test_a_building_made_in_code_reads_back(tmp_path_factory, seed):
    building, path = jumble(seed, 5, tilted=True), tmp_path_factory.getbasetemp() / "written.blueprint"
    write_blueprint(building, path, force=True)
    for ours, read in zip(building.pieces, read_blueprint(path).pieces, strict=True):
        assert read.prefab == ours.prefab
        assert (*read.position, *read.rotation, *read.scale) == pytest.approx(
            (*ours.position, *ours.rotation, *ours.scale), abs=2e-6
        )


@pytest.mark.slow
@pytest.mark.parametrize(("name", "most_left"), [("tilted_ruin", 1), ("church_ruins", 0), ("broken_bridge", 0)])
def test_real_blueprints(reference, name, most_left):
    repair = repair_building(read_blueprint(reference / "blueprints" / f"{name}.blueprint"))
    assert repair.after.falling <= most_left < repair.before.falling


def test_a_vbuild_is_converted_and_the_lines_are_the_copys(cli, tmp_path):
    (tmp_path / "a.vbuild").write_text("wood_floor 0 0 0 1 0 2 0")
    (added,) = cli("stability", "a.vbuild", "--ground", 0, "--repair", "b.blueprint", "--json").json["added"]
    assert [(piece.prefab, piece.line) for piece in read_blueprint(tmp_path / "b.blueprint").pieces[1:]] == [
        (added["prefab"], added["line"])
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\r", "\r\n"])
def test_the_copy_of_a_file_with_a_mark_and_odd_breaks(tmp_path, encoding, ending):
    lines = ["", "#Description:Ærøs\u2028\x85\x0c hall", "", "wood_floor;;0;2;0;0;0;0;1", "#SnapPoints", "0;0;0"]
    (tmp_path / "a.blueprint").write_bytes(ending.join(lines).encode(encoding))
    repair = repair_building(read_blueprint(tmp_path / "a.blueprint"), 0)
    write_blueprint(repair.building, tmp_path / "b.blueprint")
    assert lines[1] in (tmp_path / "b.blueprint").read_text(encoding="utf-8-sig")
    assert [piece.line for piece in read_blueprint(tmp_path / "b.blueprint").pieces] == [4, 5]


def test_the_copy_keeps_bytes_of_any_encoding(tmp_path):
    content = "#Description:Большой дом для лодки\nwood_floor;;0;2;0;0;0;0;1;".encode("cp1251")
    (tmp_path / "a.blueprint").write_bytes(content)
    write_blueprint(repair_building(read_blueprint(tmp_path / "a.blueprint"), 0).building, tmp_path / "b.blueprint")
    assert (tmp_path / "b.blueprint").read_bytes().startswith(content + b"\nwood_pole2;")


def test_a_copy_with_a_name_in_another_script_can_be_read(tmp_path):
    (tmp_path / "a.blueprint").write_bytes("#Name:Ærøs\n#Creator:Åse\nwood_floor;;0;2;0;0;0;0;1;".encode("cp1252"))
    write_blueprint(read_blueprint(tmp_path / "a.blueprint"), tmp_path / "мост.blueprint")
    assert read_blueprint(tmp_path / "мост.blueprint").name == "мост"
