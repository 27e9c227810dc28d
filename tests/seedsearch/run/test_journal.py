"""Stopping and resuming a search."""

import json
import signal
import subprocess
import sys

import pytest
from screen_check import FORTRESS, TABLE

from worldgen import search
from worldgen.seedsearch import order
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.run.journal import Journal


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
    monkeypatch.setattr("worldgen.seedsearch.run.journal._SAVE_EVERY_S", 999)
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
