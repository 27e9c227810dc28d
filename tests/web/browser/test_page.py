"""The map on the page, in a real browser."""

import io
import itertools
import re

import numpy as np
import pytest
from browsing import (
    boxes,
    downloaded,
    find,
    is_in_view,
    marker,
    open_seed,
    script_address,
    settle,
    state_of,
    switch,
    tab,
)
from PIL import Image
from playwright.sync_api import expect

from worldgen import __version__, seed_to_int

pytestmark = pytest.mark.slow


def test_a_listed_variant_is_described_whole_with_its_odds(page):
    page.get_by_label("More stars").check()
    expect(page.locator("#variant-list")).not_to_contain_text("Peaceful Meadows")
    page.get_by_role("button", name="Wolf Mountain").first.click()
    expect(page.locator("#details")).to_contain_text("Stars: ×2")
    wolves = page.locator("#details tbody", has_text="from Wolf Mountain").first
    expect(wolves).to_contain_text("16%4%")
    page.get_by_role("tab", name="World").click()
    page.select_option("#combat", "very hard")
    expect(wolves).to_contain_text("20%7.8%")
    tab(page, "Variants")
    page.get_by_label("More stars").uncheck()
    page.locator("#filters").get_by_label("Locations").check()
    expect(page.locator("#variant-list")).not_to_contain_text("Wolf Mountain")
    expect(page.locator(".variant", has_text="Fortress Mountain")).to_contain_text(
        "Blocks locations: Stone Tower Ruins"
    )
    dark = page.locator(".variant", has_text="Dark Meadows")
    expect(dark).to_contain_text("Blocks weather: clear sky, light rain")
    dark.locator(".chips button", has_text="1 location").first.click()
    for words in ("Adds locations: Draugr Village", "This area got: Draugr Village (1)", "Weather left: rain 33%"):
        expect(page.locator("#details")).to_contain_text(words)


def test_another_seed_or_version_shows_other_tiles(page):
    def ground():
        settle(page)
        return page.evaluate(
            """() => {
              const pen = new OffscreenCanvas(64, 64).getContext("2d");
              pen.drawImage(document.querySelector(".leaflet-tile"), 0, 0, 64, 64);
              return pen.getImageData(0, 0, 64, 64).data.join();
            }"""
        )

    first = ground()
    open_seed(page, "Yggdrasil")
    second = ground()
    page.get_by_role("tab", name="World").click()
    page.select_option("#version", "0")
    expect(page.locator("#world-name")).to_contain_text("version 0")
    assert len({first, second, ground()}) == 3
    page.go_back()
    expect(page.locator("#world-name")).not_to_contain_text("version 0")
    expect(page.locator("#version")).to_have_value("2")
    assert ground() == second


@pytest.mark.parametrize(("density", "zoom"), [(1, 4.5), (1.25, 5), (1.5, 5), (1, 7.5)])
def test_the_screen_has_no_seams(browse, address, density, zoom):
    page = browse(f"{address}#seed=HHcLC5acQt&layers=&view=333,77,{zoom}", height=700, device_scale_factor=density)
    expect(page.locator(".leaflet-tile:not([style*='opacity: 1'])")).to_have_count(0)
    page.evaluate("() => { document.getElementById('map').style.background = '#f0f'; }")  # Shows through any gap.
    red, green, blue = np.asarray(Image.open(io.BytesIO(page.locator("#map").screenshot())).convert("RGB"), float).T
    magenta = ((red + blue) / 2 - green)[150:-150, 150:-150]
    for lines in (magenta.mean(0), magenta.mean(1)):
        assert abs(np.diff(lines, 2)).max() < 8


def test_odd_seeds_stay_text(page):
    for text in ("a+b", "<b>x</b>", "🐺", "abc "):
        open_seed(page, text)
        page.reload()
        expect(page.locator("#world-name")).to_contain_text(f"integer {seed_to_int(text)}")
        assert (page.locator("#world-name .typed").text_content(), page.input_value("#seed")) == (text, text)


@pytest.mark.served_only
def test_blocks_stay_text_and_a_table_fits_a_phone(browse, address):
    page = browse(f"{address}#seed=HHcLC5acQt&point=-1308,-2100", width=360, height=700)
    expect(page.locator("#details table", has_text="Cap")).to_contain_text("Boar")
    assert page.locator("#details .block-table").evaluate_all(
        "(all) => all.every((it) => it.scrollWidth <= it.clientWidth)"
    )
    text = "<b>x</b>"
    blocks = [
        *({"type": name, "text": text} for name in ("heading", "paragraph", "note")),
        {"type": "bullets", "items": [text]},
        {"type": "facts", "rows": [[text, text]]},
        {"type": "table", "headings": [text, "Empty", "Last"], "rows": [[text, "", text]], "wrapping": ["Last"]},
    ]
    script = "async ([url, blocks]) => (await import(url)).renderBlocks(blocks).map((it) => it.textContent)"
    assert page.evaluate(script, [script_address(page, "map/blocks.js"), blocks]) == [text] * 4 + [
        f"{text}: {text}",
        text * 3,
    ]


