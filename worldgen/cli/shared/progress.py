"""A progress bar on stderr. Off a terminal it is a plain line now and then."""

import contextlib
import functools
import sys
import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from worldgen.cli.shared import output
from worldgen.compiled.progress import Update

if TYPE_CHECKING:
    from rich.progress import Progress

_PLAIN_EVERY_S = 10.0
_lock = threading.Lock()


@functools.cache
def _bars() -> "Progress":
    """Return the display that all bars share. Compiling can begin while another bar is shown."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    columns = SpinnerColumn("line"), BarColumn(bar_width=12), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True, soft_wrap=True)
    return Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty())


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

    with _lock:
        bars = _bars()
        task = bars.add_task("starting", total=1.0)
        bars.start()
    try:
        yield lambda share, text: bars.update(task, completed=share, description=text)
    finally:
        with _lock:
            if len(bars.tasks) == 1:
                bars.stop()
                _bars.cache_clear()
            bars.remove_task(task)
