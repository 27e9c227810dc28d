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


def _shortfall(cost: Cost, *, is_built: bool) -> str:
    missing, again = cost.missing or {}, " to build it again" * is_built
    lacking = ", ".join(f"{missing[it.prefab]:,} {it.name}" for it in cost.supplies if it.prefab in missing)
    if not lacking:
        return f"Your chests hold all that is needed{again}."
    return f"Still missing from your chests{again}{', at most' * bool(cost.unread)}: {lacking}."


def describe(answer: Answer[object, CostResult]) -> Iterator[Block]:
    building, cost = answer.result.building, answer.result.cost
    yield headline(building, _verdict(cost))
    yield from describe_counts(building)
    if cost.supplies and cost.stored is not None:
        yield Paragraph(_shortfall(cost, is_built=bool(building.hints.saved)))
    if cost.supplies:
        rows = [[it.name, f"{it.amount:,}", _figure(it.stacks), _figure(it.weight)] for it in cost.supplies]
        headings = ["Material", ">Amount", ">Stacks", ">Weight"]
        if cost.stored is not None:
            headings += [">Stored", ">Missing"]
            for row, it in zip(rows, cost.supplies, strict=True):
                row += [f"{cost.stored[it.prefab]:,}", f"{(cost.missing or {}).get(it.prefab, 0):,}"]
        yield Table(headings, rows)
        yield Paragraph(stations_needed(cost))
        if refused := [supply for supply in cost.supplies if supply.through_portals is False]:
            weight = _figure(sum(supply.weight or 0 for supply in refused))
            yield Paragraph(f"Cannot go through a portal: {amounts(refused)} (weight {weight}).")
        if unknown := [supply.name for supply in cost.supplies if supply.through_portals is None]:
            yield Paragraph(f"It is not known whether portals take {', '.join(unknown)}.")
        if not (refused or unknown):
            yield Paragraph("All of it can go through a portal.")
    yield from describe_left_out(cost.unpriced, "Not priced")
    yield Note(f"Exact by the recipes of Valheim {GAME_VERSION}. Fuel and the contents of its chests are not priced.")
    if cost.stored is not None:
        yield Note("Stored is what the save has in all chests, boats and carts. What players carry is not in it.")
