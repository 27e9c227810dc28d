"""The game's fireplaces, cinders, fires and effect areas. Metres and seconds."""

import functools
from dataclasses import dataclass
from typing import Any, NamedTuple

from worldgen.base import datafiles, names
from worldgen.game.tables.pieces import Vector

# The first burns on the ground or is lit by a fireplace; the second is lit by a cinder on a piece.
GROUND_FIRE, HOUSE_FIRE = FIRES = ("Fire", "HouseFire")
_SHORT_NAMES = ("campfire", "bonfire", "meteor", "staff", GROUND_FIRE, HOUSE_FIRE, "bow")


class Ignition(NamedTuple):
    """The capsule in which a fireplace's flame lights things. Its ends are offsets that do not turn with the piece."""

    interval: int
    chance: float
    budget: int
    radius: float
    start: Vector
    end: Vector


@dataclass(frozen=True, kw_only=True)
class FireplaceType:
    """One prefab that burns fuel."""

    name: str | None
    fuel: str
    start_fuel: float
    max_fuel: float
    seconds_per_fuel: float
    infinite: bool
    can_refill: bool
    can_turn_off: bool
    block_check: bool
    terrain_offset: float
    cover_offset: float
    has_low_flame: bool
    ignite: Ignition | None

    @property
    def smokes(self) -> bool:
        """Whether we take it to have a smoke spawner. The game's tables do not say."""
        return self.has_low_flame and self.block_check


def fire_data() -> Any:
    return datafiles.shared_json("fire.json")


@functools.cache
def fireplace_types() -> dict[str, FireplaceType]:
    return {
        prefab: FireplaceType(**row | {"ignite": row["ignite"] and Ignition(**row["ignite"])})
        for prefab, row in fire_data()["fireplaces"].items()
    }


def spawner_names() -> list[str]:
    """Return the prefabs of the seven cinder spawners, in the order of their configuration numbers."""
    return list(fire_data()["spawners"])


def resolve_spawner(typed: str | int) -> str:
    """Return the prefab of the spawner with this name or configuration number."""
    prefabs = spawner_names()
    by_number = {str(number): prefab for number, prefab in enumerate(prefabs, 1)}
    known = dict(zip(prefabs, prefabs, strict=True)) | dict(zip(_SHORT_NAMES, prefabs, strict=True))
    return by_number.get(str(typed)) or known[names.resolve(str(typed), known, "cinder source")]
