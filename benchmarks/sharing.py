"""A whole world as a shared file: writing it, its size, and opening it in headless Chromium."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright
from timing import report, run_process, wall_seconds

SEEDS = ("HHcLC5acQt", "Yggdrasil", "waDGUg8", "a", "b")


def opening_seconds(browser: Browser, path: Path) -> float:
    """Return the time until the tiles, the landmarks and the list are shown."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})

    def show() -> None:
        page.goto(path.as_uri())
        page.wait_for_function(
            "() => ['#map[aria-busy=false]', '#map .place', '.variant'].every((it) => document.querySelector(it))"
        )

    seconds = wall_seconds(show)
    page.close()
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        paths = {seed: Path(folder, f"{seed}.html") for seed in SEEDS}
        run_process("share", "--seed", "warm", "--fog", 100)
        runs = [run_process("share", "--seed", seed, "-o", path) for seed, path in paths.items()]
        report("`share`, the whole process", (seconds for seconds, _ in runs))
        report("its peak memory", (memory for _, memory in runs), "MB")
        report("the file", (path.stat().st_size / 1e6 for path in paths.values()), "MB")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        report("opening it", (opening_seconds(browser, path) for path in paths.values()))
