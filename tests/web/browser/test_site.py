"""What only the static site does: starting, working offline, upgrading, and keeping dropped files to itself."""

import shutil
import time

import pytest
from browsing import PATIENCE_MS, drop, find, marker, script_address, settle, state_of, tab
from hosting import hosted
from playwright.sync_api import expect
from releasing import site
from save_writer import character, explored_cells

from worldgen.building.blueprint import example_bytes
from worldgen.web.building_routes import BuildingCache

pytestmark = pytest.mark.slow

SEED = "#seed=HHcLC5acQt"
_VERSIONS_IN_USE = """() => [...new Set(
  performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/v-[0-9a-f]+/) ?? []),
)]"""
_KEPT_VERSIONS = """async () => {
  const kept = [];
  for (const cacheName of await caches.keys()) {
    if (await caches.match(".", { cacheName })) kept.push(cacheName.split(" ").at(-1));
  }
  return kept;
}"""


@pytest.fixture
def window(browser):
    """A window that has kept nothing."""
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context


def opened(window, address):
    page = window.new_page()
    page.goto(address)
    return page


def wait_until(page, condition):
    give_up = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < give_up
        page.wait_for_timeout(200)


def version_in(folder):
    (path,) = folder.glob("v-*")
    return path.name


def upgrade(folder, scratch):
    """Replace a site with one whose page has another colour."""
    files = shutil.move(folder / version_in(folder), scratch / "files")
    shutil.rmtree(folder)
    for name in ("page.txt", "files.json"):
        (files / name).unlink()
    with (files / "page.css").open("a") as styles:
        styles.write("header { color: rgb(1, 2, 3); }")
    site.assemble(files, folder)


def test_it_works_offline_and_versions_never_mix(window, built, tmp_path):
    folder = shutil.copytree(built("site"), tmp_path / "site")
    with hosted(folder) as host:
        old, first = version_in(folder), opened(window, host.address + SEED)
        wait_until(first, lambda: first.evaluate(_KEPT_VERSIONS) == [old])
        upgrade(folder, tmp_path)
        new, second = version_in(folder), opened(window, host.address + SEED)
        expect(second.locator("header")).to_have_css("color", "rgb(1, 2, 3)")
        wait_until(second, lambda: second.evaluate(_KEPT_VERSIONS) == [old, new])
    # The host is gone. The older tab still gets what it has not needed so far.
    tab(first, "Build")
    first.click("#example")
    expect(first.locator("#turntable canvas")).to_be_visible()
    assert (first.evaluate(_VERSIONS_IN_USE), second.evaluate(_VERSIONS_IN_USE)) == ([old], [new])
    first.close()
    second.close()
    third = opened(window, f"{host.address}index.html?from=chat#seed=Yggdrasil&find=Haldor&tab=find")
    expect(third.locator("#find-results li")).to_have_count(10)
    assert third.evaluate(_VERSIONS_IN_USE) == [new]


def test_dropped_files_stay_in_the_browser_until_they_are_deleted(window, built, served_saves):
    with hosted(built("site")) as host:
        page = opened(window, f"{host.address}{SEED}&tab=world")
        for words in ("IronGate\\Valheim\\worlds_local", "never leave this browser"):
            expect(page.locator("#world")).to_contain_text(words)
        drop(page, {path.name: path.read_bytes() for path in (served_saves / "Village").iterdir()})
        expect(page.locator("#save-contents")).to_contain_text("Portals: 3")
        page.get_by_role("button", name="Delete them now").click()
        expect(page.locator("#cover")).to_contain_text("no longer holds this save")
        files = {f"/{path.relative_to(built('site')).as_posix()}" for path in built("site").rglob("*")}
        assert {path.removeprefix("/some/folder") for path in host.asked} <= {"/", *files}


def test_a_kept_world_holds_no_earlier_one_but_a_character_holds_its_world(window, site_address, served_saves):
    village = {path.name: path.read_bytes() for path in (served_saves / "Village").iterdir()}
    ragna, keys = {"Ragna.fch": character({7: (explored_cells((-300, 300, 100)),) * 2})}, [None]
    script = """async (script) => {
      const keysOf = ({ key, needs }) => [key, ...needs.flatMap(keysOf)];
      return (await (await import(script)).storedUploads()).map(keysOf);
    }"""
    page = opened(window, site_address + SEED)
    settle(page)
    for files in (village, village, ragna, ragna):
        drop(page, files)
        wait_until(page, lambda: state_of(page).get("save") not in keys)
        expect(page.locator("#fog-line")).to_contain_text("character" if files is ragna else "cartography")
        settle(page)
        keys.append(state_of(page)["save"])
    kept = page.evaluate(script, script_address(page, "site/upload_store.js"))
    assert sorted(kept) == sorted([[keys[3], keys[2]], [keys[4], keys[2]]])
    page.reload()
    expect(page.locator("#save-contents")).to_contain_text("Portals: 3")
    expect(page.locator("#fog-line")).to_contain_text("character")


