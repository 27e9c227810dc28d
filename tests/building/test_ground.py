import math
from pathlib import Path

import numpy as np
import pytest
from buildings import jumble
from hypothesis import given, settings, strategies as st
from scipy.optimize import linprog

from worldgen import Building, Piece, check_fire, check_stability, read_blueprint
from worldgen.building.blueprint import parse_blueprint
from worldgen.building.ground import TOUCHING, ground_of, heights_at, lies_on
from worldgen.building.layout import layout_of

FAULTS = Path(__file__).with_name("faults")
POLE = "wood_pole2;;0;1;0;0;0;0;1"


def cuts(box, corners):
    """Whether some mix of a triangle's corners lies in a box."""
    faces = np.vstack([box["axes"], -box["axes"]])
    return linprog(
        np.zeros(3), faces @ corners.T, faces @ box["centre"] + np.tile(box["half"], 2), [[1, 1, 1]], [1]
    ).success


@settings(max_examples=5)
@given(st.integers(0, 10**6))
def test_a_probe_touches_the_triangles_that_a_linear_program_finds(seed):
    layout, heights = layout_of(jumble(seed, 12, tilted=True)), np.random.default_rng(seed).uniform(2, 6, (4, 5))
    padded = np.pad(heights, 4, "edge")  # Beyond its edge, the ground stays as it is there.
    triangles = [
        np.array(
            [(u - 4, padded[v, u], v - 4) for v, u in ((row + far, column + far), (row, column + 1), (row + 1, column))]
        )
        for row, column, far in np.ndindex(11, 12, 2)
    ]
    expected = {
        int(probe["piece"])
        for probe in layout.probes
        for corners in triangles
        if np.linalg.norm((corners[0] - probe["centre"])[::2]) < np.linalg.norm(probe["half"]) + 1.5
        and cuts(probe, corners)
    }
    assert set(np.flatnonzero(lies_on(layout, ground_of(heights, 0, 0)) == TOUCHING).tolist()) == expected


def test_a_square_is_split_as_the_games_are():
    ground = ground_of([[0, 0], [0, 4]], 0, 0)
    assert heights_at(ground, [0.5, 0.25, 0.75, 9], [0.5, 0.25, 0.75, 9]).tolist() == [0, 0, 2, 4]


def test_a_peak_that_reaches_a_millimetre_into_a_probe_grounds_it():
    layout = layout_of(Building([Piece("stone_floor_2x2", (1.3, 5.65, 0.8))]))
    for peak_m, touches in ((5.001, True), (4.999, False)):
        assert (lies_on(layout, ground_of([[0, 0, 0], [0, peak_m, 0], [0, 0, 0]], 0, 0))[0] == TOUCHING) == touches


def test_a_wholly_buried_piece_is_not_grounded():
    result = check_stability(Building(Piece("wood_pole2", at) for at in ((0, -1, 0), (0, -3, 0), (9, -1.16, 0))), 0)
    assert [(piece.grounded, piece.support, piece.cause) for piece in result.pieces] == [
        (True, 100, None),
        (False, 58, None),
        (False, 0, "buried"),
    ]


def test_a_fence_stands_on_the_files_grid():
    result = check_stability(read_blueprint(FAULTS / "slope_grid.blueprint"))
    assert (result.falling, result.ground_source, all(p.grounded for p in result.pieces)) == (0, "ground_grid", True)


def heights_of(grid, *points):
    ground = check_stability(parse_blueprint(f"{POLE}\n{grid}", "a", vbuild=False)).structure.footing.ground
    return pytest.approx(heights_at(ground, *zip(*points, strict=True)).tolist(), abs=1e-6)


def test_the_grids_middle_spacing_turn_and_empty_cells():
    assert heights_of("#TerrainHeight:10,20,7;0;2\n0;1;2\n3;4;5\n6;7;8", (10, 20), (12, 18), (8, 22)) == [4, 2, 6]
    # Captured facing east, so what was to the east is now ahead.
    assert heights_of("#TerrainHeight:0,0,0;90;1\n-1;0;1\n-1;0;1\n-1;0;1", (0, 1), (0, -1), (1, 0)) == [1, -1, 0]
    assert heights_of("#TerrainHeight:0,0,0;0;1\n;;\n;1;\n;0;", (0, 0), (0, 1), (-1, -1)) == [1, 0, 1]
    assert heights_of("#TerrainHeight:0,0,0;0;1;;;\n0;1;2;;;\n0;1;2;;;", (0, 0)) == [1]


