"""Keeping a world's locations from one run of the program to the next. Placing all takes over a second, on one core."""

from worldgen.compiled import results
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.variants import VariantTable, table_text
from worldgen.locations.placer import Placer, PlacerState

_QUICK_TYPES = sum(kind.priority for kind in location_types())  # They come first, and are not worth a file.


class LocationCache:
    """One world's file in the cache."""

    def __init__(self, seed: Seed, table: VariantTable) -> None:
        self._question = f"locations of {seed.value}, version {seed.worldgen_version}, {table_text(table)!a}"

    def recall(self) -> PlacerState | None:
        """Return how far earlier runs have come."""
        return results.recall(self._question)

    def place_and_keep(self, placer: Placer, last: int) -> None:
        """Place all types up to an order, and keep them if that took any time."""
        if last >= max(placer.types_done, _QUICK_TYPES):
            placer.rows_of(location_types()[last])
            results.keep(self._question, placer.headway)
