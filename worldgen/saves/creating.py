"""Writing an unplayed 1.0 world, which is how a dedicated server is given a seed."""

import contextlib
import logging
import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import SupportsIndex

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import quote
from worldgen.game.modifier_keys import achievements_warning, with_modifiers
from worldgen.game.seeds import Seed
from worldgen.saves.finding import BACKUP
from worldgen.saves.folders import children
from worldgen.saves.metadata import FIRST_1_0_VERSION, SavedWorld, record_bytes

_MAX_NAME_LENGTH = 60
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def _check_name(name: str) -> None:
    if not (0 < len(name) <= _MAX_NAME_LENGTH and name.isprintable()) or re.search(r'[<>:"/\\|?*]|^[ .]|[ .]$', name):
        raise InputError(
            f"{quote(name)} cannot name a world's folder: use 1 to {_MAX_NAME_LENGTH} characters, none of "
            '< > : " / \\ | ? *, and no space or dot at either end'
        )
    if _RESERVED_ON_WINDOWS.fullmatch(name) or BACKUP.search(name) or name.startswith("_main."):
        raise InputError(f"the name {quote(name)} has a meaning to Windows or the game; choose another")


def create_world(
    name: str,
    seed: str | SupportsIndex,
    folder: files.PathLike,
    *,
    worldgen_version: int = 2,
    keys: Iterable[str] = (),
    combat: str | None = None,
    world_level: int | None = None,
    fire_hazards: bool | None = None,
) -> SavedWorld:
    """Write the world `folder/name`, which must not exist.

    `keys` are the game's world modifiers. `combat`, `world_level` and `fire_hazards` replace what those say of them.
    """
    _check_name(name)
    keys = with_modifiers(keys, combat=combat, world_level=world_level, fire_hazards=fire_hazards)
    checked, target = Seed.of(seed, worldgen_version), Path(folder, name)
    for other in children(Path(folder)):
        if other.name.casefold() in (name.casefold(), f"{name.casefold()}.fwl"):
            raise InputError(f"{other} exists, and a world is never overwritten; choose another name")
    world = SavedWorld(
        name=name,
        seed_text=checked.text,
        seed=checked.value,
        worldgen_version=checked.worldgen_version,
        file_version=FIRST_1_0_VERSION,  # Every 1.0 release reads this one.
        world_id=secrets.randbits(31),
        needs_data=False,
        keys=tuple(keys),
        path=target / "_main.0.fwl2",
    )
    files.check_writable(target)
    try:
        target.mkdir()
    except OSError as error:
        raise InputError(f"cannot make {target}: {files.cause(error)}") from None
    try:
        files.write_whole(world.path, record_bytes(world))
    except InputError:
        with contextlib.suppress(OSError):
            target.rmdir()
        raise
    if warning := achievements_warning(world.keys):
        logging.getLogger("worldgen").warning(warning)
    return world
