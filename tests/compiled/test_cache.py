"""The cache's files."""

import os
import shutil

from worldgen.compiled import cache


def test_no_changed_byte_goes_unnoticed(tmp_path):
    path = tmp_path / "code" / "level"
    assert cache.write(path, b"some code")
    content = path.read_bytes()
    for at in range(len(content)):
        for damaged in (content[:at] + bytes([content[at] ^ 3]) + content[at + 1 :], content[:at]):
            path.write_bytes(damaged)
            assert cache.read(path) is None
    path.write_bytes(content)
    assert cache.read(path) == b"some code"


def test_a_sound_file_in_the_wrong_place_is_not_taken(tmp_path):
    cache.write(tmp_path / "one" / "level", b"some code")
    shutil.copytree(tmp_path / "one", tmp_path / "other")
    shutil.copy(tmp_path / "one" / "level", tmp_path / "one" / "depth")
    assert [cache.read(tmp_path / name) for name in ("other/level", "one/depth", "one", "none")] == [None] * 4


def test_pruning_keeps_the_newest_and_all_that_is_not_ours(tmp_path):
    for age, name in enumerate(["a" * 24, "b" * 24, "c" * 24, "python3"]):
        cache.write(tmp_path / name / "level", b"some code")
        os.utime(tmp_path / name, (1000 - age,) * 2)
    cache.prune(tmp_path, 2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a" * 24, "b" * 24, "python3"]
