"""Why pieces fall, and what a builder can do about it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.names import counted
from worldgen.building.choose_ground import guessed_footing
from worldgen.building.contacts import groups_of, owners_of
from worldgen.building.ground import BURIED, TOUCHING, heights_above, heights_at, raised_ground
from worldgen.building.layout import PROBE_MARGIN_M, visible_boxes
from worldgen.building.structure import Structure
from worldgen.building.support import ALL_WAVES, NONE, SupportState, settle
from worldgen.game.tables.pieces import piece_types

CAUSES = FLOATING, UNDERGROUND, WRONG_MATERIAL, TOO_TALL, TOO_FAR_OUT, UNKNOWN_SUPPORT = (
    "floating",
    "buried",
    "wrong material",
    "too tall",
    "too far out",
    "unknown support",
)
_HOVERS_FROM = 2 / 3  # The share of pieces that fall.
_FLOOR_CELL_M = 2
MATERIAL_WORDS = {"hardwood": "core wood", "ashstone": "grausten"}


@dataclass(frozen=True)
class Advice:
    """One cause of falls."""

    cause: str
    pieces: int  # The number of pieces that fall from this cause.
    line: int | None  # A typical piece, which `text` is about. None for advice about the whole building.
    text: str
    ground_y: float | None = None  # A height of the ground at which far fewer pieces fall.


class Diagnosis(NamedTuple):
    """By piece. Only one that falls has a cause, and only one that touches a standing piece has a holder."""

    causes: Array  # Positions in `CAUSES`.
    holders: Array
    from_foot_m: Array  # x, y and z from the grounded piece through which its holder is held.


def _feet(frame: SupportState) -> Array:
    """Return the piece at the end of each standing piece's line of support."""
    loads = frame.loads
    neighbours = np.append(frame.contacts.found["neighbour"], NONE)[[loads["first"], loads["second"]]]
    stronger = np.append(loads["support"], -1)[neighbours].argmax(0)
    feet = np.take_along_axis(neighbours, stronger[None], 0)[0]
    feet = np.where(feet == NONE, np.arange(len(feet)), feet)
    for _ in range(len(feet).bit_length()):
        feet = feet[feet]
    return feet


def diagnose(structure: Structure, frame: SupportState) -> Diagnosis:
    """Return why the pieces of a settled building fall. Those that fall together share the cause of the lowest."""
    parts, loads, feet = frame.parts, frame.loads, _feet(frame)
    falls, owners, neighbours = loads["wave"] > 0, owners_of(frame.contacts), frame.contacts.found["neighbour"]
    held = np.flatnonzero(falls[owners] & (loads["standing"] & loads["grounded"][feet])[neighbours])
    held, holders = held[np.argsort(loads["support"][neighbours[held]], kind="stable")], np.full(len(parts), NONE)
    holders[owners[held]] = neighbours[held]  # The strongest comes last, and stays.
    from_foot_m = parts["com"] - parts["com"][feet[holders]]
    is_taller = from_foot_m[:, 1] * parts["vertical_loss"] > np.hypot(*from_foot_m.T[::2]) * parts["horizontal_loss"]
    on_unmodelled, is_loose = frame.contacts.on_unmodelled, holders == NONE
    is_too_heavy = parts["max_support"][holders] <= 2 * parts["min_support"]
    hangs = parts["com"][holders, 1] > parts["com"][:, 1]
    tests = {
        UNKNOWN_SUPPORT: on_unmodelled,
        UNDERGROUND: structure.lies == BURIED,
        FLOATING: is_loose | (is_too_heavy & hangs),  # The second is a foundation over a dip.
        WRONG_MATERIAL: is_too_heavy,
        TOO_TALL: is_taller,
    }
    causes = np.select(list(tests.values()), list(map(CAUSES.index, tests)), CAUSES.index(TOO_FAR_OUT))
    groups, shared = groups_of(frame.contacts, falls), np.empty_like(causes)
    order = np.lexsort((-parts["com"][:, 1], ~is_loose, on_unmodelled))
    shared[groups[order]] = causes[order]
    return Diagnosis(
        np.where(falls, np.where(is_loose & (causes == CAUSES.index(FLOATING)), shared[groups], causes), NONE),
        holders,
        from_foot_m,
    )


def _material(structure: Structure, piece: int) -> str:
    material = piece_types()[structure.building.pieces[piece].prefab].material
    assert material
    return MATERIAL_WORDS.get(material.name, material.name)


