"""The questions about a building, by command and by route."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from worldgen import check_stability, dispatch
from worldgen.building.blueprint import building_in
from worldgen.context.context import Context
from worldgen.web.building_routes import BuildingCache

FAULTS = Path(__file__).with_name("faults")
SEED = "HHcLC5acQt"
ONLY_ONE_FRONT_END = {"path", "blueprint", "blocks", "key", "may_fall", "file_name"}


@pytest.fixture
def web(address):
    with httpx.Client(base_url=f"{address}api/", timeout=100) as client:
        yield client


def dropped(web, path):
    return web.post("blueprint", params={"name": path.name}, content=path.read_bytes()).json()["key"]


def shared_fields(document):
    return {name: value for name, value in document.items() if name not in ONLY_ONE_FRONT_END}


@pytest.mark.slow
@pytest.mark.parametrize("source", ["file", "base", "site"])
@pytest.mark.parametrize(
    ("words", "parameters"),
    [
        (["stability", "--timeline"], {"look": "stability", "timeline": 1}),
        (["stability", "--repair", "mended.blueprint", "--force"], {"look": "repair"}),
        (["cost"], {"look": "cost"}),
        (["fire", "--fire-hazards", "--runs", 20], {"look": "fire", "hazards": 1, "runs": 20}),
    ],
)
def test_the_command_and_the_route_agree(cli, web, served_saves, words, parameters, source):
    if source == "base":
        key = next(world["key"] for world in web.get("stored").json()["worlds"] if world["name"] == "Village")
        options = "--world", served_saves / "Village", "--base", -306, 312
        query = {"seed": SEED, "save": key, "base": [-306, 312]}
    elif source == "site" and words != ["cost"]:
        options = "example", "--seed", SEED, "--site", -320, 320, "--fog", 500
        query = {"file": "example", "seed": SEED, "site": [-320, 320], "fog": 500}
    else:
        options = [FAULTS / "future_section.blueprint"]
        query = {"file": dropped(web, options[0])}
    by_route = web.get("building", params=parameters | query).json()
    assert shared_fields(cli(*words, *options, "--json").json) == shared_fields(by_route)
    assert by_route["blocks"][0]["text"] in " ".join(cli(*words, *options).out.split())


def test_the_page_words_a_hint_in_its_own_terms(web):
    answer = web.get("building", params={"file": dropped(web, FAULTS / "stone_on_stilts.blueprint")}).json()
    assert (answer["falling"], answer["may_fall"]) == (0, True)
    assert "set the ground to 0." in str(answer["blocks"]) and "--" not in str(answer["blocks"])


def test_the_pages_copy_has_the_name_of_its_file(web):
    query = {"file": dropped(web, FAULTS / "pier.blueprint"), "ground": -4, "look": "repair"}
    copy = building_in(web.get("mended", params=query).content, "a.blueprint")
    assert web.get("building", params=query).json()["file_name"] == f"{copy.name}.blueprint" == "mended_pier.blueprint"
    assert (check_stability(copy).ground_y, check_stability(copy).stands) == (-4, True)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"file": "gone"}, "drop it again"),
        ({"file": "example", "look": "find"}, "look"),
        ({"file": "example", "look": "fire", "progress": 1}, "progress"),
        ({"base": 1}, "base"),
        ({"base": [1, 2]}, "needs a played world"),
    ],
)
def test_the_route_refuses(web, query, words):
    response = web.get("building", params=query)
    assert (response.status_code, words in response.json()["error"]) == (400, True)


def test_an_answer_is_worked_out_once(monkeypatch):
    cache, requests = BuildingCache(), []
    monkeypatch.setattr(dispatch, "ask", lambda context, request: requests.append(request))
    for ground in "001":
        cache.answer(Context(), {"file": ["example"], "ground": [ground]})
    assert [request.ground for request in requests] == [0, 1]


@pytest.mark.parametrize("command", ["stability", "fire"])
def test_a_site_must_be_clear_of_the_fog(cli, world, command):
    x, z = world.stages.start
    options = "example", "--seed", SEED, "--fog", 300, "--json"
    assert cli(command, *options, "--site", x, z).json["fog"]["source"] == "radius"
    assert cli(command, *options, "--site", x + 2000, z).refused("under the fog")
    assert cli(command, *options, "--site", x + 275, z).refused("around the site lies under the fog")
    assert cli(command, "example", "--fog", 300).refused("--site")


def test_no_warning_precedes_a_refusal(cli):
    path = FAULTS / "future_section.blueprint"
    assert len(cli("stability", path, "--ground", 99, "--json").err.splitlines()) == 2
    assert cli("stability", path, "--ground", 99, "--explain", 9999).refused("holds no piece")


@pytest.mark.parametrize("words", ["cost example", "fire example --wind 2", "stability example --site 0 0"])
def test_a_cost_and_a_refusal_load_no_kernel(words):
    program = f"import sys, worldgen.cli as cli; cli.run({words.split()}); sys.exit('llvmlite' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
