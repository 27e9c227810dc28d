"""Running the other programs that a release needs."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


class ReleaseError(Exception):
    """A release cannot be built. The message says why."""


def require(*, modules: tuple[str, ...] = (), programs: tuple[str, ...] = ()) -> None:
    """Name what is lacking, before any work is done."""
    if lacking := [name for name in modules if importlib.util.find_spec(name) is None]:
        raise ReleaseError(f'this needs {", ".join(lacking)}; run: pip install -e ".[dev]"')
    if lacking := [name for name in programs if shutil.which(name) is None]:
        raise ReleaseError(f"this needs the program {', '.join(lacking)}, which is not on the PATH")


def run(*command: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None) -> None:
    """Run a program, and show its output only if it fails."""
    done = subprocess.run(command, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        raise ReleaseError(f"{' '.join(map(str, command[:4]))} failed:\n{done.stdout.decode(errors='replace')[-3000:]}")


def run_module(module: str, *arguments: str | Path, cwd: Path | None = None) -> None:
    """Run a Python module of this environment."""
    run(sys.executable, "-m", module, *arguments, cwd=cwd)
