"""The pins on a save's cartography tables."""

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_TABLE_PINS
from worldgen.game.pins import Pin
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.data.player_maps import table_maps


def pins_on_tables(objects: SavedObjects) -> list[list[Pin]]:
    """Return the pins of each table. Tables share nothing, but many have the same pins, and those are read once."""
    by_content, count = dict[bytes, list[Pin]](), 0
    for table in table_maps(objects):
        if table.pin_bytes not in by_content:
            if (count := count + table.pin_count) > MAX_TABLE_PINS:
                raise InputError(f"the cartography tables have more pins than the limit of {MAX_TABLE_PINS:,}")
            try:
                by_content[table.pin_bytes] = table.pins()
            except InputError as error:
                raise InputError(f"a cartography table's pins cannot be read: {error}") from None
    return list(by_content.values())
