"""A building as a list of placed pieces, read from a file or made in code."""

import functools
import itertools
import math
import numbers
from collections import Counter
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from worldgen.base.arrays import Array2, ReadOnly
from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_HEAP, MAX_PIECE_DISTANCE_M, MAX_PIECE_SCALE, MAX_PIECES
from worldgen.base.names import short_repr
from worldgen.game.positions import Position
from worldgen.game.tables.pieces import Quaternion, Vector, display_name, why_unmodelled


def checked_numbers(given: Any, count: int, what: str, limit: float) -> Any:
    """Return a tuple of so many finite floats, none larger than the limit."""
    try:
        values = () if isinstance(given, str) else tuple(map(float, given))
    except (TypeError, ValueError, OverflowError):
        values = ()
    if len(values) != count or not all(map(math.isfinite, values)):
        raise InputError(f"{what} must be {count} finite numbers, not {short_repr(given)}")
    if max(map(abs, values)) > limit:
        raise InputError(f"{what} {max(values, key=abs):g} is past the limit of {limit:,}")
    return values


@dataclass(frozen=True, slots=True)
class Piece:
    """One placed piece. Metres, with y up. `rotation` is a quaternion x, y, z, w, or degrees clockwise from above."""

    prefab: str
    position: Vector = (0.0, 0.0, 0.0)
    rotation: Quaternion | float = (0.0, 0.0, 0.0, 1.0)
    scale: Vector = (1.0, 1.0, 1.0)
    _: KW_ONLY
    anchored: bool = False  # Grounded, wherever the ground is.
    line: int = 0  # In its file. A `Building` gives the next free one to a piece that has none.
    fuel: float | None = None
    indestructible: bool = False  # This and the next are marks that mods save with a piece.
    gives_support: bool | None = None
    stored_support: float | None = None  # What the game last computed, if a save has it.
    rests_on: str | None = None  # The `rock`, `tree` or `location` for whose sake it is anchored.
    chance: float = 1.0  # That a mod places it.
    data: str = field(default="", repr=False)  # The data field of its row, from which the marks and the fuel come.

    def __post_init__(self) -> None:
        if not (isinstance(self.prefab, str) and self.prefab):
            raise InputError(f"a piece needs a prefab name, not {short_repr(self.prefab)}")
        turn: Any = self.rotation
        if not isinstance(turn, tuple) and isinstance(turn, numbers.Real) and math.isfinite(turn):
            turn = 0.0, math.sin(math.radians(turn) / 2), 0.0, math.cos(math.radians(turn) / 2)
        turn = checked_numbers(turn, 4, "the rotation", 1_000_000)
        length = math.hypot(*turn)
        if length < 1e-6:
            raise InputError("the rotation is a zero quaternion; no rotation is 0, 0, 0, 1")
        object.__setattr__(self, "rotation", tuple(part / length for part in turn))
        object.__setattr__(self, "position", checked_numbers(self.position, 3, "the position", MAX_PIECE_DISTANCE_M))
        object.__setattr__(self, "scale", checked_numbers(self.scale, 3, "the scale", MAX_PIECE_SCALE))
        if self.fuel is not None:
            checked_float(self.fuel, "the fuel", 0, math.inf)
        if self.chance != 1:
            checked_float(self.chance, "the chance", 0, 1)


def place_text(position: Vector) -> str:
    """Return x, y and z as they are printed."""
    return " ".join(f"{round(value, 1) + 0.0:.7g}" for value in position)


class Levelling(NamedTuple):
    """A patch of ground that a blueprint flattens."""

    is_square: bool
    centre: Vector
    radius_m: float
    turn_deg: float
    smooth: float  # The share of the radius over which the levelling fades out towards the edge.


class GroundGrid(NamedTuple):
    """The terrain that Infinity Hammer captured. A cell outside it is NaN."""

    middle: Vector
    turn_deg: float  # The heading at capture, by which the pieces were turned back and the grid was not.
    step_m: float
    rows: list[list[float]]


