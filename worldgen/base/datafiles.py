"""The only module that knows where `data/` is."""

import functools
import json
import re
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any


def _file(name: str) -> Traversable:
    return resources.files("worldgen_data").joinpath(*name.split("/"))


def read_bytes(name: str) -> bytes:
    return _file(name).read_bytes()


def read_json(name: str) -> Any:
    return json.loads(read_bytes(name))


@functools.cache
def shared_json(name: str) -> Any:
    """Return a shipped JSON file, parsed once for all callers. None of them may change it."""
    return read_json(name)


def read_text(name: str) -> str:
    """Return a shipped text file, with `\\n` line ends."""
    return _file(name).read_text(encoding="utf-8")


def table_names() -> list[str]:
    """Return the names of the shipped JSON files."""
    names = (file.name for file in resources.files("worldgen_data").iterdir())
    return [name for name in names if re.fullmatch(r"\w[\w-]*\.json", name)]  # Editors leave files such as `.#a.json`.
