"""`find` in words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from worldgen.base.limits import MAX_FOUND, MAX_PLACES
from worldgen.game.catalogue import CREATURE, SITE
from worldgen.planner.find import Findings, Found
from worldgen.questions.answer import Answer
from worldgen.questions.requests.plans import FindRequest
from worldgen.text import words
from worldgen.text.accuracy import accuracy_notes, with_text
from worldgen.text.blocks import Block, Heading, Hint, Note, Table

_Findings = TypeVar("_Findings", bound=Findings)


def with_sentences(answer: Answer[object, _Findings]) -> _Findings:
    return replace(answer.result, accuracy=tuple(map(with_text, answer.result.accuracy)))


def _row(thing: Found) -> tuple[str, ...]:
    variants = ", ".join(name for name in thing.variants if name != thing.name)
    return (
        thing.name,
        words.metres(thing.distance_m),
        thing.direction or "here",
        words.position((thing.x, thing.z)),
        words.reach(thing),
        thing.certainty,
        "; ".join(filter(None, [thing.note, variants])),
    )


def describe(answer: Answer[FindRequest, Findings]) -> Iterator[Block]:
    request, found = answer.request, answer.result.found
    origin, explored = words.origin(request.origin, answer.result.origin), bool(answer.header.fog)
    if rows := list(map(_row, found)):
        columns = 7 if any(row[-1] for row in rows) else 6
        headings = "Name", ">Distance", "Direction", ">x z", "Reach", "Certainty", "Notes, variants"
        yield Heading(f"The nearest to {origin}")
        yield Table(headings[:columns], [row[:columns] for row in rows], wrapping=headings[-1:])
        yield Note(f"Distances and reach are from {origin}.")
    if missing := ", ".join(answer.result.missing):
        if request.within_m is None:
            yield Note(f"Not in {'the explored area' if explored else 'this world'}: {missing}.")
        else:
            yield Note(f"None{' explored' * explored} within {request.within_m:,g} m of {origin}: {missing}.")
    yield from words.reach_notes(found)
    yield from accuracy_notes(answer.result.accuracy)
    if any(thing.certainty == "candidate" for thing in found):
        yield words.CANDIDATES_NOTE
    if creatures := sum(thing.kind == CREATURE for thing in found):
        yield Note("A creature's rate is an estimate. It holds if you stand there and kill all that come.")
        yield Hint("`worldgen hunt` ranks the places by their rate.")
    if any(thing.kind == SITE for thing in found):
        yield Note("Base sites are numbered by their score, an estimate from 0 to 100.")
        yield Hint("`worldgen sites` says why.")
    if len(found) != request.limit and creatures >= MAX_PLACES:
        yield Note(f"Of a creature, no more than the nearest {MAX_PLACES} places are listed.")
    if len(found) == MAX_FOUND != request.limit:
        yield Note(f"These are only the nearest {MAX_FOUND:,}, which is the limit.")
