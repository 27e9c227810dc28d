"""What a route is, whether the server or a worker of the static site answers it."""

import enum
import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias
from urllib.parse import parse_qs

from worldgen.base import files, warning_log
from worldgen.base.errors import InputError, KernelError
from worldgen.questions.answer import to_plain
from worldgen.saves.folders import without_account
from worldgen.text.errors import error_for_page

Query: TypeAlias = Mapping[str, Sequence[str]]
REFUSED = InputError, OSError, MemoryError, KernelError  # The errors that `refusal` words.


class WorkQueue(enum.Enum):
    """Each kind of work has its own queue, so that a long job holds up neither tiles nor a click on the map."""

    QUICK = enum.auto()
    FILES = enum.auto()
    WORLDS = enum.auto()  # A job can take 100 MB.
    PLANS = enum.auto()
    DRAWINGS = enum.auto()
    BUILDINGS = enum.auto()

    @property
    def is_slow(self) -> bool:
        return self in (WorkQueue.PLANS, WorkQueue.DRAWINGS, WorkQueue.BUILDINGS)


class Reply(NamedTuple):
    """An answer as it is sent."""

    content: bytes
    media_type: str = "image/png"
    caching: str = "no-store"
    status: int = 200


class Route(NamedTuple):
    """A path for GET. Its `answer` gives a `Reply`, or the record or dictionary of a JSON document."""

    path: str
    answer: Callable[[Query], object]
    queue: WorkQueue = WorkQueue.WORLDS


def name_and_key(query: Query, content: bytes) -> tuple[str, str]:
    """Return the `name` of a file that the page sent, and the key by which the page names it from then on."""
    name = query.get("name", [""])[0][-200:]
    return name, hashlib.sha256(content + ascii(name).encode()).hexdigest()[:10]


def json_reply(document: object, status: int = 200) -> Reply:
    """Return a record or a dictionary as JSON."""
    text = without_account(json.dumps(to_plain(document), allow_nan=False))
    return Reply(text.encode(), "application/json", status=status)


def reply_of(work: Callable[[], object]) -> Reply:
    """Do a route's work. A JSON document gets the warnings that it gave."""
    with warning_log.collecting(quiet=True):
        found = work()
        return found if isinstance(found, Reply) else json_reply(warning_log.with_warnings(to_plain(found)))


def refusal(error: Exception) -> Reply:
    """Return an error as the page shows it."""
    if isinstance(error, MemoryError):
        return json_reply({"error": "this computer is out of memory"}, 503)
    if isinstance(error, KernelError):
        return json_reply({"error": str(error)}, 503)
    if isinstance(error, OSError):
        return json_reply({"error": f"this computer cannot do that now: {files.os_error_text(error)}"}, 503)
    return json_reply({"error": error_for_page(error) if isinstance(error, InputError) else str(error)}, 400)


def parsed_query(text: bytes) -> dict[str, list[str]]:
    """Return the parameters of a query string. Starlette would replace bytes that are not UTF-8."""
    try:
        return parse_qs(text.decode(), True, errors="strict", max_num_fields=500)
    except ValueError:
        raise InputError("the parameters are not UTF-8, or there are more than 500") from None
