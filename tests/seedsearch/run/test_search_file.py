"""Stopping and resuming a search."""

import contextlib
import json
import signal
import subprocess
import sys

import pytest
from screen_check import FORTRESS, TABLE
from tables import EVERYWHERE

from worldgen import InputError, search
from worldgen.seedsearch import order
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.search_file import Header, SearchFile

QUIET = EVERYWHERE | {"name": "Safe Area"}
WADED_ELDER = -752971753


def opened(path, query, resume=True):
    return contextlib.closing(SearchFile(path, Header(query=query), resume=resume))


def test_a_search_ends_after_the_last_seed(tmp_path):
    query = Query.of(FORTRESS, [], 2, False, 0, TABLE)
    with opened(tmp_path / "s", query.record(), resume=False) as saved:
        saved.begin()
    with (tmp_path / "s").open("a") as file:
        file.write(json.dumps({"position": order.END - 900, "scanned": 0, "seconds": 0}) + "\n")
    assert search(FORTRESS, path=tmp_path / "s", resume=True).scanned == len(
        order.members(0, order.END - 900, order.END)[2]
    )


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_file_cut_anywhere_resumes_whole(tmp_path, six_hits):
    path = tmp_path / "hits.jsonl"
    search(FORTRESS, limit=3, path=path)
    whole, query = path.read_bytes(), Query.of(FORTRESS, [], 2, False, 0, TABLE).record()
    for length in range(whole.index(b"\n"), len(whole) + 1):
        path.write_bytes(whole[:length])
        with opened(path, query) as saved:
            hits = [step.hit for step in saved.steps() if step.hit]
        assert hits == list(six_hits.hits[: len(hits)])
    for content in (whole[:-40], whole[:-1], b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n\r\n")):
        path.write_bytes(content)
        assert search(FORTRESS, limit=4, path=path, resume=True).hits == six_hits.hits[:4]
        with opened(path, query) as saved:
            assert sum(bool(step.hit) for step in saved.steps()) == 4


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
    monkeypatch.setattr("worldgen.seedsearch.search_file._SAVE_EVERY_S", 999)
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
        (before.replace(b'"start": 0', b'"start": "0"'), "line 1"),
        (before.replace(b"0.5", b"NaN"), "line 2"),
        (before.replace(b'"matches": []', b'"matches": [{}]'), "line 2"),
        (before + b'{"position": 8999, "scanned": 62, "seconds": 1}\n', "line 3"),
        (before + b'{"position": 9000, "scanned": 62, "seconds": 1, "best": []}\n', "line 3"),
        (before + b'{"position": 9000, "scanned": 62, "seconds": 1, "misses": [[1, 9999999999]]}\n', "line 3"),
        (before.replace(b'n": 1', b'n": 4'), "newer"),
    ):
        (tmp_path / "old").write_bytes(content)
        assert cli("search", "--resume", "old").refused(cause)


def test_a_variant_named_with_a_keyword_is_found_and_resumed(cli, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([QUIET]))
    table = "--variant-table", "a.json", "--json"
    first = cli("search", "--want", "Safe Area", "--limit", 1, "-o", "hits", *table).json["hits"]
    both = cli("search", "--resume", "hits", "--limit", 2, *table).json["hits"]
    assert (both[:1], [hit["matches"][0]["name"] for hit in both]) == (first, ["Safe Area"] * 2)


def test_resuming_with_other_blocked_locations_is_refused(cli, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([QUIET]))
    (tmp_path / "b.json").write_text(json.dumps([QUIET | {"blocked_locations": ["Eikthyrnir"]}]))
    assert cli("search", "--want", "Eikthyr within 1000", "--limit", 1, "-o", "hits", "--variant-table", "a.json").out
    assert cli("search", "--resume", "hits", "--variant-table", "b.json").refused("another variant table")
    assert cli("search", "--resume", "hits").refused("another variant table")

    header, *steps = (tmp_path / "hits").read_text().splitlines(True)
    as_released = json.loads(header)
    del as_released["query"]["blocked_locations"]
    (tmp_path / "hits").write_text("".join([json.dumps(as_released), "\n", *steps]))
    assert len(cli("search", "--resume", "hits", "--variant-table", "a.json", "--json").json["hits"]) == 1


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_file_belongs_to_one_search_at_a_time(cli, tmp_path, has_begun):
    command = [
        sys.executable,
        "-m",
        "worldgen",
        "search",
        "--want",
        "Lantern",
        "-o",
        "./hits",
        *["--resume"][:has_begun],
    ]
    with opened(tmp_path / "hits", Query.of(FORTRESS, [], 2, False, 0, TABLE).record(), resume=False) as saved:
        if has_begun:
            saved.begin()
        rival = subprocess.run(command, capture_output=True, text=True)
        assert (rival.returncode, rival.stderr) == (2, "error: another search is writing to hits\n")
        saved.begin()
    assert cli("search", "--resume", "hits", "--limit", 1, "--json").json["query"]["want"] == [FORTRESS]
    assert [path.name for path in tmp_path.iterdir()] == ["hits"]


def test_the_library_names_its_arguments(tmp_path):
    (tmp_path / "hits").touch()
    for arguments, word in (
        ({"path": tmp_path / "hits"}, "resume=True"),
        ({"resume": True}, "path"),
        ({"want": ()}, "want="),
    ):
        with pytest.raises(InputError, match=word) as refusal:
            search(**{"want": FORTRESS} | arguments)
        assert " -" not in str(refusal.value)


def test_resuming_a_missing_file_leaves_nothing(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        search(FORTRESS, path=tmp_path / "typo" / "hits", resume=True)
    assert list(tmp_path.iterdir()) == []


def test_walkable_wades_only_in_new_files(tmp_path):
    """The first seed's Elder is reached only through shallow water."""
    asked = {"want": "The Elder walkable", "start": WADED_ELDER, "limit": 1}
    assert search(**asked, path=tmp_path / "new").hits[0].int == WADED_ELDER
    header = json.loads((tmp_path / "new").read_text().splitlines()[0])
    assert header["version"] == 3
    (tmp_path / "old").write_text(json.dumps(header | {"version": 1}) + "\n")
    (hit,) = search(**asked, path=tmp_path / "old", resume=True).hits
    assert hit.int == search(**asked | {"want": "The Elder dry"}).hits[0].int != WADED_ELDER
    assert hit.matches[0].condition == "The Elder walkable"
    assert search(**asked, path=tmp_path / "old", resume=True).hits == (hit,)
