"""`verify` in words. They hold no path, and nothing that a player has typed but the seed."""

from collections.abc import Iterator

from msgspec import structs

from worldgen.base.names import counted
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer, Detailed
from worldgen.questions.verify import Example, SaveReport, VariantCounts, Verification, Verified
from worldgen.text import words
from worldgen.text.blocks import Block, Facts, Heading, Note

_CACHE_NOTE = "The cache shows biomes and heights. It does not cover variants."
_SAVE_NOTE = "Safe to paste into a bug report: this text has the seed, but no name, id or path."
_MAX_TYPES = 6
_ORIGINS = {
    "made in 1.0": "laid out by 1.0",
    "converted": "looks converted to 1.0 from an earlier build",
    "unknown": "cannot tell whether it was converted to 1.0 from an earlier build",
    "before 1.0": "from before 1.0",
}
_Rows = Iterator[tuple[str, str]]


def _cache_rows(report: Verification) -> _Rows:
    def differ(count: int | None) -> str:
        return "not in this cache" if count is None else f"{count:,} of {report.cells:,} cells differ"

    yield "Cache", "the game's own map, from before 1.0" if report.before_1_0 else "the game's own map"
    yield "Biome", differ(report.biome_differences)
    yield "Height", differ(report.height_differences)
    if report.known_height_differences is not None:
        yield "", f"{report.known_height_differences:,} more differ as expected before 1.0, which is no failure"
    yield "Mask", f"{differ(report.mask_differences)} (forest, mist and lava; not part of the verdict)"


def _place(example: Example) -> str:
    return f"{example.prefab} at {example.x:.2f} {example.z:.2f}"


def _height_rows(save: SaveReport) -> _Rows:
    heights = save.heights
    yield "Ground", f"{heights.exact:,} of {save.locations:,} locations have exactly our height"
    excused = (
        (heights.rounded, "differ only by the rounding of earlier builds"),
        (heights.reshaped, "lie where an update has since reshaped the ground"),
        (heights.stray, "are unexplained; saves from before the Ashlands update have up to 1 in 1,000 such"),
    )
    yield from (("", f"{count:,} {why}") for count, why in excused if count)
    if heights.different:
        yield "", f"{heights.different:,} DIFFER, such as:"
        yield from (("", f"{_place(it)}: saved {it.y:.9g}, ours {it.our_y:.9g}") for it in heights.examples)


def _list_rows(save: SaveReport) -> _Rows:
    if (layout := save.layout) is None:
        yield "List", "not checked: only in a world made in 1.0 do the locations follow from the seed"
        if alike := save.alike:
            others = f"{alike.unbuilt:,} of the {save.locations - save.built:,} others"
            yield "", f"{alike.built:,} of those built, and {others}, are where we put them"
        return
    yield "List", f"{layout.matching:,} of {save.locations:,} locations are where we put them"
    if layout.deleted_candidates:
        yield "", f"the game has dropped {counted(layout.deleted_candidates, 'candidate')}, since another was found"
    if types := layout.types[:_MAX_TYPES]:
        yield "", f"{layout.extra:,} DIFFER, and {layout.missing:,} of ours are missing; the first types:"
        yield from (("", f"{it.prefab}: {it.extra:,} not ours, {it.missing:,} missing") for it in types)


def _variant_rows(variants: VariantCounts | None) -> _Rows:
    if variants is None or not variants.locations:
        yield "Variant", f"not checked: {'the save has none of their locations' if variants else 'they came with 1.0'}"
        return
    inside = variants.locations - variants.misplaced
    yield "Variant", f"{inside:,} of the variants' {variants.locations:,} own locations lie where we put the variant"
    if confirmed := variants.sectors_confirmed:
        yield "", "sectors that hold one: " + ", ".join(f"{name} {count}" for name, count in confirmed.items())
    if variants.misplaced:
        yield "", f"{variants.misplaced:,} DIFFER, such as:"
        yield from (("", _place(example)) for example in variants.examples)


def _rows(report: Verification) -> _Rows:
    rules = f"with the terrain rules of {report.terrain_version}"
    yield "Model", f"Valheim {GAME_VERSION}, {rules}, in worldgen {report.worldgen_release}"
    if save := report.save:
        versions = f"file version {save.file_version}, location version {save.location_version}"
        yield "Save", f"{_ORIGINS[save.origin]}; {versions}; {counted(save.built, 'location')} built"
        yield from (*_height_rows(save), *_list_rows(save), *_variant_rows(save.variants))
    if report.cache:
        yield from _cache_rows(report)


def _verdict(report: Verification, seed: int) -> str:
    save = report.save
    if report.passed and save:
        shown = {"terrain": True, "locations": save.layout, "variants": save.variants and save.variants.locations}
        agreed = words.joined([name for name, is_shown in shown.items() if is_shown])
        doubt = " But if this world was created in 1.0, that is a failure: please report it."
        is_doubtful = save.origin in ("converted", "unknown")
        return f"PASSED: the game agrees with us on all that this save can show: {agreed}." + doubt * is_doubtful
    if report.passed:
        return "PASSED: the game drew the same world."
    if report.cache_seed not in (None, seed):
        return f"FAILED: this cache belongs to the seed integer {report.cache_seed}."
    if save and save.heights.different > save.locations / 2:
        return "FAILED: this is other land. Check that the files are of one world, and that no mod reshapes it."
    if save and not save.passed:
        return "FAILED: unless this world has mods, worldgen is wrong. Please report it."
    return "FAILED: check the seed, the world-gen version and mods. The cache may also be from before a game update."


def with_sentences(answer: Answer[object, Verified]) -> Verified:
    report = answer.result.report
    return Detailed(structs.replace(report, note=_SAVE_NOTE if report.save else _CACHE_NOTE), answer.result.details)


def describe(answer: Answer[object, Verified]) -> Iterator[Block]:
    report = answer.result.report
    yield Heading(_verdict(report, answer.context.seed.value))
    yield Facts(list(_rows(report)))
    yield Note(report.note)