def _explanation(structure: Structure, diagnosis: Diagnosis, piece: int) -> str:
    cause, (east_m, rise_m, north_m) = CAUSES[diagnosis.causes[piece]], diagnosis.from_foot_m[piece]
    x, y, z = structure.layout.parts["position"][piece]
    above_m, material = y - float(heights_at(structure.footing.ground, x, z)), _material(structure, piece)
    if cause == FLOATING:
        return f"is {above_m:,.1f} m above the ground, with nothing to hold it. Build up to it, or move it."
    if cause == UNDERGROUND and structure.lies[piece] == BURIED:
        doubt = " The ground is a guess, and may be lower there." if structure.footing.is_guessed else ""
        return f"lies {-above_m:,.1f} m deep, and only the ground's surface holds a piece. Raise it.{doubt}"
    if cause == UNKNOWN_SUPPORT:
        return "touches a piece of unknown material, whose support is not counted. It may well stand."
    if diagnosis.holders[piece] == NONE:
        return "falls with the pieces that would hold it."
    if cause == WRONG_MATERIAL:
        holder = _material(structure, diagnosis.holders[piece])
        return f"is {material} on {holder}, which is too weak for it. Put it on stone, iron or the ground."
    if cause == TOO_TALL:
        poles = {"iron": "", "wood": ", or run log poles or iron poles up to it"}.get(
            material, ", or run iron poles up to it"
        )
        return (
            f"is {rise_m:.0f} m above where its support meets the ground, which is too high for {material}. "
            f"Build lower{poles}."
        )
    sideways = f"Put a post under it{'' if material == 'iron' else ', or use iron beams'}."
    if structure.layout.parts["horizontal_loss"][piece] >= 1:
        sideways = "Stone needs support from beneath, or from two opposite sides."
    out_m = round(np.hypot(east_m, north_m))
    where = f"{out_m} m sideways from where its support meets the ground" if out_m > 1 else "held only from the side"
    return f"is {where}. {sideways}"


def advice_on(structure: Structure, diagnosis: Diagnosis, piece: int, count: int = 1) -> Advice:
    """Return the advice on a falling piece, which is typical of `count` pieces."""
    cause, line = CAUSES[diagnosis.causes[piece]], structure.building.pieces[piece].line
    lead = cause.capitalize() + (f", {count:,} pieces" if count > 1 else "")
    return Advice(
        cause, count, line, f"{lead}: {structure.lines.label(line)} {_explanation(structure, diagnosis, piece)}"
    )


def _floor_height_m(structure: Structure) -> float:
    """Return how far above the ground the building begins, over most of its area."""
    cells = np.floor(visible_boxes(structure.layout)["centre"][:, ::2] / _FLOOR_CELL_M)
    cell_of = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
    lowest_m = np.full(cell_of.max() + 1, np.inf)
    np.minimum.at(lowest_m, cell_of, heights_above(structure.layout, structure.footing.ground, -1))
    return float(np.median(lowest_m))


def _ground_too_low(structure: Structure, falling: int) -> Advice | None:
    """Return advice if most of the building falls only because the ground is too low."""
    layout, footing = structure.layout, structure.footing
    if footing.is_guessed or footing.source == "save" or falling < _HOVERS_FROM * layout.parts["modelled"].sum():
        return None
    if not len(visible_boxes(layout)) or (floor_m := _floor_height_m(structure)) < PROBE_MARGIN_M:
        return None
    relief = raised_ground(footing.ground, -footing.level_m)
    better = guessed_footing(structure.building, layout, structure.contacts, relief)
    left = settle(Structure(structure.building, layout, structure.contacts, better).frame(), ALL_WAVES)
    if better.level_m <= footing.level_m or left > falling / 2:
        return None
    touching = int(np.count_nonzero(structure.lies == TOUCHING))
    reach = f"only {counted(touching, 'piece')}" if touching else "no piece"
    reach += " reach" if touching > 1 else " reaches"
    text = (
        f"Floating: the floor is {floor_m:,.1f} m above the ground, and {reach} down to it. "
        f"With the ground at y = {better.level_m:g}, {f'{left:,}' if left else 'nothing'} would fall."
    )
    return Advice(FLOATING, falling, None, text, better.level_m)


def all_advice(structure: Structure, diagnosis: Diagnosis) -> tuple[Advice, ...]:
    """Return advice for each cause, the commonest first. It speaks of the lowest piece that has a holder."""
    causes, heights_m, listed = diagnosis.causes, structure.layout.parts["com"][:, 1], []
    for cause in np.unique(causes[causes != NONE]):
        pieces = np.flatnonzero(causes == cause)
        is_loose = (diagnosis.holders[pieces] == NONE) & (structure.lies[pieces] != BURIED)
        typical = pieces[np.lexsort((heights_m[pieces], structure.strays[pieces], is_loose))[0]]
        listed.append(advice_on(structure, diagnosis, typical, len(pieces)))
    whole = _ground_too_low(structure, int(np.count_nonzero(causes != NONE))) if listed else None
    return (*filter(None, [whole]), *sorted(listed, key=lambda advice: -advice.pieces))
