"""How support flows through contacts, and how pieces collapse in waves.

The game lowers every piece from its maximum until nothing moves. Every contact loses support, so there is only one
state of rest. We reach it from below: that is quicker, and after a loss only the pieces that leant on it are redone.

The community wiki's worked examples swap the vertical and the horizontal loss. A 2 m pole on a pole has
100 * (1 - 2.1 / 8) = 73.75, not 58. With 58, wood would stop at 10 m, and players measure 16 m.

Source: the game's `WearNTear`.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, indices_of, record_type
from worldgen.building.contacts import Contacts
from worldgen.building.layout import PART, Layout
from worldgen.compiled.jit import inline, kernel, routine

NONE = -1
ALL_WAVES = 2**31

_PAIR_COSINE = math.cos(math.radians(100)) + 1e-9
_AT_REST = 1e-9
_ROUNDING = 1e-6  # A piece with exactly its minimum stands.

LOAD = record_type(
    support=float,  # Of a piece that fell, the last that it had.
    first=int,  # The contact, or the pair of contacts, with the best offer.
    second=int,
    wave=int,  # In which it fell, from 1.
    standing=bool,
    grounded=bool,
    doubted=bool,  # Whether it is in the frame's list of that name.
    queued=bool,
)


class SupportState(NamedTuple):
    """A building's pieces with the support that each has, and room for working that out."""

    parts: Annotated[Array, PART]  # By piece.
    contacts: Contacts
    loads: Annotated[Array, LOAD]  # By piece.
    gone: Array1[np.int64]  # The pieces that no longer stand, in the order of their going.
    doubted: Array1[np.int64]  # The pieces whose support must be worked out afresh.
    queue: Array1[np.int64]  # A ring of the pieces that wait for their turn in that.


def frame_with(parts: Array, contacts: Contacts, loads: Array) -> SupportState:
    """Return a building under these loads, with working room of its own."""
    gone, doubted, queue = np.empty((3, len(loads)), np.int64)
    return SupportState(parts, contacts, loads, gone=gone, doubted=doubted, queue=queue)


def frame_of(layout: Layout, contacts: Contacts, grounded: Array) -> SupportState:
    """Return a building with all its pieces standing, and no support worked out."""
    loads = np.zeros(len(layout.parts), LOAD)
    loads["standing"], loads["first"], loads["second"] = layout.parts["modelled"], NONE, NONE
    loads["grounded"] = (grounded | layout.parts["anchored"] | contacts.on_scenery) & loads["standing"]
    return frame_with(layout.parts, contacts, loads)


@routine
def _recompute(contacts: Contacts, loads: Array, piece: int, max_support: float) -> float:
    """Give a piece the best offer of its neighbours. Return by how much that changed it."""
    found, start, stop = contacts.found, contacts.starts[piece], contacts.starts[piece + 1]
    best, first, second, best_half = 0.0, NONE, NONE, 0.0
    if loads[piece].grounded:
        best, stop = max_support, start
    for one in range(start, stop):
        neighbour = loads[found[one].neighbour]
        if neighbour.standing:
            best_half = max(best_half, neighbour.support * found[one].pair_share / 2)
            if neighbour.support * found[one].single_share > best:
                best, first = neighbour.support * found[one].single_share, one
    for one in range(start, stop if best < max_support else start):
        half = loads[found[one].neighbour].support * found[one].pair_share / 2
        if not loads[found[one].neighbour].standing or half + best_half <= best:
            continue
        for other in range(one + 1, stop):
            if found[one].east * found[other].east + found[one].north * found[other].north <= _PAIR_COSINE:
                neighbour = loads[found[other].neighbour]
                if neighbour.standing and half + neighbour.support * found[other].pair_share / 2 > best:
                    best, first, second = half + neighbour.support * found[other].pair_share / 2, one, other
    load = loads[piece]
    change = min(best, max_support) - load.support
    load.support, load.first, load.second = min(best, max_support), first, second
    return abs(change)


@inline
def _breaks(part: np.recarray, load: np.recarray) -> bool:
    return load.support < part.min_support - _ROUNDING and not part.unbreakable


@inline
def _leaners(contacts: Contacts, piece: int) -> slice:
    return slice(contacts.leaner_starts[piece], contacts.leaner_starts[piece + 1])


