"""`outlines` in words."""

from collections.abc import Iterator

from msgspec import structs

from worldgen.base.names import counted
from worldgen.questions.answer import Answer
from worldgen.questions.outlines import Outlines
from worldgen.text import words
from worldgen.text.blocks import Block, Paragraph


def with_sentences(answer: Answer[object, Outlines]) -> Outlines:
    labelled = (
        structs.replace(outline, star_label="★ {} · ★★ {}".format(*map(words.odds, outline.star_odds[1:])))
        for outline in answer.result.sectors
    )
    return Outlines(tuple(labelled))


def describe(answer: Answer[object, Outlines]) -> Iterator[Block]:
    """Count the outlines, which only a map can show."""
    yield Paragraph(f"{counted(len(answer.result.sectors), 'outline')} of areas with variants.")
