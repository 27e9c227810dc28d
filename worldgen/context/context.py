"""`Context`: one world with its save, settings, fog and warnings."""

import zlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, TypeAlias

from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.files import PathLike
from worldgen.base.lazy import cached_once
from worldgen.base.limits import EXPLORED, MAX_MAP_RADIUS_M, MIN_MAP_RADIUS_M, ZONES
from worldgen.base.names import normalised, short_repr
from worldgen.context.world_file import WorldFile
from worldgen.game.clock import checked_time
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.pins import Pin
from worldgen.game.positions import parse_metres
from worldgen.game.seeds import Seed, text_warnings
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import VariantTable, table_text
from worldgen.saves.layout import file_name
from worldgen.saves.metadata import NOT_PLAYED, SavedWorld, data_file, refuse_terrain_mod, seed_of

if TYPE_CHECKING:
    from worldgen.context.fog import Fog, ThingT
    from worldgen.context.known_world import KnownWorld
    from worldgen.locations.saved import SavedLocations
    from worldgen.saves.explored import ExploredArea
    from worldgen.saves.save import Save
    from worldgen.stages import Stages

FogChoice: TypeAlias = "ExploredArea | str | float | None"  # An area, `explored`, `zones`, or a radius in metres.
SaveFact: TypeAlias = Literal["locations", "objects", "defeated"]  # What an answer can take from a save.
OpenStages: TypeAlias = Callable[[Seed, VariantTable, "SavedLocations | InputError | None"], "Stages"]

_WILL_MOVE = "this world was saved before 1.0; opening it in 1.0 will move most locations that no player has come near"
_KEEPS_OLD = "this world was made before 1.0 and keeps the locations it had, so they may differ from these"
_TEMPLE_DOUBT = "only the save knows this old world's start temple; the one that its seed gives in 1.0 is used instead"


def open_stages(seed: Seed, table: VariantTable, saved: "SavedLocations | InputError | None") -> "Stages":
    """Return a world whose locations are kept on disk for later runs."""
    from worldgen.stages import Stages

    return Stages(seed, table, saved, cache_locations=True)


def table_suffix(table: VariantTable) -> str:
    """Return what a changed variant table adds to a default file name."""
    return "" if table == load_variant_table() else f"_mod{zlib.crc32(table_text(table).encode()):08x}"


def checked_fog(fog: FogChoice, characters: Collection[PathLike] = ()) -> FogChoice:
    """Return the fog that a user means. Characters alone mean `explored`."""
    if isinstance(fog, str) and any(map(str.isdigit, fog)):
        fog = parse_metres(fog)
    if isinstance(fog, str):
        if normalised(fog) not in (EXPLORED, ZONES):
            raise InputError(f"the fog is {EXPLORED}, {ZONES} or a radius in metres, not {short_repr(fog)}")
        fog = normalised(fog)
    elif fog is not None and not hasattr(fog, "cells"):
        fog = checked_float(fog, "the fog's radius", MIN_MAP_RADIUS_M, MAX_MAP_RADIUS_M, " m")
    if characters and fog not in (None, EXPLORED):
        raise InputError(f"a character goes with the fog '{EXPLORED}', not with a radius or '{ZONES}'")
    return EXPLORED if characters else fog


