"""Every question under fog. A question that is added later is found through `all_questions`."""

import gzip
import json
import math
import re
from pathlib import Path

import numpy as np
import pytest
from asking import case_id, world_questions
from save_writer import village

import worldgen
from worldgen import Biome, InputError, World, ask, draw_map, find, read_save, route, sites
from worldgen.dispatch import ask_json
from worldgen.game.catalogue import groups
from worldgen.game.coordinates import AXIS_M
from worldgen.game.travel import SHIPS
from worldgen.planner.find import place_finder
from worldgen.planner.route import Itinerary, plan_route
from worldgen.planner.transport import Boat, Passage, Transport
from worldgen.planner.ways import Means, WayFinder
from worldgen.saves.explored import MAP_AXIS_M, ExploredArea

RADIUS_M = 1000
NO_POSITIONS = {"group_size", "zone", "star_odds", "stars", "sectors_visited"}
ASKED = {"origin", "from", "goal"}  # The user gave these.
OWN_THINGS = {"bases", "portals", "beds", "boats", "carts", "tombstones", "tamed"}


@pytest.fixture(scope="module")
def yggdrasil():
    return World("Yggdrasil")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    save = read_save(village().write(tmp_path_factory.mktemp("village")))
    return save.open_world(), save


def positions_in(value, key=""):
    if isinstance(value, dict) and value.get("mode") != "unknown" and key not in OWN_THINGS:
        if "x" in value and not value.get("under_fog"):
            yield value["x"], value["z"]
        for name, item in value.items():
            yield from () if name in NO_POSITIONS | ASKED else positions_in(item, name)
    elif isinstance(value, list | tuple):
        if len(value) == 2 and all(isinstance(item, float | int) for item in value):
            yield tuple(value)
        for item in value:
            yield from positions_in(item, key)


def hidden_names(world, is_clear):
    """Worked out from the public grids, without the code under test."""
    seen = set(np.unique(world.sector_grid[is_clear(AXIS_M, AXIS_M[:, None])]).tolist())
    names = {it.name for it in world.variant_table} - {it.variant for it in world.placements if it.sector in seen}
    names |= {it.display_name for it in Biome} - {world.sectors[number].biome.display_name for number in seen}
    present = {it.name for it in world.locations() if is_clear(it.x, it.z)}
    names.discard("Mushroom")  # It is a plant too.
    return names | {*groups()["landmarks"], "Sunken Crypts", "Tar Pit"} - present | {"Silver Vein"}


@pytest.mark.parametrize("has_save", [False, True])
@pytest.mark.parametrize(("question", "texts"), world_questions(), ids=case_id)
def test_no_answer_holds_a_hidden_position_or_name(yggdrasil, played, has_save, question, texts):
    world, save = played if has_save else (yggdrasil, None)
    context, start = world.context(save, fog=RADIUS_M), world.stages.start
    try:
        document = ask_json(context, question, texts, with_blocks=True)
    except InputError as error:
        is_far = texts.get("x") == ["3000"]
        assert "under the fog" in str(error) if is_far else (question, has_save) == ("save", False), error
        return
    margin_m = 13 if question == "outlines" else 0  # A border runs along the corners of cells.
    assert [at for at in positions_in(document) if math.dist(at, start) > RADIUS_M + margin_m] == []
    for rule in document.get("variants", ()):
        if isinstance(rule, dict):  # Where a variant may lie is a rule of the game, and no fact of this world.
            del rule["biomes"], rule["weather"], rule["description"]
    document.pop("locked", None)  # Entries that wait for a boss are named after it.
    told, typed = json.dumps(document), json.dumps(texts) + str(context.settings)
    names = hidden_names(world, lambda x, z: np.hypot(x - start[0], z - start[1]) <= RADIUS_M)
    assert len(names) > 25
    assert [name for name in names if re.search(rf"(?<!fter )\b{name}\b(?! [A-Z])", told) and name not in typed] == []
    assert document["fog"]["source"] == "radius"


def test_the_check_finds_what_an_answer_without_fog_holds(yggdrasil):
    for question, arguments in (("sites", {}), ("route", {"x": 3000, "z": -2500}), ("variants", {}), ("outlines", {})):
        far = [at for at in positions_in(ask(yggdrasil, question, arguments)) if math.hypot(*at) > 2 * RADIUS_M]
        assert far, question


def test_only_the_context_and_the_fogs_painter_touch_the_fog():
    package = Path(worldgen.__file__).parent
    users = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if re.search(r"(context|known)\._?fog\b(?! import)", path.read_text(encoding="utf-8"))
    }
    assert {name for name in users if not name.startswith("context/")} == {"render/map/fog.py", "text/header.py"}


