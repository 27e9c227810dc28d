"""The list of kernels is complete, and their key covers all that they can reach."""

import json
import subprocess
import sys

import pytest

from worldgen.compiled import sources


def after_importing(modules):
    """Return the kernels that a new process has declared, and all its modules."""
    program = f"""
import importlib, json, sys
from worldgen.compiled import loading
for name in {modules}:
    importlib.import_module(name)
print(json.dumps([[name for name, signature in loading.declared.items() if signature.symbol], list(sys.modules)]))
"""
    return json.loads(subprocess.check_output([sys.executable, "-c", program]))


def test_every_kernel_is_listed_and_declares_its_types_without_numba():
    names = [name for name in sources.installed() if name.endswith(".py") and ".compiled." not in name]
    declared, modules = after_importing([name.removesuffix(".py").removesuffix(".__init__") for name in names])
    assert sorted(declared) == sorted(sources.kernel_names())
    assert not {"numba", "llvmlite"} & set(modules)


def test_no_kernel_reaches_what_the_key_leaves_out():
    _, modules = after_importing([name.rpartition(".")[0] for name in sources.kernel_names()])
    assert [name for name in modules if f"{name}.".startswith(sources.WITHOUT_KERNELS)] == []


@pytest.mark.parametrize(
    ("name", "counts"),
    [("worldgen.terrain.perlin.py", True), ("noise.json", True), ("worldgen.text.route.py", False)],
)
def test_an_edit_changes_the_key_unless_no_kernel_can_reach_it(name, counts):
    texts = sources.installed()
    assert (sources.kernel_key(texts | {name: texts[name] + b" "}) != sources.kernel_key(texts)) == counts


def test_line_ends_do_not_change_the_sources(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "PACKAGE_FOLDER", tmp_path / "worldgen")
    (tmp_path / "worldgen").mkdir()
    (tmp_path / "worldgen" / "sea.py").write_bytes(b"A = 1\r\nB = 2\r\n")
    assert sources.read()["worldgen.sea.py"] == b"A = 1\nB = 2\n"
