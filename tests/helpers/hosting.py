"""A plain file server, as a web host has."""

import contextlib
import functools
import http.server
import threading

FOLDER = "/some/folder/"


class _Files(http.server.SimpleHTTPRequestHandler):
    """Serves a site from a folder of the host, with no header but a file's type, size and date."""

    def translate_path(self, path):
        self.server.asked.append(path)
        return super().translate_path(path.removeprefix(FOLDER) if path.startswith(FOLDER) else "/nothing")

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosted(site):
    """Yield a running server, with the `address` of a site and the paths that it is `asked` for."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Files, directory=site)) as server:
        server.address, server.asked = f"http://127.0.0.1:{server.server_port}{FOLDER}", []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
