"""`seed` in words."""

from worldgen.text.blocks import Block


def describe(answer: object) -> list[Block]:
    """The header's line about the seed is the whole answer."""
    return []
