"""Reading the files that users give, and writing files whole or not at all, behind one guard."""

import contextlib
import math
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from worldgen.base.errors import InputError
from worldgen.base.save_names import is_of_world_folder, save_name

PathLike = str | os.PathLike[str]

_BLUEPRINT_SUFFIXES = (".blueprint", ".vbuild")
_BAD_ON_WINDOWS = re.compile(r'(?i)[<>:"/\\|?*\0-\x1f]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)')
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Of those that fit a file, the first counts.


def os_error_text(error: BaseException) -> str:
    """Return why a file operation failed, in the system's words."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def is_folder(path: PathLike) -> bool:
    """Return whether a folder is there. Unlike `Path.is_dir`, this does not raise for a name that is too long."""
    return os.path.isdir(path)  # noqa: PTH112


def refuse_archive(path: PathLike) -> None:
    """Raise if a file that must be given by itself is named as an archive."""
    if Path(path).suffix.lower() in (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst"):
        raise InputError(f"{path} is an archive; unpack it")


def read_bytes(path: PathLike, limit_bytes: int, *, shown_as: PathLike | None = None) -> bytes:
    """Return a file's contents, refusing one past the limit without reading it all."""
    try:
        with Path(path).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit_bytes
            content = b"" if too_large else file.read(limit_bytes + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {shown_as or path}: {os_error_text(error)}") from None
    if too_large or len(content) > limit_bytes:
        raise InputError(f"{shown_as or path} is larger than the limit of {limit_bytes / 1e6:g} MB")
    return content


def gunzip_limited(packed: bytes, limit_bytes: int, what: str) -> bytes:
    """Return the contents of some gzip, refusing any past the limit without inflating it all."""
    inflater = zlib.decompressobj(wbits=31)
    try:
        content = inflater.decompress(packed, limit_bytes + 1)
    except zlib.error:
        raise InputError(f"{what} is not a gzip file, or is damaged") from None
    if len(content) > limit_bytes:
        raise InputError(f"{what} inflates past the limit of {limit_bytes:,} bytes")
    if not inflater.eof:
        raise InputError(f"{what} is cut short")
    return content


def is_bad_on_windows(name: str) -> bool:
    return bool(_BAD_ON_WINDOWS.search(name))


def _is_world_folder(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        return any(is_of_world_folder(path.name) for path in folder.glob("_*"))
    return False


def _why_not_writable(path: Path, real: Path) -> str | None:
    """Return why a path must not be written. `real` is where its links lead."""
    if sys.platform == "win32" and any(map(is_bad_on_windows, real.parts[1:])):
        return 'Windows allows none of < > : " | ? * in a name, no dot or space at its end, and no name such as CON'
    if save_name(real.name):
        return f"{real.name} is a name of the game's saves, which worldgen never changes"
    if world := next(filter(_is_world_folder, real.parents), None):
        return f"that is inside the saved world {world.name}, which worldgen never changes"
    if not path.exists():
        return None
    if not path.is_file():
        return "it is a folder" if path.is_dir() else "it is not an ordinary file"
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        return "it is read-only"
    try:
        path.open("r+b").close()
    except PermissionError:
        return "another program, such as Excel, has it open; close it there"
    return None


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        problem = "its folder does not exist" if isinstance(error, FileNotFoundError) else os_error_text(error)
        raise InputError(f"cannot write {path}: {problem}") from None


@contextlib.contextmanager
def _temporary_beside(path: Path) -> Iterator[Path]:
    """Yield the path of a temporary file, and remove that file afterwards if it is there."""
    temporary = path.with_name(f".worldgen-{os.urandom(6).hex()}.part")
    try:
        yield temporary
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def check_writable(path: Path, *, force: bool = False) -> None:
    """The guard on all that is written for users. The file's own folder is made if it is missing.

    A save, a read-only file and one that is in use are never replaced. A blueprint is replaced only with `force`.
    """
    with _writing(path):
        real = Path(os.path.realpath(path))
        if reason := _why_not_writable(path, real):
            raise InputError(f"cannot write {path}: {reason}")
        if not force and real.suffix.lower() in _BLUEPRINT_SUFFIXES and real.exists():
            raise InputError(
                f"cannot write {path}: a blueprint is already there",
                "give another name, or force=True to replace it",
                "force",
            )
        real.parent.mkdir(exist_ok=True)
        with _temporary_beside(real) as trial:
            trial.touch()


def write_unguarded(path: Path, content: bytes) -> None:
    """Write one of worldgen's own files, so that it is either complete or as it was before."""
    with _writing(path), _temporary_beside(path) as partial:
        path.parent.mkdir(exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)


def write_atomic(path: Path, content: bytes, *, force: bool = False) -> None:
    """Write a file for the user, so that it is either complete or as it was before."""
    write_together({path: content}, force=force)


def write_together(contents: Mapping[Path, bytes], *, force: bool = False) -> None:
    """Write some files for the user, so that either all are complete or all are as they were before."""
    for path in contents:
        check_writable(path, force=force)
    with contextlib.ExitStack() as temporaries, contextlib.ExitStack() as undoing:
        written = {}
        for path, content in contents.items():
            real = Path(os.path.realpath(path))
            written[real] = temporaries.enter_context(_temporary_beside(real))
            with _writing(path):
                written[real].write_bytes(content)
                if real.exists():
                    shutil.copymode(real, written[real])
        for left, (real, partial) in zip(range(len(written), 0, -1), written.items(), strict=True):
            with _writing(real):
                if left > 1 and real.exists():  # The last file needs no way back.
                    undoing.callback(real.replace(temporaries.enter_context(_temporary_beside(real))).replace, real)
                elif left > 1:
                    undoing.callback(real.unlink, missing_ok=True)
                partial.replace(real)
        undoing.pop_all()


@contextlib.contextmanager
def locked(path: Path, rival: str) -> Iterator[None]:
    """Keep others from writing to a file, or say that a `rival` does. The system frees the lock of a killed process."""
    import filelock  # Its import takes a tenth of a second, and few commands need it.

    real = Path(os.path.realpath(path))
    # The file's own name may already be as long as a name can be.
    name = f".worldgen-{zlib.crc32(os.fsencode(real.name.casefold())):08x}.lock"
    lock = filelock.FileLock(real.with_name(name), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InputError(f"{rival} is writing to {path}") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {os_error_text(error)}") from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # On Windows, releasing removes it.
            Path(lock.lock_file).unlink()
        lock.release()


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
