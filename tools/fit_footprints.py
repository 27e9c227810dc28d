"""Fit `data/footprints.json` to real saves, or measure it on them.

    python tools/fit_footprints.py fit SAVES        # half an hour; rewrites the file
    python tools/fit_footprints.py measure SAVES    # the file as it is, on saves that it has not seen

SAVES has one folder for each world. `fit` first leaves each world out in turn and measures on it, so the accuracy that
it writes is never that of a world which was fitted. Then it fits to them all.

Only the locations are taken from a save, and zones in which a player built are left out. Saves from before 1.0 are
measured without variants, as `save.open_world(variant_table=())` opens them. A zone's corners then have the terrain's
biome, where 1.0 is thought to take the sector's. The table of 1.0 places each coastal boulder twice, and those saves
have it once. With every spot taken as free, about two objects in three are found.
"""

import json
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import click
from recorded import Recording, are_among, predicted, recordings_in
from shape_fit import fit_footprints

from worldgen.game.seeds import stable_hash
from worldgen.game.tables.vegetation import vegetation_prefabs
from worldgen.vegetation.footprints import Footprints, shipped_footprints

TARGET = Path(__file__).parents[1] / "data" / "footprints.json"
FIRST_VERSION = 29  # In the saves before, beeches and rocks have other shapes.
# No save has these. Going by their names, they differ from one that was fitted only in colour.
ASSUMED_LIKE = {
    "Birch1_aut": "Birch1",
    "Birch2_aut": "Birch2",
    "Bush01_deepnorth": "Bush01",
    "Bush01_heath": "Bush01",
    "FirTree_oldLog_deepnorth": "FirTree_oldLog",
    "Rock_3_deepnorth": "Rock_3",
    "Rock_4_deepnorth": "Rock_4",
    "Rock_4_plains": "Rock_4",
    "rock4_heath": "rock4_forest",
    "shrub_2_heath": "shrub_2",
    "stubbe_deepnorth": "stubbe",
}
COLUMNS = ("saved", "predicted", "matched")
Tally = Counter[tuple[str, str]]  # By prefab and column.


def tally(recording: Recording, footprints: Footprints) -> Tally:
    """Count a recording's objects, the predicted ones, and those that are both."""
    ours, names = predicted(recording, footprints), {stable_hash(name): name for name in vegetation_prefabs()}
    rows = recording.things, ours, ours[are_among(ours, recording.things)]
    return Counter(
        (names[h], column) for column, own in zip(COLUMNS, rows, strict=True) for h in own["prefab"].tolist()
    )


def _shares(counts: Tally, prefabs: Iterable[str]) -> str:
    saved, ours, matched = (sum(counts[prefab, column] for prefab in prefabs) for column in COLUMNS)
    return f"{saved:7,} saved, {matched / max(saved, 1):6.1%} found, {matched / max(ours, 1):6.1%} true"


def report(name: str, counts: Tally) -> None:
    """Print one line of accuracy."""
    ore = _shares(counts, ["rock4_copper", "MineRock_Tin"])
    print(f"{name:18}{_shares(counts, vegetation_prefabs())}; copper and tin:{ore}", flush=True)


def _usable(folder: Path) -> list[Recording]:
    return [recording for recording in recordings_in(folder) if recording.file_version >= FIRST_VERSION]


def _fold(folder: Path, left_out: str | None) -> tuple[Footprints, Tally]:
    recordings = _usable(folder)
    footprints = fit_footprints([recording for recording in recordings if recording.name != left_out])
    return footprints, sum((tally(own, footprints) for own in recordings if own.name == left_out), Tally())


def _write(footprints: Footprints, counts: Tally, worlds: int) -> None:
    heading = {
        "credit": "Fitted by tools/fit_footprints.py to players' public saves from before 1.0. No game asset was read.",
        "notes": "A shape is a list of capsules: x, y, z of both ends and the radius, in metres at scale 1. Those "
        "under assumed_like were in no save, and are model-labelled by their names. Under measured are the counts "
        "of saved, predicted and matched objects, each world having been measured with a fit to the others.",
        "worlds": worlds,
    }
    tables = {
        "shapes": footprints.shapes,
        "assumed_like": {name: like for name, like in ASSUMED_LIKE.items() if name not in footprints.shapes},
        "location_radii_m": footprints.location_radii_m,
        "measured": {prefab: [counts[prefab, column] for column in COLUMNS] for prefab, _ in counts},
    }
    parts = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in heading.items()]
    for key, table in tables.items():
        rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(table[name])}" for name in sorted(table))
        parts.append(f" {json.dumps(key)}: {{\n{rows}\n }}")
    TARGET.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


main = click.Group(help=__doc__)
saves_argument = click.argument("saves", type=click.Path(exists=True, file_okay=False, path_type=Path))


@main.command()
@saves_argument
def fit(saves: Path) -> None:
    """Measure on each world with a fit to the others, then write the fit to all."""
    names, total = [recording.name for recording in _usable(saves)], Tally()
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        to_all = pool.submit(_fold, saves, None)
        for name, (_, counts) in zip(names, pool.map(_fold, [saves] * len(names), names), strict=True):
            report(name, counts)
            total += counts
    report("all", total)
    _write(to_all.result()[0], total, len(names))


@main.command()
@saves_argument
def measure(saves: Path) -> None:
    """Measure the shipped footprints."""
    for recording in recordings_in(saves):
        report(recording.name, tally(recording, shipped_footprints()))


if __name__ == "__main__":
    main()
