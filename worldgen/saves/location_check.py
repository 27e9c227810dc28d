"""Comparing our world with the list of locations in the player's own save.

Each location has the generator's height, which checks the terrain. A list that 1.0 laid out in an empty world follows
from the seed. And a variant's own locations can lie only where the game has put that variant.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.rings import BORDER_CENTRE_M, BORDER_RADIUS_M, WOBBLE_M
from worldgen.game.tables.locations import location_types
from worldgen.game.zones import in_zones
from worldgen.locations.saved import LISTED, SavedLocations, types_by_hash
from worldgen.stages import Stages

MADE_IN_1_0, CONVERTED, UNKNOWN, BEFORE_1_0 = "made in 1.0", "converted", "unknown", "before 1.0"
_LAST_BEFORE_ASHLANDS, _LAST_COARSE = 27, 26  # Location versions.
_COARSE_ROUNDING_M = 0.03
_ROUNDING_STEPS = 2  # Of float32. One more pass of streams has moved a few heights this far.
_STRAY_SHARE = 0.001  # Streams that began in the old Ashlands ran elsewhere. Real saves have up to 4 in 10,000.
# Nothing records that a world was converted. But what was built before lies where an earlier build put it,
# and 1.0 lays out the rest with the same draws as in an empty world, so some of that must still be ours.
_FEWEST_BUILT, _MAX_BUILT_ALIKE, _FEWEST_OTHERS_ALIKE = 5, 0.2, 0.05
_MAX_LACKING = 0.25  # Laying out again fills the list up, but for types that need zones which are generated.
_STREAM_REACH_M = 250.0
_OLD_MOAT_REACH_M = 500.0


class HeightAgreement(NamedTuple):
    """Masks on the saved list, of which each location is in one."""

    exact: Array
    rounded: Array  # Laid out by a build that rounded otherwise.
    reshaped: Array  # Laid out where the ground was reshaped later.
    stray: Array  # Laid out before the Ashlands update, unexplained, and too few to matter.
    different: Array


class ListDifferences(NamedTuple):
    """The saved list against the one that follows from the seed."""

    extra: Array  # A mask on the saved list.
    missing: Array  # Rows of `LISTED`.
    deleted_candidates: int  # The game drops these once it has built another.


class VariantLocations(NamedTuple):
    """The locations that only a variant brings."""

    own: Array  # A mask on the saved list.
    misplaced: Array  # Those of them where we have no such variant.
    confirmed: dict[str, int]  # For each variant, how many of our sectors hold one.


@dataclass(frozen=True)
class LocationCheck:
    """How a save's list agrees with our world. None is what the age of the world keeps from being checked."""

    saved: SavedLocations
    origin: str
    our_heights_m: Array
    heights: HeightAgreement
    alike: Array | None  # Which lie where we put them. It is known of a converted world too, but is no verdict there.
    layout: ListDifferences | None
    variants: VariantLocations | None

    @property
    def passed(self) -> bool:
        """Whether all that could be checked agrees."""
        return not (
            self.heights.different.any()
            or (self.layout and (self.layout.extra.any() or len(self.layout.missing)))
            or (self.variants and self.variants.misplaced.any())
        )


def _predicted(stages: Stages) -> Array:
    placer = stages.placer_for(location_types())
    by_hash = {
        name_hash: placer.rows_of(location_type).tolist() for name_hash, location_type in types_by_hash().items()
    }
    return np.array([(name_hash, *row[1:], 0) for name_hash, rows in by_hash.items() for row in rows], LISTED)


def _not_among(rows: Array, others: Array) -> Array:
    places = set(others[["prefab", "x", "z"]].tolist())
    return np.array([place not in places for place in rows[["prefab", "x", "z"]].tolist()], np.bool_)


def _layout(stages: Stages, rows: Array) -> ListDifferences:
    ours = _predicted(stages)
    missing = ours[_not_among(ours, rows)]
    unique = [name_hash for name_hash, location_type in types_by_hash().items() if location_type.unique]
    deleted = np.isin(missing["prefab"], np.intersect1d(unique, rows["prefab"][rows["built"] != 0]))
    return ListDifferences(_not_among(rows, ours), missing[~deleted], deleted_candidates=int(deleted.sum()))