@dataclass(frozen=True, eq=False)
class Context:
    """The world that is asked about, and what the asker may see of it. Nothing is computed before it is needed."""

    given_seed: Seed | None = None
    table: VariantTable = field(default_factory=load_variant_table, repr=False)
    file: WorldFile | None = None
    combat: str | float | None = None  # For these three, None stands for the world's own.
    world_level: int | None = None
    defeated: Collection[str] | None = None
    fog_choice: FogChoice = None  # As `checked_fog` returns it.
    characters: tuple[PathLike, ...] = ()
    open_stages: OpenStages | None = None  # For a caller that keeps generated worlds.
    pins: tuple[Pin, ...] = ()  # Besides those of the save, and of the characters that give the fog.

    def __post_init__(self) -> None:
        SpawnSettings("normal" if self.combat is None else self.combat, self.world_level or 0, self.defeated or ())

    @classmethod
    def of_save(cls, save: "Save", table: VariantTable) -> "Context":
        """Return the context of a save. It has no seed if the record is missing, or if a mod has made the land."""
        seed = seed_of(save.header) if save.header and not save.header.terrain_mod else None
        return cls(seed, table, WorldFile(save.header, save))

    def with_fog(self, fog: FogChoice, characters: Collection[PathLike] = ()) -> "Context":
        """Return this context under a fog, as a user gave it."""
        return replace(self, fog_choice=checked_fog(fog, characters), characters=tuple(characters))

    def with_settings(self, settings: SpawnSettings | None) -> "Context":
        """Return this context with some settings in place of the world's own, if any are given."""
        if settings is None:
            return self
        return replace(self, combat=settings.combat, world_level=settings.world_level, defeated=settings.defeated)

    def accepting_record_alone(self) -> "Context":
        """Return the context in which a played world's record without its save stands for its seed."""
        file = self.file and self.file.accepting_record_alone
        return self if file is self.file else replace(self, file=file)

    @property
    def seed(self) -> Seed:
        """The seed, for a question that needs one."""
        if self.given_seed is None:
            raise InputError("no seed given", remedy="give_seed")
        return self.given_seed

    @property
    def header(self) -> SavedWorld | None:
        return self.file.header if self.file else None

    @property
    def name(self) -> str | None:
        """The name of the world's file."""
        return file_name(self.header.path) if self.header else None

    @property
    def save(self) -> "Save | None":
        """The world's save, unless it is ignored or cannot be read."""
        return self.file.save if self.file else None

    @property
    def saved_time_s(self) -> float | None:
        """The clock of the world's save."""
        return checked_time(self.save.time_s, "the save's time") if self.save else None

    @property
    def is_modded(self) -> bool:
        """Whether the variant table differs from the game's."""
        return self.table != load_variant_table()

    @property
    def file_stem(self) -> str:
        """What tells this world's files from another world's. It has nothing of the seed's text."""
        version = self.seed.worldgen_version
        return f"{self.seed.value}{'' if version == 2 else f'_v{version}'}{table_suffix(self.table)}"

    @cached_once
    def settings(self) -> SpawnSettings:
        """The settings that were given, and for the rest the world's own."""
        usual = self.save.settings if self.save else self.header.settings if self.header else DEFAULT_SETTINGS
        return SpawnSettings(
            usual.combat if self.combat is None else self.combat,
            usual.world_level if self.world_level is None else self.world_level,
            usual.defeated if self.defeated is None else self.defeated,
        )

    @cached_once
    def stages(self) -> "Stages":
        """The whole world, without fog. What a player is told comes from `known`."""
        seed = self.seed
        if self.file and self.header and not self.file.ignore_save:
            refuse_terrain_mod(self.header)
        return (self.open_stages or open_stages)(seed, self.table, self.file.locations if self.file else None)

    @cached_once
    def explored(self) -> "ExploredArea":
        """The area that was given as the fog, or what the given characters have seen, or else the world's players."""
        if not isinstance(self.fog_choice, str | float | int | None):
            return self.fog_choice
        if not (self.characters or self.file):
            self.require_save(f"the fog '{EXPLORED}'")
        from worldgen.saves.explored import explored_area

        explored = (
            self.file.explored if self.file and not self.characters else explored_area(self.header, self.characters)
        )
        if isinstance(explored, InputError):
            raise explored.with_traceback(None)
        return explored

    @cached_once
    def fog(self) -> "Fog | None":
        """What hides the rest of the world."""
        if self.fog_choice is None:
            return None
        from worldgen.context.fog import fog_around, fog_beyond
        from worldgen.saves.explored import generated_area

        if isinstance(self.fog_choice, float | int):
            return fog_beyond(self.stages.start, self.fog_choice)
        if self.fog_choice == ZONES:
            return fog_around(generated_area(self.require_save(f"the fog '{ZONES}'")))
        return fog_around(self.explored)

    @cached_once
    def known(self) -> "KnownWorld":
        """The world as far as the fog leaves it clear."""
        fog = self.fog
        from worldgen.context.known_world import KnownWorld

        return KnownWorld(self.stages, self.save, self.settings, fog, (*self.pins, *self._character_pins))

    @property
    def _character_pins(self) -> tuple[Pin, ...]:
        return self.explored.character_pins if self._is_fog_given_as_maps else ()

    @property
    def _is_fog_given_as_maps(self) -> bool:
        return bool(self.characters) or not isinstance(self.fog_choice, str | float | int | None)

    @property
    def may_have_pins(self) -> bool:
        """Whether there is a save, a character or a file of pins."""
        return bool(self.pins or self._is_fog_given_as_maps or self.save)

    def typed_names(self) -> Sequence[str]:
        """Return `KnownWorld.typed_names`, without loading anything for a seed alone."""
        return self.known.typed_names() if self.may_have_pins else ()

    def keep_clear(self, things: Sequence["ThingT"]) -> list["ThingT"]:
        """Return those of some things that are clear. Unlike `known`, this needs no seed."""
        return self.fog.keep_clear(things) if self.fog else list(things)

    @property
    def temple_error(self) -> InputError | None:
        """Why the start temple is unknown. Builds before 1.0 put it elsewhere than the seed now does."""
        locations = self.file.locations if self.file and self.header and self.header.made_before_1_0 else None
        return locations if isinstance(locations, InputError) else None

    def require_save(self, needed_by: str) -> "Save":
        """Return the world's save, or refuse to go on without it."""
        if self.save:
            return self.save
        if not (self.file and self.header):
            raise InputError(f"{needed_by} needs a played world", "give its save", "give_played_world")
        if self.file.read_error:
            raise self.file.read_error.with_traceback(None)
        if self.file.ignore_save:
            raise InputError(f"{needed_by} needs the save; leave out --ignore-save")
        raise InputError(f"{needed_by} needs {data_file(self.header).name}" if self.file.record_alone else NOT_PLAYED)

    def require(self, facts: Collection[SaveFact]) -> None:
        """Refuse a question that needs a part of the save which cannot be read. Locations refuse when they are used."""
        if self.file and "objects" in facts and self.file.objects_error:
            raise self.file.objects_error.with_traceback(None)
        if self.file and "defeated" in facts and self.defeated is None and self.file.read_error:
            raise self.file.read_error.with_traceback(None)

    def from_save(self, facts: Collection[SaveFact]) -> tuple[SaveFact, ...]:
        """Return which of the facts that an answer uses come from the save."""
        saved: dict[SaveFact, object] = {
            "locations": "locations" in facts and (self.stages.saved if self.given_seed else self.save),
            "objects": "objects" in facts and self.save,
            "defeated": "defeated" in facts and self.defeated is None and self.save,
        }
        return tuple(fact for fact, is_saved in saved.items() if is_saved)

    @property
    def location_doubts(self) -> list[str]:
        """A warning if the world is too old for its locations to stay as they are, or to follow from its seed."""
        if self.stages.locations_error:
            return [_TEMPLE_DOUBT] if self.temple_error else []
        if self.stages.saved:
            return [] if self.stages.saved.laid_out_in_1_0 else [_WILL_MOVE]
        is_old = self.seed.worldgen_version < 2 or bool(self.header and self.header.made_before_1_0)
        return [_KEEPS_OLD] if is_old else []

    def warnings(self, facts: Collection[SaveFact]) -> list[str]:
        """Return the reasons to doubt an answer that uses some facts."""
        warnings = self.file.warnings if self.file else []
        if self.given_seed is None:
            return warnings
        if not self.file:
            warnings += text_warnings(self.seed.typed)
        if "locations" in facts:
            warnings += self.location_doubts
        if self.fog and self.save:
            warnings += self.fog.doubts(self.save)
        return warnings
