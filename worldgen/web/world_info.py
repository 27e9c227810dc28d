"""What the page needs to know of a world before it asks anything else."""

import re

from msgspec import Struct, field, structs

from worldgen.base.errors import InputError
from worldgen.base.limits import EXPLORED
from worldgen.context.context import Context
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import MAX_SEED, MIN_SEED, Seed
from worldgen.planner.placed_things import AS_SAVED, EXACT
from worldgen.questions.answer import FogInfo, SeedInfo
from worldgen.saves.layout import file_name
from worldgen.saves.metadata import has_been_played, text_gives_seed
from worldgen.text.errors import error_for_page
from worldgen.text.header import fog_info
from worldgen.text.modifiers import modifiers_text
from worldgen.web.endpoints import Query
from worldgen.web.save_store import SaveStore, StoredWorld
from worldgen.web.world_cache import WorldCache, WorldParameters, split_query

_LONGEST_SEED = 1000  # As the page's field has it.
_NOT_HELD = "worldgen no longer holds this save; choose or drop it again"
_READ_AS_TEXT = "the seed is read as text, as the game reads it"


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
    fog: str | None = None


class FileInfo(Struct):
    key: str
    name: str
    settings: SpawnSettings
    fire_hazards: bool
    modifiers: str  # In words.
    day: int | None  # None without a save that can be read.
    damage: str | None


class WorldInfo(Struct):
    """A seed, its file and its fog."""

    seed: SeedInfo
    file: FileInfo | None
    usual_fog: str | None  # The fog under which it opens, unless the request has one.
    fog_choice: str | None  # What the page is to send as `fog`.
    fog: FogInfo | None
    why_covered: str | None  # Why that fog cannot be made.
    explored: FogInfo | None
    no_fog: str | None  # Why `explored` is unknown.
    landmarks: str | None  # Their certainty. None if they are unknown.
    as_integer: int | None  # What a user may have meant by a text of digits.
    warnings: list[str]


def listed_worlds(store: SaveStore) -> dict[str, list[ListedWorld]]:
    worlds = store.on_disk().items()
    return {"worlds": [ListedWorld(key, file_name(it.path), it.seed_text, has_been_played(it)) for key, it in worlds]}


def address_of(stored: StoredWorld) -> Address:
    header, fog = stored.header, EXPLORED if stored.character_maps else None
    if text_gives_seed(header) and len(header.seed_text) <= _LONGEST_SEED:
        return Address(header.worldgen_version, stored.key, seed=header.seed_text, fog=fog)
    return Address(header.worldgen_version, stored.key, seed_int=header.seed, fog=fog)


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
        modifiers=modifiers_text(stored.header.modifiers),
        day=context.save.day if context.save else None,
        damage=error.cause if error else None,
    )


def _fog_or_cause(worlds: WorldCache, parameters: WorldParameters, fog: str) -> tuple[FogInfo | None, str | None]:
    try:
        return fog_info(worlds.context(structs.replace(parameters, fog=fog)).accepting_record_alone()), None
    except InputError as error:
        return None, error_for_page(error)


def world_info(worlds: WorldCache, query: Query) -> WorldInfo:
    """Return what a query names. The save is read again if the game has saved it since.

    A played world opens under the fog of what is explored. So does one that is no longer held, which may be played.
    """
    parameters, _ = split_query(query)
    seed = parameters.given_seed()
    stored = worlds.store.find(parameters.save, afresh=True) if parameters.save else None
    stored = stored if stored and seed and stored.is_of(seed) else None
    is_lost = bool(parameters.save and not stored)
    plain = structs.replace(parameters, save=stored.key if stored else "", fog="none")
    context = worlds.context(plain).accepting_record_alone()

    usual_fog = worlds.served_fog(seed) or (EXPLORED if is_lost or (stored and stored.is_played) else None)
    choice = None if parameters.fog == "none" else parameters.fog or usual_fog
    explored, no_fog = (None, _NOT_HELD) if is_lost else _fog_or_cause(worlds, plain, EXPLORED)
    fog, why_covered = (explored, no_fog) if choice == EXPLORED else _fog_or_cause(worlds, plain, choice or "none")

    stages = context.stages
    integer = None if stored else _as_integer(context.seed)
    warnings = context.warnings({"locations"})
    if integer is not None:
        warnings = [_READ_AS_TEXT, *(text for text in warnings if not text.startswith(_READ_AS_TEXT))]
    return WorldInfo(
        seed=SeedInfo.of(context.seed),
        file=stored and _file_info(stored, context),
        usual_fog=usual_fog,
        fog_choice=choice,
        fog=fog,
        why_covered=why_covered,
        explored=explored,
        no_fog=no_fog,
        landmarks=None if why_covered or stages.locations_error else AS_SAVED if stages.saved else EXACT,
        as_integer=integer,
        warnings=warnings + [f"{_NOT_HELD}. Until then, all is predicted"] * (is_lost and not why_covered),
    )
