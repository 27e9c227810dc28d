"""The record in a `.fwl` or `.fwl2` file. One layout serves every era; later versions only append to it.

Source: SeedLab's and valheim-world-editor's descriptions of the format, and kirilloid/valheim's reader.
"""

import struct
from dataclasses import dataclass, replace
from pathlib import Path

from worldgen.base.errors import InputError
from worldgen.base.save_names import SavePart, comparable, is_of_world_folder, save_name
from worldgen.game import modifier_keys
from worldgen.game.binary import BinaryReader, text_bytes
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import WORLDGEN_VERSIONS, Seed, stable_hash
from worldgen.saves import paths
from worldgen.saves.layout import data_beside, has_data_files, named_children, other_saves

SAVED_FLAG_FROM = 30
FIRST_ASHLANDS_VERSION = 34
FIRST_1_0_VERSION = 41
NEWEST_KNOWN_VERSION = 42
MAX_FILE_BYTES = 4_000_000  # A world file (`.fwl` or `.fwl2`).
NOT_PLAYED = "this world has not been played yet, so its save holds only its seed"

_OLDEST_VERSION = 9
ABSURD_VERSION = 10_000


@dataclass(frozen=True)
class SavedWorld:
    """What a world's file says. Its list of past players is personal, and is never read."""

    name: str
    seed_text: str
    seed: int  # The game generates from this, and never looks at the text again.
    worldgen_version: int
    file_version: int
    world_id: int
    needs_data: bool  # False until the world is first saved.
    keys: tuple[str, ...]  # The world modifiers.
    path: Path
    terrain_mod: str | None = None  # The name of a mod that reshapes the world, if its file lies with the save.
    data_path: Path | None = None  # The `.db` file that was asked for, if it is not the one that goes with `path`.

    @property
    def settings(self) -> SpawnSettings:
        """The modifiers that change stars. Defeated bosses are not in this file, but in the `Save`."""
        return modifier_keys.spawn_settings(self.keys)

    @property
    def modifiers(self) -> modifier_keys.Modifiers:
        """All its modifiers, by the names of the game's menu."""
        return modifier_keys.modifiers_of(self.keys)

    @property
    def fire_hazards(self) -> bool:
        """Whether embers spread fire outside the Ashlands."""
        return modifier_keys.has_fire_hazards(self.keys)

    @property
    def made_before_1_0(self) -> bool:
        """Whether the file shows that the world is older than 1.0. An old world that 1.0 has saved may not show it."""
        return self.file_version < FIRST_1_0_VERSION or self.worldgen_version < 2

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to doubt the file, or the answers for its seed."""
        warnings = []
        if self.terrain_mod:
            warnings.append(
                f"this world uses the terrain mod {self.terrain_mod}; these answers are for its seed without the mod"
            )
        if self.file_version > NEWEST_KNOWN_VERSION:
            warnings.append(
                f"file version {self.file_version} is newer than {NEWEST_KNOWN_VERSION}; the game may have changed"
            )
        if not text_gives_seed(self):
            warnings.append(
                f"the file's seed text does not give its integer {self.seed}; like the game, this uses the integer"
            )
        return (*warnings, *modifier_keys.unusable_key_warnings(self.keys))


def text_gives_seed(world: SavedWorld) -> bool:
    """Return whether a world's seed text hashes to its integer, as it does unless a tool has changed one of them."""
    return (stable_hash(world.seed_text) if world.seed_text else 0) == world.seed


def seed_of(world: SavedWorld) -> Seed:
    return Seed(world.seed, world.worldgen_version, typed=world.seed_text)


