"""Matching the names that people type against the names in a table."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable

from worldgen.base.errors import InputError

_LONGEST_QUOTE = 60
_JOINERS = "\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080)))  # The last spell the flags of regions.
_CHANGED_ENDINGS = (r"(ch|sh|[sxz])$", r"\1e"), (r"(?<=ol)f$", "ve"), (r"(?<=[^aeiou])y$", "ie")  # Before the s.
_UNCHANGED_IN_PLURAL = (
    "Asksvin",
    "Cod",
    "Deer",
    "Draugr",
    "Dvergr",
    "fish",
    "Lox",
    "Moose",
    "Odin",
    "s",
    "Salmon",
    "Sunken",
)


@functools.lru_cache(256)  # Reading a table compares the same few names thousands of times.
def normalised(name: str) -> str:
    """Return the form in which names are compared: without case, spaces, `_` and `-`."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFC", name)).casefold()


def short_repr(value: object) -> str:
    """Return a value from the user in a form that is safe and short enough for a one-line message."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def name_tuple(given: Iterable[str] | str, what: str) -> tuple[str, ...]:
    """Return the names that a caller gave as one text, or as several."""
    listed = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for text in listed:
        if not isinstance(text, str):
            raise InputError(f"{'an' if what[0] in 'aeiou' else 'a'} {what}'s name is a text, not {short_repr(text)}")
    return tuple(listed)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as `1 seed` or `1,200 seeds`."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _is_harmless(character: str) -> bool:
    """Wide spaces and joiners are part of what people type, and so are emoji that are newer than this Python."""
    return character.isprintable() or unicodedata.category(character) in ("Zs", "Cn", "Co") or character in _JOINERS


def printable(text: str) -> str:
    """Return text with control and other invisible characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if _is_harmless(c) else c.encode("unicode_escape").decode() for c in text)


def plural(name: str) -> str:
    head, joint, rest = name.partition(" with ")
    if not head.endswith(_UNCHANGED_IN_PLURAL):
        for ending, changed in _CHANGED_ENDINGS:
            head = re.sub(ending, changed, head)
        head += "s"
    return head + joint + rest


def suggestion(typed: str, names: Iterable[str]) -> str:
    """Return what to add to a message about an unknown name: the names close to it, or all of a few."""
    by_normalised, wanted = {normalised(name): name for name in names}, normalised(typed)
    close = [key for key in by_normalised if len(wanted) > 2 and wanted in key][:3]
    close = close or difflib.get_close_matches(wanted[:_LONGEST_QUOTE], by_normalised, n=1, cutoff=0.72)
    if close:
        return f"; did you mean {' or '.join(repr(by_normalised[key]) for key in close)}?"
    return f"; choose from {', '.join(by_normalised.values())}" if 0 < len(by_normalised) <= 12 else ""


def resolve(typed: str, names: Iterable[str], kind: str) -> str:
    """Return the one of `names` that `typed` means, or raise with a suggestion."""
    by_normalised, wanted = {normalised(name): name for name in names}, normalised(typed)
    if wanted not in by_normalised:
        raise InputError(f"unknown {kind} {short_repr(typed)}{suggestion(typed, by_normalised.values())}")
    return by_normalised[wanted]
