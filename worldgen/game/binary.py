"""The game's binary encoding, which its world files and the data fields of blueprints share.

It is that of .NET's `BinaryWriter`. Numbers are little-endian. A text is UTF-8, after its length in bytes, which is
written seven bits at a time from the lowest; a byte with its top bit set says that another follows.
"""

import struct
from typing import Any

from worldgen.base.errors import InputError


class BinaryReader:
    """Reads values one after another. Each read says `what` it is for, so that an error can name it."""

    def __init__(self, content: bytes | memoryview, start: int = 0) -> None:
        self._content, self._offset = content, start

    @property
    def left(self) -> int:
        return len(self._content) - self._offset

    def take(self, count: int, what: str) -> bytes:
        if not 0 <= count <= self.left:
            raise InputError(f"it ends within {what}")
        self._offset += count
        return bytes(self._content[self._offset - count : self._offset])

    def byte(self, what: str) -> int:
        return self.take(1, what)[0]

    def integer(self, size: int, what: str) -> int:
        """Read a signed integer of `size` bytes."""
        return int.from_bytes(self.take(size, what), "little", signed=True)

    def rows(self, count: int, form: str, what: str) -> list[tuple[Any, ...]]:
        """Read rows of numbers. `form` has a letter of the `struct` module for each number of a row."""
        return list(struct.iter_unpack(f"<{form}", self.take(count * struct.calcsize(f"<{form}"), what)))

    def real(self, what: str) -> float:
        """Read a float64."""
        return struct.unpack("<d", self.take(8, what))[0]

    def count(self, what: str, least_bytes: int, most: int = 2**31) -> int:
        """Read the length of a list whose entries take some bytes each, and check that they can follow."""
        count = self.integer(4, what)
        if not 0 <= count * least_bytes <= self.left:
            raise InputError(f"it claims {count:,} entries for {what}, but {self.left:,} bytes follow")
        if count > most:
            raise InputError(f"it has {count:,} entries for {what}, past the limit of {most:,}")
        return count

    def blob(self, what: str) -> bytes:
        """Read some bytes that have their length before them."""
        return self.take(self.integer(4, what), what)

    def finish(self) -> None:
        """Check that nothing is left, since a file that does not end where it should has been misread."""
        if self.left:
            raise InputError(f"it goes on for {self.left:,} bytes after its end")

    def text(self, what: str) -> str:
        try:
            return self.encoded_text(what).decode()
        except UnicodeDecodeError:
            raise InputError(f"{what} is not text") from None

    def typed_text(self, what: str) -> str:
        """Read a text that a player or a mod has made. Bytes that are no UTF-8 become replacement characters."""
        return self.encoded_text(what).decode(errors="replace")

    def encoded_text(self, what: str) -> bytes:
        length = 0
        for shift in range(0, 35, 7):
            byte = self.byte(what)
            length |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return self.take(length, what)


def text_bytes(text: str) -> bytes:
    encoded, prefix = text.encode(), bytearray()
    length = len(encoded)
    while length >= 0x80:
        prefix.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*prefix, length]) + encoded