def parse_record(content: bytes, path: Path) -> SavedWorld:
    if not content:
        raise InputError("it is empty")
    reader = BinaryReader(content)
    length = reader.integer(4, "its length field")
    if length > reader.left:
        raise InputError(
            f"its length field says {length:,} bytes but {reader.left:,} follow, so it is cut short or not a world"
        )
    if length < 0 or content[4 + length :].strip(b"\0"):
        raise InputError("its length field does not match its size")
    reader = BinaryReader(reader.take(length, "the record"))
    version = reader.integer(4, "the file version")
    if not _OLDEST_VERSION <= version < ABSURD_VERSION:
        raise InputError(f"no world has the file version {version}")
    name, text = reader.text("the world's name"), reader.text("the seed text")
    seed, world_id = reader.integer(4, "the seed"), reader.integer(8, "the world's id")
    worldgen_version = reader.integer(4, "the world-gen version") if version >= 26 else 0
    if worldgen_version not in WORLDGEN_VERSIONS:
        raise InputError(f"its world-gen version is {worldgen_version}, and worldgen knows only 0, 1 and 2")
    needs_data = version >= SAVED_FLAG_FROM and bool(reader.integer(1, "the saved flag"))
    key_count = reader.integer(4, "the modifiers") if version >= 32 else 0
    if not 0 <= key_count <= reader.left:
        raise InputError(f"it claims {key_count:,} modifiers")
    keys = tuple(reader.text("the modifiers") for _ in range(key_count))
    return SavedWorld(
        name=name,
        seed_text=text,
        seed=seed,
        worldgen_version=worldgen_version,
        file_version=version,
        world_id=world_id,
        needs_data=needs_data,
        keys=keys,
        path=path,
    )


def _terrain_mod(record: Path) -> str | None:
    """Better Continents keeps its settings in a 1.0 world's folder, or in a file named after the world's."""
    name = save_name(record.name)
    stem = comparable(name.stem if name else record.stem)
    stems = (stem, f"{stem}.fwl", f"{stem}.fwl2", *[""] * is_of_world_folder(record.name))
    found = (
        other for _, other in named_children(record.parent) if other.part == SavePart.TERRAIN_MOD and not other.copy
    )
    return "Better Continents" if any(comparable(other.stem) in stems for other in found) else None


def read_record(path: Path) -> SavedWorld:
    content = paths.read_bytes(path, MAX_FILE_BYTES)
    try:
        return replace(parse_record(content, path), terrain_mod=_terrain_mod(path))
    except InputError as error:
        raise InputError(f"{path} is not a usable world file: {error}") from None


def data_file(world: SavedWorld) -> Path:
    return world.data_path or data_beside(world.path)


def _has_data(world: SavedWorld) -> bool:
    in_folder = is_of_world_folder(world.path.name) and has_data_files(world.path.parent)
    return in_folder or paths.exists(data_file(world))


def is_record_alone(world: SavedWorld) -> bool:
    """Return whether a world's record is all that there is of it, as for a player of somebody else's server."""
    return not _has_data(world) and not any(map(paths.exists, other_saves(world.path, data_file(world))))


def has_been_played(world: SavedWorld) -> bool:
    """Return whether a world has data besides its record, or should have."""
    if _has_data(world):
        return True
    return world.path.name.lower() != "_main.0.fwl2" and (world.needs_data or world.file_version < SAVED_FLAG_FROM)


def refuse_terrain_mod(world: SavedWorld) -> None:
    """Raise if a mod has made other land than the seed gives."""
    if world.terrain_mod:
        raise InputError(
            f"this world's land is made by the mod {world.terrain_mod}, which worldgen does not model",
            "World(seed) gives its seed's land without the mod",
            "ignore_mod",
        )


def record_bytes(world: SavedWorld) -> bytes:
    """Return the file of a 1.0 world that no player has joined."""
    body = struct.pack("<i", world.file_version) + text_bytes(world.name) + text_bytes(world.seed_text)
    body += struct.pack("<iqi?i", world.seed, world.world_id, world.worldgen_version, world.needs_data, len(world.keys))
    body += b"".join(map(text_bytes, world.keys))
    body += struct.pack("<i", 0)  # The number of past players.
    return struct.pack("<i", len(body)) + body
