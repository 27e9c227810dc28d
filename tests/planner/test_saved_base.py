import json
import re

import numpy as np
import pytest
from hypothesis import given, strategies as st
from save_writer import ACCOUNT, PLAYER_ID, Played, Thing, ground_edits
from scipy.spatial.transform import Rotation

from worldgen import (
    FireConditions,
    InputError,
    building_site,
    check_fire,
    check_stability,
    read_base,
    read_blueprint,
    read_save,
    write_blueprint,
)
from worldgen.building.layout import quaternions_of
from worldgen.dispatch import describe
from worldgen.questions.answer import to_plain
from worldgen.render.buildings import views
from worldgen.text.blocks import Table, for_page
from worldgen.web.building_routes import BuildingCache, turned_view

X, Z = -320, 320  # The middle of a zone, on dry land.
SEA_X, SEA_Z = 10_000, 0
COMMANDS = ["stability", "--check"], ["cost"], ["fire", "--fire-hazards", "--runs", 20]
NOW_S = 100.5 * 1800


@pytest.fixture(scope="module")
def ground(world):
    site = building_site(world, X, Z)
    return lambda east=0, north=0: float(site(east, north))


def built(prefab, east, y, north=0, heading=None, longs=None, **tables):
    return Thing(prefab, X + east, Z + north, y, heading, longs={"creator": PLAYER_ID} | (longs or {}), **tables)


@pytest.fixture
def saved(tmp_path):
    return lambda *things, version=42: Played(list(things)).write(tmp_path / "saves", version)


@pytest.fixture
def judged(saved, world):
    def judge(*things, version=42):
        return check_stability(read_base(read_save(saved(*things, version=version)), X, Z, world=world))

    return judge


@given(st.tuples(*[st.floats(-360, 360)] * 3))
def test_angles_turn_about_z_then_x_then_y(angles):
    ours, (x, y, z) = Rotation.from_quat(quaternions_of(np.array([angles]))[0]), angles
    assert (ours * Rotation.from_euler("zxy", (z, x, y), degrees=True).inv()).magnitude() < 1e-9


@pytest.mark.parametrize(("version", "expected"), [(42, [22.5, 22.5, 21.5, 0]), (36, [22, 22.5, 21.5, 359.5])])
def test_the_rounding_of_headings_is_undone(judged, ground, version, expected):
    walls = (built("woodwall", 0, ground() + 1 + n, heading=own) for n, own in enumerate((22, 22.5, 21.5, 359.5)))
    turns = [piece.rotation for piece in judged(*walls, version=version).building.pieces]
    assert [2 * np.degrees(np.arctan2(y, w)) for _, y, _, w in turns] == pytest.approx(expected, abs=1e-4)


def test_the_base_stands_on_the_saves_edits(judged, ground):
    pole, mound = built("wood_pole2", 0, ground() + 4), {65 * 32 + 32: (2.5, 0.5)}
    assert judged(pole).pieces[0].cause == "floating"
    result = judged(pole, Thing("_TerrainCompiler", X, Z, 0, blobs={"TCData": ground_edits(mound)}))
    assert (result.pieces[0].grounded, result.ground_source) == (True, "save")


def test_a_site_in_a_save_has_its_edits(saved, world, ground):
    save = read_save(saved(Thing("_TerrainCompiler", X, Z, 0, blobs={"TCData": ground_edits({65 * 32 + 33: (2, 0)})})))
    assert building_site(world, X, Z, save=save)(1, 0) == pytest.approx(ground(1) + 2)


@pytest.mark.parametrize(
    ("prefab", "kind", "scale"), [("Beech1", "tree", 1), ("Rock_3", "rock", 8), ("rock1_mountain", "rock", 1)]
)
def test_a_piece_beside_a_rock_or_a_tree_rests_on_it(judged, ground, prefab, kind, scale):
    deck = [built("wood_floor", 1.5 + 2 * n, ground() + 5) for n in range(3)]
    assert judged(*deck).falling == 3
    assert judged(*deck, Thing(prefab, X - 30, Z, ground(), floats={"scaleScalar": scale})).falling == 3
    result = judged(*deck, Thing(prefab, X - 11 * ("mountain" in prefab), Z, ground(), floats={"scaleScalar": scale}))
    assert (result.falling, result.pieces[0].rests_on, result.pieces[2].rests_on) == (0, kind, None)


