import csv
import io
import itertools
import math

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from worldgen import Biome, InputError, World, draw_map, find, route, route_to, waypoint_text
from worldgen.game.catalogue import ResolvedName
from worldgen.game.travel import SHIPS
from worldgen.planner import travel_grid as cells
from worldgen.planner.astar import PathSearch
from worldgen.planner.links import ANY_SHORE, Network
from worldgen.planner.segment_checks import StepCheck, ends_at, point_of
from worldgen.planner.travel_grid import BOARDING_S

SEED = "--seed", "HHcLC5acQt"
ANYWHERE = Network(harbour=ANY_SHORE)


def along(leg):
    """Return x and z all along a leg, at other points than those which the route looked at."""
    parts = [np.linspace(a, b, math.ceil(math.dist(a, b) / 0.37) + 1) for a, b in itertools.pairwise(leg.points)]
    return np.concatenate(parts).T


@pytest.mark.parametrize("number", range(16))
def test_sailing_legs_stay_afloat_and_walking_legs_wadeable(world, number):
    rng = np.random.default_rng(number)
    places = [(at.x, at.z) for at in world.locations("Runestone", "Sunken Crypts") if math.hypot(at.x, at.z) < 7500]
    (origin, goal), depth, swim = rng.choice(places, 2).tolist(), rng.choice([1.2, 2, 5]), rng.choice([17, 30, 60])
    found = route(world, *goal, origin=origin, depth_m=depth, swim_m=swim, ship=rng.choice(["raft", "longship"]))
    assert found.reachable, found.reason
    assert (found.legs[0].points[0], found.legs[-1].points[-1]) == (tuple(origin), tuple(goal))
    assert all(
        one.points[-1] == other.points[0] and one.mode != other.mode for one, other in itertools.pairwise(found.legs)
    )
    assert sum(leg.mode == "sail" for leg in found.legs) <= 1
    assert found.length_m == pytest.approx(
        sum(math.dist(*pair) for leg in found.legs for pair in itertools.pairwise(leg.points))
    )
    for leg in found.legs:
        depths = 30 - world.height(*along(leg))
        if leg.mode == "sail":
            assert depths.min() >= depth - 0.05  # Between two samples the ground can rise a little.
        elif leg.mode == "walk":
            assert depths.max() <= 1.1
        else:
            assert leg.length_m <= swim and depths.max() > 0.95
    met = {name for leg in found.legs for x, z in along(leg).T[::40] for name in world.variants_at(x, z)}
    assert met <= set(found.variants)


def plain_graph(grid, window, barred):
    """Return the steps within a window of cells as a matrix of costs, by the rules in words."""
    number, side = np.full(cells.CELLS, -1), len(window)
    number[window] = np.arange(side)
    kinds, heights, edges = grid.kinds & 7, np.maximum(grid.heights, 30), []
    for direction, (rows, columns) in enumerate((r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c):
        stride, metres = rows * 2048 + columns, 12 * math.hypot(rows, columns)
        for count in range(1, int(grid.swim_m / metres + 0.5) + 2):
            to, between = window + count * stride, kinds[window + stride * np.arange(1, count)[:, None]]
            seconds = metres * (grid.paces[grid.kinds[window]] + grid.paces[grid.kinds[to]]) / 2
            avoided = (grid.kinds[window + stride * np.arange(1, count)[:, None]] >= 8).sum(axis=0)
            seconds = seconds + (15 + metres * ((count - 1) / 2 + 50 * avoided)) * (count > 1)
            gentle = abs(heights[to] - heights[window]) <= math.tan(math.radians(38)) * metres
            foot, sea, shallow = (
                kinds >= cells.WADED,
                kinds == cells.SAILED,
                (between == cells.SWUM).all(axis=0) & gentle,
            )
            on_foot = foot[window] & foot[to] & gentle & np.isin(between, [cells.SWUM, cells.SAILED]).all(axis=0)
            for first, second, possible in [
                (0, 0, on_foot),
                (2, 2, on_foot),
                (1, 1, sea[window] & sea[to] & (count == 1)),
                (0, 1, foot[window] & sea[to] & shallow),
                (1, 2, sea[window] & foot[to] & shallow),
            ]:
                open_way = barred[int(first == 1), window] >> direction + 8 * (first != second) & 1 == 0
                chosen = possible & (number[to] >= 0) & open_way
                costs = 100 * (seconds[chosen] + 60 * (first != second))
                edges.append((costs, first * side + number[window[chosen]], second * side + number[to[chosen]]))
    costs, starts, ends = map(np.concatenate, zip(*edges, strict=True))
    return sparse.csr_array((costs, (starts, ends)), shape=(3 * side,) * 2), number


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goal", "ship", "avoided"),
    [
        (-1308 - 2100j, "karve", []),
        (-1308 - 2100j, "longship", [ResolvedName("biome", "Black Forest")]),
        (900 + 1500j, "karve", []),
        (-700 - 600j, None, []),
        (-1900 + 1300j, "raft", [ResolvedName("biome", "Mountain")]),
    ],
    ids=str,
)
def test_costs_and_lengths_agree_with_scipys_dijkstra(world, monkeypatch, goal, ship, avoided):
    monkeypatch.setattr("worldgen.planner.ways.harbour_near", lambda *_: ANY_SHORE)
    stages, origin = world.stages, complex(*world.stages.start)
    grid = cells.travel_grid(world.context().known, SHIPS.get(ship), 2.0, 30.0, avoided, lava=False)
    starts, ends, finder = (
        ends_at(stages, grid, origin, [0]),
        ends_at(stages, grid, goal, [0, 2]),
        PathSearch(grid, ANYWHERE),
    )
    _, cost = finder.way(starts, ends, StepCheck(stages, grid, ANYWHERE.links))

    span = np.arange(1024 - 260, 1024 + 260)
    window = (span[:, None] * 2048 + span).ravel()
    graph, number = plain_graph(grid, window, finder.barred)
    sources, targets = (
        own.states // cells.CELLS * len(window) + number[own.states % cells.CELLS] for own in (starts, ends)
    )
    costs, before = dijkstra(graph, indices=sources, return_predecessors=True)
    totals = costs[:, targets] + starts.costs[:, None] + ends.costs
    assert 0 <= cost - totals.min() < 0.002 * cost  # Our steps are rounded up to a hundredth of a second.

    source, target = np.unravel_index(totals.argmin(), totals.shape)
    path = [targets[target]]
    while before[source, path[-1]] >= 0:
        path.append(before[source, path[-1]])
    on_grid_m = abs(np.diff(np.r_[goal, point_of(window[np.array(path) % len(window)]), origin])).sum()
    found = route(world, goal.real, goal.imag, ship=ship, avoid=[name for _, name in avoided], quickest=True)
    assert 0.92 * on_grid_m <= found.length_m <= 1.02 * on_grid_m  # Eight directions are up to 8 % longer than a line.


