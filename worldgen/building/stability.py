"""Will it stand? Every piece's support, what falls, and why."""

import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from worldgen.base.checks import checked_float, checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_PIECES
from worldgen.base.names import counted
from worldgen.building.choose_ground import ChosenGround
from worldgen.building.contacts import contacts_of
from worldgen.building.fall_causes import CAUSES, Advice, Diagnosis, advice_on, all_advice, diagnose
from worldgen.building.ground import HeightFunction
from worldgen.building.layout import layout_of
from worldgen.building.model import Building, Piece, PiecesByLine, checked_building
from worldgen.building.structure import Assessment, Structure
from worldgen.building.support import ALL_WAVES, NONE, settle, sweep
from worldgen.game.tables.pieces import Vector, display_name, piece_types, why_unmodelled

DEFAULT_SWEEP_S, DEFAULT_SWEEP_BATCH = 1.0, 50
_OPEN_CASES = ("on_its_foot", "without_chance_pieces")
_DECIMALS = 4  # The game's float32 gives no more.
_FRAMES_PER_S = 60
_MAX_SWEEPS = 1000


@dataclass(frozen=True, slots=True)
class PieceSupport:
    """One piece, and whether it stands."""

    line: int
    prefab: str
    name: str
    position: Vector
    material: str | None
    # None if the piece is not modelled or was removed. A piece that falls has the last support that it had.
    support: float | None
    min_support: float | None
    max_support: float | None
    grounded: bool  # Whether the piece rests on the ground.
    falls: bool
    wave: int | None  # The wave of the collapse in which it falls, counted from 1.
    cause: str | None = None  # `floating`, `buried`, `wrong material`, `too tall`, `too far out` or `unknown support`.
    stored_support: float | None = None  # In a base, the support that the game stored. None in a save from 1.0 on.
    rests_on: str | None = None  # In a base, the `rock`, `tree` or `location` that is taken to hold the piece.


@dataclass(frozen=True)
class SupportStep:
    """One piece on the way down to the ground."""

    line: int
    prefab: str
    name: str
    support: float
    grounded: bool
    held_by: tuple[int, ...]  # The lines of the pieces that hold it: one, a pair, or none.
    # The share of each holder's support that it gets. A pair gives the mean of its two offers.
    shares: tuple[float, ...]


@dataclass(frozen=True)
class Sweep:
    """The state after the game has visited every piece once more."""

    seconds: float
    changed: int  # The number of pieces whose support changed.
    largest_change: float
    fallen: int
    support: float | None  # Of the piece that is watched.


def _piece_support(piece: Piece, cause: int, support: float, wave: int, standing: bool, grounded: bool) -> PieceSupport:
    """Describe a piece by its load. One that neither stands nor fell is not modelled, or was removed."""
    material = piece_types()[piece.prefab].material if standing or wave else None
    return PieceSupport(
        line=piece.line,
        prefab=piece.prefab,
        name=display_name(piece.prefab),
        position=piece.position,
        material=material.name if material else None,
        support=round(support, _DECIMALS) if material else None,
        min_support=material.min_support if material else None,
        max_support=material.max_support if material else None,
        grounded=grounded if material else False,
        falls=wave > 0,
        wave=wave or None,
        cause=None if cause == NONE else CAUSES[cause],
        stored_support=None if piece.stored_support is None else round(piece.stored_support, _DECIMALS),
        rests_on=piece.rests_on,
    )


def _falls_text(count: int, of: str | None = None) -> str:
    """Return that so many pieces fall, such as `2 fall` or `1 of 5 pieces falls`."""
    return f"{f'{count:,}' if count else 'none'}{f' of {of}' if of else ''} {'fall' if count > 1 else 'falls'}"


def resting_text(footing: ChosenGround) -> str:
    """Return the words for a building that only touches a guessed ground."""
    return f"on {'level ground' if footing.is_level else 'this slope'} at its lowest point"


def sunk_text(footing: ChosenGround) -> str:
    """Return the words for a building that a guess sinks in."""
    return f"sunk {round(footing.sunk_m, 2) or footing.sunk_m:.4g} m"


