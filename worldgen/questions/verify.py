"""`verify`: how a world differs from what the game saved and drew.

Of a save, the report holds only numbers and our own names, so that it can go into a bug report.
"""

from collections import Counter
from typing import TypeAlias

from msgspec import Struct, field

from worldgen import __version__
from worldgen.base.arrays import Array
from worldgen.context.context import Context, SaveFact
from worldgen.game.version import TERRAIN_VERSION
from worldgen.locations.saved import types_by_hash
from worldgen.questions.answer import Detailed
from worldgen.questions.requests.checks import VerifyRequest
from worldgen.saves.explored import zones_in_world
from worldgen.saves.location_check import ListDifferences, LocationCheck, check_locations
from worldgen.saves.save import Save
from worldgen.saves.verification import MapCacheDiff, compare

_MAX_EXAMPLES = 5
_UNKNOWN = "unknown type"  # A mod's, whose name is not ours to repeat.


class Example(Struct, frozen=True):
    """A saved location that differs from the prediction."""

    prefab: str
    x: float
    y: float
    z: float
    our_y: float  # The predicted height at its position.


class HeightCounts(Struct, frozen=True):
    """How many saved locations have the predicted height."""

    exact: int
    rounded: int  # Laid out by a build of the game that rounded otherwise.
    reshaped: int  # Laid out where an update reshaped the ground later.
    stray: int  # Laid out before the Ashlands update, unexplained, and too few to matter.
    different: int
    examples: list[Example]


class TypeCounts(Struct, frozen=True):
    prefab: str
    extra: int
    missing: int


class ListCounts(Struct, frozen=True):
    """The saved list against the list that follows from the seed."""

    matching: int
    extra: int
    missing: int
    deleted_candidates: int  # The game deletes these once it has built another candidate.
    # The types that differ, in the order placed. Each type depends on those before it, so look into the first.
    types: list[TypeCounts]


class VariantCounts(Struct, frozen=True):
    """The saved locations that only a variant can have."""

    locations: int
    misplaced: int  # How many lie outside the variant's predicted sectors.
    sectors_confirmed: dict[str, int]  # Counts by variant.
    examples: list[Example]


class AlikeCounts(Struct, frozen=True):
    """How many locations lie where they are predicted."""

    built: int
    unbuilt: int


class SaveReport(Struct, frozen=True):
    """A save's list of locations, compared with the prediction."""

    passed: bool
    file_version: int
    location_version: int
    origin: str  # `made in 1.0`, `converted`, `unknown` or `before 1.0`.
    objects: int
    locations: int
    built: int  # The number of locations that the game has built.
    alike: AlikeCounts | None
    heights: HeightCounts
    layout: ListCounts | None = field(name="list")
    variants: VariantCounts | None


class Verification(Struct, frozen=True, kw_only=True):
    """A comparison with the game's own files. A count of differences is None if no map cache has that layer."""

    from_save: tuple[SaveFact, ...]  # What the answer takes from the save.
    worldgen_release: str = __version__
    terrain_version: str = TERRAIN_VERSION  # The version of the game whose terrain is modelled.
    passed: bool
    cache: str | None  # The kind of map cache. None if there is no map cache.
    cache_seed: int | None  # The seed integer in the map cache.
    before_1_0: bool | None  # Whether the map cache is from before 1.0.
    cells: int | None  # The number of cells that were compared.
    biome_differences: int | None
    height_differences: int | None
    known_height_differences: int | None  # Those that a build before 1.0 is known to have. They are no failure.
    mask_differences: int | None
    save: SaveReport | None  # None without a save.
    note: str = ""


Verified: TypeAlias = Detailed[Verification, tuple[MapCacheDiff | None, LocationCheck | None]]


def _count(mask: Array) -> int:
    return int(mask.sum())


def _prefab(name_hash: int) -> str:
    return types_by_hash()[name_hash].prefab if name_hash in types_by_hash() else _UNKNOWN


def _examples(check: LocationCheck, mask: Array) -> list[Example]:
    rows = zip(check.saved.rows[mask][:_MAX_EXAMPLES].tolist(), check.our_heights_m[mask].tolist(), strict=False)
    return [Example(_prefab(name_hash), x, y, z, our_y) for (name_hash, x, y, z, _), our_y in rows]


def _list_counts(layout: ListDifferences, saved: Array) -> ListCounts:
    extra, missing = (Counter(map(_prefab, rows["prefab"].tolist())) for rows in (saved[layout.extra], layout.missing))
    in_order = [*(location_type.prefab for location_type in types_by_hash().values()), _UNKNOWN]
    types = [TypeCounts(name, extra[name], missing[name]) for name in in_order if extra[name] or missing[name]]
    return ListCounts(_count(~layout.extra), extra.total(), missing.total(), layout.deleted_candidates, types)


def _save_report(save: Save, check: LocationCheck) -> SaveReport:
    rows, alike, variant_counts = check.saved.rows, check.alike, None
    built = rows["built"] != 0
    if check.variants:
        of_variants, misplaced, confirmed = check.variants
        variant_counts = VariantCounts(_count(of_variants), _count(misplaced), confirmed, _examples(check, misplaced))
    height_counts = {name: _count(mask) for name, mask in check.heights._asdict().items()}
    return SaveReport(
        passed=check.passed,
        file_version=save.file_version,
        location_version=check.saved.version,
        origin=check.origin,
        objects=save.objects,
        locations=len(rows),
        built=_count(built),
        alike=None if alike is None else AlikeCounts(_count(alike[built]), _count(alike[~built])),
        heights=HeightCounts(**height_counts, examples=_examples(check, check.heights.different)),
        layout=check.layout and _list_counts(check.layout, rows),
        variants=variant_counts,
    )


def answer(context: Context, request: VerifyRequest) -> Verified:
    stages, save, cache = context.stages, context.save, request.map_cache(context)
    diff = compare(stages, cache, context.header.file_version if context.header else None) if cache else None
    check = check_locations(stages, stages.saved, zones_in_world(save)) if save and stages.saved else None
    layers = (diff.biome, diff.height, diff.known_height, diff.mask) if diff else (None,) * 4
    biome, height, known_height, mask = (None if cells is None else _count(cells) for cells in layers)
    report = Verification(
        from_save=("locations",) if stages.saved else (),
        passed=all(part.passed for part in (diff, check) if part),
        cache=("mapTexCache" if cache.before_1_0 else "cacheMinimapBiome") if cache else None,
        cache_seed=cache.seed if cache else None,
        before_1_0=cache.before_1_0 if cache else None,
        cells=diff.biome.size if diff else None,
        biome_differences=biome,
        height_differences=height,
        known_height_differences=known_height,
        mask_differences=mask,
        save=_save_report(save, check) if save and check else None,
    )
    return Detailed(report, (diff, check))
