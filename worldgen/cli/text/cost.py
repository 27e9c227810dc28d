"""A cost in words."""

from worldgen.base.names import counted
from worldgen.building.cost import Cost
from worldgen.cli.shared import output
from worldgen.game.tables.costs import station_names


def _weight(weight: float | None) -> str:
    return "unknown" if weight is None else f"{weight:,.1f}".removesuffix(".0")


def stations_text(cost: Cost) -> str:
    """Return the names of the stations that must be in range."""
    return ", ".join(station_names()[station] for station in cost.stations) or "none"


def verdict(cost: Cost) -> str:
    """Return the answer in a sentence."""
    if not cost.priced:
        return "no piece of it has a recipe."
    pieces = counted(cost.priced, "buildable piece" if cost.unpriced else "piece")
    least = "at least " if any(supply.weight is None for supply in cost.supplies) else ""
    stacks = counted(sum(supply.stacks or 1 for supply in cost.supplies), "stack")
    return f"{pieces}, from {least}{stacks} of materials with a weight of {least}{_weight(cost.weight)}."


def say_supplies(cost: Cost) -> None:
    """Print the materials, the stations, and what portals refuse."""
    if not cost.supplies:
        return
    output.say()
    rows = [
        (
            supply.name,
            f"{supply.amount:,}",
            f"{supply.stacks:,}" if supply.stacks else "unknown",
            _weight(supply.weight),
        )
        for supply in cost.supplies
    ]
    output.say_table(("Material", ">Amount", ">Stacks", ">Weight"), rows)
    output.say()
    output.say_wrapped(f"Stations needed: {stations_text(cost)}")
    refused = [supply for supply in cost.supplies if supply.through_portals is False]
    unknown = [supply.name for supply in cost.supplies if supply.through_portals is None]
    if refused:
        listed, weight = ", ".join(f"{s.amount:,} {s.name}" for s in refused), sum(s.weight or 0 for s in refused)
        output.say_wrapped(f"Cannot go through a portal: {listed} (weight {_weight(weight)})")
    if unknown:
        output.say_wrapped(f"Not known to go through a portal: {', '.join(unknown)}")
    if not (refused or unknown):
        output.say("All of it can go through a portal.")
