"""A progress bar on stderr. Off a terminal it is a plain line now and then."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence

from worldgen.cli.shared import output
from worldgen.compiled import expected

_PLAIN_EVERY_S = 10.0

Update = Callable[[float, str], None]


@contextlib.contextmanager
def progress_bar(*, only_on_terminal: bool = False) -> Iterator[Update]:
    """Yield a function that shows the share done, from 0 to 1, and a text."""
    if not sys.stderr.isatty():
        shown, last_text = time.monotonic(), ""

        def plainly(_share: float, text: str) -> None:
            nonlocal shown, last_text
            if not only_on_terminal and text != last_text and time.monotonic() >= shown + _PLAIN_EVERY_S:
                shown, last_text = time.monotonic(), text
                output.print_note(text)

        yield plainly
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    expected.prepare()  # Compiling has a bar of its own, which must come first.
    columns = SpinnerColumn("line"), BarColumn(bar_width=12), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("starting", total=1.0)
        yield lambda share, text: bar.update(task, completed=share, description=text)


def compile_for(arguments: Sequence[str]) -> None:
    """Compile all that a command line is likely to need, on all cores and with a progress bar."""
    from worldgen.compiled import ahead, cache, notice, threads  # These load numba.

    flags = [argument.partition("=")[0] for argument in arguments if argument.startswith("--")]
    jobs, done = ahead.uncompiled([arguments[0].casefold(), *flags]), list[ahead.KernelJob]()
    if not jobs or not cache.is_writable():
        return
    notice.announce()
    total = sum(job.weight for job in jobs)
    with progress_bar(only_on_terminal=True) as show:

        def on_done(job: ahead.KernelJob) -> None:
            done.append(job)
            show(sum(finished.weight for finished in done) / total, f"compiled {len(done)} of {len(jobs)} parts")

        show(0, f"compiling {len(jobs)} parts")
        ahead.compile_ahead(jobs, threads.thread_count(), on_done)
