"""What to say of a save that cannot be read."""

import contextlib
import itertools
from pathlib import Path

from worldgen.base.errors import InputError
from worldgen.game.clock import day_of
from worldgen.saves.layout import other_saves, record_beside
from worldgen.saves.metadata import SavedWorld, data_file, read_record

_MAX_TRIED = 8


def whole_save_beside(record: Path, data: Path, world: SavedWorld | None = None) -> str:
    """Return a clause that names another save of a world, which has been read and found whole; or nothing."""
    for other in itertools.islice(other_saves(record, data), _MAX_TRIED):
        from worldgen.saves.data.reading import read_data  # A lone bad record does not need its kernels.

        with contextlib.suppress(InputError):
            if not (its_record := record_beside(other)):
                continue
            header = read_record(its_record)
            if world and (header.seed, header.world_id) != (world.seed, world.world_id):
                continue
            found = read_data(other, header)
            if not found.fault:
                name = other.name if other.parent == record.absolute().parent else f"{other.parent.name}/{other.name}"
                day = day_of(found.state.time_s)
                return f"; another save beside it is whole: {name} with {its_record.name}, of day {day}"
    return ""


def unknown_locations(alone: SavedWorld) -> InputError | None:
    """Return why a played world's record alone does not give its locations, unless they follow from its seed."""
    cause = f"{data_file(alone).name} is not there, and the seed does not give the locations of a world made before 1.0"
    return InputError(cause, remedy="ignore_save") if alone.made_before_1_0 else None


def record_alone_warning(alone: SavedWorld) -> str:
    if unknown := unknown_locations(alone):
        return f"{unknown}, so they are left out"
    return f"{data_file(alone).name} is not there, so everything is predicted from the seed"
