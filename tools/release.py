"""Build what is released: `python tools/release.py wheel windows site`. See docs/releasing.md."""

import argparse
import shutil
import tempfile
from pathlib import Path

from releasing import site, wheels, windows_app
from releasing.libraries import BROWSER, SYSTEMS, compile_kernels, targets_of, this_system
from releasing.programs import CHECKOUT, ReleaseError, require

from worldgen.base.errors import KernelError

_WINDOWS = "windows-x86_64"


def release(products: list[str], systems: list[str], dist: Path) -> list[Path]:
    """Write the products, and return their files."""
    if "windows" in products:
        require(modules=windows_app.MODULES, programs=windows_app.PROGRAMS)
    if "site" in products:
        require(modules=site.MODULES, programs=site.PROGRAMS)
    wanted = (systems or [this_system()]) if "wheel" in products else []
    if needed := list(dict.fromkeys(wanted + [_WINDOWS] * ("windows" in products))):
        require(modules=wheels.MODULES)
    dist.mkdir(parents=True, exist_ok=True)
    objects = compile_kernels(targets_of(needed) + [BROWSER] * ("site" in products))
    with tempfile.TemporaryDirectory() as folder:
        built = wheels.build_wheels(objects, needed, Path(folder)) if needed else {}
        written = [Path(shutil.copy(built[name], dist)) for name in dict.fromkeys(wanted)]
        if "windows" in products:
            written.append(windows_app.build_app(built[_WINDOWS], Path(folder), dist))
        if "site" in products:
            written.append(site.build_site(objects, Path(folder), dist))
    return written


def _size_mb(path: Path) -> float:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()) / 1e6


def main() -> None:
    """Read the command line."""
    parser = argparse.ArgumentParser(description="Build worldgen with its kernels inside.")
    parser.add_argument("products", nargs="+", choices=["wheel", "windows", "site"], help="what to build")
    parser.add_argument("--system", action="append", choices=[*SYSTEMS, "all"], default=[], help="default: this one")
    parser.add_argument("--dist", type=Path, default=CHECKOUT / "dist", help="the folder to write to; default: dist/")
    options = parser.parse_args()
    systems = list(SYSTEMS) if "all" in options.system else options.system
    try:
        for path in release(options.products, systems, options.dist.resolve()):
            print(f"Wrote {path} ({_size_mb(path):.1f} MB)")
    except (ReleaseError, KernelError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
