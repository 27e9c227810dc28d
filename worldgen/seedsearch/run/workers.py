"""Threads on this machine, or the workers of a Dask cluster."""

import contextlib
import functools
import logging
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.compiled import sources

THREAD_UNIT_S = 0.2
_CONNECT_S = 4
_RECOUNT_S = 5
_OTHER_VERSION = "lacks this version of worldgen; install the same one everywhere"
_CANNOT_LOAD = "cannot load worldgen; install the same version everywhere"
_log = logging.getLogger("worldgen")


class Workers(NamedTuple):
    """The threads or the cluster on which units of work run."""

    submit: Callable[..., Future[Any]]  # Starts a function with its arguments.
    count_cores: Callable[[], int]
    unit_s: float  # How long a stretch should take: long enough to outweigh the cost of handing it out.
    wait_s: float = 0.2  # How long a step waits for a unit to end.


@contextlib.contextmanager
def open_workers(jobs: int, scheduler: str | None) -> Iterator[Workers]:
    """Run units on a scheduler's cluster, or else on threads, which share one atlas."""
    if scheduler is None:
        with ThreadPoolExecutor(jobs) as executor:
            yield Workers(executor.submit, lambda: jobs, THREAD_UNIT_S)
    else:
        with _cluster(scheduler) as workers:
            yield workers


def _connect(address: str) -> Any:
    if not re.fullmatch(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):[0-9]{1,5}", address):
        raise InputError(f"a scheduler's address looks like tcp://HOST:PORT, not {short_repr(address)}")
    try:
        import distributed
    except ImportError:
        raise InputError("a scheduler needs Dask; install worldgen with its extra: pip install '.[cluster]'") from None
    try:
        return distributed.Client(address, timeout=_CONNECT_S, set_as_default=False)
    except (OSError, ValueError, OverflowError, RuntimeError, TypeError):
        raise InputError(f"no Dask scheduler answered at {address} within {_CONNECT_S} s") from None


def _error_text(error: BaseException) -> str:
    """Return an error in one line, with the one that caused it."""
    text = " ".join(f"{type(error).__name__}: {error}".split())
    return f"{text} ({_error_text(error.__cause__)})" if error.__cause__ else text


def _check_scheduler(client: Any, address: str) -> None:
    """Refuse a scheduler without worldgen, which it needs to read the units that it hands on."""
    try:
        client.run_on_scheduler(sources.fingerprint)
    except (ImportError, AttributeError) as error:
        raise InputError(f"the scheduler at {address} {_CANNOT_LOAD} ({_error_text(error)})") from None


def _check_workers(client: Any) -> None:
    """Name a worker that cannot run a unit, or has other code or tables, before any work is done."""
    for worker, answer in client.run(sources.fingerprint, on_error="return").items():
        if isinstance(answer, OSError):
            raise InputError(
                f"the scheduler cannot reach the worker at {worker}; check that it runs, its address and any firewall"
            )
        if isinstance(answer, BaseException):
            raise InputError(f"the worker {worker} {_CANNOT_LOAD} ({_error_text(answer)})")
        if answer != sources.fingerprint():
            raise InputError(f"the worker {worker} {_OTHER_VERSION}")


def _checked_unit(fingerprint: str, unit: Callable[..., Any], *arguments: Any) -> Any:
    """Run a unit on a worker, which may have joined late. With other code or tables it could give other hits."""
    if sources.fingerprint() != fingerprint:
        raise InputError(f"a worker that joined later {_OTHER_VERSION}")
    return unit(*arguments)


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    """Run units on a Dask cluster, which repeats those of a worker that dies.

    Units go out in the search's order, which stays within one class for 30 million seeds. So every worker stays on
    that class and builds its atlas once.
    """
    with _connect(address) as client:

        @functools.lru_cache(maxsize=1)
        def count_cores(_period: int) -> int:
            return sum(client.nthreads().values())

        try:
            _check_scheduler(client, address)
            _check_workers(client)
            if not count_cores(0):
                _log.warning("the scheduler has no workers yet; start some with: dask worker %s", address)
            submit = functools.partial(client.get_executor(pure=False).submit, _checked_unit, sources.fingerprint())
            yield Workers(submit, lambda: count_cores(int(time.monotonic() // _RECOUNT_S)), unit_s=2.0)
        except InputError:
            raise
        except (Exception, CancelledError) as error:
            lost = client.status != "running" or isinstance(error, OSError | CancelledError)
            cause = "the connection was lost" if lost else _error_text(error)
            raise InputError(f"the cluster at {address} failed: {cause}") from error
