"""The search box, layers, routes and base sites, in a real browser."""

import pytest
from browsing import find, is_in_view, marker, state_of, switch, tab
from playwright.sync_api import expect

import worldgen

pytestmark = pytest.mark.slow


def test_a_crypt_is_found_opens_as_itself_and_is_routed_to(page, world):
    nearest = worldgen.find(world, "Sunken Crypts").found[0]
    find(page, "sunken crypt")
    expect(page.locator("#find-results li").first).to_contain_text(f"{nearest.distance_m:,.0f} m")
    page.locator("#map .place.found", has_text="a").click()
    expect(page.locator("#details h3")).to_contain_text("Sunken Crypts")
    expect(page.locator("#details")).to_contain_text(
        f"x {round(nearest.x, 1):g}, z {round(nearest.z, 1):g}Biome: Swamp"
    )
    page.get_by_role("button", name="Route to here").click()
    way = worldgen.route(world, round(nearest.x, 1), round(nearest.z, 1))
    expect(page.locator("#route-answer")).to_contain_text("The start temple → Sunken Crypts")
    expect(page.locator("#route-answer .verdict")).to_contain_text(f"{way.length_m:,.0f} m")
    page.go_back()
    expect(page.locator("#route")).to_be_hidden()
    expect(page.locator("#details h3")).to_contain_text("Sunken Crypts")
    page.click("#find-clear")
    expect(page.locator("#map .place.found")).to_have_count(0)


def test_a_route_from_a_position_with_a_chosen_boat(page, world):
    find(page, "(−1308, -2100)")
    expect(page.locator("#details")).to_contain_text("x -1308, z -2100")
    page.get_by_role("button", name="Route from here").click()
    find(page, "x 2790 z -3990")
    page.get_by_role("button", name="Route to here").click()
    page.select_option("#ship", "longship")
    way = worldgen.route(world, 2790, -3990, origin=(-1308, -2100), ship="longship")
    for _ in range(2):
        expect(page.locator("#route-answer")).to_contain_text("By longship")
        expect(page.locator("#route-answer .verdict")).to_contain_text(f"{way.length_m:,.0f} m")
        page.reload()


def test_distances_and_reach_are_the_commands_from_the_chosen_origin(browse, address, cli):
    page = browse(f"{address}#seed=HHcLC5acQt&from=2790,-3990")
    for command, name, listed in (("find", "Sunken Crypts", "found"), ("hunt", "Wolf", "places")):
        first = cli(command, name, "--seed", "HHcLC5acQt", "--from", 2790, -3990, "--json").json[listed][0]
        find(page, name)
        expect(page.locator("#find-results li").first).to_contain_text(f"{first['distance_m']:,.0f} m")
        reach = {"walk": "on foot", "swim": "with a swim", "boat": "by boat"}[first["reach"]]
        expect(page.locator("#find-results li").first).to_contain_text(reach)
        expect(page.locator("#find-results")).to_contain_text("Distances and reach are from x 2790, z -3990.")


def test_a_creature_has_its_day_and_night_rates(page, cli):
    find(page, "wolves")
    page.select_option("#find-stars", "2")
    best = cli("hunt", "wolf", "--seed", "HHcLC5acQt", "--stars", 2, "--json").json["places"][0]
    rates = f"{best['per_hour_by_day']:g} an hour by day, {best['per_hour_by_night']:g} at night"
    assert best["per_hour_by_day"]
    expect(page.locator("#find-results li").first).to_contain_text(rates)
    find(page, "two-star wolf")
    expect(page.locator("#find-results li").first).to_contain_text(rates)
    expect(page.locator("#find-stars")).to_have_value("2")
    page.focus("#find-stars")
    for _ in range(2):
        page.keyboard.press("ArrowUp")
        expect(page.locator("#find-results li").first).not_to_contain_text(rates)
        expect(page.locator("#find-stars")).to_be_focused()
    assert (state_of(page)["find"], page.input_value("#find-stars")) == ("Wolf", "0")


def test_the_next_boss_as_a_layer_follows_the_defeated(page):
    find(page, "next boss")
    page.get_by_role("button", name="Show all as a layer").click()
    expect(page.locator("#shown")).to_contain_text("Eikthyr")
    expect(page.locator("#find-results li").first).to_contain_text("Eikthyr")
    tab(page, "World")
    page.locator("#defeated").get_by_label("Eikthyr").check()
    expect(page.locator("#shown")).to_contain_text("The Elder")


def test_what_cannot_be_found_is_said(page, address):
    page.expected = ["400"]
    refusals = {"slver": "did you mean", "portals": "open one under World", "1 2 3": "x and z"}
    for text, words in (refusals | {"Odin": "under World, Defeated", "start island": "under Seeds"}).items():
        find(page, text)
        expect(page.locator("#find-results .error")).to_contain_text(words)
    page.goto(f"{address}#seed=HHcLC5acQt&show=coper,Haldor")
    expect(page.locator("#notice")).to_contain_text("did you mean")
    expect(page.locator("#shown button")).to_have_count(1)


def test_layers_of_locations_and_resources(browse, address, world):
    page = browse(f"{address}#seed=HHcLC5acQt&view=-400,500,6.5")
    for name in ("copper", "burial chambers"):
        page.click("#layers summary")
        page.fill("#layer-name", name)
        page.press("#layer-name", "Enter")
    crypts = [own for own in world.locations("Burial Chambers") if abs(own.x + 400) < 618 and abs(own.z - 500) < 407]
    expect(page.locator("#shown")).to_contain_text(f"Burial Chambers{len(crypts)} in view")  # 850 by 560 px of 16/11 m.
    marker(page, "Copper Deposit").first.click()
    expect(page.locator("#details h3")).to_contain_text("Copper Deposit")
    expect(page.locator("#details")).to_contain_text("Predicted")
    far = worldgen.find(world, "copper", origin=(2790, -3990), limit=1).found[0]
    page.goto(f"{address}#seed=HHcLC5acQt&show=copper&view={far.x:.0f},{far.z:.0f},7")
    expect(marker(page, "Copper Deposit").first).to_be_visible()
    page.locator("#shown button").click()
    expect(marker(page, "Copper Deposit")).to_have_count(0)
    assert "show" not in state_of(page)


def test_on_a_phone_errors_and_lists_come_into_view(browse, address):
    page = browse(f"{address}#seed=HHcLC5acQt&tab=find&to=2790,-3990", width=390, height=760)
    page.expected = ["400"]
    expect(page.locator("#route-answer .verdict")).to_be_visible()
    find(page, "slver")
    assert is_in_view(page, "#find-results .error")
    find(page, "Sunken Crypts")
    assert is_in_view(page, "#find-results li")
    switch(page, "Base sites")
    assert is_in_view(page, "#site-list li")


def test_base_sites(page, cli):
    switch(page, "Base sites")
    best, second, *_ = cli("sites", "--seed", "HHcLC5acQt", "--json").json["sites"]
    assert best["score"] >= second["score"]
    marker(page, "Base site 1").click()
    expect(page.locator("#details")).to_contain_text(f"Score {best['score']:.0f}")
    expect(page.locator("#details")).to_contain_text(best["reasons"][0])
    page.get_by_role("button", name="Route from here").click()
    switch(page, "Base sites", False)
    page.reload()
    expect(page.locator("#route-answer")).to_contain_text("From Base site 1.")
    page.click("#route-clear")
    find(page, "base site")
    expect(page.locator("#find-results li").nth(1)).to_contain_text(f"#2Score {second['score']:.0f}")
