"""Changed variant tables for tests."""

import json

from worldgen.game.tables.variant_file import parse_variant_table

QUIET = {
    "name": "Quiet",
    "biomes": ["Meadows"],
    "min_count": 1,
    "max_count": 3,
    "chance": 0.2,
    "min_distance": 0,
    "edge_count": {"min": 66, "below": 199},
    "mid_height": {"min": 30, "below": 10000},
}
EVERYWHERE = QUIET | {"min_count": 999, "max_count": 999, "edge_count": {"min": 0, "below": 1000000}}


def table_of(*rows):
    return parse_variant_table(json.dumps(rows))


def table_option(folder, *rows):
    """Write a table, and return the arguments that name it."""
    (folder / "table.json").write_text(json.dumps(rows))
    return "--variant-table", folder / "table.json"
