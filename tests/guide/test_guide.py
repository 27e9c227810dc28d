"""The field guide: its amounts against real areas of other worlds, its judgements, and its pictures."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from save_writer import village

from worldgen import SpawnSettings, World, ask, draw_guide, draw_map, hunt, load_variant_table, simulate_spawns
from worldgen.dispatch import ask as ask_question
from worldgen.game.biomes import Biome
from worldgen.game.tables.spawns import variant_entries
from worldgen.game.tables.vegetation import vegetation_entries
from worldgen.game.zones import zones_of
from worldgen.guide.entries import entries_together
from worldgen.guide.measuring import measure
from worldgen.guide.samples import samples_of
from worldgen.questions.requests.world import VariantsRequest, VariantTableRequest
from worldgen.render.guide import guide_picture
from worldgen.render.marks import Inset, Text
from worldgen.vegetation.scatter import Scatterer

TABLE = load_variant_table()
BY_NAME = {variant.name: variant for variant in TABLE}
HAUNTED = {
    **{"name": "Haunted", "biomes": ["Meadows"], "min_count": 2, "max_count": 4, "chance": 0.2, "min_distance": 500},
    **{"edge_count": {"min": 66, "below": 199}, "mid_height": {"min": 30, "below": 10000}},
    "spawns": [{"prefab": "Draugr", "by_day": False, "interval_s": 60, "chance_pct": 100}],
    "vegetation": [{"prefab": "Pickable_Thistle", "groups": [8, 8]}],
    "blocked_spawns": ["Greyling"],
}


@pytest.fixture(scope="module")
def rules(world):
    return {rule["name"]: rule for rule in ask(world, "variant_table")["variants"]}


@pytest.fixture(scope="module")
def guide(world):
    return ask(world, "variants")


def amount(rule, name, unit=""):
    row = next(it for it in rule["amounts"] if it["name"] == name and unit in it["unit"])
    return row["with_variant"], row["without_variant"]


@pytest.mark.parametrize(
    ("variant", "plant"), [("Raspberry Meadows", "Raspberry Bush"), ("Pinetree Black Forest", "Pine")]
)
def test_plants_a_hectare_are_those_of_a_world_that_was_not_sampled(world, rules, variant, plant):
    areas = world.stages.variant_sectors(variant)
    wanted = [index for index, entry in enumerate(vegetation_entries(TABLE)) if entry.display_name == plant]
    zones = np.unique(np.concatenate([zones_of(area.points).T for area in areas]), axis=0)
    objects = Scatterer(world.stages, wanted).objects_in(zones)
    inside = np.isin(world.stages.sectors_at(objects["x"], objects["z"]), [area.number for area in areas])
    assert inside.sum() / sum(area.land_ha for area in areas) == pytest.approx(
        amount(rules[variant], plant)[0], rel=0.3
    )


def test_creatures_an_hour_are_those_of_a_simulated_stay(world, rules):
    area = max(world.stages.variant_sectors("Wolf Mountain"), key=lambda it: it.land_ha)
    stay = simulate_spawns(world, *area.go_to, days=100, kill_after_s=0)
    by_night = sum(row.by_night for row in stay.creatures if row.creature == "Wolf") / (100 * 9 / 60)
    assert by_night == pytest.approx(amount(rules["Wolf Mountain"], "Wolf", "night")[0], rel=0.3)
    assert "Drake" not in {row.creature for row in stay.creatures}
    assert amount(rules["Wolf Mountain"], "Drake", "day")[0] == 0 < amount(rules["Wolf Mountain"], "Drake", "day")[1]


@pytest.mark.slow
def test_the_shipped_samples_are_what_the_code_measures_on_other_worlds():
    variants = [BY_NAME[name] for name in ("Birch Meadows", "Ruin Black Forest", "Goblin Plains")]
    for name, [fresh] in measure(TABLE, variants, range(5)).items():
        [shipped] = samples_of(TABLE, variants)[name]
        for field in ("plants", "spawns", "locations"):
            assert getattr(fresh, field).keys() == getattr(shipped, field).keys()
        for field, share in (("plants", 0.35), ("spawns", 0.35), ("locations", 0.6)):
            large = {key: pair for key, pair in getattr(shipped, field).items() if max(pair) > 5}
            assert {key: getattr(fresh, field)[key] for key in large} == {
                key: pytest.approx(pair, rel=share) for key, pair in large.items()
            }


def test_nothing_is_promised_that_the_tables_rule_out(rules):
    told = {name: " ".join(rule["good_for"]) for name, rule in rules.items()}
    assert "taming starred Boars" in told["Dark Meadows"] and "Elite" not in told["Dark Meadows"]
    assert "taming starred Wolves at night" in told["Fortress Mountain"]  # Those of the day have no stars.
    assert (told["Lantern"], "Wraith" in told["Hut Swamp"]) == ("", False)
    for name in ("Drake Mountain", "Death Plains"):  # Nothing that is left there can have stars.
        assert (rules[name]["starred"], "starred" in told[name]) == ([], False)
    assert [name for name, text in told.items() if not text] == ["Lantern"]
    assert all(rule["recognise"] for rule in rules.values())


def test_a_change_that_waits_for_a_boss_says_so(world, rules):
    assert [it["when"] for it in rules["Menhir"]["amounts"] if it["kind"] == "creature"] == ["after Bonemass"] * 2
    [later] = ask(world, "variant_table", {"variant": "Menhir"}, settings=SpawnSettings(defeated="Bonemass"))[
        "variants"
    ]
    assert amount(later, "Skeleton", "night") == amount(rules["Menhir"], "Skeleton", "night")
    assert ({it["when"] for it in later["amounts"]}, "hunting Skeletons" in later["good_for"]) == ({None}, True)


def test_a_variant_is_not_good_for_what_another_on_its_area_blocks():
    peaceful = BY_NAME["Peaceful Meadows"]
    ban = replace(BY_NAME["Lantern"], blocked_spawns=(variant_entries(peaceful)[0].name,))
    alone, beside = (
        {use.name for use in entries_together(variants, Biome.MEADOWS, SpawnSettings(), TABLE)[0].uses}
        for variants in ((peaceful,), (peaceful, BY_NAME["Lantern"]))
    )
    assert alone == beside >= {"Boar", "Deer"}
    entries = entries_together((peaceful, ban), Biome.MEADOWS, SpawnSettings(), (peaceful, ban))
    assert {use.name for use in entries[0].uses} == alone - {"Boar"}


def test_a_modders_variant_is_measured(cli, tmp_path):
    never = HAUNTED | {"name": "Nowhere", "min_distance": 20000}
    (tmp_path / "t.json").write_text(json.dumps({"format": 2, "add_to_game": True, "variants": [HAUNTED, never]}))
    asked = "variants", "--variant", "Haunted", "--variant", "Nowhere", "--variant-table", "t.json"
    haunted, nowhere = cli(*asked, "--json").json["variants"]
    assert amount(haunted, "Draugr", "night") == (pytest.approx(60, rel=0.1), 0)
    assert amount(haunted, "Thistle") == (pytest.approx(8 / 0.4096, rel=0.4), 0)  # A zone has 0.41 ha.
    assert {"farming Thistles", "hunting Draugr", "keeping clear of Greylings"} < set(haunted["good_for"])
    assert (nowhere["amounts"], nowhere["good_for"], nowhere["sampled_worlds"]) == ([], [], 0)
    assert "Unknown" in cli(*asked, "-o", "poster.png").out and Image.open(tmp_path / "poster.png").width > 1000


def test_an_area_is_listed_once_with_all_its_variants(world, guide):
    areas, start = guide["areas"], world.stages.start
    assert sorted((it["sector"], name) for it in areas for name in it["variants"]) == sorted(
        (it.sector, it.variant) for it in world.placements
    )
    distances = [it["distance_m"] for it in areas]
    assert distances == sorted(distances) == [math.dist(start, (it["x"], it["z"])) for it in areas]
    assert guide["nearest"] == {
        name: next(it["sector"] for it in areas if name in it["variants"]) for name in guide["nearest"]
    }
    stacked = next(it for it in areas if it["variants"][1:])
    assert stacked in ask(world, "variants", {"variant": stacked["variants"][-1]})["areas"]


def test_trips_follow_the_origin_and_the_bosses(world, guide):
    def trips(answer):
        return [next(it for it in answer["areas"] if it["sector"] == trip["sector"]) for trip in answer["trips"]]

    early, late = trips(guide), trips(ask(world, "variants", settings=SpawnSettings(defeated="Yagluth")))
    assert len({it["good_for"][0] for it in early}) > 3 and all(trip["reasons"] for trip in guide["trips"])
    assert "Mistlands" in {it["biome"] for it in late} - {it["biome"] for it in early}
    far = max((it for it in guide["areas"] if "Peaceful Meadows" in it["variants"]), key=lambda it: it["distance_m"])
    assert far not in early
    assert trips(ask(world, "variants", {"from": f"{far['x']} {far['z']}"}))[0]["sector"] == far["sector"]


def test_the_text_leads_with_the_trips_and_fits(cli, guide):
    told = cli("variants", "--seed", "HHcLC5acQt").out
    assert told.splitlines()[2:5] == ["Worth a trip from the start temple:", "", f"1. {guide['trips'][0]['title']}"]
    assert max(map(len, told.splitlines())) <= 100 and "statistical" in told and "model-labelled" in told


def test_a_click_gives_the_same_entry(world, guide, rules):
    area = next(it for it in guide["areas"] if it["variants"] == ["Wolf Mountain"])
    [entry] = ask(world, "at", {"x": area["x"], "z": area["z"], "nearest": False})["guide"]
    assert entry == {name: rules["Wolf Mountain"][name] for name in entry}


def test_a_click_recommends_only_what_its_area_has():
    def uses(seed, x, z):
        entry = ask(World(seed), "at", {"x": x, "z": z, "nearest": False})["guide"][0]
        return " ".join(entry["good_for"]) + entry["recognise"], dict(entry["summary"]).get("Not here")

    told, lacking = uses("Skol", -6894, 282)
    assert "Tower" not in told and lacking == "Exploring Stone Tower Ruins Sunken."
    assert "open views" in uses("Odin", -4698, -6678)[0]  # The other variant there adds no rock.


def texts_in(picture):
    for mark in picture.marks:
        yield from texts_in(mark.picture) if isinstance(mark, Inset) else [mark.text] if isinstance(mark, Text) else ()


def test_the_pictures_name_every_variant_and_cut_nothing_short(world):
    for request in (VariantsRequest(), VariantTableRequest()):
        texts = list(texts_in(guide_picture(ask_question(world.context(), request))))
        assert set(BY_NAME) <= set(texts) and "unofficial tool." in " ".join(texts)
        assert [text for text in texts if text.endswith("…") and not text.startswith("Beware")] == []
    assert draw_guide().width > draw_guide(variants=["Lantern"]).width


def test_a_picture_under_fog_depends_on_nothing_hidden():
    world, other = World("Yggdrasil"), World("Yggdrasil")
    answer = ask_question(world.context(fog=2000), VariantsRequest())
    seen = {area.sector for area in answer.result.areas}
    other.stages.assignments = [(variant, number) for variant, number in world.stages.assignments if number in seen]
    assert seen and draw_guide(world, fog=2000).tobytes() == draw_guide(other, fog=2000).tobytes()
    told = " ".join(texts_in(guide_picture(answer)))
    assert "Yggdrasil" not in told and "Hare Mistlands" not in told


def test_a_hunt_is_drawn_and_written_from_a_base(cli, tmp_path, world):
    village().write(tmp_path)
    asked = "hunt", "boar", "--world", "Midgard", "--save-dir", ".", "--from", "base", "--limit", 3
    found = cli(*asked, "-o", "boars.png", "-o", "boars.txt", "--json").json
    x, z = found["places"][0]["go_to"]
    assert (tmp_path / "boars.txt").read_text().startswith(f"Boar 1: {round(x)}, {round(z)}\n")
    assert Image.open(tmp_path / "boars.png").width > 1000
    assert len(cli(*asked, "--csv").out.splitlines()) == 1 + len(found["places"]) + len(found["lairs"])
    places = hunt(world, "wolf", limit=2)
    assert draw_map(world, showing=places, size=300).width > 300
    with pytest.raises(ValueError, match="under the fog"):
        draw_map(world, showing=places, fog=100)
