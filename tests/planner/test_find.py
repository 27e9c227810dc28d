import base64
import csv
import io
import math
import re
import struct
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st
from save_writer import ACCOUNT, PLAYER_ID, Thing, fresh_locations, village

from worldgen import (
    Biome,
    InputError,
    SpawnSettings,
    World,
    ask,
    csv_text,
    draw_map,
    find,
    load_variant_table,
    read_save,
    route_to,
    sites,
    waypoint_text,
)
from worldgen.game.catalogue import LOCATION, RESOURCE, resolve_places, resolve_things, split_stars, types_by_name
from worldgen.game.coordinates import AXIS_M
from worldgen.game.modifiers import defeated_by
from worldgen.game.tables.locations import BOSSES_AS_FOUGHT
from worldgen.game.tables.resources import resources_of_biome, yields
from worldgen.game.tables.vegetation import vegetation_entries
from worldgen.game.zones import zone_of
from worldgen.saves.wild_objects import share_left
from worldgen.vegetation.scatter import scatter

SEED = "--seed", "HHcLC5acQt"
TABLE = load_variant_table()
KALL = "Kall Fimbulbringer"


def positions(findings):
    return [(thing.x, thing.z) for thing in findings.found]


@pytest.mark.parametrize("name", ["rock4_copper", "MineRock_Tin", "Oak1", "Pickable_Mushroom", "RaspberryBush"])
@pytest.mark.parametrize("origin", [(-1400.0, -2100.0), (-1600.5, -1850.25)])
def test_the_nearest_resources_are_those_of_the_whole_pass(world, name, origin):
    i, j = zone_of(*origin)
    objects, entries = scatter(world.stages, (i - 8, j - 8), 17, 17), vegetation_entries(TABLE)
    own = [(x, z) for at, x, z in objects[["entry", "x", "z"]].tolist() if entries[at].prefab == name]
    expected = sorted((at for at in own if math.dist(at, origin) <= 500), key=lambda at: math.dist(at, origin))
    assert expected
    assert positions(find(world, name, origin=origin, within_m=500)) == expected
    assert positions(find(world, name, origin=origin, within_m=500, limit=3)) == expected[:3]


def test_what_only_a_variant_has_is_found_in_it(world):
    findings = find(world, "Large Bone", limit=20)
    assert sum("Bones" in thing.variants for thing in findings.found) > 15
    assert (findings.accuracy[0].found, "unknown" in findings.accuracy[0].text) == (None, True)


def test_accuracy_is_stated_only_where_it_was_measured(world):
    silver, copper = (find(world, name).accuracy[0] for name in ("silver", "copper"))
    assert (silver.found, silver.true, silver.objects) == (None, None, 0)
    assert 0.8 < copper.found <= 1 and f"{copper.true:.0%}" in copper.text
    assert find(world, "Pickable_Mushroom", origin=(-1308, -2100), limit=60).accuracy[0].text.endswith("biomes.")


def test_locations(world):
    (temple,) = world.locations("temple")
    findings = find(world, "tar", limit=4)
    expected = sorted(
        ((at.x, at.z) for at in world.locations("Tar Pit")), key=lambda at: math.dist(at, findings.origin)
    )
    assert (findings.origin, positions(findings)) == ((temple.x, temple.z), expected[:4])
    assert [(at.certainty, at.reach) for at in findings.found] == [("exact", world.reach(*at)) for at in expected[:4]]
    assert {thing.certainty for thing in find(world, "haldor").found} == {"candidate"}


