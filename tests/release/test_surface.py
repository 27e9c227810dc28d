"""A program written against a release keeps working. The surface may grow, but nothing in it may go or change."""

import json
from pathlib import Path

import pytest
import surface

RELEASES = sorted(Path(__file__).with_name("surfaces").glob("*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def broken_arguments(old, new):
    """Return the arguments that a call written for the old ones could no longer give, or would now need."""
    if old is None or new is None:
        return [] if old == new else ["a method became a value, or the reverse"]
    by_name = {name: (position, kind, default) for position, (name, kind, default) in enumerate(new)}
    broken = []
    for position, (name, kind, default) in enumerate(old):
        new_position, new_kind, new_default = by_name.pop(name, (None, None, None))
        moved = kind != "KEYWORD_ONLY" and new_position != position
        if new_kind != kind or moved or default not in (None, new_default):
            broken.append(name)
    return broken + [name for name, (_, kind, default) in by_name.items() if default is None and "VAR_" not in kind]


def lost(released_part, part):
    return [(key, field) for key, fields in released_part.items() for field in fields if field not in part[key]]


def test_the_first_release_is_held():
    assert "6959f91" in [path.stem for path in RELEASES]


def test_python_names_and_arguments(released):
    now = surface.python_surface()
    assert released["python"].keys() - now.keys() == set()
    for name, old in released["python"].items():
        new = now[name]
        assert new["is"] == old["is"], name
        assert set(old.get("bases", ())) <= set(new.get("bases", ())), name
        assert old.get("values", {}).items() <= new.get("values", {}).items(), name
        assert broken_arguments(old.get("arguments"), new.get("arguments")) == [], name
        for member, arguments in old.get("members", {}).items():
            assert member in new["members"], (name, member)
            assert broken_arguments(arguments, new["members"][member]) == [], (name, member)


def test_options(released):
    now = surface.options_surface()
    for command, options in released["options"].items():
        assert options.items() - now[command].items() == set(), command


def test_json_fields(released, tmp_path):
    assert lost(released["json"], surface.json_surface(tmp_path)) == []


def test_routes(released, address, served_saves):
    assert lost(released["routes"], surface.routes_surface(address, served_saves)) == []


@pytest.mark.parametrize(
    ("changed", "broken"),
    [
        (lambda a, b=1, new=0, *, d=0, c=2: 0, []),
        (lambda a=0, b=1, *, c=2, **more: 0, []),
        (lambda a, b=1: 0, ["c"]),
        (lambda a, new=0, b=1, *, c=2: 0, ["b"]),
        (lambda a, b=5, *, c=2: 0, ["b"]),
        (lambda a, *, b=1, c=2: 0, ["b"]),
        (lambda a, b=1, *, c=2, new: 0, ["new"]),
        (lambda renamed, b=1, *, c=2: 0, ["a", "renamed"]),
    ],
)
def test_the_guard_tells_a_break_from_growth(changed, broken):
    old = surface.arguments_of(lambda a, b=1, *, c=2: 0)
    assert broken_arguments(old, surface.arguments_of(changed)) == broken