def test_stored_support_decides_where_the_game_has_worked_it_out(judged, ground):
    def resting(*stored):
        poles = [built("wood_pole2", 1, ground(1) + 1 + 2 * n, floats={"support": own}) for n, own in enumerate(stored)]
        result = judged(*poles, Thing("Beech1", X, Z, ground()), version=36)
        assert [piece.stored_support for piece in result.pieces] == list(stored)
        return [piece.rests_on is not None for piece in result.pieces]

    assert resting(100, 100, 73.75) == [False, True, False]
    assert resting(100, 73.75, 54.5) == resting(100, 100, 100) == [False] * 3


def test_distances_are_those_of_the_game_that_saved(judged, ground):
    pieces = built("wood_roof", 0, ground()), built("wood_pole", 0, ground() + 1.4, -0.8)
    old, new = (judged(*pieces, version=version).pieces[1].support for version in (33, 34))
    assert old < new < 100


def test_only_the_nearest_base_and_the_ruin_that_it_touches(judged, saved, ground):
    y = ground() + 1
    things = (
        built("wood_pole2", 0, y + 2),
        Thing("wood_pole2", X, Z, y),
        Thing("woodwall", X + 5, Z, y),
        built("bed", 60, y),
    )
    assert [(piece.prefab, piece.grounded) for piece in judged(*things).pieces] == [
        ("wood_pole2", True),
        ("wood_pole2", False),
    ]
    with pytest.raises(InputError, match=f"nothing is built within 100 m of 0 0; the nearest base is at {X + 60} {Z}"):
        read_base(read_save(saved(*things)), 0, 0)


def test_fireplaces_have_their_saved_fuel(saved, cli, ground, world):
    def fireplace(prefab, east, fuel, ago_s):
        return built(prefab, east, ground(east), floats={"fuel": fuel}, longs={"lastTime": int((NOW_S - ago_s) * 1e7)})

    path = saved(
        fireplace("fire_pit", 0, 9, 10_000), fireplace("piece_groundtorch", 4, 0.5, 0), fireplace("bonfire", 8, 1, 9000)
    )
    report = check_fire(read_base(read_save(path), X, Z, world=world))
    assert [(own.prefab, own.fuel, own.burn_s) for own in report.running_out] == [
        ("bonfire", 0, 0),
        ("piece_groundtorch", 0.5, 10_000),
        ("fire_pit", 7, 35_000),
    ]
    told = " ".join(cli("fire", "--world", path, "--base", X, Z).out.split())
    assert (
        "First to run out, in hours of play: Standing Iron Torch (no. 1) at" in told
        and "Already out of fuel: 1" in told
    )


def test_an_empty_fireplace_lights_nothing_until_it_is_fed(saved, cli, ground):
    path = saved(built("bonfire", 0, ground(), floats={"fuel": 0}), built("wood_pole2", 1, ground() + 1.1))
    spread = cli("fire", "--world", path, "--base", X, Z, "--fire-hazards", "--runs", 20, "--json").json["spread"]
    assert (spread["chance_of_fire"]["share"], spread["chance_if_fed"]["share"]) == (0, 1)


@pytest.mark.parametrize("command", ["stability", "fire"])
def test_a_saved_blueprint_has_nothing_personal(saved, cli, tmp_path, ground, command):
    texts = {"text": "Secret", "author": ACCOUNT, "ownerName": "Ragna"}
    path = saved(
        built("wood_pole2", 0, ground() + 1, heading=22), built("sign", 0, ground() + 1.5, 0.25, strings=texts)
    )
    outcome = cli(command, "--world", path, "--base", X, Z, "-o", "home.blueprint", "--json")
    content = (tmp_path / "home.blueprint").read_text()
    assert not any(word in content + json.dumps(outcome.json) for word in (*texts.values(), str(PLAYER_ID)))
    result = check_stability(read_blueprint(tmp_path / "home.blueprint"))
    assert [(piece.prefab, piece.falls) for piece in result.pieces] == [("wood_pole2", False), ("sign", False)]
    assert result.building.pieces[0].rotation[1] == pytest.approx(np.sin(np.radians(11.25)), abs=1e-6)
    assert max(abs(value) for piece in result.pieces for value in piece.position) < 2


