"""Fitting a union of capsules to spots that were found blocked or free.

A spot is blocked with a chance that rises smoothly as it enters a shape, or else by some other cause. Capsules are
added one at a time, for as long as each makes the record enough more likely.
"""

from typing import NamedTuple

import numba
import numpy as np
from scipy import optimize

from worldgen.base.arrays import Array
from worldgen.vegetation.footprints import from_capsule

_LEAST_GAIN = 10.0  # In the log of the likelihood.
_SOFTNESS = 0.015  # How blurred the edge of a shape is, if its radius is 1 m.
_FELT = 12  # A shape has no effect on spots further outside than this many times its softness.
_PROPOSALS = 400
_PATIENCE = 3  # Attempts without a gain, besides one for each capsule so far.
_FREE_INSIDE = 0.003  # The chance that a spot inside a shape is recorded as free.
_compiled = numba.njit(nogil=True, _nrt=False, error_model="numpy")


class Pairs(NamedTuple):
    """Each spot with each earlier object of one prefab that is near it, by spot."""

    solids: Array
    x: Array
    z: Array
    blocked: Array
    otherwise_free: Array  # The chance that nothing else blocks the spot.

    def only(self, chosen: Array) -> "Pairs":
        """Return some of them."""
        return Pairs(*(column[chosen] for column in self))


@_compiled
def _nearest(solid: np.recarray, capsules: Array, x: float, z: float) -> tuple[float, int]:
    least, nearest = np.inf, 0
    for row in range(len(capsules)):
        east, north, _ = from_capsule(solid, capsules[row], x, z)
        outside = np.sqrt(east * east + north * north) - capsules[row, 6]
        if outside < least:
            least, nearest = outside, row
    return least, nearest


@_compiled
def _fill_outside(pairs: Pairs, capsules: Array, out: Array) -> None:
    for at in range(len(out)):
        out[at] = _nearest(pairs.solids[at], capsules, pairs.x[at], pairs.z[at])[0]


def outside_of(pairs: Pairs, capsules: Array) -> Array:
    """Return how far outside its object's shape each spot lies, at scale 1."""
    out = np.empty(len(pairs.x))
    _fill_outside(pairs, capsules, out)
    return out


@_compiled
def _loss(pairs: Pairs, capsules: Array, softness: float, gradient: Array) -> float:
    """Return how much less likely the record is than without these capsules, and add up the gradient of that."""
    loss = 0.0
    for at in range(len(pairs.x)):
        solid, x, z, otherwise = pairs.solids[at], pairs.x[at], pairs.z[at], pairs.otherwise_free[at]
        outside, row = _nearest(solid, capsules, x, z)
        if outside > _FELT * softness:
            continue
        inside = 1.0 / (1.0 + np.exp(outside / softness))
        free = otherwise * (1.0 - inside * (1.0 - _FREE_INSIDE))
        slope = otherwise * (1.0 - _FREE_INSIDE) * inside * (1.0 - inside) / softness  # Of `free`, by `outside`.
        loss -= np.log((1.0 - free) / (1.0 - otherwise) if pairs.blocked[at] else free / otherwise)
        pull = slope / (1.0 - free) if pairs.blocked[at] else -slope / free
        east, north, share = from_capsule(solid, capsules[row], x, z)
        for axis in range(3):
            along = (east * solid.east[axis] + north * solid.north[axis]) / (np.hypot(east, north) + 1e-9)
            gradient[row, axis] -= pull * along * (1.0 - share)
            gradient[row, 3 + axis] -= pull * along * share
        gradient[row, 6] -= pull
    return loss


def _loss_of(pairs: Pairs, capsules: Array, softness: float) -> float:
    return _loss(pairs, capsules, softness, np.zeros_like(capsules))


def _tuned(pairs: Pairs, capsules: Array, softness: float) -> Array:
    """Move the capsules downhill, first with blurred edges and then with sharp ones."""
    near = pairs.only(outside_of(pairs, capsules) < 60 * softness)
    tilt = np.hypot(near.solids["east"][:, 1], near.solids["north"][:, 1]).mean() if len(near.x) else 0.0
    step = softness * np.tile([1, 1 / max(tilt, 0.05), 1], 3)[:7]  # A height shows only through the lean.

    def loss(flat: Array, own_softness: float) -> tuple[float, Array]:
        gradient = np.zeros_like(capsules)
        return _loss(near, flat.reshape(-1, 7) * step, own_softness, gradient), (gradient * step).ravel()

    flat = (capsules / step).ravel()
    for blur in (3, 1):
        flat = optimize.minimize(loss, flat, (blur * softness,), "L-BFGS-B", True, options={"maxiter": 40}).x
    return flat.reshape(-1, 7) * step


