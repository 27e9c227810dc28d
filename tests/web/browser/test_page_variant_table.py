"""A modder's variant table, loaded into the page."""

import json
import re
from pathlib import Path

import pytest
from browsing import drop, find, settle, tab
from playwright.sync_api import expect

from worldgen import World

pytestmark = pytest.mark.slow

README = (Path(__file__).parents[3] / "README.md").read_text(encoding="utf-8")
HAUNTED = re.search(r"(?s)```json\n(.*?)```", README)[1]


def entry(page):
    return page.locator("#variant-list .variant", has_text="Haunted Meadows")


def test_a_table_adds_its_variant_to_the_guide_the_map_and_a_search_until_it_is_removed(browse, address, tmp_path):
    (path := tmp_path / "haunted.json").write_text(HAUNTED, encoding="utf-16")
    areas = [it for it in World("Valhalla", variant_table=path).placements if it.variant == "Haunted Meadows"]
    page = browse(f"{address}#seed=Valhalla")
    tab(page, "World")
    page.set_input_files("#table-file", path)
    expect(page.locator("#own-table")).to_contain_text("The variant table is haunted.json.")
    expect(entry(page)).to_contain_text("Thistles")
    expect(entry(page)).to_contain_text("Draugr (always 2 stars)")
    expect(entry(page).locator(".chips button")).to_have_count(len(areas))

    find(page, "Haunted Meadows")
    expect(page.locator("#details")).to_contain_text("Draugr")
    page.evaluate("location.hash += '&wishes=want Haunted Meadows within 2500'")
    tab(page, "Seeds")
    page.click("#search-run")
    expect(page.locator("#seeds .cards li").first).to_contain_text("Haunted Meadows")

    tab(page, "Variants")
    page.locator("#own-table").get_by_role("button", name="Remove").click()
    expect(page.locator("#own-table")).to_be_hidden()
    expect(page.locator("#variant-list")).to_contain_text("Dark Meadows")
    expect(entry(page)).to_have_count(0)


def test_a_refused_table_changes_nothing_and_a_doubtful_one_has_a_note(page):
    table = json.loads(HAUNTED)
    page.expected.append("400")
    drop(page, {"<b>.json": json.dumps(table | {"variant": []}).encode()})
    expect(page.locator("body")).to_contain_text(re.compile("<b>.json: .*unknown field"))
    page.reload()
    settle(page)
    expect(page.locator("#own-table")).to_be_hidden()

    table["variants"][0]["spawns"][0]["prefab"] = "Draugrr"
    drop(page, {"<b>.json": json.dumps(table).encode()})
    expect(page.locator("#own-table")).to_contain_text(re.compile("<b>.json. Note: .*Draugrr"))
