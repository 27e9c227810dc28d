"""`worldgen.exe`: a double-click opens the map, a dropped save opens that world, and all else is the command line."""

import contextlib
import os
import sys
import traceback
from pathlib import Path


def _run(arguments: list[str]) -> None:
    """The imports are here so that the window also stays open if a file is missing."""
    import platformdirs

    from worldgen import cli

    # The current folder is often the app's own, or one of Windows' that cannot be written.
    os.environ.setdefault("WORLDGEN_OUTPUT_DIR", str(platformdirs.user_documents_path() / "worldgen"))
    cli.main(arguments)


def _run_in_window(arguments: list[str]) -> None:
    """Windows closes the window when the program ends, so wait until an error has been read."""
    print("worldgen: Valheim maps from a seed or a save. Unofficial.\nStarting...\n", flush=True)
    try:
        _run(["serve", "--in-window", *arguments])
    except SystemExit as ending:
        if not (status := ending.code):
            return
    except Exception:
        traceback.print_exc()
        status = 1
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        input("\nThe map could not be started. Press Enter to close this window.")
    sys.exit(status)


def main() -> None:
    """The Windows app."""
    match sys.argv[1:]:
        case []:
            _run_in_window([])
        case [dropped] if Path(dropped).is_absolute():
            _run_in_window(["--world", dropped])
        case arguments:
            _run(arguments)
