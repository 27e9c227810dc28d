import itertools
import math
import random

import numpy as np
import pytest
from buildings import jumble, share_a_point
from hypothesis import given, settings, strategies as st

from worldgen import (
    Building,
    InputError,
    Piece,
    building_site,
    check_stability,
    draw_stability,
    material_limits,
    read_blueprint,
)
from worldgen.building.contacts import contacts_of
from worldgen.building.ground import BURIED
from worldgen.building.layout import bounds_of, layout_of
from worldgen.building.material_limits import longest_span
from worldgen.building.support import ALL_WAVES, settle
from worldgen.render.buildings.stability import hammer_colour

NO_GROUND = -500


def column(prefab, *heights):
    return [Piece(prefab, (0, y, 0)) for y in heights]


def row(prefab, count, step, anchors=(0,)):
    return [Piece(prefab, np.multiply(step, k), anchored=k in anchors) for k in range(count)]


def bridge(prefab, count):
    return row(prefab, count + 2, (2, 0, 0), (0, count + 1))


def slabs(side):
    floor = [Piece("stone_floor_2x2", (2 * i, 2.5, 2 * j)) for i in range(side) for j in range(side)]
    return floor + [Piece("woodiron_pole", (x, 1, z)) for x in (0, 2 * side - 2) for z in (0, 2 * side - 2)]


def outcome(pieces, ground=0, **options):
    """Supports, negative for a piece that falls."""
    result = check_stability(Building(pieces), ground, **options)
    return [-piece.support - 1e-9 if piece.falls else piece.support for piece in result.pieces]


POLE, BEAM = Piece("wood_pole2", (0, 1, 0)), Piece("wood_beam", (1, 2, 0))
EDGES = [Piece("stone_wall_2x1", (0, 1.5, 0)), Piece("stone_wall_1x1", (-1.5, 0.5, 0))]
WORKED = {
    1: (column("wood_pole2", 1, 3, 5), [100, 73.75, 54.391]),
    2: (column("wood_pole", 0.5, 1.5, 2.5), [100, 86.25, 74.391]),
    3: ([Piece("wood_pole_log_4", (0, 2, 0)), Piece("wood_wall_log", (1, 4, 0))], [140, 85.492]),
    4: ([POLE, BEAM], [100, 69.716]),
    5: ([POLE, Piece("wood_beam", (0, 2, 0))], [100, 78]),
    6: ([POLE, BEAM, Piece("wood_pole2", (2, 1, 0))], [100, 81.072, 100]),
    7: (column("stone_wall_2x1", 0.5) + column("wood_pole2", 2, 4), [1000, 100, 73.75]),
    8: ([POLE, *column("stone_wall_1x1", 2.5)], [100, -80]),
    9: (column("wood_pole_log", 1) + column("stone_wall_1x1", 2.5, 3.5), [140, 112, -96.6]),
    10: (EDGES, [141.35, 1000]),
    11: ([*EDGES, Piece("stone_wall_1x1", (1.5, 0.5, 0))], [762.153, 1000, 1000]),
    12: ([Piece("wood_beam", (0, 10, 0), anchored=True), *column("wood_pole2", 9, 7)], [100, 78, 45.24]),
    13: (column("wood_pole2", 1, 3.14), [100, 72]),
    13.5: (column("wood_pole2", 1, 3.16), [100, -1e-9]),
    14: (column("wood_pole2", 1.14), [100]),
    14.5: (column("wood_pole2", 1.16), [-1e-9]),
    15: (column("piece_chest_wood", 0) + column("wood_pole", 1.24), [100, -1e-9]),
    16: (column("wood_pole2", 5, 7), [-1e-9, -1e-9]),
}
IN_THE_AIR = {
    17: (row("wood_roof_45", 6, (0, 2, -2)), [100, 59.239, 35.092, 20.788, 12.315, -7.295]),
    18: (row("wood_roof", 7, (0, 1, -2)), [100, 64.148, 41.15, 26.397, 16.933, 10.863, -6.968]),
    19: (bridge("wood_floor", 8), [100, 58, 33.64, 19.511, 11.398, 11.398, 19.511, 33.64, 58, 100]),
    20: (bridge("stone_floor_2x2", 1), [1000, 737.5, 1000]),
    20.2: (bridge("stone_floor_2x2", 2), [1000, 584.16, 584.16, 1000]),
    20.6: (bridge("stone_floor_2x2", 6), [1000, 446.06, 209.64, 122.46, 122.46, 209.64, 446.06, 1000]),
}


