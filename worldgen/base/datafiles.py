"""The only module that knows where `data/` is."""

import json
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any


def _file(name: str) -> Traversable:
    return resources.files("worldgen_data").joinpath(*name.split("/"))


def read_bytes(name: str) -> bytes:
    """Return the contents of a shipped file, named by its path under `data/`."""
    return _file(name).read_bytes()


def read_json(name: str) -> Any:
    """Return a shipped JSON file, parsed."""
    return json.loads(read_bytes(name))


def read_text(name: str) -> str:
    """Return a shipped text file, with `\\n` line ends."""
    return _file(name).read_text(encoding="utf-8")


def table_names() -> list[str]:
    """Return the names of the shipped JSON files."""
    return [file.name for file in resources.files("worldgen_data").iterdir() if file.name.endswith(".json")]
