"""Files of pins, read and written: waypoint lines, the file of the mod Pinnacle, and the page's own.

Sources: the manual of DoomMachine/Valheim-TomTom-and-Wayfinder 1.5.2, and Pinnacle 1.16.0 in redseiko/ComfyMods.
"""

import os
import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import TypeAlias

import msgspec

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_GIVEN_PINS, MAX_PIN_FILE_BYTES, MAX_PIN_NAME
from worldgen.base.names import printable, short_repr
from worldgen.game.binary import BinaryReader, text_bytes
from worldgen.game.coordinates import checked_point
from worldgen.game.pins import DEFAULT_ICON, ICONS, UNNAMED, WRITTEN_ICONS, Pin, translated
from worldgen.game.positions import Position, parse_metres, parse_position

Pins: TypeAlias = Iterable[Pin] | files.PathLike | None  # Some pins, or a file of them.

PINNACLE_SUFFIX = ".pins"
PINNACLE_PREFIX = "wg "  # The mod takes no pin back, so ours must be easy to tell apart.
_PAGE_FORMAT = 1
_LINE_FORM = "write each as Name: X, Z"
_FIGURE = r"[-+−]?[0-9][0-9.,]*"
_DATE = r"\b([0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{4})( [0-9:]{4,8})?\b"
_HEIGHTS_M = -100, 600  # Of any ground.
_ICON_NUMBERS = {icon: number for number, icon in WRITTEN_ICONS.items()}


class _PageFormat(msgspec.Struct):
    format: int


class _PageFile(_PageFormat):
    pins: list[Pin]


def checked_pins(pins: Iterable[Pin]) -> tuple[Pin, ...]:
    """Return the pins that a user gives, or refuse them."""
    checked = []
    for pin in pins:
        if not (isinstance(pin, Pin) and isinstance(pin.name, str)):
            raise InputError(f"a pin is a Pin with a name, x and z, not {short_repr(pin)}")
        if len(pin.name) > MAX_PIN_NAME:
            raise InputError(f"the name {short_repr(pin.name)} is longer than the limit of {MAX_PIN_NAME} characters")
        icon = pin.icon if pin.icon in ICONS.values() else DEFAULT_ICON
        checked.append(Pin(pin.name, *checked_point(pin.x, pin.z), icon, bool(pin.crossed_out)))
        if len(checked) > MAX_GIVEN_PINS:
            raise InputError(f"there are more pins than the limit of {MAX_GIVEN_PINS:,}")
    return tuple(checked)


def _position(text: str) -> Position | None:
    """A third number is the height. The game's console has the height in the middle, so that is never guessed."""
    if (dotted := re.findall(r"[0-9]+\.[0-9]+", text)) and all(re.fullmatch(r"[1-9]0?\.[0-9]{3}", it) for it in dotted):
        raise InputError(f"{short_repr(dotted[0])} could mean thousands or decimals; write whole metres")
    figures = re.split(r" *, +| *; *|\s+", text)
    if len(figures) != 3 or not all(re.fullmatch(_FIGURE, figure) for figure in figures):
        return parse_position(text)
    x, z, height = (parse_metres(figure.replace("−", "-")) for figure in figures)
    if _HEIGHTS_M[0] < z < _HEIGHTS_M[1] or not _HEIGHTS_M[0] < height < _HEIGHTS_M[1]:
        raise InputError(f"it is unclear which of {short_repr(text)} is the height; leave the height out")
    return x, z


def _unquoted(line: str) -> str:
    """A spreadsheet quotes a cell that has a comma, and ends a row with its empty cells."""
    line = line.strip().strip("\ufeff\u200b").rstrip(",;\t ")
    return line[1:-1].replace('""', '"').strip() if re.fullmatch(r'"([^"]|"")*"', line) else line