def test_a_biome_or_a_variant_is_found_at_its_nearest_land(world):
    rows, columns = np.nonzero((world.biome_grid == Biome.SWAMP.index) & (world.height_grid >= 30))
    nearest = find(world, "swamps", origin=(100, 200)).found[0]
    assert nearest.distance_m == pytest.approx(np.hypot(AXIS_M[columns] - 100.0, AXIS_M[rows] - 200.0).min())
    found = find(world, "wolf mountain").found
    assert len(found) == sum(placement.variant == "Wolf Mountain" for placement in world.placements)
    assert all("Wolf Mountain" in world.variants_at(thing.x, thing.z) for thing in found)
    here = find(world, "Birch Meadows", origin=(-1308, -2100)).found[0]
    assert (here.distance_m, here.direction) == (0, None)


def test_a_creature_is_found_near_and_not_where_it_is_best(world):
    found = find(world, "wolves", limit=3).found
    assert all(thing.kind == "creature" and "an hour" in thing.note for thing in found)
    assert found[0].distance_m < find(world, "mountain").found[0].distance_m + 500


def test_hunt_groups_places_that_are_much_the_same(cli):
    places = cli("hunt", "wolf", "--stars", 2, *SEED, "--json").json["places"]
    groups = [[place for place in places if place["group"] == group] for group in {place["group"] for place in places}]
    assert len(places) == 10 and 1 < len(groups) < 6
    for first, *others in groups:
        assert all(p["variants"] == first["variants"] and p["per_hour"] >= 0.9 * first["per_hour"] for p in others)
    assert cli("hunt", "wolf", "--stars", 2, *SEED).out.count("; also") == sum(len(group) > 1 for group in groups)


def test_hunt_explains_a_swim_only_if_a_row_has_one(cli):
    for creature, has_swim_row in ("wolf", False), ("deer", True):
        asked = "hunt", creature, "--seed", "HHcLC5acQt"
        assert "swim" in {place["reach"] for place in cli(*asked, "--json").json["places"]}
        assert ("A swim's figure" in cli(*asked).out) == has_swim_row


def test_each_name_keeps_its_nearest(world):
    found = find(world, "flint", "Moder", "silver", limit=5).found
    assert [thing.name for thing in found][:3] == ["Flint"] * 3
    assert {thing.name for thing in found[3:]} == {"Moder", "Silver Vein"}
    assert len(set(positions(find(world, "copper", "rock4_copper", "ore")))) == 10


def test_names():
    for word in [*yields(), *(name for biome in Biome for name in resources_of_biome(biome))]:
        assert {kind for kind, _ in resolve_things(word, TABLE)} <= {RESOURCE, LOCATION}, word
    assert [name for _, name in resolve_things(["RASPBERRIES", "oaks", "scrap_iron"], TABLE)] == [
        "Raspberry Bush",
        "Oak",
        "Sunken Crypts",
        "Muddy Scrap Pile",
    ]
    assert resolve_things("surtlings", TABLE) == ((LOCATION, "Surtling Geyser"),)
    assert {kind for kind, _ in resolve_things("mushroom", TABLE)} == {"variant", "resource"}
    assert not any(resolve_places(name, TABLE).others for name in types_by_name())  # They mark what they always did.


def health(*values):
    return base64.b64encode(struct.pack(f"<i{len(values)}f", len(values), *values)).decode()


@given(st.lists(st.floats(-100, 100, width=32), min_size=1, max_size=200), st.text(max_size=30))
def test_the_share_of_a_deposit_that_is_left(values, other):
    assert share_left(health(*values)) == pytest.approx(sum(value > 0 for value in values) / len(values))
    assert share_left(health(*values)[:-4]) is None
    assert share_left(other) is None or 0 <= share_left(other) <= 1


@pytest.fixture(scope="module")
def played(world, tmp_path_factory):
    """The zones of the three nearest copper deposits are generated. One is whole, one half mined, and one gone."""
    whole, begun, gone = positions(find(world, "copper", limit=3))
    things = [
        Thing("rock4_copper", *whole),
        Thing("rock4_copper_frac", *begun, strings={"health": health(50, 0, 50, -3)}),
        Thing("rock4_copper_frac", *gone, strings={"health": health(0, 0)}),
        Thing("rock4_copper", 0, 0, y=5000),
        Thing("RaspberryBush", 1, 1, ints={"picked": 1}),
        Thing("portal_wood", 50, 50, strings={"tag": "=SUM(A1)\u2028x"}),
    ]
    own = replace(village(), zones=[zone_of(*at) for at in (whole, begun, gone)], locations=fresh_locations(world))
    return replace(own, things=own.things + things).write(tmp_path_factory.mktemp("played"))