@pytest.mark.parametrize("depth_m", [4, 30, 5000])
def test_a_stray_has_no_say_in_the_ground(depth_m):
    *shed, chest = read_blueprint(FAULTS / "stray.blueprint").pieces
    result = check_stability(Building([*shed, Piece(chest.prefab, (3, -depth_m, 3))]))
    assert (result.ground_y, [piece.falls for piece in result.pieces]) == (0, [False, False, False, True])
    assert "Chest at 3" in result.advice[0].text


def test_the_stray_is_named(cli):
    assert "Stray, far from the rest: Chest at 3 -5000 3 (line 9)" in cli("stability", FAULTS / "stray.blueprint").out


def test_stability_and_fire_guess_the_same_ground(reference):
    grounds = {}
    for path in (reference / "blueprints").glob("*.blueprint"):
        grounds[path.stem] = check_stability(read_blueprint(path)).ground_y
        assert check_fire(read_blueprint(path)).ground_y == grounds[path.stem]
    assert grounds["two_storey_house"] == 0


def test_a_house_is_not_hung_from_its_doorstep():
    floors = [Piece("wood_floor", (2 * i, 0.2, 2 * j)) for i in range(3) for j in range(3)]
    house = Building([Piece("wood_pole", (-1, 0.4, 0)), *floors])
    for result in (check_stability(house), check_fire(house)):
        assert result.ground_source == "bedded" and math.isclose(result.ground_y, 0.05)


def test_a_guess_does_not_bury_a_floor_to_save_a_piece():
    floors = [Piece("wood_floor", (2 * i, 0, 2 * j)) for i in range(4) for j in range(4)]
    posts = [Piece("wood_pole2", (x, 1, z)) for x in range(-1, 8, 2) for z in range(-1, 8, 2)]
    result = check_stability(Building([*floors, *posts, Piece("wood_floor", (20, 1.5, 0))]))
    assert (result.ground_y < 0.1, result.falling) == (True, 1)


def test_a_verdict_that_depends_on_the_guess_gives_both(cli):
    path = FAULTS / "stone_on_stilts.blueprint"
    both = "On level ground at its lowest point, 1 of 5 pieces falls. It stands if it is sunk 1.86 m."
    outcome, result = cli("stability", path, "--check"), check_stability(read_blueprint(path))
    assert (outcome.status, both in " ".join(outcome.out.split()), "--ground 0" in outcome.out) == (1, True, True)
    assert (result.verdict, result.stands, cli("stability", path, "--json").json["stands"]) == (both, False, False)
    assert cli("stability", path, "--check", "--ground", 1.86).status == 0


@pytest.mark.parametrize("gap_m", [0.2, 0.5, 2])
def test_a_guess_hides_no_gap_however_small(gap_m):
    result = check_stability(Building([Piece("wood_pole2", (0, 1, 0)), Piece("wood_pole2", (5, 1 + gap_m, 0))]))
    assert (result.falling, result.falling_otherwise, result.stands) == (0, {"on_its_foot": 1}, False)


def test_a_verdict_that_depends_on_chance_gives_both():
    result = check_stability(Building([Piece("wood_pole2", (0, 1, 0), chance=0.5), Piece("wood_pole2", (0, 3, 0))]), 0)
    assert (result.stands, result.verdict.endswith("placed only by chance, 1 falls.")) == (False, True)


def test_a_terrain_row_fades_out_towards_its_edge():
    result = check_stability(read_blueprint(FAULTS / "terrace.blueprint"))
    assert (result.ground_y, result.falling) == (1, 2)
    flat = "#Terrain\nsquare;0;0;0;20;0;0;\n"
    assert heights_of(f"{flat}square;0;4;0;10;0;0.5;", (5, 5), (7.5, -7.5), (10, 0)) == [4, 2, 0]
    assert heights_of(f"{flat}circle;0;3;0;10;0;3;", (0, 0)) == [1]
    assert heights_of(f"{flat}circle;0;3;0;10;0;;", (9, 0)) == [3]
    assert heights_of(f"{flat}circle;0;3;0;10", (9, 0)) == [1]


def test_terrain_rows_level_a_site(cli):
    answer = cli("stability", "example", "--seed", "HHcLC5acQt", "--site", -300, 600, "--json").json
    assert (answer["falling"], answer["ground_source"]) == (2, "terrain_rows")
    result = check_stability(read_blueprint("example"), site=lambda east, north: east * 0.75)
    at_middle, on_the_patch, too_deep, beside = heights_at(result.structure.footing.ground, [0, 8, -15, 20], 0)
    assert (at_middle, on_the_patch, too_deep < -1, beside > 10) == (0, 0, True, True)


def test_an_old_grid_in_the_worlds_heights():
    assert heights_of("#Coordinates:100,200,35\n#Height:\n35;35.5\n35;35.5", (-0.5, 0), (0.5, 0)) == [0, 0.5]
