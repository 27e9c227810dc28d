"""Searching on a Dask cluster."""

import contextlib
import socket
import subprocess
import sys
import time

import pytest
from screen_check import FORTRESS

from worldgen import InputError, search
from worldgen.base import datafiles
from worldgen.compiled import sources

pytestmark = pytest.mark.slow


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
            asked = {"want": "Moder walkable", "promising_first": True, "limit": 2}
            assert search(**asked, scheduler=cluster.scheduler_address).hits == search(**asked).hits
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert (result.hits, result.scanned) == (six_hits.hits, six_hits.scanned)


def test_a_worker_that_joins_later_is_checked_too():
    distributed = pytest.importorskip("distributed")
    other = "from worldgen.compiled import sources; sources.installed()['locations.json'] += b' '; "
    other += "from dask.__main__ import main; main()"
    workers = []
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        options = "--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"

        def join(step):
            assert step.seconds < 120
            if not workers:
                command = [sys.executable, "-c", other, "worker", cluster.scheduler_address, *options]
                workers.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))

        try:
            with pytest.raises(InputError, match="joined later lacks this version"):
                search(FORTRESS, limit=1, scheduler=cluster.scheduler_address, on_progress=join)
        finally:
            workers[0].kill()
            workers[0].wait()


def test_a_tables_line_ends_do_not_count(monkeypatch, tmp_path):
    (tmp_path / "locations.json").write_bytes(datafiles.read_bytes("locations.json").replace(b"\n", b"\r\n"))
    ours = sources.installed()["locations.json"]
    monkeypatch.setattr(datafiles, "_file", tmp_path.joinpath)
    monkeypatch.setattr(datafiles, "table_names", lambda: ["locations.json"])
    assert sources.read()["locations.json"] == ours


@contextlib.contextmanager
def dask_process(*arguments, without_worldgen=False):
    code = "import sys; sys.modules['worldgen'] = None; " * without_worldgen + "from dask.__main__ import main; main()"
    command = [sys.executable, "-c", code, *arguments, "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


def test_a_scheduler_without_worldgen_is_named(cli, tmp_path):
    distributed = pytest.importorskip("distributed")
    options = "--host=127.0.0.1", "--port=0", f"--scheduler-file={tmp_path / 'scheduler.json'}"
    with (
        dask_process("scheduler", *options, without_worldgen=True),
        distributed.Client(scheduler_file=tmp_path / "scheduler.json", set_as_default=False, timeout=120) as client,
    ):
        outcome = cli("search", "--want", FORTRESS, "--scheduler", client.scheduler.address)
    assert outcome.refused("the scheduler at", "cannot load worldgen")


def test_a_worker_without_worldgen_is_named():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        options = "--nthreads=1", "--no-nanny", "--host=127.0.0.1"
        with dask_process("worker", cluster.scheduler_address, *options, without_worldgen=True):
            cluster.wait_for_workers(1, timeout=120)
            with pytest.raises(InputError, match=r"the worker tcp\S+ cannot load worldgen.*ModuleNotFoundError"):
                search(FORTRESS, scheduler=cluster.scheduler_address)


def test_a_worker_that_cannot_be_reached_is_named():
    distributed, dask = pytest.importorskip("distributed"), pytest.importorskip("dask")
    with (
        socket.socket() as taken,
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
    ):
        taken.bind(("127.0.0.1", 0))  # Ours, and not listening.
        address = f"tcp://127.0.0.1:{taken.getsockname()[1]}"
        options = "--nthreads=1", "--no-nanny", "--listen-address=tcp://127.0.0.1:0", f"--contact-address={address}"
        with dask_process("worker", cluster.scheduler_address, *options):
            cluster.wait_for_workers(1, timeout=120)
            with (
                dask.config.set({"distributed.comm.timeouts.connect": "2s"}),
                pytest.raises(InputError, match=f"cannot reach the worker at {address}"),
            ):
                search(FORTRESS, scheduler=cluster.scheduler_address)