def _origin(stages: Stages, layout: ListDifferences, built: Array, zones: Array) -> str:
    """Return what a list of 1.0 says of its world's age. An earlier build's work lies only in the generated zones."""
    alike = ~layout.extra
    if stages.seed.worldgen_version < 2:
        return CONVERTED
    if alike[~built].sum() < _FEWEST_OTHERS_ALIKE * len(built):
        return MADE_IN_1_0
    if built.sum() >= _FEWEST_BUILT and alike[built].mean() <= _MAX_BUILT_ALIKE:
        return CONVERTED
    differs_where_generated = (
        layout.extra[built].any() or in_zones(layout.missing["x"], layout.missing["z"], zones).any()
    )
    is_as_long = len(layout.missing) - layout.extra.sum() <= _MAX_LACKING * len(built)
    return UNKNOWN if differs_where_generated and is_as_long else MADE_IN_1_0


def _heights(saved: SavedLocations, ours_m: Array, old: Array) -> HeightAgreement:
    """A location that has been built keeps its height through every update, so it may be of any age."""
    rows, built = saved.rows, saved.rows["built"] != 0
    before_ashlands = old & (built | (saved.version <= _LAST_BEFORE_ASHLANDS))
    coarse = built | (saved.version <= _LAST_COARSE)
    slack_m = np.where(coarse, _COARSE_ROUNDING_M, _ROUNDING_STEPS * np.spacing(np.maximum(abs(ours_m), 32)))
    exact = rows["y"] == ours_m
    rounded = old & ~exact & (abs(rows["y"] - ours_m) <= slack_m)
    reshaped = old & ~exact & ~rounded & reshaped_since(rows["x"], rows["z"], before_ashlands=before_ashlands)
    unexplained = ~(exact | rounded | reshaped)
    stray = unexplained & before_ashlands
    stray &= stray.sum() <= _STRAY_SHARE * len(rows)
    return HeightAgreement(exact=exact, rounded=rounded, reshaped=reshaped, stray=stray, different=unexplained & ~stray)


def _variant_locations(stages: Stages, rows: Array) -> VariantLocations:
    types = {name_hash: location_type for name_hash, location_type in types_by_hash().items() if location_type.variant}
    of_variants, misplaced = np.isin(rows["prefab"], list(types)), np.zeros(len(rows), np.bool_)
    sectors, confirmed = stages.sectors_at(rows["x"], rows["z"]), set[tuple[str | None, int]]()
    for index in np.flatnonzero(of_variants):
        location_type, sector = types[int(rows["prefab"][index])], int(sectors[index])
        misplaced[index] = not location_type.belongs(stages.variants_of(sector))
        confirmed.add((location_type.variant, sector))
    names = [variant.name for variant, sector in stages.assignments if (variant.name, sector) in confirmed]
    return VariantLocations(of_variants, misplaced, dict(Counter(names)))


def check_locations(stages: Stages, saved: SavedLocations, zones: Array) -> LocationCheck:
    """Compare a save's list with what follows from the seed. Only what an earlier build laid out has any slack.

    `zones` are those that the game has generated.
    """
    rows, built = saved.rows, saved.rows["built"] != 0
    origin, layout, alike, old = BEFORE_1_0, None, None, np.ones(len(rows), np.bool_)
    if saved.laid_out_in_1_0:
        layout = _layout(stages, rows)
        origin, alike, old = _origin(stages, layout, built, zones), ~layout.extra, ~old
        if origin != MADE_IN_1_0:
            layout, old = None, built
    ours_m = stages.ground_at(rows["x"].copy(), rows["z"].copy()).height_m
    variants = _variant_locations(stages, rows) if saved.laid_out_in_1_0 else None
    return LocationCheck(saved, origin, ours_m, _heights(saved, ours_m, old), alike, layout, variants)


def reshaped_since(x: Array, z: Array, *, before_ashlands: bool | Array) -> Array:
    """Return where 1.0 reshaped the Deep North, or the Ashlands update dug its moats and built its land."""
    north_m, south_m = (np.hypot(x, z + side * BORDER_CENTRE_M) - BORDER_RADIUS_M + WOBBLE_M for side in (1, -1))
    return (north_m > -_STREAM_REACH_M) | (before_ashlands & (np.maximum(north_m, south_m) > -_OLD_MOAT_REACH_M))
