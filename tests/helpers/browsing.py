"""Steps that the tests in a browser share."""

import base64
import re
from urllib.parse import parse_qsl

from playwright.sync_api import expect

from worldgen import seed_to_int

PATIENCE_MS = 180_000  # The server may have to compile.
expect.set_options(timeout=PATIENCE_MS / 2)


def settle(page):
    expect(page.locator("#busy")).to_be_hidden()
    expect(page.locator("#map")).to_have_attribute("aria-busy", "false")


def open_seed(page, text):
    page.fill("#seed", text)
    page.press("#seed", "Enter")
    expect(page.locator("#world-name")).to_contain_text(f"integer {seed_to_int(text)}")


def script_address(page, name):
    """Return the address of one of the page's scripts."""
    return page.evaluate("(name) => new URL(name, document.querySelector('[rel=icon]').href).href", name)


def state_of(page):
    return dict(parse_qsl(page.evaluate("location.hash.slice(1)"), keep_blank_values=True))


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def switch(page, layer, on=True):
    page.click("#layers summary")
    page.locator("#switches").get_by_label(layer).set_checked(on)
    page.click("#layers summary")


def find(page, text):
    page.fill("#find-text", text)
    page.press("#find-text", "Enter")


def marker(page, name):
    return page.locator(f"#map .place[title='{name}']")


def boxes(page, selector):
    """Return left, top, right and bottom of some elements."""
    script = "(all) => all.map((own) => own.getBoundingClientRect()).map((r) => [r.left, r.top, r.right, r.bottom])"
    return page.locator(selector).evaluate_all(script)


def is_in_view(page, selector):
    """Return whether the top of the first of some elements is on the screen, with nothing in front of it."""
    script = """(element) => {
      const { left, top, width } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(left + width / 2, top + 8));
    }"""
    return page.locator(selector).first.evaluate(script)


def drop(page, files, target=None):
    """Drop some files, given as names with their bytes, on the page or on one element."""
    script = """(element, files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      }
      element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    encoded = [[name, base64.b64encode(content).decode()] for name, content in files.items()]
    (target or page.locator("body")).evaluate(script, encoded)


def downloaded(page, button):
    """Return the name and the path of what a button saves."""
    if page.context.browser.browser_type.name != "chromium":  # Firefox saves it, but does not say so.
        before = set(page.downloads.iterdir())
        button.click()
        for _ in range(PATIENCE_MS // 500):
            page.wait_for_timeout(500)
            new = set(page.downloads.iterdir()) - before
            if len(new) == 1 and (path := new.pop()).stat().st_size:
                return re.sub(r"\(\d+\)", "", path.name), path
        raise AssertionError("nothing was saved")
    with page.expect_download() as saved:
        button.click()
    return saved.value.suggested_filename, saved.value.path()
