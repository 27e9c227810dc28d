"""`cost` in words."""

from collections.abc import Iterable, Iterator

from worldgen.base.names import counted
from worldgen.building.cost import Cost, Supply
from worldgen.game.tables.pieces import station_names
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.questions.cost import CostResult
from worldgen.text.blocks import Block, Note, Paragraph, Table
from worldgen.text.building import describe_counts, describe_left_out, headline


def _figure(value: float | None) -> str:
    return "unknown" if value is None else f"{value:,.1f}".removesuffix(".0")


def amounts(supplies: Iterable[Supply]) -> str:
    return ", ".join(f"{supply.amount:,} {supply.name}" for supply in supplies)


def stations_needed(cost: Cost) -> str:
    return f"Stations needed: {', '.join(station_names()[station] for station in cost.stations) or 'none'}."


def _verdict(cost: Cost) -> str:
    if not cost.priced:
        return "none of its pieces has a recipe."
    pieces = counted(cost.priced, "buildable piece" if cost.unpriced else "piece")
    least = "at least " if any(supply.weight is None for supply in cost.supplies) else ""
    stacks = counted(sum(supply.stacks or 1 for supply in cost.supplies), "stack")
    verdict = f"{pieces}. The materials fill {least}{stacks} and weigh {least}{_figure(cost.weight)}."
    unpriced = sum(row.count for row in cost.unpriced)
    return f"{verdict} That leaves out {counted(unpriced, 'piece')}." if unpriced else verdict


def describe(answer: Answer[object, CostResult]) -> Iterator[Block]:
    building, cost = answer.result.building, answer.result.cost
    yield headline(building, _verdict(cost))
    yield from describe_counts(building)
    if cost.supplies:
        rows = [(it.name, f"{it.amount:,}", _figure(it.stacks), _figure(it.weight)) for it in cost.supplies]
        yield Table(("Material", ">Amount", ">Stacks", ">Weight"), rows)
        yield Paragraph(stations_needed(cost))
        if refused := [supply for supply in cost.supplies if supply.through_portals is False]:
            weight = _figure(sum(supply.weight or 0 for supply in refused))
            yield Paragraph(f"Cannot go through a portal: {amounts(refused)} (weight {weight}).")
        if unknown := [supply.name for supply in cost.supplies if supply.through_portals is None]:
            yield Paragraph(f"It is not known whether portals take {', '.join(unknown)}.")
        if not (refused or unknown):
            yield Paragraph("All of it can go through a portal.")
    yield from describe_left_out(cost.unpriced, "Not priced")
    yield Note(f"Exact by the recipes of Valheim {GAME_VERSION}. Fuel and the contents of chests are not counted.")