@pytest.mark.parametrize(("hours", "words"), [(23, "fall"), (25, "no longer holds that blueprint")])
def test_files_that_were_kept_in_format_1_open_for_a_day(window, site_address, hours, words):
    script = """([text, hours]) => new Promise((done) => {
      const opening = indexedDB.open("worldgen /some/folder/", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("uploads");
      const upload = {
        key: "KEY", path: "/api/blueprint", query: "name=a.blueprint", files: [["a.blueprint", new Blob([text])]],
        needs: [], droppedAt: Date.now() - hours * 3600e3,
      };
      opening.onsuccess = () => {
        opening.result.transaction("uploads", "readwrite").objectStore("uploads").put(upload, "KEY").onsuccess = done;
      };
    })"""
    key = BuildingCache().add_file({"name": ["a.blueprint"]}, example_bytes())["key"]
    page = opened(window, site_address + "nothing")
    page.evaluate(script.replace("KEY", key), [example_bytes().decode(), hours])
    page.goto(f"{site_address}#tab=build&file={key}")
    expect(page.locator("#building-answer")).to_contain_text(words)


@pytest.mark.parametrize(
    "lack", ["delete globalThis.WebAssembly", "WebAssembly.validate = () => false", "delete globalThis.Worker"]
)
def test_a_browser_that_cannot_run_it_is_told(window, site_address, lack):
    window.add_init_script(lack)
    expect(opened(window, site_address).locator("body")).to_contain_text("This browser cannot run worldgen")


def test_a_site_that_is_opened_from_a_folder_says_so(window, built):
    expect(opened(window, (built("site") / "index.html").as_uri()).locator("body")).to_contain_text("on a web host")


def test_a_download_that_was_cut_short_is_told_and_tried_again(window, built, tmp_path):
    folder = shutil.copytree(built("site"), tmp_path / "site")
    archive = folder / version_in(folder) / "python-files.bin"
    whole = archive.read_bytes()
    archive.write_bytes(whole[:100_000])
    with hosted(folder) as host:
        page = opened(window, host.address)
        expect(page.locator("#notice")).to_contain_text("could not be downloaded")
        archive.write_bytes(whole)
        page.press("#seed", "Enter")
        expect(marker(page, "Start temple")).to_be_visible()


def test_a_worker_that_runs_out_of_memory_is_told_of_and_replaced(browse, site_address, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test reach into a worker")
    page = browse(site_address + SEED)
    page.expected = ["Failed to grow", "out of memory"]
    page.workers[0].evaluate("() => { WebAssembly.Memory.prototype.grow = () => { throw new RangeError('none'); }; }")
    find(page, "base sites")
    expect(page.locator("#find-results")).to_contain_text("run out of memory")
    find(page, "Haldor")
    expect(page.locator("#find-results li")).to_have_count(10)


def test_a_file_for_which_there_is_no_memory_is_told_of(window, site_address, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test reach into a worker")
    page = opened(window, site_address + SEED)
    settle(page)
    page.workers[0].evaluate("""() => {
      globalThis.Uint8Array = new Proxy(Uint8Array, {
        construct(type, values) {
          if (values[0] > 1e6) throw new RangeError("Array buffer allocation failed");
          return new type(...values);
        },
      });
    }""")
    drop(page, {"World.db": bytes(5_000_000)})  # Its second block makes the stored file grow.
    expect(page.locator("#notice")).to_contain_text("run out of memory")


def test_a_page_that_the_browser_ended_at_work_says_so(window, site_address):
    page = opened(window, site_address + SEED)
    expect(marker(page, "Start temple")).to_be_visible()
    page.reload()
    settle(page)
    expect(page.locator("#notice")).to_be_hidden()
    page.evaluate("sessionStorage.setItem('worldgen at work', 1); Storage.prototype.removeItem = () => {}; void 0")
    page.reload()
    expect(page.locator("#notice")).to_contain_text("lack of memory")


def test_a_search_has_workers_of_its_own_until_it_stops(browse, site_address, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium tells a test of workers")
    page = browse(f"{site_address}{SEED}&tab=seeds&limit=1000")
    wait_until(page, lambda: len(page.workers) == 2)
    page.evaluate(
        "Object.defineProperties(navigator, { hardwareConcurrency: { value: 16 }, deviceMemory: { value: 2 } })"
    )
    page.click("#search-run")
    expect(page.locator("#hits .hit").first).to_be_visible()
    assert len(page.workers) == 4
    page.click("#search-stop")
    wait_until(page, lambda: len(page.workers) == 2)


def test_the_map_answers_while_a_whole_world_is_shared(browse, site_address, tmp_path):
    page = browse(site_address + SEED)
    script = """async (script) => {
      const { getFile } = await import(script);
      window.sharing = getFile("share", [{ seed: "Yggdrasil" }]).then((file) => (window.shared = file));
    }"""
    page.evaluate(script, script_address(page, "map/api.js"))
    page.locator("#map").press("+")
    page.locator("#map").press("Enter")
    expect(page.locator("#details")).to_contain_text("Biome: ")
    settle(page)
    assert page.evaluate("window.shared === undefined")
    (tmp_path / "map.html").write_text(page.evaluate("window.sharing.then((file) => file.text())"), encoding="utf-8")
    shared = browse((tmp_path / "map.html").as_uri(), offline=True)
    assert shared.locator(".leaflet-tile").first.evaluate("(tile) => tile.naturalWidth") == 256
    assert (tmp_path / "map.html").stat().st_size < 9e6