def test_the_commands(saved, cli, tmp_path, ground):
    things = [
        built("wood_pole2", 0, ground() + 1),
        built("wood_floor", 6, ground(6) + 4),
        built("wood_floor", -8, ground(-9) + 4),
    ]
    base = "--world", saved(*things, Thing("FirTree", X - 9.3, Z, ground(-9))), "--base", X, Z
    answer = cli("stability", *base, "--json").json
    assert (answer["falling"], {piece["stored_support"] for piece in answer["pieces"]}) == (1, {None})
    assert "Assumed to rest on a tree" in cli("stability", *base).out
    assert (tmp_path / "outputs" / f"stability_base_{X}_{Z}.png").stat().st_size > 20_000
    assert cli("stability", *base, "--repair", "m.blueprint", "--check").status == 0
    assert cli("stability", "m.blueprint", "--check").status == 0
    assert cli("cost", *base, "--json").json["items"] == {"Wood": 6}
    assert cli("stability", *base, "--ground", 0).refused("its own ground")
    assert cli("fire", "example", *base).refused("not both")
    assert cli("stability", "--seed", "a", "--base", 0, 0).refused("needs a played world")
    assert cli("cost").refused("--base X Z")


def test_a_mods_piece_and_an_odd_scale_do_not_stop_it(judged, ground):
    pole = built("wood_pole2", 0, ground() + 1, floats={"scaleScalar": float("nan")})
    result = judged(pole, built("ModWall", 0, ground() + 3), Thing("ModTree", X, Z, ground()))
    assert [(row.prefab[:8], row.count) for row in result.building.unmodelled] == [("unknown_", 1)]
    assert result.building.pieces[0].scale == (1, 1, 1)


@pytest.mark.parametrize("command", ["stability", "fire"])
def test_an_export_replaces_a_blueprint_only_with_force(saved, cli, tmp_path, ground, command):
    arguments = command, "--world", saved(built("wood_pole2", 0, ground() + 1)), "--base", X, Z, "-o", "home.blueprint"
    (tmp_path / "home.blueprint").write_text("mine")
    assert cli(*arguments).refused("--force") and (tmp_path / "home.blueprint").read_text() == "mine"
    assert cli(*arguments, "--force").status == 0 and read_blueprint("home.blueprint").name == "home"


def test_repaired_bases_have_names_of_their_own(cli, tmp_path, ground):
    played = Played([built("wood_pole2", 0, ground() + 1), built("wood_pole2", 60, ground(60) + 1)])
    for name in ("Midgard", "Vikings"):
        for east in (0, 60):
            base = "--world", played.write(tmp_path / "saves", name=name), "--base", X + east, Z
            assert cli("stability", *base, "--repair", "mended/", "--check").status == 0
    copies = list((tmp_path / "mended").iterdir())
    assert len(copies) == 4 and all(read_blueprint(path).name == path.stem for path in copies)


@pytest.mark.parametrize("version", [33, 42])
def test_an_exported_base_gives_the_same_verdict(judged, tmp_path, ground, version):
    things = [built("wood_floor", 1.5 + 2 * n, ground() + 5) for n in range(7)]
    things += [built("wood_pole2", n - 9, ground(n - 9, 5) + 1.1 + n / 100, 5) for n in range(10)]
    things += [built("wood_roof", 0, ground(0, 9), 9), built("wood_pole", 0, ground(0, 9) + 1.4, 8.2)]
    base = judged(*things, Thing("Beech1", X, Z, ground()), version=version)
    write_blueprint(base.building, tmp_path / "home.blueprint")
    again = check_stability(read_blueprint(tmp_path / "home.blueprint"))
    assert again.verdict == base.verdict and base.falling and any(piece.rests_on for piece in again.pieces)
    assert [piece.support for piece in again.pieces] == pytest.approx([p.support for p in base.pieces], abs=1e-3)
    assert check_stability(again.building, -50).falling == len(things)  # The tree belongs to the recorded ground.


def test_real_bases_give_the_same_verdict_when_exported(reference, tmp_path):
    save = read_save(next((reference / "saves" / "constructed-v42").rglob("*.fwl2")))
    base = check_stability(read_base(save, -209, -312))
    write_blueprint(base.building, tmp_path / "home.blueprint")
    again = check_stability(read_blueprint(tmp_path / "home.blueprint"))
    assert [piece.support for piece in again.pieces] == pytest.approx([p.support for p in base.pieces], abs=1e-2)