@pytest.mark.parametrize("case", [*WORKED, *IN_THE_AIR])
def test_worked_cases(case):
    pieces, expected = (WORKED | IN_THE_AIR)[case]
    found = outcome(pieces, 0 if case in WORKED else NO_GROUND)
    assert found == pytest.approx(expected, abs=0.01)
    assert [value < 0 for value in found] == [value < 0 for value in expected]


def test_bridges_that_are_too_long():
    wood = outcome(bridge("wood_floor", 9), NO_GROUND)
    assert [value for value in wood if value < 0] == [wood[5]] == [pytest.approx(-8.346, abs=0.01)]
    stone = check_stability(Building(bridge("stone_floor_2x2", 7)), NO_GROUND)
    assert stone.falling == 7
    assert len({piece.wave for piece in stone.pieces if piece.falls}) > 1


def test_stone_floors_on_four_iron_poles():
    assert [check_stability(Building(slabs(side)), 0).falling for side in (7, 8, 9)] == [0, 4, 77]
    assert outcome(slabs(7))[24] == pytest.approx(109.27, abs=0.01)
    falling = [check_stability(Building(slabs(7)), 0, remove=[line]).falling for line in range(1, 50)]
    assert {line: count for line, count in enumerate(falling, 1) if count} == dict.fromkeys((1, 7, 43, 49), 10)


# Prefabs, step, how many stand, and the support of the second, the last and one more.
STACKS = [
    ("wood_pole2 woodwall", 2, 8, 73.75, 11.867, 8.752),
    ("wood_pole", 1, 16, 86.25, 10.874, 9.379),
    ("darkwood_pole4", 4, 4, 48.75, 11.586, 5.648),
    ("wood_pole_log", 2, 12, 110.6, 10.472, 8.273),
    ("wood_pole_log_4", 4, 6, 82.6, 10.009, 5.905),
    ("stave_pole_2m", 2, 18, 167.692, 10.006, 8.389),
    ("woodiron_pole Piece_flametal_pillar", 2, 25, 1257.692, 21.862, 18.33),
    ("iron_grate", 3, 16, 1142.308, 25.204, 19.194),
    ("stone_wall_1x1 stone_wall_2x1", 1, 16, 862.5, 108.739, 93.788),
    ("stone_wall_4x2 stone_pillar", 2, 8, 737.5, 118.668, 87.518),
    ("blackmarble_1x1", 1, 19, 1293.75, 104.654, 90.264),
    ("blackmarble_2x2x2", 2, 9, 1106.25, 131.277, 96.817),
    ("Piece_grausten_wall_2x2", 2, 13, 1580, 118.183, 93.365),
]
OVERHANGS = [
    ("wood_floor wood_beam", 2, 5, 58, 11.316, 6.564),
    ("wood_floor_1x1 wood_beam_1", 1, 10, 78, 10.687, 8.336),
    ("wood_wall_log", 2, 7, 91, 10.559, 6.863),
    ("wood_wall_log_4x0.5", 4, 3, 45.556, 14.426, 4.708),
    ("stave_beam_2m", 2, 6, 116, 13.127, 7.614),
    ("woodiron_beam", 2, 25, 1257.692, 21.862, 18.33),
    ("stone_floor_2x2 blackmarble_floor", 2, 1, None, None, 0),
    ("stone_wall_1x1", 1, 1, None, None, 0),
    ("blackmarble_1x1", 1, 5, 853.134, 115.166, 65.806),
    ("Piece_grausten_floor_2x2", 2, 4, 959.902, 129.04, 62.894),
    ("Piece_grausten_floor_1x1", 1, 7, 1266.667, 129.07, 81.744),
]


@pytest.mark.parametrize(("prefabs", "step", "count", "second", "last", "one_more"), STACKS + OVERHANGS)
def test_acceptance_tables(prefabs, step, count, second, last, one_more):
    upright = (prefabs, step, count, second, last, one_more) in STACKS
    for prefab in prefabs.split():
        longer = row(prefab, count + 1, (0, step, 0) if upright else (step, 0, 0), () if upright else (0,))
        ground = bounds_of(layout_of(Building(longer)))[0][1] if upright else NO_GROUND
        found = outcome(longer[:-1], ground)
        assert min(found) > 0
        assert second is None or (found[1], found[-1]) == pytest.approx((second, last), abs=0.01)
        assert outcome(longer, ground)[-1] == pytest.approx(-one_more, abs=0.01)
        assert longest_span(prefab, step, upright=upright).count == count


