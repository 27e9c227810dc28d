"""Reading the text files that users give."""

import math

from worldgen.base.errors import InputError
from worldgen.base.files import PathLike, read_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Of those that fit a file, the first counts.


def read_text(path: PathLike, limit_bytes: int) -> str:
    """Return a file's text with `\\n` line ends, in whichever of the usual encodings it was saved."""
    return text_of(read_bytes(path, limit_bytes), path)


def text_of(content: bytes, path: PathLike) -> str:
    """Return the text of a file's bytes with `\\n` line ends. `path` names the file in an error."""
    from charset_normalizer import from_bytes

    # Tables and blueprints are no prose, so an encoding is not to be rejected for giving odd text.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{path} is not a text file")
    if not text.strip():
        raise InputError(f"{path} is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")
