"""A real headless browser: Chromium, or the Firefox that WORLDGEN_FIREFOX names.

Firefox ESR 153 needs playwright 1.62, since later ones send it a command that it lacks.
"""

import os
import shutil

import pytest
from browsing import PATIENCE_MS, drop, settle, tab
from hosting import hosted
from playwright.sync_api import sync_playwright

BROWSERS = [os.environ.get("WORLDGEN_CHROMIUM", "chromium"), "chromium", "chromium-browser", "google-chrome"]
NO_FAULTS = (  # Firefox reports these.
    "sha256-YjaKGiklmzC6",  # A style that Playwright adds for a screenshot is blocked.
    "uncaught exception: undefined",  # A worker is ended at work.
)


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def browser(downloads):
    firefox, chromium = os.environ.get("WORLDGEN_FIREFOX"), next(filter(None, map(shutil.which, BROWSERS)), None)
    if not (firefox or chromium):
        pytest.skip("no Chromium found; install it, or set WORLDGEN_CHROMIUM")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
    with sync_playwright() as playwright:
        if firefox:
            own = {"executable_path": shutil.which(firefox), "firefox_user_prefs": {"ui.prefersReducedMotion": 1}}
            yield playwright.firefox.launch(channel="moz-firefox", downloads_path=downloads, **own)
        else:
            yield playwright.chromium.launch(executable_path=chromium, args=[*quiet, "--process-per-site"])


@pytest.fixture(scope="session")
def new_tab(browser):
    """Opens a tab. A window costs Chromium a second, so tabs with the same options share one, and its cached tiles."""
    contexts = {}

    def opened(**options):
        if (key := repr(options)) not in contexts:
            contexts[key] = browser.new_context(reduced_motion="reduce", **options)
            contexts[key].new_page()  # It keeps the window open.
        return contexts[key].new_page()

    return opened


def is_expected(page, fault):
    return any(text in fault for text in (*NO_FAULTS, *page.expected))


@pytest.fixture
def browse(new_tab, downloads):
    """Opens an address. Any error fails the test, and so does a request to anywhere else.

    A test that causes errors on purpose puts a part of their text into the page's `expected`.
    """
    pages = []

    def opened(url, width=1220, height=560, **more):
        page, own = new_tab(**more), (url.partition("#")[0], "data:", "blob:")
        page.set_viewport_size({"width": width, "height": height})
        page.faults, page.expected, page.downloads = [], [], downloads
        pages.append(page)
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and page.faults.append(message.text))
        page.on("pageerror", lambda error: page.faults.append(f"{error}\n{error.stack}"))
        page.on("request", lambda sent: sent.url.startswith(own) or page.faults.append(sent.url))
        page.goto(url)
        settle(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert [fault for page in pages for fault in page.faults if not is_expected(page, fault)] == []


@pytest.fixture(scope="session")
def site_address(built, new_tab):
    """One tab stays open. Later ones share its process, and so the machine code that Chromium has made of Python."""
    with hosted(built("site")) as host:
        new_tab().goto(host.address)
        yield host.address


@pytest.fixture
def address(request, front_end):
    return request.getfixturevalue(f"{front_end}_address")


def pytest_generate_tests(metafunc):
    """A test with an `address` runs against the server, and against the site that `WORLDGEN_DIST` holds."""
    if "front_end" in metafunc.fixturenames:
        is_served_only = metafunc.definition.get_closest_marker("served_only")
        metafunc.parametrize("front_end", ["served"] if is_served_only else ["served", "site"])


@pytest.fixture
def open_village(front_end, served_saves):
    """Opens a played world: from the server's list, or in the site from its files."""

    def opened(page):
        if front_end == "site":
            drop(page, {path.name: path.read_bytes() for path in (served_saves / "Village").iterdir()})
        else:
            tab(page, "World")
            page.get_by_role("button", name="Village").click()

    return opened


@pytest.fixture
def page(browse, address):
    return browse(f"{address}#seed=HHcLC5acQt")
