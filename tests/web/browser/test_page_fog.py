"""A played world opens under fog, and only the player lifts it. In a real browser."""

import re
import subprocess
import sys

import pytest
from browsing import drop, find, marker, settle, state_of
from playwright.sync_api import expect
from save_writer import character, explored_cells, record, village

import worldgen

pytestmark = pytest.mark.slow
SEED = "HHcLC5acQt"
_AROUND_THE_TEMPLE = explored_cells((-300, 300, 100))
RAGNA = character({7: (_AROUND_THE_TEMPLE, _AROUND_THE_TEMPLE)})
# The static site asks its workers instead of a server.
_LOG_WORKERS = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    console.debug(JSON.stringify(message));
    post.call(this, message);
  };
  void 0;
}"""


def watched(page):
    """Return a list that gathers the requests which could show the village's land without fog."""
    unfogged = []

    def note(text):
        if SEED in text and "fog=none" in text:
            unfogged.append(text)

    page.on("request", lambda request: note(request.url))
    page.on("console", lambda message: note(message.text))
    page.add_init_script(_LOG_WORKERS)
    page.evaluate(_LOG_WORKERS)
    return unfogged


@pytest.fixture
def page(browse, address, open_village):
    """The village. Until `unfogged` is cleared, nothing may be asked about it without fog."""
    page = browse(f"{address}#seed=Yggdrasil&tab=world")
    page.unfogged = watched(page)
    open_village(page)
    is_under_fog(page, "cartography tables")
    yield page
    assert page.unfogged == []


@pytest.fixture
def old_files(tmp_path):
    path = village(36).write(tmp_path, 36)
    return {"W.fwl": path.read_bytes(), "W.db": path.with_suffix(".db").read_bytes()}


def is_under_fog(page, words):
    expect(page.locator("#fog-line")).to_contain_text(words)
    settle(page)
    expect(page.locator("#fog")).to_be_checked()
    expect(page.locator(".leaflet-tile").first).to_be_visible()


def is_covered(page, words):
    expect(page.locator("#cover")).to_contain_text(words)
    expect(page.locator(".leaflet-tile, .variant, #map .place")).to_have_count(0)
    page.click("#share")
    expect(page.locator("#share-form [value=radius]")).to_be_checked()
    page.click("#share-close")


def show_all(page):
    assert page.unfogged == []
    page.get_by_role("button", name="Show all").click()
    expect(page.locator("#variant-list")).to_contain_text("Wolf Mountain")
    settle(page)
    assert page.unfogged


def test_one_click_shows_all_and_back_brings_the_fog_again(page):
    show_all(page)
    page.reload()
    expect(marker(page, "Eikthyr")).to_have_count(1)
    page.go_back()
    is_under_fog(page, "cartography tables")
    page.unfogged.clear()


def test_back_does_not_lift_the_fog(page):
    show_all(page)
    page.check("#fog")
    is_under_fog(page, "cartography tables")
    page.unfogged.clear()
    page.go_back()
    expect(page).to_have_url(re.compile("fog=explored"))
    page.reload()
    is_under_fog(page, "cartography tables")


def test_back_to_the_same_seed_without_its_save_is_covered(browse, address, open_village):
    page = browse(f"{address}#seed={SEED}&tab=world")
    open_village(page)
    is_under_fog(page, "cartography tables")
    page.go_back()
    is_covered(page, "needs a played world")


def test_an_older_address_opens_under_fog(page, browse):
    for ending in ("&fog=1", ""):
        is_under_fog(browse(page.url.replace("&fog=explored", "") + ending), "cartography tables")


def test_a_record_alone_is_covered_and_a_character_clears_it(page):
    drop(page, {"W.fwl": record(SEED, 36)})
    is_covered(page, "character")
    drop(page, {"Ragna.fch": RAGNA})
    is_under_fog(page, "the character")


def test_the_record_of_a_world_that_was_never_played_keeps_the_fog(page, tmp_path):
    drop(page, {"W.fwl2": worldgen.create_world("W", SEED, tmp_path).path.read_bytes()})
    is_covered(page, "character")


def test_a_damaged_save_is_covered_until_the_player_shows_all(page, old_files):
    drop(page, old_files | {"W.db": old_files["W.db"][:99]})
    is_covered(page, "W.db")
    show_all(page)
    page.unfogged.clear()


def test_a_save_that_is_gone_is_covered(page, address):
    page.goto(f"{address}#seed={SEED}&save=gone")
    is_covered(page, "no longer holds this save")


def test_a_character_gives_its_fog_and_world_keeps_to_it(page):
    drop(page, {"Ragna.fch": RAGNA})
    is_under_fog(page, "the character")
    expect(page.locator("#save-contents")).to_contain_text("Portals: 3")
    find(page, "portals")
    expect(page.locator("#find-results li")).to_have_count(3)
    expect(page.locator("#find-results li").last).to_contain_text("reach unknown")
    page.locator("#find-results li button").last.click()  # It stands on a Wolf Mountain.
    expect(page.locator("#details")).to_contain_text("lies under the fog")
    shown = page.locator("#save-contents, #find-results, #details, #variant-list").all_text_contents()
    assert not [name for name in ("Haldor", "Hildir", "Mountain") if name in "".join(shown)]


@pytest.mark.served_only
def test_a_character_that_is_dropped_on_a_listed_world(browse, address):
    page = browse(f"{address}#seed=Yggdrasil&tab=world")
    drop(page, {"Ragna.fch": RAGNA}, page.get_by_role("button", name="Village"))
    is_under_fog(page, "the character")


def test_share_offers_what_is_clear_and_a_route_is_unknown_beyond_it(page):
    page.click("#share")
    expect(page.get_by_label("Only what the cartography tables show")).to_be_checked()
    page.goto(f"{page.url.replace('tab=world', 'tab=find')}&to=3000,-2500")
    expect(page.locator("#route-answer")).to_contain_text("Through fog")
    expect(page.locator("#route-answer .row")).to_contain_text("unknown")


@pytest.mark.parametrize(
    ("options", "fog", "words"),
    [
        (["--seed", SEED, "--fog", "1000"], "1000", "1 km around the start"),
        (["--seed", SEED, "--character", "Ragna.fch"], "explored", "the character"),
        (["--world", "Village", "--fog", "zones"], "zones", "generated zones"),
    ],
)
def test_the_server_starts_with_a_fog(browse, served_saves, tmp_path, options, fog, words):
    (tmp_path / "Ragna.fch").write_bytes(RAGNA)
    command = [sys.executable, "-m", "worldgen", "serve", "--no-browser", "--port", "0", "--save-dir", served_saves]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True, cwd=tmp_path) as server:
        try:
            page = browse(server.stdout.readline().split()[-1])
            is_under_fog(page, words)
            page.unfogged = watched(page)
            show_all(page)
            page.check("#fog")
            is_under_fog(page, words)
            assert state_of(page)["fog"] == fog
            page.goto("about:blank")
        finally:
            server.terminate()
