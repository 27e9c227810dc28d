"""A survey as a CSV file, with a row for each seed."""

from collections.abc import Iterator, Sequence

from worldgen.exports.csv import csv_bytes
from worldgen.seedsearch.results import SeedFigures

CSV_VERSION = 1


def _metres(value: float | None) -> int | None:
    return None if value is None else round(value)


def _cells(world: SeedFigures, worldgen_version: int) -> Iterator[tuple[str, object]]:
    yield from (("seed", world.seed_text), ("seed_int", world.seed), ("worldgen_version", worldgen_version))
    yield from zip(("start_x", "start_z"), map(round, world.start), strict=True)
    yield "start_island_ha", round(world.start_island_ha, 1)
    yield "crypts_on_foot", world.crypts_on_foot
    yield from ((f"{name} on island ha", round(land_ha, 1)) for name, land_ha in world.island_biomes_ha.items())
    for landmark in world.landmarks:
        yield f"{landmark.name} from start m", _metres(landmark.distance_m)
        yield f"{landmark.name} reach", landmark.reach
        yield f"{landmark.name} on foot from start m", _metres(landmark.on_foot_m)
    for variant in world.variants:
        yield f"{variant.name} sectors", variant.count
        yield f"{variant.name} sectors on foot", variant.on_foot
        yield f"{variant.name} centre from start m", _metres(variant.distance_m)
    yield "format_version", CSV_VERSION


def survey_csv(worlds: Sequence[SeedFigures], worldgen_version: int) -> bytes:
    rows = [dict(_cells(world, worldgen_version)) for world in worlds]
    return csv_bytes(list(rows[0]), rows)
