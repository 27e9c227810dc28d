"""`worlds`: what the world files on this computer say."""

from msgspec import Struct

from worldgen.context.context import Context
from worldgen.game.modifier_keys import Modifiers
from worldgen.game.modifiers import SpawnSettings
from worldgen.questions.answer import SeedInfo
from worldgen.questions.requests.seeds import WorldsRequest
from worldgen.saves.folders import without_account
from worldgen.saves.layout import file_name
from worldgen.saves.locate import list_worlds
from worldgen.saves.metadata import SavedWorld, seed_of


class ListedWorld(Struct, frozen=True):
    name: str
    seed: SeedInfo
    file_version: int
    made_before_1_0: bool
    settings: SpawnSettings
    fire_hazards: bool
    modifiers: Modifiers
    warnings: tuple[str, ...]
    path: str | None


class WorldList(Struct, frozen=True):
    worlds: tuple[ListedWorld, ...]


def listed_world(world: SavedWorld, *, is_upload: bool = False) -> ListedWorld:
    """Return what a world's file says. Of an upload only the contents are known, and neither its name nor its path."""
    return ListedWorld(
        name=world.name if is_upload else file_name(world.path),
        seed=SeedInfo.of(seed_of(world)),
        file_version=world.file_version,
        made_before_1_0=world.made_before_1_0,
        settings=world.settings,
        fire_hazards=world.fire_hazards,
        modifiers=world.modifiers,
        warnings=world.warnings,
        path=None if is_upload else without_account(str(world.path)),
    )


def answer(context: Context, request: WorldsRequest) -> WorldList:
    return WorldList(tuple(map(listed_world, list_worlds(request.save_dir))))
