import io
import json
import re
import socket
from importlib import resources
from urllib.parse import urlencode

import httpx
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image

from worldgen import seed_to_int
from worldgen.game.view import View
from worldgen.render.map.relief import draw_relief
from worldgen.web.tiles import tile_style

SEED = "HHcLC5acQt"


@pytest.fixture(scope="module")
def web(address):
    with httpx.Client(base_url=address, timeout=180, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(
    ("route", "command"),
    [
        ("variants", "variants"),
        (f"variants?seed={SEED}", f"variants --seed {SEED}"),
        (
            f"at?seed={SEED}&x=-1308&z=-2100&combat=hard&defeated=all",
            f"at --seed {SEED} -1308 -2100 --combat hard --defeated all",
        ),
        (
            "locations?seed_int=7&worldgen_version=1&type=Haldor",
            "locations --seed-int 7 --worldgen-version 1 --type Haldor",
        ),
        (f"hunt?seed={SEED}&creature=wolf&stars=2&limit=2", f"hunt wolf --seed {SEED} --stars 2 --limit 2"),
    ],
)
def test_routes_give_the_commands_records(web, cli, route, command):
    assert web.get(f"/api/{route}").json() == cli(*command.split(), "--json").json


def test_worlds_listed_and_uploaded(web, cli, served_saves):
    assert web.get("/api/worlds").json() == cli("worlds", "--save-dir", served_saves, "--json").json
    uploaded = web.post("/api/world-file", content=next(served_saves.rglob("_main.0.fwl2")).read_bytes()).json()
    assert (uploaded["name"], uploaded["seed"]["text"], uploaded["path"]) == ("Midgard", "Yggdrasil", None)
    assert "not a usable world file" in web.post("/api/world-file", content=b"hello").json()["error"]
    assert web.post("/api/world-file", content=bytes(4_000_001)).status_code == 413
    assert web.post("/api/world-file", content=(bytes(100_000) for _ in range(41))).status_code == 413


@pytest.mark.parametrize(("zoom", "column", "row", "centre"), [(1, 0, 0, (0, 0)), (7, 58, 71, (-1280, -2048))])
def test_four_tiles_equal_one_picture(web, world, zoom, column, row, centre):
    def tile(east, south):
        content = web.get(f"/tiles/{zoom}/{column + east}/{row + south}.png?seed={SEED}").content
        return np.asarray(Image.open(io.BytesIO(content)))

    joined = np.vstack([np.hstack([tile(east, south) for east in (0, 1)]) for south in (0, 1)])
    whole = draw_relief(world.stages, View(centre, 2 ** (15 - zoom), 512), tile_style("biomes"))
    assert np.array_equal(joined, whole[..., :3])


@pytest.mark.parametrize("text", ["a+b", "<b>x</b>", "🐺", "abc ", "", "123", "a&b=c#%"])
def test_seed_texts_arrive_unchanged(web, text):
    assert web.get("/api/seed", params={"seed": text}).json()["seed"] == {
        "text": text,
        "int": seed_to_int(text),
        "worldgen_version": 2,
    }


def test_an_empty_text_is_doubted_and_its_integer_is_not(web):
    assert [len(web.get(f"/api/seed?{given}").json()["warnings"]) for given in ("seed=", "seed_int=0")] == [1, 0]


@pytest.mark.parametrize(
    ("route", "word"),
    [
        ("/api/at?seed=a&x=1", "z is missing"),
        ("/api/at?seed=a&x=1,5&z=0", "decimal point"),
        ("/api/sites?seed=a&weight=harbour", "weight is written NAME=VALUE, not 'harbour'"),
        ("/api/at?seed=a&x=1e999&z=0", "x must be"),
        ("/api/at?seed=a&x=0&z=0&combat=brutal", "combat"),
        ("/api/seed?seed=a&seed_int=1", "either"),
        ("/api/seed?seed=a&seed=b", "more than once"),
        ("/api/seed?seed=%ff", "UTF-8"),
        ("/api/seed?seed_int=2147483648", "seed integer"),
        ("/api/variants?world=saves/Midgard", "unknown parameter"),
        ("/api/hunt?seed=a&creature=wlof", "Wolf"),
        ("/api/map.png?seed=a&size=9000", "size"),
        ("/tiles/8/0/0.png?seed=a", "zoom"),
        ("/tiles/1/2/0.png?seed=a", "column"),
        ("/tiles/0/0/0.png?seed=a&worldgen_version=3", "world-gen version"),
        ("/vendor/..%2f..%2fapp.py", "Not Found"),
    ],
)
def test_bad_requests(web, route, word):
    response = web.get(route)
    assert 400 <= response.status_code < 500
    assert word in response.json()["error"]


NAMES = st.sampled_from(["seed_int", "worldgen_version", "x", "z", "combat", "world_level", "defeated"])


@settings(max_examples=150)
@given(st.lists(st.tuples(NAMES, st.text("-+.e0129 naif_٣\0", max_size=6)), max_size=3))
def test_no_parameter_crashes_a_route(web, changes):
    response = web.get("/api/at?" + urlencode({"seed": SEED, "x": 0, "z": 0} | dict(changes)))
    assert (response.status_code, "error" in response.json()) in ((200, False), (400, True))


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.org"},
        {"host": "127.0.0.1.example.org:8470"},
        {"origin": "http://example.org"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_other_sites_are_refused(web, address, headers):
    assert web.get("/api/worlds", headers=headers).status_code == (400 if "host" in map(str.lower, headers) else 403)
    assert web.get("/api/worlds", headers={"origin": address.rstrip("/")}).status_code == 200


def test_a_search_streams_the_commands_hits(web, cli):
    want = "Fortress Mountain within 3000"
    lines = [json.loads(line) for line in web.post("/api/search", params={"want": want, "limit": 2}).text.splitlines()]
    expected = cli("search", "--want", want, "--limit", 2, "--json").json
    assert [line["hit"] for line in lines if line.get("hit")] == expected["hits"]
    assert (lines[0], lines[-1]) == ({"query": expected["query"], "warnings": []}, {"ended": "done"})
    assert "no world can" in web.post("/api/search", params={"want": "Fortress Mountain within 5"}).json()["error"]


def test_a_search_stops_when_its_listener_leaves(web, address):
    psutil = pytest.importorskip("psutil")

    def searchers():
        servers = [child for child in psutil.Process().children() if "serve" in child.cmdline()]  # Not the browser.
        return [child for server in servers for child in server.children(recursive=True) if child.is_running()]

    with web.stream("POST", "/api/search", params={"want": "Fortress Mountain within 2001 count 2"}) as response:
        lines = response.iter_lines()
        assert "query" in next(lines)
        running = searchers()
    assert running
    assert psutil.wait_procs(running, timeout=30)[1] == []


def test_an_uploaded_zip(web):
    assert "not a usable world file" in web.post("/api/world-file", content=b"PK\3\4 and so on").json()["error"]


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli("serve", "--port", taken.getsockname()[1], "--no-browser").refused("in use", "--port")


def test_one_script_knows_where_data_comes_from():
    static = resources.files("worldgen.web") / "static"
    scripts = [*static.glob("map/*.js"), *static.glob("tools/*.js")]
    asking = [file.name for file in scripts if re.search(r"fetch\(|/api/|/tiles/", file.read_text(encoding="utf-8"))]
    assert asking == ["api.js"]
