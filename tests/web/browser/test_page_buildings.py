"""Blueprints and bases on the page, in a real browser."""

from pathlib import Path

import pytest
from browsing import downloaded, drop, marker
from PIL import Image
from playwright.sync_api import expect

import worldgen
from worldgen.building.blueprint import example_bytes

pytestmark = pytest.mark.slow


def test_a_dropped_blueprint_is_judged_turned_priced_and_mended(page, tmp_path):
    house, answer = worldgen.read_blueprint("example"), page.locator("#building-answer")
    drop(page, {"<b>house.blueprint": example_bytes()})
    expect(answer).to_contain_text(worldgen.check_stability(house).verdict)
    expect(page.locator("#turntable")).to_have_attribute("aria-busy", "false")
    first = page.locator("#turntable canvas").screenshot()
    page.press("#turntable", "ArrowRight")
    expect(page.locator("#turntable")).to_have_attribute("aria-busy", "false")
    assert page.locator("#turntable canvas").screenshot() != first
    expect(answer).to_contain_text("sideways from where its support meets the ground")
    expect(answer).not_to_contain_text("--")
    page.locator("#ground").press_sequentially("0.1")
    page.press("#ground", "Enter")
    expect(answer).to_contain_text("The ground is at y = 0.1, as given.")
    page.get_by_label("Cost").check()
    expect(answer).to_contain_text(f"Wood{worldgen.building_cost(house).items['Wood']}")
    page.get_by_label("Fire", exact=True).check()
    page.check("#hazards")
    spread = worldgen.check_fire(house, worldgen.FireConditions(fire_hazards=True), ground=0.1).spread()
    expect(answer).to_contain_text(f"{spread.chance_of_fire.share:.1%} chance of a fire")
    name, path = downloaded(page, page.locator("#building-picture"))
    assert name == "fire_Example_longhouse.png" and Image.open(path).width > 1500
    page.get_by_label("Repair", exact=True).check()
    page.reload()
    name, path = downloaded(page, page.get_by_role("button", name="Download the blueprint"))
    mended = worldgen.read_blueprint(path.rename(tmp_path / name))
    assert name == "mended_Example_longhouse.blueprint"
    assert (len(mended.pieces) - len(house.pieces), worldgen.check_stability(mended).falling) == (2, 0)
    page.get_by_label("Cost").check()
    expect(answer).to_contain_text(f"Wood{worldgen.building_cost(mended).items['Wood']}")
    expect(page.locator("#building-key")).to_contain_text("Added: 2")
    page.get_by_label("With the repair").uncheck()
    expect(answer).to_contain_text(f"Wood{worldgen.building_cost(house).items['Wood']}")


def test_a_bad_blueprint_is_refused_by_its_line(page):
    page.expected = ["400"]
    drop(page, {"good.blueprint": example_bytes(), "._good.blueprint": b"\0\5\26\7"})
    expect(page.locator("#building-answer .verdict").first).to_be_visible()
    drop(page, {"bad.blueprint": b"#Pieces\nwood_floor;;x;y\n"})
    expect(page.locator("#notice")).to_contain_text("bad.blueprint: line 2")
    expect(page.locator("#study, #viewer").locator("visible=true")).to_have_count(0)


def test_a_clicked_base_is_judged(page, served_saves, open_village):
    open_village(page)
    marker(page, "Base").click()
    page.get_by_role("button", name="Stability, cost and fire").click()
    base = worldgen.read_base(worldgen.read_save(served_saves / "Village"), -308, 312)
    expect(page.locator("#building-answer")).to_contain_text(worldgen.check_stability(base).verdict)
    expect(page.locator("#turntable canvas")).to_be_visible()
    page.click("#building-close")
    expect(marker(page, "Base")).to_be_visible()


def test_a_repair_takes_a_margin_and_materials_and_has_a_plan(page):
    answer = page.locator("#building-answer")
    drop(page, {"hall.blueprint": (Path(__file__).parents[2] / "building/faults/hall.blueprint").read_bytes()})
    page.get_by_role("button", name="Add supports").click()
    expect(answer).to_contain_text("mirrored both ways")
    page.click("#repair-options summary")
    page.locator("#materials").get_by_label("Iron").check()
    page.fill("#margin", "50")
    page.press("#margin", "Enter")
    expect(answer).to_contain_text("the margin asked for is 50 %")
    expect(answer).to_contain_text("Wood Iron Pole")
    expect(page.locator("#turntable")).to_have_attribute("aria-busy", "false")
    angled = page.locator("#turntable canvas").screenshot()
    page.check("#plan")
    expect(page.locator("#turntable")).to_have_attribute("aria-busy", "false")
    assert page.locator("#turntable canvas").screenshot() != angled
    _, path = downloaded(page, page.get_by_role("button", name="Download the blueprint"))
    assert b"woodiron_pole" in path.read_bytes() and b"wood_pole_log" not in path.read_bytes()