@pytest.mark.parametrize(("prefab", "step", "height"), [("stone_wall_1x1", 1, 31), ("stone_wall_4x2", 2, 30)])
def test_stone_round_iron_reaches_the_height_measured_in_play(prefab, step, height):
    stone = column(prefab, *np.arange(step / 2, 40, step))
    found = outcome(stone + column("woodiron_pole", *range(1, 50, 2)))
    assert step * sum(value > 0 for value in found[: len(stone)]) == height


def test_limits_of_all_nine_materials(cli):
    heights = {row.material: row.stack.metres for row in material_limits()}
    assert (len(heights), heights["wood"], heights["stone"], heights["iron"]) == (9, 16, 16, 50)
    assert len(cli("stability", "--limits", "--json").json["materials"]) == 9
    assert "50 m" in cli("stability", "--limits").out
    for option in (["--as-saved"], ["--batch", 5], ["--view", 35], ["--seed", "a"], ["--ground", 0]):
        assert cli("stability", "--limits", *option).refused(f"leave out {option[0]}")


@pytest.mark.parametrize(
    ("strength", "rgb"),
    [(1, (0.45, 0.9, 0.45)), (0.5, (1.05, 1.05, 0.2625)), (0.25, (1.125, 0.469, 0.141)), (0, (1.2, 0, 0))],
)
def test_hammer_colours(strength, rgb):
    assert hammer_colour(strength) == pytest.approx(rgb, abs=1e-3)


# Counted by another implementation of the same rules, not in the game. The falls are with the ground at the lowest
# point, then 0.5, 1 and 2 m higher, then at 0. It grounded buried pieces, so here they are grounded too.
@pytest.mark.parametrize(
    ("name", "modelled", "lowest_m", "falls"),
    [
        ("stair_tower_remnant", 30, -0.5, (0, 0, 0, 0, 0)),
        ("small_hut", 48, -1.275, (0, 0, 0, 0, 0)),
        ("tilted_ruin", 84, -1.298, (54, 32, 32, 24, 32)),
        ("ruined_tower", 122, -0.05, (0, 0, 0, 0, 0)),
        ("two_storey_house_ruins", 148, -0.175, (101, 0, 0, 0, 0)),
        ("stair_tower", 243, 0, (0, 0, 0, 0, 0)),
        ("two_storey_house", 273, -0.175, (62, 0, 0, 0, 0)),
        ("church_ruins", 327, -0.5, (324, 294, 215, 0, 294)),
        ("meadow_town", 373, 3.231, (32, 32, 14, 5, 373)),
        ("forest_hold", 585, -0.175, (534, 0, 0, 0, 0)),
        ("broken_bridge", 946, -0.5, (230, 230, 191, 153, 230)),
    ],
)
def test_fall_counts_of_real_blueprints(reference, name, modelled, lowest_m, falls):
    building = read_blueprint(reference / "blueprints" / f"{name}.blueprint")
    for ground, count in zip([*(lowest_m + rise for rise in (0, 0.5, 1, 2)), 0], falls, strict=True):
        result = check_stability(building, ground)
        assert sum(piece.support is not None for piece in result.pieces) == modelled
        structure = result.structure
        falling = settle(structure.frame(also_grounded=structure.lies == BURIED), ALL_WAVES)
        assert abs(falling - count) <= 0.02 * modelled, ground


def turned(piece):
    (x, y, z), (a, b, c, w), half = piece.position, piece.rotation, math.sqrt(0.5)
    rotation = half * (a + c), half * (b + w), half * (c - a), half * (w - b)
    return Piece(piece.prefab, (z + 312.5, y + 7, -x - 1000.25), rotation, piece.scale, line=piece.line)


def test_moving_turning_and_shuffling_change_nothing(reference):
    paths = sorted((reference / "blueprints").glob("*.blueprint"))
    assert len(paths) == 12
    for building in map(read_blueprint, paths):
        before = check_stability(building)
        after = check_stability(
            Building(random.Random(1).sample([*map(turned, building.pieces)], len(building.pieces)))
        )
        assert (after.falling, after.ground_y) == (before.falling, pytest.approx(before.ground_y + 7, abs=1e-4))
        supports = {piece.line: piece.support for piece in after.pieces}
        assert [supports[piece.line] for piece in before.pieces] == pytest.approx(
            [piece.support for piece in before.pieces], abs=0.01
        )


