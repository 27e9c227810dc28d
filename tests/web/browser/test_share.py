"""The shared file: what it holds, and what it says from `file://` with the network off."""

import base64
import io
import json
import math
import re
from importlib import resources
from pathlib import Path

import numpy as np
import pytest
from browsing import downloaded, marker
from PIL import Image
from playwright.sync_api import expect
from save_writer import ACCOUNT, PLAYER_ID, village
from scipy.ndimage import maximum_filter, minimum_filter
from shared_files import all_text_of, contents_of

import worldgen
from worldgen import dispatch
from worldgen.context.context import Context
from worldgen.game.coordinates import AXIS_M
from worldgen.render import palette
from worldgen.text import words
from worldgen.web.tiles import tile_view

pytestmark = pytest.mark.slow
_TILE = r'"\d+/\d+/\d+":"([^"]+)"'
HARD = worldgen.SpawnSettings("hard", 0, ["Eikthyr"])
ASK = """async (points) => {
  const { get } = await import("api.js");
  return Promise.all(points.map(([x, z]) => get("at", [{ x, z }])));
}"""


@pytest.fixture(scope="module")
def whole(world, tmp_path_factory):
    path = tmp_path_factory.mktemp("shared") / "whole.html"
    worldgen.share(world, path, settings=HARD)
    return path


