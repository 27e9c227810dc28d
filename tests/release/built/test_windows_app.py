"""The very zip that is released, under Wine."""

import ast
import json
import re
import subprocess
import time
import zipfile

import httpx
import pytest
from manual_world import vikings
from released import QUESTIONS, answer_in, have_same_pixels
from releasing.windows_app import MAX_BYTES, imported_dlls
from wine import USER, Windows

from worldgen.compiled import sources

pytestmark = pytest.mark.slow
SAVES = "AppData/LocalLow/IronGate/Valheim/worlds_local"
WANT = "--want", "Fortress Mountain within 2500"
OF_WINDOWS = "advapi32 bcrypt crypt32 gdi32 iphlpapi kernel32 ole32 oleaut32 psapi "
OF_WINDOWS += "rpcrt4 shlwapi ucrtbase user32 version ws2_32"


@pytest.fixture(scope="module")
def windows(built, tmp_path_factory):
    windows = Windows(built("worldgen-windows.zip"), tmp_path_factory.mktemp("wine"))
    vikings().write(windows.home / SAVES, name="Vikings")
    yield windows
    windows.shut_down()


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def test_the_zip_is_small_and_has_its_licences(built):
    archive = built("worldgen-windows.zip")
    with zipfile.ZipFile(archive) as zipped:
        names = zipped.namelist()
    assert archive.stat().st_size < MAX_BYTES
    assert max(map(len, names)) < 150  # Explorer unzips no path of more than 260 characters.
    for part in ("python", "numpy", "scipy", "pillow", "openssl", "vc14_runtime", "distlib", "Leaflet", "DejaVu Sans"):
        assert f"worldgen/licences/{part}.txt" in names
    assert [name for name in names if "numba/" in name or "llvmlite" in name] == []


def test_every_library_is_in_the_zip_or_in_windows(windows):
    binaries = [path for path in windows.app.rglob("*") if path.suffix in (".exe", ".dll", ".pyd")]
    needed = {name for binary in binaries for name in imported_dlls(binary) if not name.startswith("api-ms-win-")}
    lacking = needed - {binary.name.lower() for binary in binaries}
    assert lacking <= {f"{name}.dll" for name in OF_WINDOWS.split()}


def test_all_that_worldgen_imports_is_there(windows):
    """The app leaves out parts of Python and of the packages. Many imports stand inside functions."""
    texts = [
        text for name, text in sources.installed().items() if not re.search(r"\.compiler\.|from_source|targets", name)
    ]
    nodes = [node for text in texts if text.startswith(b'"""') for node in ast.walk(ast.parse(text))]
    lines = {ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)}
    (windows.home / "imports.py").write_text("\n".join(line for line in lines if "distributed" not in line))
    windows.run("imports.py", program="python/python.exe")


def test_the_c_library_is_microsofts(windows):
    process = windows.start("-c", "pass", program="python/python.exe", WINEDEBUG="+loaddll")
    loaded = [line for line in process.communicate()[1].splitlines() if "ucrtbase.dll" in line]
    assert loaded[-1].endswith("native")


@pytest.mark.parametrize("processor", ["", "x86-64"])
def test_selftest(windows, processor):
    another_python = {"PYTHONHOME": "C:\\Python39", "PYTHONPATH": "C:\\Python39\\Lib"}
    report = json.loads(windows.run("selftest", "--json", WORLDGEN_PROCESSOR=processor, **another_python))
    assert (report["passed"], report["system"]) == (True, "Windows AMD64")


def test_a_map_equals_ours_and_goes_to_the_documents(windows, cli):
    told = windows.run("map", "--seed", "Yggdrasil")
    ours = cli("map", "--seed", "Yggdrasil", "--json").json["path"]
    (theirs,) = windows.home.glob("Documents/worldgen/map_*.png")
    assert f"C:\\users\\{USER}\\Documents\\worldgen\\{theirs.name}" in told
    assert have_same_pixels(theirs, ours)


@pytest.mark.parametrize(
    "question",
    [*QUESTIONS, ["sites", "--seed", "a", "--within", "1500"], ["stars", "--samples", "1000"]],
    ids=lambda question: question[0],
)
def test_answers_equal_ours(windows, cli, question):
    assert answer_in(windows.run(*question, "--json")) == answer_in(cli(*question, "--json").out)


