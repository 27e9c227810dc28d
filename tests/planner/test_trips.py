"""Routes with portals, boats and stops."""

import gzip
import itertools
import math

import numpy as np
import pytest
from save_writer import Played, Thing, fresh_locations, portal_pair

from worldgen import InputError, csv_text, draw_map, find, read_save, route, route_to, waypoint_text
from worldgen.game.travel import SHIPS
from worldgen.planner.astar import PathSearch
from worldgen.planner.links import NO_HARBOUR, Network
from worldgen.planner.lower_bounds import NEVER
from worldgen.planner.segment_checks import ends_at
from worldgen.planner.stop_order import cheapest_orders
from worldgen.planner.transport import Boat, Passage, boarding_cells, harbour_near, portal_cells
from worldgen.planner.ways import Means, WayFinder

SEED = "--seed", "HHcLC5acQt"
HOME, OVERSEAS, BESIDE_OVERSEAS = (-300, 330), (-1308, -2100), (-1320, -2140)
BERTH = (-486, 114)  # Afloat, near home.


@pytest.fixture
def saved(world, tmp_path):
    def write(*things, **more):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        return read_save(Played(list(things), fresh_locations(world), **more).write(folder))

    return write


@pytest.fixture(scope="module")
def places(world):
    return [(at.x, at.z) for at in world.locations("Runestone") if math.hypot(at.x, at.z) < 3500]


def modes(way):
    return [mode for mode, _ in itertools.groupby(leg.mode.replace("swim", "walk") for leg in way.legs)]


def voyages(way):
    return [leg for leg in way.legs if leg.mode == "sail"]


def assert_unbroken(way):
    assert [leg.points[0] for leg in way.legs] == [way.origin, *(leg.points[-1] for leg in way.legs[:-1])]
    assert way.legs[-1].points[-1] == way.goal
    assert [way.legs[stop.legs - 1].points[-1] for stop in way.stops] == [(stop.x, stop.z) for stop in way.stops]


def test_a_real_save_takes_its_portal(cli, reference, tmp_path):
    for path in (reference / "saves" / "v35-doghouse").iterdir():
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        (tmp_path / path.name.removesuffix(".gz")).write_bytes(content)
    way = cli("route", -620, -760, "--from", "base", "--world", tmp_path, "--json").json
    assert [leg["mode"] for leg in way["legs"]] == ["walk", "portal", "walk"] and way["length_m"] < 60


def test_a_portal_is_taken_and_says_what_it_saves(world, saved):
    save = saved(*portal_pair(HOME, BESIDE_OVERSEAS))
    way, without = (route(world, *OVERSEAS, save=save, portals=portals) for portals in (True, False))
    assert (modes(way), modes(without)) == (["walk", "portal", "walk"], ["walk", "sail", "walk"])
    assert (way.legs[1].points, way.legs[1].tag) == ((HOME, BESIDE_OVERSEAS), "tag 1")
    assert way.portals_saved_s == pytest.approx(without.time_s - way.time_s) and without.portals_saved_s is None
    assert route(world, *OVERSEAS, save=save, ship=None).needs_portals
    assert_unbroken(way)
    assert [line.split(":")[0] for line in waypoint_text(way).splitlines()] == ["1 Portal", "2 Portal exit", "3 Goal"]
    assert float(csv_text(way).split(",")[-1]) == pytest.approx(way.length_m, abs=0.01)
    assert "tag" not in waypoint_text(way) + csv_text(way)


def test_portals_are_chained_and_a_name_means_the_nearest_through_them(world, saved):
    crypt = find(world, "Sunken Crypts", origin=(4000, 3000), limit=1).found[0]
    second = portal_pair((OVERSEAS[0] + 9, OVERSEAS[1]), (crypt.x + 9, crypt.z), 2)
    way = route_to(world, "Sunken Crypts", save=saved(*portal_pair(HOME, OVERSEAS), *second))
    assert way.goal == (crypt.x, crypt.z) and modes(way).count("portal") == 2 and way.length_m < 100


