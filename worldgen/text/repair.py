"""A repair in words."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from worldgen.base.limits import MAX_ADDED_PIECES, MAX_PIECES, MAX_REPAIR_ROUNDS
from worldgen.base.names import counted
from worldgen.building.model import place_text
from worldgen.building.repair.materials import USUAL
from worldgen.building.stability import resting_text, sunk_text
from worldgen.game.tables.pieces import display_name
from worldgen.text import words
from worldgen.text.blocks import Block, Hint, Note, Paragraph, Table
from worldgen.text.building import unlisted
from worldgen.text.cost import amounts, stations_needed

if TYPE_CHECKING:
    from worldgen.building.repair.repair import Repair

_MAX_LISTED = 60
_LIMITS = {
    "added_pieces": f"the limit of {MAX_ADDED_PIECES} added pieces",
    "pieces": f"the limit of {MAX_PIECES:,} pieces in a building",
    "rounds": f"the limit of {MAX_REPAIR_ROUNDS} rounds of looking for supports",
}
_SYMMETRIES = {
    "one_mirror": "The posts are mirrored, as the building is.",
    "two_mirrors": "The posts are mirrored both ways, as the building is.",
    "half_turn": "The posts are the same after a half turn, as the building is.",
}


def _materials(repair: "Repair") -> str:
    return "" if repair.materials == tuple(it.material for it in USUAL) else f" of {' or '.join(repair.materials)}"


def verdict(repair: "Repair") -> str:
    after, fell = repair.after, repair.before.most_falling
    added = f"{counted(len(repair.posts), 'new post')} of {counted(len(repair.added), 'piece')}"
    if not repair.added:
        is_wanting = after.most_falling or repair.below_margin
        no_help = "" if repair.limit else f" No support{_materials(repair)} that fits would help."
        return after.verdict + (no_help if is_wanting else " Nothing needs adding.")
    without = f"Without the repair, {'up to ' * (fell > max(repair.before.falling, 1))}{fell:,} would fall."
    without = without if fell else "It stands without the repair too, but lacks the margin."
    if not after.stands:
        return f"{after.verdict} That is with {added}. {without}"
    footing = after.structure.footing
    both = f", both {resting_text(footing)} and {sunk_text(footing)}" * ("on_its_foot" in after.falling_otherwise)
    return f"It stands with {added}{both}. {without}"


def _outcome(repair: "Repair") -> Iterator[Block]:
    """Say what margin is left, and why the repair stopped if it is not done."""
    margin = f"{repair.margin_pct:g} %"
    if repair.below_margin:
        below, least_pct = counted(repair.below_margin, "piece"), int(repair.least_margin_pct or 0)
        yield Paragraph(f"Below the margin of {margin}, though standing: {below}. The weakest has {least_pct} %.")
    elif repair.added and (least := repair.least_margin_pct) is not None:
        weakest = "The weakest piece that stands" if repair.after.falling else "The weakest piece"
        yield Paragraph(f"{weakest} has {int(least):,} % more support than it needs; the margin asked for is {margin}.")
    if repair.limit:
        again = " Repair the copy to go on." * (repair.limit != "pieces")
        yield Paragraph(f"The repair stopped at {_LIMITS[repair.limit]}.{again}")
    elif repair.after.most_falling or repair.below_margin:
        if repair.added:
            yield Paragraph(f"No further support{_materials(repair)} that fits would help.")
        if _materials(repair):
            yield Hint("Another --material may do more.", "Another material may do more.")


def describe_repair(repair: "Repair", line_heading: str) -> Iterator[Block]:
    """Give the outcome, the posts and their cost."""
    yield from _outcome(repair)
    if not repair.cost:
        return
    if repair.symmetry and repair.posts[1:]:
        yield Paragraph(_SYMMETRIES[repair.symmetry])
    rows, pieces = [], iter(repair.added)
    for post in repair.posts:
        counts = Counter(display_name(next(pieces).prefab) for _ in post.lines)
        made_of = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items())
        lines = f"{post.lines[0]}–{post.lines[-1]}" if post.lines[1:] else str(post.lines[0])
        rows.append(
            (str(post.number), place_text((post.x, post.top_y, post.z)), words.metres(post.length_m), lines, made_of)
        )
    headings = ">Post", ">Top at x y z", ">Length", line_heading, "From the top down"
    yield Table(headings, rows[:_MAX_LISTED], wrapping=headings[-1:])
    yield from unlisted(len(rows) - _MAX_LISTED)
    if repair.building.hints.saved:
        yield Note("These are world coordinates. In the blueprint, the base is moved to the origin.")
    yield Paragraph(f"Cost: {amounts(repair.cost.supplies)}. {stations_needed(repair.cost)}")
