"""The Windows app: a launcher, conda-forge's Python, and the wheels. Building it runs no Windows program."""

import io
import json
import os
import shutil
import zipfile
from collections.abc import Iterator
from importlib import metadata, resources
from pathlib import Path

from releasing.programs import CHECKOUT, ReleaseError, run, run_module

MODULES, PROGRAMS = ("distlib", "pefile", "pip"), ("micromamba",)
PYTHON = "3.12"
MAX_BYTES = 80_000_000
_PYTHON_DLL = f"python{PYTHON.replace('.', '')}"
_ONLY_ON_WINDOWS = ("colorama",)  # pip judges markers by the system that it runs on.
_UNUSED_LIBRARY = "test ensurepip idlelib lib2to3 site-packages sqlite3 tkinter turtle* venv __pycache__ pydoc_data"
# Without `_wmi`, Python asks Windows for its version in an older way, which is quicker and works under Wine.
_UNUSED_MODULES = "_test* _ctypes_test* xx* _tkinter* _sqlite3* _msi* _wmi* winsound* *.ico"
_UNUSED_IN_PACKAGES = (
    "*/**/tests",
    "bin",
    "numpy/random/_examples",
    "numpy/_core/include",
    "*/**/*.lib",
    "*/**/*.a",
    "*/**/*.pxd",
    "PIL/_avif*",
    *(f"scipy/{name}" for name in ("cluster", "datasets", "fftpack", "io", "odr", "signal")),
)
_READ_ME = """\
worldgen: Valheim maps from a seed or a save. Unofficial.

Unzip this whole folder, and double-click worldgen.exe. The map opens in your
browser, with the worlds on this computer. Close the black window to stop it.
To open a server's backup, drop it on worldgen.exe.

Windows may warn of an unknown publisher, since the program is not signed.
Choose "More info", and then "Run anyway".

In a terminal, "worldgen.exe --help" lists the commands. They write to the
folder "worldgen" in your Documents.

To remove it, delete this folder and %LOCALAPPDATA%\\worldgen.
The folder "licences" has those of all that comes with it.
"""


def conda_environment(folder: Path, *arguments: str) -> Path:
    """Install packages from conda-forge into a new folder."""
    command = "micromamba", "create", "--yes", "--prefix", folder, "--override-channels", "--channel", "conda-forge"
    run(*command, *arguments, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"})
    return folder


def imported_dlls(binary: Path) -> set[str]:
    """Return the names of the DLLs that a Windows program or library needs, in lower case."""
    import pefile

    with pefile.PE(binary, fast_load=True) as image:
        image.parse_data_directories(
            [pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]], import_dllnames_only=True
        )
        return {entry.dll.decode().lower() for entry in getattr(image, "DIRECTORY_ENTRY_IMPORT", ())}


def _copy_python(conda: Path, python: Path) -> None:
    shutil.copytree(conda / "Lib", python / "Lib", ignore=shutil.ignore_patterns(*_UNUSED_LIBRARY.split()))
    shutil.copytree(conda / "DLLs", python / "DLLs", ignore=shutil.ignore_patterns(*_UNUSED_MODULES.split()))
    shutil.copy(conda / "python.exe", python)
    # With this file, Python ignores the variables, the registry and the packages of any other Python.
    (python / f"{_PYTHON_DLL}._pth").write_text("DLLs\nLib\nLib/site-packages\n")