@settings(max_examples=6)
@given(st.integers(0, 10**6))
def test_the_index_finds_the_contacts_that_a_linear_program_does(seed):
    layout = layout_of(jumble(seed, 14, tilted=True))
    contacts, pairs = contacts_of(layout), itertools.product(layout.probes, layout.boxes)
    expected = {(a["piece"], b["piece"]) for a, b in pairs if a["piece"] != b["piece"] and share_a_point(a, b)}
    owners = np.repeat(np.arange(14), np.diff(contacts.starts))
    assert set(zip(owners, contacts.found["neighbour"], strict=True)) == expected


def plain_collapse(result):
    """Lower everything from its maximum, remove what is too weak, and repeat."""
    parts, contacts, loads = result.structure.layout.parts, result.structure.contacts, result._settled.loads
    support = dict(enumerate(parts["max_support"].tolist()))
    while True:
        for _ in range(10_000):
            before = dict(support)
            for piece in (piece for piece in support if not loads["grounded"][piece]):
                found = [
                    c for c in contacts.found[slice(*contacts.starts[piece : piece + 2])].tolist() if c[0] in support
                ]
                offers = [support[c[0]] * c[1] for c in found] + [
                    (support[a[0]] * a[2] + support[b[0]] * b[2]) / 2
                    for a, b in itertools.combinations(found, 2)
                    if a[3] * b[3] + a[4] * b[4] <= math.cos(math.radians(100))
                ]
                support[piece] = min(max([0, *offers]), parts["max_support"][piece])
            if all(before[piece] - value < 1e-7 for piece, value in support.items()):
                break
        standing = {piece: value for piece, value in support.items() if value >= parts["min_support"][piece]}
        if len(standing) == len(support):
            return support
        support = standing


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.booleans())
def test_settling_from_below_equals_sinking_from_the_maximum(seed, tilted):
    result = check_stability(jumble(seed, 50, tilted), 0)
    ours = {number: piece.support for number, piece in enumerate(result.pieces) if not piece.falls}
    assert ours == pytest.approx(plain_collapse(result), abs=1e-3)


def test_scale_stretches_colliders():
    assert outcome([Piece("wood_pole2", (0, 2, 0), scale=(1, 2, 1))]) == [100]
    assert outcome([Piece("wood_pole2", (0, 2, 0), scale=(2, 1, 2))])[0] < 0


def test_the_ground_is_searched_hinted_or_given():
    posts = Building([POLE, Piece("wood_pole2", (5, 2, 0))])
    searched = check_stability(posts)
    assert (searched.ground_source, searched.falling, searched.ground_y) == ("searched", 0, pytest.approx(0.86))
    assert check_stability(posts, 0.84).falling == 1
    assert check_stability(posts, lambda x, z: x / 5).falling == 0
    assert check_stability(read_blueprint("example")).ground_source == "terrain_rows"


def test_a_site_slopes_as_the_world_does(world, cli):
    site = building_site(world, -2000, -600)
    assert site([0, 9], [0, -7]) == pytest.approx(world.height([-2000, -1991], [-600, -607]), abs=0.01)
    offsets = [(east, north) for east in (-20, 0, 20) for north in (-20, 0, 20)]
    result = check_stability(Building(Piece("wood_pole2", (x, 1, z)) for x, z in offsets), 0, site=site)
    falls = [site(*offset) - site(0, 0) < -0.15 for offset in offsets]
    assert [piece.falls for piece in result.pieces] == falls != [False] * 9
    assert cli("stability", "example", "--seed", "HHcLC5acQt", "--site", -2000, -600, "--json").json["seed"]["int"]
    assert cli("stability", "example", "--site", 0, 0).refused("needs a world")


def test_explain_reaches_the_ground_and_its_shares_multiply():
    steps = check_stability(Building(column("wood_pole2", *range(1, 19, 2))), 0).explain(9)
    assert [step.line for step in steps] == list(range(9, 0, -1))
    assert steps[-1].grounded
    assert 100 * math.prod(step.shares[0] for step in steps[:-1]) == pytest.approx(steps[0].support, abs=1e-3)