def test_a_save_gives_what_is_left_and_the_rest_is_predicted(world, played, cli):
    answer, predicted = (
        cli("find", "copper", "--world", played, "--json").json,
        positions(find(world, "copper", limit=11)),
    )
    assert [(row["x"], row["z"]) for row in answer["found"]] == predicted[:2] + predicted[3:]
    assert [(row["certainty"], row["note"]) for row in answer["found"][:3]] == [
        ("saved", None),
        ("saved", "50% left"),
        ("predicted", None),
    ]
    assert "objects" in answer["from_save"]
    ignoring = cli("find", "copper", "--world", played, "--ignore-save", "--json").json
    assert [(row["x"], row["z"]) for row in ignoring["found"]] == predicted[:10]
    assert cli("find", "raspberries", "--from", 0, 0, "--world", played, "--json").json["found"][0]["note"] == "picked"
    assert cli("at", *predicted[1], "--world", played, "--json").json["nearest"][0]["certainty"] == "saved"


def test_the_origin_can_be_a_name(played, cli):
    bed, tombstone = (cli("find", name, "--world", played, "--json").json["found"][0] for name in ("bed", "tombstone"))
    answer = cli("route", "tombstone", "--from", "bed", "--world", played, "--json").json
    assert (answer["origin"], answer["goal"]) == ([bed["x"], bed["z"]], [tombstone["x"], tombstone["z"]])
    assert cli("find", "tin", "--from", "(10, -20)", *SEED, "--json").json["origin"] == [10, -20]
    assert cli("find", "tin", "--from", "Fortress Mountain", *SEED).refused("has no Fortress Mountain")


def test_saved_things_stay_text_and_have_no_id(played, cli):
    forms = [], ["--csv", "--names"], ["--json"], ["--csv"]
    *texts, unnamed = (cli("find", "saved", "--world", played, "--limit", 50, *form).out for form in forms)
    assert "Secret tag" not in unnamed and "Tombstone" in unnamed
    assert all("Secret tag" in text and "Karve" in text and "Tombstone" in text for text in texts)
    assert not any(secret in text for text in texts for secret in ("\x1b", str(PLAYER_ID), ACCOUNT[6:]))
    assert "'=SUM(A1)" in texts[1]
    assert {len(row) for row in csv.reader(io.StringIO(texts[1]))} == {13}
    with pytest.raises(InputError, match="another seed"):
        find(World("other"), "portals", save=read_save(played))


def test_tables_and_waypoints(world, cli):
    findings = find(world, "silver", "haldor", limit=6)
    rows = list(csv.DictReader(io.StringIO(csv_text(findings))))
    assert [(float(row["x"]), float(row["z"])) for row in rows] == [
        pytest.approx(at, abs=0.01) for at in positions(findings)
    ]
    lines = [re.fullmatch(r"[^:#]+: (-?\d+), (-?\d+)", line) for line in waypoint_text(findings).splitlines()]
    assert [tuple(map(int, line.groups())) for line in lines] == [(round(x), round(z)) for x, z in positions(findings)]
    outcome = cli("find", "silver,", "haldor", *SEED, "--limit", 6, "--waypoints", "-o", "a.csv", "-o", "a.txt")
    assert outcome.out == waypoint_text(findings) == Path("a.txt").read_text()
    assert Path("a.csv").read_bytes().decode("utf-8-sig") == csv_text(findings)
    assert "accuracy is unknown" in outcome.err