class Slopes(NamedTuple):
    """A grid of heights above a ground's level, in rows from south to north."""

    west_m: float
    south_m: float
    step_m: float
    columns: int
    heights: bytes  # Little-endian float32.


class Ground(NamedTuple):
    """Heights [z, x]. As in the game, each square is two flat triangles, split from its south-east corner."""

    west_m: float
    south_m: float
    step_m: float
    top_m: float
    heights: ReadOnly[Array2[np.float64]]


class RecordedGround(NamedTuple):
    """The ground for which worldgen wrote a file."""

    level_m: float
    foot_m: float | None  # Of a guess: the level at which the building would rest on its lowest point.
    sea_m: float  # Minus infinity where it is not known.
    middle: Position  # The x and z on which a site is centred.
    slopes: Slopes | None


class Source(NamedTuple):
    """The `.blueprint` file that a building's first pieces came from."""

    content: bytes
    last_lines: list[int]  # Of each of those pieces. A sign's row can take several lines.
    headers: dict[int, str]  # The keyword of each line that starts with `#`, by its number.


class SavedSetting(NamedTuple):
    """Where a base of a save stands. Its frame is the world's."""

    ground: Ground
    middle: Position
    ruin_lines: tuple[int, ...] = ()  # The pieces that no player built.
    world_name: str = ""


@dataclass
class FileHints:
    """What a blueprint or a save says of a building, besides its pieces."""

    levellings: list[Levelling] = field(default_factory=list)
    ground_points: list[Vector] = field(default_factory=list)
    grid: GroundGrid | None = None
    recorded: RecordedGround | None = None
    before_ashlands: bool = False  # The game then measured distances another way.
    skipped: list[tuple[str, str]] = field(default_factory=list)  # Each piece that was not read: its prefab, and why.
    unknown_prefabs: list[str] = field(default_factory=list)  # Built in a base, but known only by a hash.
    warnings: list[str] = field(default_factory=list)
    source: Source | None = field(default=None, compare=False)
    saved: SavedSetting | None = None


@dataclass(frozen=True)
class Unmodelled:
    """Pieces of one prefab that a result leaves out, and why."""

    prefab: str
    count: int
    reason: str


def tally_unmodelled(prefabs_and_reasons: Iterable[tuple[str, str | None]]) -> tuple[Unmodelled, ...]:
    """Count the prefabs that have a reason, the most frequent first."""
    counts = sorted(Counter(prefabs_and_reasons).items(), key=lambda item: (-item[1], item[0][0]))
    return tuple(Unmodelled(prefab, count, reason) for (prefab, reason), count in counts if reason)


def check_piece_count(count: int) -> None:
    if count > MAX_PIECES:
        raise InputError(f"the building has more than the limit of {MAX_PIECES:,} pieces")


