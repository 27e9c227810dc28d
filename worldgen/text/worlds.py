"""`worlds` in words."""

from collections.abc import Iterator
from pathlib import Path

from worldgen.questions.answer import Answer
from worldgen.questions.requests.seeds import WorldsRequest
from worldgen.questions.worlds import WorldList
from worldgen.text.blocks import Block, Bullets, Heading, Hint, Table
from worldgen.text.modifiers import modifiers_text


def describe(answer: Answer[WorldsRequest, WorldList]) -> Iterator[Block]:
    """No cell is broken into lines, so that each can be pasted."""
    worlds = answer.result.worlds
    rows = [
        (
            it.name,
            it.seed.text,
            str(it.seed.value),
            str(it.seed.worldgen_version),
            it.modifiers.preset,
            str(Path(it.path or "").parent),
        )
        for it in worlds
    ]
    if rows:
        yield Table(("World", "Seed", ">Integer", ">World-gen", "Modifiers", "Folder"), rows, wrapping=())
        if changed := [it for it in worlds if modifiers_text(it.modifiers) != it.modifiers.preset]:
            yield Bullets([f"{it.name}: {modifiers_text(it.modifiers)}." for it in changed])
    else:
        yield Heading(f"No worlds found in {answer.request.save_dir or 'the usual folders of the game and Steam'}.")
        yield Hint("" if answer.request.save_dir else "To look in another folder, add --save-dir DIR.")
