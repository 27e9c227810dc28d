"""Promising seeds first, preferences, lists, and searches without a hit."""

import itertools
import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from screen_check import TABLE

from worldgen import World, search
from worldgen.seedsearch import order
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.run.likeliest_first import BLOCK, rank_block

BONEMASS = "Bonemass within 2200"
SEEDS = ["Yggdrasil", "HHcLC5acQt", 7, "abc"]


def nearest_m(seed, name):
    return min(np.hypot(found.x, found.z) for found in World(seed).locations(name))


class Enough(Exception):
    pass


def entries(count, **arguments):
    """Return the first hits that enter a ranking, saved ones included."""
    found = []

    def note(step):
        found.extend([step.hit] if step.hit else [])
        if len(found) == count:
            raise Enough

    with pytest.raises(Enough):
        search(**arguments, max_seconds=300, on_progress=note)
    return found


def test_promising_seeds_are_hits_more_often_and_resume(cli):
    whole = search(BONEMASS, promising_first=True, limit=4, jobs=1)
    assert whole.scanned < 30 < whole.skipped / 20  # One seed in 14 is a hit.
    assert nearest_m(whole.hits[0].int, "Bonemass") == whole.hits[0].matches[0].distance_m <= 2200
    told = cli("search", "--want", BONEMASS, "--promising-first", "--limit", 1, "-o", "hits").out
    assert ("skipped" in told, "1 in" in told) == (True, False)
    resumed = cli("search", "--resume", "hits", "--limit", 4, "--json").json
    assert [hit["int"] for hit in resumed["hits"]] == [hit.int for hit in whole.hits]
    assert (resumed["scanned"], resumed["skipped"]) == (whole.scanned, whole.skipped)


@pytest.mark.parametrize("want", [[BONEMASS, "Dark Meadows within 2500"], ["start island area 700"]])
def test_every_seed_of_a_block_is_counted_once(want):
    query = Query.of(want, [], 2, False, 0, TABLE, promising_first=True)
    stops = rank_block(query, BLOCK, 2 * BLOCK).stops
    counted = sum(stop.rejected.total() + stop.skipped + (stop.seed is not None) for stop in stops)
    assert counted == len(order.members(0, BLOCK, 2 * BLOCK)[2])
    assert rank_block(query, stops[0].position, 2 * BLOCK).stops == stops[1:]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_ranking_resumes_after_a_kill(cli, tmp_path):
    asked, path = {"prefer": "Moder of start", "limit": 2}, tmp_path / "best"
    expected = entries(3, **asked, jobs=1)
    assert expected[2].score > min(hit.score for hit in expected[:2])
    command = [sys.executable, "-m", "worldgen", "search", "--prefer", "Moder of start", "--limit", "2", "-o", path]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (path.exists() and b'"hit"' in path.read_bytes()):
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        process.send_signal(signal.SIGKILL)
    assert entries(3, **asked, path=path, resume=True) == expected

    saved = [json.loads(line) for line in path.read_text().splitlines()]
    path.write_text("".join(json.dumps(line) + "\n" for line in [saved[0] | {"max_seconds": 0.001}, *saved[1:]]))
    best = sorted((line["hit"] for line in saved if "hit" in line), key=lambda hit: -hit["score"])[:2]
    assert cli("search", "--resume", path, "--json").json["hits"] == best  # Its time is used up.


def test_a_list_is_ranked_drawn_and_resumed_without_its_file(cli, tmp_path):
    by_distance = sorted(SEEDS, key=lambda seed: nearest_m(seed, "Elder"))
    assert [hit.int for hit in search(prefer="Elder", seeds=SEEDS, limit=2).hits] == [
        World(s).seed for s in by_distance[:2]
    ]

    (tmp_path / "list").write_text("Yggdrasil\nabc\n")
    whole = cli("search", "--seeds", "list", "--prefer", "Elder", "-o", "hits", "--json").json
    (tmp_path / "hits").write_bytes(b"".join((tmp_path / "hits").read_bytes().splitlines(True)[:2]))
    (tmp_path / "list").write_text("other\n")
    assert cli("search", "--resume", "hits", "--seeds", "list").refused("another list")
    again = cli("search", "--resume", "hits", "--draw", "--json").json
    assert (again["hits"], again["scanned"], again["skipped"]) == (whole["hits"], 2, 0)
    assert {hit["text"] for hit in again["hits"]} == {"Yggdrasil", "abc"}
    assert Image.open(again["picture"]).width > 1400


def test_a_lower_limit_loses_nothing_of_a_ranking(cli, tmp_path):
    asked = {"prefer": "start island", "path": tmp_path / "best"}
    whole = search(**asked, seeds=range(6), limit=3)
    asked["path"].write_bytes(b"".join(asked["path"].read_bytes().splitlines(True)[:2]))
    assert search(**asked, limit=1, resume=True).hits == whole.hits[:1]
    assert search(**asked, limit=3, resume=True).hits == whole.hits
    (tmp_path / "list").write_text("a\nb\nc\n")
    assert "2 of 3" in " ".join(cli("search", "--seeds", "list", "--want", "start island", "--limit", 1).out.split())


def test_without_hits_it_says_why(cli, tmp_path):
    (tmp_path / "list").write_text("seed_int\n1\n2\n3\n")
    told = cli("search", "--seeds", "list", "--want", "Moder within 650", "--want", "Meadows", "-o", "none").out
    metres, seed = min((nearest_m(seed, "Moder"), seed) for seed in (1, 2, 3))
    assert all(
        part in told for part in ("3  Moder within 650", "0  Meadows", f"(integer {seed})", f"is {metres:,.0f} m")
    )
    assert cli("search", "--resume", "none", "--json").json["nearest_miss"]["int"] == seed


def test_the_nearest_miss_of_seeds_that_the_screen_rejected():
    for seconds in itertools.count(1):
        if (result := search("Fortress Mountain within 2000.1", max_seconds=seconds / 2, jobs=1)).scanned > 200:
            break
    assert result.rejected == (("Fortress Mountain within 2000.1", result.scanned),)
    metres = min(p.distance_m for p in World(result.nearest_miss.int).placements if p.variant == "Fortress Mountain")
    assert metres < 2600
    assert f"{metres:,.0f} m" in result.nearest_miss.conditions[0].reason


def test_a_slow_plain_search_suggests_promising_first(cli, monkeypatch):
    monkeypatch.setattr("worldgen.text.search._SLOW_AFTER_S", 0)
    monkeypatch.setattr("worldgen.text.search._SLOW_SEEDS_PER_S", float("inf"))
    assert "--promising-first" in cli("search", "--want", "Moder within 6000", "--limit", 1).err
    assert "--promising-first" not in cli("search", "--want", "Lantern", "--limit", 1).err
