"""What `survey` says, and its table of seeds. Runs without numba."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from worldgen.exports.csv import csv_bytes
from worldgen.reports.headers import Record, game_header

if TYPE_CHECKING:
    from worldgen.seedsearch.seed_metrics import SeedFigures
    from worldgen.seedsearch.survey import Survey

CSV_VERSION = 1


def survey_report(survey: "Survey", *, start: int, worldgen_version: int, picture: Path, table: Path | None) -> Record:
    """Return the statistics of some worlds."""
    return game_header() | {
        "accuracy": "statistical",
        "worldgen_version": worldgen_version,
        "seeds": len(survey.worlds),
        "start": start,
        "path": str(picture),
        "csv": table and str(table),
        "variants": list(map(asdict, survey.variants)),
        "landmarks": list(map(asdict, survey.landmarks)),
        "start_island_ha": asdict(survey.start_island_ha),
    }


def _metres(value: float | None) -> int | None:
    return None if value is None else round(value)


def _row(world: "SeedFigures", worldgen_version: int) -> Record:
    row: Record = {"seed": world.seed_text, "seed_int": world.seed, "worldgen_version": worldgen_version}
    row |= {"start_x": round(world.start[0]), "start_z": round(world.start[1])}
    row |= {"start_island_ha": round(world.start_island_ha, 1), "crypts_on_foot": world.crypts_on_foot}
    row |= {f"{name} on island ha": round(land_ha, 1) for name, land_ha in world.island_biomes_ha.items()}
    for landmark in world.landmarks:
        row[f"{landmark.name} from start m"], row[f"{landmark.name} reach"] = (
            _metres(landmark.distance_m),
            landmark.reach,
        )
        row[f"{landmark.name} on foot from start m"] = _metres(landmark.on_foot_m)
    for variant in world.variants:
        row[f"{variant.name} sectors"], row[f"{variant.name} sectors on foot"] = variant.count, variant.on_foot
        row[f"{variant.name} centre from start m"] = _metres(variant.distance_m)
    return row | {"format_version": CSV_VERSION}


def survey_csv(survey: "Survey", worldgen_version: int) -> bytes:
    """Return a row for each world."""
    rows = [_row(world, worldgen_version) for world in survey.worlds]
    return csv_bytes(list(rows[0]), rows)