def test_steps_on_foot_are_no_steeper_than_a_character_climbs(world):
    peak = find(world, "silver", limit=1).found[0]
    stages = world.stages
    grid = cells.travel_grid(world.context().known, SHIPS["karve"], 2.0, 30.0, [], lava=False)
    ends = (
        ends_at(stages, grid, complex(*at), phases) for at, phases in ((stages.start, [0]), ((peak.x, peak.z), [0, 2]))
    )
    points = point_of(PathSearch(grid, ANYWHERE).way(*ends, StepCheck(stages, grid, ANYWHERE.links))[0])
    heights = np.maximum(world.height(points.real, points.imag), 30)
    assert heights.max() > 140
    assert 20 < np.degrees(np.arctan(abs(np.diff(heights) / np.diff(points)))).max() <= 38


def test_dangers_are_named_and_can_be_gone_round(world):
    (x, z), name = next(p.go_to for p in world.placements if p.variant == "Dark Meadows"), "Dark Meadows"
    inside = route(world, x, z, avoid=name)
    assert any(f"{name}, which cannot be avoided" in warning and "Draugr" in warning for warning in inside.warnings)
    for angle in np.linspace(0, np.pi, 12):
        origin, goal = ((x + side * 700 * np.cos(angle), z + side * 700 * np.sin(angle)) for side in (1, -1))
        direct = route(world, *goal, origin=origin, quickest=True)
        if name in direct.variants and name not in world.variants_at(*origin) + world.variants_at(*goal):
            around = route(world, *goal, origin=origin, avoid=[name])
            assert any(name in warning for warning in direct.warnings)
            assert around.reachable and name not in around.variants
            return
    pytest.fail("no way led through the variant")


@pytest.mark.parametrize("swim", [0, 2])
def test_whoever_will_not_swim_can_still_board(world, swim):
    found = route_to(world, "Moder", "Yagluth", swim_m=swim, origin=(-1308, -2100))
    modes = ["walk", *(leg.mode for leg in found.legs), "walk"]
    assert "sail" in modes
    for before, leg, after in zip(modes, found.legs, modes[2:], strict=False):
        assert leg.mode != "swim" or leg.length_m <= (17 if "sail" in (before, after) else swim)


def test_a_short_way_is_straight_and_a_climb_is_avoided_or_named(world):
    rng, climbs = np.random.default_rng(0), 0
    for x, z in rng.uniform(-4000, 4000, (12, 2)):
        assert route(world, x + 1, z, origin=(x, z), ship=None).length_m == pytest.approx(1, abs=0.01)
    mountain = find(world, "obsidian", limit=1).found[0]
    for x, z in rng.uniform(-150, 150, (12, 2)) + np.array([mountain.x, mountain.z]):
        found = route(world, x, z, origin=(mountain.x, mountain.z))
        last = found.legs[-1].points[-2:]
        rise = np.ptp(world.height(*np.transpose(last)))
        climbs += rise > 0.5 * math.dist(*last)
        assert rise <= max(math.tan(math.radians(38)) * math.dist(*last), 1) or "too steep" in found.warnings[-1]
    assert climbs


