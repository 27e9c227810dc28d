"""The group's own things in a shared file, and its search."""

import gzip
import shutil

import pytest
from browsing import marker, state_of
from playwright.sync_api import expect
from save_files import put
from save_writer import ACCOUNT, PLAYER_ID, stocked_village
from shared_files import all_text_of, contents_of

import worldgen

pytestmark = pytest.mark.slow
EVERYTHING = "--with", "saved,chests,pins"


@pytest.fixture
def path(tmp_path):
    return stocked_village().write(tmp_path / "saves")


def marks_in(path):
    return {layer["title"]: layer["marks"] for layer in contents_of(path)["layers"]}


def type_and_go(page, text, heading):
    """Return the point that Enter chooses."""
    page.keyboard.press("Escape")
    page.fill("#filter-text", text)
    page.press("#filter-text", "Enter")
    expect(page.locator("#details h3")).to_contain_text(heading)
    return [round(float(value)) for value in state_of(page)["point"].split(",")]


def test_a_friend_finds_the_portal_a_pin_and_the_elder_on_a_phone(cli, browse, reference, tmp_path):
    folder = reference / "saves" / "v35-doghouse"
    (tmp_path / "TheDogHouse.db").write_bytes(gzip.decompress((folder / "TheDogHouse.db.gz").read_bytes()))
    world = shutil.copy(folder / "TheDogHouse.fwl", tmp_path)
    assert cli("share", "--world", world, "--fog", "explored", "--with", "portals,pins", "-o", "a.html").status == 0
    page = browse((tmp_path / "a.html").as_uri(), width=390, height=800, offline=True)
    assert type_and_go(page, "portal", "Portal") == [-216, -299]
    page.get_by_role("button", name="Go through").click()
    assert type_and_go(page, "xxxxxx1", "xxxxxx1") == [-489, -800]
    assert type_and_go(page, "the elder", "The Elder") == [-646, -766]


def test_the_search_finds_all_that_the_file_holds(cli, browse, path, tmp_path):
    pins = put(tmp_path / "a.txt", "</script><img src=x onerror=alert(1)> Ærø: 40, 50".encode())
    trip = "--from", "base", "--to", "-1320,-2140"
    assert cli("share", "--world", path, *EVERYTHING, "--pins", pins, *trip, "-o", "a.html").status == 0
    page = browse((tmp_path / "a.html").as_uri(), offline=True)
    expect(page.locator("#trip")).to_contain_text("tagged Secret tag")
    for text, heading, point in [
        ("haldor", "Haldor", [1500, -700]),
        ("bosses", "Eikthyr", [111, 222]),
        ("secret tag", "Portal", [-300, 300]),
        ("carrot", "Carrots <b>", [-350, 350]),
        ("ærø", "</script><img", [40, 50]),
        ("ship", "Karve", [-200, 200]),
        ("iron nails", "Chest", [-306, 310]),
        ("x −620, z 760", "x -620, z 760", [-620, 760]),
    ]:
        assert type_and_go(page, text, heading) == point
    type_and_go(page, "drakes", "Drake")
    expect(page.locator("#details tbody", has_text="Drake").first).to_be_visible()
    type_and_go(page, "swamp", "Swamp")
    type_and_go(page, "wolf mount", "Wolf Mountain")
    page.keyboard.press("Escape")
    page.fill("#filter-text", "wolf")
    expect(page.locator("#found .chips")).to_contain_text("Wolf Mountain")
    page.fill("#filter-text", "qqq")
    expect(page.locator("#variants")).to_contain_text("Nothing in this map")


def test_a_layer_can_be_hidden(cli, browse, path, tmp_path):
    cli("share", "--world", path, "--fog", "explored", "--with", "pins", "-o", "a.html")
    page = browse((tmp_path / "a.html").as_uri(), offline=True)
    expect(page.locator("#map .label", has_text="Carrots <b>")).to_be_visible()
    page.click("#layers summary")
    page.get_by_label("Pins: 2").uncheck()
    expect(marker(page, "Carrots <b>")).to_have_count(0)