class Stability(Assessment):
    """What `check_stability` finds."""

    def __init__(
        self,
        building: Building,
        ground: float | HeightFunction | ChosenGround | None,
        site: HeightFunction | None,
        remove: Iterable[int],
        as_saved: bool,
    ) -> None:
        lines = PiecesByLine(checked_building(building))
        self.removed = tuple(dict.fromkeys(remove if isinstance(remove, Iterable) else [remove]))
        self._removed, self._as_saved = [lines.modelled_index_of(line) for line in self.removed], as_saved
        if all(why_unmodelled(piece.prefab) for piece in building.pieces):
            first = building.unmodelled[0]
            raise InputError(f"no piece can be modelled; the commonest is {first.prefab[:60]!r}: {first.reason}")
        super().__init__(Structure.of(building, ground, site, as_saved=as_saved))
        self._settled = self.structure.frame(self._removed)
        self.falling: int = settle(self._settled, ALL_WAVES)

    @property
    def most_falling(self) -> int:
        """How many pieces fall in the worst of the cases that depend on a guess or on chance."""
        return max(self.falling, *(self.falling_otherwise.get(case, 0) for case in _OPEN_CASES))

    @property
    def stands(self) -> bool:
        """Whether all pieces were read, and none falls in any case that depends on a guess or on chance."""
        return not (self.most_falling or self.building.hints.skipped)

    @property
    def verdict(self) -> str:
        """The answer in a few sentences. They give each outcome that depends on a guess or on chance."""
        total = int(self.structure.layout.parts["modelled"].sum()) - len(self.removed)
        modelled = counted(total, "modelled piece" if self.building.unmodelled else "piece")
        skipped, footing = self.building.hints.skipped, self.structure.footing
        subject = "The rest" if skipped else "It"
        sentences = [f"Not checked: {counted(len(skipped), 'piece')} {skipped[0][1]}."] if skipped else []
        on_foot, sunk = self.falling_otherwise.get("on_its_foot", self.falling), sunk_text(footing)
        if on_foot != self.falling:
            sentences.append(f"{resting_text(footing).capitalize()}, {_falls_text(on_foot, modelled)}.")
            falls, stands = f"If it is {sunk}, {_falls_text(self.falling)}.", f"{subject} stands if it is {sunk}."
        else:
            falls, stands = f"{_falls_text(self.falling, modelled)}.", f"{subject} stands, with {modelled}."
        sentences.append(falls if self.falling else stands)
        if (unlucky := self.falling_otherwise.get("without_chance_pieces", 0)) > self.falling:
            sentences.append(f"Without the pieces that are placed only by chance, {_falls_text(unlucky)}.")
        return " ".join(sentences)

    @functools.cached_property
    def falling_otherwise(self) -> dict[str, int]:
        """How many fall in those other cases that apply.

        They are `before_removal`, `as_saved`, `built_normally`; `if_unmodelled_hold`, in which pieces with a shape but
        no known material hold like rock; `on_its_foot`, in which a guessed ground only touches the lowest point; and
        `without_chance_pieces`, in which a mod places none of the pieces that it places by chance.
        """
        structure, frames = self.structure, {}
        if self.removed:
            frames["before_removal"] = structure.frame()
        if any(piece.indestructible or piece.gives_support is not None for piece in self.building.pieces):
            layout = layout_of(self.building, as_saved=not self._as_saved)
            other = replace(structure, layout=layout, contacts=contacts_of(layout))
            frames["built_normally" if self._as_saved else "as_saved"] = other.frame(self._removed)
        if self.falling and (on_unmodelled := structure.contacts.on_unmodelled).any():
            frames["if_unmodelled_hold"] = structure.frame(self._removed, also_grounded=on_unmodelled)
        if structure.on_its_foot:
            frames["on_its_foot"] = structure.on_its_foot.frame(self._removed)
        if by_chance := [index for index, piece in enumerate(self.building.pieces) if piece.chance < 1]:
            frames["without_chance_pieces"] = structure.frame([*self._removed, *by_chance])
        return {case: settle(frame, ALL_WAVES) for case, frame in frames.items()}

    @functools.cached_property
    def pieces(self) -> tuple[PieceSupport, ...]:
        """Every piece, in the building's order."""
        loads = self._settled.loads[["support", "wave", "standing", "grounded"]].tolist()
        causes = self._diagnosis.causes.tolist() if self.falling else [NONE] * len(loads)
        rows = zip(self.building.pieces, loads, causes, strict=True)
        return tuple(_piece_support(piece, cause, *load) for piece, load, cause in rows)

    @functools.cached_property
    def _diagnosis(self) -> Diagnosis:
        return diagnose(self.structure, self._settled)

    @functools.cached_property
    def advice(self) -> tuple[Advice, ...]:
        """Why pieces fall, and what helps: one for each cause."""
        return all_advice(self.structure, self._diagnosis) if self.falling else ()

    def advice_on(self, line: int) -> Advice | None:
        """Return why one piece falls, or None if it does not."""
        index = self.structure.lines.index_of(line)
        return advice_on(self.structure, self._diagnosis, index) if self.pieces[index].falls else None

    def explain(self, line: int) -> tuple[SupportStep, ...]:
        """Trace a piece's support to the ground, by the stronger of any pair. If it falls, trace it just before."""
        index, frame = self.structure.lines.modelled_index_of(line), self._settled
        if index in self._removed:
            raise InputError(f"{self.structure.lines.subject(line)} was removed")
        if wave := int(frame.loads["wave"][index]):
            frame = self.structure.frame(self._removed)
            settle(frame, wave - 1)
        steps: dict[int, SupportStep] = {}
        while index != NONE and index not in steps:
            piece, load = self.building.pieces[index], frame.loads[index]
            contacts = [frame.contacts.found[contact] for contact in (load["first"], load["second"]) if contact != NONE]
            contacts.sort(key=lambda contact: -frame.loads["support"][contact["neighbour"]])
            steps[index] = SupportStep(
                line=piece.line,
                prefab=piece.prefab,
                name=display_name(piece.prefab),
                support=round(float(load["support"]), _DECIMALS),
                grounded=bool(load["grounded"]),
                held_by=tuple(self.building.pieces[contact["neighbour"]].line for contact in contacts),
                shares=tuple(
                    float(contact["pair_share" if len(contacts) == 2 else "single_share"]) for contact in contacts
                ),
            )
            index = int(contacts[0]["neighbour"]) if contacts else NONE
        return tuple(steps.values())

    def timeline(
        self, interval_s: float = DEFAULT_SWEEP_S, batch: int = DEFAULT_SWEEP_BATCH, watch: int | None = None
    ) -> tuple[Sweep, ...]:
        """Let support sink from its maximum as in the game, which visits `batch` pieces a frame, until it rests.

        Pieces are visited in the building's order. The game's own order is not reproducible.
        """
        interval_s = checked_float(interval_s, "the interval", 0.01, 3600, " s")
        frames = math.ceil(len(self.building.pieces) / checked_int(batch, "the batch", 1, MAX_PIECES))
        watched = None if watch is None else self.structure.lines.modelled_index_of(watch)
        frame, sweeps = self.structure.frame(self._removed), []
        frame.loads["support"], at_first = frame.parts["max_support"], np.count_nonzero(frame.loads["standing"])
        for count in range(1, _MAX_SWEEPS + 1):
            changed, largest = sweep(frame)
            fallen = int(at_first - np.count_nonzero(frame.loads["standing"]))
            support = None if watched is None else round(float(frame.loads["support"][watched]), _DECIMALS)
            seconds = round(count * max(interval_s, frames / _FRAMES_PER_S), 3)
            sweeps.append(Sweep(seconds, changed, round(largest, _DECIMALS), fallen, support))
            if not changed:
                break
        return tuple(sweeps)


def check_stability(
    building: Building,
    ground: float | HeightFunction | None = None,
    *,
    site: HeightFunction | None = None,
    remove: Iterable[int] = (),
    as_saved: bool = False,
) -> Stability:
    """Find what stands and what falls.

    `ground` is a level or a function of arrays x and z, both in the building's frame; without it, the save, the file's
    hints or a search decide. `site` comes from `building_site`. `remove` lists lines to take out. With `as_saved`,
    pieces that a mod marked as indestructible never fall; otherwise all are built normally.
    """
    return Stability(building, ground, site, remove, as_saved)
