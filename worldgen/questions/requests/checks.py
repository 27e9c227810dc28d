"""Requests to check worldgen: against the game's formula, a player's own game, and known worlds."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from worldgen.base.checks import checked_int, checked_rng_seed
from worldgen.base.errors import InputError
from worldgen.base.limits import DEFAULT_SAMPLES, MAX_SAMPLES
from worldgen.base.warning_log import warn
from worldgen.context.context import Context, SaveFact
from worldgen.context.world_file import WorldFile
from worldgen.game.seeds import Seed
from worldgen.questions.requests import RequestWithoutWorld

if TYPE_CHECKING:
    from worldgen.saves.map_cache import MapCache


class StarsRequest(RequestWithoutWorld):
    """A test of star rates: of a player's tally, or else of a world's save, or else of the simulation's roll."""

    question: ClassVar[str] = "stars"
    samples: int = DEFAULT_SAMPLES
    rng_seed: int = 0
    observed: str | dict[tuple[str, int], int] | None = None  # A tally's path, or kills by creature and stars.
    from_save: bool = False  # Refuse to go on without a save.
    every_row: bool = False

    def __post_init__(self) -> None:
        self.samples = checked_int(self.samples, "the number of samples", 1, MAX_SAMPLES)
        self.rng_seed = checked_rng_seed(self.rng_seed)
        if self.from_save and self.observed is not None:
            raise InputError("give --observed or --from-save, not both")

    def check(self, context: Context) -> set[SaveFact]:
        if self.observed is not None or not (self.from_save or context.file or context.fog_choice):
            return set()
        context.require_save("testing a save's creatures")
        return {"objects"}


class VerifyRequest(RequestWithoutWorld, dict=True):
    """How a world differs from its save, and from the map cache at `cache`, or else from its own."""

    question: ClassVar[str] = "verify"
    needs_seed: ClassVar[bool] = True
    cache: str | None = None
    save_dir: str | None = None

    def _cache_of_world(self, context: Context) -> "MapCache | None":
        """A world that has a save can do without its map cache."""
        from worldgen.saves.map_cache import cache_of

        if not context.header:
            raise InputError("give --world, or --cache PATH with a seed")
        has_locations = context.save and context.save.data.locations
        try:
            cache = cache_of(context.header, self.save_dir)
        except InputError:
            if not has_locations:
                raise
            warn("this world's map cache is damaged, so only its save is compared")
            return None
        if not (cache or has_locations):
            context.require({"objects"})
            raise InputError("found no map cache of this world, and no save to use; play it once, or use --cache")
        return cache

    def map_cache(self, context: Context) -> "MapCache | None":
        """Return the map cache, which is read only once."""
        from worldgen.saves.map_cache import read_cache

        if not hasattr(self, "_read"):
            self._read = self._cache_of_world(context) if self.cache is None else read_cache(self.cache)
        return self._read

    def completed(self, context: Context, worldgen_version: int | None) -> Context:
        """Return a context in which the map cache makes up for an unreadable save, or for a missing seed."""
        cache = self.map_cache(context)
        if cache and context.file and context.file.read_error:  # Its cause could name the world, so it is not given.
            warn("this world's save is missing or cannot be read, so only its map cache is compared")
            return replace(context, file=WorldFile(context.header, ignore_save=True))
        if context.given_seed is None and cache and cache.seed is not None:
            return replace(context, given_seed=Seed.of(cache.seed, 2 if worldgen_version is None else worldgen_version))
        return context

    def check(self, context: Context) -> set[SaveFact]:
        context.require({"objects"})  # The warning about an unreadable save could name the world.
        return set()


class SelftestRequest(RequestWithoutWorld):
    """Whether this computer reproduces known worlds."""

    question: ClassVar[str] = "selftest"
    on_check: Callable[[str, bool], object] | None = None  # It is told each check's name, and whether that passed.
