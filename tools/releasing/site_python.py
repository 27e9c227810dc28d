"""Python for the static site: Pyodide's interpreter, and one archive with the bytecode of all that it imports."""

import gzip
import json
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

from releasing.libraries import Objects, write_site_library
from releasing.programs import CHECKOUT, run, run_module
from worldgen.compiled import loading, sources

_PYODIDE = json.loads((CHECKOUT / "package.json").read_bytes())["devDependencies"]["pyodide"]
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # Those of that Pyodide.
_WHEELS = (
    *("numpy==2.6.0", "msgspec==0.23.0", "charset-normalizer==3.5.3"),
    *("cachetools==8.0.5", "lazy-loader==0.6", "platformdirs==4.16.0"),
)
# What the site never imports, by folder. Its tests would fail on a module that it does.
_LEFT_OUT = {
    "": """
        __hello__.py __phello__ _markupbase.py _pydatetime.py _pyio.py _pyrepl antigravity.py argparse.py bdb.py
        cProfile.py cmd.py compileall.py configparser.py doctest.py email filecmp.py fileinput.py ftplib.py getpass.py
        html http imaplib.py mailbox.py modulefinder.py multiprocessing netrc.py optparse.py pdb.py pickletools.py
        plistlib.py poplib.py profile.py pstats.py pty.py pyclbr.py pydoc.py shelve.py smtplib.py socketserver.py
        sqlite3 ssl.py symtable.py tabnanny.py this.py timeit.py tomllib trace.py unittest wave.py wsgiref xml xmlrpc
        zipapp.py zoneinfo
    """,
    "site-packages": "*.dist-info */py.typed charset_normalizer/cli",
    "site-packages/numpy": """
        **/tests **/*.pyi **/*.pxd **/*.a _core/include _core/lib _pyinstaller conftest.py f2py fft polynomial
        random/_examples random/lib testing
    """,
    "site-packages/worldgen": "**/__pycache__ api cli compiled/compiler web/static/site web/static/tools",
    "site-packages/worldgen_data": "**/__pycache__ fonts/*.ttf",
}
_COMPILE = """
import { loadPyodide } from "./package/pyodide.mjs";
const python = await loadPyodide();
python.mountNodeFS("/files", "files");
python.runPython(`
import pathlib, py_compile
for path in pathlib.Path("/files").rglob("*.py"):
    name, unchecked = str(path).removeprefix("/files"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(path, path.with_suffix(".pyc"), name, True, 2, unchecked)
    path.unlink()
`);
"""
_NOTICE = f"""This site includes the following, each under its own licence.

Pyodide {_PYODIDE}: Mozilla Public License 2.0. Licence and source: https://github.com/pyodide/pyodide
It holds CPython {_PYTHON} (https://docs.python.org/3/license.html) and Emscripten's runtime (MIT).
"""


def _download(scratch: Path) -> None:
    run(shutil.which("npm") or "npm", "pack", f"pyodide@{_PYODIDE}", cwd=scratch)
    with tarfile.open(scratch / f"pyodide-{_PYODIDE}.tgz") as archive:
        for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"):
            archive.extract(f"package/{name}", scratch)
    wanted = "--no-deps", "--only-binary=:all:", f"--python-version={_PYTHON}", f"--platform={_PLATFORM}"
    run_module("pip", "download", *wanted, "--dest", scratch / "wheels", *_WHEELS)


def _licences(packages: Path) -> str:
    own = "worldgen/web/static/vendor/leaflet-LICENSE.txt", "worldgen_data/fonts/LICENSE.txt", "worldgen_data/README.md"
    paths = [*(packages / name for name in own), *sorted(packages.glob("*.dist-info/**/LICEN[CS]E*"))]
    texts = (f"==== {path.relative_to(packages).as_posix()}\n\n{path.read_text(encoding='utf-8')}" for path in paths)
    return "\n\n".join([_NOTICE, *texts])


def _gather(objects: Objects, scratch: Path, library: Path) -> None:
    packages = library / "site-packages"
    for archive, folder in [
        (scratch / "package/python_stdlib.zip", library),
        *((it, packages) for it in scratch.glob("wheels/*")),
    ]:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(folder)
    shutil.copytree(CHECKOUT / "worldgen", packages / "worldgen")
    shutil.copytree(CHECKOUT / "data", packages / "worldgen_data")
    kernels = packages / loading.SITE_LIBRARY.relative_to(sources.PACKAGE_FOLDER.parent)
    kernels.parent.mkdir()
    write_site_library(objects, kernels)


def _trim(library: Path) -> None:
    for folder, patterns in _LEFT_OUT.items():
        for pattern in patterns.split():
            for path in list((library / folder).glob(pattern)):
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def _archive(root: Path) -> bytes:
    """Return what `static/site/interpreter.js` unpacks."""
    contents = {
        f"/{path.relative_to(root).as_posix()}": path.read_bytes() for path in root.rglob("*") if path.is_file()
    }
    names = sorted(contents)
    listing = json.dumps({name: len(contents[name]) for name in names})
    return b"".join([listing.encode(), b"\n", *map(contents.__getitem__, names)])


def write_python(objects: Objects, scratch: Path, folder: Path) -> None:
    """Add Python to the folder with the site's files."""
    print("Packing Python for the site.", file=sys.stderr)
    scratch.mkdir()
    _download(scratch)
    library = scratch / "files" / "lib" / f"python{_PYTHON}"
    _gather(objects, scratch, library)
    (folder / "licences.txt").write_text(_licences(library / "site-packages"), encoding="utf-8-sig", newline="\n")
    _trim(library)
    (scratch / "compile.mjs").write_text(_COMPILE)
    run("node", "compile.mjs", cwd=scratch)  # Only that Python can write its bytecode.
    # Some hosts know no `.mjs`, and some would unpack a `.gz` on the way.
    shutil.copy(scratch / "package" / "pyodide.mjs", folder / "vendor" / "pyodide.js")
    packed = {f"python.{kind}.bin": (scratch / f"package/pyodide.asm.{kind}").read_bytes() for kind in ("wasm", "mjs")}
    for name, content in (packed | {"python-files.bin": _archive(scratch / "files")}).items():
        (folder / name).write_bytes(gzip.compress(content, mtime=0))
