"""`find` in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from worldgen.base.limits import MAX_FOUND, MAX_PLACES
from worldgen.base.names import counted
from worldgen.game.catalogue import CREATURE, PIN, SAVED, SITE, try_resolve_name
from worldgen.game.player_names import CHESTS, split_holding
from worldgen.game.tables.prefabs import UNKNOWN_PREFIX
from worldgen.planner.find import Findings, Found
from worldgen.questions.answer import Answer
from worldgen.questions.requests.plans import FindRequest
from worldgen.saves.stock import Stock, amounts_text
from worldgen.text import words
from worldgen.text.accuracy import accuracy_notes, with_text
from worldgen.text.blocks import Block, Heading, Hint, Note, Paragraph, Table

_Findings = TypeVar("_Findings", bound=Findings)
_MAX_IN_VERDICT = 3


def with_sentences(answer: Answer[object, _Findings]) -> _Findings:
    return replace(answer.result, accuracy=tuple(map(with_text, answer.result.accuracy)))


def _row(thing: Found) -> tuple[str, ...]:
    variants = ", ".join(name for name in thing.variants if name != thing.name)
    return (
        words.shortened(thing.name),
        words.metres(thing.distance_m),
        thing.direction or "here",
        words.position((thing.x, thing.z)),
        words.reach(thing),
        thing.certainty,
        "; ".join(filter(None, [thing.note, thing.contents, variants])),
    )


def _stock_verdict(stock: Stock, holding: Sequence[str]) -> str:
    containers, least = counted(stock.containers, "container"), "At least " * bool(stock.unread)
    if not holding:
        return f"{containers} with {least.lower()}{counted(len(stock.totals), 'kind')} of item"
    if not stock.totals:
        return f"No {' or '.join(holding)} in any container{' that can be read' * bool(stock.unread)}"
    if len(stock.totals) <= _MAX_IN_VERDICT:
        return f"{least}{amounts_text(stock.totals)} in {containers}"
    return f"{least}{sum(stock.totals.values()):,} items of {len(stock.totals):,} kinds in {containers}"


def _describe_stock(answer: Answer[FindRequest, Findings], stock: Stock, origin: str) -> Iterator[Block]:
    request, found = answer.request, answer.result.found
    holding = [item for name in request.names for item in split_holding(name)[1]] + list(request.holding)
    within = "" if request.within_m is None else f" within {request.within_m:,g} m of {origin}"
    yield Heading(_stock_verdict(stock, holding) + within)
    if rows := [(*_row(thing)[:4], "; ".join(filter(None, [thing.note, thing.contents]))) for thing in found]:
        yield Table(("Container", ">Distance", "Direction", ">x z", "Holds"), rows, wrapping=("Holds",))
    if stock.totals and len(stock.totals) > (_MAX_IN_VERDICT if holding else 0) and stock.containers > 1:
        yield Paragraph(f"In all: {amounts_text(stock.totals)}.")
    if stock.similar:
        yield Paragraph(f"Of a like name: {amounts_text(stock.similar)}.")
    if len(found) < stock.containers:
        yield Note(f"The list ends after {len(found):,}. The totals are those of all.")
    if any(prefab.startswith(UNKNOWN_PREFIX) for prefab in stock.totals):
        yield Note("The save has only a number for each item. One that worldgen cannot name is a mod's, or new in 1.0.")
    distances = f"Distances are from {origin}. " * bool(found)
    yield Note(f"{distances}The contents are as saved. Loot chests and what players carry are left out.")


def _describe_pins(found: Sequence[Found], origin: str) -> Iterator[Block]:
    rows = [(*_row(thing)[:5], thing.note or "") for thing in found]
    yield Heading(f"The pins nearest to {origin}")
    yield Table(("Pin", ">Distance", "Direction", ">x z", "Reach", "Icon"), rows, wrapping=("Pin",))
    yield Note(f"Distances and reach are from {origin}. A pin lies where a player has put it.")


def describe(answer: Answer[FindRequest, Findings]) -> Iterator[Block]:
    request, found = answer.request, answer.result.found
    origin, explored = words.origin(request.origin, answer.result.origin), bool(answer.header.fog)
    asks_for_items = bool(request.holding) or any(split_holding(name)[1] for name in request.names)
    asks_for_chests = any(try_resolve_name(name, [SAVED]) == (SAVED, CHESTS) for name in request.names)
    if (stock := answer.result.stock) and (asks_for_items or (asks_for_chests and found)):
        yield from _describe_stock(answer, stock, origin)
        return
    if found and all(thing.kind == PIN for thing in found):
        yield from _describe_pins(found, origin)
    elif rows := list(map(_row, found)):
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
    if explored and any(thing.kind == PIN for thing in found):
        yield Note("Pins of the tables and the characters that lie under the fog are left out.")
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
