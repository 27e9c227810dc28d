"""What an answer about a building leaves out."""

from collections.abc import Sequence

from worldgen.base.names import counted, fold, quote, suggestion
from worldgen.building.model import Building, Unmodelled, hints_of
from worldgen.cli.shared import output
from worldgen.game.tables.pieces import UNKNOWN_NAME, piece_types

_MOST_NAMED, _MOST_SUGGESTED = 200, 3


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
    for row in by_reason.get(UNKNOWN_NAME, [])[:_MOST_SUGGESTED]:
        alike = [prefab for prefab in piece_types() if fold(prefab) == fold(row.prefab)]
        if close := suggestion(row.prefab, alike or piece_types()):
            output.say_wrapped(f"  Unknown {quote(row.prefab)}{close}")


def say_unmodelled(rows: Sequence[Unmodelled]) -> None:
    """Name all that support or fire cannot be followed through."""
    say_left_out("Not modelled, or not fully", rows)
