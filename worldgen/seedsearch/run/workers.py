"""Threads on this machine, or the workers of a Dask cluster."""

import contextlib
import functools
import logging
import re
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any

from worldgen.base.errors import InputError
from worldgen.base.names import quote
from worldgen.compiled import sources
from worldgen.seedsearch.run.runner import Workers

_CONNECT_S = 4
_RECOUNT_S = 5
_log = logging.getLogger("worldgen")


@contextlib.contextmanager
def threads(jobs: int) -> Iterator[Workers]:
    """Run units on threads, which share one atlas."""
    with ThreadPoolExecutor(jobs) as executor:
        yield Workers(executor, lambda: jobs, unit_s=0.2)


def _connect(address: str) -> Any:
    if not re.fullmatch(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):[0-9]{1,5}", address):
        raise InputError(f"a scheduler's address looks like tcp://HOST:PORT, not {quote(address)}")
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask; install worldgen with its extra: pip install '.[cluster]'") from None
    try:
        return distributed.Client(address, timeout=_CONNECT_S, set_as_default=False)
    except (OSError, ValueError, OverflowError, RuntimeError, TypeError):
        raise InputError(f"no Dask scheduler answered at {address} within {_CONNECT_S} s") from None


def _check_workers(client: Any) -> None:
    """Workers with other code or tables could give other hits."""
    ours = sources.fingerprint()
    for worker, theirs in client.run(sources.fingerprint, on_error="return").items():
        if theirs != ours:
            raise InputError(f"the worker {worker} lacks this version of worldgen; install the same one everywhere")


@contextlib.contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Run units on a Dask cluster, which repeats those of a worker that dies.

    Units go out in the search's order, which stays within one class for 30 million seeds. So every worker stays on
    that class and builds its atlas once.
    """
    with _connect(address) as client:

        @functools.lru_cache(maxsize=1)
        def count_cores(_period: int) -> int:
            return sum(client.nthreads().values())

        try:
            _check_workers(client)
            if not count_cores(0):
                _log.warning("the scheduler has no workers yet; start some with: dask worker %s", address)
            executor = client.get_executor(pure=False)
            yield Workers(executor, lambda: count_cores(int(time.monotonic() // _RECOUNT_S)), unit_s=2.0)
        except InputError:
            raise
        except (Exception, CancelledError) as error:
            lost = client.status != "running" or isinstance(error, OSError | CancelledError)
            cause = "the connection was lost" if lost else f"{type(error).__name__}: {error}".splitlines()[0]
            raise InputError(f"the cluster at {address} failed: {cause}") from error
