import contextlib
import json
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from screen_check import conditions, holds, passes, same_sectors, seeds_of_one_class

from worldgen import Biome, InputError, World, load_variant_table, search, seed_to_int, survey
from worldgen.seedsearch import order
from worldgen.seedsearch.conditions import Condition, parse_condition
from worldgen.seedsearch.journal import Journal
from worldgen.seedsearch.judge import judge
from worldgen.seedsearch.query import Query

TABLE = load_variant_table()
FORTRESS = "Fortress Mountain within 3000"


@pytest.fixture(scope="module")
def six_hits():
    return search(FORTRESS, limit=6, jobs=1)


def test_the_screen_equals_the_full_computation():
    true_hits, found, rejected = Counter(), Counter(), Counter()
    for start, version in ((0, 2), (-7, 2), (99, 1), (5, 0)):
        for seed in seeds_of_one_class(start, 4):
            world = World(seed, version)
            assert same_sectors(world)
            for group, text in conditions():
                truth = holds(world, text)
                assert passes(world, text, truth, exhaustive=True), (seed, text)
                assert passes(world, text, truth, with_rivers=True), (seed, text)
                assert group == "land and area" or not passes(world, text, not truth, with_rivers=True), (seed, text)
                true_hits[group] += 1
                found[group] += passes(world, text, truth)
                rejected[group] += not truth and not passes(world, text, True, exhaustive=True)
    assert len(true_hits) == 7
    assert all(found[group] >= 0.9 * true_hits[group] > 0 and rejected[group] for group in true_hits)


def test_the_extreme_offsets_stay_on_the_atlas():
    seeds = range(60_000)
    offsets = np.array([order.parameters_of(seed, 2)[:2] for seed in seeds])
    assert offsets.min() < -9996 < 9995 < offsets.max()
    assert all(same_sectors(World(int(seed))) for seed in (offsets[:, 0].argmin(), offsets[:, 1].argmax()))


@pytest.mark.parametrize("changed", [False, True])
def test_exhaustive_gives_the_hits_of_one_world_at_a_time(changed):
    table = tuple(replace(v, forbidden_neighbour_mask=2 * (changed and v.name == "Menhir")) for v in TABLE)
    want, avoid = ["Bog Swamp within 3300", "Birch Meadows"], ["Dark Meadows within 2200"]
    result = search(want, avoid, limit=4, exhaustive=True, start=12, variant_table=table)
    query, seeds = Query.of(want, avoid, 2, True, 12, table), seeds_of_one_class(12, result.scanned)
    assert seeds[0] == 12
    assert tuple(filter(None, (judge(World(seed, variant_table=table), query) for seed in seeds))) == result.hits


def test_hits_are_true_and_can_be_typed(six_hits):
    for hit in six_hits.hits[:3]:
        (match,), world = hit.matches, World(hit.text)
        assert seed_to_int(hit.text) == hit.int
        assert any(
            (p.variant, p.sector) == ("Fortress Mountain", match.sector) and p.distance_m <= 3000
            for p in world.placements
        )


def test_a_biome_is_measured_to_its_nearest_land():
    (hit,) = search("swamp within 2.1km area 5", limit=1).hits
    (match,), world = hit.matches, World(hit.int)
    assert (world.biome(*match.go_to), world.height(*match.go_to) >= 30) == (Biome.SWAMP, True)
    assert np.hypot(*match.go_to) == pytest.approx(match.distance_m)
    assert (match.distance_m <= 2100, match.land_ha >= 5) == (True, True)


def test_the_order_depends_on_the_start_but_not_on_the_jobs(six_hits):
    again = search(FORTRESS, limit=6, jobs=3)
    assert (again.hits, again.scanned) == (six_hits.hits, six_hits.scanned)
    assert not set(search(FORTRESS, limit=3, start=1).hits) & set(six_hits.hits)
    assert not set(search(FORTRESS, limit=3, start=six_hits.hits[0].int).hits[1:]) & set(six_hits.hits)


def test_the_order_is_fixed_and_takes_each_class_in_turn():
    assert search(FORTRESS, limit=1).hits[0].int == 973888418
    assert {order.class_at(5, sweep * order.SWEEP) for sweep in range(144)} == set(range(144))
    seed_class, positions, seeds = order.members(5, 3 * order.SWEEP, 3 * order.SWEEP + 5000)
    expected = [order.seed_at(5, step) for step in range(5000)]
    assert seeds.tolist() == [seed for seed in expected if order.class_of(seed) == seed_class]
    assert seeds.tolist() == [order.seed_at(5, position) for position in positions.tolist()]