def _pin_on(line: str, *, may_be_title: bool) -> Pin | None:
    if not line or re.match(r"#(?![0-9])", line):
        return None
    if may_be_title and not re.search(r"[0-9][^0-9]+[0-9]|:.*[0-9]", re.sub(_DATE, "", line)):
        return None
    name, _, place = re.sub(r"(?<=[0-9)])\s+#[^:]*$", "", line).rpartition(":")
    if re.search(rf":\s*{_FIGURE}[\s,;]+{_FIGURE}", name):
        raise InputError(f"{short_repr(line)} has two pins; give each a line of its own")
    if position := _position(place.strip()):
        return Pin(_unquoted(name), *position)
    raise InputError(f"{short_repr(line)} is no pin; {_LINE_FORM}")


def _pins_on_lines(text: str) -> Iterator[Pin]:
    has_pins = False
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if len(line) > 5 * MAX_PIN_NAME:
                raise InputError(f"it is too long for a pin; {_LINE_FORM}")
            pin = _pin_on(_unquoted(line), may_be_title=not has_pins)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        if pin:
            has_pins = True
            yield pin
    if not has_pins:
        raise InputError(f"it has no pins; {_LINE_FORM}")


def _pins_of_pinnacle(content: bytes) -> Iterator[Pin]:
    reader = BinaryReader(content)
    for _ in range(reader.count("the pins", 27)):
        name, [(x, _, z, icon, crossed_out, _)] = reader.typed_text("a pin"), reader.rows(1, "3fi?q", "a pin")
        reader.encoded_text("a pin")  # Its author's account.
        yield Pin(translated(name.removeprefix(PINNACLE_PREFIX)), x, z, ICONS.get(icon, DEFAULT_ICON), crossed_out)
    reader.finish()


def _pins_of_page(text: str) -> list[Pin]:
    try:
        if (number := msgspec.json.decode(text, type=_PageFormat).format) != _PAGE_FORMAT:
            raise InputError(f"it has the format {number}, which needs a newer worldgen")
        return msgspec.json.decode(text, type=_PageFile).pins
    except (msgspec.DecodeError, RecursionError):
        raise InputError("it is damaged, or is not what the page exports") from None


def pins_in(content: bytes, file_name: str) -> tuple[Pin, ...]:
    """Return the pins of a file. Its suffix says which kind it is."""
    suffix = PurePath(file_name).suffix.lower()
    text = "" if suffix == PINNACLE_SUFFIX else files.text_of(content, file_name)
    try:
        if suffix == PINNACLE_SUFFIX:
            return checked_pins(_pins_of_pinnacle(content))
        return checked_pins(_pins_of_page(text) if suffix == ".json" else _pins_on_lines(text))
    except InputError as error:
        raise InputError(f"cannot read {file_name}: {error}") from None


def read_pins(path: files.PathLike) -> tuple[Pin, ...]:
    """Return the pins in a file of `Name: X, Z` lines, in Pinnacle's `.pins` file, or in the page's `.json` export."""
    files.refuse_archive(path)
    return pins_in(files.read_bytes(path, MAX_PIN_FILE_BYTES), str(Path(path)))


def given_pins(pins: Pins) -> tuple[Pin, ...]:
    """Return the pins that a Python caller gives."""
    if pins is None:
        return ()
    if isinstance(pins, str | os.PathLike):
        return read_pins(pins)
    return checked_pins(pins if isinstance(pins, Iterable) else [pins])


def waypoint_lines(pins: Iterable[Pin]) -> str:
    """Return some pins as lines of `Name: X, Z`. A name loses what would end it, or begin a comment."""
    lines = (f"{re.sub(r'[:#,]', ' ', pin.name).strip() or UNNAMED}: {round(pin.x)}, {round(pin.z)}" for pin in pins)
    return "".join(f"{printable(line)}\n" for line in lines)


def pinnacle_file(pins: Sequence[Pin]) -> bytes:
    """Return some pins as the file that Pinnacle imports. They belong to the player who imports them."""

    def packed(pin: Pin) -> bytes:
        icon = _ICON_NUMBERS.get(pin.icon, _ICON_NUMBERS[DEFAULT_ICON])
        fields = struct.pack("<3fi?q", pin.x, 0, pin.z, icon, pin.crossed_out, 0)
        return text_bytes(PINNACLE_PREFIX + printable(pin.name)) + fields + text_bytes("")

    return struct.pack("<i", len(pins)) + b"".join(map(packed, pins))
