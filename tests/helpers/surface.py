"""Describing the public surface: Python names and arguments, options, JSON fields and routes.

`tests/release/test_surface.py` compares it with that of each release. To record a release, run this with its Python:

    python tests/helpers/surface.py tests/release/surfaces/COMMIT.json
"""

import contextlib
import csv
import dataclasses
import enum
import gzip
import inspect
import io
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import httpx

import worldgen
from worldgen import cli

WORLD = "--seed HHcLC5acQt"
COMMANDS = (
    f"map {WORLD} --size 64",
    "variants",
    "variants --write-table mine.json",
    f"variants {WORLD}",
    f"at {WORLD} -1308 -2100",
    f"at {WORLD} 2790 -3990 --defeated all",
    "at --seed waDGUg8 -1086 -342",
    f"locations {WORLD}",
    f"hunt wolf {WORLD} --stars 2 --limit 2",
    f"spawns {WORLD} 2790 -3990 --weather Rain",
    "stars --samples 100000",
    "stars --observed kills.csv -o stars.png",
    f"vegetation {WORLD} 2790 -3990",
    "search --want 'Fortress Mountain within 2500' --limit 1",
    "survey --seeds 1",
    "seed abc",
    f"new Midgard {WORLD} -o saves",
    "worlds --save-dir saves",
    f"verify {WORLD} --cache cacheMinimapBiome -o differences.png",
    f"export {WORLD} --format csv --format geojson -o export",
    "stability --limits",
    "stability example --explain 213 --timeline --remove 20 -o stability.png",
    f"stability example {WORLD} --site 0 -700",
    "fire example --fire-hazards --runs 50 --ignite 20 --at 0 0 0 -o fire.png",
    f"fire example {WORLD} --site 0 -700",
    "selftest",
)
SEED, SETTINGS = "seed=HHcLC5acQt&worldgen_version=2", "combat=hard&world_level=0&defeated=all"
# Between them, the requests of a route use each of its parameters.
REQUESTS = (
    "GET /",
    "GET /api/seed?seed=a+b&worldgen_version=1",
    "GET /api/seed?seed_int=5",
    "GET /api/worlds",
    f"GET /api/variants?{SETTINGS}",
    *(
        f"GET {route}&{seed}"
        for seed in (SEED, "seed_int=298112588")
        for route in (
            f"/api/variants?{SETTINGS}",
            f"/api/outlines?{SETTINGS}",
            f"/api/at?x=2790&z=-3990&{SETTINGS}",
            "/api/locations?type=Haldor",
            f"/api/hunt?creature=wolf&stars=2&x=0&z=0&limit=1&{SETTINGS}",
            f"/api/map.png?size=64&x=0&z=0&radius=500&layer=stars&variant=Lantern&places=none&rings=0&{SETTINGS}",
            "/tiles/1/0/1.png?layer=height",
        )
    ),
    "GET /api/at?seed=a",
    "POST /api/world-file",
    "POST /api/search?want=Fortress+Mountain+within+2500&avoid=Ocean+within+50&limit=1&start=0&worldgen_version=2",
)


def arguments_of(function):
    """Return each argument's name, kind and default. The default is None for an argument that is needed."""
    return [
        [argument.name, argument.kind.name, None if argument.default is argument.empty else repr(argument.default)]
        for argument in inspect.signature(function).parameters.values()
        if not argument.name.startswith("_")
    ]


