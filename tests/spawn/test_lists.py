import numpy as np
import pytest

from worldgen import Biome, SpawnSettings, load_variant_table, spawns_at, star_odds
from worldgen.game.catalogue import resolve_creature
from worldgen.game.tables.spawns import variant_entries
from worldgen.game.tables.weather import weather_shares
from worldgen.spawn.lists import describe_lists, zone_lists
from worldgen.spawn.odds import entry_odds
from worldgen.text.words import odds

TABLE = {variant.name: variant for variant in load_variant_table()}


def lists(name, **settings):
    return describe_lists(TABLE[name].biomes, [TABLE[name]], SpawnSettings(**settings), TABLE[name].star_multiplier)


def test_two_star_odds():
    assert [star_odds(multiplier) for multiplier in (1, 2, 3)] == [
        (0.9, 0.09, 0.01),
        (0.8, 0.16, 0.04),
        (0.7, 0.21, 0.09),
    ]
    assert [odds(star_odds(multiplier)[2]) for multiplier in (1, 2, 3)] == ["1%", "4%", "9%"]
    assert star_odds(3, SpawnSettings("Very-Hard"))[2] == 0.1764


def test_a_world_level_replaces_the_combat_setting_and_is_capped_before_the_multiplier():
    assert star_odds(1, SpawnSettings("hard", 1), 1)[1] == pytest.approx(0.14125, abs=1e-5)
    assert star_odds(1, SpawnSettings(world_level=2), 1) == (0.3, 0.7)
    assert star_odds(2, SpawnSettings(world_level=2)) == (0, 0, 1)


def test_gates_overrides_and_odd_level_ranges():
    def odds(creature, distance_m=5000):
        return entry_odds(resolve_creature(creature)[0], 1, SpawnSettings(), distance_m)

    assert (odds("boar", 800), odds("boar", 800.1)) == ((1, 0, 0), (0.9, 0.09, 0.01))
    assert odds("Perch")[:2] == (0.8, 0.16)
    assert odds("abomination") == odds("gjall") == (1,)
    assert odds("white deer") == (0, 0.9, 0.1)


def test_eight_multipliers_and_twenty_lists():
    assert sum(variant.star_multiplier != 1 for variant in TABLE.values()) == 8
    assert sum(bool(variant_entries(variant)) for variant in TABLE.values()) == 20


@pytest.mark.parametrize(
    ("variant", "creature", "reason"),
    [
        ("Hut Swamp", "Wraith", "zone"),
        ("Dark Meadows", "Draugr Elite", "Swamp"),
        ("Peaceful Meadows", "White Deer", "disabled"),
        ("Goblin Plains", "Fuling Berserker", "neither"),
    ],
)
def test_listed_but_cannot_spawn(variant, creature, reason):
    (spawn,) = (spawn for spawn in lists(variant).cannot_spawn if spawn.creature == creature)
    assert reason in spawn.reason
    assert (creature, spawn.source) not in [(other.creature, other.source) for other in lists(variant).spawns]


def test_blocks_go_by_the_entrys_name():
    peaceful = lists("Peaceful Meadows", defeated=["all"])
    assert {spawn.entry for spawn in peaceful.blocked} == {"Greyling", "Greydwarf", "Skeleton", "Draugr"}
    assert {"Neck lakes", "greydwarf After boss"} <= {spawn.entry for spawn in peaceful.spawns}


def test_weather():
    assert weather_shares(Biome.MEADOWS, [TABLE["Dark Meadows"]]) == pytest.approx(
        dict.fromkeys(["Rain", "Misty", "ThunderStorm"], 1 / 3)
    )


def test_one_corner_is_enough(world):
    (x, z), beside = next(p.go_to for p in world.placements if p.variant == "Wolf Mountain"), 0
    for px, pz in np.random.default_rng(0).uniform(-500, 500, (300, 2)) + np.array([x, z]):
        corners = [(64 * round(px / 64) + dx, 64 * round(pz / 64) + dz) for dz in (-32, 32) for dx in (-32, 32)]
        expected = list(dict.fromkeys(name for corner in corners for name in world.variants_at(*corner)))
        assert [variant.name for variant in zone_lists(world.stages, px, pz)[1]] == expected
        own = [spawn for spawn in spawns_at(world, px, pz).spawns if spawn.source == "Wolf Mountain"]
        assert bool(own) == ("Wolf Mountain" in expected)
        if own and not world.variants_at(px, pz):  # The list reaches past the sector; its multiplier does not.
            beside += 1
            assert own[0].star_odds == (0.9, 0.09, 0.01)
    assert beside


def test_at_and_variants_in_full(cli):
    answer = cli(
        "at", "--seed", "HHcLC5acQt", 2790, -3990, "--combat", "hard", "--defeated", "elder,bonemass", "--json"
    ).json
    draugr = next(spawn for spawn in answer["spawns"] if spawn["source"] == "Dark Meadows")
    assert (draugr["creature"], draugr["star_odds"]) == ("Draugr", [0.76, 0.1824, 0.0576])
    assert "Skeleton" in [spawn["creature"] for spawn in answer["spawns"]]
    assert [spawn["creature"] for spawn in answer["fish"]] == ["Perch", "Pike"]
    assert {change["prefab"] for change in answer["vegetation"]} == {"Pickable_Mushroom", "RaspberryBush"}
    assert "Rancid Remains" in cli("variants").out