def _best_of(capsules: Array, pairs: Pairs, softness: float) -> Array:
    """Return the capsule with the least loss by itself, as a shape. Each is tried only on the spots in its reach."""
    away = np.hypot(pairs.x - pairs.solids["x"], pairs.z - pairs.solids["z"]) / pairs.solids["scale"]
    pairs, ends = pairs.only(away.argsort()), capsules[:, :6].reshape(-1, 2, 3)
    lean = np.hypot(pairs.solids["east"][:, 1], pairs.solids["north"][:, 1]).max()
    reaches = (np.hypot(ends[..., 0], ends[..., 2]) + lean * abs(ends[..., 1])).max(1) + capsules[:, 6]
    counts = np.sort(away).searchsorted(reaches + _FELT * softness)
    shapes = capsules[:, None]
    return shapes[
        np.argmin([_loss_of(pairs.only(slice(n)), own, softness) for own, n in zip(shapes, counts, strict=True)])
    ]


def _proposal(pairs: Pairs, capsules: Array, size: float, softness: float, rng: np.random.Generator) -> Array:
    """Return the best of many random capsules that end on blocked spots which nothing explains yet."""
    outside = outside_of(pairs, capsules)
    pairs, outside = pairs.only(outside > 0), outside[outside > 0]
    weights = pairs.blocked * pairs.otherwise_free / (1 + (np.minimum(outside, 1e3) / size) ** 2)
    if not weights.any():
        return np.zeros((0, 7))
    ends = pairs.only(rng.choice(len(weights), _PROPOSALS, p=weights / weights.sum()))
    heights = rng.choice([0, 1, 3, 10], _PROPOSALS) * rng.uniform(-0.3, 1.5, _PROPOSALS)
    axes = np.stack([ends.solids["east"], ends.solids["north"]], axis=1)
    offsets = np.column_stack([ends.x - ends.solids["x"], ends.z - ends.solids["z"]]) / ends.solids["scale"][:, None]
    x, z = (np.linalg.pinv(axes[:, :, ::2]) @ (offsets - axes[:, :, 1] * heights[:, None])[..., None])[..., 0].T
    tips = np.column_stack([x, heights, z])
    radii = size * np.exp(rng.uniform(-3, -0.3, _PROPOSALS))
    tips[:, ::2] *= np.maximum(1 - rng.random(_PROPOSALS) * radii / np.hypot(x, z), 0)[:, None]
    roots = tips * rng.random((_PROPOSALS, 3)) ** rng.choice([0.1, 1, 5], (_PROPOSALS, 1))
    sample = pairs.only(slice(None, None, len(weights) // 60_000 + 1))
    return _best_of(np.column_stack([roots, tips, radii]), sample, 2 * softness)


def _split(capsules: Array, rng: np.random.Generator) -> Array:
    """Cut one capsule in two, so that it can bend or taper."""
    row = rng.integers(len(capsules))
    split = np.concatenate([capsules, capsules[[row]]])
    split[row, 3:6] = split[-1, :3] = capsules[row, :3] + rng.uniform(0.3, 0.7) * (
        capsules[row, 3:6] - capsules[row, :3]
    )
    return split


def _size(pairs: Pairs) -> float:
    """Return the radius of the disc that explains most."""
    radii = np.geomspace(0.05, 15, 40)
    return min(radii, key=lambda radius: _loss_of(pairs, np.array([[0, 0, 0, 0, 0, 0, radius]]), radius / 10))


def fitted(pairs: Pairs, capsules: Array, most: int) -> Array:
    """Return a shape of at most so many capsules, grown from the given ones. It is empty if the prefab is not solid."""
    rng, size = np.random.default_rng(len(capsules)), _size(pairs)
    softness, misses = _SOFTNESS * size**0.7, 0
    if len(capsules):
        capsules = _tuned(pairs, capsules, softness)
    else:
        trunks = (_tuned(pairs, np.array([[0, 0, 0, 0, top, 0, 0.8 * size]]), softness) for top in (0.5, 3, 10))
        capsules = min(trunks, key=lambda own: _loss_of(pairs, own, softness))
        if _loss_of(pairs, capsules, softness) > -2 * _LEAST_GAIN:
            return capsules[:0]
    while misses < _PATIENCE + len(capsules) and len(capsules) < most:
        if misses % 2:
            grown = _split(capsules, rng)
        else:
            grown = np.concatenate([capsules, _proposal(pairs, capsules, size, softness, rng)])
        grown = _tuned(pairs, grown, softness)
        if _loss_of(pairs, grown, softness) < _loss_of(pairs, capsules, softness) - _LEAST_GAIN:
            capsules, misses = grown, 0
        else:
            misses += 1
    for row in reversed(range(len(capsules))):
        fewer = np.delete(capsules, row, axis=0)
        if (
            capsules[row, 6] <= 0
            or _loss_of(pairs, fewer, softness) < _loss_of(pairs, capsules, softness) + _LEAST_GAIN
        ):
            capsules = fewer
    return capsules