def test_a_base_past_the_limit_does_not_pass(judged, ground):
    result = judged(*(built("wood_pole2", east, ground(east) + 1) for east in range(0, 530, 10)))
    assert (result.stands, result.verdict.startswith("Not checked: 2 pieces beyond the limit")) == (False, True)


def test_a_bases_fireplaces_are_numbered_and_marked(saved, cli, ground, world, monkeypatch):
    fires = [built("fire_pit", 3 * n, ground(3 * n), floats={"fuel": 9 - n}) for n in range(3)]
    ruin = [built("wood_pole2", 0, ground() + 3, 0.5), Thing("wood_pole2", X, Z + 0.5, ground() + 1)]
    path, pins = saved(*fires, *ruin, built("wood_floor", 0, ground() + 9)), {}
    monkeypatch.setattr(views, "pin", lambda image, camera, point, text, taken: pins.update({text: point[0] - X}))
    context, cache = world.context(read_save(path)), BuildingCache()
    fire = cache.answer(context, {"look": ["fire"], "base": [X, Z], "hazards": ["1"]})
    turned_view(fire.result, 35, (300, 300))
    assert pins == {"1": 6, "2": 3, "3": 0}
    table = next(block for block in describe(fire) if isinstance(block, Table))
    assert [row[0] for row in table.rows] == [f"{number}. Campfire" for number in (1, 2, 3)]
    assert "Campfire (no. 3)" in describe(fire)[0].text

    answers = [cache.answer(context, {"look": [look], "base": [X, Z]}) for look in ("stability", "repair", "cost")]
    on_page = [json.dumps(to_plain(for_page(describe(answer)))) for answer in (*answers, fire)]
    told = [cli(command, "--world", path, "--base", X, Z, *more).out for command, *more in COMMANDS]
    for text in (*told, *on_page):
        assert "Of its 6 pieces, players built 5." in text and not re.search(r"(?i)\bline [\d\n]|\bline\n", text)
    assert "--" not in "".join(on_page)


@pytest.mark.parametrize("command", ["stability", "fire"])
def test_fog_hides_the_biome_and_the_variants_under_a_base(saved, cli, world, command):
    area = next(it for it in world.placements if world.sectors[it.sector].biome.display_name == "Mountain")
    x, z = area.go_to
    base = "--world", saved(built("fire_pit", x - X, float(world.height(x, z)), z - Z)), "--base", x, z
    assert f"in Mountain ({area.variant}" in cli(command, *base).out
    for options in ([], ["--json"]):
        fogged = cli(command, *base, "--fog", 200, *options)
        assert fogged.status == 0 and not re.search(f"Mountain|{area.variant}", fogged.out + fogged.err)
        assert ("hidden by the fog" in fogged.err) == (command == "fire")
    if command == "fire":
        assert cli(command, *base, "--json").json["conditions"]["biome"] == "Mountain"


def test_nothing_burns_under_the_sea(saved, world):
    def chance(y):
        things = built("bonfire", SEA_X - X, y, SEA_Z - Z), built("wood_pole2", SEA_X - X + 1, y + 1.1, SEA_Z - Z)
        base = read_base(read_save(saved(*things)), SEA_X, SEA_Z, world=world)
        report = check_fire(base, FireConditions(fire_hazards=True))
        lit = report.spread(1, 20, ignite=base.pieces[1].line)
        return report.fireplaces[0].blocked_by, lit.chance_of_fire.share

    assert world.height(SEA_X, SEA_Z) < 20
    assert (chance(25), chance(31)) == (("water", 0), (None, 1))


def test_a_base_has_its_saved_shield_and_heat(saved, world, ground):
    def report(*things, **conditions):
        base = read_base(read_save(saved(*things)), X, Z, world=world)
        return check_fire(base, FireConditions(fire_hazards=True, **conditions))

    def grass_catches(shield_fuel):
        shield = built("piece_shieldgenerator", 9, ground(9), floats={"fuel": shield_fuel})
        return report(built("bonfire", 0, ground(), floats={"fuel": 9}), shield).spread(5, 9).chance_of_any_fire.share

    assert (grass_catches(0), grass_catches(5)) == (1, 0)
    empty = built("fire_pit", 0, ground(), floats={"fuel": 0})
    assert [report(empty, keep_fed=fed).at(X + 2, ground(), Z).heat for fed in (False, True)] == [False, True]
