"""The Linux wheels on processors that this computer does not have."""

import json
import os
import subprocess

import pytest
from released import have_same_pixels
from releasing.programs import run_module
from releasing.windows_app import PYTHON, conda_environment

pytestmark = pytest.mark.slow


def emulated(wheel, folder, machine, *qemu_options):
    """Return a function that runs a wheel's command line on conda-forge's Python for some machine."""
    name = {"x86_64": "linux-64", "aarch64": "linux-aarch64"}[machine]
    conda = conda_environment(folder / "conda", "--platform", name, f"python={PYTHON}", f"sysroot_{name}=2.28")
    platforms = [f"--platform=manylinux{glibc}_{machine}" for glibc in ("2014", "_2_17", "_2_28")]
    options = "--python-version", PYTHON, "--only-binary", ":all:", "--no-compile", "--target", folder / "packages"
    run_module("pip", "install", *platforms, *options, wheel)
    qemu = f"qemu-{machine}-static", "-L", conda / f"{machine}-conda-linux-gnu/sysroot", *qemu_options
    own = {"PYTHONPATH": folder / "packages", "LD_LIBRARY_PATH": conda / "lib", "WORLDGEN_CACHE_DIR": folder / "cache"}
    command = [*qemu, conda / "bin/python", "-m", "worldgen"]
    return lambda *arguments: subprocess.check_output([*command, *arguments], env=os.environ | own)


def test_arm_gives_the_same_worlds(built, tmp_path, cli):
    run = emulated(built("*manylinux*aarch64.whl"), tmp_path, "aarch64")
    report = json.loads(run("selftest", "--json"))
    assert (report["passed"], report["system"]) == (True, "Linux aarch64")
    run("map", "--seed", "Yggdrasil", "--size", "512", "-o", "arm.png")
    cli("map", "--seed", "Yggdrasil", "--size", "512", "-o", "source.png")
    assert have_same_pixels("arm.png", "source.png")
