"""A position as people type or paste it into the search box."""

import re

from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COORDINATE_M
from worldgen.base.names import short_repr

_FIGURE = r"[-+]?[0-9]+(?:[.,][0-9]+)?"
_FORM = "give x and z, without the height, as in -1308 -2100"


def _metres(figure: str) -> float:
    if re.fullmatch(r"[-+]?[0-9]{1,2},[0-9]{3}", figure):
        raise InputError(f"{short_repr(figure)} could have thousands or decimals; leave out the comma, or use a point")
    return checked_float(float(figure.replace(",", ".")), "a coordinate", -MAX_COORDINATE_M, MAX_COORDINATE_M, " m")


def typed_position(text: str) -> tuple[float, float] | None:
    """Return x and z, or None if a text is no position at all. Two figures are x and z, unless they say otherwise."""
    plain = re.sub(r"[()\[\]]", " ", text.lower().replace("−", "-").replace("–", "-"))
    labels = re.findall("[a-z]", plain)
    if not re.fullmatch(r"[-+0-9xyzm.,;:=/\s]*", plain) or not re.search("[0-9]", plain):
        return None
    figures = re.sub(r"[xyzm;:=/]|,(?![0-9])", " ", plain).split()
    if len(figures) == 1:
        figures = figures[0].split(",")
    axes = "".join(label for label in labels if label != "m")
    if len(figures) != 2 or axes not in ("", "xz", "zx") or not all(re.fullmatch(_FIGURE, own) for own in figures):
        raise InputError(f"{short_repr(text)} is no position; {_FORM}")
    first, second = map(_metres, figures)
    return (second, first) if axes == "zx" else (first, second)
