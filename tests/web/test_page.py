"""The page, in a real headless Chromium."""

import io
import os
import re
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from worldgen import create_world, seed_to_int

BROWSERS = [os.environ.get("WORLDGEN_CHROMIUM", "chromium"), "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
PATIENCE_MS = 180_000  # The server may have to compile.

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium found; install it, or set WORLDGEN_CHROMIUM")
expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def page(browser, address, request):
    context = browser.new_context(
        viewport={"width": 1300, "height": 900},
        device_scale_factor=getattr(request, "param", 1),
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    page, faults = context.new_page(), []
    page.set_default_timeout(PATIENCE_MS)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or faults.append(sent.url))
    page.goto(f"{address}#seed=HHcLC5acQt")
    settle(page)
    yield page
    context.close()
    assert faults == []


def settle(page):
    expect(page.locator("#busy")).to_be_hidden()
    expect(page.locator("#map")).to_have_attribute("aria-busy", "false")


def open_seed(page, text):
    page.fill("#seed", text)
    page.press("#seed", "Enter")
    expect(page.locator("#world-name")).to_contain_text(f"integer {seed_to_int(text)},")


def test_a_listed_variant_shows_its_name_and_odds(page):
    page.get_by_label("More stars").check()
    expect(page.locator("#variant-list")).not_to_contain_text("Peaceful Meadows")
    page.get_by_role("button", name="Wolf Mountain").first.click()
    expect(page.locator("#details")).to_contain_text("Wolf Mountain★×2")
    wolves = page.locator("#details tr", has_text="from Wolf Mountain").first
    expect(wolves).to_contain_text("16%1 in 25")
    page.get_by_role("tab", name="World").click()
    page.select_option("#combat", "very hard")
    expect(wolves).to_contain_text("20%1 in 13")


def test_a_variant_is_described_whole(page):
    page.locator("#filters").get_by_label("Locations").check()
    expect(page.locator("#variant-list")).not_to_contain_text("Wolf Mountain")
    expect(page.locator(".variant", has_text="Fortress Mountain")).to_contain_text(
        "Blocks locations: Stone Tower Ruins"
    )
    dark = page.locator(".variant", has_text="Dark Meadows")
    expect(dark).to_contain_text("Blocks weather: clear sky, light rain")
    dark.locator(".chips button", has_text="1 location").first.click()
    for words in ("Adds locations: Draugr Village", "This sector got: Draugr Village (1)", "Weather left: rain 33%"):
        expect(page.locator("#details")).to_contain_text(words)


def test_another_seed_or_version_shows_other_tiles(page):
    def ground():
        settle(page)
        return page.evaluate(
            """() => {
              const pen = new OffscreenCanvas(64, 64).getContext("2d");
              pen.drawImage(document.querySelector("img[src^='/tiles/3/3/3.png']"), 0, 0, 64, 64);
              return pen.getImageData(0, 0, 64, 64).data.join();
            }"""
        )

    first = ground()
    open_seed(page, "Yggdrasil")
    second = ground()
    page.get_by_role("tab", name="World").click()
    page.select_option("#version", "0")
    assert len({first, second, ground()}) == 3
    page.go_back()
    expect(page.locator("#world-name")).to_contain_text("version 2")
    assert ground() == second


@pytest.mark.parametrize(("page", "zoom"), [(1, 4.5), (1.25, 5), (1.5, 5)], indirect=["page"])
def test_the_screen_has_no_seams(page, address, zoom):
    page.goto(f"{address}#seed=HHcLC5acQt&layers=&view=333,77,{zoom}")
    page.reload()
    settle(page)
    expect(page.locator(".leaflet-tile:not([style*='opacity: 1'])")).to_have_count(0)
    page.evaluate("() => { document.getElementById('map').style.background = '#f0f'; }")  # Shows through any gap.
    red, green, blue = np.asarray(Image.open(io.BytesIO(page.locator("#map").screenshot())).convert("RGB"), float).T
    magenta = ((red + blue) / 2 - green)[150:-150, 150:-150]
    for lines in (magenta.mean(0), magenta.mean(1)):
        assert abs(np.diff(lines, 2)).max() < 8


def test_a_search_runs_stops_and_opens_a_hit(page):
    page.get_by_role("tab", name="Search seeds").click()
    page.select_option("#search-limit", "1000")
    page.click("#search-run")
    text = page.locator("#hits .typed").first.inner_text()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#search-status")).to_contain_text("Stopped")
    page.get_by_role("button", name=f"Copy {text}").click()
    assert page.evaluate("navigator.clipboard.readText()") == text
    page.locator("#hits .grow").first.click()
    expect(page.locator("#seed")).to_have_value(text)
    expect(page.locator("#details")).to_contain_text("Fortress Mountain")


def test_the_address_restores_everything(page):
    page.get_by_label("Star odds").check()
    page.get_by_label("Rings").uncheck()
    page.get_by_role("button", name="Dark Meadows").first.click()
    expect(page.locator("#details")).to_contain_text("Dark Meadows")
    settle(page)
    link, tiles = page.url, page.locator(".leaflet-tile").evaluate_all("(tiles) => tiles.map((tile) => tile.src)")
    page.reload()
    settle(page)
    expect(page.locator("#details")).to_contain_text("Dark Meadows")
    expect(page.get_by_label("Star odds")).to_be_checked()
    expect(page.get_by_label("Rings")).not_to_be_checked()
    assert (page.url, page.locator(".leaflet-tile").first.evaluate("(tile) => tile.src") in tiles) == (link, True)


def test_odd_seeds_stay_text(page):
    for text in ("a+b", "<b>x</b>", "🐺", "abc "):
        open_seed(page, text)
        page.reload()
        expect(page.locator("#world-name")).to_contain_text(f"integer {seed_to_int(text)},")
        assert (page.locator("#world-name .typed").text_content(), page.input_value("#seed")) == (text, text)


def test_saved_and_dropped_worlds(page, served_saves):
    page.get_by_role("tab", name="World").click()
    page.get_by_role("button", name="Midgard").click()
    expect(page.locator("#combat")).to_have_value("very hard")
    page.click("#random")
    expect(page.locator("#seed")).not_to_have_value("Yggdrasil")
    dropped = page.evaluate_handle(
        """(bytes) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], "_main.1.fwl2"));
          return transfer;
        }""",
        list(next(served_saves.rglob("*.fwl2")).read_bytes()),
    )
    page.dispatch_event("#map", "drop", {"dataTransfer": dropped})
    expect(page.locator("#seed")).to_have_value("Yggdrasil")


@pytest.mark.parametrize(("version", "words"), [(43, "file version 43 is newer"), (36, "made before 1.0")])
def test_doubts_about_a_world_file_are_shown(page, tmp_path, version, words):
    file = create_world("W", "HHcLC5acQt", tmp_path).path  # The seed that is already open.
    content = bytearray(file.read_bytes())
    content[4] = version
    page.set_input_files("#world-file", {"name": "W.fwl", "mimeType": "text/plain", "buffer": bytes(content)})
    expect(page.locator("#warnings")).to_contain_text(words)
    open_seed(page, "Yggdrasil")
    expect(page.locator("#warnings")).to_be_hidden()


def test_by_keyboard_alone(page):
    page.get_by_role("tab", name="Variants").press("ArrowRight")
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.type("boar\n")
    page.locator("#hunt-results button").first.press("Enter")
    expect(page.locator("#details")).to_contain_text("Boar")
    page.keyboard.press("Escape")
    expect(page.locator("#hunt-results button").first).to_be_focused()
    page.press("#ruler", "Space")
    page.press("#map", "Enter")
    before = page.url
    page.press("#map", "ArrowRight")
    expect(page).not_to_have_url(before)
    page.press("#map", "Enter")
    expect(page.locator("#ruler-total")).to_contain_text(re.compile(r"^3(1[6-9]|2[0-4]) m"))  # 80 px at 4 m.


def test_saving_the_picture(page):
    page.get_by_label("Rings").uncheck()
    with page.expect_download() as saved, page.expect_request("**/api/map.png?*rings=0*"):
        page.click("#save")
    assert (saved.value.suggested_filename, Image.open(saved.value.path()).height) == ("map_298112588.png", 2048)
