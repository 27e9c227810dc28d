import pytest

from worldgen import Building, Piece, check_stability, read_blueprint

POLE = Piece("wood_pole2", (0, 1, 0))
CASES = {
    "floating": [POLE, Piece("wood_floor", (5, 3, 0)), Piece("wood_floor", (7, 3, 0))],
    "too tall": [Piece("wood_pole2", (0, y, 0)) for y in range(1, 23, 2)],
    "too far out": [POLE, *(Piece("wood_beam", (x, 2, 0)) for x in range(1, 17, 2))],
    "wrong material": [POLE, Piece("stone_wall_1x1", (0, 2.5, 0)), Piece("stone_wall_1x1", (0, 3.5, 0))],
    "buried": [POLE, Piece("wood_pole2", (5, -4, 0))],
    "unknown support": [POLE, Piece("Ashlands_Pillar4", (9, 0, 0)), Piece("wood_pole", (9, 2, 0))],
}


@pytest.mark.parametrize("cause", CASES)
def test_each_cause_is_told_apart(cause):
    result = check_stability(Building(CASES[cause]), 0)
    assert {piece.cause for piece in result.pieces if piece.falls} == {cause}
    assert {piece.cause for piece in result.pieces if not piece.falls} == {None}
    (advice,) = [advice for advice in result.advice if advice.line]
    piece = result.pieces[advice.line - 1]
    assert (advice.cause, advice.pieces) == (cause, result.falling)
    assert advice.text.lower().startswith(cause)
    assert f"{piece.name} at {' '.join(f'{value:g}' for value in piece.position)} (line {piece.line})" in advice.text
    assert result.advice_on(1) is None and result.advice_on(piece.line).cause == cause


def test_stone_that_juts_from_stone_is_too_far_out():
    result = check_stability(Building([Piece("stone_wall_4x2", (0, 1, 0)), Piece("stone_floor_2x2", (3, 1.5, 0))]), 0)
    assert (result.advice[0].cause, "two opposite sides" in result.advice[0].text) == ("too far out", True)


def test_a_ground_that_is_too_low_is_named_first(reference, cli):
    path = reference / "blueprints" / "church_ruins.blueprint"
    first = check_stability(read_blueprint(path), 0).advice[0]
    assert (first.line, "the floor is 1.3 m above the ground" in first.text) == (None, True)
    assert check_stability(read_blueprint(path), first.ground_y).falling < 3
    assert f"Try --ground {first.ground_y:g}" in " ".join(cli("stability", path, "--ground", 0, "--check").out.split())


def test_a_sound_building_needs_no_advice():
    assert check_stability(Building([POLE]), 0).advice == ()


def test_a_foundation_that_hangs_from_wood_is_floating():
    pieces = [POLE, Piece("wood_beam", (1, 2, 0)), Piece("stone_wall_1x1", (1.5, 1.3, 0))]
    assert check_stability(Building(pieces), 0).pieces[2].cause == "floating"
