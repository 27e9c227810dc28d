"""A world that the game has stored: its record, and its save as far as that can be read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from worldgen.base.errors import InputError
from worldgen.base.lazy import cached_once
from worldgen.saves.damage import record_alone_warning, unknown_locations
from worldgen.saves.metadata import SavedWorld, has_been_played, is_record_alone

if TYPE_CHECKING:
    from worldgen.locations.saved import SavedLocations
    from worldgen.saves.explored import ExploredArea
    from worldgen.saves.save import Save


@dataclass(eq=False)
class WorldFile:
    """The save is read when it is first needed. A server keeps one `WorldFile` for all requests about a world."""

    header: SavedWorld | None  # None for a `.db` file without its record.
    given_save: "Save | None" = None
    ignore_save: bool = False  # Only the seed and the modifiers are used.
    record_alone: bool = False  # The world has been played elsewhere, and its record stands in for its seed.

    @cached_once
    def _reading(self) -> "Save | InputError | None":
        if self.given_save or not self.header:
            return self.given_save
        if self.ignore_save or self.record_alone or not has_been_played(self.header):
            return None
        from worldgen.saves.save import save_of

        try:
            return save_of(self.header)
        except InputError as error:
            return error

    @property
    def save(self) -> "Save | None":
        """The save, unless it is ignored or cannot be read."""
        return None if isinstance(self._reading, InputError) else self._reading

    @property
    def read_error(self) -> InputError | None:
        """Why the save of a played world cannot be read at all."""
        return self._reading if isinstance(self._reading, InputError) else None

    @property
    def objects_error(self) -> InputError | None:
        """Why the save's objects cannot be read."""
        return self.save.data.fault if self.save else self.read_error

    @cached_once
    def locations(self) -> "SavedLocations | InputError | None":
        """The save's locations, or why they are unknown. With None, they follow from the seed."""
        if self.header and self.record_alone:
            return unknown_locations(self.header)
        return self.save.data.locations if self.save else self.read_error

    @cached_once
    def accepting_record_alone(self) -> "WorldFile":
        """This file for a look at the land. A player of somebody else's server has no more than the record."""
        if self.read_error and self.header and is_record_alone(self.header):
            return WorldFile(self.header, record_alone=True)
        return self

    @cached_once
    def explored(self) -> "ExploredArea | InputError":
        """What the world's players have seen, or why that is unknown."""
        from worldgen.saves.explored import explored_area, no_fog

        if lost := self.accepting_record_alone.read_error:
            return no_fog(lost.cause)
        try:
            return explored_area(self.save or self.header)
        except InputError as error:
            return error

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt an answer about this world."""
        warnings = [*(self.header.warnings if self.header else ()), *(self.save.warnings if self.save else ())]
        if self.header and self.record_alone:
            warnings.append(record_alone_warning(self.header))
        if self.read_error:
            warnings.append(f"{self.read_error.cause}; this answer needs only the seed")
        return warnings
