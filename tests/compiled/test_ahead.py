"""Compiling before the first call."""

import json
import os
import pkgutil
import subprocess
import sys
from typing import NamedTuple

import numba
import numpy as np
import pytest
import record_kernels
from hypothesis import given, strategies as st

from worldgen.compiled import ahead, expected
from worldgen.compiled.signatures import describe, revive
from worldgen.terrain.carving import RiverInfluence

pytestmark = pytest.mark.slow
RECORD = json.loads(ahead.RECORD.read_text())
DTYPES = st.sampled_from(
    [
        *map(np.dtype, ("?", "u1", "i4", "i8", "f4", "f8")),
        np.dtype([("a", "f4", 2), ("b", "i8")], align=True),
        np.dtype([("a", "u1"), ("b", "f8", (3, 3))]),
    ]
)


@st.composite
def arrays(draw):
    array = np.zeros((4,) * draw(st.integers(1, 3)), draw(DTYPES))
    array = draw(st.sampled_from([array, array.T, array[::2]]))
    array.flags.writeable = draw(st.booleans())
    return array


def tuples(members):
    return st.lists(members, min_size=1, max_size=3).map(tuple) | st.builds(RiverInfluence, members, members)


@given(st.lists(st.recursive(arrays() | st.sampled_from([True, 1, 1.0, np.float32(1)]), tuples, max_leaves=6)))
def test_types_come_back_as_they_were_written(values):
    kinds, definitions = [numba.typeof(value) for value in values], {}
    written = [describe(kind, definitions) for kind in kinds]
    written, definitions = json.loads(json.dumps([written, definitions]))
    assert [revive(own, definitions) for own in written] == kinds


def signature_of(listed):
    return tuple(revive(argument, RECORD["definitions"]) for argument in listed["arguments"])


def test_the_record_names_kernels_and_uses_that_exist():
    assert list(RECORD["uses"]) == list(record_kernels.EXAMPLES)
    for listed in RECORD["kernels"]:
        assert len(signature_of(listed)) == pkgutil.resolve_name(listed["name"]).py_func.__code__.co_argcount


@pytest.mark.parametrize("use", ["map", "at", "stability --repair", "fire"])
def test_the_record_has_what_a_use_calls(use):
    recorded = [RECORD["kernels"][number] for number in RECORD["uses"][use]]
    called = {(name, signature) for name, signature, _ in record_kernels.calls_by_use([use])[use]}
    assert called == {(own["name"], signature_of(own)) for own in recorded}, "run tools/record_kernels.py"


class Counted(NamedTuple):
    here: int
    notices: list[str]


def first_use(cache, *arguments, change=""):
    """Run a command with the program's own entry, and count the functions that its process compiles itself."""
    program = f"""
import atexit, sys
from numba.core import event
from worldgen import cli
from worldgen.compiled import ahead
{change}
recorder = event.RecordingListener()
event.register("numba:compile", recorder)
atexit.register(lambda: print(len(recorder.buffer)))
cli.main()
"""
    environment = os.environ | {"WORLDGEN_CACHE_DIR": str(cache)}
    done = subprocess.run([sys.executable, "-c", program, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return Counted(int(done.stdout.split()[-1]), done.stderr.splitlines())


def test_helpers_compile_for_a_first_use_and_leave_nothing_for_the_second(tmp_path):
    first, second = (first_use(tmp_path, "STARS", "--samples=1000") for _ in range(2))
    assert (first.here, len(first.notices), "happens once" in first.notices[0]) == (0, 1, True)
    assert second == (0, [])


def test_a_command_compiles_for_itself_if_helpers_cannot_start(tmp_path):
    first = first_use(tmp_path, "stars", "--samples=1000", change="sys.executable = 'no such python'")
    assert (first.here > 0, len(first.notices)) == (True, 1)


def test_uses_are_chosen_by_all_their_words(monkeypatch):
    monkeypatch.setattr(ahead.cache, "lacks", lambda kernel, signatures: True)
    plain, mending = ahead.uncompiled(["stability", "--json"]), ahead.uncompiled(["stability", "--repair"])
    assert set() < set(plain) < set(mending) < set(ahead.uncompiled())
    assert ahead.uncompiled(["cost", "--repair"]) == []
    assert [job.weight for job in mending] == sorted((job.weight for job in mending), reverse=True)


def test_a_preparation_runs_once():
    calls = []
    expected.before_first_compiling(lambda: calls.append(expected.prepare()))
    assert (expected.prepare(), expected.prepare(), calls) == (True, False, [False])
