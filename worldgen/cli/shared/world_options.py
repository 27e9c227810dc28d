"""The options that name a world and its modifiers."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.options import (
    PATH,
    Command,
    comma_separated,
    save_dir_option,
    variant_table_option,
    version_option,
)
from worldgen.cli.shared.world_choice import WorldChoice, checked_seed
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.saves.locate import read_world
from worldgen.saves.metadata import seed_of

world_option = click.option(
    "--world",
    "worlds",
    multiple=True,
    type=PATH,
    metavar="NAME",
    help="A world's name, folder, .fwl or .fwl2 file, or backup (.zip, .tar.gz).",
)
character_option = click.option(
    "--character",
    "characters",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="Take what is explored from this character's .fch file. Can be repeated.",
)
_OPTIONS = {
    "texts": click.option(
        "--seed", "texts", multiple=True, metavar="TEXT", help="The seed as typed in the game. Digits are text too."
    ),
    "integers": click.option(
        "--seed-int", "integers", multiple=True, type=int, metavar="N", help="The seed as its integer."
    ),
    "worlds": world_option,
    "save_dir": save_dir_option,
    "ignore_save": click.option(
        "--ignore-save", is_flag=True, help="Take only the seed and the modifiers from --world, and predict the rest."
    ),
    "worldgen_version": version_option,
    "variant_table": variant_table_option,
}


def _choice(
    *,
    worlds: tuple[str, ...],
    save_dir: str | None,
    variant_table: str | None,
    texts: tuple[str, ...] = (),
    integers: tuple[int, ...] = (),
    ignore_save: bool = False,
    worldgen_version: int | None = None,
) -> WorldChoice:
    seed, saved = checked_seed(texts, integers, worldgen_version), None
    if len(worlds) + bool(seed) > 1:
        raise InputError("give one seed or one world, not several")
    if worlds:
        saved = read_world(worlds[0], save_dir)
        seed = (
            seed_of(saved) if worldgen_version is None else replace(seed_of(saved), worldgen_version=worldgen_version)
        )
        for warning in saved.warnings:
            output.warn_with_answer(warning)
    version = seed.worldgen_version if seed else 2 if worldgen_version is None else worldgen_version
    table = load_variant_table(variant_table)
    return WorldChoice(
        given_seed=seed, worldgen_version=version, table=table, saved=saved, save_dir=save_dir, ignore_save=ignore_save
    )


def _choosing(*offered: str, **fixed: Any) -> Callable[[Command], Command]:
    """Return a decorator that adds some of the options, and hands the command a `WorldChoice` as its first argument."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_world(**given: Any) -> Any:
            choice = _choice(**{name: given.pop(name) for name in offered}, **fixed)
            return command(choice, **given)

        for name in reversed(offered):
            _OPTIONS[name](with_world)
        return with_world

    return decorate


world_options = _choosing(*_OPTIONS)
# For commands that need no more of a world than its seed and its modifiers.
header_options = _choosing(*(name for name in _OPTIONS if name != "ignore_save"), ignore_save=True)
# For those to which a seed alone means nothing.
save_options = _choosing("worlds", "save_dir", "variant_table")


def spawn_options(command: Command) -> Command:
    """Add the options that change spawns and stars, and hand the command its `settings`."""

    @click.option(
        "--combat", metavar="NAME", help="hard and very-hard raise stars. Default: the world file's, or normal."
    )
    @click.option("--world-level", type=int, metavar="N", help="0 to 10. Default: the world file's, or 0.")
    @click.option(
        "--defeated", multiple=True, metavar="BOSS", help="A boss, all or none. Can be repeated. Default: the save's."
    )
    @functools.wraps(command)
    def with_settings(
        choice: WorldChoice, combat: str | None, world_level: int | None, defeated: tuple[str, ...], **rest: Any
    ) -> Any:
        choice, usual = replace(choice, bosses_from_save=not defeated), DEFAULT_SETTINGS
        if choice.saved:
            usual = choice.save.settings if choice.save else choice.saved.settings
        settings = SpawnSettings(
            usual.combat if combat is None else combat,
            usual.world_level if world_level is None else world_level,
            comma_separated(defeated) or usual.defeated,
        )
        return command(choice, settings=settings, **rest)

    return with_settings
