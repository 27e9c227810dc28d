"""This system's wheel, in an environment of its own."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from released import QUESTIONS, answer_in, have_same_pixels
from releasing.libraries import SYSTEMS, this_system

pytestmark = pytest.mark.slow


class Installed:
    def __init__(self, wheel, folder):
        venv.create(folder / "venv")
        self.folder, self.programs = folder, folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        subprocess.run([sys.executable, "-m", "pip", "--python", folder / "venv", "install", "-q", wheel], check=True)
        (self.package,) = folder.glob("venv/[Ll]ib/**/site-packages/worldgen")

    def run(self, *arguments, program="worldgen", **environment):
        environment = os.environ | {"WORLDGEN_CACHE_DIR": str(self.folder / "cache")} | environment
        command = [self.programs / program, *arguments]
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8")

    def processors(self):
        program = "from worldgen.compiled.from_wheel import processors; print(*processors())"
        return self.run("-c", program, program="python").stdout.split()


@pytest.fixture(scope="module")
def wheel(built, tmp_path_factory):
    return Installed(built(f"*-{SYSTEMS[this_system()].wheel_tag}.whl"), tmp_path_factory.mktemp("wheel"))


def test_no_compiler_is_installed(wheel):
    installed = {path.name.partition("-")[0] for path in wheel.package.parent.glob("*.dist-info")}
    assert "numpy" in installed and not {"numba", "llvmlite"} & installed


@pytest.mark.parametrize("processor", SYSTEMS[this_system()].processors)
def test_each_processors_code_gives_the_same_worlds(wheel, cli, processor):
    if processor not in wheel.processors():
        assert "WORLDGEN_PROCESSOR must be" in wheel.run("selftest", WORLDGEN_PROCESSOR=processor).stderr
        pytest.skip(f"this computer cannot run {processor}")
    report = json.loads(wheel.run("selftest", "--json", WORLDGEN_PROCESSOR=processor).stdout)
    assert (report["passed"], report["processor"]) == (True, processor)
    own = {"WORLDGEN_PROCESSOR": processor, "WORLDGEN_CACHE_DIR": str(wheel.folder / processor)}
    drawn = wheel.run("map", "--seed", "Yggdrasil", "-o", Path("wheel.png").absolute(), **own)
    assert (drawn.stderr, cli("map", "--seed", "Yggdrasil", "-o", "source.png").status) == ("", 0)
    assert have_same_pixels("wheel.png", "source.png")
    for question in QUESTIONS:
        assert answer_in(wheel.run(*question, "--json", **own).stdout) == answer_in(cli(*question, "--json").out)


def test_the_fastest_code_is_chosen(wheel):
    import llvmlite.binding as llvm

    has = llvm.get_host_cpu_features()
    fastest = "x86-64-v4" if has.get("avx512vl") else "x86-64-v3" if has.get("avx2") else None
    chosen = json.loads(wheel.run("selftest", "--json").stdout)["processor"]
    assert chosen == (fastest or SYSTEMS[this_system()].processors[-1])


@pytest.mark.parametrize(
    ("pattern", "words"),
    [("compiled/libraries/kernels-*", "damaged; install"), ("../worldgen_data/noise.json", "from source to change")],
)
def test_changed_files_are_refused_in_one_line(wheel, pattern, words):
    originals = {path: path.read_bytes() for path in wheel.package.glob(pattern)}
    try:
        for path, content in originals.items():
            path.write_bytes(content + b" ")
        done = wheel.run("variants", "--seed", "a")
    finally:
        for path, content in originals.items():
            path.write_bytes(content)
    assert (done.returncode, done.stderr.count("\n"), words in done.stderr) == (2, 1, True)
