"""Rows as a CSV file, and a survey's rows."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from worldgen.base.names import printable
from worldgen.seedsearch.results import SeedFigures

CSV_VERSION = 1


def _inert(cell: object) -> object:
    """Keep a spreadsheet from reading a name as a formula, and a terminal from reading it as a command."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + printable(cell)


def rows_as_csv(headings: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """Return a table whose rows have these keys."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, headings))
    writer.writerows([_inert(row[heading]) for heading in headings] for row in rows)
    return text.getvalue()


def csv_bytes(headings: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """Return a table's file for programs. It has a byte-order mark only where Excel would misread it without one."""
    text = rows_as_csv(headings, rows)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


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
