"""Build what is released: `python tools/release.py wheel windows`. See docs/releasing.md."""

import argparse
import shutil
import tempfile
from pathlib import Path

from releasing import wheels, windows_app
from releasing.libraries import SYSTEMS, this_system
from releasing.programs import CHECKOUT, ReleaseError, require

from worldgen.base.errors import KernelError

_WINDOWS = "windows-x86_64"


def release(products: list[str], systems: list[str], dist: Path) -> list[Path]:
    """Write the products, and return their files."""
    require(modules=wheels.MODULES)
    if "windows" in products:
        require(modules=windows_app.MODULES, programs=windows_app.PROGRAMS)
    wanted = (systems or [this_system()]) if "wheel" in products else []
    needed = list(dict.fromkeys(wanted + [_WINDOWS] * ("windows" in products)))
    dist.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        built = wheels.build_wheels(needed, Path(folder))
        written = [Path(shutil.copy(built[name], dist)) for name in dict.fromkeys(wanted)]
        if "windows" in products:
            written.append(windows_app.build_app(built[_WINDOWS], Path(folder), dist))
    return written


def main() -> None:
    """Read the command line."""
    parser = argparse.ArgumentParser(description="Build worldgen with its kernels inside.")
    parser.add_argument("products", nargs="+", choices=["wheel", "windows"], help="a wheel, the Windows app, or both")
    parser.add_argument("--system", action="append", choices=[*SYSTEMS, "all"], default=[], help="default: this one")
    parser.add_argument("--dist", type=Path, default=CHECKOUT / "dist", help="the folder to write to; default: dist/")
    options = parser.parse_args()
    systems = list(SYSTEMS) if "all" in options.system else options.system
    try:
        for path in release(options.products, systems, options.dist.resolve()):
            print(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB)")
    except (ReleaseError, KernelError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
