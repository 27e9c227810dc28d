"""Writing an unplayed 1.0 world, which is how a dedicated server is given a seed."""

import contextlib
import io
import secrets
import time
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import SupportsIndex

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.base.save_names import comparable, save_name, without_backup_stamp
from worldgen.base.warning_log import warn
from worldgen.game.modifier_changes import with_modifiers
from worldgen.game.modifier_keys import achievements_warning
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


def unplayed_world(name: str, seed: Seed, keys: Iterable[str], folder: Path) -> SavedWorld:
    """Return the record of a new world in a folder, without writing it."""
    _check_name(name)
    return SavedWorld(
        name=name,
        seed_text=seed.text,
        seed=seed.value,
        worldgen_version=seed.worldgen_version,
        file_version=FIRST_1_0_VERSION,  # Every 1.0 release reads this one.
        world_id=secrets.randbits(31),
        needs_data=False,
        keys=tuple(keys),
        path=folder / name / "_main.0.fwl2",
    )


def zipped(world: SavedWorld) -> bytes:
    """Return a zip file with the folder of an unplayed world."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        entry = zipfile.ZipInfo(f"{world.name}/{world.path.name}", time.localtime()[:6])
        entry.external_attr = 0o100644 << 16  # A server may run as another user than the one who unpacks it.
        archive.writestr(entry, record_bytes(world))
    return content.getvalue()


def create_world(
    name: str,
    seed: str | SupportsIndex,
    folder: files.PathLike,
    *,
    worldgen_version: int = 2,
    keys: Iterable[str] = (),
    preset: str | None = None,
    modifiers: Mapping[str, str] | None = None,
    set_keys: Iterable[str] = (),
    combat: str | None = None,
    world_level: int | None = None,
    fire_hazards: bool | None = None,
) -> SavedWorld:
    """Write the world `folder/name`, which must not exist.

    `keys` are the game's world modifiers, as another world has them. The arguments after them change those: `preset`,
    `modifiers` by slider and `set_keys` as a server's `-preset`, `-modifier` and `-setkey` do.
    """
    keys = with_modifiers(
        keys,
        preset=preset,
        modifiers=modifiers,
        set_keys=set_keys,
        combat=combat,
        world_level=world_level,
        fire_hazards=fire_hazards,
    )
    return write_world(unplayed_world(name, Seed.of(seed, worldgen_version), keys, Path(folder)))


def write_world(world: SavedWorld) -> SavedWorld:
    """Write an unplayed world, unless its folder has a world of that name."""
    name, target, folder = world.name, world.path.parent, world.path.parent.parent
    home = folder.absolute()
    homes = map(home.with_name, WORLD_FOLDERS) if home.name in WORLD_FOLDERS else [folder]  # The game reads both.
    for other in (path for home in homes for path in children(home)):
        part_of_save = save_name(other.name)
        if comparable(part_of_save.stem if part_of_save else other.name) == comparable(name):
            raise InputError(f"{other} exists, and a world is never overwritten; choose another name")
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
