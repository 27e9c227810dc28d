"""Locations that one run placed, in the next."""

import random
from dataclasses import replace

import pytest

from worldgen import World, load_variant_table
from worldgen.compiled import results
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import location_types
from worldgen.locations import placer
from worldgen.stages import Stages

EARLY = location_types()[24].prefab  # Just past those that are too quick to keep.


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDGEN_CACHE_DIR", str(tmp_path))
    return tmp_path / "results"


@pytest.fixture
def placed_types(monkeypatch):
    orders, place = [], placer.Placer._place
    monkeypatch.setattr(placer.Placer, "_place", lambda self, kind: orders.append(kind.order) or place(self, kind))
    return orders


def reopened(seed, version=2, table=None):
    return World.of(Stages(Seed.of(seed, version), table or load_variant_table(), cache_locations=True))


def test_runs_that_each_go_on_from_the_last_place_every_type_once_and_alike(world, kept, placed_types):
    expected = world.locations()
    placed_types.clear()
    for kind in sorted(random.Random(1).sample(location_types()[24:], 3), key=lambda kind: kind.order):
        assert reopened(world.seed).locations(kind.prefab) == world.locations(kind.prefab)
    assert reopened(world.seed).locations() == reopened(world.seed_text).locations() == expected
    assert placed_types == list(range(len(location_types())))
    assert len(list(kept.iterdir())) == 1


def test_another_seed_version_or_table_is_another_world(world, kept):
    reopened(world.seed).locations(EARLY)
    first, *others = world.variant_table
    changed = (replace(first, blocked_locations=("StartTemple",)), *others)
    assert reopened(world.seed).stages.location_cache.recall()
    for other in (reopened(world.seed + 1), reopened(world.seed, 1), reopened(world.seed, table=changed)):
        assert other.stages.location_cache.recall() is None


def test_landmarks_alone_and_the_library_leave_no_file(world, kept):
    reopened(world.seed).locations("landmarks")
    World(world.seed).locations(EARLY)
    assert not kept.exists()


def test_a_command_keeps_what_it_placed(cli, kept):
    assert cli("locations", "--seed", "kept", "--type", EARLY).status == 0
    assert reopened("kept").stages.placer.types_done > 24


def test_what_other_code_found_is_not_recalled(kept, monkeypatch):
    results.keep("question", 42)
    assert results.recall("question") == 42
    monkeypatch.setattr(results.sources, "fingerprint", lambda: "upgraded")
    assert results.recall("question") is None


def test_a_damaged_file_counts_as_missing(kept):
    results.keep("question", list(range(100)))
    (path,) = kept.iterdir()
    whole, choose = path.read_bytes(), random.Random(2)
    for at in choose.sample(range(len(whole)), 20):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1 << choose.randrange(8)]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert results.recall("question") is None


def test_a_cache_that_cannot_be_written_is_no_error(kept):
    kept.write_text("in the way")
    results.keep("question", 42)
    assert results.recall("question") is None


def test_only_the_latest_are_kept_and_other_files_stay(kept, monkeypatch):
    monkeypatch.setattr(results, "MOST_KEPT", 3)
    kept.mkdir()
    (kept / "notes.txt").write_text("mine")
    for number in range(5):
        results.keep(f"question {number}", number)
    assert [results.recall(f"question {number}") for number in range(5)] == [None, None, 2, 3, 4]
    assert (kept / "notes.txt").exists()
