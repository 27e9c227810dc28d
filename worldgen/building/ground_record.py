"""The lines in which a written blueprint records its ground. The mods take them for comments."""

import base64
import binascii
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from worldgen.base.checks import checked_float, checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_BLUEPRINT_BYTES, MAX_PIECE_DISTANCE_M
from worldgen.base.names import short_repr
from worldgen.building.blueprint_fields import fields_of, number_fields, number_in, point_in
from worldgen.building.model import FileHints, Piece, RecordedGround, Slopes

_GROUND, _ANCHOR, _OLD_RULES = "WorldgenGround", "WorldgenAnchor", "WorldgenBeforeAshlands"
KEYWORDS = {keyword.lower() for keyword in (_GROUND, _ANCHOR, _OLD_RULES)}
OUTCROPS = ("rock", "tree", "location")
# A sloping ground goes on with `west;south;step;columns;heights`, of which the last is in base64.
_VERSION = "1"  # Of all these lines.
_GROUND_FORM = "version;level;foot;sea;x;z"
_FURTHEST_M = 2 * MAX_PIECE_DISTANCE_M


def record_lines(hints: FileHints, pieces: Sequence[Piece]) -> Iterator[str]:
    """Yield the lines for a building's ground, its anchored pieces, and the game version by which it was judged."""
    if ground := hints.recorded:
        levels = (ground.level_m, ground.foot_m, ground.sea_m if ground.sea_m > -math.inf else None, *ground.middle)
        fields = [_VERSION, *("" if value is None else number_fields([value]) for value in levels)]
        if ground.slopes:
            fields += [number_fields(ground.slopes[:4]), base64.b64encode(ground.slopes.heights).decode()]
        yield f"#{_GROUND}:{';'.join(fields)}"
    for piece in pieces:
        if piece.anchored:
            kind = piece.rests_on if piece.rests_on in OUTCROPS else ""
            yield f"#{_ANCHOR}:{piece.prefab};{number_fields(piece.position)};{kind}"
    if hints.before_ashlands:
        yield f"#{_OLD_RULES}:1"


def _metres(text: str) -> float:
    return checked_float(number_in(text), "a place of the recorded ground", -_FURTHEST_M, _FURTHEST_M, " m")


def _slopes_in(fields: list[str]) -> Slopes:
    step_m = checked_float(number_in(fields[2]), "the recorded ground's spacing", 0.1, 100, " m")
    columns = checked_int(int(number_in(fields[3])), "the recorded ground's width", 1, MAX_BLUEPRINT_BYTES)
    try:
        heights = base64.b64decode(fields[4].strip(' "').encode(), validate=True)
    except (binascii.Error, UnicodeError):
        heights = b""
    if not heights or len(heights) % (4 * columns) or not (abs(np.frombuffer(heights, "<f4")) <= _FURTHEST_M).all():
        raise InputError("the recorded ground is damaged; delete that line, and give the ground yourself")
    return Slopes(_metres(fields[0]), _metres(fields[1]), step_m, columns, heights)


class RecordReader:
    """Collects the lines of a ground record into a file's hints."""

    def __init__(self, hints: FileHints) -> None:
        self.hints, self._anchors = hints, dict[tuple[str, str], str | None]()

    def add(self, keyword: str, value: str) -> None:
        if keyword == _GROUND.lower():
            version, level, foot, sea, x, z, *slopes = fields_of(value.strip('"'), _GROUND_FORM, ";")
            if version.strip() != _VERSION:
                raise InputError(
                    f"the ground is recorded in version {short_repr(version)}, and worldgen reads {_VERSION}"
                )
            self.hints.recorded = RecordedGround(
                level_m=_metres(level),
                foot_m=_metres(foot) if foot.strip() else None,
                sea_m=_metres(sea) if sea.strip() else -math.inf,
                middle=(_metres(x), _metres(z)),
                slopes=_slopes_in(slopes) if "".join(slopes).strip("; ") else None,
            )
        elif keyword == _ANCHOR.lower():
            prefab, x, y, z, kind, *_ = (text.strip(' "') for text in fields_of(value, "name;x;y;z", ";"))
            if kind and kind not in OUTCROPS:
                raise InputError(f"a piece rests on a rock, a tree or a location, not on {short_repr(kind)}")
            self._anchors[prefab, number_fields(point_in([x, y, z]))] = kind or None
        else:
            self.hints.before_ashlands = True

    def anchored(self, pieces: list[Piece]) -> list[Piece]:
        """Return a file's pieces with those anchored that it names."""
        if not self._anchors:
            return pieces
        keys = ((piece.prefab, number_fields(piece.position)) for piece in pieces)
        return [
            replace(piece, anchored=True, rests_on=self._anchors[key]) if key in self._anchors else piece
            for piece, key in zip(pieces, keys, strict=True)
        ]
