"""`layer` in words."""

from collections.abc import Iterator

from worldgen.questions.answer import Answer
from worldgen.questions.layer import MAX_MARKERS, Layer
from worldgen.questions.requests.plans import LayerRequest
from worldgen.text import words
from worldgen.text.accuracy import accuracy_notes
from worldgen.text.blocks import Block, Note
from worldgen.text.find import with_sentences

__all__ = ["describe", "with_sentences"]

# What a marker says of itself.
CERTAINTIES = {
    "exact": "Exact for this seed.",
    "candidate": words.CANDIDATES_NOTE.text,
    "predicted": "Predicted.",
    "saved": "As the save has it.",
    "given": "A pin of your own.",
}


def describe(answer: Answer[LayerRequest, Layer]) -> Iterator[Block]:
    """Say what the markers leave out, and how far to trust them."""
    if answer.result.is_cut:
        yield Note(f"Of {answer.request.name}, only the {MAX_MARKERS:,} nearest to the middle of the map are marked.")
    yield from accuracy_notes(answer.result.accuracy)