@pytest.mark.parametrize(
    ("entry", "modifiers", "keys", "with_ore", "limit"),
    [
        ("portal_wood", (), (), False, "ore"),
        ("portal_stone", (), (), True, "ore"),  # The way back is still closed.
        ("a_mods_portal", (), (), False, "ore"),
        ("portal_wood", ("teleportall",), (), True, None),
        ("portal_wood", ("preset casual",), (), True, None),
        ("portal_stone", ("NoPortals",), (), None, "forbidden"),
        ("portal_wood", ("nobossportals", "teleportall"), ("activebosses 0",), True, "no_boss_fights"),
        ("portal_stone", ("nobossportals",), ("activeBosses 1",), None, "boss_alive"),
    ],
)
def test_ore_and_modifiers(world, saved, entry, modifiers, keys, with_ore, limit):
    """`with_ore` is None if the portal is closed to all."""
    save = saved(*portal_pair(HOME, BESIDE_OVERSEAS, prefabs=(entry, "portal_wood")), modifiers=modifiers, keys=keys)
    empty, laden = (route(world, *OVERSEAS, save=save, ship=None, carrying_ore=ore) for ore in (False, True))
    assert (empty.reachable, laden.reachable, laden.portal_limit) == (with_ore is not None, bool(with_ore), limit)


def test_a_voyage_starts_at_our_boat_or_else_near_the_origin(world, saved):
    save = saved(Thing("VikingShip", *BERTH), Thing("Raft", 4000, 4000))
    [ours], [new] = (voyages(route(world, *OVERSEAS, save=save, ship=ship)) for ship in ("ours", "karve"))
    assert (ours.points[0], ours.ship, ours.boat) == (BERTH, "longship", "saved")
    assert (new.ship, new.boat) == ("karve", "new") and math.dist(new.points[0], world.stages.start) < 400
    assert voyages(route(world, *OVERSEAS, save=save, origin=BERTH))[0].boat == "saved"
    assert voyages(route(world, *OVERSEAS, save=saved(Thing("Raft", 4000, 4000))))[0].boat == "new"


def test_a_portal_leads_to_the_boat(world, saved):
    save = saved(Thing("Karve", *BERTH), *portal_pair(OVERSEAS, HOME))
    way = route(world, -2000, 1500, origin=BESIDE_OVERSEAS, save=save)
    assert modes(way) == ["walk", "portal", "walk", "sail"] and voyages(way)[0].points[0] == BERTH


@pytest.mark.parametrize("number", [0, 1, 3])
def test_the_boat_stays_where_it_was_left(world, places, number):
    *stops, goal = map(tuple, np.random.default_rng(number).choice(places, 5).tolist())
    way = route(world, *goal, via=stops, ship="longship", swim_m=17)
    assert [(stop.x, stop.z) for stop in way.stops] == stops and len(voyages(way)) > 1
    assert_unbroken(way)
    assert max((leg.length_m for leg in way.legs if leg.mode == "swim"), default=0) <= 17
    moored = set()
    for leg in voyages(way):
        assert (leg.boat == "new") != (leg.points[0] in moored)
        moored = moored - {leg.points[0]} | {leg.points[-1]}
    assert [stop.time_s for stop in way.stops] == sorted(stop.time_s for stop in way.stops)


@pytest.mark.parametrize(
    "number", [0, pytest.param(1, marks=pytest.mark.slow), pytest.param(2, marks=pytest.mark.slow)]
)
def test_any_order_is_about_the_best_of_all_orders(world, places, number):
    *stops, goal = map(tuple, np.random.default_rng(number).choice(places, 4).tolist())
    times_s = [route(world, *goal, via=order).time_s for order in itertools.permutations(stops)]
    best = route(world, *goal, via=stops, any_order=True)
    assert best.time_s <= 1.05 * min(times_s) < max(times_s)
    assert {stop.name: (stop.x, stop.z) for stop in best.stops} == {f"Stop {n}": it for n, it in enumerate(stops, 1)}


