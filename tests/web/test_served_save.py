"""`serve --world`, with a played world."""

import subprocess
import sys

import httpx
from save_writer import village


def test_the_page_gets_the_saved_locations_and_bosses(tmp_path):
    command = [sys.executable, "-m", "worldgen", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        [*command, "--world", village().write(tmp_path)], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address, state = server.stdout.readline().split()[-1].split("#")
            answers = [
                httpx.get(
                    f"{address}api/locations", params={"seed": seed, "type": "Haldor"}, timeout=300, trust_env=False
                ).json()
                for seed in ("HHcLC5acQt", "other")
            ]
            asked = state.replace("version", "worldgen_version")
            opened = httpx.get(f"{address}api/page/opened?{asked}", timeout=300, trust_env=False).json()
        finally:
            server.terminate()
    assert opened["file"]["settings"]["defeated"] == ["Eikthyr", "The Elder"]
    assert [(len(answer["locations"]), answer["from_save"]) for answer in answers] == [(1, ["locations"]), (10, [])]
