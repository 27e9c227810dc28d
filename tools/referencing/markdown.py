"""The little Markdown that the reference needs."""

import re
from collections.abc import Iterable, Sequence


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows)
    return "\n".join([f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *lines])


def code_list(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def with_flags_as_code(text: str) -> str:
    """Return a help text in which each option, such as --seed, is set as code."""
    return re.sub(r"`[^`]*`|(?<![\w-])(--?[a-z][a-z-]*)", lambda found: f"`{found[1]}`" if found[1] else found[0], text)
