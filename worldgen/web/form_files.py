"""The files of a form that the page has sent to the server."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any, Self

from python_multipart import create_form_parser
from python_multipart.exceptions import FormParserError

from worldgen.base.errors import InputError
from worldgen.saves.temporary import TemporaryTree, storing
from worldgen.web.uploads import add_dropped

_BLOCK_BYTES = 1 << 20


class DroppedFiles:
    """Stores the files of a form as they arrive. At most two are open at a time, since a world can have hundreds."""

    def __init__(self, content_type: str) -> None:
        if not content_type.lower().startswith("multipart/form-data"):
            raise InputError("send the files as a form")
        self._tree = TemporaryTree()
        self._last_file = contextlib.ExitStack()  # Kept open: older parsers flush it again when the form ends.
        self._parser = self._parsing(
            lambda: create_form_parser({"Content-Type": content_type.encode("latin-1")}, None, self._store)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._tree.delete()
        self._last_file.close()

    def _parsing(self, step: Callable[[], Any]) -> Any:
        try:
            with storing():
                return step()
        except FormParserError:
            raise InputError("the form with the files is damaged; drop them again") from None

    def _store(self, file: Any) -> None:
        self._last_file.close()
        content = self._last_file.enter_context(file.file_object)
        content.seek(0)
        name = (file.file_name or b"").decode(errors="replace")
        add_dropped(self._tree, name, iter(functools.partial(content.read, _BLOCK_BYTES), b""))

    def write(self, block: bytes) -> None:
        """Take the next part of the request's body."""
        self._parsing(lambda: self._parser.write(block))

    def finish(self) -> TemporaryTree:
        self._parsing(self._parser.finalize)
        return self._tree
