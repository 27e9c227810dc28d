import base64
import json
import re
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest
from buildings import loaded_by_planbuild
from hypothesis import example, given, strategies as st
from PIL import Image

from worldgen import Building, InputError, Piece, check_stability, draw_stability, read_blueprint
from worldgen.base import datafiles
from worldgen.building.blueprint import building_in, parse_blueprint
from worldgen.building.layout import layout_of
from worldgen.building.writing import blueprint_bytes
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.pieces import why_unmodelled
from worldgen.game.tables.vegetation import vegetation_prefabs
from worldgen.render.buildings.depth_buffer import camera_on, depth_buffer_of

EXAMPLE = datafiles.read_bytes("examples/longhouse.blueprint").decode()
FAULTS = Path(__file__).with_name("faults")
ROW = 'wood_pole2;Building;1.5;1;-2;0;0;0;1;"";1;1;1'


@pytest.mark.parametrize(
    "row",
    [
        ROW,
        "wood_pole2;;1.5;1;-2;0;0;0;1;;1;1;1;",
        "wood_pole2(Clone);2;1,5;1;-2;;;;1;",
        "wood_pole2;Building;1.5E+00;1;-2;0;-4.371139E-08;0;1",
        "wood_pole2 0 0 0 1 1.5 1 -2",
        "wood_pole2(Clone)    1 1,5 1 -2",
    ],
)
def test_all_forms_of_a_row(row, tmp_path):
    path = tmp_path / ("a.blueprint" if ";" in row else "a.vbuild")
    path.write_text(row)
    (piece,) = read_blueprint(path).pieces
    assert (piece.prefab, piece.position, piece.scale) == ("wood_pole2", (1.5, 1, -2), (1, 1, 1))
    assert piece.rotation == pytest.approx((0, 0, 0, 1), abs=1e-6)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text).replace("4x0,5", "4x0.5").encode(),
        lambda text: re.sub(r"(?m)^#\w+", lambda found: found[0].lower(), text).encode(),
    ],
)
def test_files_as_people_save_them(save, tmp_path):
    (tmp_path / "a.blueprint").write_bytes(save(EXAMPLE))
    ours, clean = read_blueprint(tmp_path / "a.blueprint"), read_blueprint("example")
    assert (ours.pieces, ours.name, ours.hints) == (clean.pieces, clean.name, clean.hints)


def test_sections_that_hold_no_pieces():
    text = f"#SnapPoints\n0;0;0\n#Terrain\n{ROW};\n#Pieces\n\n{ROW}\n"
    text += "#TerrainHeight:5,6,40;0;1\n40;;40.5\n#Paint\n1:0:0:1;\n"
    building = parse_blueprint(text, "a", vbuild=False)
    assert [piece.line for piece in building.pieces] == [7]
    assert [(row.prefab, row.reason) for row in building.unmodelled] == [("wood_pole2", "listed outside #Pieces")]
    result = check_stability(building)
    assert (result.ground_source, result.ground_y) == ("ground_grid", 0)  # The grid's nearest edge, less 40.


@pytest.mark.parametrize("name", ["sign_two_lines", "sign_two_lines_ih", "sign_semicolon", "sign_wink"])
def test_a_signs_text_moves_no_field(name):
    building = read_blueprint(FAULTS / f"{name}.blueprint")
    assert sorted(piece.prefab for piece in building.pieces) == ["sign", "wood_pole2", "wood_pole2"]
    assert {piece.scale for piece in building.pieces} == {(1, 1, 1)}


@given(
    st.lists(st.sampled_from([*"ab19.;; \n#:", "\n#Paint\n", "\n#Name:", "\n#Rule: "]), max_size=14).map("".join),
    st.sampled_from(["", ";", ";QUJD", ";;0.5"]),
    st.sampled_from(["sign", "portal_wood"]),
)
def test_any_typed_text_leaves_the_scale_and_the_next_row(text, ending, prefab):
    text = "x" + (text if prefab == "sign" else text.replace("\n", "")) + "x"
    building = building_in(f"{prefab};;0;1;2;0;0;0;1;{text};2;3;4{ending}\n{ROW}".encode(), "a.blueprint")
    copy = blueprint_bytes(building, None)
    for sign, pole in (building.pieces, building_in(copy, "a.blueprint").pieces):
        assert (sign.position, sign.scale, pole.position) == ((0, 1, 2), (2, 3, 4), (1.5, 1, -2))
    info = loaded_by_planbuild(copy.decode())[0][9]
    assert (building.name, json.loads(info) if info[0] == '"' else info) == ("a", text)


def test_a_signs_line_that_looks_like_a_header_ends_no_section(cli):
    outcome = cli("stability", FAULTS / "sign_hash_colon.blueprint", "--ground", 0, "--check")
    assert (outcome.status, outcome.out.partition("\n")[0], outcome.err) == (1, "Shed: 1 of 4 pieces falls.", "")


