"""What counts for a base, and how much. Runs without numba."""

from collections.abc import Mapping

from worldgen.base import names
from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_MAP_RADIUS_M, MAX_WEIGHT

DEFAULT_WEIGHTS = {
    "level": 3.0,
    "harbour": 2.0,
    "biomes": 2.0,
    "resources": 2.0,
    "start": 2.0,
    "variants": 1.0,
    "safety": 3.0,
    "near": 4.0,  # Only if something is to be near.
}
PLOT_M = 40  # Across the round plot that a base is taken to need.
DEFAULT_SITES = 5
DEFAULT_APART_M = 600.0
DEFAULT_NEAR_M = 500.0
DEFAULT_AVOID_M = 300.0


def checked_weights(changed: Mapping[str, float] | None, *, with_near: bool) -> dict[str, float]:
    """Return the weights, with some of them changed."""
    if not isinstance(changed, Mapping | None):
        raise InputError(f"weights are given by name, as in {{'harbour': 0}}, not as {names.short_repr(changed)}")
    weights = dict(DEFAULT_WEIGHTS)
    for typed, weight in (changed or {}).items():
        name = names.resolve(str(typed).casefold().replace("harbor", "harbour"), DEFAULT_WEIGHTS, "weight")
        weights[name] = checked_float(weight, f"the weight of {name}", 0, MAX_WEIGHT)
    if not with_near:
        del weights["near"]
    if not any(weights.values()):
        raise InputError("all weights are 0, so there is nothing to rank by")
    return weights


def checked_distances(near_m: float, avoid_m: float, apart_m: float) -> tuple[float, float, float]:
    """Return how near what is wanted must be, how far what is avoided, and how far another site."""
    return (
        checked_float(near_m, "the distance to what is to be near", 1, MAX_MAP_RADIUS_M, " m"),
        checked_float(avoid_m, "the distance to what is avoided", 1, MAX_MAP_RADIUS_M, " m"),
        checked_float(apart_m, "the distance between sites", PLOT_M, MAX_MAP_RADIUS_M, " m"),
    )
