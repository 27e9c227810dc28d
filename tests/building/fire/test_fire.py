import math

import numba
import numpy as np
import pytest
from buildings import jumble
from hypothesis import given, settings, strategies as st

from worldgen import (
    Building,
    EffectArea,
    FireConditions,
    InputError,
    Piece,
    check_fire,
    check_stability,
    fuel_after,
    read_blueprint,
)
from worldgen.building.boxes import point_along, ray_hit
from worldgen.building.fire.cinders import TERRAIN, draw_direction, fly, new_path
from worldgen.building.fire.flammability import damage_of
from worldgen.building.fire.fuel import takes_fuel
from worldgen.building.support import take_out
from worldgen.game.tables.fire import fire_data, fireplace_types
from worldgen.game.tables.pieces import piece_types
from worldgen.rng import independent_generator

WALL, CAMPFIRE = Piece("woodwall", (0, 1, 0)), Piece("fire_pit")
CALM = (0.0, 0.0, 0.0)


def report(*pieces, areas=(), **conditions):
    return check_fire(Building(pieces), FireConditions(**{"fire_hazards": True} | conditions), ground=0, areas=areas)


def roof(y, prefab="stone_floor_2x2", reach=2):
    steps = range(-reach, reach + 1)
    return [Piece(prefab, (2 * i, y, 2 * j), anchored=True) for i in steps for j in steps]


def room(height, reach=1):
    side = 2 * reach + 1.5
    walls = [
        Piece("stone_wall_2x1", position, turn)
        for y in np.arange(0.5, height)
        for k in range(-2 * reach, 2 * reach + 1, 2)
        for position, turn in (((k, y, side), 0), ((k, y, -side), 0), ((side, y, k), 90), ((-side, y, k), 90))
    ]
    return walls + roof(height + 0.5, reach=reach)


def test_fuel():
    kind = fireplace_types()["fire_pit"]
    assert (fuel_after("fire_pit", 3600), fuel_after("fire_pit", 3600, blocked=True)) == (pytest.approx(9.28), 10)
    assert (takes_fuel(kind, 9.28), takes_fuel(kind, 9), fuel_after("hearth", 1e6)) == (False, True, 0)
    for prefab, per_day, full_s in [
        ("fire_pit", {"Wood": 0.36}, 50_000),
        ("hearth", {"Wood": 0.36}, 100_000),
        ("piece_groundtorch", {"Resin": 0.09}, 120_000),
        ("piece_groundtorch_wood", {"Resin": 0.18}, 40_000),
        ("fire_pit_haldor", {}, None),
    ]:
        found = report(Piece(prefab))
        assert (found.fuel_per_day, found.fireplaces[0].full_burn_s) == (per_day, full_s)


def test_blocked_and_wet():
    def state(*pieces, **conditions):
        fireplace = report(*pieces, **conditions).fireplaces[0]
        return fireplace.blocked_by, fireplace.wet, fireplace.smoke

    assert state(CAMPFIRE) == (None, False, "open")
    assert state(Piece("fire_pit", (0, -0.21, 0)))[0] == "terrain"
    assert state(CAMPFIRE, *roof(1.4))[0] == "piece"
    assert state(Piece("Candle_resin", (0, -1, 0)))[0] is None
    assert state(CAMPFIRE, *roof(4), rain=True) == (None, False, "vents")
    assert state(CAMPFIRE, *roof(4, "wood_floor"), rain=True)[1]
    assert not state(Piece("piece_groundtorch"), rain=True)[1]
    assert (state(CAMPFIRE, wind=0.8)[1], state(CAMPFIRE, wind=0.79)[1]) == (True, False)
    assert state(CAMPFIRE, *room(3), wind=1) == (None, False, "trapped")
    assert state(CAMPFIRE, *room(2, reach=0)) == ("smoke", False, "choked")


def test_areas():
    house = report(CAMPFIRE, Piece("piece_groundtorch", (30, 0, 0)), Piece("piece_shieldgenerator", (0, 0, 5)))
    near, torch = house.at(7.9, 0, 0), house.at(33, 0, 0)
    assert (near.heat, near.burning, near.base_value, house.at(0.5, 0, 0).burning) == (True, False, 4, True)
    assert (torch.roles, house.at(8.1, 0, 0).heat, house.at(69, 0, 0).base_value) == (("Fire", "PlayerBase"), False, 1)
    assert not report(CAMPFIRE, rain=True).at(1, 0, 0).heat
    assert [report(Piece("bonfire"), rain=rain).at(13, 0, 0).heat for rain in (False, True)] == [True, False]
    assert report(*(Piece("piece_workbench", (0, 0, k / 20)) for k in range(130))).at(0, 0, 0).base_value == 128
    every = report(WALL, areas=[EffectArea(number, (0, 0, 0), 5) for number in range(1, 10)])
    assert (len(every.at(1, 0, 1).roles), every.at(1, 0, 1).statuses) == (7, ("Slimed",))
    assert every.at(1, 0, 1, player=False).statuses == ()
    assert report(*room(3)).at(0, 0, 0).sheltered and not report(*roof(4, reach=0)).at(0, 0, 0).sheltered