def test_words_make_names_without_quotes(cli):
    found = cli("find", "sunken", "crypts", "wolf", "mountain", "tar", *SEED, "--json").json["found"]
    assert {row["name"] for row in found} == {"Sunken Crypts", "Wolf Mountain", "Tar Pit"}
    quoted = cli("find", "tar", "--from", "wolf mountain", *SEED, "--json").json
    assert cli("find", "--from", "wolf", "mountain", "tar", *SEED, "--json").json == quoted


def test_what_the_world_lacks_gets_a_plain_answer(cli):
    outcome = cli("find", "Fortress Mountain", *SEED)
    assert (outcome.status, outcome.out.splitlines()[-1]) == (0, "Not in this world: Fortress Mountain.")
    answer = cli("find", "silver", *SEED, "--within", 100, "--json", "--draw").json
    assert (answer["found"], answer["missing"], Path(answer["files"][0]).exists()) == ([], ["Silver Vein"], True)


def test_at_names_what_is_nearest_for_its_biome(world, cli):
    x, z = positions(find(world, "silver"))[3]
    nearest = {row["name"]: row for row in cli("at", *SEED, x + 3, z, "--json").json["nearest"]}
    assert set(nearest) == {"Silver Vein", "Obsidian Deposit", "Frost Cave", "Drake Nest"}
    assert nearest["Silver Vein"]["distance_m"] == pytest.approx(3, abs=0.01)
    assert "Silver Vein 3 m west (predicted)" in cli("at", *SEED, x + 3, z).out


def test_each_name_has_its_own_marker_and_none_shows_through_fog(world):
    x, z = positions(find(world, "silver"))[0]

    def picture(*places, **options):
        return np.asarray(draw_map(world, size=400, centre=(x, z), radius=200, places=places, **options))[:400, :400]

    bare, silver, obsidian = picture(), picture("silver"), picture("obsidian")
    assert (silver != bare)[195:205, 195:205].any()
    colours = [np.unique(own[(own != bare).any(axis=2)], axis=0, return_counts=True) for own in (silver, obsidian)]
    brightest = [
        {tuple(colour) for colour in found[counts.argsort()[-3:]] if colour.max() > 200} for found, counts in colours
    ]
    assert all(brightest) and not brightest[0] & brightest[1]
    clear, marked = (
        np.asarray(draw_map(world, size=400, centre=(0, 0), radius=4000, fog=300, places=own))
        for own in ([], ["silver"])
    )
    assert (clear[:400, :400] == marked[:400, :400]).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["find", "silvr"], "did you mean 'Silver'"),
        (["find", "sunken", "krypts"], "Sunken Crypts"),
        (["find", "silver", 100, 200], "--from"),
        (["find", ","], "name something"),
        (["find", "portals"], "--world"),
        (["find", "silver", "--within", -1], "within"),
        (["find", "silver", "--limit", 100_001], "limit"),
        (["find", "silver", "--stars", 1], "creature"),
        (["find", "silver", "--csv", "--json"], "only one"),
        (["find", "silver", "-o", "a.xlsx"], ".csv"),
        (["find", "start island"], "worldgen search"),
        (["hunt", "silver"], "worldgen find"),
    ],
    ids=str,
)
def test_bad_input(cli, tmp_path, arguments, cause):
    assert cli(*arguments, *SEED).refused(cause)
    assert not list(tmp_path.rglob("*.*"))


@pytest.mark.parametrize(
    "options",
    [{"limit": 0}, {"within_m": math.nan}, {"origin": (1, 2, 3)}, {"origin": (2e6, 0)}, {"save": "a"}],
    ids=str,
)
def test_bad_arguments_in_python(world, options):
    with pytest.raises(InputError):
        find(world, "silver", **options)


