"""What pyproject.toml asks for on each system. `.ci/wheels` asks a resolver whether it can be had."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def accepts(name, version, system="linux", machine="x86_64"):
    """Return whether a version of a package would do, or None if the package is not needed."""
    environment = {"sys_platform": system, "platform_machine": machine}
    own = [needed for needed in map(Requirement, PROJECT["dependencies"]) if needed.name == name]
    verdicts = [
        version in needed.specifier for needed in own if not needed.marker or needed.marker.evaluate(environment)
    ]
    return all(verdicts) if verdicts else None


def test_intel_macs_get_the_last_numba_with_wheels():
    assert accepts("numba", "0.62.1", "darwin") and accepts("numba", "0.63", "darwin", "arm64")
    assert not accepts("numba", "0.63", "darwin")


def test_windows_on_arm_does_without_isal():
    assert (accepts("isal", "1.8", "win32", "ARM64"), accepts("isal", "1.8", "win32", "AMD64")) == (None, True)


def test_bounds():
    assert (accepts("numba", "0.99"), accepts("uvicorn", "0.30.6")) == (False, False)
