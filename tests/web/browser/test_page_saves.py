"""Saves and buildings on the page, in a real browser."""

import contextlib
import io
import socket
import subprocess
import sys
import zipfile

import pytest
from browsing import downloaded, drop, find, marker, open_seed, settle, state_of, tab
from PIL import Image
from playwright.sync_api import Error, expect
from save_writer import record, village

import worldgen
from worldgen.building.blueprint import example_bytes


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def shows_the_village(page):
    for words in ("Eikthyr, The Elder", "Not met yet: Hildir", "Bases: 1", "Portals: 3", "Tombstones: 1"):
        expect(page.locator("#save-contents")).to_contain_text(words)


def test_a_chosen_world_shows_its_save_and_its_fog(page):
    tab(page, "World")
    page.get_by_role("button", name="Village").click()
    shows_the_village(page)
    page.locator("#save-contents").get_by_role("button", name="Haldor").click()
    expect(page.locator("#details")).to_contain_text("x 1500, z -700")
    expect(marker(page, "Haldor")).to_have_count(1)
    page.check("#fog")
    page.reload()
    expect(page.locator("#details h3")).to_have_text("Under the fog")
    expect(marker(page, "Haldor")).to_have_count(0)
    expect(page.locator("#credit")).not_to_contain_text("HHcLC5acQt")
    page.get_by_text("Portals: 3").click()
    page.get_by_role("button", name="lone").click()
    expect(page.locator("#details")).to_contain_text("<b>loneNot connected")
    find(page, "Sunken Crypts")
    expect(page.locator("#find-results")).to_contain_text("None found. What lies under the fog is left out.")


@pytest.mark.parametrize("version", [36, 42])
def test_dropped_files_show_the_save(page, tmp_path, version):
    written = village(version).write(tmp_path, version)
    drop(page, files_in(written if written.is_dir() else tmp_path))
    shows_the_village(page)
    page.reload()
    shows_the_village(page)


def test_a_chosen_folder(page, tmp_path, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test choose a folder")
    page.set_input_files("#world-folder", village().write(tmp_path))
    shows_the_village(page)


def test_a_backup_with_two_worlds_asks_which_and_names_what_is_not_used(page, tmp_path):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in ("Village", "<b>Other"):
            for file, data in files_in(village().write(tmp_path, name=name[-5:])).items():
                archive.writestr(f"worlds_local/{name}/{file}", data)
    drop(page, {"backup.zip": content.getvalue(), "notes.txt": b"x"})
    expect(page.locator("#dropped-worlds button")).to_have_text(["<b>Other", "Village"])
    page.locator("#dropped-worlds").get_by_role("button", name="Village").click()
    shows_the_village(page)
    expect(page.locator("#warnings")).to_contain_text("not used: notes.txt")
    expect(page.locator("#dropped-worlds")).to_be_empty()


def test_a_damaged_save_is_said_once_and_the_seed_can_be_opened_alone(page, tmp_path):
    page.expected = ["400"]
    village(36).write(tmp_path, 36)
    drop(page, {name: data[:-50] if name.endswith(".db") else data for name, data in files_in(tmp_path).items()})
    expect(page.locator("#warnings")).to_contain_text(".db")
    find(page, "next boss")
    expect(page.locator("#find-results")).to_have_text("That needs the save, which is damaged.")
    find(page, "Wolf Mountain")
    expect(page.locator("#details")).to_contain_text("from Wolf Mountain")
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#fog")).to_be_disabled()
    page.get_by_role("button", name="Open the seed alone").click()
    find(page, "next boss")
    expect(page.locator("#find-results li").first).to_contain_text("Eikthyr")
    assert "save" not in state_of(page)


def test_without_a_map_of_what_is_explored_there_is_no_fog_and_none_is_lifted(page):
    drop(page, {"W.fwl": record("HHcLC5acQt", 36)})
    expect(page.locator("#save-contents")).to_contain_text("character")
    expect(page.locator("#fog")).to_be_disabled()
    page.click("#share")
    expect(page.locator("#share-explored")).to_be_hidden()
    page.click("#share-close")
    page.goto(f"{page.url}&fog=1")
    expect(page.locator("#warnings")).to_contain_text("character")
    expect(page.locator(".leaflet-tile, .variant, #map .place")).to_have_count(0)
    expect(page.locator("#share")).to_be_disabled()


def test_nothing_of_a_file_leaks_into_the_next_seed(page, tmp_path):
    file = worldgen.create_world("W", "Yggdrasil", tmp_path, worldgen_version=1, keys=["enemyleveluprate 140"]).path
    drop(page, {"W.fwl": file.read_bytes()})
    expect(page.locator("#combat")).to_have_value("very hard")
    for step in (lambda: page.press("#seed", "Enter"), page.reload):
        step()
        expect(page.locator("#world-name")).to_contain_text("W. Seed “Yggdrasil”, integer 161182140, version 1")
        expect(page.locator("#warnings")).to_contain_text("made before 1.0")
    open_seed(page, "HHcLC5acQt")
    assert state_of(page) == {"seed": "HHcLC5acQt", "tab": "world"}
    expect(page.locator("#combat")).to_have_value("normal")
    expect(page.locator("#warnings")).to_be_hidden()


def test_fog_does_not_lift_when_the_save_is_gone(page, address):
    page.goto(f"{address}#seed=HHcLC5acQt&save=gone&fog=1")
    expect(page.locator("#warnings")).to_contain_text("Fog needs the save")
    expect(page.locator(".leaflet-tile, .variant, #map .place")).to_have_count(0)
    page.get_by_role("button", name="Show all without fog").click()
    expect(page.locator("#variant-list")).to_contain_text("Wolf Mountain")


def test_a_save_that_is_slow_to_read_does_not_replace_a_later_seed(page):
    held = []
    page.route("**/api/page/address*", lambda route: held.append(route))
    tab(page, "World")
    page.get_by_role("button", name="Village").click()
    open_seed(page, "Yggdrasil")
    with contextlib.suppress(Error):  # The page should have given the request up.
        held[0].continue_()
    find(page, "Haldor")
    expect(page.locator("#find-results li")).to_have_count(10)
    assert "save" not in state_of(page)


def test_a_variant_that_is_found_before_the_list_arrives_is_visited(page):
    held = []
    page.route(lambda url: "/variants" in url and "locations" not in url, lambda route: held.append(route))
    tab(page, "World")
    page.get_by_role("button", name="Village").click()
    shows_the_village(page)
    find(page, "Wolf Mountain")
    expect(page.locator("#find-results li")).to_have_count(1)
    held[-1].continue_()
    expect(page.locator("#details")).to_contain_text("from Wolf Mountain")


def test_doubts_about_a_world_file_are_shown(page):
    drop(page, {"W.fwl": record("HHcLC5acQt", 43)})
    expect(page.locator("#warnings")).to_contain_text("file version 43 is newer")
    expect(page.locator("#warnings")).to_contain_text("W.db is not there")
    drop(page, {"W.fwl": record("HHcLC5acQt", 36)})
    expect(page.locator("#warnings")).to_contain_text("made before 1.0")


def test_open_works_again_once_the_server_is_back(browse, served_saves):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "worldgen", "serve", "--no-browser", "--port", str(port)]

    def started():
        server = subprocess.Popen([*command, "--world", served_saves / "Village"], stdout=subprocess.PIPE, text=True)
        servers.append(server)
        return server.stdout.readline().split()[-1]

    servers = []
    try:
        page = browse(started())
        page.expected = ["net::ERR_"]
        servers[0].terminate()
        servers[0].wait()
        page.press("#seed", "Enter")
        expect(page.locator("#notice")).to_contain_text("does not answer")
        started()
        page.press("#seed", "Enter")
        expect(page.locator("#variant-list")).to_contain_text("Wolf Mountain")
        shows_the_village(page)
        settle(page)
        expect(page.locator("#notice")).to_be_hidden()
        page.goto("about:blank")
    finally:
        for server in servers:
            server.terminate()
            server.communicate()


