"""What an answer in words is made of. The terminal and the page each have one renderer for these."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct


class _Block(Struct, frozen=True, tag=str.lower):
    """In JSON, `type` is the class's name in lower case."""


class Heading(_Block, frozen=True):
    """The answer in a line, or the title of what follows."""

    text: str


class Paragraph(_Block, frozen=True):
    """Some sentences of the answer."""

    text: str


class Note(_Block, frozen=True):
    """How to read the answer, or how far to trust it."""

    text: str


class Hint(_Block, frozen=True):
    """What the user could do next, in the terms of each front end. An empty wording is not shown."""

    command: str
    page: str = ""


class Bullets(_Block, frozen=True):
    """A list of short statements."""

    items: Sequence[str]


class Facts(_Block, frozen=True):
    """Texts with their labels. A text with an empty label belongs to the label before it."""

    rows: Sequence[tuple[str, str]]


class Table(_Block, frozen=True):
    """A heading that starts with `>` is that of a column of numbers.

    If the table is too wide, the `wrapping` columns are broken into lines, or by default any that holds words.
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    wrapping: Sequence[str] | None = None


Block: TypeAlias = Heading | Paragraph | Note | Hint | Bullets | Facts | Table


def listed(label: str, names: Iterable[str]) -> list[tuple[str, str]]:
    """Return the row of `Facts` that lists some names without repeats, or no row if there are none."""
    unique = list(dict.fromkeys(names))
    return [(label, ", ".join(unique))] if unique else []


def for_page(blocks: Iterable[Block]) -> list[Block]:
    """Return some blocks with each hint as a note in the page's terms."""
    return [Note(it.page) if isinstance(it, Hint) else it for it in blocks if not isinstance(it, Hint) or it.page]
