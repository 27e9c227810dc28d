"""What a file's name says of its part in a save. Finding, unpacking, dropping and the guard on writing all ask here."""

import enum
import re
import unicodedata
from typing import NamedTuple


class SavePart(enum.Enum):
    """The kinds of file that the game keeps. Each value says what such a file does."""

    RECORD = "holds a world's seed"
    DATA = "holds progress and objects"
    INDEX = "lists objects"
    CHUNK = "holds objects"
    DONE = "marks a save as complete"
    CHARACTER = "holds a character"
    MAP_CACHE = "holds the game's map of a world"
    TERRAIN_MOD = "holds the settings of a terrain mod"


class SaveName(NamedTuple):
    """A name taken apart: `Midgard.db.old` is the stem `Midgard`, the extension `db` and the copy `.old`."""

    part: SavePart
    stem: str
    extension: str  # In lower case.
    copy: str

    @property
    def number(self) -> int | None:
        """The N of `_main.N`, by which 1.0 counts a world's saves."""
        found = re.fullmatch(r"(?i)_main\.([0-9]{1,18})", self.stem)
        return int(found[1]) if found else None


_PARTS = {
    "fwl": SavePart.RECORD,
    "fwl2": SavePart.RECORD,
    "db": SavePart.DATA,
    "db2": SavePart.DATA,
    "chunks": SavePart.INDEX,
    "chunk": SavePart.CHUNK,
    "ok": SavePart.DONE,
    "fch": SavePart.CHARACTER,
    "bettercontinents": SavePart.TERRAIN_MOD,
}
_COPY = r"(?:\.(?:old|new|bak|backup|orig|copy|save|tmp|[0-9])[^.]*){0,3}"
_WITH_EXTENSION = re.compile(rf"(?is)(.+)\.({'|'.join(_PARTS)})({_COPY})")
_MAP_CACHE = re.compile(r"(?is)()(cacheMinimap(?:Meta|Biome|Height|Mask))|(.+)_((?:map|height|forestMask)TexCache)")
_BACKUP_STAMP = re.compile(r"(?i)_backup_((auto|restore|cloud)-)?\d{8}-?\d{6}$")


def save_name(name: str) -> SaveName | None:
    """Return what a file's name means to the game, if anything. macOS leaves a `._` file beside each real one."""
    if name.startswith("._"):
        return None
    if found := _WITH_EXTENSION.fullmatch(name):
        return SaveName(_PARTS[found[2].lower()], found[1], found[2].lower(), found[3])
    if found := _MAP_CACHE.fullmatch(name):
        return SaveName(SavePart.MAP_CACHE, found[3] or "", (found[2] or found[4]).lower(), "")
    return SaveName(SavePart.TERRAIN_MOD, "", name.lower(), "") if name.lower() == "bettercontinents" else None


def part_of(name: str) -> SavePart | None:
    parsed = save_name(name)
    return parsed.part if parsed else None


def is_of_world_folder(name: str) -> bool:
    """Return whether a name is that of a `_main.N` file, which makes its folder a 1.0 world."""
    parsed = save_name(name)
    return parsed is not None and parsed.number is not None


def without_backup_stamp(name: str) -> str:
    """Return a world's name without the `_backup_` and the time that the game adds to a backup's."""
    return _BACKUP_STAMP.sub("", name)


def comparable(name: str) -> str:
    """Return the form in which file names are compared: Windows ignores case, and macOS takes accents apart."""
    return unicodedata.normalize("NFC", name).casefold()