def test_a_dropped_blueprint_is_judged_turned_priced_and_mended(page, tmp_path):
    house, answer = worldgen.read_blueprint("example"), page.locator("#building-answer")
    drop(page, {"<b>house.blueprint": example_bytes()})
    expect(answer).to_contain_text(worldgen.check_stability(house).verdict)
    expect(page.locator("#turntable")).to_have_attribute("aria-busy", "false")
    first = page.locator("#turntable").screenshot()
    with page.expect_response("**/building.png?*turn=65*"):
        page.press("#turntable", "ArrowRight")
    expect(page.locator("#turntable")).to_have_attribute("aria-busy", "false")
    assert page.locator("#turntable img").screenshot() != first
    page.get_by_label("Cost").check()
    expect(answer).to_contain_text(f"Wood{worldgen.building_cost(house).items['Wood']}")
    page.get_by_label("Fire", exact=True).check()
    page.check("#hazards")
    spread = worldgen.check_fire(house, worldgen.FireConditions(fire_hazards=True)).spread()
    expect(answer).to_contain_text(f"{spread.chance_of_fire.share:.1%} chance of a fire")
    assert Image.open(downloaded(page, page.locator("#building-picture"))[1]).width > 1500
    page.get_by_label("Repair").check()
    page.reload()
    name, path = downloaded(page, page.get_by_role("button", name="Download the blueprint"))
    mended = worldgen.read_blueprint(path.rename(tmp_path / name))
    assert name == "mended_Example_longhouse.blueprint"
    assert (len(mended.pieces) - len(house.pieces), worldgen.check_stability(mended).falling) == (2, 0)


def test_a_bad_blueprint_is_refused_by_its_line(page):
    page.expected = ["400"]
    drop(page, {"good.blueprint": example_bytes(), "._good.blueprint": b"\0\5\26\7"})
    expect(page.locator("#building-answer .verdict")).to_be_visible()
    drop(page, {"bad.blueprint": b"#Pieces\nwood_floor;;x;y\n"})
    expect(page.locator("#notice")).to_contain_text("bad.blueprint: line 2")
    expect(page.locator("#study, #viewer").locator("visible=true")).to_have_count(0)


def test_a_clicked_base_is_judged(page, served_saves):
    tab(page, "World")
    page.get_by_role("button", name="Village").click()
    marker(page, "Base").click()
    page.get_by_role("button", name="Stability, cost and fire").click()
    base = worldgen.read_base(worldgen.read_save(served_saves / "Village"), -308, 312)
    expect(page.locator("#building-answer")).to_contain_text(worldgen.check_stability(base).verdict)
    expect(page.locator("#turntable img")).to_be_visible()
    page.click("#building-close")
    expect(marker(page, "Base")).to_be_visible()
