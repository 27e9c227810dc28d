"""Will it burn? A building's fuel, its effect areas and the odds of fire."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from worldgen.base.checks import checked_float, checked_int, checked_rng_seed
from worldgen.base.errors import InputError
from worldgen.base.limits import (
    DEFAULT_FIRE_MINUTES,
    DEFAULT_FIRE_RUNS,
    MAX_FIRE_MINUTES,
    MAX_FIRE_RUNS,
    MAX_PIECE_DISTANCE_M,
)
from worldgen.base.names import short_repr
from worldgen.base.warning_log import warn
from worldgen.building import model
from worldgen.building.fire.areas import EffectArea, Exposure, areas_of, exposure
from worldgen.building.fire.conditions import FireConditions
from worldgen.building.fire.fireplaces import Fireplace, fireplaces_of
from worldgen.building.fire.flammability import why_fire_unmodelled
from worldgen.building.fire.fuel import fuel_per_day, other_fuel_per_day
from worldgen.building.fire.raycast import colliders_of, shelter_at
from worldgen.building.fire.scene import FireScene, scene_of, with_manual_ignition
from worldgen.building.fire.spread import Spread, chance_of_fire, play_runs, summary
from worldgen.building.ground import HeightFunction
from worldgen.building.structure import Assessment, Structure
from worldgen.building.support import ALL_WAVES, NONE, SupportState, settle
from worldgen.game.tables.fire import HOUSE_FIRE, resolve_spawner
from worldgen.game.tables.pieces import Vector

_MAX_LISTED = 25
_CHEST_HEIGHT_M = 1.0
_CALM = FireConditions()


class FireReport(Assessment):
    """What `check_fire` finds."""

    def __init__(
        self,
        building: model.Building,
        conditions: FireConditions,
        ground: float | HeightFunction | None,
        site: HeightFunction | None,
        areas: Iterable[EffectArea],
    ) -> None:
        if not isinstance(conditions, FireConditions):
            raise InputError(f"the conditions must be FireConditions(...), not {short_repr(conditions)}")
        super().__init__(Structure.of(model.checked_building(building), ground, site))
        self.conditions, self._space = conditions, colliders_of(self.structure)
        self.fireplaces = fireplaces_of(building, self._space, conditions, self.structure.footing.sea_m)
        self.fuel_per_day, self.other_fuel_per_day = fuel_per_day(building), other_fuel_per_day(building)
        are_fed = conditions.keep_fed or not building.hints.saved
        self.areas: tuple[EffectArea, ...] = (*areas_of(building, self.fireplaces, are_fed=are_fed), *areas)

    @functools.cached_property
    def unmodelled(self) -> tuple[model.Unmodelled, ...]:
        """The pieces whose behaviour in a fire is not fully known."""
        gaps = [(piece.prefab, why_fire_unmodelled(piece.prefab)) for piece in self.building.pieces]
        return model.tally_unmodelled(gaps + model.unread_pieces(self.building))

    @functools.cached_property
    def _frame(self) -> SupportState:
        """The building at rest. What would fall even unburnt is held in place, so that fire gets no blame for it."""
        structure = self.structure
        frame = structure.frame()
        if settle(frame, ALL_WAVES):
            parts = frame.parts.copy()
            parts["unbreakable"] = frame.loads["wave"] > 0
            frame = structure.frame()._replace(parts=parts)
            settle(frame, ALL_WAVES)
        return frame

    @property
    def running_out(self) -> tuple[Fireplace, ...]:
        """The fireplaces that burn their fuel, in the order in which they run out. Empty ones come first."""
        burning = (fireplace for fireplace in self.fireplaces if fireplace.burn_s is not None)
        return tuple(sorted(burning, key=lambda fireplace: fireplace.burn_s or 0))

    @property
    def listed_fireplaces(self) -> list[Fireplace]:
        """The fireplaces that tables and pictures show, by their numbers."""
        return sorted(self.fireplaces, key=lambda fireplace: fireplace.number)[:_MAX_LISTED]

    @functools.cached_property
    def _scene(self) -> FireScene:
        return scene_of(self.structure, self.fireplaces, self.conditions)

    def at(self, x: float, y: float, z: float, *, player: bool = True) -> Exposure:
        """Return what a player, or a creature, gets with their feet at a point of the building's frame."""
        x, y, z = point = model.checked_numbers((x, y, z), 3, "the position", MAX_PIECE_DISTANCE_M)
        roofed, cover, _ = shelter_at(self._space, (x, y + _CHEST_HEIGHT_M, z), NONE)
        return exposure(self.areas, point, player, roofed, cover)

    def spread(
        self,
        minutes: float = DEFAULT_FIRE_MINUTES,
        runs: int = DEFAULT_FIRE_RUNS,
        *,
        rng_seed: int = 0,
        ignite: int | None = None,
        source: str | int | None = None,
        characters: Iterable[Vector] = (),
        progress: Callable[[int], object] | None = None,
    ) -> Spread:
        """Play seeded runs, in which nobody fights the fire. A blueprint's fireplaces and shields start full.

        `ignite` is a line to start a fire on, and `source` the prefab or the number of the cinder spawner that does it.
        `characters` are where some stand, and `progress` is called with the number of runs done.
        """
        minutes, rng_seed = checked_float(minutes, "the minutes", 0, MAX_FIRE_MINUTES), checked_rng_seed(rng_seed)
        runs, possible = checked_int(runs, "the runs", 1, MAX_FIRE_RUNS), self.conditions.spreads
        feet = [model.checked_numbers(point, 3, "a character's position", MAX_PIECE_DISTANCE_M) for point in characters]
        scene = self._scene._replace(settings=self._scene.settings.copy(), characters=np.reshape(feet, (-1, 3)))
        scene.settings["seconds"] = round(minutes * 60)
        if ignite is not None or source is not None:
            source = resolve_spawner(HOUSE_FIRE if source is None else source)
            scene, ignite = with_manual_ignition(scene, self.structure, ignite, source)
        played, sums = play_runs(scene, self._space, self._frame, runs if possible else 0, rng_seed, progress)
        spread = summary(self.building, self.fireplaces, played, sums, minutes)
        if spread.overflowed:
            warn("some runs had more fires at once than are simulated, so the losses may be too low")
        flames = scene.flames
        used = flames["burn_rate"] * minutes * 60 + np.where(sums.fuel_drained[: len(flames)] > 0, np.inf, 0)
        if possible and (used > flames["fuel"]).any():
            fed = scene._replace(settings=scene.settings.copy(), flames=flames.copy())
            fed.settings["until_caught"], fed.flames["fuel"] = True, np.inf
            played, _ = play_runs(fed, self._space, self._frame, runs, rng_seed, None)
            spread = replace(spread, chance_if_fed=chance_of_fire(played))
        held_in_place = int(np.count_nonzero(self._frame.parts["unbreakable"]))
        return replace(spread, rng_seed=rng_seed, source=source, ignited_line=ignite, held_in_place=held_in_place)


def check_fire(
    building: model.Building,
    conditions: FireConditions = _CALM,
    *,
    ground: float | HeightFunction | None = None,
    site: HeightFunction | None = None,
    areas: Iterable[EffectArea] = (),
) -> FireReport:
    """Find a building's fireplaces, fuel and effect areas. A blueprint without a site is taken to be on dry land.

    `ground` and `site` are as for `check_stability`. `areas` are added to those of the pieces.
    """
    return FireReport(building, conditions, ground, site, areas)
