"""Reading the text files that users give, and writing files whole or not at all."""

import contextlib
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from worldgen.base.errors import AdvisingError, InputError

PathLike = str | os.PathLike[str]

_ARCHIVE_SIGNS_BYTES = 512
# By how their files begin.
_ARCHIVES = {
    b"PK\x03\x04": "a zip",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!\x1a\x07": "a RAR archive",
    b"\x1f\x8b\x08": "a gzip file",
}


def cause(error: OSError | ValueError) -> str:
    """Return why a file operation failed, in the system's words."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def is_folder(path: PathLike) -> bool:
    """Return whether a folder is there. Unlike `Path.is_dir`, a name that is too long is simply none."""
    return os.path.isdir(path)  # noqa: PTH112


def refuse_archive(content: bytes, name: str) -> None:
    """Raise if some bytes are an archive, which is how people send and download files."""
    if name.lower().endswith((".xlsx", ".ods")) and content.startswith(b"PK"):
        raise InputError(f"{name} is a spreadsheet's own file; save it as CSV")
    kind = next((kind for start, kind in _ARCHIVES.items() if content.startswith(start)), None)
    if kind or content[257:263] in (b"ustar\0", b"ustar "):
        raise InputError(f"{name} is {kind or 'a tar archive'}; unpack it")


def read_bytes(path: PathLike, limit_bytes: int, *, packed: bool = False) -> bytes:
    """Return a file's contents, refusing one past the limit without reading it all. Only if `packed`, an archive."""
    try:
        with Path(path).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit_bytes
            content = file.read(_ARCHIVE_SIGNS_BYTES if too_large else limit_bytes + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {cause(error)}") from None
    if not packed:
        refuse_archive(content, str(path))
    if too_large or len(content) > limit_bytes:
        raise InputError(f"{path} is larger than the limit of {limit_bytes / 1e6:g} MB")
    return content


def inflated(packed: bytes, limit_bytes: int, what: str) -> bytes:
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


def _is_world_folder(folder: Path) -> bool:
    return any(folder.glob("_main.*.fwl2"))


@contextlib.contextmanager
def _partial_file(path: Path, force: bool) -> Iterator[tuple[BinaryIO, Path]]:
    """Open a temporary file beside `path`, and remove it afterwards if it is still there."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is {'a folder' if path.is_dir() else 'not an ordinary file'}")
        partial = Path(os.path.realpath(path)).with_name(f".worldgen-{os.urandom(6).hex()}.part")
        if not force and path.exists() and Path(os.path.realpath(path)).suffix.lower() in (".blueprint", ".vbuild"):
            raise AdvisingError.of(
                f"cannot write {path}: a blueprint is already there",
                in_python="give another name, or force=True to replace it",
                in_commands="give another name, or --force to replace it",
            )
        folder = partial.parent
        if _is_world_folder(folder if folder.exists() else folder.parent):
            raise InputError(f"cannot write {path}: that is inside a saved world, which worldgen never changes")
        if not folder.exists():
            folder.mkdir(exist_ok=True)
        file = partial.open("xb")
        try:
            with file:
                yield file, partial
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        problem = "its folder does not exist" if isinstance(error, FileNotFoundError) else cause(error)
        raise InputError(f"cannot write {path}: {problem}") from None


def check_writable(path: Path, *, force: bool = False) -> None:
    """Raise now if `write_whole` would fail later. The file's own folder is made if it is missing."""
    with _partial_file(path, force):
        pass


def write_whole(path: Path, content: bytes, *, force: bool = False) -> None:
    """Write a file so that it is either complete or, if anything goes wrong, as it was before."""
    with _partial_file(path, force) as (file, partial):
        file.write(content)
        file.close()
        partial.replace(os.path.realpath(path))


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
        raise InputError(f"cannot write {path}: {cause(error)}") from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # On Windows, releasing removes it.
            Path(lock.lock_file).unlink()
        lock.release()
