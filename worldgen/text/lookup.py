"""`lookup` in words."""

from collections.abc import Iterator

from worldgen.questions.answer import Answer
from worldgen.questions.lookup import Lookup
from worldgen.text import words
from worldgen.text.blocks import Block, Paragraph


def describe(answer: Answer[object, Lookup]) -> Iterator[Block]:
    lookup = answer.result
    yield Paragraph(words.labelled_position(*lookup.position) if lookup.position else ", ".join(lookup.names))