def _members(cls, sample):
    """Return a class's own public members: the arguments of a method, and None for a value."""
    names = {name for base in cls.__mro__ if base.__module__.startswith("worldgen") for name in vars(base)}
    names |= {field.name for field in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else set()
    names |= set(vars(sample)) if sample else set()
    found = {name: getattr(cls, name, None) for name in sorted(names) if not name.startswith("_")}
    return {
        name: arguments_of(member) if inspect.isfunction(member) or inspect.ismethod(member) else None
        for name, member in found.items()
    }


def python_surface():
    house = worldgen.read_blueprint("example")
    samples = {type(s): s for s in (house, worldgen.check_stability(house), worldgen.check_fire(house))}
    surface = {}
    for name in sorted(worldgen.__all__):
        value = getattr(worldgen, name)
        surface[name] = about = {"is": type(value).__name__}
        if inspect.isclass(value):
            about["bases"] = [base.__name__ for base in value.__mro__ if not base.__module__.startswith("worldgen")]
            about["members"] = _members(value, samples.get(value))
        if isinstance(value, enum.EnumType):
            about["values"] = {member.name: member.value for member in value}
        elif callable(value) and value is not worldgen.InputError:
            about["arguments"] = arguments_of(value)
    return surface


def options_surface():
    """Return, by command, how each option and each argument is given."""
    context, surface = click.Context(cli.worldgen), {}
    commands = {name: cli.worldgen.get_command(context, name) for name in cli.worldgen.list_commands(context)}
    for name, command in ({"": cli.worldgen} | commands).items():
        surface[name] = given = {}
        arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
        for parameter in command.params:
            form = f"{0 if getattr(parameter, 'is_flag', False) else parameter.nargs} values"
            form += ", repeated" if parameter.multiple else ""
            if parameter in arguments:
                given[f"argument {arguments.index(parameter) + 1}"] = form
            else:
                given |= dict.fromkeys(parameter.opts + parameter.secondary_opts, form)
    return surface


def fields_of(value, path=""):
    """Return the path and the type of all that a JSON value holds, such as `.seed.int: number`."""
    if isinstance(value, dict):
        return set().union(*(fields_of(inner, f"{path}.{key}") for key, inner in value.items()))
    if isinstance(value, list):
        return {f"{path}: list"}.union(*(fields_of(inner, f"{path}[]") for inner in value))
    kinds = {bool: "boolean", int: "number", float: "number", str: "text"}
    return {path} if value is None else {path, f"{path}: {kinds[type(value)]}"}


def _listed(fields):
    """Leave out the bare paths that a typed one implies."""
    return sorted(fields - {field.partition(": ")[0] for field in fields if ": " in field})


def json_surface(folder):
    """Run the commands in an empty folder. Return the fields of each answer, and of the exported tables."""
    surface = {}
    with contextlib.chdir(folder):
        Path("kills.csv").write_text("creature,stars,count\nWolf,0,14\nWolf,1,4\nWolf,2,1\n")
        Path("cacheMinimapBiome").write_bytes(gzip.compress(bytes(4 * 2048**2), 1))
        for command in COMMANDS:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                status = cli.run([*shlex.split(command), "--json"])
            surface[command] = fields_of(json.loads(printed.getvalue())) | {f"exit status {status}"}
        for path in sorted(Path("export").iterdir()):
            text = path.read_text(encoding="utf-8")
            content = next(csv.DictReader(io.StringIO(text))) if path.suffix == ".csv" else json.loads(text)
            surface[f"exported {path.name}"] = fields_of(content)
    return surface


def routes_surface(address, saves):
    """Return the status, the media type and the fields of each request's answer."""
    surface, upload = {}, next(saves.rglob("*.fwl2")).read_bytes()
    with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
        for request in REQUESTS:
            response = client.request(*request.split(), content=upload if "world-file" in request else None)
            media_type = response.headers["content-type"].partition(";")[0]
            lines = response.text.splitlines() if media_type.endswith("json") else []
            fields = (fields_of(json.loads(line)) for line in lines)
            surface[request] = {f"status {response.status_code}", media_type}.union(*fields)
    return surface


def _record(target):
    with tempfile.TemporaryDirectory() as folder:
        answers, saves = json_surface(folder), Path(folder, "saves")
        serve = [sys.executable, "-P", "-m", "worldgen", "serve", "--port", "0", "--no-browser", "--save-dir", saves]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                routes = routes_surface(server.stdout.readline().split()[-1], saves)
            finally:
                server.terminate()
    parts = {
        "python": python_surface(),
        "options": options_surface(),
        "json": {command: _listed(fields) for command, fields in answers.items()},
        "routes": {request: _listed(fields) for request, fields in routes.items()},
    }
    blocks = (  # One line for each name, command and request.
        f'"{part}": {{\n' + ",\n".join(f" {json.dumps(key)}: {json.dumps(row)}" for key, row in rows.items()) + "\n}"
        for part, rows in parts.items()
    )
    Path(target).write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    _record(sys.argv[1])