def _install_packages(wheel: Path, packages: Path) -> None:
    options = "--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:", "--no-compile"
    run_module("pip", "install", *options, "--target", packages, wheel, *_ONLY_ON_WINDOWS)
    # `direct_url.json` names the folder in which the wheel was built.
    for pattern in (*_UNUSED_IN_PACKAGES, "*/direct_url.json"):
        for path in list(packages.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def _copy_dlls(conda: Path, python: Path) -> set[str]:
    """Copy the DLLs that anything loads, and return their names. Windows has the C library, and always uses its own."""
    offered = {path.name.lower(): path for path in (*conda.glob("Library/bin/*.dll"), *conda.glob("*.dll"))}
    binaries, copied = [path for path in python.rglob("*") if path.suffix in (".exe", ".dll", ".pyd")], set[str]()
    for binary in binaries:
        for name in imported_dlls(binary) & offered.keys() - copied:
            if not name.startswith(("api-ms-", "ucrtbase")):
                binaries.append(Path(shutil.copy(offered[name], python)))
                copied.add(name)
    return copied


def _licences(conda: Path, dlls: set[str], packages: Path) -> Iterator[tuple[str, list[Path]]]:
    """Yield the name of each thing that the app holds, and the files of its licence."""
    for record in (json.loads(path.read_bytes()) for path in conda.glob("conda-meta/*.json")):
        if dlls & {Path(file).name.lower() for file in record["files"]}:
            yield record["name"], list(Path(record["extracted_package_dir"]).glob("info/licenses/*"))
    for package in (*metadata.distributions(path=[str(packages)]), metadata.distribution("distlib")):
        named = (file for file in package.files or () if file.parts[0].endswith(".dist-info"))
        files = [
            file for file in named if "licenses" in file.parts or file.name.upper().startswith(("LICEN", "COPYING"))
        ]
        if package.name != "worldgen":
            yield package.name, [Path(file.locate()) for file in files]
    yield "Leaflet", [CHECKOUT / "worldgen/web/static/vendor/leaflet-LICENSE.txt"]
    yield "DejaVu Sans", [CHECKOUT / "data/fonts/LICENSE.txt"]
    yield "FastNoise and the game's tables", [CHECKOUT / "data/README.md"]


def _write_licences(conda: Path, dlls: set[str], packages: Path, folder: Path) -> None:
    folder.mkdir()
    for name, files in _licences(conda, dlls, packages):
        texts = [file.read_bytes() for file in sorted(files) if file.suffix.lower() not in (".rtf", ".docx")]
        if not texts:
            raise ReleaseError(f"{name} comes without its licence")
        (folder / f"{name}.txt").write_bytes(b"\n\n".join(texts))


def _launcher() -> bytes:
    """distlib's launcher runs the Python that the line after it names, on the archive after that."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as script:
        script.writestr("__main__.py", "from worldgen.app import main\n\nmain()\n")
    line = b"#!<launcher_dir>\\python\\python.exe\n"
    return resources.files("distlib").joinpath("t64.exe").read_bytes() + line + archive.getvalue()


def _compile_bytecode(scratch: Path, python: Path) -> None:
    """Unzipping changes the files' times, so the bytecode is not checked against them."""
    host = conda_environment(scratch / "host-python", f"python={PYTHON}")
    options = "-q", "-j0", "--invalidation-mode=unchecked-hash", "-x", "pygments", "-s", python
    run(host / ("python.exe" if os.name == "nt" else "bin/python"), "-I", "-m", "compileall", *options, python / "Lib")


def build_app(wheel: Path, scratch: Path, dist: Path) -> Path:
    """Write the zip, around the wheel for Windows."""
    conda = conda_environment(scratch / "conda", "--platform", "win-64", f"python={PYTHON}", "vc14_runtime")
    app = scratch / "app" / "worldgen"
    python, packages = app / "python", app / "python/Lib/site-packages"
    _copy_python(conda, python)
    _install_packages(wheel, packages)
    _write_licences(conda, _copy_dlls(conda, python), packages, app / "licences")
    _compile_bytecode(scratch, python)
    (app / "worldgen.exe").write_bytes(_launcher())
    (app / "Read me.txt").write_text(_READ_ME, newline="\r\n")
    archive = Path(shutil.make_archive(str(dist / "worldgen-windows"), "zip", app.parent, app.name))
    if archive.stat().st_size >= MAX_BYTES:
        raise ReleaseError(f"{archive} has {archive.stat().st_size:,} bytes, and must stay under {MAX_BYTES:,}")
    return archive
