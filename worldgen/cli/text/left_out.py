"""What an answer about a building leaves out."""

from collections.abc import Sequence

from worldgen.base.names import counted, normalised, short_repr, suggestion
from worldgen.building.model import Building, Unmodelled
from worldgen.cli.shared import output
from worldgen.game.tables.pieces import UNKNOWN_NAME, piece_types
from worldgen.reports.cost_words import count_notes

_MAX_NAMED, _MAX_SUGGESTED = 200, 3


def say_count_notes(building: Building) -> None:
    """Say which pieces are counted that a player may not expect."""
    for note in count_notes(building):
        output.print_wrapped(note)


def say_left_out(title: str, rows: Sequence[Unmodelled]) -> None:
    """Name all that an answer leaves out."""
    by_reason: dict[str, list[Unmodelled]] = {}
    for row in rows:
        by_reason.setdefault(row.reason, []).append(row)
    if rows:
        output.print_line()
        output.print_line(f"{title}: {counted(sum(row.count for row in rows), 'piece')}")
    for reason, group in by_reason.items():
        listed = group[:_MAX_NAMED]
        named = ", ".join(row.prefab[:80] + (f" ×{row.count:,}" if row.count > 1 else "") for row in listed)
        more = " and more, which --json lists" if len(group) > len(listed) else ""
        output.print_wrapped(f"- {reason}: {named}{more}")
    for row in by_reason.get(UNKNOWN_NAME, [])[:_MAX_SUGGESTED]:
        alike = [prefab for prefab in piece_types() if normalised(prefab) == normalised(row.prefab)]
        if close := suggestion(row.prefab, alike or piece_types()):
            output.print_wrapped(f"  Unknown {short_repr(row.prefab)}{close}")


def say_unmodelled(rows: Sequence[Unmodelled]) -> None:
    """Name all that support or fire cannot be followed through."""
    say_left_out("Not modelled, or not fully", rows)
