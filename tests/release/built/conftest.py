"""What `tools/release.py` has built, tried as its users would. `WORLDGEN_DIST` names the folder."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def built():
    """Finds the one built file that fits a pattern."""
    if "WORLDGEN_DIST" not in os.environ:
        pytest.skip("no release to try; build one, and set WORLDGEN_DIST to its folder")

    def find(pattern):
        (path,) = Path(os.environ["WORLDGEN_DIST"]).resolve().glob(pattern)
        return path

    return find
