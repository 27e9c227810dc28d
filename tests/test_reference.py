"""The generated reference is current, and lists exactly the fields that the commands print."""

import json
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from save_writer import fresh_locations, stocked_village

ROOT = Path(__file__).parents[1]
WORLD = "--seed HHcLC5acQt"
RUNS = [
    f"map {WORLD} --size 64",
    f"share {WORLD} --fog 100",
    f"variants {WORLD}",
    "variants -o poster.png",
    f"at {WORLD} -1308 -2100",
    f"at {WORLD} 5000 0 --fog 100",
    f"locations {WORLD}",
    f"find copper {WORLD}",
    "find chests --holding iron --world SAVE",
    f"route Bonemass {WORLD} --via Eikthyr --day 5",
    "forecast --day 3",
    f"sites {WORLD} --limit 1 --fog 1000",
    f"hunt troll {WORLD} -o trolls.csv",
    f"spawns {WORLD} 0 0 --days 1",
    "stars --samples 1000",
    "stars --observed kills.csv",
    "stars --world SAVE",
    f"vegetation {WORLD} -1308 -2100",
    "search --want 'Dark Meadows' --prefer 'Dark Meadows' --seeds seeds.txt",
    "search --want 'Dark Meadows within 2000' --seeds seeds.txt",
    "search --presets",
    "compare HHcLC5acQt --want Haldor",
    "survey --seeds 1",
    "seed abc",
    "worlds --save-dir SAVE",
    "save --world SAVE",
    "new Midgard --seed abc",
    "verify --world SAVE",
    f"export {WORLD} --format csv",
    "stability example --repair mended.blueprint --timeline",
    "stability --world SAVE --base -300 300 --explain 6",
    "stability --limits",
    "fire example --fire-hazards --runs 5 --source HouseFire --at 0 1 0",
    "cost example",
    "selftest",
]


def sections(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return dict(re.findall(r"(?ms)^## (\w+)\n(.*?)(?=^## |\Z)", text))


COMMANDS, RECORDS = sections("reference.md"), sections("reference-json.md")


def linked(text):
    return re.findall(r"\[(\w+)\]\(", text)


def fields_of(record):
    """Return the type of each field, as the page gives it."""
    text = RECORDS[record]
    plain = "".join(re.findall(r"(?m)^(?:Also|Fields): (.*)\.$", text)).split("; ")
    groups = re.findall(r"(?m)^\| (`.*?`) \| (.*?) \|", text) + [it[:-1].split(" (", 1) for it in plain if it]
    fields = {name: kind for names, kind in groups for name in re.findall(r"`(\w+)`", names)}
    for base in re.findall(r"It has the fields of \[(\w+)\]", text):
        fields = fields_of(base) | fields
    return fields


def differences(value, fields, where):
    """Yield the path of each field that only the value has, or only the page."""
    required = {name for name, kind in fields.items() if not kind.endswith("absent")}
    yield from (f"{where}.{name}" for name in (value.keys() - fields.keys()) | (required - value.keys()))
    for name in value.keys() & fields.keys():
        for item in value[name] if isinstance(value[name], list) else [value[name]]:
            if isinstance(item, dict) and not fields[name].startswith("{"):
                (record,) = linked(fields[name])
                yield from differences(item, fields_of(record), f"{where}.{name}")


@pytest.fixture(scope="module")
def save(tmp_path_factory, world):
    played = replace(stocked_village(), seed="HHcLC5acQt", locations=fresh_locations(world))
    return played.write(tmp_path_factory.mktemp("saves"))


def test_the_pages_are_what_the_generator_writes(tmp_path):
    subprocess.run([sys.executable, ROOT / "tools/reference.py", tmp_path], check=True)
    for page in ("reference.md", "reference-json.md"):
        written, committed = (path.read_text(encoding="utf-8") for path in (tmp_path / page, ROOT / "docs" / page))
        assert written.splitlines() == committed.splitlines(), "run `python tools/reference.py`"


def test_every_command_with_a_document_is_run_below():
    with_json = {name for name, text in COMMANDS.items() if "`--json`" in text}
    assert with_json - {run.split()[0] for run in RUNS} == {"ask"}  # It gives the documents of the others.


@pytest.mark.parametrize("run", RUNS)
def test_a_document_has_exactly_the_fields_that_the_pages_list(cli, save, tmp_path, run):
    (tmp_path / "kills.csv").write_text("creature,0 stars,1 star,2 stars\nBoar,160,33,7\n")
    (tmp_path / "seeds.txt").write_text("HHcLC5acQt\n")
    outcome = cli(*(save if word == "SAVE" else word for word in shlex.split(run)), "--json")
    assert outcome.status in (0, 1), outcome.err
    listed = re.search(r"(?m)^- JSON: (.*)", COMMANDS[run.split()[0]])[1]
    found = []
    for record, added in re.findall(r"\[(\w+)\]\([^)]*\)(?:, with \[(\w+)\]\([^)]*\))?", listed):
        fields = fields_of("Header") | fields_of(record) | (fields_of(added) if added else {})
        found.append(sorted(differences(json.loads(outcome.out), fields | {"warnings": "list of text"}, record)))
    assert min(found, key=len) == []
