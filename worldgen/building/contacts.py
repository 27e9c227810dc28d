"""Which pieces touch which, and what share of a neighbour's support each contact passes on.

Source: the game's `WearNTear`.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, record_type
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_CONTACTS
from worldgen.building.boxes import (
    TIE_M,
    Box,
    distance,
    dot,
    gap,
    minus,
    nearest_point,
    overlap,
    point_along,
    region_of,
    seeks_support,
    vector,
)
from worldgen.building.bvh import box_of, first_near, next_near
from worldgen.building.layout import Layout
from worldgen.compiled.groups import connect, root_of
from worldgen.compiled.jit import inline, kernel, routine

_MAX_HITS = 128  # The game's limit for one probe. Which it keeps is not known; we keep the nearest.
_ADDED_M = 0.1
_NOWHERE = 0.0, 0.0, 0.0
_LOW_BELOW_M = 0.05
_LEAST_SHARE = -0.99  # Reached only by pieces scaled past 16 m. Below -1, support would never settle.
_MAX_TESTS = 5 * MAX_CONTACTS

CONTACT = record_type(
    neighbour=int,
    single_share=float,  # Of the neighbour's support, if it holds the piece alone.
    pair_share=float,  # Of the neighbour's support, if it is one of a pair.
    east=float,  # The level direction of the support point. Both are 0 for a contact that cannot pair.
    north=float,
)


class Contacts(NamedTuple):
    """Piece p has `found[starts[p]:starts[p + 1]]`. Contact is not always mutual, so the reverse is listed too."""

    starts: Array1[np.int64]
    found: Annotated[Array, CONTACT]
    leaner_starts: Array1[np.int64]
    leaners: Array1[np.int64]  # The pieces that have a contact with p.
    on_scenery: Array1[np.bool_]  # By piece: whether it touches a rock or a tree, which grounds it.
    on_unmodelled: Array1[np.bool_]  # By piece: whether it touches one of unknown material.


@inline
def _describe(contact: np.recarray, part: np.recarray, neighbour: np.recarray, box: Box) -> None:
    com = vector(part.com)
    distance_m = distance(com, vector(neighbour.com))
    if not part.strict_com:
        distance_m = min(distance_m, distance(com, vector(neighbour.position)))
    distance_m = _ADDED_M + (distance(com, vector(neighbour.position)) if part.to_origins else distance_m)
    # The game cannot ask a hollow mesh for its nearest point, and takes the middle between the two centres.
    halfway = point_along(_NOWHERE, minus(vector(neighbour.com), com), 0.5)
    way = halfway if box.hollow else minus(nearest_point(box, com), com)
    loss, level_m = part.horizontal_loss, math.hypot(way[0], way[2])
    if way[1] < -TIE_M:
        steepness = math.acos(1 - abs(way[1]) / math.sqrt(dot(way, way))) / (math.pi / 2)
        loss = min(loss, loss + (part.vertical_loss - loss) * steepness)
    pairs = way[1] < _LOW_BELOW_M - TIE_M and level_m > TIE_M
    contact.neighbour, contact.single_share = box.piece, 1 - loss * distance_m
    contact.pair_share = max(1 - part.vertical_loss * distance_m, _LEAST_SHARE)
    contact.east, contact.north = (way[0] / level_m, way[2] / level_m) if pairs else (0.0, 0.0)


@routine
def _find_overlaps(layout: Layout, probe: Box, hits: Array, gaps_m: Array) -> tuple[int, int]:
    """Fill `hits` with the bearing boxes of other pieces that a probe overlaps. Return their number, and the tests."""
    region = region_of(probe, 0.0)
    count, tests, furthest = 0, 0, 0
    leaf = first_near(layout.tree, region)
    while leaf:
        number = box_of(layout.tree, leaf)
        box, leaf, tests = layout.boxes[number], next_near(layout.tree, region, leaf), tests + 1
        if not box.bears or box.piece == probe.piece:
            continue
        gap_m = gap(box, vector(layout.parts[probe.piece].com))
        if (count < len(hits) or gap_m < gaps_m[furthest]) and overlap(probe, box):
            slot = count if count < len(hits) else furthest
            hits[slot], gaps_m[slot], count = number, gap_m, min(count + 1, len(hits))
            for slot in range(count if count == len(hits) else 0):
                furthest = slot if gaps_m[slot] > gaps_m[furthest] else furthest
    return count, tests


@kernel
def _find(
    layout: Layout, out: Contacts, last_hit_by: Array1[np.int64], hits: Array1[np.int64], gaps_m: Array1[np.float64]
) -> bool:
    """Return whether the work stayed within its limits."""
    total, all_tests = 0, 0
    for piece in range(len(layout.parts)):
        part = layout.parts[piece]
        probe_count = part.box_count if part.modelled else 0
        for probe in layout.probes[part.first_box : part.first_box + probe_count]:
            count, tests = _find_overlaps(layout, probe, hits, gaps_m) if seeks_support(probe) else (0, 0)
            all_tests += tests
            if total + count > len(out.found) or all_tests > _MAX_TESTS:
                return False
            for number in hits[:count]:
                box = layout.boxes[number]
                neighbour = layout.parts[box.piece]
                if neighbour.is_ground:
                    out.on_scenery[piece] = True
                elif neighbour.gives_support and not neighbour.modelled:
                    out.on_unmodelled[piece] = True
                elif neighbour.gives_support and last_hit_by[number] != piece:
                    last_hit_by[number] = piece
                    _describe(out.found[total], part, neighbour, box)
                    total += 1
        out.starts[piece + 1] = total
    return True


def contacts_of(layout: Layout, most_hits: int = _MAX_HITS) -> Contacts:
    """Return all contacts. They depend on the pieces alone, so they hold for any ground and any collapse."""
    count, nothing = len(layout.parts), np.empty(0, np.int64)
    room = np.empty(min(most_hits * len(layout.boxes), MAX_CONTACTS), CONTACT)
    out = Contacts(
        starts=np.zeros(count + 1, np.int64),
        found=room,
        leaner_starts=nothing,
        leaners=nothing,
        on_scenery=np.zeros(count, bool),
        on_unmodelled=np.zeros(count, bool),
    )
    last_hit_by = np.full(len(layout.boxes), -1, np.int64)
    if not _find(layout, out, last_hit_by, np.empty(most_hits, np.int64), np.empty(most_hits)):
        raise InputError(f"the pieces are heaped into each other past the limit of {MAX_CONTACTS:,} contacts")
    found = room[: out.starts[-1]]
    leaner_starts = np.concatenate([[0], np.bincount(found["neighbour"], minlength=count).cumsum()], dtype=np.int64)
    leaners = owners_of(out)[np.argsort(found["neighbour"], kind="stable")].astype(np.int64)
    return out._replace(found=found, leaner_starts=leaner_starts, leaners=leaners)


@kernel
def _join(contacts: Contacts, members: Array1[np.bool_], groups: Array1[np.int64]) -> None:
    for piece in range(len(groups)):
        for contact in contacts.found[contacts.starts[piece] : contacts.starts[piece + 1]]:
            if members[piece] and members[contact.neighbour]:
                connect(groups, piece, contact.neighbour)
    for piece in range(len(groups)):
        groups[piece] = root_of(groups, piece)


def groups_of(contacts: Contacts, members: Array) -> Array:
    """Return, by piece, the first piece of its connected group. Only `members` are joined."""
    groups = np.arange(len(members), dtype=np.int64)
    _join(contacts, np.ascontiguousarray(members), groups)
    return groups


def owners_of(contacts: Contacts) -> Array:
    """Return, by contact, the piece that has it."""
    return np.repeat(np.arange(len(contacts.starts) - 1), np.diff(contacts.starts))
