"""Pins, chests and what Share can add, in a real browser."""

import json

import pytest
from browsing import downloaded, drop, find, marker, open_seed, settle, state_of, tab
from playwright.sync_api import expect
from save_writer import character, explored_cells, stocked_village
from shared_files import contents_of

import worldgen

pytestmark = pytest.mark.slow
NAME = 'Camp: <b>"1", #2'


@pytest.fixture
def page(browse, address):
    opened = browse(f"{address}#seed=HHcLC5acQt&view=-300,300,6")
    yield opened
    opened.evaluate("localStorage.clear()")


@pytest.fixture
def stocked(page, tmp_path):
    drop(page, {path.name: path.read_bytes() for path in stocked_village().write(tmp_path).iterdir()})
    expect(marker(page, "Carrots <b>")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def add_pin(page, name):
    page.click("#map")
    press(page, "Add a pin")
    page.fill("#pin-name", name)
    page.press("#pin-name", "Enter")


def stored(page):
    return json.loads(page.evaluate("localStorage.getItem('worldgen pins 298112588 2')"))["pins"]


def test_a_pin_is_added_named_moved_and_deleted_and_lasts_for_its_world(page):
    add_pin(page, "First")
    press(page, "Rename")
    page.fill("#pin-name", NAME)
    page.select_option("#pin-icon", "house")
    press(page, "Keep the pin")
    [before] = stored(page)
    press(page, "Move")
    page.click("#map", position={"x": 100, "y": 300})
    expect(page.locator("#details h3")).to_contain_text(NAME)
    [after] = stored(page)
    assert (after["name"], after["icon"]) == (NAME, "house") and after["x"] < before["x"] - 100
    press(page, "Move")
    find(page, "-400 300")
    expect(page.locator("#notice")).to_be_hidden()
    assert stored(page) == [after]
    marker(page, NAME).click()
    expect(page.locator("#details h3")).to_contain_text(NAME)
    page.reload()
    expect(page.locator("#map .label")).to_have_text(NAME)
    press(page, "Delete")
    assert stored(page) == []
    press(page, "Undo")
    open_seed(page, "other")
    expect(page.locator("#pin-count")).to_have_text("")
    open_seed(page, "HHcLC5acQt")
    expect(page.locator("#pin-count")).to_have_text(": 1")


def test_pins_are_exported_imported_found_and_shared(page, tmp_path):
    add_pin(page, NAME)
    tab(page, "Find")
    page.click("#pins summary")
    files = {}
    for button in ("Export", "Save as waypoints", "Save for Pinnacle"):
        name, path = downloaded(page, page.locator("#pins").get_by_role("button", name=button))
        files[name] = path.rename(tmp_path / name)
    expect(page.locator("#pins")).to_contain_text("pauses achievements")
    assert [worldgen.read_pins(path)[0].name for path in files.values()] == [NAME, 'Camp  <b>"1"   2', NAME]
    drop(page, {"pins.json": files["pins.json"].read_bytes()})
    expect(page.locator("#notice")).to_contain_text("Added 0 pins. Already there: 1")
    page.set_input_files(
        "#pin-file", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"Harbour: -280, 420\n" * 2}
    )
    expect(page.locator("#pin-count")).to_have_text(": 2")
    page.set_input_files("#pin-file", {"name": "b.txt", "mimeType": "text/plain", "buffer": b"Swamp: 5000, 0"})
    expect(page.locator("#pin-count")).to_have_text(": 3")
    find(page, "swamp")
    press(page, "Find pin:Swamp")
    expect(page.locator("#find-results .cards")).to_contain_text("given")
    find(page, "harbour")
    expect(page.locator("#find-results .cards")).to_contain_text("Harbour")

    page.locator("#find-results .cards button").click()
    press(page, "Route to here")
    page.click("#share")
    page.fill("#share-radius", "400")
    page.locator("#share-with").get_by_label("The route").check()
    expect(page.locator("#share-holds")).to_contain_text("a trip")
    contents = contents_of(downloaded(page, page.locator("#share-write"))[1])
    assert [mark["name"] for mark in contents["layers"][0]["marks"]] == [NAME, "Harbour"]
    assert contents["trip"]["ends"][1]["point"] == [-280, 420]


def test_stored_pins_of_a_newer_format_are_left_alone(page):
    page.evaluate("""localStorage.setItem('worldgen pins 298112588 2', '{"format":2}')""")
    add_pin(page, "New")
    expect(page.locator("#notice")).to_contain_text("newer worldgen")
    assert page.evaluate("localStorage.getItem('worldgen pins 298112588 2')") == '{"format":2}'


def test_the_games_pins_follow_the_fog_and_a_dropped_character(stocked):
    page = stocked
    expect(page.locator("#pin-count")).to_have_text(": 2")
    cells = explored_cells((-300, 300, 240))
    drop(page, {"a.fch": character({7: (cells, cells)}, pins=[("Mine", -400, 200, 0, False)])})
    expect(page.locator("#pin-count")).to_have_text(": 3")
    press(page, "Show all")
    expect(page.locator("#pin-count")).to_have_text(": 5")
    assert state_of(page)["fog"] == "none"


def test_the_chests_are_searched_and_priced_against(stocked):
    page, results = stocked, stocked.locator("#find-results")
    find(page, "iron nails")
    expect(results).to_contain_text("9 Iron Nails in 1 container")
    find(page, "iron")
    press(page, "Look in our chests")
    expect(results).to_contain_text("35 Iron in 2 containers")
    tab(page, "World")
    page.fill("#chest-form input", "wood, trophies")
    press(page, "Look")
    expect(results).to_contain_text("23 Wood, 2 Deer Trophy in 3 containers")
    tab(page, "Build")
    press(page, "Try the example")
    page.get_by_label("Cost").check()
    expect(page.locator("#building-answer")).to_contain_text("Still missing from your chests: 275 Wood")
    expect(page.locator("#turntable canvas")).to_be_visible()


def test_share_says_what_it_holds_and_adds_only_what_is_ticked(stocked):
    page = stocked
    settle(page)
    page.click("#share")
    expect(page.locator("#share-holds")).to_contain_text("no base, portal or pin of the save")
    for name in ("Portals", "The game's pins"):
        page.locator("#share-with").get_by_label(name).check()
    expect(page.locator("#share-holds")).to_contain_text("2 pins from the game")
    contents = contents_of(downloaded(page, page.locator("#share-write"))[1])
    assert [layer["title"] for layer in contents["layers"]] == ["Portals", "Pins"]
