"""Rules about the package's shape that the linters do not hold."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_classes_share_a_name():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in ROOT.glob("worldgen/**/*.py"))
    names = Counter(node.name.lstrip("_") for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []


def test_the_manual_explains_each_level_of_the_import_contract():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    explained = [re.findall(r"`(\w+)", cell) for cell in re.findall(r"(?m)^\| \d+ \| (.*?) \|", page)]
    assert explained == [level.split(" | ") for level in contracts[0]["layers"]]
