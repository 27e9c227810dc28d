"""Support in the words that the command and the page share."""

from typing import TYPE_CHECKING

from worldgen.base.names import counted
from worldgen.reports.cost_words import stations_text

if TYPE_CHECKING:
    from worldgen.building.cost import Cost
    from worldgen.building.repair.mending import Repair

STANDS_IN_SAVE = (
    "What falls here does stand in the save. The game may not have checked it yet, or something of unknown "
    "shape may hold it."
)


def repair_verdict(repair: "Repair") -> str:
    """Return what a repair achieved, in a sentence."""
    before, after, added = repair.before.falling, repair.after.falling, counted(len(repair.added), "added piece")
    if not before and (on_foot := repair.before.falling_otherwise.get("on_its_foot")):
        return (
            f"It stands if it is sunk in as guessed, so nothing is added. On its lowest point, {on_foot:,} would fall."
        )
    if not before:
        return f"{repair.before.verdict} Nothing needs adding, so the copy is unchanged."
    if not repair.added:
        return f"{repair.before.verdict} No support that fits would help, so the copy is unchanged."
    if after:
        return f"With {added}, {after:,} still {'falls' if after == 1 else 'fall'}, of the {before:,} that fell before."
    return f"It stands with {added}. Without, {before:,} would fall."


def additions_cost_text(cost: "Cost") -> str:
    """Return what the added pieces cost."""
    supplies = ", ".join(f"{supply.amount:,} {supply.name}" for supply in cost.supplies)
    return f"Cost: {supplies}. Stations needed: {stations_text(cost)}."