@pytest.mark.parametrize(
    ("defeated", "boss"),
    [
        ("none", "Eikthyr"),
        ("Eikthyr,Elder,Moder", "Bonemass"),
        ("Elder", "Eikthyr"),
        (",".join(BOSSES_AS_FOUGHT[:-1]), KALL),
    ],
)
def test_the_next_boss_is_the_first_that_is_not_defeated(world, cli, defeated, boss):
    assert find(world, "Next_Boss", settings=SpawnSettings(defeated=defeated.split(","))) == find(world, boss)
    found = cli("find", "next", "boss", "--seed", "HHcLC5acQt", "--defeated", defeated, "--json").json["found"]
    assert {row["name"] for row in found} == {boss}
    on_the_page = ask(world, "find", {"name": ["next boss"]}, settings=SpawnSettings(defeated=defeated.split(",")))
    assert {row["name"] for row in on_the_page["found"]} == {boss}


def test_after_the_last_phase_of_kall_there_is_no_next_boss(cli):
    assert (defeated_by(["defeated_frozenking"]), defeated_by(["defeated_frozenking_p3"])) == ([], [KALL])
    for words in (["find"], ["route"], ["find", "tin", "--from"], ["map", "--places"], ["sites", "--near"]):
        assert cli(*words, "next boss", *SEED, "--defeated", "all").refused("all bosses are defeated")


@pytest.mark.slow
def test_the_next_boss_is_a_name_like_any_other(played, cli):
    save = read_save(played)  # Eikthyr and The Elder are dead.
    world = save.open_world()

    def answers(name):
        commands = [["find", "tin", "--from"], ["sites", "--limit", 1, "--near"], ["locations", "--type"]]
        return [
            *(cli(*words, name, "--world", played, "--json").json for words in commands),
            find(world, name, save=save),
            route_to(world, name, save=save),
            sites(world, near=name, limit=1, save=save),
            draw_map(world, size=400, places=[name], save=save).tobytes(),
            ask(world, "layer", {"name": name, "x": 0, "z": 0, "radius": 100}, save=save),
        ]

    assert answers("next boss") == answers("Bonemass")
    assert find(world, "next boss", save=save, settings=SpawnSettings()) == find(world, "Eikthyr", save=save)


def test_what_cannot_know_the_next_boss_says_so(world):
    with pytest.raises(InputError, match="name the boss"):
        world.locations("next boss")


@pytest.mark.parametrize(
    "text", ["two-star wolf", "2 star wolves", "Two Starred Wolf", "★★ wolf", "2* wolf", "wolves with two stars"]
)
def test_stars_can_be_part_of_a_name(text):
    assert resolve_things(text, TABLE) == (("creature", "2-star Wolf"),)


@given(st.text("12 -★*starwithone", max_size=20) | st.text(max_size=20))
def test_any_text_has_stars_or_is_left_as_it_is(text):
    stars, rest = split_stars(text)
    assert (stars > 0 and rest in text) or rest == text


def test_a_name_with_stars_finds_what_the_option_finds(cli):
    expected = cli("find", "wolf", "--stars", 2, "--limit", 2, *SEED, "--json").json["found"]
    assert cli("find", "two-star", "wolf", "--limit", 2, *SEED, "--json").json["found"] == expected
    assert expected != cli("find", "wolf", "--limit", 2, *SEED, "--json").json["found"]
    assert cli("route", 2, "star", "wolf", *SEED, "--json").json["destination"]["name"] == "Wolf"
    assert cli("find", "two-star silver", *SEED).refused("unknown creature 'silver'")


@pytest.mark.slow
def test_base_sites_are_found_by_their_rank(world, cli):
    ranked = [(site.x, site.z) for site in sites(world, limit=8).sites]
    found = cli("find", "base", "site", *SEED, "--json").json["found"]
    assert [(row["x"], row["z"]) for row in sorted(found, key=lambda row: row["name"])] == ranked
    assert tuple(cli("find", "tin", "--from", "base", "site", 2, *SEED, "--json").json["origin"]) == ranked[1]
