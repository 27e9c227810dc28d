"""A progress bar on stderr. Off a terminal it is a plain line now and then."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from worldgen.cli.shared import output
from worldgen.compiled import expected

_PLAIN_EVERY_S = 10.0

Update = Callable[[float, str], None]


def duration(seconds: float) -> str:
    """Return a length of time in its largest sensible unit."""
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"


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
