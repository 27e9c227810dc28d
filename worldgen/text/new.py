"""`new` in words."""

from collections.abc import Iterator

from msgspec import structs

from worldgen.questions.answer import Answer
from worldgen.questions.new import NewWorld
from worldgen.text.blocks import Block, Heading, Note, Paragraph
from worldgen.text.modifiers import modifiers_text

_UNTRIED = "The file follows published descriptions of the 1.0 format and has not been tried in the game."


def with_sentences(answer: Answer[object, NewWorld]) -> NewWorld:
    return structs.replace(answer.result, note=_UNTRIED)


def describe(answer: Answer[object, NewWorld]) -> Iterator[Block]:
    world = answer.result
    yield Heading(f'Wrote {world.path}, with the seed "{world.seed_text}"')
    yield Paragraph(f"Modifiers: {modifiers_text(world.modifiers)}.")
    yield from describe_use(world.path.name)


def describe_use(name: str) -> Iterator[Block]:
    """Say how a server is started on a new world's folder."""
    yield Paragraph(f'''With that folder in the server's worlds_local, start the server with -world "{name}".''')
    yield Note(_UNTRIED)
    yield Note("A server that cannot read a world makes a random one. Check the seed with the console's printseeds.")
