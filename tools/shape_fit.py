"""Fitting the shapes of all prefabs, each in turn given the others, and then the discs of locations."""

from collections.abc import Sequence

import numpy as np
from capsule_fit import Pairs, fitted, outside_of
from recorded import Recording, zone_keys
from replay import trials_of
from scipy.spatial import KDTree

from worldgen.base.arrays import Array
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.vegetation import vegetation_prefabs
from worldgen.game.zones import zones_of
from worldgen.locations.saved import types_by_hash
from worldgen.vegetation.footprints import Footprints

# The spots that these block have one outline, so they are fitted together.
_ONE_SHAPE = {"rock4_copper": "rock4_forest", "rock4_coast": "rock4_forest"}
_ROUNDS = (1, 6, 24, 48)  # The most capsules that a shape has after each.
_FEWEST_OBJECTS = 30
_COMMON_FROM = 2000  # Objects. Rarer ones may be large, and are looked at from farther away.
_COMMON_REACH, _RARE_REACH = 7.0, 20.0
_DEFAULT_WEIGHT = (
    100  # Spots. A zone's own rate of unexplained blocks counts as much as the usual one once it has these.
)
_LEAST_EXPLAINED = 3  # By a location's disc, beyond those that it gets wrong.


def _nearest_locations(recording: Recording, rows: Array) -> Array:
    """Return the prefab of the location nearest to each row, how far that is, and whether that is within its radius."""
    places = recording.stages.saved.rows
    radii_m = np.array([getattr(types_by_hash().get(prefab), "outer_radius_m", 32) for prefab in places["prefab"]])
    away_m, nearest = KDTree(np.c_[places["x"], places["z"]]).query(np.c_[rows["x"], rows["z"]])
    return np.rec.fromarrays([places["prefab"][nearest], away_m, away_m < radii_m[nearest]], names="prefab,m,within")


def _trusted(recording: Recording) -> tuple[Array, Array]:
    """Return a recording's trials, and the location nearest to each.

    If a player removed something, the replay loses its way, and objects of that prefab stay unexplained. From that
    entry on, a zone is left out. A location's own trees and rocks are unexplained too, and do no such harm.
    """
    trials, strays = trials_of(recording)
    strays = strays[~_nearest_locations(recording, strays)["within"]]
    zones = zone_keys(zones_of(np.c_[strays["x"], strays["z"]]))
    lost, lost_zones, kept = set(zip(zones.tolist(), strays["prefab"].tolist(), strict=True)), set(), []
    for zone, prefab in trials[["zone", "prefab"]].tolist():
        if (zone, prefab) in lost:
            lost_zones.add(zone)
        kept.append(zone not in lost_zones)
    return trials[kept], _nearest_locations(recording, trials["solid"][kept])


class _ShapeFit:
    """The shapes so far, and which spots each covers. Only spots that are `usable` teach anything."""

    def __init__(self, trials: Array, usable: Array) -> None:
        self._trials, self._usable = trials, usable
        self._zones = np.cumsum(np.diff(trials["zone"], prepend=0) != 0)
        self._near = {name: self._near_pairs(name) for name in vegetation_prefabs() if name not in _ONE_SHAPE}
        self.shapes = {name: np.zeros((0, 7)) for name, (objects, _) in self._near.items() if len(objects)}
        self._covered = {name: np.zeros(0, int) for name in self.shapes}  # Once for each object that covers a spot.

    def _near_pairs(self, name: str) -> tuple[Array, Array]:
        """Return the numbers of a prefab's objects, and of the later trials of their zones that are near them."""
        trials, solids = self._trials, self._trials["solid"]
        hashes = [stable_hash(prefab) for prefab in vegetation_prefabs() if _ONE_SHAPE.get(prefab, prefab) == name]
        objects = np.flatnonzero(np.isin(trials["prefab"], hashes) & ~trials["blocked"])
        if len(objects) < _FEWEST_OBJECTS:
            return objects[:0], objects[:0]
        points = np.c_[solids["x"], solids["z"], self._zones * 1000.0]  # A zone's objects seldom block another's spots.
        reach = _COMMON_REACH if len(objects) > _COMMON_FROM else _RARE_REACH
        near = KDTree(points).query_ball_point(points[objects], reach * np.minimum(solids["scale"][objects], 1.5))
        objects, spots = np.repeat(objects, list(map(len, near))), np.concatenate(near).astype(int)
        later = (spots > objects) & trials["tested"][spots]
        return objects[later], spots[later]

    def covers(self) -> Array:
        """Return how many objects cover each spot."""
        return np.bincount(np.concatenate(list(self._covered.values())), minlength=len(self._trials))

    def _unexplained_share(self, covers: Array) -> Array:
        """Some zones have causes of their own, such as a neighbour's boulder or a deposit that has been mined."""
        uncovered, blocked = self._usable & (covers == 0), self._trials["blocked"]
        own = np.bincount(self._zones, uncovered & blocked) + blocked[uncovered].mean() * _DEFAULT_WEIGHT
        return (own / (np.bincount(self._zones, uncovered) + _DEFAULT_WEIGHT))[self._zones]

    def refit(self, name: str, most: int) -> None:
        """Improve one shape."""
        (objects, spots), covers, solids = self._near[name], self.covers(), self._trials["solid"]
        otherwise_free = 1 - self._unexplained_share(covers)[spots]
        pairs = Pairs(
            solids[objects], solids["x"][spots], solids["z"][spots], self._trials["blocked"][spots], otherwise_free
        )
        by_others = covers[spots] > (outside_of(pairs, self.shapes[name]) < 0)
        otherwise_free[by_others] = 0.02
        telling = self._usable[spots] & ~(by_others & pairs.blocked)
        self.shapes[name] = fitted(pairs.only(telling), self.shapes[name], most)
        self._covered[name] = spots[outside_of(pairs, self.shapes[name]) < 0]


def _location_radii_m(nearest: Array, blocked: Array) -> dict[str, float]:
    """Return for each type the radius of the disc that gets most spots right."""
    radii_m = {}
    for prefab, kind in types_by_hash().items():
        own = np.flatnonzero(nearest["prefab"] == prefab)
        own = own[np.argsort(nearest["m"][own])]
        gains = np.cumsum(np.where(blocked[own], 1, -1))
        if not kind.clears_vegetation and gains.max(initial=0) >= _LEAST_EXPLAINED:
            radii_m[kind.prefab] = round(float(nearest["m"][own[gains.argmax()]]) + 0.05, 1)
    return radii_m


def fit_footprints(recordings: Sequence[Recording], rounds: Sequence[int] = _ROUNDS) -> Footprints:
    """Return the footprints that some recordings show."""
    trials, nearest = map(np.concatenate, zip(*map(_trusted, recordings), strict=True))
    fit = _ShapeFit(trials, trials["tested"] & ~nearest["within"])
    for most in rounds:
        for name in fit.shapes:
            fit.refit(name, most)
    shapes = {name: shape.round(3).tolist() for name, shape in fit.shapes.items() if len(shape)}
    shapes |= {name: shapes[like] for name, like in _ONE_SHAPE.items() if like in shapes}
    at_locations = trials["tested"] & nearest["within"] & (fit.covers() == 0)
    return Footprints(shapes, _location_radii_m(nearest[at_locations], trials["blocked"][at_locations]))
