"""The seed finder, in a real browser."""

import itertools
import math
import zipfile

import pytest
from browsing import boxes, downloaded, open_seed, settle, state_of
from PIL import Image
from playwright.sync_api import expect

import worldgen
from worldgen.seedsearch.lands import SAME_LAND_M, offsets_of

pytestmark = pytest.mark.slow


@pytest.fixture
def page(browse, address):
    return browse(f"{address}#seed=HHcLC5acQt&tab=seeds")


def hits(page):
    return page.locator("#hits .hit .typed").all_inner_texts()


def test_hits_and_conditions_outlast_a_reload_and_a_refusal(page):
    page.fill("#wishes textarea", "Fortress Mountain within 3000")
    page.select_option("#search-limit", "1000")
    page.click("#search-run")
    expect(page.locator("#hits .hit").nth(1)).to_be_visible()
    before = hits(page)
    page.reload()
    expect(page.locator("#search-status")).to_contain_text("Stopped")
    expect(page.locator("#wishes textarea")).to_have_value("Fortress Mountain within 3000")
    kept = hits(page)
    assert kept[: len(before)] == before
    page.expected = ["400"]
    page.fill("#wishes textarea", "Fortress Mountain within 5")
    page.press("#wishes textarea", "Enter")
    expect(page.locator("#search-status")).to_contain_text("no world can")
    assert hits(page) == kept


@pytest.mark.served_only
def test_the_builder_writes_conditions(page):
    page.get_by_role("button", name="Remove condition 1").click()
    for fields, button in (
        ({"name": "Sunken Crypts", "within": "3000", "count": "3", "together": "400"}, "#wish-add"),
        ({"name": "Swamp", "within": "900", "of": "Haldor", "area": "5"}, "#wish-or"),
    ):
        page.click("#builder summary")
        for name, value in fields.items():
            page.fill(f"#wish-{name}", value)
        page.select_option("#wish-footing", "walkable")
        page.click(button)
    text = (
        "Sunken Crypts within 3000 of start count 3 together 400 walkable or Swamp within 900 of Haldor area 5 walkable"
    )
    expect(page.locator("#wishes textarea")).to_have_value(text)
    assert len(worldgen.compare(["HHcLC5acQt"], text).seeds[0].conditions) == 1


def test_a_preset_ranks_compares_and_says_why(page):
    page.select_option("#preset", "boss-rush")
    page.click("#search-run")
    expect(page.locator("#hits .hit").nth(1)).to_be_visible()
    page.locator("#map").press("+")  # The map answers while the search runs.
    settle(page)
    page.click("#search-stop")
    scores = [float(text.split()[1]) for text in page.locator("#hits .score").all_inner_texts()]
    assert scores == sorted(scores, reverse=True) and page.locator("#hits .score.star").count() == 1
    offsets = [offsets_of(worldgen.seed_to_int(text)) for text in hits(page)]
    assert min(math.dist(*pair) for pair in itertools.combinations(offsets, 2)) >= SAME_LAND_M
    best = hits(page)[0]
    figures = worldgen.compare([best], preset="boss-rush").seeds[0]
    assert scores[0] == round(figures.score, 1)
    page.click("#compare")
    expect(page.locator("#card-list canvas").nth(1)).to_be_visible()
    expect(page.locator("#card-list li").first).to_contain_text(f"Start island{figures.start_island_ha:,.0f} ha")
    page.locator("#card-list .open").first.click()
    expect(page.locator("#seed")).to_have_value(best)
    settle(page)
    assert float(state_of(page)["view"].split(",")[2]) >= 2.5  # It has zoomed to what matched.
    elder = figures.conditions[0].matches[0]
    expect(page.locator(".why")).to_contain_text(f"The Elder: {elder.distance_m:,.0f} m from the start")
    page.locator(".why button").first.click()
    expect(page.locator("#details h3")).to_contain_text("The Elder")