class Building:
    """Pieces in a frame of their own, in which the origin need not be on the ground."""

    def __init__(self, pieces: Iterable[Piece], name: str = "Building", *, hints: FileHints | None = None) -> None:
        listed = list(itertools.islice(pieces, MAX_PIECES + 1))
        check_piece_count(len(listed))
        for piece in listed:
            if not isinstance(piece, Piece):
                raise InputError(f"a building is made of Piece objects, not {short_repr(piece)}")
        if not listed:
            raise InputError("the building has no pieces")
        self.hints = hints or FileHints()
        last_line = max(self.hints.source.last_lines[-1] if self.hints.source else 0, *(piece.line for piece in listed))
        free_lines, taken = itertools.count(last_line + 1), set[int]()
        for index, piece in enumerate(listed):
            if not piece.line or piece.line in taken:
                listed[index] = replace(piece, line=next(free_lines))
            taken.add(listed[index].line)
        self.pieces, self.name = tuple(listed), str(name)
        self._refuse_heaps()

    def __repr__(self) -> str:
        return f"<Building {self.name!r} of {len(self.pieces)} pieces>"

    @property
    def warnings(self) -> tuple[str, ...]:
        """A warning for each section of its file that was skipped."""
        return tuple(self.hints.warnings)

    def with_pieces(self, *pieces: Piece) -> "Building":
        """Return this building with more pieces, on the same ground."""
        return Building(self.pieces + pieces, self.name, hints=self.hints)

    def _refuse_heaps(self) -> None:
        heaps: Counter[tuple[int, ...]] = Counter()
        for piece in self.pieces:
            if why_unmodelled(piece.prefab) is None:
                spot = tuple(map(math.floor, piece.position))
                heaps[spot] += 1
                if heaps[spot] > MAX_HEAP:
                    raise InputError(f"line {piece.line}: more than the limit of {MAX_HEAP} pieces heaped on one spot")

    @functools.cached_property
    def unmodelled(self) -> tuple[Unmodelled, ...]:
        """The pieces whose support cannot be computed."""
        placed = [(piece.prefab, why_unmodelled(piece.prefab)) for piece in self.pieces]
        return tally_unmodelled(placed + unread_pieces(self))


class PiecesByLine:
    """Finds a building's pieces by their lines, which is how users name them. A base has numbers in place of lines."""

    def __init__(self, building: Building) -> None:
        self._pieces, self._is_base = building.pieces, bool(building.hints.saved)
        self.noun = "piece" if self._is_base else "line"
        self._indices = {piece.line: index for index, piece in enumerate(building.pieces)}

    def index_of(self, line: int) -> int:
        """Return the index in the building of the piece on a line."""
        if line not in self._indices:
            first, last = self._pieces[0].line, self._pieces[-1].line
            if self._is_base:
                raise InputError(f"the base has no piece {short_repr(line)}; its pieces are numbered {first} to {last}")
            raise InputError(f"line {short_repr(line)} holds no piece; the pieces are on lines {first} to {last}")
        return self._indices[line]

    def piece_on(self, line: int) -> Piece:
        return self._pieces[self.index_of(line)]

    def modelled_index_of(self, line: int) -> int:
        """Return the index of a piece whose support can be computed."""
        if reason := why_unmodelled(self.piece_on(line).prefab):
            raise InputError(f"{self.subject(line)} is not modelled: {reason}")
        return self.index_of(line)

    def subject(self, line: int) -> str:
        """Return how a message refers to the piece that the user chose."""
        return f"piece {line}" if self._is_base else f"the piece on line {line}"

    def aside(self, line: int) -> str:
        """Return what follows a piece's name to say where it is in its file. A base has no file."""
        return "" if self._is_base else f" (line {line})"

    def label(self, line: int, name: str | None = None) -> str:
        """Return how a piece is spoken of: by its name and its place, and then its line."""
        piece = self.piece_on(line)
        return f"{name or display_name(piece.prefab)[:80]} at {place_text(piece.position)}{self.aside(line)}"


def unread_pieces(building: Building) -> list[tuple[str, str | None]]:
    """Return the pieces that were skipped, or that a save cannot name, for `tally_unmodelled`."""
    hints = building.hints
    return [*hints.skipped, *((prefab, "in no table; perhaps a mod's") for prefab in hints.unknown_prefabs)]


def without_outcrops(building: Building) -> Building:
    """Return a building for another ground than its own, where no rock or tree holds it."""
    if not any(piece.rests_on for piece in building.pieces):
        return building
    pieces = (replace(piece, anchored=False, rests_on=None) if piece.rests_on else piece for piece in building.pieces)
    return Building(pieces, building.name, hints=building.hints)


def checked_building(given: object) -> Building:
    if not isinstance(given, Building):
        raise InputError(f"this needs a Building, such as read_blueprint(path) gives, not {short_repr(given)}")
    return given
