"""`new` in words."""

from collections.abc import Iterator

from msgspec import structs

from worldgen.game.modifiers import star_modifiers_text
from worldgen.questions.answer import Answer
from worldgen.questions.new import NewWorld
from worldgen.text.blocks import Block, Heading, Note, Paragraph

_UNTRIED = "The file follows published descriptions of the 1.0 format and has not been tried in the game."


def with_sentences(answer: Answer[object, NewWorld]) -> NewWorld:
    return structs.replace(answer.result, note=_UNTRIED)


def describe(answer: Answer[object, NewWorld]) -> Iterator[Block]:
    world = answer.result
    yield Heading(f'Wrote {world.path}, with the seed "{world.seed_text}"')
    if world.keys:
        hazards = "on" if world.fire_hazards else "off"
        yield Paragraph(f"Modifiers: {star_modifiers_text(world.settings)}, fire hazards {hazards}.")
    option = f'-world "{world.path.name}"'
    yield Paragraph(f"With that folder in the server's worlds_local, start the server with {option}.")
    yield Note(world.note)
    yield Note("A server that cannot read a world makes a random one. Check the seed with the console's printseeds.")
