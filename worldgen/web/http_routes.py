"""Routes over HTTP: reading a request, waiting in a queue for a thread, and responding."""

from collections.abc import Callable

import anyio
import anyio.to_thread
from starlette import routing
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message

from worldgen.compiled.threads import thread_count
from worldgen.web.endpoints import Query, Reply, Route, WorkQueue, parsed_query, reply_of


def response_of(reply: Reply) -> Response:
    return Response(reply.content, reply.status, {"Cache-Control": reply.caching}, reply.media_type)


def query_of(request: Request) -> Query:
    """Return a request's parameters, with those of its path."""
    return parsed_query(request.scope["query_string"]) | {name: [value] for name, value in request.path_params.items()}


def capped(request: Request, limit_bytes: int) -> Request:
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

    return Request(request.scope, receive)


class Queues:
    """Runs work on threads, a few jobs of each kind at a time."""

    def __init__(self) -> None:
        widths = {WorkQueue.QUICK: thread_count(), WorkQueue.DRAWINGS: 1, WorkQueue.BUILDINGS: 1}
        self._turns = {queue: anyio.Semaphore(widths.get(queue, 2)) for queue in WorkQueue}

    async def respond(self, request: Request, queue: WorkQueue, work: Callable[[], object]) -> Response:
        """Do some work in its turn, unless the browser has moved on while it waited."""
        async with self._turns[queue]:
            if await request.is_disconnected():
                raise ClientDisconnect
            return response_of(await anyio.to_thread.run_sync(reply_of, work))

    def served(self, route: Route) -> routing.Route:
        """Return a route as Starlette takes it."""

        async def endpoint(request: Request) -> Response:
            query = query_of(request)
            return await self.respond(request, route.queue, lambda: route.answer(query))

        return routing.Route(route.path, endpoint)
