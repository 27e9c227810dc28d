"""Careful ways, and their times in the wind."""

import itertools
import math

import numpy as np
import pytest
from manual_world import vikings

from worldgen import Biome, forecast, route
from worldgen.game.sailing import mean_speed_m_s, speeds_m_s
from worldgen.game.travel import SHIPS
from worldgen.planner.voyage_times import Departure, best_departure

OPEN_SEA = (-3200, 1000), (-1700, 1500)


def test_the_share_of_speed_at_each_angle_to_the_wind():
    """The figures follow from github.com/kirilloid/valheim's port of the game's ship."""
    angles = [36, 39, 41.5, 45, 60, 75, 90, 120, 150, 180]
    sailing, paddling, tacking = speeds_m_s(SHIPS["longship"], np.cos(np.radians([0, *angles])), 0.5)
    assert sailing[1:] / 7.45 == pytest.approx([0, 0.41, 0.63, 0.66, 0.78, 0.90, 1.01, 1.03, 1.01, 1], abs=0.01)
    assert (paddling[0], tacking[0], tacking[-1]) == pytest.approx((3.16, 0.41 * 7.45, 0))
    upwind = {name: speeds_m_s(ship, 1, [0.2, 1]).argmax(axis=0).tolist() for name, ship in SHIPS.items()}
    assert upwind == {"raft": [1, 1], "karve": [1, 1], "longship": [1, 2], "drakkar": [1, 2]}


@pytest.mark.parametrize("ship", SHIPS.values(), ids=SHIPS)
def test_the_mean_speed_is_that_in_a_long_forecast(ship):
    towards_deg, strength = np.transpose(
        [(it.towards_deg, it.strength) for it in forecast(biome="Ocean", hours=300).wind]
    )
    speeds = speeds_m_s(ship, np.cos(np.radians(towards_deg)), strength).max(axis=0)
    assert mean_speed_m_s(ship) == pytest.approx(speeds.mean(), rel=0.02)


@pytest.mark.parametrize(("ship", "day"), [("karve", 6), ("longship", 42), ("drakkar", 45)])
def test_a_voyage_takes_as_long_as_sailing_it_second_by_second(world, ship, day):
    way = route(world, *OPEN_SEA[1], origin=OPEN_SEA[0], ship=ship, day=day)
    [leg], now_s = way.legs, way.start_s
    assert now_s == day * 1800 + 270
    for start, end in itertools.pairwise(np.array(leg.points)):
        heading, length_m, done_m = math.atan2(*(end - start)), math.dist(start, end), 0
        while done_m < length_m:
            wind = forecast(world, *(start + (end - start) * done_m / length_m), time_s=now_s, hours=0.01).wind[0]
            speed = speeds_m_s(SHIPS[ship], -math.cos(math.radians(wind.towards_deg) - heading), wind.strength).max()
            now_s, done_m = now_s + min(2, (length_m - done_m) / speed), done_m + 2 * speed
    assert way.time_s == pytest.approx(now_s - way.start_s, rel=0.01)


def test_each_departure_is_the_trip_at_that_time(world):
    def way(**time):
        return route(world, -1308, -2100, ship="longship", **time)

    now, mean = way(day=42), way()
    assert [it.wait_s for it in now.departures] == list(range(0, 1801, 60)) and mean.departures == ()
    assert [leg.points for leg in now.legs] == [leg.points for leg in mean.legs]
    for departure in now.departures[::13]:
        assert way(time_s=now.start_s + departure.wait_s).time_s == pytest.approx(departure.time_s)
    arrivals_s = [it.wait_s + it.time_s for it in now.departures]
    assert arrivals_s == sorted(arrivals_s) and np.ptp([it.time_s for it in now.departures]) > 60
    assert any(leg.paddled_m for leg in now.legs)
    assert len(route(world, -100, 400, day=42).departures) == 1


def test_the_best_departure_gains_a_minute_and_shuns_storms():
    def best(*rows):
        return best_departure([Departure(60 * number, *row) for number, row in enumerate(rows)]).wait_s

    assert best((600, 0), (560, 0)) == 0
    assert best((600, 0), (510, 0), (500, 0), (400, 300)) == 60
    assert best((400, 300), (500, 0)) == 60


def test_the_text_says_when_to_leave_and_what_is_exact(cli):
    def text(*more):
        return " ".join(cli("route", -1308, -2100, "--seed", "HHcLC5acQt", *more).out.split())

    timed = text("--time", 11_900, "--turns")
    assert "The best time to leave is in" in timed and "in a storm" in timed and "Until you are" in timed
    assert "is exact. The boat's speed in it is an estimate" in timed and "in the mean wind" in text()


def along(way, mode):
    """Return points every 6 m as x + z i, each with its heading. A voyage's first and last 60 m are left out."""
    points, headings = [np.zeros(0, complex)], [np.zeros(0, complex)]
    for leg in (leg for leg in way.legs if leg.mode == mode):
        corners = np.array(leg.points) @ [1, 1j]
        lengths_m = np.r_[0, abs(np.diff(corners)).cumsum()]
        margin_m = 60 if mode == "sail" else 0
        at_m = np.arange(margin_m, leg.length_m - margin_m, 6)
        points.append(np.interp(at_m, lengths_m, corners))
        headings.append(np.interp(at_m + 1, lengths_m, corners) - points[-1])
    return np.concatenate(points), np.concatenate(headings)


def careful_to_quickest(world, trips, measure, warning, ship):
    """Return the ratios of the time and of some risk's metres. A way that has the risk must warn of it."""
    totals = {False: np.zeros(2), True: np.zeros(2)}
    for (origin, goal), quickest in itertools.product(trips, totals):
        if (way := route(world, *goal, origin=origin, ship=ship, quickest=quickest)).reachable:
            assert measure(way) < 30 or any(warning in text for text in way.warnings)
            totals[quickest] += way.time_s, measure(way)
    return totals[False] / totals[True]


@pytest.mark.slow
def test_a_longship_keeps_out_of_narrow_water_at_little_cost(world):
    def narrow_m(way):
        """Measured on the real ground, 12 m to either side."""
        sailed, headings = along(way, "sail")
        beside = sailed[:, None] + 1j * headings[:, None] * np.arange(-12, 13, 3)
        return 6 * (world.height(beside.real, beside.imag).max(axis=1, initial=0) > 29).sum()

    places = [(at.x, at.z) for at in world.locations("Runestone") if 2000 < math.hypot(at.x, at.z) < 6000]
    trips = np.random.default_rng(1).choice(places, (10, 2)).tolist()
    time, narrows = careful_to_quickest(world, trips, narrow_m, "narrow", "longship")
    assert time < 1.15 and narrows < 0.05


def test_a_walk_goes_round_the_plains_at_little_cost(world):
    def plains_m(way):
        return 6 * sum(world.biome(point.real, point.imag) == Biome.PLAINS for point in along(way, "walk")[0])

    time, plains = careful_to_quickest(world, [((6021, -1984), (5114, -1412))], plains_m, "Plains", None)
    assert time < 1.2 and plains < 0.6


def test_a_route_to_a_variant_names_its_edge_and_a_boat_that_must_be_built(cli, tmp_path):
    told = " ".join(cli("route", "Dark Meadows", "--world", vikings().write(tmp_path), "--from", "base").out.split())
    assert "Beware: You come to the edge of the variant Dark Meadows: adds Draugr" in told
    assert "through the variant Dark Meadows" not in told
    assert "so you must build a karve" in told
    assert "must build" not in cli("route", "Dark Meadows", "--seed", "Valhalla", "--from", 246, -354).out