def test_nothing_is_lit_without_the_key():
    pieces = Piece("bonfire"), Piece("woodwall", (0, 3, 1), anchored=True)
    spread = report(*pieces, fire_hazards=False).spread(ignite=2)
    assert (spread.possible, spread.mean_fires, spread.chance_of_fire.high) == (False, 0, 0)
    assert report(*pieces, fire_hazards=False, biome="ashlands").spread(1, 20).chance_of_fire.share == 1


@pytest.mark.parametrize(("source", "hit"), [("HouseFire", 15), ("Fire", 20)])
def test_hits_that_a_wall_takes(source, hit):
    spread = report(WALL, cleared=True).spread(1, 200, ignite=1, source=source, characters=[(0, 0, 1), (0, 0, 9)])
    assert (spread.median_first_loss_s, spread.chance_of_loss.share) == (hit, 1)
    assert spread.character_damage == (pytest.approx(15 * hit, rel=0.05), 0)


def test_one_collider_is_hit_a_tick():
    spread = report(WALL, Piece("woodwall", (0, 1, 0.3)), cleared=True).spread(1, 200, ignite=1)
    assert 22 < spread.median_first_loss_s <= 29


@pytest.mark.parametrize(("source", "cinders"), [("Fire", 1.8), ("HouseFire", 4.5), ("staff", 6), (3, 1), ("bow", 0)])
def test_cinders_of_one_source(source, cinders):
    spread = report(Piece("piece_groundtorch"), cleared=True).spread(1, 3000, source=source)  # It outlasts a fire.
    if source == "HouseFire":  # But not one that chops for 9.
        cinders *= 11 / 15
    assert spread.mean_cinders == pytest.approx(cinders, rel=0.05)


def test_a_campfire_throws_360_cinders_an_hour():
    assert report(CAMPFIRE, cleared=True).spread(60, 50).mean_cinders == pytest.approx(360, rel=0.02)
    assert report(WALL, cleared=True).spread(1, 500, source="campfire").mean_cinders > 2


def test_direct_ignition():
    floor = Piece("wood_floor", (0, 1, 0.95), anchored=True)
    torch = report(Piece("piece_groundtorch", (0, 0.1, -0.12)), Piece("woodwall", (0, 1, 0.1))).spread(1, 20)
    assert (torch.chance_of_fire.low > 0.8, torch.median_fire_s, torch.blame[0].line) == (True, 10, 1)
    candle = report(Piece("Candle_resin"), floor).spread(60, 1500).chance_of_fire
    assert candle.low < 1 - math.exp(-3600 / 10_000) < candle.high
    assert report(Piece("piece_walltorch"), floor).spread(5, 20).mean_fires == 0


@pytest.mark.parametrize(
    ("prefab", "generations"), [("fire_pit", 2), ("bonfire", 4), ("piece_groundtorch", 2), ("hearth", 5)]
)
def test_generations(prefab, generations):
    in_the_flame = [Piece("wood_pole", (0.25, 0.8, 0), anchored=True)] * (prefab in ("hearth", "piece_groundtorch"))
    spread = report(Piece(prefab), *in_the_flame, *roof(-0.05, "wood_floor", 4), smoke=False).spread(10, 200)
    assert spread.most_generations == generations


def test_rain_roofs_and_shields():
    def loss(*more, **conditions):
        return report(WALL, *more, **conditions).spread(1, 30, ignite=1).chance_of_loss.share

    assert (loss(), loss(rain=True), loss(*roof(9), rain=True), loss(*roof(9, "wood_floor"), rain=True)) == (1, 0, 1, 0)
    torch, shield = Piece("piece_groundtorch", (0, 0.1, -0.2)), Piece("piece_shieldgenerator", (20, 0, 0))
    assert report(WALL, torch, rain=True).spread(1, 20).mean_fires == 0
    assert report(WALL, torch, shield, rain=True).spread(1, 20).mean_fires > 0
    assert report(CAMPFIRE, shield).spread(5, 20).mean_cinders == 0
    assert report(CAMPFIRE, shield, shields=False).spread(5, 20).mean_cinders > 0


