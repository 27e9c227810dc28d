import compileall
import functools
import gc
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from save_writer import village

from worldgen import World, create_world
from worldgen.cli import run
from worldgen.compiled import from_source, sources
from worldgen.context import context
from worldgen.saves import folders

# Derandomised, so that every run tries the same examples. No deadline: the first call may compile.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(200_000)  # As the program does.


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """With several workers, compile each kernel once before they start, and not in each of them."""
    if workers := session.config.getoption("numprocesses", None):
        # Tests start many processes, and each would parse the sources anew where Python keeps no bytecode.
        compileall.compile_dir(sources.PACKAGE_FOLDER, quiet=2)
        from_source.build_all(workers)


@pytest.fixture(scope="session", autouse=True)
def _commands_share_their_worlds():
    """Hundreds of commands ask about a few seeds. Generating each world anew would take minutes."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(context, "open_stages", functools.lru_cache(4)(context.open_stages))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test finds this computer's own worlds or characters."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    monkeypatch.setattr(folders, "_registered_steam", list)
    for name in ("ProgramFiles(x86)", "ProgramFiles"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def reference():
    """The folder of data recorded from the game, which is not ours to ship."""
    folder = Path(os.environ.get("WORLDGEN_REFERENCE", Path(__file__).parents[2] / "shared" / "reference")).resolve()
    if not folder.is_dir():
        pytest.skip("no recorded game data; set WORLDGEN_REFERENCE to its folder")
    return folder


@pytest.fixture(scope="session")
def world():
    return World("HHcLC5acQt")


@pytest.fixture(scope="session")
def served_saves(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saves")
    create_world("Midgard", "Yggdrasil", folder, keys=["enemyleveluprate 140"])
    village().write(folder, name="Village")
    return folder


@pytest.fixture(scope="session")
def served_address(served_saves):
    """The address of a running `worldgen serve`."""
    command = [sys.executable, "-m", "worldgen", "serve", "--port", "0", "--no-browser", "--save-dir", served_saves]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()


@pytest.fixture(scope="session")
def address(served_address):
    """The tests in a browser have another, which can also be that of the static site."""
    return served_address


@pytest.fixture(scope="session")
def built():
    """Finds the one file that fits a pattern, among those that `tools/release.py` has built in `WORLDGEN_DIST`."""
    if "WORLDGEN_DIST" not in os.environ:
        pytest.skip("no release to try; build one, and set WORLDGEN_DIST to its folder")

    def find(pattern):
        (path,) = Path(os.environ["WORLDGEN_DIST"]).resolve().glob(pattern)
        return path

    return find


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refused(self, *words):
        assert (self.status, self.out) == (2, ""), self.err
        assert len(self.err.splitlines()) == 1, self.err
        assert all(word in self.err for word in words), self.err
        return True


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return Outcome(status, out, "".join(line for line in err.splitlines(True) if not line.startswith("Compiling")))

    return call


@pytest.fixture(scope="session")
def vectors(reference):
    return json.loads((reference / "terrain" / "vectors.json").read_text())
