"""Reading the text files that users give."""

import codecs
import contextlib

from worldgen.base.errors import InputError
from worldgen.base.files import PathLike, read_bytes


def read_text(path: PathLike, limit_bytes: int) -> str:
    """Return a file's text with `\\n` line ends, in whichever of the usual encodings it was saved."""
    return text_of(read_bytes(path, limit_bytes), path)


def text_of(content: bytes, path: PathLike) -> str:
    """Return the same for a file that has been read."""
    utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8-sig", "cp1252"):
        with contextlib.suppress(UnicodeDecodeError):
            text = content.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
            if not text.strip():
                raise InputError(f"{path} is empty")
            if "\0" not in text:
                return text
    raise InputError(f"{path} is not a text file")
