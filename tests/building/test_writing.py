"""A written blueprint replaces none, loads in both mods, lands in its place, and gives the same verdict again."""

import contextlib
from pathlib import Path

import numpy as np
import pytest
from buildings import jumble, loaded_by_planbuild
from hypothesis import given, settings, strategies as st
from scipy.spatial.transform import Rotation

from worldgen import (
    Building,
    InputError,
    Piece,
    check_stability,
    read_blueprint,
    repair_building,
    write_blueprint,
)
from worldgen.building.blueprint import building_in
from worldgen.building.writing import blueprint_bytes

FAULTS = Path(__file__).with_name("faults")
PIER = (FAULTS / "pier.blueprint").read_text()
FLOOR = "wood_floor;;0;2;0;0;0;0;1"


def mended(text, ground=None, **options):
    repair = repair_building(building_in(text.encode(), "a.blueprint"), ground, **options)
    return repair, blueprint_bytes(repair.building, "b").decode()


def assert_the_same_again(repair, **options):
    again = check_stability(building_in(blueprint_bytes(repair.building, "b"), "b.blueprint"), **options)
    assert (again.verdict, again.ground_y) == (repair.after.verdict, repair.after.ground_y)
    assert [(piece.line, piece.falls) for piece in again.pieces] == [(p.line, p.falls) for p in repair.after.pieces]
    assert [piece.support for piece in again.pieces] == pytest.approx(
        [p.support for p in repair.after.pieces], abs=1e-3
    )


@pytest.mark.parametrize("target", ["barn.blueprint", "."])
def test_a_repair_replaces_a_blueprint_only_with_force(cli, tmp_path, target):
    kept = tmp_path / ("mended_example.blueprint" if target == "." else target)
    kept.write_text(FLOOR)
    assert cli("stability", "example", "--repair", target).refused(kept.name, "--force")
    assert (kept.read_text(), list(tmp_path.rglob("*.png"))) == (FLOOR, [])
    assert cli("stability", "example", "--repair", target, "--force", "--check").status == 0
    assert len(read_blueprint(kept).pieces) == 214
    assert cli("stability", kept, "--repair", kept, "--force").refused("the original")


def test_python_replaces_a_blueprint_only_with_force(tmp_path):
    (path := tmp_path / "barn.blueprint").write_text(FLOOR)
    with pytest.raises(InputError, match="force=True"):
        write_blueprint(read_blueprint("example"), path)
    assert path.read_text() == FLOOR
    write_blueprint(read_blueprint("example"), path, force=True)
    assert read_blueprint(path).name == "barn"


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from([None, -1.5, lambda x, z: x / 3]), st.sampled_from([None, np.subtract]))
def test_any_copy_gives_its_verdict_again(seed, ground, site):
    repair = repair_building(jumble(seed, 12, tilted=bool(seed % 2)), ground, site=site)
    assert_the_same_again(repair)
    if site:
        assert_the_same_again(repair, site=site)


@pytest.mark.parametrize(
    ("more", "ground", "site"),
    [
        ("", -4, None),
        ("#Terrain\nsquare;0;0;0;30;0;0;", -4, None),
        ("#Terrain\ncircle;-9;0;0;2;0;0;", None, lambda east, north: -abs(east + 9) / 4 - 2 * (east > 1)),
        ("#Height:\n35;32\n35;32", None, None),
        ("#HomesteadTerrainContact:0;-3;0", None, None),
    ],
)
def test_the_copy_stands_on_the_ground_that_it_was_made_for(more, ground, site):
    repair, text = mended(PIER + more, ground, site=site)
    assert repair.after.stands and (site or repair.added or "Height" in more)
    assert_the_same_again(repair)
    deeper, text = mended(text, -9)
    assert (deeper.after.ground_y, text.count("#WorldgenGround")) == (-9, 1)
    assert_the_same_again(deeper)


def test_a_real_ruin_gives_its_verdict_again(reference):
    assert_the_same_again(repair_building(read_blueprint(reference / "blueprints" / "tilted_ruin.blueprint")))


def test_a_repair_on_a_guess_stands_on_both_grounds(cli):
    outcome = cli("stability", FAULTS / "stone_on_stilts.blueprint", "--repair", "b.blueprint", "--check")
    assert (outcome.status, "both on level ground at its lowest point" in " ".join(outcome.out.split())) == (0, True)
    for ground in ([], ["--ground", 0], ["--ground", 1.86]):
        assert cli("stability", "b.blueprint", "--check", *ground).status == 0


