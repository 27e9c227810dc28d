"""The seed finder, in a real browser."""

import pytest
from browsing import settle
from playwright.sync_api import expect

import worldgen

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
    assert scores == sorted(scores, reverse=True)
    best = hits(page)[0]
    figures = worldgen.compare([best], preset="boss-rush").seeds[0]
    assert scores[0] == round(figures.score, 1)
    page.click("#compare")
    expect(page.locator("#card-list canvas").nth(1)).to_be_visible()
    expect(page.locator("#card-list li").first).to_contain_text(f"Start island{figures.start_island_ha:,.0f} ha")
    page.locator("#card-list button").first.click()
    expect(page.locator("#seed")).to_have_value(best)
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