@pytest.mark.parametrize("after", ["#Terrain\nsquare;0;-2;0;16;0;0;", "#Height:\n-2;-2;-2;-2\n-2;-2;-2;-2"])
def test_a_sign_without_a_scale_does_not_swallow_the_ground(after):
    building = parse_blueprint(f"{ROW}\nsign;;0;0;0;0;0;0;1;Nails\nRope\n{after}", "a", vbuild=False)
    assert (check_stability(building).ground_y, building.pieces[1].scale) == (-2, (1, 1, 1))


@pytest.mark.parametrize("header", ["#Roof", "#Note: the roof", "#Terrain", "#SnapPoints", "#Height:", "#Paint"])
def test_a_file_with_skipped_pieces_never_passes(cli, tmp_path, header):
    (tmp_path / "a.blueprint").write_text(f"#Pieces\n{ROW}\n{header}\n{ROW}")
    for repair in ([], ["--repair", "b.blueprint"]):
        outcome = cli("stability", "a.blueprint", "--check", *repair)
        assert (outcome.status, outcome.out.startswith("a: Not checked: 1 piece listed outside #Pieces.")) == (1, True)
    assert not check_stability(read_blueprint(tmp_path / "a.blueprint")).stands


def test_a_damaged_row_is_not_taken_for_a_signs_text():
    with pytest.raises(InputError, match="line 2: the row has 4 of"):
        parse_blueprint("sign;;0;0;0;0;0;0;1;Nails\nwood_pole2;;1;2", "a", vbuild=False)
    with pytest.raises(InputError, match="line 2: 'x' is not a finite"):
        parse_blueprint("sign;;0;0;0;0;0;0;1;Nails\nmod_wall;;0;1;x;0;0;0;1;", "a", vbuild=False)
    with pytest.raises(InputError, match="'x' is not a finite"):
        parse_blueprint("woodwall;;0;0;0;0;0;0;1;;x;1;1;1", "a", vbuild=False)


@pytest.mark.parametrize(("name", "section"), [("future_section", "#Lighting"), ("future_rows", "#Spare")])
def test_an_unknown_section_is_skipped_and_named(cli, name, section):
    outcome = cli("stability", FAULTS / f"{name}.blueprint", "--json")
    assert (len(outcome.json["pieces"]), outcome.json["falling"]) == (2, 0)
    assert section in outcome.err and section in outcome.json["warnings"][0]


@pytest.mark.parametrize(
    "text",
    [
        f"#Pieces\n{ROW}\n# roof\n{ROW}",
        f"#Pieces\n{ROW}\n#{ROW}\n{ROW}",
        f"sign;;0;0;0;0;0;0;1;Nails;1;1;1\n#Spare:v2\n{ROW}\n#Pieces\n{ROW}",
        f"sign;;0;0;0;0;0;0;1;Nails\n#Rule: shut the door\n{ROW}",
        f"#Author:me\n{ROW}\n{ROW}",
        f"{ROW}\n#Spare\n1\n#Pieces\n{ROW}",
    ],
)
def test_comments_and_unknown_headers_hide_no_piece(text):
    assert len(parse_blueprint(text, "a", vbuild=False).pieces) == 2


def test_the_games_own_objects_are_not_unknown(cli):
    for command in ("stability", "fire"):
        reasons = [
            row["reason"] for row in cli(command, FAULTS / "castle_brazier.blueprint", "--json").json["unmodelled"]
        ]
        assert ["braziers" in reason for reason in reasons] == [True, True]
    assert "unknown name" not in {why_unmodelled(prefab) for prefab in (*vegetation_prefabs(), "Morkhalla_firepit")}


