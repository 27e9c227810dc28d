"""`serve --world`, with a played world."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys

import httpx
import pytest
from save_files import record
from save_writer import Thing, village

from worldgen import InputError
from worldgen.web import server

SEED = "HHcLC5acQt"


@contextlib.contextmanager
def served(*options, **how):
    command = [sys.executable, "-m", "worldgen", "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **how) as process:
        try:
            address, _, state = process.stdout.readline().split()[-1].partition("#")
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
                yield client, state
        finally:
            process.terminate()


def test_routes_get_the_saved_locations_bosses_and_ore(cli, tmp_path):
    played = village(35)
    played.location_version = 30
    played.things.append(Thing("MineRock_Tin", -300, 310))
    path = played.write(tmp_path / "worlds", 35)
    archive, temporary = shutil.make_archive("backup", "zip", path.parent), tmp_path / "temporary"
    temporary.mkdir()
    with served("--world", archive, env=os.environ | {"TMPDIR": str(temporary)}) as (web, state):
        answers = [web.get("/api/locations", params={"seed": seed, "type": "Haldor"}).json() for seed in (SEED, "a b")]
        opened = web.get(f"/api/opened?{state.replace('version', 'worldgen_version')}").json()
        at = web.get("/api/at", params={"seed": SEED, "x": 50, "z": 900}).json()
    assert opened["file"]["settings"]["defeated"] == ["Eikthyr", "The Elder"]
    assert [(len(answer["locations"]), answer["from_save"]) for answer in answers] == [(1, ["locations"]), (10, [])]
    assert answers[1]["warnings"] == cli("locations", "--seed", "a b", "--json").json["warnings"] != []
    by_command = cli("at", "--world", path, 50, 900, "--json").json
    assert [at[key] for key in ("nearest", "settings", "warnings")] == [
        by_command[key] for key in ("nearest", "settings", "warnings")
    ]
    assert not list(temporary.glob("worldgen-*"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits")
def test_uploads_within_and_past_this_computers_limits():
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
        resource.setrlimit(resource.RLIMIT_FSIZE, (8_000_000, 8_000_000))  # As a full temporary folder.

    world = [("file", ("W.fwl", record()))]
    with served(preexec_fn=limit) as (web, _):
        many = web.post("/api/world", files=world + [("file", (f"{n}.txt", bytes(1_100_000))) for n in range(70)])
        full = web.post("/api/world", files=[*world, ("file", ("W.db", bytes(9_000_000)))])
    assert (many.json()["seed"], "65 other files" in many.json()["warnings"][0]) == ("abc", True)
    assert (full.status_code, full.json()) == (
        400,
        {"error": "cannot keep the files in the temporary folder: file too large"},
    )


def test_the_usual_port_gives_way_to_a_free_one(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "DEFAULT_PORT", port)
        with server.listen(None) as listener:
            assert listener.getsockname()[1] != port
        with pytest.raises(InputError, match="in use"):
            server.listen(port)
