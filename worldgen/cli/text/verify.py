"""The report of `verify` as text. It has no path and nothing that a player has typed, but the seed."""

from collections.abc import Iterator

from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.reports.headers import Record

_MAX_TYPES = 6
_ORIGINS = {
    "made in 1.0": "laid out by 1.0",
    "converted": "looks converted to 1.0 from an earlier build",
    "unknown": "cannot tell whether it was converted to 1.0 from an earlier build",
    "before 1.0": "from before 1.0",
}
_SLACK = {
    "rounded": "within the rounding of earlier builds",
    "reshaped": "where an update has since reshaped the ground",
    "stray": "unexplained, as up to 1 in 1,000 are in saves from before the Ashlands update",
}
_Lines = Iterator[tuple[str, str]]


def _cache_lines(answer: Record) -> _Lines:
    def count(field: str) -> str:
        return (
            "not in this cache" if answer[field] is None else f"{answer[field]:,} of {answer['cells']:,} cells differ"
        )

    yield "Cache", "the game's own map, from before 1.0" if answer["before_1_0"] else "the game's own map"
    yield "Biome", count("biome_differences")
    yield "Height", count("height_differences")
    if answer["known_height_differences"] is not None:
        yield "", f"{answer['known_height_differences']:,} more as is known of builds before 1.0, which is no failure"
    yield "Mask", f"{count('mask_differences')} (forest, mist and lava; not part of the verdict)"


def _place(example: Record) -> str:
    return f"{example['prefab']} at {example['x']:.2f} {example['z']:.2f}"


def _height_lines(save: Record) -> _Lines:
    heights = save["heights"]
    yield "Ground", f"{heights['exact']:,} of {save['locations']:,} locations have our height to the bit"
    yield from (("", f"{heights[kind]:,} {why}") for kind, why in _SLACK.items() if heights[kind])
    if heights["different"]:
        yield "", f"{heights['different']:,} DIFFER, such as:"
        yield from (
            ("", f"{_place(own)}: saved {own['y']:.9g}, ours {own['our_y']:.9g}") for own in heights["examples"]
        )


def _list_lines(save: Record) -> _Lines:
    if (listed := save["list"]) is None:
        yield "List", "not checked: only in a world made in 1.0 do the locations follow from the seed"
        if alike := save["alike"]:
            others = f"{alike['unbuilt']:,} of the {save['locations'] - save['built']:,} others"
            yield "", f"{alike['built']:,} of those built, and {others}, are where we put them"
        return
    yield "List", f"{listed['matching']:,} of {save['locations']:,} locations are where we put them"
    if listed["deleted_candidates"]:
        yield "", f"the game has dropped {counted(listed['deleted_candidates'], 'candidate')}, since another was found"
    if types := listed["types"]:
        yield "", f"{listed['extra']:,} DIFFER, and {listed['missing']:,} of ours are missing; the first types:"
        yield from (
            ("", f"{own['prefab']}: {own['extra']:,} not ours, {own['missing']:,} missing")
            for own in types[:_MAX_TYPES]
        )


def _variant_lines(variants: Record | None) -> _Lines:
    if variants is None or not variants["locations"]:
        yield "Variant", f"not checked: {'this list has none of their locations' if variants else 'they came with 1.0'}"
        return
    inside = variants["locations"] - variants["misplaced"]
    yield "Variant", f"{inside:,} of the variants' {variants['locations']:,} own locations lie where we put the variant"
    if confirmed := variants["sectors_confirmed"]:
        yield "", "sectors that hold one: " + ", ".join(f"{name} {count}" for name, count in confirmed.items())
    if variants["misplaced"]:
        yield "", f"{variants['misplaced']:,} DIFFER, such as:"
        yield from (("", _place(example)) for example in variants["examples"])


def _lines(answer: Record) -> _Lines:
    rules = f"with the terrain rules of {answer['terrain_version']}"
    yield "Model", f"Valheim {answer['game_version']}, {rules}, in worldgen {answer['worldgen_release']}"
    if save := answer["save"]:
        versions = f"file version {save['file_version']}, location version {save['location_version']}"
        yield (
            "Save",
            f"{_ORIGINS[save['origin']]}; {versions}; {counted(save['built'], 'location')} built",
        )
        yield from _height_lines(save)
        yield from _list_lines(save)
        yield from _variant_lines(save["variants"])
    if answer["cache"]:
        yield from _cache_lines(answer)


def _passed(save: Record) -> str:
    agreed = ["terrain"]
    if save["list"]:
        agreed.append("locations")
    if save["variants"] and save["variants"]["locations"]:
        agreed.append("variants")
    verdict = f"PASSED: the game agrees with us on all that this save can show: {', '.join(agreed)}."
    if save["origin"] in ("converted", "unknown"):
        return f"{verdict} But if this world was created in 1.0, that is a failure: please report it."
    return verdict


def _verdict(answer: Record) -> str:
    save = answer["save"]
    if answer["passed"]:
        return _passed(save) if save else "PASSED: the game drew the same world."
    if answer["cache_seed"] not in (None, answer["seed"]["int"]):
        return f"FAILED: this cache belongs to the seed integer {answer['cache_seed']}."
    if save and save["heights"]["different"] > save["locations"] / 2:
        return "FAILED: this is other land. Check that the files are of one world, and that no mod reshapes it."
    if save and not save["passed"]:
        return "FAILED: unless this world has mods, worldgen is wrong. Please report it."
    return "FAILED: check the seed, the world-gen version and mods. A cache can also outlive a game update."


def say_verification(answer: Record) -> None:
    """Print the answer of `verify`."""
    for label, text in _lines(answer):
        output.print_wrapped(f"{label:8}{text}", indent=10)
    output.print_wrapped(_verdict(answer))
    output.print_wrapped(answer["note"])
