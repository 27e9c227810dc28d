"""Stops, options and the forecast, in a real browser."""

import pytest
from browsing import downloaded, find, state_of, tab
from playwright.sync_api import expect

import worldgen

pytestmark = pytest.mark.slow


def test_a_trip_with_stops_and_a_day(browse, address, world):
    page = browse(f"{address}#seed=HHcLC5acQt&tab=find&to=-1308,-2100")
    find(page, "x -100 z 400")
    page.get_by_role("button", name="Add as a stop").click()
    page.click("#route-options summary")
    page.fill("#stop-name", "Eikthyr")
    page.press("#stop-name", "Enter")
    page.get_by_label("In the best order").check()
    page.fill("#route-day", "42")
    page.press("#route-day", "Enter")
    page.get_by_label("List every turn").check()
    way = worldgen.route(world, -1308, -2100, via=[(-100, 400), "Eikthyr"], any_order=True, day=42)
    for _ in range(2):
        expect(page.locator("#route-answer")).to_contain_text("of the start temple")
        expect(page.locator("#route-answer")).to_contain_text("Towards")
        expect(page.locator("#route-answer .verdict")).to_contain_text(f"with 2 stops: {way.length_m:,.0f} m")
        expect(page.locator("#route-answer")).to_contain_text("day 42")
        expect(page.locator(".place.end[title^=Stop]")).to_have_text(["1", "2"])  # One shares Eikthyr's place.
        page.reload()
    _, path = downloaded(page, page.get_by_role("button", name="Save as waypoints"))
    assert path.read_text() == worldgen.waypoint_text(way)
    page.get_by_label("Remove the stop Eikthyr").click()
    expect(page.locator("#route-answer .verdict")).to_contain_text("with 1 stop:")
    assert state_of(page)["via"] == "-100,400"


def test_sites_are_tuned(browse, address, world):
    page = browse(f"{address}#seed=HHcLC5acQt&tab=find&fog=1500")
    page.click("#site-options summary")
    page.get_by_label("Only within a walk").check()
    page.get_by_label("Harbour").fill("9")
    page.fill("#sites_near", "Eikthyr")
    page.fill("#sites_from", "-100 400")
    page.click("#sites-rank")
    best = worldgen.sites(
        world, origin=(-100, 400), near="Eikthyr", weights={"harbour": 9}, on_foot=True, fog=1500
    ).sites[0]
    expect(page.locator("#site-list li").first).to_contain_text(best.reasons[list(best.merits).index("start")])
    expect(page.locator("#site-list")).to_contain_text("harbour=9")


def test_the_forecast(page, world):
    tab(page, "Weather")
    page.fill("#weather-day", "6")
    page.press("#weather-day", "Enter")
    expect(page.locator("#weather-answer tr", has_text="Ocean")).to_contain_text("day 6, 15 min after dawn")
    page.select_option("#weather-place", label="Dark Meadows (Meadows)")
    expect(page.locator("#weather-answer .verdict")).to_have_text("Dark Meadows, from day 6, at dawn")
    storm_pixels = page.locator("#weather-answer canvas").evaluate(
        "(it) => new Uint32Array(it.getContext('2d').getImageData(0, 0, it.width, it.height).data.buffer)"
        ".filter((pixel) => pixel === 0xff5f40b3).length"
    )
    assert storm_pixels > 1000
    x, z = map(round, next(it.go_to for it in world.placements if it.variant == "Dark Meadows"))
    find(page, f"{x} {z}")
    page.get_by_role("button", name="Weather here").click()
    expect(page.locator("#weather-answer .verdict")).to_contain_text(f"Dark Meadows at {x} {z}, from day 6")
