"""Searching on a Dask cluster."""

import socket
import subprocess
import sys
import time

import pytest
from screen_check import FORTRESS

from worldgen import search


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
