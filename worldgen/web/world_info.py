"""What the page needs to know of a world before it asks anything else."""

import re

from msgspec import Struct, field, structs

from worldgen.base.errors import InputError
from worldgen.base.limits import EXPLORED
from worldgen.context.context import Context
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import MAX_SEED, MIN_SEED, Seed
from worldgen.questions.answer import FogInfo, SeedInfo
from worldgen.saves.layout import file_name
from worldgen.saves.metadata import has_been_played, text_gives_seed
from worldgen.text.errors import error_for_page
from worldgen.text.header import fog_info
from worldgen.web.save_store import SaveStore, StoredWorld
from worldgen.web.world_cache import WorldCache, WorldParameters

_LONGEST_SEED = 1000  # As the page's field has it.
_NOT_HELD = "worldgen does not hold the save that this address names, so all here is predicted; choose or drop it again"


class ListedWorld(Struct):
    """A world that can be chosen."""

    key: str
    name: str
    seed: str
    played: bool


class Address(Struct, omit_defaults=True):
    """What an address says of a stored world. It has the seed's text only if that gives the file's integer."""

    version: int
    save: str
    seed: str | None = None
    seed_int: int | None = field(default=None, name="int")


class FileInfo(Struct):
    """A stored world."""

    key: str
    name: str
    settings: SpawnSettings
    fire_hazards: bool
    played: bool
    day: int | None  # None without a save that can be read.
    damage: str | None


class WorldInfo(Struct):
    """A seed, its file, and the fog of what has been explored, or else why that is unknown."""

    seed: SeedInfo
    file: FileInfo | None
    explored: FogInfo | None
    no_fog: str | None
    as_integer: int | None  # What a user may have meant by a text of digits.
    warnings: list[str]


def listed_worlds(store: SaveStore) -> dict[str, list[ListedWorld]]:
    """Return the worlds that can be chosen."""
    worlds = store.on_disk().items()
    return {"worlds": [ListedWorld(key, file_name(it.path), it.seed_text, has_been_played(it)) for key, it in worlds]}


def address_of(stored: StoredWorld) -> Address:
    """Return what an address says of a world."""
    header = stored.header
    if text_gives_seed(header) and len(header.seed_text) <= _LONGEST_SEED:
        return Address(header.worldgen_version, stored.key, seed=header.seed_text)
    return Address(header.worldgen_version, stored.key, seed_int=header.seed)


def _as_integer(seed: Seed) -> int | None:
    text = (seed.typed or "").strip()
    return int(text) if re.fullmatch(r"-?[0-9]{1,10}", text) and MIN_SEED <= int(text) <= MAX_SEED else None


def _file_info(stored: StoredWorld, context: Context) -> FileInfo:
    error = context.file.objects_error if context.file else None
    return FileInfo(
        key=stored.key,
        name=stored.name,
        settings=context.settings,
        fire_hazards=stored.header.fire_hazards,
        played=has_been_played(stored.header) and not stored.file.ignore_save,
        day=context.save.day if context.save else None,
        damage=error.cause if error else None,
    )


def world_info(worlds: WorldCache, parameters: WorldParameters) -> WorldInfo:
    """Return what some parameters name. The save is read again if the game has saved it since."""
    seed = parameters.given_seed()
    stored = worlds.store.find(parameters.save, afresh=True) if parameters.save else None
    stored = stored if stored and seed and stored.is_of(seed) else None
    plain = structs.replace(parameters, save=stored.key if stored else "", fog="none")
    context = worlds.context(plain).accepting_record_alone()
    explored = no_fog = None
    try:
        explored = fog_info(worlds.context(structs.replace(plain, fog=EXPLORED)))
    except InputError as error:
        no_fog = error_for_page(error)
    file, integer = stored and _file_info(stored, context), None if stored else _as_integer(context.seed)
    warnings = [text for text in context.warnings({"locations"}) if not (file and text.startswith(file.damage or "\0"))]
    if integer is not None:
        warnings = ["the seed is read as text, as the game reads it", *warnings[1:]]
    warnings += [_NOT_HELD] if parameters.save and not stored else []
    return WorldInfo(SeedInfo.of(context.seed), file, explored, no_fog, integer, warnings)
