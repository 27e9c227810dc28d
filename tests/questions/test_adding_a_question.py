"""The example in docs/architecture.md is all that a new question needs."""

import re
import sys
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from worldgen import ask, questions, text
from worldgen.context.context import Context
from worldgen.questions import requests
from worldgen.web.app import create_app
from worldgen.web.search_process import SearchProcess

IMPORTS = """
from collections.abc import Iterator
from typing import ClassVar
from msgspec import Struct
from worldgen.context.context import Context
from worldgen.game.coordinates import checked_points
from worldgen.questions.answer import Answer
from worldgen.questions.requests import Request
from worldgen.text.blocks import Block, Heading
"""


@pytest.fixture(autouse=True)
def _with_the_example(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")
    parts, imports = re.split(r"(?m)^# \S+\.py:.*", re.search(r"(?s)```py\n(.*?)```", manual)[1])[1:], IMPORTS
    for package, source in zip((requests, questions, text), parts, strict=True):
        (folder := tmp_path / package.__name__).mkdir()
        (folder / "height.py").write_text(imports + source)
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
        imports += f"from {package.__name__}.height import *\n"
    requests.all_questions.cache_clear()
    yield
    requests.all_questions.cache_clear()
    for package in (requests, questions, text):
        sys.modules.pop(f"{package.__name__}.height", None)


def test_it_works_in_every_front_end_and_under_fog(cli, world):
    height_m, web = (
        float(world.height(0, 0)),
        TestClient(create_app(Context(), SearchProcess(), None), "http://localhost"),
    )
    assert f"The ground lies at {height_m:.1f} m." in cli("ask", "height", "x=0", "z=0", "--seed", world.seed_text).out
    assert web.get(f"/api/height?seed={world.seed_text}&x=0&z=0").json()["height_m"] == height_m
    assert ask(world, "height", {"x": 0, "z": 0})["height_m"] == height_m
    assert cli("ask", "height", "x=900", "z=0", "--seed", world.seed_text, "--fog", 500).refused("under the fog")