def test_the_nearest_that_are_known_are_found_from_far_away(yggdrasil):
    start, origin = yggdrasil.stages.start, (2500, 2500)
    clear = find(yggdrasil, "tin", within_m=RADIUS_M).found
    expected = sorted(clear, key=lambda it: math.dist(origin, (it.x, it.z)))[:10]
    found = find(yggdrasil, "tin", origin=origin, fog=RADIUS_M).found
    assert [(it.x, it.z) for it in found] == [(it.x, it.z) for it in expected] != []
    assert {it.reach for it in found} == {None} and math.dist(origin, start) > RADIUS_M


def test_a_sector_that_is_partly_clear_has_only_that_size(yggdrasil):
    [whole], [part] = (find(yggdrasil, "Black Forest", limit=1, fog=fog).found for fog in (None, 400))
    assert (whole.x, whole.z) == (part.x, part.z)
    assert 0 < float(part.note.split()[0]) < min(float(whole.note.split()[0].replace(",", "")), math.pi * 16)


@pytest.mark.parametrize("ship", ["karve", None])
def test_a_route_leaves_known_ground_in_a_straight_line(yggdrasil, ship):
    way = route(yggdrasil, 3000, -2500, ship=ship, fog=RADIUS_M)
    *known, last = way.legs
    assert known and "unknown" not in {leg.mode for leg in known}
    assert (last.mode, last.points, last.time_s) == ("unknown", (known[-1].points[-1], (3000, -2500)), None)
    assert RADIUS_M - 60 < math.dist(last.points[0], way.origin) < RADIUS_M
    assert (way.reachable, way.reason, way.time_s) == (True, None, None)
    assert draw_map(yggdrasil, showing=way, fog=RADIUS_M, size=200).width > 200


def test_a_route_between_two_explored_patches_goes_through_the_fog_between(yggdrasil):
    x, z = yggdrasil.stages.start
    goal = yggdrasil.locations("Bonemass")[0]
    near = [
        np.hypot(MAP_AXIS_M - east, MAP_AXIS_M[:, None] - north) < 300 for east, north in ((x, z), (goal.x, goal.z))
    ]
    way = route(yggdrasil, goal.x, goal.z, fog=ExploredArea("character", near[0] | near[1]))
    modes = [leg.mode for leg in way.legs]
    assert modes.count("unknown") == 1 and "unknown" not in (modes[0], modes[-1])
    assert [leg.points[0] for leg in way.legs[1:]] == [leg.points[-1] for leg in way.legs[:-1]]
    assert (way.legs[0].points[0], way.legs[-1].points[-1]) == (way.origin, way.goal)


def test_a_short_route_on_known_ground_is_the_usual_one(yggdrasil):
    assert route(yggdrasil, 200, 150, fog=RADIUS_M) == route(yggdrasil, 200, 150)


def test_sites_are_scored_with_what_is_known_alone(yggdrasil):
    site = sites(yggdrasil, limit=1, fog=RADIUS_M).sites[0]
    assert site.neighbours and not re.search("Silver|Crypts|Swamp|Plains", " ".join(site.reasons))
    assert site.merits["resources"] <= 50  # Three of the six resources lie in later biomes.
    assert sites(yggdrasil, near="silver", fog=RADIUS_M).reason == "the explored area has no silver"


def test_a_hidden_corner_of_a_zone_adds_no_creatures(yggdrasil):
    point = {"x": 3368, "z": 2470, "nearest": False}
    assert ask(yggdrasil, "at", point)["zone_variants"] == ["Dark Meadows"]
    told = ask(yggdrasil, "at", point, fog=4260)
    assert told["near_fog"] and "Dark Meadows" not in str(told["zone_variants"] + told["spawns"])


def test_a_click_names_no_hidden_biome_next_door(reference, tmp_path):
    for path in (reference / "saves" / "v36-dedicated").iterdir():
        content = path.read_bytes()
        (tmp_path / path.name.removesuffix(".gz")).write_bytes(
            gzip.decompress(content) if path.suffix == ".gz" else content
        )
    save = read_save(tmp_path)
    context = save.open_world().context(save, fog="zones")
    texts = {"x": ["-222"], "z": ["-484"]}
    told, unfogged = (json.dumps(ask_json(it, "at", texts)) for it in (context, context.with_fog(None)))
    assert ("Black Forest" in told, "Black Forest" in unfogged) == (False, True)


def test_stars_are_tested_on_the_creatures_of_clear_ground(cli, reference, tmp_path):
    for path in (reference / "saves" / "v35-doghouse").glob("*.*"):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        (tmp_path / path.name.removesuffix(".gz")).write_bytes(content)
    whole, clear = (cli("stars", "--world", tmp_path, *fog, "--json").json for fog in ([], ["--fog", 400]))
    assert 0 < clear["kills"] < whole["kills"]
    assert clear["left_out"].keys() - whole["left_out"].keys() == {"under the fog or next to it"}


