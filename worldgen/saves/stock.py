"""What some containers hold together."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from worldgen.base.names import counted
from worldgen.base.warning_log import warn
from worldgen.game.tables.items import item_name
from worldgen.saves.player_objects import Container

_MAX_NAMED = 5


@dataclass(frozen=True)
class Stock:
    """The sum over some containers. Amounts are by prefab, the largest first."""

    containers: int  # How many containers hold any of the items that were asked for.
    totals: dict[str, int]  # Over all those containers, whatever the limit.
    unread: int  # How many containers cannot be read. What they hold is in no total.
    similar: dict[str, int]  # The totals of other items whose names have the words that were asked for.


def amounts_text(items: dict[str, int]) -> str:
    """Return some items with their amounts, the largest first."""
    return ", ".join([f"{items[it]:,} {item_name(it)}" for it in sorted(items, key=items.__getitem__, reverse=True)])


def contents_text(container: Container, wanted: Collection[str] | None = None) -> str:
    """Return what a container holds of some prefabs, or of all."""
    if container.items is None:
        return "contents unreadable"
    items = container.items if wanted is None else {it: n for it, n in container.items.items() if it in wanted}
    return amounts_text(items) or "empty"


def holds_any(container: Container, wanted: Collection[str]) -> bool:
    return any(prefab in wanted for prefab in container.items or ())


def warn_of_unread(containers: Sequence[Container]) -> int:
    """Say which inventories cannot be read, and return how many they are."""
    if unread := [it for it in containers if it.items is None]:
        places = "; ".join(f"{it.name} at {it.x:.0f} {it.z:.0f}" for it in unread[:_MAX_NAMED])
        more = "; and more" * (len(unread) > _MAX_NAMED)
        warn(f"what is in {counted(len(unread), 'container')} cannot be read, and is not counted: {places}{more}")
    return len(unread)


def stock_of(
    containers: Sequence[Container], wanted: Collection[str] | None = None, similar: Collection[str] = ()
) -> Stock:
    """Add up all items, or only the `wanted` prefabs."""
    totals = Counter[str]()
    for container in containers:
        for prefab, amount in (container.items or {}).items():
            totals[prefab] += amount
    ranked = sorted(totals.items(), key=lambda row: (-row[1], row[0]))
    return Stock(
        containers=len(containers) if wanted is None else sum(holds_any(it, wanted) for it in containers),
        totals={prefab: amount for prefab, amount in ranked if wanted is None or prefab in wanted},
        unread=warn_of_unread(containers),
        similar={prefab: amount for prefab, amount in ranked if prefab in similar and prefab not in (wanted or ())},
    )
