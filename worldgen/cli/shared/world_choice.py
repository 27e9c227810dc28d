"""The options that name a world and its modifiers."""

import functools
import re
import zlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.options import Command, comma_separated, save_dir_option, variant_table_option, version_option
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.seeds import Seed, text_warnings
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import VariantTable, table_text
from worldgen.saves.finding import is_world_name, read_world
from worldgen.saves.metadata import SavedWorld, seed_of

if TYPE_CHECKING:
    from worldgen.world import World


def checked_seed(texts: tuple[str, ...], integers: tuple[int, ...], worldgen_version: int | None) -> Seed | None:
    """Return the one seed among those given, if there is any."""
    given: list[str | int] = [*texts, *integers]
    if len(given) > 1:
        raise InputError(f"give one seed, not {len(given)}")
    if any(re.search("[\udc80-\udcff]", text) for text in texts):
        raise InputError("the seed text is not valid in this terminal's encoding")
    return Seed.of(given[0], 2 if worldgen_version is None else worldgen_version) if given else None


def warn_about(seed: Seed) -> None:
    """Print the doubts about a seed text."""
    for warning in text_warnings(seed.typed or ""):
        output.warn(warning)


@dataclass(frozen=True)
class WorldChoice:
    """The world that the options name. Nothing is computed until it is opened, so bad input is refused quickly."""

    given_seed: Seed | None
    worldgen_version: int
    table: VariantTable
    saved: SavedWorld | None
    save_dir: str | None

    @property
    def seed(self) -> Seed:
        """The seed, which the command needs."""
        if self.given_seed is None:
            raise InputError("no seed given; use --seed TEXT (as typed in the game), --seed-int N or --world NAME")
        return self.given_seed

    @property
    def modded(self) -> bool:
        """Whether the variant table differs from the game's."""
        return self.table != load_variant_table()

    @property
    def file_stem(self) -> str:
        """What tells this world's files from another's. No seed text can steer it."""
        stem = str(self.seed.value)
        if self.worldgen_version != 2:
            stem += f"_v{self.worldgen_version}"
        if self.modded:
            stem += f"_mod{zlib.crc32(table_text(self.table).encode()):08x}"
        return stem

    def announce(self) -> None:
        """Print the line with which an answer begins."""
        output.say_seed(self.seed, ", with a changed variant table" if self.modded else "")

    def warn_about_locations(self) -> None:
        """Say so if the world is too old for its locations to follow from its seed."""
        if self.worldgen_version < 2 or (self.saved and self.saved.made_before_1_0):
            output.warn("this world was made before 1.0 and keeps the locations it had, so they may differ from these")

    def open(self) -> "World":
        """Return the world. Doubts about its seed are printed the first time."""
        return self._world

    @functools.cached_property
    def _world(self) -> "World":
        if not self.saved:
            warn_about(self.seed)
            if self.seed.typed and is_world_name(self.seed.typed, self.save_dir):
                output.warn("this is read as a seed; for your world of that name, use --world")
        from worldgen.world import open_world

        return open_world(self.seed, self.table)


def world_options(command: Command) -> Command:
    """Add the options that name a world, and hand the command a `WorldChoice` as its first argument."""

    @click.option(
        "--seed", "texts", multiple=True, metavar="TEXT", help="The seed as typed in the game. Digits are text too."
    )
    @click.option("--seed-int", "integers", multiple=True, type=int, metavar="N", help="The seed as its integer.")
    @click.option(
        "--world", "worlds", multiple=True, metavar="NAME", help="A world's name, folder, or .fwl or .fwl2 file."
    )
    @save_dir_option
    @version_option
    @variant_table_option
    @functools.wraps(command)
    def with_world(
        texts: tuple[str, ...],
        integers: tuple[int, ...],
        worlds: tuple[str, ...],
        save_dir: str | None,
        worldgen_version: int | None,
        variant_table: str | None,
        **rest: Any,
    ) -> Any:
        seed, saved = checked_seed(texts, integers, worldgen_version), None
        if len(worlds) + bool(seed) > 1:
            raise InputError("give one seed or one world, not several")
        if worlds:
            saved = read_world(worlds[0], save_dir)
            seed = (
                seed_of(saved)
                if worldgen_version is None
                else replace(seed_of(saved), worldgen_version=worldgen_version)
            )
            for warning in saved.warnings:
                output.warn(warning)
        version = seed.worldgen_version if seed else 2 if worldgen_version is None else worldgen_version
        table = load_variant_table(variant_table)
        choice = WorldChoice(given_seed=seed, worldgen_version=version, table=table, saved=saved, save_dir=save_dir)
        return command(choice, **rest)

    return with_world


def spawn_options(command: Command) -> Command:
    """Add the options that change spawns and stars, and hand the command its `settings`."""

    @click.option(
        "--combat", metavar="NAME", help="hard and very-hard raise stars. Default: the world file's, or normal."
    )
    @click.option("--world-level", type=int, metavar="N", help="0 to 10. Default: the world file's, or 0.")
    @click.option("--defeated", multiple=True, metavar="BOSS", help="A defeated boss, or 'all'. Can be repeated.")
    @functools.wraps(command)
    def with_settings(
        *choice: WorldChoice, combat: str | None, world_level: int | None, defeated: tuple[str, ...], **rest: Any
    ) -> Any:
        usual = choice[0].saved.settings if choice and choice[0].saved else DEFAULT_SETTINGS
        settings = SpawnSettings(
            usual.combat if combat is None else combat,
            usual.world_level if world_level is None else world_level,
            comma_separated(defeated),
        )
        return command(*choice, settings=settings, **rest)

    return with_settings
