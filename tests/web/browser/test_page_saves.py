"""Saves on the page, in a real browser."""

import contextlib
import io
import socket
import subprocess
import sys
import zipfile

import pytest
from browsing import drop, find, marker, open_seed, settle, state_of, tab
from playwright.sync_api import Error, expect
from save_writer import record, village

import worldgen

pytestmark = pytest.mark.slow


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def shows_the_village(page):
    for words in ("Eikthyr, The Elder", "Bases: 1", "Portals: 3", "Tombstones: 1"):
        expect(page.locator("#save-contents")).to_contain_text(words)


def test_a_chosen_world_shows_its_save_and_its_fog(page, open_village):
    open_village(page)
    shows_the_village(page)
    page.get_by_role("button", name="Show all").click()
    expect(page.locator("#save-contents")).to_contain_text("Not met yet: Hildir")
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
    expect(page.locator("#find-results")).to_contain_text("Not in the explored area: Sunken Crypts.")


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
    page.get_by_role("button", name="Show all").click()
    find(page, "next boss")
    expect(page.locator("#find-results")).to_have_text("That needs the save, which is damaged.")
    tab(page, "Variants")
    page.get_by_role("button", name="Wolf Mountain").first.click()
    expect(page.locator("#details")).to_contain_text("from Wolf Mountain")
    expect(page.locator("#notice")).to_be_hidden()
    page.get_by_role("button", name="Open the seed alone").click()
    find(page, "next boss")
    expect(page.locator("#find-results li").first).to_contain_text("Eikthyr")
    assert "save" not in state_of(page)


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


@pytest.mark.served_only
def test_a_save_that_is_slow_to_read_does_not_replace_a_later_seed(page):
    held = []
    page.route("**/api/address*", lambda route: held.append(route))
    tab(page, "World")
    page.get_by_role("button", name="Village").click()
    open_seed(page, "Yggdrasil")
    with contextlib.suppress(Error):  # The page should have given the request up.
        held[0].continue_()
    find(page, "Haldor")
    expect(page.locator("#find-results li")).to_have_count(10)
    assert "save" not in state_of(page)


@pytest.mark.served_only
def test_a_variant_that_is_found_before_the_list_arrives_is_visited(page):
    held = []
    page.route(lambda url: "/variants" in url and "locations=0" in url, lambda route: held.append(route))
    tab(page, "World")
    page.get_by_role("button", name="Village").click()
    page.get_by_role("button", name="Show all").click()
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
        shows_the_village(page)
        settle(page)
        expect(page.locator("#notice")).to_be_hidden()
        page.goto("about:blank")
    finally:
        for server in servers:
            server.terminate()
            server.communicate()