@inline
def _relax(frame: SupportState, count: int) -> None:
    """Work the doubted pieces out afresh, and whatever that changes."""
    loads, queue, head = frame.loads, frame.queue, 0
    for position in range(count):
        load, queue[position] = loads[frame.doubted[position]], frame.doubted[position]
        load.support, load.doubted, load.queued = 0.0, False, True
    while count:
        piece, head, count = queue[head], (head + 1) % len(queue), count - 1
        loads[piece].queued = False
        if _recompute(frame.contacts, loads, piece, frame.parts[piece].max_support) > _AT_REST:
            for leaner in frame.contacts.leaners[_leaners(frame.contacts, piece)]:
                load = loads[leaner]
                if load.standing and not load.queued and load.support < frame.parts[leaner].max_support:
                    load.queued, queue[(head + count) % len(queue)] = True, leaner
                    count += 1


@inline
def _doubt_leaners(frame: SupportState, piece: int, count: int) -> int:
    """Add the pieces whose best offer comes from this one to the doubted."""
    for leaner in frame.contacts.leaners[_leaners(frame.contacts, piece)]:
        load = frame.loads[leaner]
        for contact in (load.first, load.second):
            if contact != NONE and frame.contacts.found[contact].neighbour == piece and load.standing:
                if not load.doubted:
                    load.doubted, frame.doubted[count] = True, leaner
                    count += 1
                break
    return count


@routine
def _waves(frame: SupportState, doubted: int, gone_from: int, gone_to: int, most_waves: int) -> int:
    """Settle the doubted and all that leant on `gone[gone_from:gone_to]`, wave by wave. Return the number gone."""
    for wave in range(1, most_waves + 2):
        next_doubted = doubted
        while gone_from < gone_to or next_doubted < doubted:
            if gone_from < gone_to:
                piece, gone_from = frame.gone[gone_from], gone_from + 1
            else:
                piece, next_doubted = frame.doubted[next_doubted], next_doubted + 1
            doubted = _doubt_leaners(frame, piece, doubted)
        _relax(frame, doubted)
        for piece in frame.doubted[: doubted if wave <= most_waves else 0]:
            if _breaks(frame.parts[piece], frame.loads[piece]):
                frame.loads[piece].standing, frame.loads[piece].wave, frame.gone[gone_to] = False, wave, piece
                gone_to += 1
        if gone_from == gone_to:
            break
        doubted = 0
    return gone_to


@kernel
def put_in(frame: SupportState, pieces: Array1[np.int64], most_waves: int) -> int:
    """Put pieces into a building whose others have settled, and let so many waves fall. Return the number fallen."""
    for position, piece in enumerate(pieces):
        frame.loads[piece].standing, frame.loads[piece].wave, frame.doubted[position] = True, 0, piece
    return _waves(frame, len(pieces), 0, 0, most_waves)


def settle(frame: SupportState, most_waves: int) -> int:
    """Work out all support, and let so many waves fall. Return the number fallen."""
    return put_in(frame, indices_of(frame.loads["standing"]), most_waves)


@inline
def take_out(frame: SupportState, piece: int) -> int:
    """Take a standing piece out of a settled building. Return how many of `gone`, itself first, are lost."""
    frame.loads[piece].standing, frame.gone[0] = False, piece
    return _waves(frame, 0, 0, 1, ALL_WAVES)


@kernel
def sweep(frame: SupportState) -> tuple[int, float]:
    """Visit every piece once as the game does, breaking it at once. Return how many changed, and the largest change."""
    changed, largest = 0, 0.0
    for piece in range(len(frame.loads)):
        if frame.loads[piece].standing:
            change = _recompute(frame.contacts, frame.loads, piece, frame.parts[piece].max_support)
            frame.loads[piece].standing = not _breaks(frame.parts[piece], frame.loads[piece])
            changed += change >= 0.01 or not frame.loads[piece].standing
            largest = max(largest, change)
    return changed, largest


@kernel
def offered(frame: SupportState, offers: Array1[np.float64]) -> None:
    """Give each piece's best offer from the support that its neighbours have now, and change none."""
    for piece in range(len(offers)):
        before = frame.loads[piece].support
        _recompute(frame.contacts, frame.loads, piece, frame.parts[piece].max_support)
        offers[piece], frame.loads[piece].support = frame.loads[piece].support, before
