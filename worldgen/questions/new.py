"""`new`: an unplayed world, written for a server."""

from pathlib import Path

from msgspec import Struct

from worldgen.context.context import Context
from worldgen.game.modifiers import SpawnSettings
from worldgen.questions.requests.seeds import NewRequest
from worldgen.saves.creating import create_world
from worldgen.saves.metadata import text_gives_seed


class NewWorld(Struct, frozen=True):
    path: Path
    seed_text: str
    settings: SpawnSettings
    fire_hazards: bool
    keys: tuple[str, ...]
    note: str = ""


def answer(context: Context, request: NewRequest) -> NewWorld:
    """Write the world. If a copied file's text does not give its integer, the integer counts, as in the game."""
    seed, copied = context.seed, context.header
    world = create_world(
        request.name,
        seed.value if copied and not text_gives_seed(copied) else seed.given,
        request.folder,
        worldgen_version=seed.worldgen_version,
        keys=copied.keys if copied else (),
        combat=request.combat,
        world_level=request.world_level,
        fire_hazards=request.fire_hazards,
    )
    return NewWorld(world.path.parent, world.seed_text, world.settings, world.fire_hazards, world.keys)
