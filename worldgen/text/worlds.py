"""`worlds` in words."""

from collections.abc import Iterator
from pathlib import Path

from worldgen.questions.answer import Answer
from worldgen.questions.requests.seeds import WorldsRequest
from worldgen.questions.worlds import WorldList
from worldgen.text.blocks import Block, Heading, Hint, Table


def describe(answer: Answer[WorldsRequest, WorldList]) -> Iterator[Block]:
    """No cell is broken into lines, so that each can be pasted."""
    rows = [
        (it.name, it.seed.text, str(it.seed.value), str(it.seed.worldgen_version), str(Path(it.path or "").parent))
        for it in answer.result.worlds
    ]
    if rows:
        yield Table(("World", "Seed", ">Integer", ">World-gen", "Folder"), rows, wrapping=())
    else:
        yield Heading(f"No worlds found in {answer.request.save_dir or 'the usual folders of the game and Steam'}.")
        yield Hint("" if answer.request.save_dir else "To look in another folder, add --save-dir DIR.")