@pytest.mark.parametrize("conditions", [{"cleared": True}, {"biome": "mountain"}, {"biome": "deep north"}, {"rain": 1}])
def test_where_no_grass_burns(conditions):
    assert report(Piece("bonfire")).spread(5, 10).mean_fires > 0
    assert report(Piece("bonfire"), **conditions).spread(5, 10).mean_fires == 0


def test_smoke_puts_fires_out():
    stacks = [
        Piece("wood_pole_log_4", (x, 0.3, z), (0.7071, 0, 0, 0.7071)) for x in np.arange(-2, 2.1, 0.5) for z in (-1, 1)
    ]
    lost = [report(*stacks, *room(3), smoke=smoke).spread(5, 300, ignite=9).mean_burnt for smoke in (True, False)]
    assert lost[0] < 0.95 * lost[1]


def test_fire_drains_a_fireplace():
    spread = report(Piece("piece_walltorch", (0, 1, -0.9), anchored=True), WALL).spread(0.05, 2000, ignite=2)
    assert {blame.line: blame.mean_fuel_drained for blame in spread.blame}[1] == pytest.approx(0.75, rel=0.06)


def test_ashlands_weather():
    def cinders(weather, *more):
        return report(WALL, *more, biome="Ashlands", weather=weather, cleared=True).spread(10, 100)

    assert cinders("misty").mean_cinders == 0
    assert cinders("ashrain").mean_cinders == pytest.approx(30 * 0.4 * 2, rel=0.1)
    assert cinders("CinderRain").mean_cinders == pytest.approx(100 * 0.7 * 7.5, rel=0.05)
    storm = cinders("storm", *roof(3, "wood_floor"))
    assert (storm.chance_of_fire.share > 0.2, storm.blame[0].name) == (True, "Cinders from the sky")
    assert (
        cinders("storm", *roof(3, "wood_floor"), Piece("piece_shieldgenerator", (9, 0, 0))).mean_fires
        < storm.mean_fires / 5
    )


def test_what_a_burnt_piece_held_falls():
    tower = [Piece("wood_pole2", (0, y, 0)) for y in (1, 3, 5)]
    spread = report(*tower, cleared=True).spread(1, 50, ignite=1)
    assert spread.mean_burnt + spread.mean_fell == 3
    assert spread.mean_fell >= 1


take = numba.njit(lambda frame, piece: take_out(frame, piece))


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_taking_a_piece_out_equals_building_without_it(seed):
    whole = check_stability(jumble(seed, 70, tilted=False), 0)
    standing = [piece.line for piece in whole.pieces if not piece.falls]
    fallen = [piece.line for piece in whole.pieces if piece.falls]
    for line in standing[:3]:
        if whole._settled.loads["standing"][line - 1]:
            take(whole._settled, line - 1)
            afresh = check_stability(whole.building, 0, remove=[*fallen, line])._settled.loads
            ours, fallen = whole._settled.loads, (np.flatnonzero(~afresh["standing"]) + 1).tolist()
            assert ours["standing"].tolist() == afresh["standing"].tolist()
            assert ours["support"][ours["standing"]] == pytest.approx(afresh["support"][ours["standing"]], abs=1e-4)


@numba.njit
def throw(space, kinds, rng, origin, offset, speed, path):
    direction = draw_direction(rng)
    start, velocity = point_along(origin, direction, offset), point_along(CALM, direction, speed)
    return direction, fly(space, kinds[0], start, velocity, CALM, path)


@pytest.mark.parametrize(
    ("source", "y", "mean", "median", "furthest"),
    [
        ("fire_pit", 0.0, 0.70, 0.78, 0.96),
        ("bonfire", 0.0, 2.12, 2.30, 2.87),
        ("HouseFire", 0.1, 2.87, 3.10, 3.86),
        ("staff_fireball_projectile", 0.0, 3.56, 3.86, 4.88),
    ],
)
def test_where_cinders_land(source, y, mean, median, furthest):
    field, rng, row = report(Piece("woodwall", (99, 1, 0))), independent_generator(1), fire_data()["spawners"][source]
    launch = (
        field._space,
        field._scene.cinders,
        rng,
        (0.0, y, 0.0),
        float(row["offset"]),
        float(row["speed"]),
        new_path(),
    )
    directions, landings = zip(*(throw(*launch) for _ in range(30_000)), strict=True)
    away = [math.hypot(x, z) for _, (x, _, z), _ in landings]
    assert (np.mean(away), np.median(away), max(away)) == pytest.approx((mean, median, furthest), abs=0.025)
    assert math.degrees(math.asin(np.median([up for _, up, _ in directions]))) == pytest.approx(49.1, abs=0.6)