def test_own_things_are_known_but_not_the_ground_under_them(played):
    world, save = played
    summary, whole = (ask(world, "save", save=save, fog=fog) for fog in (32, None))
    assert [it["x"] for it in summary["portals"]] == [it["x"] for it in whole["portals"]] != []
    far = [it for it in summary["portals"] if math.dist((it["x"], it["z"]), world.stages.start) > 32]
    assert {(it["biome"], it["variants"]) for it in far} == {(None, None)}
    assert (summary["traders"], summary["variants_visited"]) == ([], []) and whole["traders"]
    assert {it.biome for it in find(world, "portals", save=save, fog=32).found if it.distance_m > 32} == {None}


def test_a_layer_says_how_far_it_is_complete(world, monkeypatch):
    monkeypatch.setattr("worldgen.questions.layer.MAX_MARKERS", 40)
    east = ExploredArea("character", np.broadcast_to(MAP_AXIS_M > 0, (2048, 2048)))
    layer = ask(world, "layer", {"name": "copper", "x": 0, "z": 0, "radius": 3000}, fog=east)
    within = find(world, "copper", origin=(0, 0), within_m=layer["covered_m"] + 1e-6).found
    assert layer["is_cut"] and [it["x"] for it in layer["found"]] == [it.x for it in within if it.x >= 6] != []


def test_an_export_holds_nothing_hidden(cli, yggdrasil):
    folder = Path(cli("export", "--seed", "Yggdrasil", "--fog", RADIUS_M, "--json").json["path"])
    start, grids = yggdrasil.stages.start, np.load(folder / "grids.npz")
    is_hidden = np.hypot(AXIS_M - start[0], AXIS_M[:, None] - start[1]) > RADIUS_M
    assert "seed" not in grids and str(yggdrasil.seed) not in str(folder) and grids["biome"][~is_hidden].any()
    assert [set(np.unique(grids[name][is_hidden])) for name in ("biome", "height", "sector")] == [{0}, {-1000}, {-1}]
    for name in ("sectors", "locations"):
        collection = json.loads((folder / f"{name}.geojson").read_text())
        points = list(positions_in(collection["features"]))
        assert collection["worldgen"]["seed"] is None and points
        assert max(math.dist(at, start) for at in points) <= RADIUS_M + 13


@pytest.fixture(scope="module")
def otherwise_beyond_the_fog(yggdrasil):
    """The same world, but for the heights and the variants under the fog."""
    world, (x, z) = World("Yggdrasil"), yggdrasil.stages.start
    stages, is_hidden = world.stages, np.hypot(AXIS_M - x, AXIS_M[:, None] - z) > RADIUS_M + 20
    stages.placer, stages.partition = yggdrasil.stages.placer, yggdrasil.stages.partition
    yggdrasil.locations()
    stages.height_grid = np.where(is_hidden, np.float32(40), yggdrasil.height_grid)
    seen = set(np.unique(yggdrasil.sector_grid[~is_hidden]).tolist())
    stages.assignments = [(variant, number) for variant, number in yggdrasil.stages.assignments if number in seen]
    return world


@pytest.mark.parametrize(("question", "texts"), [case for case in world_questions() if case[0] != "save"], ids=case_id)
def test_no_answer_depends_on_what_is_hidden(yggdrasil, otherwise_beyond_the_fog, question, texts):
    def told(world):
        try:
            return ask_json(world.context(fog=RADIUS_M), question, texts, with_blocks=True)
        except InputError as error:
            return str(error)

    assert told(yggdrasil) == told(otherwise_beyond_the_fog)


@pytest.mark.parametrize("number", range(6))
def test_no_trip_through_portals_depends_on_what_is_hidden(yggdrasil, otherwise_beyond_the_fog, number):
    points = (np.random.default_rng(number).uniform(-1300, 1300, (12, 2)).round() @ [1, 1j]).tolist()
    passages = tuple(Passage(*pair, "") for pair in zip(points[:3], points[3:6], strict=True))
    transport = Transport(points[6], passages, tuple(Boat(SHIPS["longship"], it, "saved") for it in points[7:9]))

    def planned(world):
        known = world.context(fog=RADIUS_M).known
        ways = WayFinder(known, Means(SHIPS["karve"], 2.0, 30.0, []))
        return plan_route(place_finder(known), ways, transport, Itinerary(points[9:], True, 12_000))

    assert planned(yggdrasil) == planned(otherwise_beyond_the_fog)
