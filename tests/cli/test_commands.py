import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from worldgen import seed_to_int
from worldgen.base import datafiles

SEED = ("--seed", "HHcLC5acQt")


def python(code, **environment):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, env=os.environ | environment, check=False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["map"], "no seed"),
        (["map", *SEED, "--seed-int", 1], "one seed"),
        (["map", *SEED, "--seed", "b"], "one seed"),
        (["map", "--seed-int", 2**31], "out of range"),
        (["map", "--seed-int", "abc"], "--seed-int"),
        (["map", *SEED, "--size", 0], "size"),
        (["map", *SEED, "--size", 8193], "8,192"),
        (["map", *SEED, "--size", 10**400], "size"),
        (["map", *SEED, "--radius", 0], "radius"),
        (["map", *SEED, "--centre", "nan", 0], "nan"),
        (["map", *SEED, "--variant", "Wolf Montain"], "did you mean 'Wolf Mountain'"),
        (["map", *SEED, "--layer", "moon"], "layer"),
        (["map", *SEED, "--worldgen-version", 3], "--worldgen-version"),
        (["map", *SEED, "--variant-table", "none.json"], "none.json"),
        (["map", *SEED, "-o", "no/such/folder/map.png"], "cannot write"),
        (["map", *SEED, "-o", "a" * 300 + ".png"], "cannot write"),
        (["map", *SEED, "-o", "World.fwl"], ".png"),
        (["at", *SEED, "inf", 0], "inf"),
        (["at", *SEED, "3788,5", 0], "comma"),
        (["at", *SEED, 1], "Z"),
        (["at", "--sed", "a", 1, 2], "--seed"),
        (["seed"], "no seed"),
        (["seed", "a", "--int", 1], "one seed"),
        (["seed", "--jsno"], "--json"),
        (["mapp"], "mapp"),
        (["at", *SEED, 0, 0, "--defeated", "bonemas"], "Bonemass"),
        (["at", *SEED, 0, 0, "--combat", "brutal"], "very hard"),
        (["at", *SEED, 0, 0, "--world-level", 11], "world level"),
        (["spawns", *SEED, 0, 0, "--days", 0], "days"),
        (["spawns", *SEED, 0, 0, "--weather", "hail"], "weather"),
        (["spawns", *SEED, 0, 0, "--kill-after", "nan"], "kill"),
        (["hunt", "wulf", *SEED], "Wolf"),
        (["hunt", "drake", "--stars", 1, *SEED], "Drakes never have stars"),
        (["hunt", "lox", "--stars", 1, *SEED], "Lox never have stars"),
        (["hunt", "wolves", "--stars", 3, *SEED], "Wolves never have more than 2 stars"),
        (["hunt", "jotun witch", *SEED], "--defeated"),
        (["stars", "--samples", 0], "--samples"),
        (["stars", "--observed", "none.csv"], "none.csv"),
        (["map", *SEED, "--layer", "vegetation", "--radius", 5000], "1,000"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_bad_input_gets_one_line_and_leaves_nothing(cli, tmp_path, arguments, cause):
    assert cli(*arguments).refused(cause)
    assert not list(tmp_path.iterdir())


def test_a_failed_write_keeps_the_old_file(cli, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    (tmp_path / "map.png").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", full_disk)
    assert cli("map", *SEED, "--size", 64, "-o", "map.png").refused("no space")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"map.png": b"old"}


@pytest.mark.parametrize(
    ("text", "value"), [("", 0), ("123456", 1793703675), ("-1772362158", 48101765), ("-Thor", seed_to_int("-Thor"))]
)
def test_seed_text(cli, text, value):
    assert cli("seed", text, "--json").json["seed"] == {"text": text, "int": value, "worldgen_version": 2}
    assert cli("at", "--seed", text, 0, 0, "--json").json["seed"]["int"] == value


def test_seed_integer(cli):
    assert seed_to_int(cli("seed", "--int", -5, "--json").json["seed"]["text"]) == -5
    assert cli("at", "--seed-int", 0, 0, 0, "--json").json["seed"]["int"] == 0


def test_at_takes_negative_numbers_and_the_worldgen_version(cli):
    old, new = (cli("at", "--seed", "hnLycKKCMI", -7254, 1518, "--worldgen-version", v, "--json").json for v in (1, 2))
    assert (old["biome"], new["biome"]) == ("Swamp", "Mistlands")


def test_variants_agree_with_at(cli, world):
    answer = cli("variants", *SEED, "--json").json
    assert (answer["sector_count"], len(answer["placements"]), answer["missing"]) == (882, 90, ["Fortress Mountain"])
    wolf = next(placement for placement in answer["placements"] if placement["variant"] == "Wolf Mountain")
    there = cli("at", *SEED, *wolf["go_to"], "--json").json
    assert (there["sector"], there["variants"], there["star_multiplier"]) == (700, ["Wolf Mountain"], 2)
    assert there["height"] == world.height(*wolf["go_to"])
    assert "Not in this world: Fortress Mountain" in cli("variants", *SEED).out
    assert "Wolf Mountain" in cli("at", *SEED, *wolf["go_to"]).out


def test_listing_only_some_variants(cli):
    only = "--variant", "wolf-mountain", "--variant", "Fortress Mountain"
    wolves = [p for p in cli("variants", *SEED, "--json").json["placements"] if p["variant"] == "Wolf Mountain"]
    answer = cli("variants", *SEED, *only, "--json").json
    assert wolves and (answer["placements"], answer["missing"]) == (wolves, ["Fortress Mountain"])
    assert "Not in this world" not in cli("variants", *SEED, *only[:2]).out
    assert "version 2\n\nNot in this world: Fortress Mountain.\n\nFORTRESS" in cli("variants", *SEED, *only[2:]).out
    assert {v["name"] for v in cli("variants", *only, "--json").json["variants"]} == {"Wolf Mountain", only[3]}
    assert cli("variants", "--variant", "Wolf Montain").refused("Wolf Mountain")


def test_a_changed_table_changes_the_world(cli):
    assert len(cli("variants", "--json").json["variants"]) == 32
    path = Path(cli("variants", "--write-table", "mine.json", "--json").json["path"])
    assert cli("variants", "--write-table", path).refused("exists")
    table = json.loads(path.read_text())
    table["variants"][22].update(name="[bold]Keep", edge_count={"min": 1, "below": 100})
    for variant in table["variants"][20:22]:
        variant["incompatible"] = []
    path.write_text(json.dumps(table))
    assert cli("variants", *SEED, "--variant-table", path, "--json").json["missing"] == []
    assert "[bold]Keep" in cli("variants", *SEED, "--variant-table", path).out
    assert cli("map", *SEED, "--variant-table", path, "--variant", "[bold]keep", "--size", 300).status == 0


def test_seed_text_cannot_steer_a_path_or_a_terminal(cli):
    outcome = cli("map", "--seed", "../\x1b[2J", "--size", 200)
    assert "\x1b" not in outcome.out + outcome.err
    (path,) = Path().glob("**/*.png")
    assert path == Path("outputs", f"map_{seed_to_int('../' + chr(27) + '[2J')}.png")
    assert min(Image.open(path).size) >= 200


def test_selftest_fails_on_a_wrong_digest(cli, monkeypatch):
    known = datafiles.read_json("selftest.json")
    (locations,), read_json = known["locations"], datafiles.read_json
    wrong = {
        "terrain": [known["terrain"][0] | {"L2": "0"}],
        "variants": [],
        "locations": [locations, locations | {"seed": 1}],
    }
    monkeypatch.setattr(datafiles, "read_json", lambda name: wrong if name == "selftest.json" else read_json(name))
    outcome = cli("selftest")
    assert (outcome.status, outcome.out.count("FAILED")) == (1, 2)
    assert "ok      seed -1772362158: all locations\nFAILED  seed 1: all locations" in outcome.out


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["seed", "abc"],
        ["variants"],
        ["search", "--want", "Moder count 9"],
        ["compare"],
        ["find", "silvr", "--seed", "a"],
        ["route", "1", "2", "--seed", "a", "--ship", "canoe"],
        ["sites", "--seed", "a", "--weight", "view=1"],
        ["map", "--seed", "a", "--size", "0"],
    ],
)
def test_light_commands_load_no_kernel(arguments):
    assert (
        python(f"import sys, worldgen.cli as c; c.run({arguments}); sys.exit('llvmlite' in sys.modules)").returncode
        == 0
    )


def test_numpy_is_not_loaded_before_the_program_has_limited_its_threads():
    assert python("import sys, worldgen.cli; sys.exit('numpy' in sys.modules)").returncode == 0


def test_a_console_without_unicode():
    code = (
        "import io, sys, worldgen.cli as c; Console = type('Console', (io.TextIOWrapper,), {'isatty': lambda _: True});"
        "sys.stdout = Console(sys.stdout.buffer, 'ascii'); c.run(['variants']); c.run(['seed', chr(0x4e16)])"
    )
    done = python(code)
    assert (done.returncode, b"\\xd73" in done.stdout, b"\\u4e16" in done.stdout) == (0, True, True)


def test_piped_output_is_utf_8():
    done = python("import worldgen.cli as c; c.run(['seed', '\\u0414\\u043e\\u043c'])", PYTHONIOENCODING="cp1252")
    assert "\u0414\u043e\u043c".encode() in done.stdout