def test_the_timeline_sinks_to_the_same_rest():
    result = check_stability(Building(column("wood_pole2", *range(17, 0, -2))), 0)
    sweeps = result.timeline(0.5, watch=2)
    assert [sweep.support for sweep in sweeps] == sorted((sweep.support for sweep in sweeps), reverse=True)
    assert (sweeps[0].support, sweeps[-1].support, sweeps[-1].fallen) == (73.75, result.pieces[1].support, 1)
    assert (sweeps[1].seconds, result.timeline(0.05, batch=1)[0].seconds) == (1, 0.15)


def test_marks_and_unmodelled_pieces_are_reported():
    pieces = [Piece("wood_pole2", (0, 9, 0), indestructible=True), Piece("FromAMod"), Piece("FromAMod"), POLE]
    result = check_stability(Building(pieces), 0)
    assert (result.falling, result.falling_otherwise) == (1, {"as_saved": 0})
    assert [(row.prefab, row.count) for row in result.building.unmodelled] == [("FromAMod", 2)]
    assert check_stability(Building(pieces), 0, as_saved=True).falling == 0
    with pytest.raises(InputError, match="FromAMod"):
        check_stability(Building(pieces[1:3]))


def test_the_command(cli, tmp_path):
    answer = cli("stability", "example", "--json").json
    lines = [piece["line"] for piece in answer["pieces"] if piece["falls"]]
    assert (answer["falling"], answer["ground_y"], len(lines), answer["path"]) == (2, 0, 2, None)
    assert cli("stability", "example", "--check").status == 1
    assert cli("stability", "example", "--check", "--remove", lines[0], "--remove", lines[1]).status == 0
    told = cli("stability", "example", "--explain", lines[0], "--timeline").out
    assert all(word in told for word in ("falls", "grounded", "Sweep"))
    assert (tmp_path / "outputs" / "stability_example.png").stat().st_size > 20_000
    assert cli("stability", "example", "--explain", 1).refused("line 1 holds no piece")
    assert cli("stability").refused("--limits")


def test_the_search_copes_with_a_stray_piece_and_a_slope():
    house = Building(read_blueprint("example").pieces)
    assert check_stability(house.with_pieces(Piece("wood_pole2", (0, -8, 0)))).falling == 3
    sloped = check_stability(house, site=lambda east, north: east / 12)
    assert sloped.falling == check_stability(house, sloped.ground_y, site=lambda east, north: east / 12).falling < 10
    assert read_blueprint("example").with_pieces(POLE).pieces[-1].line == house.pieces[-1].line + 1


def test_a_stray_piece_does_not_shrink_the_picture():
    house = read_blueprint("example").pieces
    alone = check_stability(Building(house), 0)
    strayed = check_stability(Building([*house, Piece("wood_pole2", (4000, 40, -900))]), 0)
    assert strayed.falling == alone.falling + 1
    views = [draw_stability(result).crop((0, 0, 1500, 1400)).tobytes() for result in (alone, strayed)]
    assert views[0] == views[1]


@pytest.mark.parametrize("most_tests", [10**4, 10**5, 3 * 10**5])
def test_a_heap_is_drawn_with_coarser_pixels(monkeypatch, most_tests):
    result = check_stability(read_blueprint("example"), 0)
    fine = np.asarray(draw_stability(result), int)
    monkeypatch.setattr("worldgen.render.buildings.depth_buffer._MAX_PIXEL_TESTS", most_tests)
    assert 0 < np.abs(np.asarray(draw_stability(result), int) - fine).mean() < 10


def test_the_table_fixes():
    on_leaf = [Piece("wood_gate", (0, 1, 0)), Piece("wood_pole", (-0.5, 3.5, 0))]
    on_post = [Piece("wood_gate", (0, 1, 0)), Piece("wood_pole", (0.85, 3.5, 0))]
    assert outcome(on_leaf)[1] < 0 < outcome(on_post)[1]
    # The support point is midway to the portal's centre, which is 3 m down and 2 m aside.
    distance, steepness = math.hypot(2, 3) + 0.1, math.acos(1 - 3 / math.hypot(2, 3)) / (math.pi / 2)
    expected = 100 * (1 - (0.2 - 0.075 * steepness) * distance)
    assert outcome([Piece("portal_wood"), Piece("wood_pole", (2, 3, 0))])[1] == pytest.approx(expected, abs=1e-3)
    assert (
        outcome(
            [Piece("wood_beam", (0, 9, 0), anchored=True), *(Piece("wood_pole", (x, 9, 0)) for x in (-1.34, 1.34))]
        )[1:]
        == [pytest.approx(71.2)] * 2
    )
