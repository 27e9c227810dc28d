"""Listening on 127.0.0.1."""

import asyncio
import ctypes
import errno
import logging
import os
import signal
import socket
import sys
import threading
from typing import NoReturn

import uvicorn

from worldgen import dispatch
from worldgen.base import files
from worldgen.base.errors import InputError, KernelError
from worldgen.base.limits import DEFAULT_PORT
from worldgen.compiled import loading
from worldgen.compiled.threads import thread_count
from worldgen.context.context import Context
from worldgen.game.seeds import Seed
from worldgen.game.view import View
from worldgen.questions.requests.world import VariantsRequest
from worldgen.render.map.relief import Style, draw_relief
from worldgen.saves.temporary import delete_temporary_files
from worldgen.stages import Stages, reach  # noqa: F401 - the first view needs its kernel
from worldgen.web.search_process import SearchProcess

HOST = "127.0.0.1"
_M_ARENA_MAX = -8


def listen(port: int | None) -> socket.socket:
    """Take a port; 0 is any that is free. None is the usual one, unless that is in use or Windows reserves it."""
    try:
        listener = socket.create_server((HOST, DEFAULT_PORT if port is None else port), backlog=256)
    except OSError as error:
        if port is None:
            return listen(0)
        is_taken = error.errno == errno.EADDRINUSE
        cause = "it is in use, perhaps by another worldgen" if is_taken else files.os_error_text(error)
        raise InputError(f"cannot listen on port {port}: {cause}; choose another with --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Else each small answer waits 40 ms.
    return listener


def _share_heaps() -> None:
    """glibc gives each thread a heap and rarely shrinks it, which adds 350 MB to a busy server."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 2)


def _warm_up(map_kernels: list[str]) -> None:
    """Load the map's kernels while the browser starts. Then build any that are lacking, whenever a core is idle."""
    try:
        if not loading.is_release():
            loading.loader().prepare(map_kernels)
        context = Context(Seed(0), open_stages=lambda seed, table, _: Stages(seed, table))
        draw_relief(context.stages, View((0, 0), 32, 64), Style())
        dispatch.ask(context, VariantsRequest(count_locations=False))
        if not loading.is_release():
            loading.loader().build_all(max(thread_count() - 1, 1), when_idle=True)
    except KernelError as error:
        logging.getLogger("worldgen").warning(error)


def serve(listener: socket.socket, served: Context, save_dir: str | None) -> None:
    """Answer requests, and end the process on Ctrl-C. Nothing needs saving, so it does not wait for running work."""
    searches = SearchProcess()

    def leave(*_: object) -> NoReturn:
        searches.stop()
        delete_temporary_files()
        os._exit(0)

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: object) -> None:
            leave()

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, leave)
    if sys.platform == "win32":  # Closing the window sends no signal that Python would have the time to handle.
        on_close = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(leave)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(on_close, True)
    _share_heaps()
    map_kernels = [*loading.declared]  # The app imports many more, which the first map need not wait for.
    from worldgen.web.app import create_app

    app = create_app(served, searches, save_dir)
    threading.Thread(target=_warm_up, args=[map_kernels], daemon=True).start()
    server = Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", proxy_headers=False))
    # Windows' usual loop prints a traceback whenever the browser drops a connection.
    asyncio.Runner(loop_factory=asyncio.SelectorEventLoop).run(server.serve([listener]))
