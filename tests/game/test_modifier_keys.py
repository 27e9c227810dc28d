"""The keys of a world's modifiers."""

import pytest
from hypothesis import given, strategies as st

from worldgen import SpawnSettings, create_world, read_world
from worldgen.game.modifier_keys import achievements_warning, has_fire_hazards, spawn_settings, with_modifiers
from worldgen.game.modifiers import COMBAT

HARD = "playerdamage 85", "enemydamage 150", "enemyspeedsize 110", "enemyleveluprate 120"


def preset(combat="default", death="default", raids="default", portals="default"):
    return f"preset combat_{combat}:deathpenalty_{death}:resources_default:raids_{raids}:portals_{portals}"


def changed(keys, combat=None, world_level=None, fire_hazards=None):
    return with_modifiers(keys, combat=combat, world_level=world_level, fire_hazards=fire_hazards)


@pytest.mark.parametrize(
    ("combat", "keys"),
    [
        ("very-easy", ("playerdamage 125", "enemydamage 50", "enemyspeedsize 90", preset("veryeasy"))),
        ("easy", ("playerdamage 110", "enemydamage 75", "enemyspeedsize 95", preset("easy"))),
        ("normal", ()),
        ("hard", (*HARD, preset("hard"))),
        (
            "veryhard",
            ("playerdamage 70", "enemydamage 200", "enemyspeedsize 120", "enemyleveluprate 140", preset("veryhard")),
        ),
    ],
)
def test_a_new_world_has_all_keys_of_its_combat_setting(cli, tmp_path, combat, keys):
    made = cli("new", "A", "--seed", "a", "--combat", combat, "-o", ".")
    assert (made.status, made.err, read_world(tmp_path / "A").keys) == (0, "", keys)
    world = create_world("B", "a", tmp_path, combat=combat)
    assert (world.keys, world.settings) == (keys, SpawnSettings(combat))


def test_a_world_level_is_said_to_block_achievements(cli, tmp_path, caplog):
    made = cli("new", "A", "--seed", "a", "--world-level", 2, "--fire-hazards")
    assert "achievements" in made.err and read_world(tmp_path / "outputs/A").keys == ("worldlevel 2", "fire")
    copied = cli("new", "B", "--world", "outputs/A", "--no-fire", "--json").json
    assert not copied["fire_hazards"] and any("achievements" in warning for warning in copied["warnings"])
    assert cli("new", "C", "--world", "outputs/A", "--world-level", 0).err == ""
    assert cli("new", "D", "--seed", "a", "--world-level", 11).refused("0 to 10")
    assert not (tmp_path / "outputs/D").exists()


def test_any_key_that_the_menu_cannot_write_blocks_achievements():
    assert achievements_warning([*HARD, "nomap", "preset hard"]) is None
    assert "'resourcerate 500'" in achievements_warning(["fire", "resourcerate 500"])


def test_the_old_preset_key_cannot_bring_a_setting_back():
    others = "deathkeepequip", "skillreductionrate 15", "eventrate 60"
    keys = changed([*HARD, *others, preset("hard", "casual", "more")], combat="normal")
    assert keys == (*others, preset(death="casual", raids="more"))
    assert changed(["preset immersive"], fire_hazards=False) == ("noportals", "nomap", preset(portals="veryhard"))


def test_what_the_preset_key_names_is_in_force():
    assert spawn_settings([*HARD[:3], preset("hard")]).combat == "hard"  # As worlds of 2023 have it.
    assert spawn_settings(["preset hardcore"]).combat == "very hard"
    assert has_fire_hazards(["Preset Immersive"])


@given(st.lists(st.tuples(st.sampled_from(list(COMBAT)), st.integers(0, 10), st.booleans()), min_size=1, max_size=3))
def test_the_last_change_is_what_is_read(changes):
    keys = ("preset casual",)
    for change in changes:
        keys = changed(keys, *change)
    combat, level, fire = changes[-1]
    assert (spawn_settings(keys), has_fire_hazards(keys)) == (SpawnSettings(combat, level), fire)
    assert (bool(achievements_warning(keys)), "teleportall" in keys) == (level > 0, True)
