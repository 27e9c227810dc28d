"""The world that a command's options name, with its save if it has one."""

import functools
import re
import zlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from worldgen.base.errors import InputError, cause_of
from worldgen.cli.shared import output
from worldgen.game.seeds import Seed, text_warnings
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import VariantTable, table_text
from worldgen.locations.saved import SavedLocations, location_doubts
from worldgen.reports.headers import Record
from worldgen.saves.damage import record_alone_warning, unknown_locations
from worldgen.saves.locate import is_world_name
from worldgen.saves.metadata import (
    NOT_PLAYED,
    SavedWorld,
    data_file,
    has_been_played,
    is_record_alone,
    refuse_terrain_mod,
)

if TYPE_CHECKING:
    from worldgen.saves.save import Save
    from worldgen.world import World


def table_suffix(table: VariantTable) -> str:
    """Return what a changed variant table adds to a default file name."""
    return "" if table == load_variant_table() else f"_mod{zlib.crc32(table_text(table).encode()):08x}"


def checked_seed(texts: tuple[str, ...], integers: tuple[int, ...], worldgen_version: int | None) -> Seed | None:
    """Return the one seed among those given, if there is any."""
    given: list[str | int] = [*texts, *integers]
    if len(given) > 1:
        raise InputError(f"give one seed, not {len(given)}")
    if any(re.search("[\udc80-\udcff]", text) for text in texts):
        raise InputError("the seed text is not valid in this terminal's encoding")
    return Seed.of(given[0], 2 if worldgen_version is None else worldgen_version) if given else None


def warn_about(seed: Seed) -> None:
    """Print the doubts about a seed text."""
    for warning in text_warnings(seed.typed):
        output.warn(warning)


@dataclass(frozen=True)
class WorldChoice:
    """The world that the options name. Nothing is computed until it is opened, so bad input is refused quickly."""

    given_seed: Seed | None
    worldgen_version: int
    table: VariantTable
    saved: SavedWorld | None
    save_dir: str | None
    ignore_save: bool = False
    bosses_from_save: bool = False  # Whether the command takes defeated bosses, and was given none.
    record_suffices: bool = False  # Whether a played world's record without its save is taken for its seed.

    @property
    def seed(self) -> Seed:
        """The seed, which the command needs."""
        if self.given_seed is None:
            raise InputError("no seed given; use --seed TEXT (as typed in the game), --seed-int N or --world NAME")
        return self.given_seed

    @property
    def modded(self) -> bool:
        """Whether the variant table differs from the game's."""
        return self.table != load_variant_table()

    @property
    def file_stem(self) -> str:
        """What tells this world's files from another's. No seed text can steer it."""
        stem = str(self.seed.value)
        if self.worldgen_version != 2:
            stem += f"_v{self.worldgen_version}"
        return stem + table_suffix(self.table)

    @functools.cached_property
    def _reading(self) -> "Save | InputError | None":
        if self.saved is None or self.ignore_save or self.record_suffices or not has_been_played(self.saved):
            return None
        from worldgen.saves.save import save_of

        try:
            return save_of(self.saved)
        except InputError as error:
            return error

    @property
    def save(self) -> "Save | None":
        """The world's save, unless it is ignored or cannot be read."""
        return None if isinstance(self._reading, InputError) else self._reading

    @property
    def lost_save(self) -> InputError | None:
        """Why the save of a played world cannot be read. A question that needs it is refused with this."""
        return self._reading if isinstance(self._reading, InputError) else None

    @property
    def lost_locations(self) -> InputError | None:
        """Why the world's locations are unknown. A question that needs them is refused with this."""
        return unknown_locations(self.saved) if self.saved and self.record_suffices else self.lost_save

    def with_record_sufficing(self) -> "WorldChoice":
        """Return the choice for a look at the land. A player of somebody else's server has no more than the record."""
        if not (self.lost_save and self.saved and is_record_alone(self.saved)):
            return self
        output.warn_with_answer(record_alone_warning(self.saved))
        return replace(self, record_suffices=True)

    def needed_save(self, needed_by: str) -> "Save":
        """Return the world's save, or refuse to go on without it."""
        if self.lost_save:
            raise self.lost_save
        if self.save:
            return self.save
        if self.saved is None:
            raise InputError(f"{needed_by} needs a played world; name one with --world NAME")
        if self.ignore_save:
            raise InputError(f"{needed_by} needs the save; leave out --ignore-save")
        raise InputError(f"{needed_by} needs {data_file(self.saved).name}" if self.record_suffices else NOT_PLAYED)

    def require(self, *, bosses: bool = False, objects: bool = False) -> None:
        """Refuse a question whose answer depends on a part of the save that cannot be read."""
        if self.lost_save and (objects or (bosses and self.bosses_from_save)):
            raise self.lost_save
        if objects and self.save and (fault := self.save.data.fault):
            raise fault

    @property
    def saved_locations(self) -> SavedLocations | None:
        """The save's list of locations."""
        if self.save is None:
            return None

        return self.save.data.locations

    def _from_save(self, uses_objects: bool) -> dict[str, str]:
        """What the answer takes from the save, for programs and for people."""
        facts = {"locations": "the locations"} if self.saved_locations else {}
        facts |= {"objects": "what stands in generated zones"} if self.save and uses_objects else {}
        return facts | ({"defeated": "the defeated bosses"} if self.save and self.bosses_from_save else {})

    def say_seed(self) -> None:
        """Print the line that names the world."""
        output.say_seed(self.seed, ", with a changed variant table" if self.modded else "")

    def announce(self, *, uses_bosses: bool = True, uses_objects: bool = False) -> None:
        """Print the lines with which an answer begins."""
        self.require(bosses=uses_bosses, objects=uses_objects)
        self.say_seed()
        listed = [fact for key, fact in self._from_save(uses_objects).items() if uses_bosses or key != "defeated"]
        if self.save and listed:
            facts = " and ".join(filter(None, [", ".join(listed[:-1]), listed[-1]]))
            output.say_wrapped(f"Saved on day {self.save.day}: {facts}. All else is predicted from the seed.")

    def say_json(self, answer: Record, *, uses_bosses: bool = True, uses_objects: bool = False) -> None:
        """Print the answer of a command that takes the defeated bosses."""
        self.require(bosses=uses_bosses, objects=uses_objects)
        output.say_json(answer | {"from_save": list(self._from_save(uses_objects))})

    def warn_about_locations(self) -> None:
        """Print the doubts that come with an old world."""
        if self.lost_locations:
            return
        is_old = self.worldgen_version < 2 or bool(self.saved and self.saved.made_before_1_0)
        for doubt in location_doubts(self.saved_locations, made_before_1_0=is_old):
            output.warn_with_answer(doubt)

    def warn_about_save(self) -> None:
        """Say with the answer what is wrong with the save. An answer that needs that part is never given."""
        if self.lost_save:
            output.warn_with_answer(f"{cause_of(self.lost_save)}; this answer needs only the seed")
        for warning in self.save.warnings if self.save else ():
            output.warn_with_answer(warning)

    def open(self) -> "World":
        """Return the world. Doubts about its seed and its save are printed the first time."""
        return self._world

    @functools.cached_property
    def _world(self) -> "World":
        if not self.saved:
            warn_about(self.seed)
            if self.seed.typed and is_world_name(self.seed.typed, self.save_dir):
                output.warn("this is read as a seed; for your world of that name, use --world")
        elif not self.ignore_save:
            refuse_terrain_mod(self.saved)
        self.warn_about_save()
        from worldgen.world import open_world

        return open_world(self.seed, self.table, self.lost_locations or self.saved_locations, remember=True)
