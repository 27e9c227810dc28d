"""What a route is, and in which queue its work waits."""

import enum
from collections.abc import Callable
from typing import NamedTuple

from worldgen.compiled.threads import thread_count
from worldgen.reports.headers import Record
from worldgen.web.query_string import QueryString


class Lane(enum.Enum):
    """Each kind of work has its own queue, so that a long job holds up neither tiles nor a click on the map."""

    QUICK = enum.auto()
    FILES = enum.auto()
    WORLDS = enum.auto()  # A job can take 100 MB.
    PLANS = enum.auto()
    DRAWINGS = enum.auto()
    WORKSHOP = enum.auto()

    @property
    def width(self) -> int:
        """How many of its jobs run at once."""
        return thread_count() if self == Lane.QUICK else 1 if self in (Lane.DRAWINGS, Lane.WORKSHOP) else 2


class Download(NamedTuple):
    """An answer that is no JSON document."""

    content: bytes
    media_type: str = "image/png"


class Question(NamedTuple):
    """A GET route."""

    path: str
    parameters: tuple[str, ...]
    answer: Callable[[QueryString], Record | Download]
    lane: Lane = Lane.WORLDS
