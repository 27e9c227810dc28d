"""Building kernels in helper processes, so that the process that calls them never imports numba.

A kernel is first lowered to an LLVM module, and that is then turned into machine code. Each step has its own helpers.
"""

import contextlib
import gc
import os
import pickle
import pkgutil
import queue
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from worldgen.base.errors import KernelError
from worldgen.compiled import sources
from worldgen.compiled.targets import Target

MOST_CORES = 8  # With more, the largest kernel sets the pace.
_MOST_LOWERING = 4  # Each takes 250 MB, and works through the formulas that the kernels share.
_ENDED_BY_CTRL_C = -signal.SIGINT, 0xC000013A  # The second is Windows' status.


class _Helpers:
    """Processes that each call one function of `compiler`, with arguments that they read from their input."""

    def __init__(self, function: str, count: int, when_idle: bool, stack: contextlib.ExitStack) -> None:
        self._free = queue.SimpleQueue[subprocess.Popen[bytes]]()
        for _ in range(count):
            helper = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, function, *["when-idle"] * when_idle],
                # The helpers must find the very package that this process runs.
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) if when_idle else 0,
            )
            stack.enter_context(contextlib.suppress(BrokenPipeError))
            stack.callback(stack.enter_context(helper).kill)
            self._free.put(helper)

    def call(self, *arguments: object) -> Any:
        helper = self._free.get()
        assert helper.stdin and helper.stdout
        try:
            pickle.dump(arguments, helper.stdin)
            helper.stdin.flush()
            answer = pickle.load(helper.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            helper.kill()
            if helper.wait() in _ENDED_BY_CTRL_C:  # Python tells only the main thread, which this may not be.
                raise KeyboardInterrupt from None
            raise KernelError(f"the compiler ended with status {helper.wait()}, perhaps for lack of memory") from None
        finally:
            self._free.put(helper)
        if isinstance(answer, Exception):
            raise answer
        return answer


def build(
    kernels: Sequence[str],
    targets: Sequence[Target],
    on_built: Callable[[str, str, list[bytes]], object],
    cores: int,
    *,
    when_idle: bool = False,
) -> None:
    """Build kernels in their order, and report each with its entry's name and its code for each target.

    With `when_idle` all other work comes first.
    """
    if not (cores := min(cores, len(kernels), MOST_CORES)):
        return
    key = sources.kernel_key(sources.installed())
    with contextlib.ExitStack() as stack:
        try:
            lowering = _Helpers("entries:bitcode_of", min(cores, _MOST_LOWERING), when_idle, stack)
            emitting = _Helpers("machine_code:object_of", cores, when_idle, stack)
        except OSError as error:
            raise KernelError(f"cannot start the compiler with {sys.executable}: {error.strerror}") from None

        def build_one(kernel: str) -> None:
            bitcode, symbol = lowering.call(kernel, key)
            on_built(kernel, symbol, [emitting.call(bitcode, symbol, target) for target in targets])

        pool = ThreadPoolExecutor(2 * cores + 1)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        list(pool.map(build_one, kernels))


def _answer(function: str, arguments: Sequence[object]) -> object:
    try:
        return pkgutil.resolve_name(f"worldgen.compiled.compiler.{function}")(*arguments)
    except (ImportError, KernelError, MemoryError) as error:
        return error
    except Exception:  # numba's own errors cannot be read without numba.
        return RuntimeError(f"cannot compile a kernel:\n{traceback.format_exc()}")


def _help(function: str, *options: str) -> None:
    if "when-idle" in options and hasattr(os, "nice"):
        os.nice(19)
    gc.set_threshold(200_000)  # Compiling makes many objects and little garbage.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with contextlib.suppress(EOFError):
        while True:
            pickle.dump(_answer(function, pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    _help(*sys.argv[1:])
