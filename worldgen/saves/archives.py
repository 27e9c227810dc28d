"""Unpacking the saves in a zip or tar archive. A member's name never becomes a path on disk."""

import contextlib
import functools
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, MAX_SAVE_BYTES
from worldgen.base.save_names import save_name
from worldgen.saves.temporary import TemporaryTree, path_parts

_MAX_HEADER_BYTES = 100_000  # Of a long name or of attributes, which tarfile reads into memory.
_BLOCK_BYTES = 1 << 20
_UNREADABLE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError, RecursionError)


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], Any] | None  # None for a folder or a link.
    same_as: str | None = None  # tar stores a file once, and its further names as hard links.


class _TarInfo(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        """This is the method that tarfile offers to subclasses."""
        if self.size < 0 or (not self.isreg() and self.size > _MAX_HEADER_BYTES):
            raise tarfile.ReadError
        return super()._proc_member(archive)  # type: ignore[misc]


def _within_limits(members: Iterable[_Member]) -> list[_Member]:
    """Return the members that belong to saves. Sizes are checked as they are listed, before anything is unpacked."""
    wanted, total = [], 0
    for count, member in enumerate(members, 1):
        total += member.size
        if count > MAX_ARCHIVE_FILES:
            raise InputError(f"it has more files than the limit of {MAX_ARCHIVE_FILES:,}")
        if total > MAX_ARCHIVE_BYTES:
            raise InputError(f"unpacked, it is larger than the limit of {MAX_ARCHIVE_BYTES / 1e6:,g} MB")
        if (member.open or member.same_as) and (parts := path_parts(member.name)) and save_name(parts[-1]):
            if member.size > MAX_SAVE_BYTES:
                raise InputError(f"unpacked, {parts[-1]} is larger than the limit of {MAX_SAVE_BYTES / 1e6:,g} MB")
            wanted.append(member)
    return wanted


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so, and zipfile then reads them as code page 437."""
    with contextlib.suppress(UnicodeError):
        return info.filename.encode("cp437").decode()
    return info.filename


@contextlib.contextmanager
def _zip_members(file: IO[bytes]) -> Iterator[list[_Member]]:
    with zipfile.ZipFile(file) as archive:
        if any(info.flag_bits & 1 for info in archive.infolist()):
            raise InputError("it needs a password; unpack it yourself")
        yield _within_limits(
            _Member(_zip_name(info), info.file_size, None if info.is_dir() else functools.partial(archive.open, info))
            for info in archive.infolist()
        )


@contextlib.contextmanager
def _tar_members(file: IO[bytes]) -> Iterator[list[_Member]]:
    with tarfile.open(fileobj=file, tarinfo=_TarInfo) as archive:

        def member_of(info: tarfile.TarInfo) -> _Member:
            opener = functools.partial(archive.extractfile, info) if info.isreg() else None
            return _Member(info.name, info.size, opener, info.linkname if info.islnk() else None)

        members = _within_limits(map(member_of, archive))
        # tarfile stops silently at a cut or damaged header. And only at its very end does gzip check its checksum.
        if not archive.fileobj.read(_BLOCK_BYTES).startswith(bytes(tarfile.BLOCKSIZE)):
            raise tarfile.ReadError
        yield members


def _blocks(member: _Member) -> Iterator[bytes]:
    assert member.open
    with member.open() as content:
        yield from iter(functools.partial(content.read, _BLOCK_BYTES), b"")


def unpack(path: Path, name: str, tree: TemporaryTree) -> None:
    """Add the files of saves in an archive to a tree. The suffix of its `name` tells its kind."""
    members_of = _zip_members if name.lower().endswith(".zip") else _tar_members
    try:
        with path.open("rb") as file, members_of(file) as members:
            for member in members:
                if member.same_as is None:
                    tree.add(member.name, _blocks(member))
                else:
                    tree.add_name(member.name, member.same_as)
    except InputError as error:
        raise InputError(f"cannot open {name}: {error}") from None
    except NotImplementedError:
        raise InputError(f"cannot open {name}: it is packed by an unusual method; unpack it yourself") from None
    except (*_UNREADABLE, OSError) as error:
        is_systems = isinstance(error, OSError) and error.errno
        cause = "it is damaged, cut short, or not the archive that its name says"
        raise InputError(f"cannot open {name}: {files.os_error_text(error) if is_systems else cause}") from None
