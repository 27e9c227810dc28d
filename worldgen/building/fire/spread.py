"""Many seeded runs, and the odds that they give."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.intervals import exact_intervals
from worldgen.building.fire.fireplaces import Fireplace
from worldgen.building.fire.raycast import Colliders
from worldgen.building.fire.runs import play
from worldgen.building.fire.scene import FireScene
from worldgen.building.fire.state import BURNT, FELL, REACHED, RUN, FireState, RunSums, new_state, new_sums
from worldgen.building.model import Building
from worldgen.building.support import NONE, SupportState
from worldgen.compiled.threads import in_chunks

CONFIDENCE = 0.95
_WORK_PER_CHUNK = 2_000_000  # In pieces times seconds, so that progress shows and Ctrl-C is heard.


@dataclass(frozen=True)
class Chance:
    """A share of the runs, with its exact 95 % confidence interval."""

    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Blame:
    """What one source did. `line` is None for the weather and for a fire lit on purpose."""

    name: str
    line: int | None
    started: float  # The share of runs in which the first fire on the building came from it.
    mean_lost: float
    mean_fuel_drained: float


@dataclass(frozen=True)
class PieceRisk:
    """The shares of runs in which fire reached a piece, it burnt away, or it fell."""

    line: int
    prefab: str
    reached: float
    burnt: float
    fell: float


@dataclass(frozen=True, kw_only=True)
class Spread:
    """The odds of fire. Means are over all runs. Medians are over the runs in which the thing happened."""

    possible: bool  # Whether fire can spread under these conditions.
    minutes: float
    runs: int
    rng_seed: int = 0
    source: str | None = None
    ignited_line: int | None = None
    chance_of_fire: Chance  # That a fire stands on a piece or damages one.
    chance_of_loss: Chance  # That a piece is lost.
    chance_of_any_fire: Chance  # That anything burns, grass included.
    median_fire_s: float | None
    median_first_loss_s: float | None
    mean_burnt: float  # A number of pieces.
    mean_fell: float  # A number of pieces.
    most_lost: int  # The most pieces that one run lost.
    mean_fires: float
    mean_cinders: float
    most_generations: int
    overflowed: bool  # Whether a run had more fires at once than are simulated.
    character_damage: tuple[float, ...]  # The mean damage to a character at `--at`.
    blame: tuple[Blame, ...]
    pieces: tuple[PieceRisk, ...]  # The pieces that fire reached or brought down.
    # The chance of a fire if the fireplaces are kept fed. None unless a fireplace may run out of fuel.
    chance_if_fed: Chance | None = None
    held_in_place: int = 0  # The number of pieces that would fall without any fire.


def play_runs(
    scene: FireScene,
    space: Colliders,
    frame: SupportState,
    count: int,
    rng_seed: int,
    progress: Callable[[int], object] | None,
) -> tuple[Array, RunSums]:
    """Return each run's record, and their sums. A run has its own generator, so threads do not change it."""
    generators = np.random.SeedSequence(rng_seed).generate_state(4 * count).astype(np.int64).reshape(count, 4)
    runs, states, done, lock = np.zeros(count, RUN), dict[int, FireState](), [0], threading.Lock()
    runs["culprit"] = NONE

    def play_some(part: slice) -> None:
        if threading.get_ident() not in states:
            states[threading.get_ident()] = new_state(scene, space, frame)
        play(scene, states[threading.get_ident()], frame.loads, generators[part], runs[part])
        with lock:
            done[0] += part.stop - part.start
            if progress:
                progress(done[0])

    work = max(len(scene.pieces), 100) * max(int(scene.settings["seconds"][0]), 1)
    in_chunks(play_some, count, max(_WORK_PER_CHUNK // work, 1))
    total = new_sums(scene)
    for state in states.values():
        for whole, part in zip(total, state.sums, strict=True):
            np.add(whole, part, out=whole)
    return runs, total


def _chance(happened: Array) -> Chance:
    if not len(happened):
        return Chance(0.0, 0.0, 0.0)
    count = int(np.count_nonzero(happened))
    (low, high), _ = exact_intervals([count, len(happened) - count], 1 - CONFIDENCE)
    return Chance(share=count / len(happened), low=low, high=high)


def chance_of_fire(runs: Array) -> Chance:
    """Return the share of runs in which the building caught fire."""
    return _chance(runs["culprit"] != NONE)


def _median(values: Array) -> float | None:
    return float(np.median(values)) if len(values) else None


def _blame(fireplaces: Sequence[Fireplace], runs: Array, sums: RunSums) -> tuple[Blame, ...]:
    sources = [*((f.name, f.line) for f in fireplaces), ("Cinders from the sky", None), ("Lit on purpose", None)]
    started = np.bincount(runs["culprit"][runs["culprit"] != NONE], minlength=len(sources))
    drained = [*sums.fuel_drained[: len(fireplaces)], 0, 0]
    rows = np.column_stack([started, sums.lost_by_source[: len(sources)], drained]) / max(len(runs), 1)
    rows = rows.round(6)  # The order in which threads add fuel up must not show.
    blamed = [
        Blame(name, line, started=share, mean_lost=lost, mean_fuel_drained=fuel)
        for (name, line), (share, lost, fuel) in zip(sources, rows.tolist(), strict=True)
        if share or lost or fuel
    ]
    return tuple(sorted(blamed, key=lambda blame: (-blame.started, -blame.mean_lost)))


def summary(building: Building, fireplaces: Sequence[Fireplace], runs: Array, sums: RunSums, minutes: float) -> Spread:
    """Return the odds that some runs give. With no runs, nothing happens."""
    count, caught, lost = max(len(runs), 1), runs["culprit"] != NONE, runs["burnt"] + runs["fell"]
    shares = zip(building.pieces, (sums.pieces[:, [REACHED, BURNT, FELL]] / count).tolist(), strict=True)
    return Spread(
        possible=len(runs) > 0,
        minutes=minutes,
        runs=len(runs),
        chance_of_fire=chance_of_fire(runs),
        chance_of_loss=_chance(lost),
        chance_of_any_fire=_chance(runs["fires"]),
        median_fire_s=_median(runs["caught_s"][caught]),
        median_first_loss_s=_median(runs["first_loss_s"][lost > 0]),
        mean_burnt=int(runs["burnt"].sum()) / count,
        mean_fell=int(runs["fell"].sum()) / count,
        mean_fires=int(runs["fires"].sum()) / count,
        mean_cinders=int(runs["cinders"].sum()) / count,
        most_lost=int(lost.max(initial=0)),
        most_generations=int(runs["generations"].max(initial=0)),
        overflowed=bool(runs["unlit"].any()),
        character_damage=tuple((sums.character_damage / count).tolist()),
        blame=_blame(fireplaces, runs, sums),
        pieces=tuple(PieceRisk(piece.line, piece.prefab, *row) for piece, row in shares if any(row)),
    )