@pytest.mark.served_only
def test_tiles_are_kept_only_for_one_edition(page):
    source = page.locator(".leaflet-tile").first.evaluate("(tile) => tile.src")
    kept = "(address) => fetch(address).then((answer) => answer.headers.get('cache-control'))"
    assert f"edition={__version__}-" in source
    assert "max-age" in page.evaluate(kept, source)
    assert page.evaluate(kept, source.partition("&edition")[0]) == "no-store"


@pytest.mark.parametrize(("width", "view"), [(1300, ""), (390, ""), (1300, "&view=0,0,3.5&show=Burial Chambers")])
def test_nothing_covers_anything_else(browse, address, world, width, view):
    page = browse(f"{address}#seed=HHcLC5acQt{view}", width=width, height=900)
    expect(marker(page, "Start temple")).to_be_visible()
    expect(page.locator("#shown")).not_to_contain_text("looking")
    shown = boxes(page, "#map .place, #map .tag")
    for a, b in itertools.combinations(shown, 2):
        assert a[2] <= b[0] + 0.5 or b[2] <= a[0] + 0.5 or a[3] <= b[1] + 0.5 or b[3] <= a[1] + 0.5
    if not view:
        raising = {placement.variant for placement in world.placements if placement.star_multiplier > 1}
        assert len(raising) - 1 <= page.locator("#map .tag").count() <= len(raising)
    if not view and width > 1000:
        assert page.locator("#map .place.boss").count() == len(world.locations("bosses"))


def test_the_address_restores_everything(page):
    switch(page, "Star odds")
    switch(page, "Rings", False)
    page.fill("#filter-text", "dark")
    page.get_by_role("button", name="Dark Meadows").first.click()
    expect(page.locator("#details")).to_contain_text("Dark Meadows")
    tab(page, "World")
    settle(page)
    state, (ring,) = state_of(page), boxes(page, "#map .chosen")
    page.reload()
    settle(page)
    expect(page.locator("#details")).to_contain_text("Dark Meadows")
    expect(page.locator("#switches [value=stars]")).to_be_checked()
    expect(page.locator("#switches [value=rings]")).not_to_be_checked()
    expect(page.locator("#filter-text")).to_have_value("dark")
    expect(page.locator("#combat")).to_be_visible()
    assert state_of(page) == state
    assert boxes(page, "#map .chosen")[0] == pytest.approx(ring, abs=1.5)


@pytest.mark.served_only
def test_each_step_is_one_entry_of_the_history(page):
    def add_layer(name):
        page.click("#layers summary")
        page.fill("#layer-name", name)
        page.press("#layer-name", "Enter")

    def pick_the_middle():
        page.press("#map", "Enter")
        expect(page.locator("#details")).to_be_visible()

    def find_a_position():
        find(page, "500 500")
        expect(page.locator("#details")).to_contain_text("x 500, z 500")

    def chosen():
        return {name: value for name, value in state_of(page).items() if name != "view"}

    steps = [
        lambda: page.locator("#filter-text").press_sequentially("dark"),
        lambda: add_layer("Haldor"),
        lambda: add_layer("Hildir"),
        lambda: tab(page, "World"),
        lambda: page.select_option("#combat", "hard"),
        *[pick_the_middle, lambda: page.keyboard.press("Escape")] * 2,
        find_a_position,
        lambda: switch(page, "Base sites"),
    ]
    page.expected, before = ["400"], []
    for step in steps:
        before.append(chosen())
        step()
    add_layer("coper")  # What is refused leaves no entry.
    expect(page.locator("#notice")).to_contain_text("did you mean")
    page.wait_for_function("() => !location.hash.includes('coper')")
    for expected in reversed(before):
        page.go_back()
        assert chosen() == expected
    expect(page.locator("#filter-text")).to_have_value("")
    expect(page.locator("#shown button")).to_have_count(0)


@pytest.mark.served_only
def test_no_control_writes_the_address_as_often_as_safari_forbids(browse, address):
    page = browse(f"{address}#seed=HHcLC5acQt&view=0,0,5")
    script = """() => {
      let writes = 0;
      for (const name of ["pushState", "replaceState"]) {
        history[name] = (...given) => (writes++, History.prototype[name].apply(history, given));
      }
      for (let count = 1; count <= 151; count++) CODE;
      return writes;
    }"""

    def writes(code):
        return page.evaluate(script.replace("CODE", code))

    assert writes("document.getElementById('turn-right').click()") <= 15
    expect(page).to_have_url(re.compile("turn=245"))
    assert writes("document.getElementById('ruler').click()") <= 60
    expect(page).to_have_url(re.compile("ruler="))


