"""The names that only a played world gives a meaning: a portal's tag, a pin's name, and what a container holds."""

import re
from collections.abc import Iterable

from worldgen.base.names import normalised

CHESTS, PINS = "chests", "pins"
CONTAINER_KINDS = (CHESTS, "tombstones", "boats", "carts")
TAG_PREFIX, PIN_PREFIX = "portal:", "pin:"  # They tell a tag or a pin from any other thing of that name.


def split_holding(typed: str) -> tuple[str, tuple[str, ...]]:
    """Return the parts of a text such as `chests holding iron or tin`. Any other text has no items."""
    if found := re.fullmatch(r"(?is)(\w+)\s+(?:holding|containing|with)\s+(\S.*)", typed.strip()):
        return found[1], tuple(re.split(r"(?i)\sor\s", " ".join(found[2].split())))
    return typed, ()


def with_holding(kind: str, items: Iterable[str]) -> str:
    """Return the name of the containers of a kind that hold any of some items."""
    return f"{kind} holding {' or '.join(items)}"


def split_prefix(typed: str) -> tuple[str, str]:
    """Return `TAG_PREFIX` or `PIN_PREFIX` if a text begins with one, and the rest of the text."""
    if found := re.fullmatch(r"(?is)(portal|pin)\s*:(.*)", typed.lstrip()):
        return f"{found[1].lower()}:", found[2]
    return "", typed


def _comparable(text: str) -> str:
    """Commas part the names in a list, so a name that has one is typed without it."""
    return normalised(text.replace(",", "")) or text.strip()


def names_meant(typed: str, known: Iterable[str]) -> list[str]:
    """Return the tags or pins that a text means, among some names that have their prefixes.

    The game tells `Home` from `home`, so the very text comes before another spelling. Tags come before pins.
    """
    (prefix, text), parts = split_prefix(typed), [split_prefix(name) for name in known]
    alike = [part for part in parts if prefix in ("", part[0]) and _comparable(part[1]) == _comparable(text)]
    meant = [part for part in alike if part[1] == text.strip()] or alike
    return ["".join(part) for part in [part for part in meant if part[0] == TAG_PREFIX] or meant]
