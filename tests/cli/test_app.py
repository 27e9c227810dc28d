"""What `worldgen.exe` runs, as far as it can be shown anywhere. `tests/release/built` runs the app itself."""

import contextlib
import os
import subprocess
import sys

import httpx
import pytest
from save_writer import village

PROGRAM = """
import platformdirs, pathlib, webbrowser
from worldgen import app
webbrowser.open = lambda address: print("opened", address, flush=True)
platformdirs.user_documents_path = lambda: pathlib.Path("Documents").absolute()
app.main()
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "Documents").mkdir()
    with contextlib.ExitStack() as stack:

        def start_one(*arguments, **environment):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            command = [sys.executable, "-u", "-c", PROGRAM, *arguments]
            app = subprocess.Popen(command, cwd=tmp_path, env=os.environ | environment, text=True, **pipes)
            stack.callback(stack.enter_context(app).kill)
            return app

        yield start_one


def opened(app):
    return next(line.split()[1] for line in app.stdout if line.startswith("opened"))


@pytest.mark.slow
def test_a_second_start_opens_the_running_map_and_a_killed_one_is_forgotten(start, tmp_path):
    own_cache = {"WORLDGEN_CACHE_DIR": str(tmp_path / "cache")}
    address = opened(first := start(**own_cache))
    assert (opened(second := start(**own_cache)), second.wait()) == (address, 0)
    first.kill()
    first.wait()
    assert httpx.get(opened(start(**own_cache)).replace("#tab=world", "api/worlds"), timeout=60).is_success


@pytest.mark.slow
def test_a_dropped_save_is_opened(start, tmp_path):
    assert "&save=" in opened(start(village().write(tmp_path / "saves")))


def test_the_window_stays_open_on_an_error(start, tmp_path):
    app = start(tmp_path / "gone.fwl")
    assert "gone.fwl" in next(line for line in app.stdout if line.startswith("error: "))
    with pytest.raises(subprocess.TimeoutExpired):
        app.wait(0.5)
    # Not `communicate`, which misses what the reading above has buffered.
    print(file=app.stdin, flush=True)
    assert ("Press Enter" in app.stdout.read(), app.wait()) == (True, 2)


def test_commands_write_to_the_documents_and_say_so(start, tmp_path):
    folder = tmp_path / "Documents" / "worldgen"
    assert str(folder / "Midgard") in start("new", "Midgard", "--seed", "a").communicate()[0]
    assert ((folder / "Midgard").is_dir(), (tmp_path / "outputs").exists()) == (True, False)
