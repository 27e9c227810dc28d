"""How high each material stacks and how far it reaches, found by building it."""

from dataclasses import dataclass

from worldgen.building.model import Building, Piece
from worldgen.building.stability import check_stability
from worldgen.game.tables.pieces import display_name, piece_types

_LONGEST_M = 100
_NO_GROUND_M = -1000.0
# For each material, a piece to stack and one to lay in a row, each with its length in metres.
_TRIALS = (
    (("wood_pole2", 2), ("wood_beam", 2)),
    (("wood_pole_log", 2), ("wood_wall_log", 2)),
    (("stave_pole_2m", 2), ("stave_beam_2m", 2)),
    (("woodiron_pole", 2), ("woodiron_beam", 2)),
    (("stone_wall_1x1", 1), ("stone_wall_1x1", 1)),
    (("blackmarble_1x1", 1), ("blackmarble_1x1", 1)),
    (("Piece_grausten_wall_2x2", 2), ("Piece_grausten_floor_2x2", 2)),
    (("piece_icecube", 1), ("piece_icecube", 1)),
    (("Ashlands_Arch1", 4), ("Ashlands_Arch1", 3)),
)


@dataclass(frozen=True)
class Span:
    """The longest line of one piece that stands, the first piece included."""

    prefab: str
    name: str
    count: int  # The number of pieces.
    metres: float
    last_support: float | None  # The support of the last piece.


@dataclass(frozen=True)
class MaterialLimits:
    """A stack from the ground, and a level overhang from one grounded piece."""

    material: str
    stack: Span
    overhang: Span


def longest_span(prefab: str, step_m: float, *, upright: bool) -> Span:
    """Build a line that is too long, and count what is left of it."""
    pieces = [
        Piece(prefab, (0, step * step_m, 0) if upright else (step * step_m, 0, 0), anchored=not step)
        for step in range(int(_LONGEST_M / step_m))
    ]
    standing = [piece for piece in check_stability(Building(pieces), _NO_GROUND_M).pieces if not piece.falls]
    return Span(
        prefab=prefab,
        name=display_name(prefab),
        count=len(standing),
        metres=len(standing) * step_m,
        last_support=standing[-1].support,
    )


def material_limits() -> tuple[MaterialLimits, ...]:
    """Return the limits of all nine materials."""
    limits = []
    for stacked, laid in _TRIALS:
        material = piece_types()[stacked[0]].material
        assert material
        limits.append(
            MaterialLimits(material.name, longest_span(*stacked, upright=True), longest_span(*laid, upright=False))
        )
    return tuple(limits)
