"""The same request gives the same answer by command, by route and in Python."""

import dataclasses
import importlib
import json
import math
import typing

import httpx
import pytest
from asking import case_id, world_questions
from hypothesis import example, given, strategies as st

from worldgen import InputError, World, ask, find, hunt, route, sites
from worldgen.questions.requests import all_questions, arguments_in, request_in
from worldgen.questions.requests.plans import FindRequest

SEED = "HHcLC5acQt"
FIRST_CASES = list({name: (name, texts) for name, texts in reversed(world_questions()) if name != "save"}.values())


def as_json(value):
    return json.loads(json.dumps(dataclasses.asdict(value)))


@pytest.mark.slow
@pytest.mark.parametrize("fog", [None, 1200])
@pytest.mark.parametrize(("question", "texts"), FIRST_CASES, ids=case_id)
def test_every_question(cli, address, world, question, texts, fog):
    fog_parameter = {"fog": [str(fog)]} if fog else {}
    pairs = [f"{name}={value}" for name, values in texts.items() for value in values]
    by_command = cli("ask", question, *pairs, "--seed", SEED, *(["--fog", fog] if fog else []), "--json").json
    by_route = httpx.get(
        f"{address}api/{question}", params={"seed": SEED, **texts, **fog_parameter}, timeout=100
    ).json()
    in_python = ask(world, question, arguments_in(all_questions()[question], texts), fog=fog)
    assert by_command == by_route == in_python


@pytest.mark.slow
@pytest.mark.parametrize("fog", [None, 1200])
def test_the_commands_and_the_functions(cli, world, fog):
    def command(*words):
        return cli(*words, "--seed", SEED, "--from", 200, -300, *(["--fog", fog] if fog else []), "--json").json

    origin = 200, -300
    assert command("find", "copper")["found"] == as_json(find(world, "copper", origin=origin, fog=fog))["found"]
    assert command("route", 900, 900)["legs"] == as_json(route(world, 900, 900, origin=origin, fog=fog))["legs"]
    assert command("sites", "--limit", 1)["sites"] == as_json(sites(world, origin=origin, limit=1, fog=fog))["sites"]
    assert command("hunt", "boar")["places"] == list(map(as_json, hunt(world, "boar", start=origin, fog=fog))) != []


def test_reach_is_from_the_origin(cli):
    world, origin = World("Skol"), (1350, -1266)
    vein = cli("find", "silver", "--seed", "Skol", "--from", *origin, "--json").json["found"][0]
    assert (vein["reach"], world.reach(vein["x"], vein["z"])) == ("walk", "boat")
    assert route(world, vein["x"], vein["z"], origin=origin, ship=None).reachable
    temple = cli("locations", "--type", "temple", "--seed", "Skol", "--from", *origin, "--json").json["locations"][0]
    assert (temple["reach"], temple["distance_m"]) == ("boat", math.dist(origin, (temple["x"], temple["z"])))
    for row in cli("variants", "--seed", "Skol", "--from", *origin, "--json").json["placements"]:
        assert row["start_distance_m"] == math.dist(origin, row["walk_to"] or row["go_to"])
        assert not row["walkable"] or world.reach(*row["walk_to"]) == "boat"


def test_a_hunt_is_measured_from_the_temple(world):
    [temple], place = world.locations("temple"), hunt(world, "wolf", limit=1)[0]
    assert place.distance_m == math.dist((temple.x, temple.z), place.go_to) != math.hypot(*place.go_to)


@pytest.mark.parametrize("origin", [(1e6, -1e6), (0, 10_499), (-12_280, 0)])
def test_from_the_edge_of_the_world_all_needs_a_boat(world, origin):
    assert {it.reach for it in find(world, "Eikthyr", origin=origin).found} == {"boat"}


def test_a_warning_reaches_every_front_end(cli, address, caplog):
    by_command = cli("find", "Swamp", "--seed", "Skol ", "--json").json["warnings"]
    assert by_command == httpx.get(f"{address}api/find", params={"seed": "Skol ", "name": "Swamp"}).json()["warnings"]
    assert by_command == ask(World("Skol "), "find", {"name": ["Swamp"]})["warnings"] != []


@given(
    st.dictionaries(
        st.sampled_from(["name", "within", "limit", "stars", "from", "other"]),
        st.lists(st.text("0123-.,e nax", max_size=6), min_size=1, max_size=2),
    )
)
@example({"name": ["tin"], "limit": ["3"], "from": ["1, -2"]})
def test_any_query_is_read_or_refused_in_one_line(texts):
    if texts.get("from") == ["1, -2"]:
        assert request_in(FindRequest, texts) == FindRequest(("tin",), limit=3, origin=(1, -2))
    try:
        request = request_in(FindRequest, texts)
    except InputError as error:
        assert "\n" not in str(error) and "$" not in str(error)
    else:
        assert request.names == tuple(texts["name"]) and "other" not in texts
        assert request.limit == (float(texts["limit"][0]) if "limit" in texts else None)


@pytest.mark.parametrize("question", ["search", "new", "stability"])
def test_a_question_without_a_route_cannot_be_asked_by_name(cli, question):
    assert cli("ask", question, "--seed", SEED).refused("unknown question")


@pytest.mark.parametrize("question", sorted(set(all_questions()) - {"seed"}))
def test_the_words_are_written_for_the_result_that_a_question_gives(question):
    """`ask` joins the two by name, which mypy cannot follow. It checks each against these annotations."""
    answer = importlib.import_module(f"worldgen.questions.{question}").answer
    describe = importlib.import_module(f"worldgen.text.{question}").describe
    request, result = typing.get_args(typing.get_type_hints(describe)["answer"])
    given = answer if isinstance(answer, type) else typing.get_type_hints(answer)["return"]
    assert given == result or issubclass(given, result)
    assert issubclass(all_questions()[question], request)


def test_python_takes_a_routes_parameters_as_texts_too(world):
    assert ask(world, "find", {"name": "Eikthyr", "limit": "1"}) == ask(
        world, "find", {"name": ["Eikthyr"], "limit": 1}
    )
    assert ask(world, "sites", {"weight": ["harbour=5"], "limit": 1}, fog=500)["weights"]["harbour"] == 5
    assert ask(world, "spawns", {"x": 0, "z": 0, "days": 1, "kill_after": "inf"})["kill_after_s"] is None


def test_a_typed_origin_is_never_misread(cli):
    assert cli("find", "Eikthyr", "--from=-100", -200, "--seed", SEED, "--json").json["origin"] == [-100, -200]
    assert cli("find", "Eikthyr", "--from", "1,200", "--seed", SEED).refused("has a comma")
    assert cli("route", "300,5", "--seed", SEED).refused("has a comma")
