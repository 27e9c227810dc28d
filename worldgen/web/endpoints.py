"""What a route is: its query string, the queue in which its work waits, and its response."""

import enum
import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar
from urllib.parse import parse_qs

import anyio
import anyio.to_thread
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message

from worldgen.base import warning_log
from worldgen.base.errors import InputError
from worldgen.compiled.threads import thread_count
from worldgen.questions.answer import to_plain
from worldgen.saves.folders import without_account

Query: TypeAlias = Mapping[str, Sequence[str]]
_Result = TypeVar("_Result")


class WorkQueue(enum.Enum):
    """Each kind of work has its own queue, so that a long job holds up neither tiles nor a click on the map."""

    QUICK = enum.auto()
    FILES = enum.auto()
    WORLDS = enum.auto()  # A job can take 100 MB.
    PLANS = enum.auto()
    DRAWINGS = enum.auto()
    BUILDINGS = enum.auto()


class Download(NamedTuple):
    """An answer that is no JSON document."""

    content: bytes
    media_type: str = "image/png"
    caching: str = "no-store"


def json_response(document: object, status: int = 200) -> Response:
    """Return a record or a dictionary as JSON."""
    text = without_account(json.dumps(to_plain(document), allow_nan=False))
    return Response(text, status, {"Cache-Control": "no-store"}, "application/json")


def query_of(request: HttpRequest) -> Query:
    """Return a request's parameters, with those of its path. Starlette would replace bytes that are not UTF-8."""
    try:
        query = parse_qs(request.scope["query_string"].decode(), True, errors="strict", max_num_fields=500)
    except ValueError:
        raise InputError("the parameters are not UTF-8, or there are more than 500") from None
    return query | {name: [value] for name, value in request.path_params.items()}


def capped(request: HttpRequest, limit_bytes: int) -> HttpRequest:
    """Return a request whose body is refused as soon as it is known to be too long."""
    declared, received = request.headers.get("content-length", ""), 0
    refusal = HTTPException(413, f"the upload is larger than the limit of {limit_bytes / 1e6:g} MB")
    if declared.isdecimal() and float(declared) > limit_bytes:
        raise refusal

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit_bytes:
            raise refusal
        return message

    return HttpRequest(request.scope, receive)


class Queues:
    """Runs work on threads, a few jobs of each kind at a time."""

    def __init__(self) -> None:
        widths = {WorkQueue.QUICK: thread_count(), WorkQueue.DRAWINGS: 1, WorkQueue.BUILDINGS: 1}
        self._turns = {queue: anyio.Semaphore(widths.get(queue, 2)) for queue in WorkQueue}
        self.slow_paths: list[str] = []  # A browser has few connections, so the page asks only some of these at once.

    async def run(self, request: HttpRequest, queue: WorkQueue, work: Callable[[], _Result]) -> _Result:
        """Do some work in its turn, unless the browser has moved on while it waited."""
        async with self._turns[queue]:
            if await request.is_disconnected():
                raise ClientDisconnect
            return await anyio.to_thread.run_sync(work)

    def route(self, path: str, answer: Callable[[Query], object], queue: WorkQueue = WorkQueue.WORLDS) -> Route:
        """Return the GET route that gives a `Download` or a JSON document."""
        if queue in (WorkQueue.PLANS, WorkQueue.DRAWINGS, WorkQueue.BUILDINGS):
            self.slow_paths.append(path)

        async def endpoint(request: HttpRequest) -> Response:
            query = query_of(request)
            with warning_log.collecting(quiet=True):
                found = await self.run(request, queue, lambda: answer(query))
                if isinstance(found, Download):
                    return Response(found.content, 200, {"Cache-Control": found.caching}, found.media_type)
                return json_response(warning_log.with_warnings(to_plain(found)))

        return Route(path, endpoint)
