"""All that changes while a building burns, and what is counted."""

from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, record_type
from worldgen.building.fire.cinders import new_path
from worldgen.building.fire.raycast import Colliders
from worldgen.building.fire.scene import FireScene
from worldgen.building.fire.smoke import new_puffs
from worldgen.building.support import SupportState, frame_with
from worldgen.rng import new_generator

MAX_FIRES = 8192  # That burn at one time. A run that needs more says so.
UNKNOWN = -4  # A piece overhead that has not been looked for yet.

# `near` are the pieces of the colliders in reach. `host` is the piece that the fire vanishes with.
FIRE = record_type(
    position=(float, 3),
    kind=int,
    budget=int,
    generation=int,
    source=int,
    host=int,
    lit_s=int,
    suffocation=float,
    roof=int,
    ceiling=int,
    headroom_m=float,
    near_count=int,
    near=(np.int32, 128),
)
PIECE_STATE = record_type(health=float, roof=int, lit=bool)
FLAME_STATE = record_type(fuel=float, ceiling=int, headroom_m=float)
CLOCK = record_type(now_s=int, burning=int, puffs=int, wind=(float, 3))
# `caught_s` is when the first fire stood on a piece or damaged one, and `culprit` its source.
RUN = record_type(
    caught_s=int, culprit=int, first_loss_s=int, burnt=int, fell=int, fires=int, unlit=int, cinders=int, generations=int
)
REACHED, BURNT, FELL = range(3)


class RunSums(NamedTuple):
    """What happened, added up over runs."""

    pieces: Array2[np.int64]  # [piece, fate]
    lost_by_source: Array1[np.int64]
    fuel_drained: Array1[np.float64]  # By flame.
    character_damage: Array1[np.float64]


class FireState(NamedTuple):
    """All that changes during a run. `slots` is an order of `fires` that begins with those that burn."""

    rng: Array1[np.int64]
    clocks: Annotated[Array, CLOCK]  # One record.
    runs: Annotated[Array, RUN]  # The one under way.
    space: Colliders
    frame: SupportState
    pieces: Annotated[Array, PIECE_STATE]
    flames: Annotated[Array, FLAME_STATE]
    shield_fuel: Array1[np.float64]
    fires: Annotated[Array, FIRE]
    slots: Array1[np.int64]
    puffs: Array2[np.float32]
    path: Array2[np.float64]
    sums: RunSums


def new_sums(scene: FireScene) -> RunSums:
    flames = len(scene.flames)
    return RunSums(
        pieces=np.zeros((len(scene.pieces), 3), np.int64),
        lost_by_source=np.zeros(flames + 2, np.int64),
        fuel_drained=np.zeros(flames),
        character_damage=np.zeros(len(scene.characters)),
    )


def new_state(scene: FireScene, space: Colliders, frame: SupportState) -> FireState:
    """Return room for one thread's runs. It shares nothing that changes with its arguments."""
    count = len(scene.pieces)
    return FireState(
        rng=new_generator(),
        clocks=np.zeros(1, CLOCK),
        runs=np.zeros(1, RUN),
        space=space._replace(present=space.present.copy()),
        frame=frame_with(frame.parts, frame.contacts, frame.loads.copy()),
        pieces=np.zeros(count, PIECE_STATE),
        flames=np.zeros(len(scene.flames), FLAME_STATE),
        shield_fuel=np.zeros(len(scene.shields)),
        fires=np.empty(MAX_FIRES, FIRE),
        slots=np.arange(MAX_FIRES, dtype=np.int64),
        puffs=new_puffs(),
        path=new_path(),
        sums=new_sums(scene),
    )
