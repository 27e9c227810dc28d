"""What is said beside a file of pins, and the pins of a map in words."""

from collections.abc import Iterable, Iterator

from worldgen.base.names import counted
from worldgen.questions.answer import Answer
from worldgen.questions.pins import Pins
from worldgen.text.blocks import Block, Heading


def advice_on_mods(pinnacle_files: Iterable[str] = ()) -> Iterator[str]:
    """Yield what a player should know before taking waypoints, or some files for Pinnacle, into the game."""
    yield "only a mod can take pins into the game, and loading mods pauses achievements"
    for name in pinnacle_files:
        yield (
            f"put {name} into the game's folder Pinnacle{', under a name without spaces' * (' ' in name)}, and type "
            f"'pinnacle-importpins-binary {name.replace(' ', '')}' in the console, once. The pins stay on your map, "
            "and a cartography table shares them"
        )


def describe(answer: Answer[object, Pins]) -> Iterator[Block]:
    yield Heading(counted(len(answer.result.pins), "pin"))
