"""A kernel's key changes when its machine code could, and only then."""

import ast
import importlib

import numba
import pytest

from worldgen.compiled import sources
from worldgen.compiled.dependencies import kernel_keys
from worldgen.compiled.sources import Sources

DEPTH = "worldgen.sea.floor.depth"
LEVELS = "LEVEL = 30\nOTHER = 1\n"


def key(imports="", value="1", tables=None, **modules):
    """Return the key of a kernel in a small package. Keywords are its other modules, with `_` for a dot."""
    floor = f"from worldgen.compiled.jit import kernel\n{imports}\n@kernel\ndef depth():\n    return {value}\n"
    texts = {"worldgen.__init__": "", "worldgen.sea.__init__": "", "worldgen.sea.floor": floor}
    texts |= {"worldgen." + name.replace("_", ".").replace("init", "__init__"): text for name, text in modules.items()}
    return kernel_keys(Sources(texts, tables or {}))[DEPTH]


@pytest.mark.parametrize(
    ("imports", "value", "home"),
    [
        ("from worldgen.sea.levels import LEVEL", "LEVEL", "sea_levels"),
        ("from worldgen.sea.levels import (\n    LEVEL as L,\n)", "L", "sea_levels"),
        ("from worldgen.sea import levels", "levels.LEVEL", "sea_levels"),
        ("import worldgen.sea.levels", "worldgen.sea.levels.LEVEL", "sea_levels"),
        ("import worldgen.sea.levels as m", "m.LEVEL", "sea_levels"),
        ("from .levels import LEVEL", "LEVEL", "sea_levels"),
        ("from . import levels", "levels.LEVEL", "sea_levels"),
        ("from ..levels import LEVEL", "LEVEL", "levels"),
        ("from .levels import *", "LEVEL", "sea_levels"),
        ("from worldgen.sea import LEVEL", "LEVEL", "sea_init"),
        ("from . import LEVEL", "LEVEL", "sea_init"),
        ("from worldgen import LEVEL", "LEVEL", "init"),
        ("if True:\n    from .levels import LEVEL", "LEVEL", "sea_levels"),
        ("def find():\n    from .levels import LEVEL\n    return LEVEL\nFOUND = find()", "FOUND", "sea_levels"),
    ],
)
def test_every_form_of_import_is_followed(imports, value, home):
    before = key(imports, value, **{home: LEVELS})
    assert key(imports, value, **{home: LEVELS.replace("30", "31")}) != before
    assert key(imports, value, **{home: LEVELS.replace("OTHER = 1", "OTHER = 2")}) == before


def test_a_name_is_followed_through_a_package_that_passes_it_on():
    package = {"imports": "from worldgen.sea import LEVEL", "value": "LEVEL", "sea_init": "from .levels import LEVEL"}
    assert key(**package, sea_levels="LEVEL = 30") != key(**package, sea_levels="LEVEL = 31")


@pytest.mark.parametrize(
    "levels",
    [
        "A, LEVEL = 0, 30",
        "LEVEL: int = 30",
        "LEVEL = 0\nLEVEL += 30",
        "LEVEL = [0]\nLEVEL[0] = 30",
        "LEVEL = []\nLEVEL.append(30)",
        "for LEVEL in [30]: pass",
        "def f(): return 30\nLEVEL = f()",
        "class LEVEL:\n    metres = 30",
        "import numba\nLEVEL = 0\n@numba.extending.overload(abs)\ndef unnamed(): return 30",
    ],
)
def test_every_way_of_setting_a_value_counts(levels):
    use = "from .levels import LEVEL", "LEVEL"
    assert key(*use, sea_levels=levels) != key(*use, sea_levels=levels.replace("30", "31"))


def test_a_module_that_is_handed_around_counts_whole():
    use = "from . import levels\nFOUND = getattr(levels, 'LEVEL')", "FOUND"
    assert key(*use, sea_levels=LEVELS) != key(*use, sea_levels=LEVELS.replace("30", "31"))


def test_swapped_imports_count():
    assert key("from math import sin as a, cos as b", "a(b(1))") != key(
        "from math import sin as b, cos as a", "a(b(1))"
    )


def test_only_the_tables_that_are_named_count():
    use = "LEVEL = read('sea.json')", "LEVEL"
    before = key(*use, tables={"sea.json": "30", "sky.json": "1"})
    assert key(*use, tables={"sea.json": "31", "sky.json": "1"}) != before
    assert key(*use, tables={"sea.json": "30", "sky.json": "2"}) == before


def test_prose_and_layout_do_not_count():
    plain = "def f(a):\n    if a:\n        raise ValueError('no')\n    return 30"
    wordy = '"Sea."\n\ndef f( a ):  # A note.\n    "Level."\n    if a:\n        raise ValueError("nay")\n    return 30'
    use = "from .levels import f", "f(0)"
    assert key(*use, sea_levels=plain) == key(*use, sea_levels=wordy)


@pytest.fixture(scope="module")
def keys():
    return kernel_keys(sources.installed())


def changed_kernels(keys, modules=(), tables=()):
    ours = sources.installed()
    after = kernel_keys(Sources(ours.modules | dict(modules), ours.tables | dict(tables)))
    return {name.rpartition(".")[2] for name in keys if after[name] != keys[name]}


def edited(old, new):
    (name,) = (name for name, text in sources.installed().modules.items() if old in text)
    return {name: sources.installed().modules[name].replace(old, new)}


def test_every_kernel_has_a_key(keys):
    modules = [name.removesuffix(".__init__") for name in sources.installed().modules]
    found = {
        f"{value.py_func.__module__}.{value.py_func.__name__}"
        for module in modules
        for value in vars(importlib.import_module(module)).values()
        if isinstance(value, numba.core.dispatcher.Dispatcher) and value.targetoptions.get("nogil")
    }
    assert found == set(keys)


def test_a_formula_reaches_the_kernels_that_inline_it(keys):
    changed = changed_kernels(keys, edited("+ 0.69) / 1.483", "+ 0.7) / 1.483"))
    assert {"_paint", "_ground_band", "place_type"} <= changed
    assert not {"settle", "_number_runs"} & changed


def test_the_order_of_a_records_fields_reaches_its_kernels(keys):
    assert "_ground_band" in changed_kernels(
        keys, edited("    forest_offset: int\n    detail_offset: int", "    detail_offset: int\n    forest_offset: int")
    )


@pytest.mark.parametrize(("table", "reached", "spared"), [("fire", "play", "_base"), ("noise", "_base", "play")])
def test_a_table_reaches_the_kernels_that_freeze_it(keys, table, reached, spared):
    changed = changed_kernels(keys, tables={f"{table}.json": "{}"})
    assert (reached in changed, spared in changed) == (True, False)


class Reworded(ast.NodeTransformer):
    """Changes every string with a space in it, which no table's name or field has."""

    def visit_Constant(self, node):
        return ast.Constant(node.value + "!") if isinstance(node.value, str) and " " in node.value else node


def test_no_message_reaches_the_terrain(keys):
    ours = sources.installed()
    reworded = {name: ast.unparse(Reworded().visit(ast.parse(text))) for name, text in ours.modules.items()}
    after = kernel_keys(Sources(reworded, ours.tables))
    terrain = [name for name in keys if name.startswith("worldgen.terrain.")]
    assert len(terrain) > 10
    assert [name for name in terrain if after[name] != keys[name]] == []
