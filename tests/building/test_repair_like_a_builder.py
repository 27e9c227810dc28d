"""The margin, the symmetry, the materials and the plan of a repair."""

import cmath
import math
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from worldgen import Building, Piece, check_stability, draw_repair, read_blueprint, repair_building
from worldgen.building.repair import planning
from worldgen.building.repair.materials import MATERIALS
from worldgen.render import palette

HALL_FILE = Path(__file__).with_name("faults") / "hall.blueprint"
HALL = read_blueprint(HALL_FILE)


def least_ratio(stability):
    return min(piece.support / piece.min_support for piece in stability.pieces)


def is_mirrored_both_ways(spots):
    rounded = {(round(x, 2), round(z, 2)) for x, z in spots}
    return rounded == {(-x, z) for x, z in rounded} == {(x, -z) for x, z in rounded}


def test_the_hall_gets_two_rows_of_logs(cli):
    answer = cli("stability", HALL_FILE, "--ground", 0, "--repair", "a.blueprint", "--json").json
    written = read_blueprint("a.blueprint")
    added, posts = written.pieces[len(HALL.pieces) :], answer["repair"]["posts"]
    assert is_mirrored_both_ways(piece.position[::2] for piece in added)
    assert (len(posts), len({post["x"] for post in posts}), list(answer["added_cost"]["items"])) == (6, 2, ["RoundLog"])
    assert least_ratio(check_stability(written)) == pytest.approx(1 + answer["repair"]["least_margin_pct"] / 100, 1e-3)
    assert least_ratio(check_stability(written)) >= 1.1 and answer["repair"]["symmetry"] == "two_mirrors"
    assert [line for post in posts for line in post["lines"]] == [piece.line for piece in added]


@pytest.mark.parametrize("heading", [22.5, 37, 90])
def test_a_turned_and_moved_hall_keeps_its_own_grid(heading):
    turn, offset = Rotation.from_euler("y", heading, degrees=True), np.array([103.3, 0, -7.1])
    pieces = [
        Piece(
            it.prefab,
            tuple(turn.apply(it.position) + offset),
            tuple((turn * Rotation.from_quat(it.rotation)).as_quat()),
        )
        for it in HALL.pieces
    ]
    repair = repair_building(Building(pieces), 0)
    spots = [complex(post.x - 103.3, post.z + 7.1) * cmath.rect(1, math.radians(heading)) for post in repair.posts]
    assert is_mirrored_both_ways((spot.real, spot.imag) for spot in spots) and len(spots) == 6
    for piece in repair.added:
        turned_deg = Rotation.from_quat(piece.rotation).as_euler("yxz", degrees=True)[0] - heading
        assert math.remainder(turned_deg, 90) == pytest.approx(0, abs=1e-2)


def test_an_annex_and_furniture_do_not_spoil_the_symmetry():
    annex = [Piece("wood_floor", (11 + 2 * i, 0, 1 + 2 * j)) for i in range(5) for j in range(3)]
    repair = repair_building(HALL.with_pieces(*annex, Piece("piece_chest_wood", (4, 0.05, 8))), 0)
    spots = [(post.x, post.z) for post in repair.posts]
    assert is_mirrored_both_ways(spots) and (4, 8) not in spots and least_ratio(repair.after) >= 1.1


@pytest.mark.parametrize("margin_pct", [0, 25, 100])
def test_the_margin_is_kept(margin_pct):
    repair = repair_building(HALL, 0, margin_pct=margin_pct)
    assert least_ratio(repair.after) >= 1 + margin_pct / 100 and repair.below_margin == 0


def test_a_building_that_barely_stands_gets_the_margin():
    barely = repair_building(HALL, 0, materials="wood").building
    assert 1 <= least_ratio(check_stability(barely)) < 1.1
    assert repair_building(barely, margin_pct=0).added == ()
    assert least_ratio(repair_building(barely).after) >= 1.1


@pytest.mark.parametrize(
    ("materials", "items"),
    [
        ("Wood", {"Wood"}),
        ("core wood", {"RoundLog"}),
        ("stone", {"Stone"}),
        ("iron", {"Wood", "Iron"}),
        ("marble", {"BlackMarble"}),
        ("ashwood", {"Blackwood"}),
        ("grausten", {"Grausten"}),
        ("Frostwood", {"Frostwood"}),
    ],
)
def test_only_the_named_material_is_used(materials, items):
    # The upper floor needs posts of 3 m, which logs alone cannot make.
    floors = [Piece("wood_floor", (0, 0, 0)), Piece("wood_floor", (0, 3, 0)), Piece("wood_floor", (8, 3, 0))]
    repair = repair_building(Building(floors), 0, materials=materials)
    assert set(repair.cost.items) == items and repair.after.falling < 2 and len(MATERIALS) == 8
    assert not any(piece.falls for piece in repair.after.pieces[3:])


def test_it_says_what_the_material_cannot_do(cli):
    said = cli("stability", HALL_FILE, "--ground", 0, "--repair", "a.blueprint", "--material", "wood", "--check")
    assert said.status == 0 and "Below the margin of 10 %" in said.out and "No further support of wood" in said.out


@pytest.mark.parametrize(
    ("name", "value", "limit"), [("MAX_ADDED_PIECES", 12, "added_pieces"), ("MAX_REPAIR_ROUNDS", 0, "rounds")]
)
def test_it_says_when_it_stops_at_a_limit(cli, monkeypatch, name, value, limit):
    monkeypatch.setattr(planning, name, value)
    command = "stability", HALL_FILE, "--ground", 0, "--repair", "a.blueprint", "--material", "corewood", "--force"
    answer = cli(*command, "--json").json
    assert (answer["repair"]["limit"], answer["stands"]) == (limit, False) and len(answer["added"]) <= 12
    assert "The repair stopped at the limit" in cli(*command, "--check").out


def test_the_plan_has_a_number_on_each_post():
    from scipy.ndimage import center_of_mass, label

    is_number = (np.asarray(draw_repair(repair_building(HALL, 0)))[:950, 752:1500, :3] == palette.STAR).all(2)
    regions, count = label(is_number)
    discs = [number for number in range(1, count + 1) if (regions == number).sum() > 200]
    rows, columns = np.transpose(center_of_mass(is_number, regions, discs))
    assert len(discs) == 6 and np.ptp(columns) / np.ptp(rows) == pytest.approx(8 / 16, abs=0.03)


def test_bad_input(cli):
    repair = "stability", "example", "--repair", "a.blueprint"
    assert cli(*repair, "--material", "gold").refused("no post is made of 'gold'", "corewood")
    assert cli(*repair, "--margin", -1).refused("margin") and cli(*repair, "--margin", "nan").refused("margin")
    assert cli("stability", "example", "--margin", 5).refused("--repair")
