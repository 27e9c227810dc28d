"""Support in the words that the command and the page share."""

from typing import TYPE_CHECKING

from worldgen.base.names import counted
from worldgen.building.stability import Stability, falls_text, most_falling, resting_text, sunk_text
from worldgen.game.version import GAME_VERSION
from worldgen.reports.cost_words import stations_text

if TYPE_CHECKING:
    from worldgen.building.cost import Cost
    from worldgen.building.repair.repair import Repair

STANDS_IN_SAVE = (
    "What falls here does stand in the save. The game may not have checked it yet, or something of unknown "
    "shape may hold it."
)
_OTHERWISE = {
    "before_removal": "Before the removal, {count} fell.",
    "as_saved": "A mod has marked pieces, such as indestructible ones. With those marks{option}, {count} would fall.",
    "built_normally": "Built normally, without a mod's marks, {count} would fall.",
    "if_unmodelled_hold": "If the pieces of unknown material hold like rock, {count} would fall.",
}


def other_cases(result: Stability, *, on_page: bool = False) -> list[str]:
    """Return the outcomes that the verdict does not give, each with the option or the control that shows it."""
    lines = [
        _OTHERWISE[case].format(count=f"{count:,}" if count else "none", option="" if on_page else " (--as-saved)")
        for case, count in result.falling_otherwise.items()
        if case in _OTHERWISE and (count != result.falling or case == "before_removal")
    ]
    if result.falling_otherwise.get("on_its_foot", result.falling) != result.falling:
        control = f"{'set the ground to' if on_page else 'use --ground'} {result.structure.footing.foot_m:.9g}"
        lines.append(f"It is shown sunk in. To see it on its lowest point, {control}.")
    return lines


def rules_text(result: Stability) -> str:
    """Return by which rules an answer was computed."""
    old = ", but with distances as before the Ashlands, like the save's" * result.building.hints.before_ashlands
    return f"Computed by the rules of Valheim {GAME_VERSION}{old}. Round and carved pieces count as boxes."


def repair_verdict(repair: "Repair") -> str:
    """Return what a repair achieved."""
    after, added = repair.after, counted(len(repair.added), "added piece")
    if not repair.added:
        return (
            f"{after.verdict} {'No support that fits would help' if most_falling(after) else 'Nothing needs adding'}."
        )
    fell, footing = most_falling(repair.before), after.structure.footing
    without = f"Without, {'up to ' * (fell > max(repair.before.falling, 1))}{fell:,} would fall."
    if after.stands:
        both = f", both {resting_text(footing)} and {sunk_text(footing)}" * ("on_its_foot" in after.falling_otherwise)
        return f"It stands with {added}{both}. {without}"
    if after.structure.on_its_foot or most_falling(after) != after.falling or after.building.hints.skipped:
        return f"{after.verdict} That is with {added}. {without}"
    return f"With {added}, {falls_text(after.falling).replace(' ', ' still ')}, of the {fell:,} that fell before."


def additions_cost_text(cost: "Cost") -> str:
    """Return what the added pieces cost."""
    supplies = ", ".join(f"{supply.amount:,} {supply.name}" for supply in cost.supplies)
    return f"Cost: {supplies}. Stations needed: {stations_text(cost)}."
