"""The static site in Chromium, beside the served page: `python benchmarks/static_site.py dist/site [PART]...`.

The parts are `visit`, `seeds`, `memory` and `search`. Memory is read as on Linux.
"""

import contextlib
import functools
import http.server
import json
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from timing import WORLDGEN, forget_worlds, report, wall_seconds

DRAWN = "() => document.querySelector('#busy').hidden && document.querySelector('#map').ariaBusy === 'false'"
WITH_BOSSES = f"() => ({DRAWN})() && Boolean(document.querySelector('#map .place.boss'))"
COUNTED = "() => /location/.test([...document.querySelectorAll('#variant-list .chips')].map((it) => it.textContent))"
CONDITION, SEARCH_S = "Fortress Mountain within 2002", 15
sent_bytes: list[int] = []


class CountingFiles(http.server.SimpleHTTPRequestHandler):
    """A plain file server, which compresses nothing."""

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            sent_bytes.append(int(value))
        super().send_header(keyword, value)

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def new_page(browser: Browser) -> Iterator[Page]:
    """Yield a page that has nothing cached."""
    with browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce") as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


def wait(page: Page, condition: str) -> None:
    """Playwright's own waiting needs `eval`, which the page forbids."""
    page.evaluate(
        f"new Promise((done) => {{ const id = setInterval(() => ({condition})() && done(clearInterval(id)), 20) }})"
    )


def open_seed(page: Page, seed: str) -> None:
    page.fill("#seed", seed)
    page.press("#seed", "Enter")
    wait(page, WITH_BOSSES)


def first_visits(browser: Browser, site: str) -> None:
    visits = []
    for _ in range(5):
        with new_page(browser) as page:
            sent_bytes.clear()
            began = time.perf_counter()
            page.goto(f"{site}#seed=Midgard")
            wait(page, "() => !document.querySelector('#busy').hidden")
            shown_s = time.perf_counter() - began
            wait(page, "() => Boolean(document.querySelector('.leaflet-tile-loaded'))")
            tile_s, megabytes = time.perf_counter() - began, sum(sent_bytes) / 1e6
            wait(page, "() => document.querySelector('#map').ariaBusy === 'false'")
            tiles_s = time.perf_counter() - began
            wait(page, DRAWN)
            drawn_s = time.perf_counter() - began
            wait(page, WITH_BOSSES)
            visits.append((megabytes, shown_s, tile_s, tiles_s, drawn_s, time.perf_counter() - began))
    megabytes, *times = zip(*visits, strict=True)
    report("download before the first map", megabytes, "MB")
    for name, values in zip(("controls and progress", "a tile", "all tiles", "variants", "bosses"), times, strict=True):
        report(f"first visit, until {name}", values)


def other_seeds(browser: Browser, site: str, served: str) -> None:
    """The two pages take turns. Each has finished with one seed before the next is opened."""
    with new_page(browser) as first, new_page(browser) as second:
        times: dict[Page, list[float]] = {first: [], second: []}
        placing: dict[Page, list[float]] = {first: [], second: []}
        for page, address in ((first, site), (second, served)):
            page.goto(address)
            wait(page, COUNTED)
        for number in range(9):
            for page, values in times.items():
                values.append(wall_seconds(functools.partial(open_seed, page, f"seed {number}")))
                placing[page].append(wall_seconds(functools.partial(wait, page, COUNTED)))
    report("another seed, with variants and bosses: site", times[first])
    report("another seed, with variants and bosses: served", times[second])
    report("the one over the other", (a / b for a, b in zip(*times.values(), strict=True)), "times")
    report("from then until all locations are placed: site", placing[first])
    report("from then until all locations are placed: served", placing[second])


def page_memory_mb(browser: Browser) -> list[float]:
    """Return the resident and the private memory of the largest renderer, which holds the page and all its workers.

    Chromium's task manager shows the second. The first also has its program and its screen buffers, which are shared.
    """
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    states = (Path(f"/proc/{it['id']}/status").read_text() for it in processes if it["type"] == "renderer")
    return max([int(size) * 1024 / 1e6 for size in re.findall(r"(?:VmRSS|RssAnon):\s*(\d+)", it)] for it in states)


def memory(browser: Browser, site: str) -> None:
    with new_page(browser) as page:
        page.goto(site)
        wait(page, DRAWN)
        sizes = [page_memory_mb(browser)]
        for number in range(20):
            open_seed(page, f"world {number}")
            page.fill("#find-text", "silver")
            page.press("#find-text", "Enter")
            page.locator("#find-results li button").first.click()
            page.get_by_role("button", name="Route to here").click()
            page.locator("#route-answer table, #route-answer .error").first.wait_for()
            sizes.append(page_memory_mb(browser))
    for name, values in zip(("resident", "private"), zip(*sizes, strict=True), strict=True):
        report(f"{name} memory with the first map", values[:1], "MB")
        report(f"{name} memory after each seed, Find and route", values[1:], "MB")
        report(f"{name} memory after 20 of those", values[-1:], "MB")


def searches(browser: Browser, site: str) -> None:
    """Both take the same seeds, on one thread or worker. Neither counts the time for its atlas."""
    rates = []
    for start in range(3):
        options = "--start", str(start), "--max-seconds", str(SEARCH_S), "--jobs", "1", "--json"
        done = subprocess.run([WORLDGEN, "search", "--want", CONDITION, *options], capture_output=True, check=True)
        native = json.loads(done.stdout)
        with new_page(browser) as page:
            page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 })")
            page.goto(site)
            wait(page, COUNTED)
            script = """async ([want, start, seconds]) => {
              const { searchSteps } = await import(document.querySelector("[href$='/api.js']").href);
              for await (const step of searchSteps([{ want, start, limit: 1000 }])) {
                if (step.seconds > seconds) return step;
              }
            }"""
            step = page.evaluate(script, [CONDITION, start, SEARCH_S])
        rates.append([found["scanned"] / found["seconds"] for found in (native, step)])
    report("variant search, native", (native for native, _ in rates), "seeds/s")
    report("variant search, site", (in_site for _, in_site in rates), "seeds/s")
    report("the one over the other", (native / in_site for native, in_site in rates), "times")


if __name__ == "__main__":
    parts = sys.argv[2:] or ["visit", "seeds", "memory", "search"]
    files = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(CountingFiles, directory=sys.argv[1]))
    threading.Thread(target=files.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{files.server_port}/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        if "visit" in parts:
            first_visits(browser, site)
        if "seeds" in parts:
            forget_worlds()
            command = [WORLDGEN, "serve", "--port", "0", "--no-browser"]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
                try:
                    other_seeds(browser, site, server.stdout.readline().split()[-1])
                finally:
                    server.terminate()
        if "memory" in parts:
            memory(browser, site)
        if "search" in parts:
            searches(browser, site)
