"""What all answers about a building say: which ground it stands on, and which pieces are counted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from worldgen.base.names import counted, normalised, short_repr, suggestion
from worldgen.building.model import Building, Unmodelled
from worldgen.context.context import Context
from worldgen.game.positions import Position
from worldgen.game.tables.pieces import UNKNOWN_NAME, piece_types
from worldgen.text import words
from worldgen.text.blocks import Block, Bullets, Heading, Hint, Paragraph

if TYPE_CHECKING:  # The cost of a blueprint needs none of these.
    from worldgen.building.structure import Structure

_MAX_STRAYS, _MAX_NAMED, _MAX_SUGGESTED = 5, 200, 3
_GROUND_SOURCES = {
    "given": "as given",
    "terrain_rows": "from the file's terrain rows",
    "contact_points": "rebuilt roughly from the file's ground contacts",
    "ground_grid": "from the file's ground grid",
    "recorded": "as the file records it",
}
_RESTS_ON = {"rock": "a rock", "tree": "a tree", "location": "a location's stonework"}


def headline(building: Building, verdict: str) -> Heading:
    return Heading(f"{building.name[:200]}: {verdict}")


def unlisted(count: int) -> Iterator[Hint]:
    """Say how many rows a table leaves out, if any."""
    if count > 0:
        yield Hint(f"--json lists {count:,} more.", f"The table leaves out {count:,} more.")


def _and_more(count: int) -> str:
    return f" and {count:,} more" if count > 0 else ""


def describe_counts(building: Building) -> Iterator[Paragraph]:
    """Say why a base has more pieces than the list of bases says, or a file fewer when it is placed."""
    saved, total = building.hints.saved, len(building.pieces)
    if saved and saved.ruin_lines:
        built = total - len(saved.ruin_lines)
        yield Paragraph(f"Of its {total:,} pieces, players built {built:,}. The rest belong to a ruin that it touches.")
    if by_chance := sum(piece.chance < 1 for piece in building.pieces):
        yield Paragraph(f"The file places {counted(by_chance, 'piece')} only by chance. All pieces are counted here.")


def _base_ground(context: Context, middle: Position) -> Paragraph:
    [sector], place = context.known.sectors_at(*middle), ""
    if sector:
        variants = ", ".join(context.known.variant_names(sector))
        place = f" in {context.stages.biome_at(*middle).display_name}{f' ({variants})' if variants else ''},"
    return Paragraph(f"The base stands{place} on the ground as players left it. Positions are world coordinates.")


def _blueprint_ground(context: Context, structure: "Structure", site: Position | None) -> Iterator[Block]:
    footing, depth_m = structure.footing, structure.depth_m
    source = "which is a guess" if footing.is_guessed else _GROUND_SOURCES[footing.source]
    level = f"y = {footing.level_m:.9g}{'' if footing.is_level else ' in the middle'}"
    yield Paragraph(f"The ground is at {level}, {source}.")
    if site:
        state = "as players left it" if context.save else "before any digging"
        edits = " The terrain rows then level it." if footing.source == "terrain_rows" else ""
        yield Paragraph(f"It slopes like the world's ground around {words.position(site)}, {state}.{edits}")
    if abs(depth_m) >= 0.005:
        yield Paragraph(f"The lowest point is {abs(depth_m):.2f} m {'above' if depth_m < 0 else 'in'} the ground.")
    if footing.source != "given":
        yield Hint("To set the ground yourself: --ground Y")
    if strays := structure.stray_lines:
        named = ", ".join(map(structure.lines.label, strays[:_MAX_STRAYS]))
        yield Paragraph(f"Stray, far from the rest: {named}{_and_more(len(strays) - _MAX_STRAYS)}.")


def describe_ground(context: Context, structure: "Structure", site: Position | None) -> Iterator[Block]:
    """Say which ground an answer is for, and which pieces it counts."""
    building = structure.building
    if building.hints.saved and context.save:
        yield _base_ground(context, building.hints.saved.middle)
    else:
        yield from _blueprint_ground(context, structure, site)
    yield from describe_counts(building)
    for support, count in Counter(piece.rests_on for piece in building.pieces if piece.rests_on).items():
        first = structure.lines.label(next(piece.line for piece in building.pieces if piece.rests_on == support))
        yield Paragraph(f"Assumed to rest on {_RESTS_ON[support]} of unknown shape: {first}{_and_more(count - 1)}.")


def describe_left_out(rows: Sequence[Unmodelled], title: str = "Not fully modelled") -> Iterator[Block]:
    """Name the pieces that an answer leaves out, by reason."""
    if not rows:
        return
    yield Heading(f"{title}: {counted(sum(row.count for row in rows), 'piece')}")
    items = []
    for reason in dict.fromkeys(row.reason for row in rows):
        names = [row.prefab[:80] + f" ×{row.count:,}" * (row.count > 1) for row in rows if row.reason == reason]
        items.append(f"{reason}: {', '.join(names[:_MAX_NAMED])}{_and_more(len(names) - _MAX_NAMED)}")
    for row in [row for row in rows if row.reason == UNKNOWN_NAME][:_MAX_SUGGESTED]:
        alike = [prefab for prefab in piece_types() if normalised(prefab) == normalised(row.prefab)]
        if close := suggestion(row.prefab, alike or piece_types()):
            items.append(f"{short_repr(row.prefab)} is unknown{close}")
    yield Bullets(items)