def test_a_save_is_found_and_read(windows, cli):
    ours = cli("save", "--world", windows.home / SAVES / "Vikings", "--json").out
    assert answer_in(windows.run("save", "--world", "Vikings", "--json")) == answer_in(ours)


def test_a_search_on_two_workers_resumes_after_it_was_killed(windows, cli):
    file = windows.home / "sökning.jsonl"
    search = windows.start("search", *WANT, "--jobs", "2", "--limit", "1000", "-o", file.name)
    until(lambda: file.exists() and b'"hit"' in file.read_bytes())
    windows.end_the_app()
    search.communicate()
    limit = str(file.read_bytes().count(b'"hit"') + 3)
    resumed = json.loads(windows.run("search", "--resume", file.name, "--jobs", "2", "--limit", limit, "--json"))
    assert resumed["hits"] == cli("search", *WANT, "--limit", limit, "--json").json["hits"]


@pytest.fixture(scope="module")
def page(windows):
    """The map, after a double-click."""
    app = windows.start()
    with httpx.Client(base_url=until(windows.opened.read_text).partition("#")[0], timeout=120) as client:
        client.app = app
        yield client
    windows.end_the_app()
    out, err = app.communicate()
    assert str(client.base_url) in out
    assert err.endswith("Close it to stop.\n")


def test_the_page_lists_this_computers_worlds(page):
    assert "<title>" in page.get("/").text
    assert [world["name"] for world in page.get("/api/worlds").json()["worlds"]] == ["Vikings"]


@pytest.mark.parametrize(
    "route",
    [
        "/vendor/leaflet.js",
        "/api/menus",
        "/api/variants?seed=a",
        "/api/outlines?seed=a",
        "/api/at?seed=a&x=300&z=-900",
        "/api/find?seed=a&name=silver",
        "/api/route?seed=a&name=Bonemass",
        "/api/hunt?seed=a&creature=wolf",
    ],
)
def test_the_pages_routes_answer_as_ours(page, address, route):
    theirs, ours = page.get(route), httpx.get(address + route[1:], timeout=120)
    assert (theirs.status_code, theirs.headers["content-type"]) == (200, ours.headers["content-type"])
    assert answer_in(theirs.text) == answer_in(ours.text) if "api" in route else theirs.text == ours.text


def test_the_page_draws_shares_and_takes_a_backup(page, address, tmp_path):
    for name, content in {"theirs.png": page, "ours.png": httpx.Client(base_url=address, timeout=120)}.items():
        (tmp_path / name).write_bytes(content.get("/tiles/3/4/4.png?seed=a").content)
    assert have_same_pixels(tmp_path / "theirs.png", tmp_path / "ours.png")
    assert page.get("/api/share?seed=a&fog=500").text.lower().startswith("<!doctype html")
    vikings().write(tmp_path / "backup", name="Backup")
    files = [("file", (f"Backup/{path.name}", path.read_bytes())) for path in tmp_path.glob("backup/Backup/*")]
    assert page.post("/api/world", files=files).json()["save"]


def test_the_page_searches(page, cli):
    lines = [json.loads(line) for line in page.post("/api/search", params={"want": [WANT[1]], "limit": 2}).iter_lines()]
    ours = cli("search", *WANT, "--limit", "2", "--json").json["hits"]
    assert [line["hit"]["int"] for line in lines if line.get("hit")] == [hit["int"] for hit in ours]
    assert lines[-1] == {"ended": "done"}


def test_a_second_double_click_opens_the_running_map(windows, page):
    assert "already running" in windows.run()
    until(lambda: windows.opened.read_text().split() == [f"{page.base_url}#tab=world"] * 2)
    assert page.app.poll() is None


def test_the_window_stays_open_on_an_error(windows):
    app = windows.start("C:\\gone.fwl")
    assert "gone.fwl" in app.stderr.readline()
    with pytest.raises(subprocess.TimeoutExpired):
        app.wait(2)
    assert ("Press Enter" in app.communicate("\n")[0], app.returncode) == (True, 2)
