"""How the wait for the compiler is shown. A front end may replace `bar`, so this module imports nothing heavy."""

import contextlib
from collections.abc import Callable
from typing import TypeAlias

Update: TypeAlias = Callable[[float, str], None]  # Takes the share done, from 0 to 1, and a text.


def _no_bar() -> contextlib.AbstractContextManager[Update]:
    return contextlib.nullcontext(lambda share, text: None)


bar = _no_bar
