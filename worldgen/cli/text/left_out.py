"""What an answer about a building leaves out."""

from collections.abc import Sequence

from worldgen.base.names import counted
from worldgen.building.model import Building, Unmodelled, hints_of
from worldgen.cli.shared import output

_MOST_NAMED = 200


def say_by_chance(building: Building) -> None:
    """Say so if the file places some pieces only by chance."""
    if by_chance := hints_of(building).by_chance:
        output.say(f"Pieces that the file places only by chance ({by_chance:,}) count as placed.")


def say_left_out(title: str, rows: Sequence[Unmodelled]) -> None:
    """Name all that an answer leaves out."""
    by_reason: dict[str, list[Unmodelled]] = {}
    for row in rows:
        by_reason.setdefault(row.reason, []).append(row)
    if rows:
        output.say()
        output.say(f"{title}: {counted(sum(row.count for row in rows), 'piece')}")
    for reason, group in by_reason.items():
        listed = group[:_MOST_NAMED]
        named = ", ".join(row.prefab[:80] + (f" ×{row.count:,}" if row.count > 1 else "") for row in listed)
        more = " and more, which --json lists" if len(group) > len(listed) else ""
        output.say_wrapped(f"- {reason}: {named}{more}")


def say_unmodelled(rows: Sequence[Unmodelled]) -> None:
    """Name all that support or fire cannot be followed through."""
    say_left_out("Not modelled, or not fully", rows)