@pytest.mark.served_only
def test_copying_a_hit(browse, address, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test read the clipboard")
    page = browse(f"{address}#tab=seeds", permissions=["clipboard-read", "clipboard-write"])
    page.click("#search-run")
    expect(page.locator("#search-status")).to_contain_text("Done. 6 hits among")
    page.get_by_role("button", name=f"Copy {hits(page)[0]}").click()
    assert page.evaluate("navigator.clipboard.readText()") == hits(page)[0]


def test_a_group_goes_from_its_seeds_to_a_world_on_hard(page, tmp_path):
    page.select_option("#preset", "big-group")
    page.fill("#own", "Asgard, Valhalla\n<b>x")
    page.click("#own-compare")
    expect(page.locator("#cards-verdict")).to_contain_text(
        worldgen.compare(["Asgard", "Valhalla", "<b>x"], preset="big-group").verdict
    )
    best = page.locator("#card-list li").first
    expect(best).to_contain_text("ValhallaBest")
    expect(best).to_contain_text("start island area 400✓ 472 ha")
    first, second = (boxes(page, f"#card-list li:nth-child({number}) .figure") for number in (1, 2))
    assert [box[1] for box in first] == [box[1] for box in second]

    best.get_by_role("button", name="Make this world").click()
    page.fill("#new-name", "Vikings")
    page.select_option("#new-preset", "hard")
    for choice in ({}, {"modifiers": {"raids": "none"}, "set_keys": ["nomap"]}):
        name, path = downloaded(page, page.locator("#new-write"))
        zipfile.ZipFile(path).extractall(folder := tmp_path / str(len(choice)))
        made = worldgen.read_world(folder / "Vikings")
        expected = worldgen.create_world("Other", "Valhalla", folder, preset="hard", **choice)
        assert (name, made.name, made.seed, made.keys) == ("Vikings.zip", "Vikings", expected.seed, expected.keys)
        page.select_option("#new-raids", "none")
        page.get_by_label("No map").check()
    page.click("#new-close")
    open_seed(page, "Skol")
    expect(page.locator("#cards")).to_be_hidden()


@pytest.mark.served_only
def test_favourites_outlast_a_search_and_a_reload_and_are_exported(page, tmp_path):
    page.evaluate("localStorage.clear()")
    page.click("#search-run")
    expect(page.locator("#search-status")).to_contain_text("Done.")
    kept = hits(page)[1]
    page.get_by_role("button", name=f"Keep {kept}").click()
    page.fill("#wishes textarea", "Dark Meadows within 2500")
    expect(page.locator("#hits-wishes")).to_contain_text("want Fortress Mountain within 2500 of start")
    page.click("#search-run")
    expect(page.locator("#hits .hit").first).to_contain_text("Dark Meadows")
    open_seed(page, "=1+1")
    page.reload()
    page.click("#favourites summary")
    page.locator("#favourite-open").get_by_role("button", name="Keep =1+1").click()
    assert page.locator("#favourite-list .hit .typed").all_inner_texts() == [kept, "=1+1"]
    text = downloaded(page, page.locator("#favourites-export"))[1].read_bytes()
    (tmp_path / "kept.csv").write_bytes(text)
    listed = worldgen.search("Meadows", seeds=tmp_path / "kept.csv").hits
    assert [hit.int for hit in listed] == list(map(worldgen.seed_to_int, [kept, "=1+1"])) and b"=1" not in text

    page.evaluate("localStorage.setItem('worldgen favourites', '{\"format\": 2}')")
    page.locator("#favourite-open button").click()
    expect(page.locator("#notice")).to_contain_text("newer")
    assert page.evaluate("localStorage.getItem('worldgen favourites')") == '{"format": 2}'
    page.evaluate("localStorage.clear()")


@pytest.mark.served_only
def test_what_is_filled_in_is_searched_and_an_avoid_stays_one(page):
    for name, button in (("Hut Swamp", "#wish-or"), ("Bog Swamp", "#wish-or"), ("Bat Swamp", "#search-run")):
        page.click("#builder summary")
        page.select_option("#wish-side", "avoid")
        page.fill("#wish-name", name)
        page.fill("#wish-within", "2100")
        page.click(button)
    assert state_of(page)["wishes"].splitlines()[1:] == [
        "avoid Hut Swamp within 2100 of start or Bog Swamp within 2100 of start",
        "avoid Bat Swamp within 2100 of start",
    ]
    page.locator("#hits .hit").first.click()
    expect(page.locator("#hits .why")).to_contain_text('It does not have "Bat Swamp within 2100 of start".')
    first = hits(page)[0]
    page.get_by_role("button", name="More like this").click()
    expect(page.locator("#hits .hit .typed").first).not_to_have_text(first)
    assert math.dist(*(offsets_of(worldgen.seed_to_int(text)) for text in (first, hits(page)[0]))) < 250


def test_the_variants_tab_and_a_click_give_the_guide(browse, address, world):
    page, guide = browse(f"{address}#seed=HHcLC5acQt"), worldgen.ask(world, "variants")
    expect(page.locator("#trips li")).to_have_count(len(guide["trips"]))
    expect(page.locator("#trips li").first).to_contain_text(guide["trips"][0]["reasons"][0])
    page.locator("#trips button").first.click()
    area = next(it for it in guide["areas"] if it["sector"] == guide["trips"][0]["sector"])
    assert state_of(page)["point"] == f"{area['x']:g},{area['z']:g}"
    rule = next(it for it in guide["variants"] if it["name"] == area["variants"][0])
    expect(page.locator("#details")).to_contain_text(rule["summary"][0][1])
    expect(page.locator("#variant-list")).to_contain_text(rule["recognise"])
    assert Image.open(downloaded(page, page.locator("#guide-picture"))[1]).width == worldgen.draw_guide().width