@pytest.mark.parametrize("count", range(1, 7))
def test_the_cheapest_orders_are_those_of_trying_all(count):
    costs = np.random.default_rng(count).integers(1, 1000, (count + 1, count + 2)).tolist()
    every = [
        (sum(costs[one][other] for one, other in itertools.pairwise((0, *order, count + 1))), order)
        for order in itertools.permutations(range(1, count + 1))
    ]
    assert cheapest_orders(costs, 4) == sorted(every)[:4]


@pytest.mark.slow
@pytest.mark.parametrize("number", range(8))
def test_the_bounds_lose_no_way(world, number):
    """A* gives the cost that a search of the whole world without bounds gives."""
    rng, ship = np.random.default_rng(number), list(SHIPS.values())[number % 4]
    grid = WayFinder(world.context().known, Means(ship, 2.0, 30.0, [])).grid(ship)
    places = [(at.x, at.z) for at in world.locations("Runestone") if math.hypot(at.x, at.z) < 7500]
    origin, goal, *ends = (rng.choice(places, 2 + 2 * [3, 120][number // 4], replace=False) @ [1, 1j]).tolist()
    portals = portal_cells(grid, [Passage(*pair, "") for pair in zip(ends[::2], ends[1::2], strict=True)])
    boats = boarding_cells(grid, [Boat(ship, end, None) for end in ends[:20]])
    network = Network.of(portals, boats, harbour_near(grid, origin) if number % 3 else NO_HARBOUR)
    starts, goals = ends_at(world.stages, grid, origin, [0]), ends_at(world.stages, grid, goal, [0, 2])
    least = (PathSearch(grid, network).costs_from(starts, NEVER)(goals.states) + goals.costs).min()
    way = PathSearch(grid, network).way(starts, goals, lambda states: (states[:0], states[:0]))
    assert (way[1] if way else NEVER) == min(least, NEVER)


def test_the_command_takes_stops_in_any_form(cli, world):
    stops = "--via", "-390,138", "--via", "burial", "chambers", "--via=burial chambers", "--via", -100, 400.5
    way = cli("route", *stops, "Eikthyr", *SEED, "--json").json
    assert [stop["name"] for stop in way["stops"]] == ["Stop 1", "Burial Chambers", "Burial Chambers", "Stop 4"]
    points = [(stop["x"], stop["z"]) for stop in way["stops"]]
    assert (points[0], points[3], len(set(points))) == ((-390, 138), (-100, 400.5), 4)
    lines = cli("route", *stops, "Eikthyr", *SEED, "--waypoints").out
    assert "Stop 1: -390, 138\n" in lines and lines.count("Burial Chambers") == 2
    assert "the stop 0 20000: the stop lies past" in " ".join(cli("route", 0, 0, "--via", "0,20000", *SEED).out.split())
    assert route(world, 0, 400, via="Fortress Mountain").reason == "this world has no Fortress Mountain"
    assert route(world, *HOME, origin=HOME, via=[HOME, HOME], any_order=True).length_m == 0


def test_too_many_stops_are_refused(cli, world):
    assert cli("route", 0, 0, *SEED, *["--via", "1,1"] * 21).refused("limit of 20")
    assert cli("route", 0, 0, *SEED, *["--via", "1,1"] * 11, "--any-order").refused("limit of 10")
    for via in (itertools.repeat((1, 1)), (1, 1), 5):
        with pytest.raises(InputError, match="stop"):
            route(world, 0, 0, via=via)


def test_directions_lead_from_the_origin_to_the_goal(world, saved):
    save = saved(Thing("bed", *OVERSEAS, strings={"ownerName": "Ragna"}))
    way = route(world, -2443, -119, via=[BESIDE_OVERSEAS], save=save)
    here, landmarks = np.array(way.origin), {"the start temple": world.stages.start, "your bed": OVERSEAS}

    def offset(bearing_deg, distance_m):
        return distance_m * np.array([math.sin(math.radians(bearing_deg)), math.cos(math.radians(bearing_deg))])

    for it in way.directions:
        assert (
            math.dist(here + offset(it.bearing_deg, it.distance_m), here := np.array([it.x, it.z]))
            < 0.01 * it.distance_m + 1
        )
        seen = landmarks[it.landmark] + offset(it.landmark_bearing_deg, it.landmark_distance_m)
        assert math.dist(seen, here) < 0.01 * it.landmark_distance_m + 1
    assert tuple(here) == way.goal and {it.landmark for it in way.directions} == landmarks.keys()


def test_under_fog_our_portal_leads_into_it(world, saved):
    save = saved(*portal_pair(HOME, BESIDE_OVERSEAS), Thing("Karve", *BERTH))
    way = route(world, *OVERSEAS, via=[(-100, 400), (-390, 138)], any_order=True, save=save, fog=600)
    assert modes(way) == ["walk", "portal", "unknown"] and way.legs[-1].points == (BESIDE_OVERSEAS, OVERSEAS)
    assert (way.time_s, way.portals_saved_s, way.departures) == (None, None, ())
    assert_unbroken(way)
    assert draw_map(world, showing=way, fog=600, size=200).width > 200


def test_a_hub_in_the_fog_and_a_boat_in_the_fog_are_used(world, saved):
    hub = saved(*portal_pair(HOME, (5000, 0)), *portal_pair((5008, 0), BESIDE_OVERSEAS, 2))
    assert modes(route(world, *OVERSEAS, save=hub, fog=2800)) == ["walk", "portal", "unknown", "portal", "walk"]
    way = route(world, -2000, 1500, origin=OVERSEAS, save=saved(Thing("VikingShip", -1326, -1902)), fog=800)
    assert_unbroken(way)
    assert [(leg.mode, leg.points[0]) for leg in way.legs if leg.boat == "saved"] == [("unknown", (-1326, -1902))]


@pytest.mark.parametrize("ship", ["ours", None])
def test_a_place_beside_a_portal_on_a_jetty_needs_no_boat(world, saved, ship):
    save, beside = saved(*portal_pair(HOME, BERTH)), (BERTH[0] + 3, BERTH[1])
    for origin, goal in ((HOME, BERTH), (BERTH, HOME), (HOME, beside), (beside, HOME)):
        way = route(world, *goal, origin=origin, save=save, ship=ship)
        assert "portal" in modes(way) and way.length_m <= 3 and not voyages(way)


def test_any_order_is_no_worse_than_the_given_one(world):
    given, best = (route_to(world, "temple", via=["Elder", "Bonemass", "Swamp"], any_order=it) for it in (False, True))
    assert best.time_s <= given.time_s


def test_a_trader_has_one_camp_and_a_round_trip_ends_at_its_origin(world):
    way = route_to(world, "Burial Chambers", origin="burial chambers", via=["Haldor", "Eikthyr", "Haldor"])
    assert (way.stops[0].x, way.stops[0].z, way.goal) == (way.stops[2].x, way.stops[2].z, way.origin)


def test_the_part_without_a_way_is_named(cli, world, tmp_path):
    path = Played(portal_pair(HOME, OVERSEAS, prefabs=("portal_stone", "portal_wood")), fresh_locations(world)).write(
        tmp_path
    )
    options = "--via", "-1320,-2140", "--world", path, "--carrying-ore", "--ship", "none", "--draw"
    assert "no way from the stop at -1320 -2140 to -300 340" in " ".join(cli("route", -300, 340, *options).out.split())


def test_without_the_saves_objects_the_route_says_so(cli, world, tmp_path):
    path = Played(portal_pair(HOME, BESIDE_OVERSEAS), fresh_locations(world)).write(tmp_path)
    next(path.glob("*.chunk")).unlink()
    way = cli("route", *OVERSEAS, "--world", path, "--json").json
    assert "objects" not in way["from_save"] and any("portals and boats" in text for text in way["warnings"])
