"""The wheel for Linux on ARM, under qemu. It takes about five minutes, so it runs only if WORLDGEN_QEMU is set."""

import json
import os
import subprocess

import pytest
from releasing.programs import run_module
from releasing.windows_app import PYTHON, conda_environment

QEMU = os.environ.get("WORLDGEN_QEMU")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not QEMU, reason="set WORLDGEN_QEMU to qemu-aarch64-static")]


def test_arm_gives_the_same_worlds(built, tmp_path):
    wheel, packages = built("*manylinux*aarch64.whl"), tmp_path / "packages"
    contents = f"python={PYTHON}", "sysroot_linux-aarch64=2.28"
    conda = conda_environment(tmp_path / "conda", "--platform", "linux-aarch64", *contents)
    platforms = [f"--platform=manylinux{glibc}_aarch64" for glibc in ("2014", "_2_17", "_2_28")]
    run_module("pip", "install", *platforms, "--python-version", PYTHON, "--only-binary=:all:", "-t", packages, wheel)
    command = [QEMU, "-L", conda / "aarch64-conda-linux-gnu/sysroot", conda / "bin/python", "-P", "-m", "worldgen"]
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": packages, "LD_LIBRARY_PATH": conda / "lib"}
    report = json.loads(subprocess.check_output([*command, "selftest", "--json"], env=environment))
    assert (report["passed"], report["system"]) == (True, "Linux aarch64")
