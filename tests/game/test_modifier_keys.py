"""The keys of a world's modifiers."""

import pytest
from hypothesis import given, strategies as st
from save_writer import village

from worldgen import SpawnSettings, create_world, read_world
from worldgen.game.modifier_changes import with_modifiers
from worldgen.game.modifier_keys import achievements_warning, has_fire_hazards, modifiers_of, spawn_settings
from worldgen.game.modifiers import COMBAT
from worldgen.game.world_menu import CHECKBOXES, PRESETS, SLIDERS, title_of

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


@pytest.mark.parametrize(
    ("options", "keys", "shown"),
    [
        ("--preset hard", (*HARD, "eventrate 60", "preset hard"), "Hard (Combat: Hard, Raids: More)"),
        ("--preset Normal", (), "Modifiers: Normal."),
        ("--preset immersive", ("noportals", "nomap", "fire", "preset immersive"), "No map, Fire hazards"),
        ("--key NoMap", ("nomap",), "Custom (No map)"),
        (  # As a real file has it.
            "--key playerevents --modifier raids muchless",
            ("eventrate 200", "playerevents", preset(raids="muchless")),
            "Raids: Much less, Player based raids",
        ),
        (  # As a real server wrote it.
            "--preset hard --modifier raids none --key nomap",
            (*HARD, "eventrate 0", "nomap", preset("hard", raids="none")),
            "Raids: None, No map",
        ),
        ("--preset hard --key fire", (*HARD, "eventrate 60", "fire", preset("hard", raids="more")), "Hard+"),
        (
            "--preset easy --modifier Death-Penalty hard --modifier deathpenalty very-easy --modifier combat normal",
            ("skillreductionrate 15", "eventrate 150", preset(death="veryeasy", raids="less")),
            "Death penalty: Very easy",
        ),
        ("--key nocraftcost", ("nocraftcost",), "Achievements are blocked by 'nocraftcost'"),
    ],
)
def test_a_servers_options_give_the_menus_keys(cli, tmp_path, options, keys, shown):
    made = cli("new", "A", "--seed", "a", *options.split(), "-o", ".")
    assert (read_world(tmp_path / "A").keys, shown in " ".join(made.out.split())) == (keys, True)
    assert ("achievements" in made.err) == ("nocraftcost" in keys)


@pytest.mark.parametrize(
    ("options", "choices"),
    [
        (["--preset", "hrad"], "normal, casual, easy, hard, hardcore, immersive, hammer"),
        (["--modifier", "raid", "none"], "combat, deathpenalty, resources, raids, portals"),
        (["--modifier", "portals", "easy"], "casual, normal, hard, veryhard"),
        (["--key", "nomaps"], "nobuildcost, playerevents, passivemobs, nomap, fire"),
        (["--key", "a\nb\x1b"], "nobuildcost"),
        (["--key", "passive"], "passivemobs"),
        (["--key", "resourcerate"], "takes a number"),
        (["--key", "fire 0"], "takes no value"),
        (["--key", "preset hard"], "as a preset"),
        (["--combat", "hard", "--modifier", "combat", "easy"], "twice"),
        (["--key", "fire", "--no-fire"], "twice"),
    ],
)
def test_a_wrong_setting_gets_one_line_and_writes_nothing(cli, tmp_path, options, choices):
    assert cli("new", "A", "--seed", "a", *options, "-o", ".").refused(choices)
    assert not (tmp_path / "A").exists()


def test_a_preset_replaces_all_keys_of_a_copied_world(tmp_path):
    world = create_world("A", 1, tmp_path, keys=["worldlevel 3", "nomap"], preset="easy", modifiers={"raids": "normal"})
    assert world.keys == ("playerdamage 110", "enemydamage 75", "enemyspeedsize 95", preset("easy"))


@given(
    st.sampled_from(list(PRESETS)),
    st.fixed_dictionaries({}, optional={name: st.sampled_from(list(it)) for name, it in SLIDERS.items()}),
    st.sets(st.sampled_from(list(CHECKBOXES))),
)
def test_what_is_chosen_is_what_is_shown(name, sliders, boxes):
    keys = with_modifiers((), preset=name, modifiers=sliders, set_keys=boxes)
    shown, chosen = modifiers_of(keys), dict.fromkeys(SLIDERS, "default") | PRESETS[name].sliders | sliders
    assert shown.sliders == {title_of(slider): title_of(setting) for slider, setting in chosen.items()}
    assert set(shown.checkboxes) == set(map(title_of, {*boxes, *PRESETS[name].checkboxes}))
    assert (shown.other_keys, shown.blocking_keys) == ((), ())
    assert modifiers_of(key for key in keys if not key.startswith("preset")) == shown  # The last key adds nothing.


def test_worlds_and_save_show_the_menus_names(cli, tmp_path):
    create_world("Ours", 1, tmp_path, preset="hardcore", set_keys=["resourcerate 500"])
    assert "Hardcore+ (Combat: Very hard, Death penalty: Hardcore" in cli("worlds", "--save-dir", ".").out
    [listed] = cli("worlds", "--save-dir", ".", "--json").json["worlds"]
    assert listed["modifiers"]["blocking_keys"] == ["resourcerate 500"]
    village().write(tmp_path)
    assert (
        cli("save", "--world", "Midgard", "--save-dir", ".", "--json").json["modifiers"]["sliders"]["Raids"] == "Normal"
    )
    assert modifiers_of(["enemyleveluprate 120"]).sliders["Combat"] == "Normal"  # That key alone is not Hard.