@numba.njit
def plain_flight(boxes, point, velocity):
    for _ in range(150):
        velocity = point_along(velocity, (0.0, -10.0, 0.0), 0.02)
        way, hit = point_along(CALM, velocity, 0.02), TERRAIN
        first = point[1] / -way[1] if point[1] + way[1] < 0 else 1.0
        for box in boxes:
            if ray_hit(box, point, way, 0.0)[0] <= first:
                first, hit = ray_hit(box, point, way, 0.0)[0], box.piece
        point = point_along(point, way, 1.0)
        if hit != TERRAIN or point[1] < 0:
            break
    return hit


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_chunked_flight_equals_stepping_past_every_box(seed):
    house, rng, origin = (
        check_fire(jumble(seed, 30, tilted=True), ground=0),
        independent_generator(seed),
        (2.5, 5.0, 1.5),
    )
    for _ in range(200):
        direction, (hit, _, _) = throw(house._space, house._scene.cinders, rng, origin, 0.0, 6.0, new_path())
        assert hit == plain_flight(house._space.boxes, origin, tuple(6 * part for part in direction))


def test_runs_are_seeded_whatever_the_threads(monkeypatch):
    house = check_fire(read_blueprint("example"), FireConditions(fire_hazards=True))
    first = house.spread(runs=60)
    monkeypatch.setenv("WORLDGEN_THREADS", "1")
    assert house.spread(runs=60) == first != house.spread(runs=60, rng_seed=1)
    with pytest.raises(InputError, match="not known to burn"):
        house.spread(ignite=house.fireplaces[0].line)


def test_the_command(cli, tmp_path):
    answer = cli("fire", "example", "--json", "--at", 3, 0.5, 3).json
    assert (answer["fuel_per_day"], answer["spread"]["possible"]) == ({"Resin": 0.54, "Wood": 0.72}, False)
    assert (answer["fireplaces"][0]["full_burn_s"], answer["at"]["heat"]) == (100_000, True)
    assert "nothing can spread" in cli("fire", "example").out
    told = cli("fire", "example", "--fire-hazards", "--runs", 100, "--at", 3, 0.5, 3, "--area", 9, 3, 0, 3, 2).out
    assert all(word in told for word in ("interval", "Bonfire", "Slimed", "estimate"))
    assert (tmp_path / "outputs" / "fire_example.png").stat().st_size > 20_000
    assert cli("fire", "example", "--source", "dragon").refused("cinder source")
    assert cli("fire", "example", "--weather", "storm").refused("Ashlands")
    assert cli("fire", "example", "--runs", 0).refused("runs")


def test_stone_in_the_flame_does_not_hide_the_wood():
    stones = [Piece("stone_wall_1x1", (x, y, z)) for x in (-1.5, 1.5) for y in range(1, 6) for z in (-1, 0, 1)]
    spread = report(Piece("bonfire"), *stones, Piece("wood_pole", (0, 3, 1.2)), cleared=True).spread(1, 20)
    assert spread.chance_of_fire.share == 1


def test_a_fireplace_that_is_kept_fed_stays_dangerous():
    thrown = [report(Piece("bonfire"), keep_fed=fed).spread(30, 20).mean_cinders for fed in (False, True)]
    assert thrown[1] > 3 * thrown[0]


def test_the_text_says_when_fire_reaches_pieces_of_unknown_fate(cli, tmp_path):
    unknown = next(
        prefab for prefab, kind in piece_types().items() if kind.colliders and kind.burnable and not damage_of(kind)
    )
    (tmp_path / "shed.blueprint").write_text(f"{unknown};Building;0;0;0;0;0;0;1\n")
    outcome = cli("fire", "shed.blueprint", "--fire-hazards", "--ignite", 1, "--runs", 5)
    assert (outcome.status, "fire reaches 1 piece whose fire damage" in outcome.out) == (0, True)


def test_the_headline_also_gives_the_chance_for_a_tended_fire(cli):
    house = read_blueprint("example")
    left, fed = (
        check_fire(house, FireConditions(fire_hazards=True, keep_fed=fed)).spread(runs=200) for fed in (False, True)
    )
    assert (left.chance_if_fed, fed.chance_if_fed) == (fed.chance_of_fire, None)
    assert left.chance_of_fire.high < left.chance_if_fed.low
    headline = cli("fire", "example", "--fire-hazards", "--runs", 200).out.partition("It starts")[0]
    assert f"{left.chance_of_fire.share:.1%}" in headline and f"{fed.chance_of_fire.share:.1%}" in headline