def test_saved_values():
    floats = {"health": -1, "WearNTear.m_health": -1, "fuel": 2.5}
    block = b"".join(struct.pack("<if", stable_hash(name), value) for name, value in floats.items())
    data = base64.b64encode(struct.pack("<iB", 1, 3) + block).decode()
    marked, plain = parse_blueprint(f"{ROW};{data}\n{ROW};ShieldWood", "a", vbuild=False).pieces
    assert (marked.indestructible, marked.fuel, plain.indestructible, plain.fuel) == (True, 2.5, False, None)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (f"{ROW}\nwood_pole2;;1;2", ["line 2", "4 of the 9"]),
        (f"#Pieces\n\n{ROW.replace('1.5', 'NaN')}", ["line 3", "finite"]),
        (ROW.replace("1.5", "1e999"), ["line 1", "finite"]),
        ("wood_pole2;;0;0;0;0;0;0;0", ["line 1", "zero quaternion"]),
        (ROW + "000", ["line 1", "scale", "limit"]),
        (f"{ROW}\n" * 201, ["line 201", "heaped"]),
        (f"{ROW}\n" * 100_001, ["100,000 pieces"]),
        (f"{ROW}\n#TerrainHeight:0,0,0;0;0\n1", ["line 2", "spacing"]),
        (f"{ROW}\n#TerrainHeight:0,0,0;0;1\n" + ("1;" * 1000 + "\n") * 1001, ["1,000,000 cells"]),
        ("", ["empty"]),
        ("#Name:nothing\n", ["no pieces"]),
        ("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", ["not a text file"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
@pytest.mark.parametrize("command", ["stability", "fire"])
def test_refusals(cli, tmp_path, command, content, words):
    (tmp_path / "a.blueprint").write_bytes(content.encode("latin-1"))
    assert cli(command, "a.blueprint").refused(*words)


def test_a_picture_is_refused(cli):
    Image.new("RGB", (4, 4)).save("a.png")
    assert cli("stability", "a.png").refused("is a picture")


def test_an_archive_is_refused_under_any_name(cli):
    for name in ("a.zip", "a.blueprint"):
        with zipfile.ZipFile(name, "w") as archive:
            archive.writestr("a.blueprint", ROW)
        assert cli("stability", name).refused(name)
    assert cli("cost", "a.zip").refused("is an archive; unpack it")


@pytest.mark.parametrize(("name", "row"), [("a.txt", ROW), ("A.VBUILD.txt", "wood_pole2 0 0 0 1 1.5 1 -2")])
def test_the_name_decides_the_format(name, row):
    assert building_in(row.encode(), name).pieces[0].position == (1.5, 1, -2)


def test_users_text_stays_text(cli, tmp_path):
    (tmp_path / "a b.blueprint").write_text(f"#Name:\x1b[2J[bold]x\n{ROW}\n[red]\x07;;0;0;0;0;0;0;1")
    told = cli("stability", "a b.blueprint").out
    assert "\x1b" not in told and "\x07" not in told and "[bold]x" in told and "[red]" in told
    assert (tmp_path / "outputs" / "stability_a_b.png").exists()


numbers = st.floats(-99, 99, width=32)


@given(st.lists(st.tuples(*[numbers] * 6), min_size=1, max_size=5), st.booleans())
def test_what_is_written_is_read(rows, comma):
    def field(value):
        return repr(value).replace(".", "," if comma else ".") if value else ""

    blueprint = "\n".join(";".join(["woodwall", "", *map(field, row), "1"]) for row in rows)
    vbuild = "\n".join(" ".join(["woodwall", *map(field, row[3:]), "1", *map(field, row[:3])]) for row in rows)
    expected = Building(Piece("woodwall", row[:3], (*row[3:], 1)) for row in rows).pieces
    for text in (blueprint, vbuild):
        for ours, theirs in zip(parse_blueprint(text, "a", vbuild=text is vbuild).pieces, expected, strict=True):
            assert (*ours.position, *ours.rotation) == pytest.approx((*theirs.position, *theirs.rotation))


@given(st.integers(0, 600), st.integers(0, 9), st.text('#;:, \n"-.e019AQ=(', max_size=6), st.booleans())
@example(0, 0, "", False)
def test_damage_gives_a_building_or_one_line(start, length, inserted, vbuild):
    text = EXAMPLE[:start] + inserted + EXAMPLE[start + length : EXAMPLE.index("\n", 700)]
    try:
        assert parse_blueprint(text, "a", vbuild=vbuild).pieces
    except InputError as error:
        assert length or inserted or vbuild, "an undamaged file is refused"
        assert len(str(error).splitlines()) == 1


def test_nearer_pieces_hide_further_ones():
    boxes = layout_of(Building([Piece("woodwall", (0, 0, 0)), Piece("woodwall", (0, 0, 3))])).boxes
    for heading, nearer in ((0, 0), (180, 1)):
        faces = depth_buffer_of(boxes, camera_on(np.array([(-2.0, -2, 0), (2, 2, 3)]), heading, 0, 112, 112)).faces
        assert set((faces[faces >= 0] // 6).tolist()) == {nearer}
        assert np.count_nonzero(faces >= 0) == 50 * 50


def test_the_picture_marks_what_falls():
    def purple(ground):
        result = check_stability(Building([Piece("woodwall", (0, 1, 0))]), ground)
        red, green, blue = np.asarray(draw_stability(result), int)[:, :1500].T
        return np.count_nonzero((red > 2 * green) & (blue > 2 * green) & (blue > 100))

    assert purple(0) == 0 < 10_000 < purple(-1)


@pytest.mark.parametrize(
    ("row", "scale"),
    [
        ("mod_wall;;0;0;0;0;0;0;1;;2;3;4;7;0.5", (2, 3, 4)),
        ('sign;;0;0;0;0;0;0;1;"Welcome"\n#Rule: knock;2;2;2;', (2, 2, 2)),
        ("sign;;0;0;0;0;0;0;1;hi;2;2;2;123", (2, 2, 2)),
        ("sign;;0;0;0;0;0;0;1;hi;2;2;2;;1;more", (2, 2, 2)),
        ("sign;;0;0;0;0;0;0;1;Chest\n#Food\nbed;2;2;2;", (2, 2, 2)),
    ],
)
def test_what_only_looks_shifted(row, scale):
    assert [piece.scale for piece in parse_blueprint(f"{row}\n{ROW}", "a", vbuild=False).pieces] == [scale, (1, 1, 1)]


def test_a_mistyped_name_gets_a_suggestion(cli, tmp_path):
    (tmp_path / "a.blueprint").write_text(f"{ROW}\nwood_wall;;0;0;0;0;0;0;1")
    assert "did you mean 'woodwall'" in cli("cost", "a.blueprint").out
