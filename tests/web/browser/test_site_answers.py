"""The static site gives the desktop's answers. Both are asked through the same routes."""

import base64
import io
import json
import re
from pathlib import Path

import httpx
import numpy as np
import pytest
from asking import world_questions
from browsing import script_address
from PIL import Image

from worldgen.building.blueprint import example_bytes
from worldgen.questions.requests import all_questions

pytestmark = pytest.mark.slow

SEED = {"seed": "HHcLC5acQt"}
WITHOUT_A_WORLD = [("seed", {"seed": "🐺 a+b"}), ("presets", {}), ("variant_table", {}), ("variants", {})]
SEARCHES = [
    {"want": "Fortress Mountain within 2500", "avoid": "Dark Meadows within 1500"},
    {"want": "Hut Swamp within 2500 of Dark Meadows", "worldgen_version": 1},
    {"want": "Sunken Crypts within 3000 of start count 3 together 400"},
    {"want": ["start island area 300", "The Elder within 3000 walkable"]},
]
_RANDOM_NAME = re.compile(rb"dropped-[0-9a-f]{12}")
_CALL = """async ([script, url, files]) => {
  const form = new FormData();
  for (const [name, text] of files) form.append("file", new File([Uint8Array.fromBase64(text)], name));
  const body = url.startsWith("/api/blueprint") ? form.get("file") : files.length ? form : undefined;
  const response = await (await import(script)).call(url, { body });
  return [response.status, new Uint8Array(await response.arrayBuffer()).toBase64()];
}"""


def assert_alike(one, other, where):
    """Numbers may differ from the ninth digit on, as sines and logarithms do between C libraries."""
    if isinstance(one, dict):
        assert one.keys() == other.keys(), where
        for key in one:
            if key == "png" and one[key]:
                assert_same_pixels(base64.b64decode(one[key]), base64.b64decode(other[key]), where)
            else:
                assert_alike(one[key], other[key], f"{where}.{key}")
    elif isinstance(one, list):
        assert len(one) == len(other), where
        for index, pair in enumerate(zip(one, other, strict=True)):
            assert_alike(*pair, f"{where}[{index}]")
    else:
        assert one == (pytest.approx(other, rel=1e-9, abs=1e-9) if isinstance(other, float) else other), where


def assert_same_pixels(one, other, where):
    assert np.array_equal(*(Image.open(io.BytesIO(content)) for content in (one, other))), where


class Both:
    """Asks the site and the server."""

    def __init__(self, page, client):
        self.page, self.client, self.script = page, client, script_address(page, "connection.js")

    def in_site(self, path, parameters, files=None):
        encoded = [[name, base64.b64encode(content).decode()] for name, content in (files or {}).items()]
        status, text = self.page.evaluate(_CALL, [self.script, f"{path}?{httpx.QueryParams(parameters)}", encoded])
        return status, base64.b64decode(text)

    def compare(self, path, parameters, keys=({}, {})):
        """Return the status that both give. `keys` are the parameters that name an upload in each."""
        status, content = self.in_site(path, parameters | keys[0])
        served, where = self.client.get(path, params=parameters | keys[1]), f"{path} {parameters}"
        assert status == served.status_code, (where, content)
        if served.headers["content-type"] == "application/json":
            one, other = (json.loads(_RANDOM_NAME.sub(b"dropped", it)) for it in (content, served.content))
            assert_alike(one, other, where)
        elif served.headers["content-type"] == "image/png":
            assert_same_pixels(content, served.content, where)
        else:
            assert content == served.content, where
        return status


@pytest.fixture
def both(browse, site_address, served_address):
    with httpx.Client(base_url=served_address, timeout=180) as client:
        yield Both(browse(f"{site_address}#seed={SEED['seed']}"), client)


def test_selftest_passes_in_webassembly(both):
    answer = json.loads(both.in_site("/api/selftest", {})[1])
    assert (answer["passed"], answer["processor"]) == (True, "wasm32")
    assert len(answer["checks"]) > 3


