"""Writing an unplayed 1.0 world, which is how a dedicated server is given a seed."""

import contextlib
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import SupportsIndex

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.base.save_names import comparable, save_name, without_backup_stamp
from worldgen.base.warning_log import warn
from worldgen.game.modifier_keys import achievements_warning, with_modifiers
from worldgen.game.seeds import Seed
from worldgen.saves.folders import WORLD_FOLDERS
from worldgen.saves.metadata import FIRST_1_0_VERSION, SavedWorld, record_bytes
from worldgen.saves.paths import children

_MAX_NAME_LENGTH = 60


def _check_name(name: str) -> None:
    is_usable = 0 < len(name) <= _MAX_NAME_LENGTH and name.isprintable() and not name.startswith((" ", "."))
    if not is_usable or files.is_bad_on_windows(name):
        raise InputError(
            f"{short_repr(name)} cannot name a world's folder: use 1 to {_MAX_NAME_LENGTH} characters, none of "
            '< > : " / \\ | ? *, no space or dot at either end, and no name of a device such as CON'
        )
    if save_name(name) or without_backup_stamp(name) != name or name.startswith("_main."):
        raise InputError(f"the game uses names like {short_repr(name)} for its own files; choose another")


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
    home = Path(folder).absolute()
    homes = map(home.with_name, WORLD_FOLDERS) if home.name in WORLD_FOLDERS else [Path(folder)]  # The game reads both.
    for other in (path for home in homes for path in children(home)):
        part_of_save = save_name(other.name)
        if comparable(part_of_save.stem if part_of_save else other.name) == comparable(name):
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
        raise InputError(f"cannot make {target}: {files.os_error_text(error)}") from None
    try:
        files.write_unguarded(world.path, record_bytes(world))
    except InputError:
        with contextlib.suppress(OSError):
            target.rmdir()
        raise
    if warning := achievements_warning(world.keys):
        warn(warning)
    return world
