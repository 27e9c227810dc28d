"""All that a variant does, as the commands tell it."""

import math
from collections import Counter

import pytest

from worldgen.game.tables.locations import location_types

SEED = "--seed", "HHcLC5acQt"


def flowing(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("variant", "told"),
    [
        ("Fortress Mountain", "Adds locations: Stone Tower Ruins (a new kind; up to 10 a world)"),
        ("Fortress Mountain", "Blocks locations: Stone Tower Ruins (1 of 2 kinds)"),
        ("Hut Swamp", "Adds locations: Swamp Hut"),
        ("Ruin Black Forest", "Adds locations: Stone Tower Ruins Sunken (up to 40 a world)"),
        ("Lox Plains", "Blocks locations: Fuling Village"),
        ("Death Plains", "Blocks locations: Fuling Village"),
        ("Rock Black Forest", "Blocks locations: Troll Cave"),
        ("Goblin Plains", "No effect: The game never places its extra Fuling Village."),
        ("Dark Meadows", "Blocks weather: clear sky, light rain Weather left: rain 33%, mist 33%, thunderstorm 33%"),
        ("Peaceful Meadows", "Blocks at its borders: Troll"),
        ("Wolf Mountain", "Adds creatures: Wolf Blocks creatures: Skeleton, Drake"),
    ],
)
def test_a_variants_description(cli, variant, told):
    assert told in flowing(cli("variants", "--variant", variant).out)
    (rule,) = cli("variants", "--variant", variant, "--json").json["variants"]
    assert told in " ".join(f"{line['label']}: {line['text']}" for line in rule["description"])


def test_each_placement_counts_the_locations_that_it_got(cli, world):
    adds = {kind.prefab: kind.variant for kind in location_types() if kind.variant}
    expected = Counter(
        (adds[found.prefab], world.sector_at(found.x, found.z).number, found.prefab)
        for found in world.locations()
        if found.prefab in adds
    )
    placed = cli("variants", *SEED, "--json").json["placements"]
    told = Counter({(p["variant"], p["sector"], row["prefab"]): row["count"] for p in placed for row in p["locations"]})
    assert +told == expected and expected.total() > 50

    huts = max((p for p in placed if p["variant"] == "Hut Swamp"), key=lambda p: p["land_ha"])
    count = f"Swamp Hut ({sum(row['count'] for row in huts['locations'])})"
    assert cli("at", *SEED, *huts["go_to"], "--json").json["sector_locations"] == huts["locations"]
    assert f"This area got: {count}" in cli("at", *SEED, *huts["go_to"]).out
    assert all(words in cli("variants", *SEED, "--variant", "Hut Swamp").out for words in (count, "Adds locations"))


def test_at_tells_of_locations_and_weather(cli):
    answer = cli("at", *SEED, 90, -2814, "--json").json
    changes = {(change["name"], change["change"]) for change in answer["location_changes"]}
    assert changes == {("Draugr Village", "added"), ("Abandoned Farm", "blocked")}
    assert set(answer["weather"]) == {"Rain", "Misty", "ThunderStorm"}
    assert all(
        words in cli("at", *SEED, 90, -2814).out for words in ("Blocks locations: Aband", "Blocks weather: clear")
    )


def test_which_of_a_creatures_entries_is_blocked(cli):
    told = flowing(cli("at", "--seed", "waDGUg8", -1086, -342).out)
    assert (
        "Draugr, some Greydwarfs, Greyling Exception: After Eikthyr, Greydwarfs still come at night, in forest." in told
    )
    assert "Only after Eikthyr" not in told


def test_variants_open_with_those_near_the_start(cli, world):
    (temple,), told = world.locations("temple"), cli("variants", *SEED, "--all").out
    rows = [line.partition(" m ") for line in told.partition("───\n")[2].split("\n\n")[0].splitlines() if " m " in line]
    told = [int(before.split()[-1].replace(",", "")) for before, _, _ in rows]
    measured = [math.dist((temple.x, temple.z), tuple(map(int, after.split()[1:3]))) for _, _, after in rows]
    assert (len(told), told) == (len({it.sector for it in world.placements}), sorted(told))
    assert told == pytest.approx(measured, abs=0.5)
    placed = cli("variants", *SEED, "--json").json["placements"]
    assert [(p["variant"], p["sector"]) for p in placed] == [(p.variant, p.sector) for p in world.placements]


def test_locations_open_with_the_nearest_and_bosses_come_as_fought(cli):
    nearest = cli("locations", "--seed", "Yggdrasil").out.split("\n\n")[1].splitlines()[2:]
    assert [line[:12].strip() for line in nearest] == [
        *("Start temple", "Eikthyr", "The Elder", "Haldor (cand", "Bonemass", "Moder", "Yagluth"),  # Yagluth is nearer.
        *("The Bog Witc", "Hildir (cand", "The Queen", "Fader", "Kall Fimbulb"),
    ]


@pytest.mark.parametrize("arguments", [["variants"], ["variants", *SEED], ["at", *SEED, 90, -2814], ["stars", "--all"]])
def test_text_fits_100_columns(cli, arguments):
    assert max(map(len, cli(*arguments).out.splitlines())) <= 100