def test_without_a_boat_a_name_leads_to_one_that_can_be_walked_to():
    world = World("Yggdrasil")
    assert find(world, "silver").found[0].reach == "boat"
    assert route_to(world, "silver", ship=None).destination.reach != "boat"


def test_without_a_boat_a_farther_one_is_taken_if_the_nearest_lie_over_the_water(world):
    found = route_to(world, "Sunken Crypts", origin=(-325, 5550), ship=None)
    assert found.reachable
    assert found.destination == find(world, "Sunken Crypts", origin=(-325, 5550)).found[4]


def test_only_a_drakkar_sails_the_sea_of_the_ashlands(world):
    fader = world.locations("Fader")[0]
    assert "only a drakkar" in route(world, fader.x, fader.z).reason
    assert "Ashlands" in [crossing.name for crossing in route(world, fader.x, fader.z, ship="drakkar").crossings]
    for leg in route(world, 6500, -5600, origin=(-6500, -5600)).legs:
        x, z = along(leg)
        assert leg.mode != "sail" or (np.hypot(x, z - 4000) < 12000 + 100 * np.sin(20 * np.arctan2(x, z - 4000))).all()


def test_the_way_keeps_from_the_edge(world):
    found = route(world, 7300, 7300, origin=(10300, 0))
    assert max(np.hypot(*along(leg)).max() for leg in found.legs) < 10420


def test_a_goal_that_cannot_be_reached_gets_a_plain_answer(world, cli):
    at_sea = find(world, "leviathan", limit=1).found[0]
    assert route(world, at_sea.x, at_sea.z).legs[-1].mode == "sail"
    assert "deep water" in route(world, at_sea.x, at_sea.z, ship=None).reason
    overseas = next(at for at in world.locations("bosses") if world.biome(at.x, at.z) == Biome.MISTLANDS)
    answer = cli("route", overseas.x, overseas.z, *SEED, "--ship", "none", "--json").json
    assert (answer["reachable"], answer["length_m"], answer["legs"]) == (False, None, [])
    assert "on foot" in answer["reason"]
    assert "world's edge" in cli("route", 0, 20000, *SEED, "--draw").out
    assert "this world has no Fortress Mountain" in " ".join(cli("route", "Fortress", "Mountain", *SEED).out.split())
    assert route(world, 5, 5, origin=(5, 5)).length_m == 0


def test_the_command_takes_a_name_and_gives_a_table_and_waypoints(world, cli):
    found = route_to(world, "Bonemass")
    goal = found.destination
    each = [route(world, at.x, at.z, quickest=True).time_s for at in find(world, "Bonemass", limit=4).found]
    assert route_to(world, "Bonemass", quickest=True).time_s in [it for it in each if it <= min(each) + 2 * BOARDING_S]
    assert cli("route", f"{goal.x}, {goal.z}", "--from", "temple", *SEED, "--json").json["length_m"] == found.length_m
    assert cli("route", "bonemass", *SEED, "--json").json["length_m"] == found.length_m
    rows = list(csv.DictReader(io.StringIO(cli("route", goal.x, goal.z, *SEED, "--csv").out)))
    assert float(rows[-1]["along_m"]) == pytest.approx(found.length_m, abs=0.01)
    lines = waypoint_text(found).splitlines()
    assert lines[-1] == f"{len(lines)} Goal: {round(goal.x)}, {round(goal.z)}"
    assert [sum(word in line for line in lines) for word in ("Board", "Land")] == [1, 1]


def test_a_route_is_drawn_where_it_runs(world):
    found, options = route(world, -1300, -1000), {"size": 600, "centre": (-600, -1000), "radius": 1500, "places": []}
    changed = (
        np.asarray(draw_map(world, showing=found, **options))[:600, :600]
        != np.asarray(draw_map(world, **options))[:600, :600]
    ).any(axis=2)
    x, z = np.concatenate([along(leg) for leg in found.legs], axis=1)
    assert changed[((500 - z) / 5).astype(int), ((x + 2100) / 5).astype(int)].mean() > 0.95
    with pytest.raises(InputError, match="fog"):
        draw_map(world, showing=found, fog=500)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([1, 2, 3], "height"),
        (["1,5", 2], "comma"),
        ([1, 2, "--ship", "canoe"], "karve"),
        ([1, 2, "--depth", 0], "depth"),
        ([1, 2, "--swim", 101], "swim"),
        ([1, 2, "--avoid", "wolf"], "worldgen hunt"),
        ([1, 2, "--shp", "raft"], "--ship"),
        (["bonemoss"], "Bonemass"),
    ],
    ids=str,
)
def test_bad_input(cli, arguments, cause):
    assert cli("route", *arguments, *SEED).refused(cause)
