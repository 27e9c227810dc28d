"""From the files that were dropped on the page to a world. They are read from a temporary folder of our own."""

import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import quote
from worldgen.saves.explored import explored_area
from worldgen.saves.finding import BACKUP, data_file, has_been_played, read_world
from worldgen.saves.metadata import WHAT_TO_GIVE
from worldgen.web.shelf import HeldWorld, held_world

_OF_1_0 = re.compile(r"_main\.[0-9]{1,18}\.(fwl2|db2|chunks|ok)|[0-9a-f_]{1,40}\.chunk|BetterContinents", re.IGNORECASE)
_NAMED = re.compile(r"(.+?)\.(fwl2?|db2?|(?:fwl\.)?BetterContinents)(\.old)?", re.IGNORECASE | re.DOTALL)
_WHAT_TO_DROP = "drop a world's folder, or its .fwl and .db files together"
_MOST_CHARACTERS = 10


class Upload(NamedTuple):
    """One file. Its name is only matched against those that the game gives, and never followed."""

    name: str
    content: BinaryIO


def _named_world(uploads: Sequence[Upload]) -> dict[str, Upload]:
    """Return the files of a world from before 1.0, under names of our own. Backups count only if there is no other."""
    worlds: dict[tuple[bool, bool, str], dict[str, Upload]] = {}
    for upload in uploads:
        if parts := _NAMED.fullmatch(upload.name):
            which = bool(BACKUP.search(parts[1])), bool(parts[3]), parts[1].casefold()
            worlds.setdefault(which, {})[f"world.{parts[2].lower()}"] = upload
    newest = [which for which in sorted(worlds) if which[:2] == min(worlds)[:2]]
    if len(newest) > 1:
        one, other = (quote(next(iter(worlds[which].values())).name) for which in newest[:2])
        raise InputError(f"{one} and {other} are of different worlds; drop one world at a time")
    return worlds[newest[0]] if newest else {}


def _world_files(uploads: Sequence[Upload]) -> dict[str, Upload]:
    if len({upload.name.casefold() for upload in uploads}) < len(uploads):
        raise InputError("two files have the same name; drop one world at a time")
    of_1_0 = {upload.name.lower(): upload for upload in uploads if _OF_1_0.fullmatch(upload.name)}
    others = _named_world([upload for upload in uploads if not _OF_1_0.fullmatch(upload.name.removesuffix(".old"))])
    worlds = [found for found in (of_1_0, others) if any(name.endswith((".fwl", ".fwl2")) for name in found)]
    if len(worlds) > 1:
        raise InputError("these are a 1.0 world's files and another world's; drop one world at a time")
    if worlds:
        return worlds[0]
    for upload in uploads[:1]:
        files.refuse_archive(upload.content.read(512), quote(upload.name))
    raise InputError(f"the .fwl or .fwl2 file, which holds the seed, is missing; {_WHAT_TO_DROP}")


def _stored(upload: Upload, path: Path) -> Path:
    with path.open("wb") as file:
        shutil.copyfileobj(upload.content, file)
    return path


def _read(folder: Path, chosen: dict[str, Upload], characters: Sequence[Upload]) -> HeldWorld:
    paths = [_stored(upload, folder / name) for name, upload in chosen.items()]
    header = read_world(next((path for path in paths if path.name in ("world.fwl", "world.fwl2")), folder))
    key = secrets.token_hex(6)
    if has_been_played(header) and not data_file(header.path).exists():
        return HeldWorld(key, header.name, header, trouble=f"to see the save, {_WHAT_TO_DROP}")
    held = held_world(key, header.name, header)
    if held.save and characters:
        maps = [_stored(upload, folder / f"character{number}.fch") for number, upload in enumerate(characters)]
        held.by_character = explored_area(held.save, maps)
    return held


def dropped_world(uploads: Sequence[Upload]) -> HeldWorld:
    """Return the world in some files. Characters' files among them give what is explored."""
    chosen, characters = _world_files(uploads), [upload for upload in uploads if upload.name.lower().endswith(".fch")]
    if len(characters) > _MOST_CHARACTERS:
        raise InputError(f"drop at most {_MOST_CHARACTERS} characters with a world")
    given = chosen | {f"character{number}.fch": upload for number, upload in enumerate(characters)}
    with tempfile.TemporaryDirectory(prefix="worldgen-") as folder:

        def in_users_names(text: str) -> str:
            text = (
                text.replace(folder + os.sep, "").replace(folder, "what was dropped").partition(f"; {WHAT_TO_GIVE}")[0]
            )
            return re.sub(
                r"\b(world|character\d)\.\w+", lambda own: given[own[0]].name if own[0] in given else own[0], text
            )

        try:
            held = _read(Path(folder), chosen, characters)
        except InputError as error:
            raise InputError(in_users_names(str(error))) from None
        except OSError as error:
            raise InputError(f"cannot keep the files in the temporary folder: {files.cause(error)}") from None
        held.trouble = held.trouble and in_users_names(held.trouble)
        return held
