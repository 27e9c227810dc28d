"""A cost in the words that the command and the page share. Runs without numba."""

from worldgen.base.names import counted
from worldgen.building.cost import Cost
from worldgen.building.model import Building
from worldgen.game.tables.costs import station_names


def weight_text(weight: float | None) -> str:
    """Return a weight, which the tables may not know."""
    return "unknown" if weight is None else f"{weight:,.1f}".removesuffix(".0")


def stations_text(cost: Cost) -> str:
    """Return the names of the stations that must be in range."""
    return ", ".join(station_names()[station] for station in cost.stations) or "none"


def cost_verdict(cost: Cost) -> str:
    """Return the answer in a sentence."""
    if not cost.priced:
        return "no piece of it has a recipe."
    pieces = counted(cost.priced, "buildable piece" if cost.unpriced else "piece")
    least = "at least " if any(supply.weight is None for supply in cost.supplies) else ""
    stacks = counted(sum(supply.stacks or 1 for supply in cost.supplies), "stack")
    verdict = f"{pieces}, from {least}{stacks} of materials with a weight of {least}{weight_text(cost.weight)}."
    unpriced = sum(kind.count for kind in cost.unpriced)
    return f"{verdict} That leaves out {counted(unpriced, 'piece')}." if unpriced else verdict


def count_notes(building: Building) -> list[str]:
    """Return why a base has more pieces than the list of bases says, or a file fewer when it is placed."""
    saved, total, notes = building.hints.saved, len(building.pieces), []
    if saved and (ruins := len(saved.ruin_lines)):
        notes.append(
            f"Of its {total:,} pieces, players built {total - ruins:,}. The rest are a ruin that it is built onto."
        )
    if by_chance := sum(piece.chance < 1 for piece in building.pieces):
        notes.append(f"Pieces that the file places only by chance ({by_chance:,}) count as placed.")
    return notes


def supply_rows(cost: Cost) -> list[tuple[str, str, str, str]]:
    """Return each material with its amount, stacks and weight."""
    return [
        (own.name, f"{own.amount:,}", f"{own.stacks:,}" if own.stacks else "unknown", weight_text(own.weight))
        for own in cost.supplies
    ]


def hauling_lines(cost: Cost) -> list[str]:
    """Return the stations, and what portals refuse."""
    lines = [f"Stations needed: {stations_text(cost)}"]
    refused = [supply for supply in cost.supplies if supply.through_portals is False]
    unknown = [supply.name for supply in cost.supplies if supply.through_portals is None]
    if refused:
        listed, weight = ", ".join(f"{s.amount:,} {s.name}" for s in refused), sum(s.weight or 0 for s in refused)
        lines.append(f"Cannot go through a portal: {listed} (weight {weight_text(weight)})")
    if unknown:
        lines.append(f"Not known to go through a portal: {', '.join(unknown)}")
    return lines if refused or unknown else [*lines, "All of it can go through a portal."]