def restored(text):
    """Return where Infinity Hammer puts a file's pieces."""
    headers = dict(line[1:].partition(":")[::2] for line in text.splitlines() if line.startswith("#"))
    rows = loaded_by_planbuild(text)
    positions = np.array([row[2:5] for row in rows], float)
    with_origin = np.vstack([positions, (0, 0, 0)])
    centre = (with_origin.min(0) + with_origin.max(0)) / 2
    centre[1] = positions[:, 1].min()
    centre = next((at for at, row in zip(positions, rows, strict=True) if row[0] == headers["Center"]), centre)
    (x, z, y), angles = (np.array(headers[name].split(","), float) for name in ("Coordinates", "Rotation"))
    return Rotation.from_euler("YXZ", angles, degrees=True).apply(positions - centre) + np.array([x, y, z])


@pytest.mark.parametrize("rotation", ["0,0,0", "67.5,0,0", "200,10,-20"])
@pytest.mark.parametrize("centre", ["", "wood_floor", "piece_bpcenterpoint"])
def test_the_copy_is_restored_in_place_under_its_own_name(rotation, centre):
    original = PIER.replace("#Rotation:0,0,0", f"#Rotation:{rotation}").replace("#Center:", f"#Center:{centre}")
    repair, copy = mended(original, -4)
    assert repair.added and copy.startswith("#Name:b\n")
    assert restored(copy)[:10] == pytest.approx(restored(original), abs=1e-5)


def test_a_converted_vbuild_keeps_its_data_and_its_chance(cli):
    arguments = FAULTS / "marked.vbuild", "--ground", 0, "--as-saved", "--repair", "b.blueprint", "--check"
    assert cli("stability", *arguments).status == 0
    assert cli("stability", "b.blueprint", "--as-saved", "--check").status == 0
    assert loaded_by_planbuild(Path("b.blueprint").read_text())[1][13:] == ["AQAAAALMJl7LAACAv63wzq4AAIC/", "0.5"]


@given(st.booleans(), st.sampled_from([None, True, False]), st.sampled_from([None, 2.5]), st.booleans())
def test_the_marks_of_a_piece_made_in_code_are_written(indestructible, gives_support, fuel, anchored):
    marks = {"indestructible": indestructible, "gives_support": gives_support, "fuel": fuel, "anchored": anchored}
    (piece,) = building_in(blueprint_bytes(Building([Piece("hearth", (0.1234567, 2, 3), **marks)]), "a"), "a").pieces
    assert {name: getattr(piece, name) for name in marks} == marks


@pytest.mark.parametrize(
    "text",
    [
        FLOOR,
        f"{FLOOR};;1",
        f"{FLOOR};;;;;",
        f"#snappoints\n0;0;0\n#PIECES;;;\n;;;\n {FLOOR};",
        '"wood_floor";"";"0";"2";"−0";"0";"0";"0";"1";"";"1";"1";"1"',
        f"{FLOOR};\nsign;;0;2.3;0;0;0;0;1;Ærøs; mead\n#Rule: more;1;1;1;",
    ],
)
def test_every_row_of_a_copy_loads_in_planbuild(text):
    repair, copy = mended(text, 0)
    assert [row[0] for row in loaded_by_planbuild(copy)] == [piece.prefab for piece in repair.building.pieces]
    assert repair.building.pieces[0].position == (0, 2, 0)
    assert_the_same_again(repair)


@pytest.fixture(scope="module")
def sloping():
    return mended(f"{FLOOR};", lambda x, z: x / 3)[1]


def test_a_record_that_is_cut_short_is_refused(sloping):
    with pytest.raises(InputError, match=r"line \d+: the recorded ground is damaged"):
        building_in(sloping[:-100].encode(), "a.blueprint")


def test_a_record_of_a_later_version_is_refused(sloping):
    with pytest.raises(InputError, match="recorded in version '2'"):
        building_in(sloping.replace("#WorldgenGround:1;", "#WorldgenGround:2;").encode(), "a.blueprint")


@settings(max_examples=40)
@given(st.integers(0, 70), st.integers(0, 9), st.text(";,-.e019A=é", max_size=5))
def test_a_damaged_record_gives_an_answer_or_one_line(sloping, start, length, inserted):
    start += sloping.index("#WorldgenGround:") + len("#WorldgenGround:")
    text = sloping[:start] + inserted + sloping[start + length :]
    with contextlib.suppress(InputError):
        assert check_stability(building_in(text.encode(), "a.blueprint")).pieces
