"""The only module that knows where `data/` is."""

import json
from importlib import resources
from typing import Any


def read_bytes(name: str) -> bytes:
    """Return the contents of a shipped file, named by its path under `data/`."""
    return resources.files("worldgen_data").joinpath(*name.split("/")).read_bytes()


def read_json(name: str) -> Any:
    """Return a shipped JSON file, parsed."""
    return json.loads(read_bytes(name))