def test_all_that_is_added_lies_within_the_fog(cli, path, tmp_path):
    pins = put(tmp_path / "a.txt", b"Near: -300, 400\nSpoiler: 4321, 1234")
    fogged = "--fog", "explored", "--pins", pins, "--with", "Beech", "--from", "base", "--to", "Secret tag"
    outcome = cli("share", "--world", path, *EVERYTHING, *fogged, "-o", "a.html")
    contents, marks = contents_of(tmp_path / "a.html"), marks_in(tmp_path / "a.html")
    points = [mark["point"] for listed in marks.values() for mark in listed]
    points += [home[1] for homes in contents["creatures"].values() for home in homes]
    points += [point for leg in contents["trip"]["legs"] for point in leg["points"]]
    points += [end["point"] for end in contents["trip"]["ends"]]
    assert len(points) > 20 and all(abs(x + 300) <= 246 >= abs(z - 300) for x, z in points)
    assert [(it.get("partner"), it["note"]) for it in marks["Portals"]] == [
        (None, "Tagged Secret tag, leads into the fog")
    ]
    text = all_text_of(tmp_path / "a.html")
    assert not any(
        hidden in text for hidden in ("Spoiler", "4321", "Secret pin", 'lone"', "-1308", 'The Elder","point')
    )
    assert "fog hides them: 2 portals, 1 tombstone and 1 added pin" in " ".join(outcome.out.split())


def test_names_need_asking_and_ids_and_loot_are_never_there(cli, path, tmp_path):
    for more, names in (([], False), (["--names"], True)):
        answer = cli("share", "--world", path, *EVERYTHING, "--fog", 3000, *more, "-o", "a.html", "--json").json
        text = all_text_of(tmp_path / "a.html")
        assert [name in text for name in ("Ragna", "Fenris")] == [names] * 2
        assert not any(secret in text for secret in (ACCOUNT, str(PLAYER_ID), "Crafter", "Ruby", "Midgard"))
        assert answer["holds"] == contents_of(tmp_path / "a.html")["holds"]
        assert f"1 tamed animal{', with names' * names}" in answer["holds"]


def test_a_trip_alone_has_no_tag_and_no_pins_name(cli, path, tmp_path):
    trip = "--from", "base", "--via", "Carrots <b>", "--to", "Secret tag", "--any-order"
    assert "a trip, with the portals" in cli("share", "--world", path, "--fog", 3000, *trip, "-o", "a.html").out
    assert not any(typed in all_text_of(tmp_path / "a.html") for typed in ("Secret", "Carrots"))


def test_every_creature_lives_where_it_is_said_to(tmp_path, world):
    worldgen.share(world, tmp_path / "a.html", fog=2500)
    creatures = contents_of(tmp_path / "a.html")["creatures"]
    assert {"Boar", "Troll", "Wolf", "Serpent"} <= creatures.keys()
    for creature, homes in creatures.items():
        for _, point, when, _ in homes:
            lists = worldgen.spawns_at(world, *point)
            listed = lists.locked if when.startswith("only") else (*lists.spawns, *lists.fish, *lists.blocked)
            assert creature in {spawn.creature for spawn in listed}, (creature, point)


def test_in_python(tmp_path, world, path):
    save, file = worldgen.read_save(path), tmp_path / "a.html"
    trip = worldgen.route(world, -350, 350, save=save, fog=500)
    holds = worldgen.share(
        world, file, save=save, fog=500, places="bases", pins=[worldgen.Pin("A", -300, 300)], trip=trip
    )
    assert holds[1:] == ["1 base", "1 added pin", "a trip"]
    with pytest.raises(worldgen.InputError, match="same fog"):
        worldgen.share(world, file, fog=100, trip=worldgen.route(world, 900, 900))


def test_bad_input(cli, path):
    assert cli("share", "--seed", "a", "--with", "portals").refused("played world")
    assert cli("share", "--world", path, "--with", "portls").refused("did you mean")
    assert cli("share", "--world", path, "--via", "base").refused("--to")
    assert cli("share", "--world", path, "--to", "0", "10490").refused("no trip")