def well_inside(world, count):
    """Return points 24 m or more from their sector's border: half of them in variants, and some near the centre."""
    grid, random = world.sector_grid, np.random.default_rng(17)
    away_m = np.hypot(AXIS_M, AXIS_M[:, None])
    inner = (minimum_filter(grid, 5) == maximum_filter(grid, 5)) & (away_m < 10400)
    kinds = np.isin(grid, list(world.stages.variants_by_sector)), world.height_grid > 30, away_m < 2500
    cells = np.vstack(
        [random.choice(np.argwhere(inner & kind), n * count // 4) for kind, n in zip(kinds, (2, 1, 1), strict=True)]
    )
    return (AXIS_M[cells[:, ::-1]] + random.integers(0, 120, cells.shape) / 10).round(1).tolist()


def lines_of(blocks):
    return [line for block in blocks for line in block.get("rows") or [block["text"]]]


def assert_same_clicks(page, context, points):
    """The file leaves out only what differs from metre to metre."""
    left_out = "Position", "Height", "Reach"
    notes = "Distances are from", "A swim's figure", "Reach is unknown"
    for (x, z), told in zip(points, page.evaluate(ASK, points), strict=True):
        query = {"x": [str(x)], "z": [str(z)], "nearest": ["0"]}
        at = json.loads(json.dumps(dispatch.ask_json(context, "at", query, with_blocks=True)))
        assert told.get("under_fog", False) == at["under_fog"], (x, z)
        if not at["under_fog"]:
            blocks = [it for it in at["blocks"] if it.get("rows", [[""]])[0][0] not in ("Nearby", "Nearest")]
            lines = [it for it in lines_of(blocks) if it[0] not in left_out and not str(it).startswith(notes)]
            lines[0][1] = at["biome"]  # Without the border of a sector.
            assert (lines_of(told["blocks"])[1:], told["variants"]) == (lines, at["variants"]), (x, z)


def test_its_answers_are_those_of_at(browse, whole, world):
    assert whole.stat().st_size < 8e6
    context = Context(world.stages.seed, open_stages=lambda *_: world.stages).with_settings(HARD)
    assert_same_clicks(browse(whole.as_uri(), offline=True), context, well_inside(world, 400))


def test_it_lists_pans_zooms_and_answers_a_click_on_a_phone(browse, whole, cli):
    page = browse(whole.as_uri(), width=390, height=800, offline=True)
    expect(marker(page, "Start temple")).to_be_visible()
    expect(page.locator(".variant", has_text="Dark Meadows")).to_contain_text("Blocks weather: clear sky, light rain")
    page.get_by_role("button", name="Wolf Mountain").first.click()
    page.keyboard.press("Escape")
    before = page.url
    page.press("#map", "+")
    expect(page).not_to_have_url(before)
    page.click("#map")
    expect(page.locator("#details h3")).to_have_text("Wolf Mountain")
    x, z = re.search(r"point=([^,]+),([^&]+)", page.url).groups()
    at = cli("at", "--seed", "HHcLC5acQt", x, z, "--combat", "hard", "--defeated", "Eikthyr", "--json").json
    wolves = next(spawn for spawn in at["spawns"] if spawn["source"] == "Wolf Mountain")
    odds = "".join(map(words.odds, wolves["star_odds"][1:]))
    expect(page.locator("#details tbody", has_text="from Wolf Mountain").first).to_contain_text(odds)
    assert Image.open(downloaded(page, page.locator("#save"))[1]).width == page.locator("#map").bounding_box()["width"]


def test_what_fog_hides_is_absent(cli, world, browse):
    path = cli("share", "--seed", "HHcLC5acQt", "--fog", 1750, "--json").json["path"]
    path, start = Path(path).resolve(), world.stages.start
    contents, text = contents_of(path), all_text_of(path) + path.name
    assert "HHcLC5acQt" not in text and "298112588" not in text and worldgen.seed_to_text(298112588) not in text
    near = {own.variant for own in worldgen.variants_near(world, *start) if own.distance_m < 1762}
    assert {variant.name for variant in world.variant_table if f'"name":"{variant.name}"' in text} <= near
    assert {"Menhir", "Smalltree Meadows"} <= {rule["name"] for rule in contents["variants"]["variants"]}
    assert not any(
        variant.name in text for variant in world.variant_table if " " in variant.name and variant.name not in near
    )
    seen = [[own.x, own.z] for own in world.locations("landmarks") if math.dist(start, (own.x, own.z)) <= 1750]
    assert [[own["x"], own["z"]] for own in contents["locations"]["locations"]] == seen
    corners = [corner for sector in contents["outlines"]["sectors"] for ring in sector["rings"] for corner in ring]
    assert 1740 < max(math.dist(start, corner) for corner in corners) < 1760
    for name, packed in contents["tiles"].items():
        view = tile_view(*map(int, name.split("/")))
        away_m = np.hypot(view.xs(0, 256) - start[0], view.zs(0, 256)[:, None] - start[1])
        hidden = np.asarray(Image.open(io.BytesIO(base64.b64decode(packed))), int)[
            away_m > 1750 + 16 * view.metres_per_px
        ]
        assert abs(hidden - palette.FOG).max(initial=0) <= 8
    page = browse(path.as_uri(), offline=True)
    points = [
        (start[0] + metres * math.cos(turn), start[1] + metres * math.sin(turn))
        for metres in (1730, 1770)
        for turn in range(20)
    ]
    assert [bool(told.get("under_fog")) for told in page.evaluate(ASK, points)] == [False] * 20 + [True] * 20
    near_start = [point for point in well_inside(world, 1200) if math.dist(start, point) < 1900]
    assert_same_clicks(page, Context(world.stages.seed, open_stages=lambda *_: world.stages).with_fog(1750), near_start)


def test_of_a_save_it_holds_no_name_tag_or_id(cli, tmp_path):
    folder = village().write(tmp_path, name="Hidden Valley")
    assert cli("share", "--world", folder, "--fog", "explored", "--show-seed", "-o", "a.html").status == 0
    text = all_text_of(tmp_path / "a.html")
    assert "HHcLC5acQt" in text
    for secret in ("Hidden Valley", "Midgard", "Secret", "Ragna", "Fenris", ACCOUNT, str(PLAYER_ID), str(tmp_path)):
        assert secret not in text
    [temple] = contents_of(tmp_path / "a.html")["locations"]["locations"]
    assert (temple["name"], temple["x"], temple["z"]) == ("Start temple", -315, 316)


def test_a_seed_stays_text(browse, tmp_path):
    text = "</script><b>x</head></body>"
    worldgen.share(worldgen.World(text), tmp_path / "odd.html", fog=100, show_seed=True)
    expect(browse((tmp_path / "odd.html").as_uri(), offline=True).locator("#world-name .typed")).to_have_text(text)


def test_the_button_saves_what_the_command_writes(page, front_end, world, tmp_path):
    page.click("#share")
    page.press("#share-radius", "ControlOrMeta+a")
    page.keyboard.type("300")
    name, path = downloaded(page, page.locator("#share-write"))
    worldgen.share(world, tmp_path / "own.html", fog=300)
    assert name == "map.html"
    saved, own = (file.read_text(encoding="utf-8") for file in (path, tmp_path / "own.html"))
    if front_end == "site":  # There the browser encodes the tiles.
        tiles, own_tiles = (re.findall(_TILE, text) for text in (saved, own))
        for pair in zip(tiles, own_tiles, strict=True):
            one, other = (np.asarray(Image.open(io.BytesIO(base64.b64decode(it))).convert("RGB"), int) for it in pair)
            assert abs(one - other).mean() < 3
        saved, own = (re.sub(_TILE, "", text) for text in (saved, own))
    assert saved == own


def test_it_is_made_of_the_pages_own_scripts(whole):
    text = all_text_of(whole)
    for file in (resources.files("worldgen.web") / "static" / "map").iterdir():
        body = file.read_text(encoding="utf-8").rpartition('.js";\n')[2]
        assert (body in text) == (file.name != "api.js")
    assert "fetch(" not in text


def test_bad_input(cli):
    assert cli("share", "--seed", "a", "-o", "a.png").refused(".html")
    assert cli("share", "--seed", "a", "--fog", "explored").refused("--world")
    assert cli("share", "--seed", "a", "--fog", "5").refused("radius")
