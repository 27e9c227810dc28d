"""`outlines` in words."""

from collections.abc import Iterator

from worldgen.base.names import counted
from worldgen.questions.answer import Answer
from worldgen.questions.outlines import Outlines
from worldgen.text.blocks import Block, Paragraph


def describe(answer: Answer[object, Outlines]) -> Iterator[Block]:
    """Count the outlines, which only a map can show."""
    yield Paragraph(f"{counted(len(answer.result.sectors), 'outline')} of areas with variants.")
