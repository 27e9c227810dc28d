"""`new`: an unplayed world, written for a server."""

from pathlib import Path

from msgspec import Struct

from worldgen.context.context import Context
from worldgen.game.modifier_changes import with_modifiers
from worldgen.game.modifier_keys import Modifiers
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import Seed
from worldgen.questions.requests.seeds import NewRequest, NewWorldRequest
from worldgen.saves.creating import unplayed_world, write_world
from worldgen.saves.metadata import SavedWorld, text_gives_seed


class NewWorld(Struct, frozen=True):
    """The world that was written."""

    path: Path
    seed_text: str
    settings: SpawnSettings
    fire_hazards: bool
    keys: tuple[str, ...]  # The keys in the world file.
    modifiers: Modifiers
    note: str = ""


def planned_world(context: Context, request: NewWorldRequest, folder: Path) -> SavedWorld:
    """If a copied file's text does not give its integer, the integer counts, as in the game."""
    seed, copied = context.seed, context.header
    keys = with_modifiers(
        copied.keys if copied else (),
        preset=request.preset,
        modifiers=request.modifiers,
        set_keys=request.keys,
        combat=request.combat,
        world_level=request.world_level,
        fire_hazards=request.fire_hazards,
    )
    given = seed.value if copied and not text_gives_seed(copied) else seed.given
    return unplayed_world(request.name, Seed.of(given, seed.worldgen_version), keys, folder)


def answer(context: Context, request: NewRequest) -> NewWorld:
    """Write the world."""
    world = write_world(planned_world(context, request, Path(request.folder)))
    return NewWorld(world.path.parent, world.seed_text, world.settings, world.fire_hazards, world.keys, world.modifiers)
