"""From a request's parameters to its `Context`, with the worlds that the server keeps in memory."""

import functools
import threading
from dataclasses import replace

from msgspec import structs

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import EXPLORED
from worldgen.context.context import Context, checked_fog, open_stages
from worldgen.game.pin_files import pins_in
from worldgen.game.pins import Pin
from worldgen.game.seeds import Seed
from worldgen.game.tables.variant_file import variant_table_in
from worldgen.game.tables.variants import VariantTable
from worldgen.locations.saved import SavedLocations
from worldgen.questions.requests import Request, request_in
from worldgen.saves.explored import ExploredArea
from worldgen.stages import Stages
from worldgen.web.endpoints import Query, name_and_key
from worldgen.web.save_store import SaveStore, StoredWorld
from worldgen.web.sent_files import SentFiles


class WorldParameters(Request):
    """The parameters that every route takes."""

    seed: str | None = None
    seed_int: int | None = None
    worldgen_version: int = 2
    combat: str | None = None  # A name, or a level-up rate in per cent.
    world_level: int | None = None
    defeated: tuple[str, ...] = ()
    save: str | None = None  # A stored world's key. Empty for none; by default the served world, if the seed is its.
    fog: str | None = None  # `none` lifts the fog with which the server was started.
    pins: str | None = None  # The key of the page's own pins.
    table: str | None = None  # The key of a variant table that the page has sent.

    def given_seed(self) -> Seed | None:
        if self.seed is not None and self.seed_int is not None:
            raise InputError("give either seed (the text) or seed_int")
        given = self.seed_int if self.seed is None else self.seed
        return None if given is None else Seed.of(given, self.worldgen_version)


def split_query(query: Query) -> tuple[WorldParameters, dict[str, list[str]]]:
    """Return the parameters that name the world, and all others."""
    names = {field.name for field in structs.fields(WorldParameters)}
    parameters = request_in(WorldParameters, {name: query[name] for name in query.keys() & names})
    return parameters, {name: list(values) for name, values in query.items() if name not in names}


class WorldCache:
    """A world with its grids takes about 60 MB. Tiles need only its rivers, at 8 MB, so more of those are kept."""

    def __init__(self, served: Context, store: SaveStore, *, with_grids: int = 3, terrain_only: int = 10) -> None:
        self.served, self.store, self._lock = served, store, threading.Lock()
        self._pins = SentFiles[tuple[Pin, ...]](8, "worldgen no longer holds your pins; ask again")
        self._tables = SentFiles[VariantTable](4, "worldgen no longer holds your variant table; reload the page")
        self._terrain = functools.lru_cache(terrain_only)(lambda *seed: Stages(Seed(*seed), served.table))
        self._whole = functools.lru_cache(with_grids)(open_stages)

    def terrain(self, seed: Seed) -> Stages:
        """Return the stages of a world, of which the caller asks only for terrain."""
        with self._lock:
            return self._terrain(seed.value, seed.worldgen_version)

    def _open_stages(self, seed: Seed, table: VariantTable, saved: SavedLocations | InputError | None) -> Stages:
        with self._lock:
            stages = self._whole(seed, table, saved)
        stages.take_waters_from(self.terrain(seed))
        return stages

    def stored(self, parameters: WorldParameters) -> StoredWorld | None:
        """Return the stored world that some parameters mean, if any."""
        seed = parameters.given_seed()
        if not parameters.save:
            return self.store.served(seed) if seed and parameters.save is None else None
        stored = self.store.find(parameters.save)
        if not (stored and seed and stored.is_of(seed)):
            raise InputError("worldgen no longer holds this save; choose or drop it again")
        return stored

    def served_fog(self, seed: Seed | None) -> str | None:
        """Return the fog with which the server was started, if a seed is that world's."""
        is_served = seed and self.served.given_seed and seed.is_same_world(self.served.given_seed)
        return str(self.served.fog_choice).removesuffix(".0") if is_served and self.served.fog_choice else None

    def _character_maps(self, seed: Seed | None, stored: StoredWorld | None) -> ExploredArea | None:
        """Return the maps of the characters that were dropped, or else of those with which the server was started."""
        if stored and stored.character_maps:
            return stored.character_maps
        return self.served.explored if self.served_fog(seed) and self.served.characters else None

    def add_pins(self, query: Query, content: bytes) -> dict[str, object]:
        """Read the file that has a `name`. Return its `pins`, and the `key` by which the page names it."""
        name, key = name_and_key(query, content)
        self._pins[key] = pins = pins_in(content, name)
        return {"key": key, "pins": pins}

    def add_table(self, query: Query, content: bytes) -> dict[str, str]:
        """Read the variant table that has a `name`. Return its `text`, which the tab keeps, and its `key`."""
        name, key = name_and_key(query, content)
        text = files.text_of(content, name)
        self._tables[key] = variant_table_in(text, name)
        return {"key": key, "text": text}

    def table(self, key: str | None) -> VariantTable:
        """Return the table that the page has sent under a key, or else that with which the server was started."""
        return self._tables[key] if key else self.served.table

    def context(self, parameters: WorldParameters) -> Context:
        seed, stored, combat = parameters.given_seed(), self.stored(parameters), parameters.combat
        fog = None if parameters.fog == "none" else checked_fog(parameters.fog or self.served_fog(seed))
        pins = self._pins[parameters.pins] if parameters.pins else ()
        if maps := self._character_maps(seed, stored):
            fog = maps if fog == EXPLORED else fog
            pins += maps.character_pins  # They stay when the fog is lifted.
        return replace(
            self.served,
            given_seed=seed,
            table=self.table(parameters.table),
            file=stored and stored.file,
            combat=float(combat) if combat and combat.replace(".", "", 1).isdecimal() else combat,
            world_level=parameters.world_level,
            defeated=parameters.defeated or None,
            fog_choice=fog,
            characters=(),
            pins=pins,
            open_stages=self._open_stages,
        )

    def split(self, query: Query) -> tuple[Context, dict[str, list[str]]]:
        """Return a query's context, and the parameters that are left for its request."""
        parameters, rest = split_query(query)
        return self.context(parameters), rest