def test_a_search_ends_after_the_last_seed(tmp_path):
    query = Query.of(FORTRESS, [], 2, False, 0, TABLE)
    Journal(tmp_path / "s", query.record(), resume=False).begin()
    with (tmp_path / "s").open("a") as file:
        file.write(json.dumps({"position": order.END - 900, "scanned": 0, "seconds": 0}) + "\n")
    assert search(FORTRESS, path=tmp_path / "s", resume=True).scanned == len(
        order.members(0, order.END - 900, order.END)[2]
    )


@pytest.mark.parametrize("stop", [signal.SIGINT, getattr(signal, "SIGKILL", signal.SIGTERM)])
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_resuming_after_an_interruption(cli, tmp_path, six_hits, stop):
    command = [sys.executable, "-m", "worldgen", "search", "--want", FORTRESS, "--limit", "999", "-o", "hits.jsonl"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(2, signal.default_int_handler)
    ) as process:
        assert b"integer" in process.stdout.readline()  # Hits appear as they are found.
        process.send_signal(stop)
        process.communicate()
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    answer = cli("search", "--want", FORTRESS.lower(), "--limit", 6, "-o", "hits.jsonl", "--resume", "--json").json
    assert ([hit["int"] for hit in answer["hits"]], answer["scanned"]) == (
        [hit.int for hit in six_hits.hits],
        six_hits.scanned,
    )


def test_a_file_cut_anywhere_resumes_whole(tmp_path, six_hits):
    path = tmp_path / "hits.jsonl"
    search(FORTRESS, limit=3, path=path)
    whole, query = path.read_bytes(), Query.of(FORTRESS, [], 2, False, 0, TABLE).record()
    for length in range(whole.index(b"\n"), len(whole) + 1):
        path.write_bytes(whole[:length])
        hits = [step.hit for step in Journal(path, query, resume=True).steps() if step.hit]
        assert hits == list(six_hits.hits[: len(hits)])
    for content in (whole[:-40], whole[:-1], b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n\r\n")):
        path.write_bytes(content)
        assert search(FORTRESS, limit=4, path=path, resume=True).hits == six_hits.hits[:4]
        assert Journal(path, query, resume=True).last.hit_count == 4


def test_resuming_keeps_the_limit(cli, tmp_path):
    whole = cli("search", "--want", FORTRESS, "--limit", 12, "-o", "hits", "--json").json["hits"]
    (tmp_path / "hits").write_bytes(b"".join((tmp_path / "hits").read_bytes().splitlines(True)[:3]))
    assert cli("search", "--resume", "hits", "-o", "./hits", "--json").json["hits"] == whole
    assert len(cli("search", "--resume", "hits", "--limit", 13, "--json").json["hits"]) == 13
    assert "13 hits" in cli("search", "--resume", "hits").out


def test_an_interruption_while_saving_is_only_an_interruption(cli, monkeypatch, six_hits):
    def interrupt(_):
        if next(calls) == 2:
            raise KeyboardInterrupt

    calls = iter(range(999))
    monkeypatch.setattr("os.fsync", interrupt)
    monkeypatch.setattr("worldgen.seedsearch.journal._SAVE_EVERY_S", 999)
    assert cli("search", "--want", FORTRESS, "--limit", 6, "-o", "hits").status == 130
    hits = cli("search", "--resume", "hits", "--json").json["hits"]
    assert [hit["int"] for hit in hits] == [hit.int for hit in six_hits.hits]


def test_a_file_of_format_1_opens(cli, tmp_path):
    (tmp_path / "old").write_text(
        '{"format": "worldgen-search", "version": 1, "query": {"want": ["Fortress Mountain within 2500"], "avoid": [], '
        '"worldgen_version": 2, "exhaustive": false, "start": 0, "variant_table": null}}\n'
        '{"position": 9000, "scanned": 62, "seconds": 0.5, '
        '"hit": {"text": "UgvvGGd", "int": 1532790756, "matches": []}}\n'
    )
    assert cli("search", "--resume", "old", "--limit", 1, "--json").json["hits"][0]["text"] == "UgvvGGd"
    before = (tmp_path / "old").read_bytes()
    assert cli("search", "--want", FORTRESS, "--resume", "old").refused("another search")
    assert cli("search", "--resume", "old", "--exhaustive").refused("exhaustive")
    assert cli("search", "--want", FORTRESS, "-o", "old").refused("--resume")
    assert (tmp_path / "old").read_bytes() == before
    for content, cause in (
        (b"", "not a search file"),
        (before + b"[1]\n", "line 3"),
        (before.replace(b'n": 1', b'n": 2'), "newer"),
    ):
        (tmp_path / "old").write_bytes(content)
        assert cli("search", "--resume", "old").refused(cause)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--want", "Dark Meadows within 1000"], "1,900 m"),
        (["--want", "Fortress Mountain count 3"], "at most 2"),
        (["--want", "Mistlands within 3000"], "5,900 m"),
        (["--want", "Hare Mistlands within 3000"], "5,900 m"),
        (["--want", "Lantern within 2000", "--avoid", "lantern within 3000"], "avoided"),
        (["--want", "Hut Swamp area 900"], "never larger"),
        (["--want", "Ashlands count 2"], "one sector"),
        (["--avoid", "Meadows"], "every world"),
        (["--avoid", "Moder"], "every world"),
        (["--want", "Fader walkable"], "water"),
        (["--want", "Fortres Mountain"], "did you mean"),
        (["--want", "Lantern within 1,5 km"], "comma"),
        (["--want", "Lantern within"], "number"),
        (["--want", "Lantern within nan"], "number"),
        (["--want", "Lantern 1500"], "the form is"),
        (["--want", "Lantern count 1 count 2"], "twice"),
        (["--want", "Lantern", "--limit", 0], "limit"),
        (["--want", "Lantern", "--jobs", 0], "jobs"),
        (["--want", "Lantern", "--max-seconds", "nan"], "time"),
        (["--want", "Lantern", "--scheduler", "nonsense"], "tcp://"),
        (["--resume"], "file"),
        ([], "--want"),
    ],
    ids=str,
)
def test_refusals(cli, arguments, reason):
    assert cli("search", *arguments).refused(reason)