def test_every_question(both):
    cases = [*((name, SEED | case) for name, case in world_questions()), *WITHOUT_A_WORLD]
    answered = {name for name, case in cases if both.compare(f"/api/{name}", case | {"blocks": 1}) == 200}
    assert answered == {name for name, request in all_questions().items() if request.is_served} - {"save"}
    for tile in ("2/1/1", "7/63/64"):
        for more in ({"layer": "height"}, {"fog": "100"}):
            assert both.compare(f"/tiles/{tile}.png", SEED | more) == 200
    assert both.compare("/api/forecast-picture", SEED | {"biome": "Ocean", "day": 6}) == 200
    assert both.compare("/api/waypoints", SEED | {"of": "route", "x": -1308, "z": -2100, "via": "Eikthyr"}) == 200
    assert both.compare("/api/card", SEED | {"preset": "boss-rush"}) == 200


def test_routes_that_are_searched_again_around_shoals_and_streams(both):
    world = {"seed_int": 2**31 - 1, "worldgen_version": 0}
    for x, z in [(100, 100), *np.random.default_rng(0).integers(-1500, 1500, (8, 2)).tolist()]:
        assert both.compare("/api/route", world | {"x": x, "z": z}) == 200


def test_every_question_about_a_save_under_fog(both, served_saves):
    files = {path.name: path.read_bytes() for path in (served_saves / "Village").iterdir()}
    addresses = (
        json.loads(both.in_site("/api/world", {}, files)[1]),
        both.client.post("/api/world", files=[("file", it) for it in files.items()]).json(),
    )
    keys, world = [{"save": address["save"]} for address in addresses], SEED | {"fog": "explored", "blocks": 1}
    answered = {name for name, case in world_questions() if both.compare(f"/api/{name}", world | case, keys) == 200}
    assert answered >= {"save", "find", "route", "sites", "at", "variants"}
    trip = {"name": "Bonemass", "via": ["-1320,-2140", "Eikthyr"], "any_order": 1, "fog": "none"}
    assert both.compare("/api/route", world | trip, keys) == 200
    for asked in ({"name": "chests"}, {"holding": "wood"}, {"name": "pins"}, {"name": "tin", "from": "Secret tag"}):
        assert both.compare("/api/find", world | asked | {"fog": "none"}, keys) == 200
    assert both.compare("/api/share-holdings", world | {"blocks": [], "with": ["portals", "pins"]}, keys) == 200
    for look in ("stability", "cost", "fire"):
        assert both.compare("/api/building", SEED | {"base": [-308, 312], "look": look}, keys) == 200


def test_every_question_about_a_blueprint(both):
    # Its name is in Windows-1252.
    content, name = (
        b"#Name:H\xf6hle am gro\xdfen Flu\xdf\n" + example_bytes().partition(b"\n")[2],
        {"name": "a.blueprint"},
    )
    key = both.client.post("/api/blueprint", params=name, content=content).json()["key"]
    assert json.loads(both.in_site("/api/blueprint", name, {"a.blueprint": content})[1])["key"] == key
    for look in ({"look": "stability"}, {"look": "repair"}, {"look": "cost"}, {"look": "fire", "hazards": 1}):
        for path, more in (
            ("building", {}),
            ("building-picture", {}),
            ("building-picture", {"width": 300, "height": 200}),
        ):
            assert both.compare(f"/api/{path}", {"file": key} | look | more) == 200
    assert both.compare("/api/mended", {"file": key}) == 200
    hall, name = (Path(__file__).parents[2] / "building/faults/hall.blueprint").read_bytes(), {"name": "b.blueprint"}
    both.in_site("/api/blueprint", name, {"b.blueprint": hall})
    repair = {"file": both.client.post("/api/blueprint", params=name, content=hall).json()["key"], "look": "repair"}
    assert both.compare("/api/building", repair | {"ground": 0}) == 200
    assert both.compare("/api/building-picture", repair | {"plan": 1, "width": 400, "height": 400}) == 200


def test_searches_find_the_same_seeds(both):
    both.page.evaluate("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 })")  # So, two workers.
    for conditions in SEARCHES:
        parameters = conditions | {"start": 77, "limit": 3}
        contents = (
            both.in_site("/api/search", parameters)[1],
            both.client.post("/api/search", params=parameters).content,
        )
        in_site, served = ([json.loads(line) for line in content.splitlines()] for content in contents)
        hits = [
            [[it["hit"], it["reasons"], it["scanned"]] for it in lines if it.get("hit")] for lines in (in_site, served)
        ]
        assert (in_site[0], in_site[-1], len(hits[0])) == (served[0], {"ended": "done"}, 3)
        assert_alike(*hits, conditions)
