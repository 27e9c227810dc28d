"""Wheels with the kernels inside, and without the compiler among their requirements."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from releasing.libraries import SYSTEMS, Objects, write_libraries
from releasing.programs import CHECKOUT, run_module
from worldgen.compiled import loading, sources

MODULES = ("build", "wheel", "ziglang")


def _unpacked_plain_wheel(scratch: Path) -> Path:
    """It is built by way of a source archive, so that nothing left over in `build/` gets in."""
    run_module("build", "--outdir", scratch / "plain", CHECKOUT)
    run_module("wheel", "unpack", "--dest", scratch / "unpacked", *scratch.glob("plain/*.whl"))
    (unpacked,) = scratch.glob("unpacked/*")
    return unpacked


def _edit(path: Path, pattern: str, replacement: str) -> None:
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    assert count, f"{path.name} lacks {pattern}"
    path.write_text(text, encoding="utf-8", newline="\n")


def build_wheels(objects: Objects, names: Sequence[str], scratch: Path) -> dict[str, Path]:
    """Write a wheel for each of some systems, into a scratch folder."""
    plain, wheels = _unpacked_plain_wheel(scratch), {}
    write_libraries(objects, names, scratch / "libraries")
    for name in names:
        tree, tag = shutil.copytree(plain, scratch / name), f"py3-none-{SYSTEMS[name].wheel_tag}"
        inside = loading.LIBRARY_INDEX.parent.relative_to(sources.PACKAGE_FOLDER.parent)
        shutil.copytree(scratch / "libraries" / name, tree / inside)
        (info,) = tree.glob("*.dist-info")
        _edit(info / "METADATA", r"^Requires-Dist: numba\b.*\n", "")
        _edit(info / "WHEEL", r"^Tag: .*", f"Tag: {tag}")
        _edit(info / "WHEEL", r"^Root-Is-Purelib: .*", "Root-Is-Purelib: false")
        run_module("wheel", "pack", "--dest-dir", scratch, tree)
        wheels[name] = scratch / f"{plain.name}-{tag}.whl"
    return wheels