@pytest.mark.parametrize("width", [1920, 1220, 390])
@pytest.mark.served_only
def test_the_layers_menu_opens_in_front_of_the_chosen_point(browse, address, width):
    page = browse(f"{address}#seed=HHcLC5acQt&point=0,0", width=width)
    page.click("#layers summary")
    assert is_in_view(page, "#switches label:nth-child(2)") and is_in_view(page, "#layer-form button")


def test_a_mangled_address_still_opens(browse, address):
    odd = "version=9&combat=x&level=99&defeated=y&view=1,,2&point=a&tab=z&ruler=_1&to=1&ship=x&look=x&stars=7&limit=0"
    page = browse(f"{address}#seed=HHcLC5acQt&{odd}")
    expect(page.locator("#variant-list")).to_contain_text("Wolf Mountain")
    expect(page.locator("#notice")).to_be_hidden()


def test_an_empty_seed_and_an_integer_get_a_note(page):
    open_seed(page, "")
    expect(page.locator("#warnings")).to_contain_text("the seed text is empty")
    open_seed(page, "298112588")
    expect(page.locator("#warnings")).to_contain_text("read as text")
    page.get_by_role("button", name="Open the integer 298112588").click()
    expect(page.locator("#world-name")).to_contain_text("integer 298112588")
    expect(page.locator("#warnings")).to_be_hidden()


@pytest.mark.parametrize("width", [1100, 1024, 390])
@pytest.mark.served_only
def test_on_a_narrow_page_all_stays_in_reach(browse, address, width):
    page = browse(f"{address}#seed=WWWWWWWWWW&tab=seeds&limit=1000", width=width, height=760)
    assert page.locator("#seed").evaluate("(field) => field.scrollWidth <= field.clientWidth")
    page.click("#search-run")
    page.press("#map", "Enter")
    expect(page.locator("#details")).to_contain_text("Meadows")
    page.click("#search-stop")
    tab(page, "World")
    page.select_option("#combat", "hard")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.served_only
def test_a_few_keys_reach_a_variant_and_enter_picks_it_again(page):
    page.focus("#filter-text")
    page.keyboard.type("drake\n")
    expect(page.locator("#details h3")).to_have_text("Drake Mountain")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Drake Mountain").first).to_be_focused()
    page.press("#map", "Enter")
    expect(page.locator("#details h3")).to_have_text("Drake Mountain")
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.type("wolf mountain\n")
    expect(page.locator("#details h3")).to_have_text("Wolf Mountain")


@pytest.mark.served_only
def test_the_list_is_one_stop_for_tab(page):
    page.locator("#filters input").last.focus()
    for key in ("Tab", "Tab", "Tab", "ArrowDown", "ArrowDown", "ArrowRight"):  # The trips and the picture come first.
        page.keyboard.press(key)
    expect(page.locator(".variant", has_text="Bones").locator(".chips button").first).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#find-text")).to_be_focused()


@pytest.mark.served_only
def test_measuring_by_keyboard(browse, address):
    page = browse(f"{address}#seed=HHcLC5acQt&view=0,0,5")
    page.press("#ruler", "Space")
    page.press("#map", "Enter")
    page.press("#map", "ArrowRight")
    expect(page).to_have_url(re.compile("view=320,0,5"))  # 80 px at 4 m.
    page.press("#map", "Enter")
    page.reload()
    expect(page.locator("#ruler-total")).to_have_text("320 m")


def test_the_saved_picture_is_the_screen(browse, address):
    density = 2
    state = "view=-300,-900,4.5&ruler=0,0_-900,-900&to=-1308,-2100&show=Burial Chambers&layers=variants,locations"
    page = browse(f"{address}#seed=HHcLC5acQt&{state}", width=1000, height=500, device_scale_factor=density)
    find(page, "Eikthyr")
    page.locator("#find-results .cards button").first.click()
    for waited_for in ("#details", "#route-answer", "#shown"):
        expect(page.locator(waited_for)).not_to_contain_text("ooking…")
    settle(page)
    expect(page.locator(".leaflet-tile:not([style*='opacity: 1'])")).to_have_count(0)
    page.click("#key summary")
    name, path = downloaded(page, page.locator("#save"))
    saved, screen = (Image.open(own).convert("RGB") for own in (path, io.BytesIO(page.locator("#map").screenshot())))
    assert (name, saved.size) == ("map_298112588.png", screen.size)
    apart = abs(np.asarray(saved.reduce(4 * density), int) - np.asarray(screen.reduce(4 * density), int)).max(axis=2)
    apart[:19] = apart[-22:, -13:] = 0  # The buttons, which are no part of it.
    row = round(boxes(page, "#key summary")[0][1] / 4)
    apart[row : row + 5, 4:9] = 0  # The Key's triangle.
    assert apart.max() < 90  # A marker that is left out differs by 150.
    assert apart.mean() < 3
