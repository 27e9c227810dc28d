"""Shared libraries with all kernels, for any system. Each can be built on any other."""

import functools
import hashlib
import json
import platform
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from releasing.programs import ReleaseError, run_module
from worldgen.compiled import helpers, loading, sources
from worldgen.compiled.targets import MATH_FUNCTIONS, Target
from worldgen.compiled.threads import core_count

_X86_64 = ("x86-64-v4", "x86-64-v3", "x86-64")
BROWSER = Target(
    "wasm32-unknown-emscripten", "generic", "+simd128,+sign-ext,+nontrapping-fptoint,+bulk-memory,+mutable-globals"
)

Objects = dict[Target, dict[str, bytes]]  # Each kernel's object file, by its entry's name.


class System(NamedTuple):
    """A system that gets a wheel."""

    triple: str
    processors: tuple[str, ...]  # The fastest first.
    wheel_tag: str
    suffix: str
    link: Callable[["System", Path, list[str], Path], None]  # Takes a folder, the objects in it, and the library.


def _link_for_linux(system: System, folder: Path, objects: list[str], library: Path) -> None:
    """The C library's functions come from the process, so this depends on no version of it."""
    run_module(
        "ziglang", "ld.lld", "-shared", "--strip-all", "-z", "max-page-size=65536", "-o", library, *objects, cwd=folder
    )


def _link_for_windows(system: System, folder: Path, objects: list[str], library: Path) -> None:
    """Windows 10 and later come with both libraries that this imports."""
    imports = {"ucrtbase": (*MATH_FUNCTIONS, "memcpy", "memmove", "memset"), "kernel32": ("__chkstk",)}
    for name, functions in imports.items():
        (folder / f"{name}.def").write_text("\n".join([f"LIBRARY {name}.dll", "EXPORTS", *functions]))
        run_module("ziglang", "dlltool", "-m", "i386:x86-64", "-d", f"{name}.def", "-l", f"{name}.lib", cwd=folder)
    (folder / "entries.def").write_text("\n".join(["EXPORTS", *(Path(name).stem for name in objects)]))
    # LLVM marks code that uses floats with `_fltused`, which nothing reads.
    options = "-dll", "-noentry", "-nodefaultlib", "-noimplib", "-brepro", "-alternatename:_fltused=__ImageBase"
    inputs = "-def:entries.def", *objects, *(f"{name}.lib" for name in imports)
    run_module("ziglang", "lld-link", *options, f"-out:{library}", *inputs, cwd=folder)


def _link_for_macos(system: System, folder: Path, objects: list[str], library: Path) -> None:
    """Without `-fno-compiler-rt`, Zig's own sine and cosine would take the place of the system's."""
    target = f"{system.triple.partition('-')[0]}-macos.11.0"
    options = "-dynamic", "-fno-compiler-rt", "--gc-sections", "-fstrip", "-lc", "-install_name", library.name
    run_module("ziglang", "build-lib", *options, "-target", target, f"-femit-bin={library}", *objects, cwd=folder)


def _link_for_browsers(folder: Path, objects: list[str], library: Path) -> None:
    """It is a side module of Emscripten, whose C library is in Pyodide."""
    options = "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--export-dynamic", "--strip-all"
    run_module("ziglang", "wasm-ld", *options, "-o", library, *objects, cwd=folder)


SYSTEMS = {
    "linux-x86_64": System("x86_64-unknown-linux-gnu", _X86_64, "manylinux_2_17_x86_64", ".so", _link_for_linux),
    "linux-arm64": System("aarch64-unknown-linux-gnu", ("generic",), "manylinux_2_17_aarch64", ".so", _link_for_linux),
    "windows-x86_64": System("x86_64-pc-windows-msvc", _X86_64, "win_amd64", ".dll", _link_for_windows),
    "macos-x86_64": System("x86_64-apple-macos11", _X86_64, "macosx_11_0_x86_64", ".dylib", _link_for_macos),
    "macos-arm64": System("aarch64-apple-macos11", ("apple-m1",), "macosx_11_0_arm64", ".dylib", _link_for_macos),
}


def this_system() -> str:
    """Return the name of the system that this runs on."""
    machine = platform.machine().lower().replace("amd64", "x86_64").replace("aarch64", "arm64")
    name = f"{ {'win32': 'windows', 'darwin': 'macos'}.get(sys.platform, sys.platform) }-{machine}"
    if name not in SYSTEMS:
        raise ReleaseError(f"there is no wheel for {name}; install from source, or name one of {', '.join(SYSTEMS)}")
    return name


def _link(link: Callable[[Path, list[str], Path], None], objects: dict[str, bytes], library: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for symbol, code in objects.items():
            Path(folder, f"{symbol}.o").write_bytes(code)
        link(Path(folder), [f"{symbol}.o" for symbol in sorted(objects)], library)


def targets_of(names: Sequence[str]) -> list[Target]:
    """Return the targets of some systems."""
    return [Target(SYSTEMS[name].triple, processor) for name in names for processor in SYSTEMS[name].processors]


def compile_kernels(targets: Sequence[Target]) -> Objects:
    """Return the object files of all kernels. Each is lowered once for all targets."""
    kernels = sources.kernel_names()
    objects: Objects = {target: {} for target in targets}

    def on_built(kernel: str, symbol: str, codes: list[bytes]) -> None:
        for target, code in zip(targets, codes, strict=True):
            objects[target][symbol] = code

    print(f"Compiling {len(kernels)} kernels for {len(targets)} kinds of processor.", file=sys.stderr)
    helpers.build(kernels, targets, on_built, core_count())
    return objects


def write_site_library(objects: Objects, library: Path) -> None:
    _link(_link_for_browsers, objects[BROWSER], library)


def write_libraries(objects: Objects, names: Sequence[str], folder: Path) -> None:
    """Write a subfolder for each system, with its libraries and their index (see `compiled/from_wheel.py`)."""
    for name in names:
        system, listed = SYSTEMS[name], {}
        (folder / name).mkdir(parents=True)
        for processor in system.processors:
            library = folder / name / f"kernels-{processor}{system.suffix}"
            _link(functools.partial(system.link, system), objects[Target(system.triple, processor)], library)
            listed[processor] = {"file": library.name, "sha256": hashlib.sha256(library.read_bytes()).hexdigest()}
        index = {"key": sources.kernel_key(sources.installed()), "libraries": listed}
        (folder / name / loading.LIBRARY_INDEX.name).write_text(json.dumps(index, indent=1))
