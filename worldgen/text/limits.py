"""`limits` in words."""

from collections.abc import Iterator

from worldgen.building.fall_causes import MATERIAL_WORDS
from worldgen.building.material_limits import Span
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.questions.limits import Limits
from worldgen.text.blocks import Block, Note, Table


def _cells(span: Span) -> tuple[str, str]:
    return f"{span.metres:g} m", f"{span.count} × {span.name}"


def describe(answer: Answer[object, Limits]) -> Iterator[Block]:
    rows = [
        (MATERIAL_WORDS.get(row.material, row.material), *_cells(row.stack), *_cells(row.overhang))
        for row in answer.result.materials
    ]
    yield Table(("Material", ">Height", "Stacked pieces", ">Overhang", "Pieces in a row"), rows)
    yield Note(f"Computed by the rules of Valheim {GAME_VERSION}. Each length includes the piece on the ground.")
    yield Note("The heights of wood, stone and iron agree with those measured in play.")