@given(st.sampled_from(TABLE), st.integers(1, 10**8), st.integers(1, 99), st.integers(0, 10**6))
def test_a_condition_reads_back_from_its_text(variant, millimetres, count, area):
    condition = Condition("variant", variant.name, millimetres / 1000, count, area / 100)
    assert parse_condition(str(condition), TABLE) == parse_condition(f" {condition} ".upper(), TABLE) == condition


@given(
    st.lists(
        st.sampled_from(["Swamp", "within", "count", "area", "0", "2.5", "km", "-1", "1e9", ",", "\n"]), max_size=7
    )
)
def test_any_condition_is_read_or_refused(words):
    with contextlib.suppress(InputError):
        condition = parse_condition(" ".join(words), TABLE)
        assert (condition.name, condition.within_m > 0, condition.count >= 1) == ("Swamp", True, True)


def test_survey(cli, tmp_path):
    rows = {row.variant: row for row in survey(3, start=7)}
    worlds = [World(order.seed_at(7, position)) for position in range(3)]
    lanterns = [[p.distance_m for p in world.placements if p.variant == "Lantern"] for world in worlds]
    assert (rows["Lantern"].mean_count, rows["Lantern"].median_nearest_m) == (5, sorted(map(min, lanterns))[1])
    assert (
        rows["Fortress Mountain"].share_of_worlds
        == sum("Fortress Mountain" not in w.missing_variants for w in worlds) / 3
    )
    answer = cli("survey", "--seeds", 1, "--json").json
    assert (len(answer["variants"]), (tmp_path / answer["path"]).is_file()) == (32, True)


def test_an_unreachable_scheduler(cli):
    pytest.importorskip("distributed")
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))  # Ours, and not listening.
        assert cli("search", "--want", FORTRESS, "--scheduler", f"tcp://127.0.0.1:{taken.getsockname()[1]}").refused(
            "no Dask scheduler"
        )


def test_a_cluster_gives_the_same_hits_when_a_worker_is_killed(six_hits):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        command = [
            sys.executable,
            "-m",
            "dask",
            "worker",
            cluster.scheduler_address,
            "--nthreads=1",
            "--no-nanny",
            "--no-dashboard",
            "--host=127.0.0.1",
        ]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=120)
            deadline = time.monotonic() + 300

            def kill_one(step):
                assert time.monotonic() < deadline
                if step.hit and step.hit_count == 1:
                    workers[0].kill()

            result = search(FORTRESS, limit=6, scheduler=cluster.scheduler_address, on_progress=kill_one)
            assert workers[0].poll() is not None
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert (result.hits, result.scanned) == (six_hits.hits, six_hits.scanned)
