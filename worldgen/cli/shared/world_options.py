"""The options that name a world, its settings and its fog. A command gets them as one `Context`."""

import functools
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared.options import (
    PATH,
    Command,
    comma_separated,
    save_dir_option,
    variant_table_option,
    version_option,
)
from worldgen.context.context import Context
from worldgen.context.world_file import WorldFile
from worldgen.game.seeds import Seed
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.saves.locate import read_world
from worldgen.saves.metadata import seed_of

OPTIONS = {
    "texts": click.option(
        "--seed", "texts", multiple=True, metavar="TEXT", help="The seed as typed in the game. Digits are text too."
    ),
    "integers": click.option(
        "--seed-int", "integers", multiple=True, type=int, metavar="N", help="The seed as its integer."
    ),
    "worlds": click.option(
        "--world",
        "worlds",
        multiple=True,
        type=PATH,
        metavar="NAME",
        help="A world's name, folder, .fwl or .fwl2 file, or backup (.zip, .tar.gz).",
    ),
    "save_dir": save_dir_option,
    "ignore_save": click.option(
        "--ignore-save", is_flag=True, help="Take only the seed and the modifiers from --world, and predict the rest."
    ),
    "worldgen_version": version_option,
    "variant_table": variant_table_option,
    "fog": click.option(
        "--fog",
        metavar="explored|zones|M",
        help="Hide all but what is explored, the generated zones, or M metres around the start.",
    ),
    "characters": click.option(
        "--character",
        "characters",
        multiple=True,
        type=PATH,
        metavar="FILE",
        help="Hide all that this character's .fch file has not explored. Can be repeated.",
    ),
    "combat": click.option(
        "--combat", metavar="NAME", help="hard and very-hard raise stars. Default: the world file's, or normal."
    ),
    "world_level": click.option(
        "--world-level", type=int, metavar="N", help="0 to 10. Default: the world file's, or 0."
    ),
    "defeated": click.option(
        "--defeated", multiple=True, metavar="BOSS", help="A boss, all or none. Can be repeated. Default: the save's."
    ),
}
SEED = "texts", "integers", "worlds", "save_dir", "worldgen_version", "variant_table"
SAVE = "worlds", "save_dir", "variant_table"  # For commands to which a seed alone means nothing.
FOG = "fog", "characters"
SETTINGS = "combat", "world_level", "defeated"


def checked_seed(texts: tuple[str, ...], integers: tuple[int, ...], worldgen_version: int | None) -> Seed | None:
    """Return the one seed among those given, if there is any."""
    given: list[str | int] = [*texts, *integers]
    if len(given) > 1:
        raise InputError(f"give one seed, not {len(given)}")
    if any(re.search("[\udc80-\udcff]", text) for text in texts):
        raise InputError("the seed text is not valid in this terminal's encoding")
    return Seed.of(given[0], 2 if worldgen_version is None else worldgen_version) if given else None


def _context(
    *,
    worlds: tuple[str, ...],
    save_dir: str | None,
    variant_table: str | None,
    texts: tuple[str, ...] = (),
    integers: tuple[int, ...] = (),
    ignore_save: bool = False,
    worldgen_version: int | None = None,
    fog: str | None = None,
    characters: tuple[str, ...] = (),
    combat: str | None = None,
    world_level: int | None = None,
    defeated: tuple[str, ...] = (),
) -> Context:
    seed, file = checked_seed(texts, integers, worldgen_version), None
    if len(worlds) + bool(seed) > 1:
        raise InputError("give one seed or one world, not several")
    if worlds:
        header = read_world(worlds[0], save_dir)
        seed, file = seed_of(header), WorldFile(header, ignore_save=ignore_save)
        seed = seed if worldgen_version is None else replace(seed, worldgen_version=worldgen_version)
    context = Context(
        seed, load_variant_table(variant_table), file, combat, world_level, comma_separated(defeated) or None
    )
    return context.with_fog(fog, characters)


def plain_options(*offered: str) -> Callable[[Command], Command]:
    """Return a decorator that adds some of the `OPTIONS`."""
    return lambda command: functools.reduce(lambda inner, name: OPTIONS[name](inner), reversed(offered), command)


def context_options(*offered: str, **fixed: Any) -> Callable[[Command], Command]:
    """Return a decorator that adds some of the `OPTIONS`, and hands the command a `Context` as its first argument."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_context(**given: Any) -> Any:
            return command(_context(**{name: given.pop(name) for name in offered}, **fixed), **given)

        return plain_options(*offered)(with_context)

    return decorate


world_options = context_options(*SEED, "ignore_save", *FOG)
world_and_spawn_options = context_options(*SEED, "ignore_save", *FOG, *SETTINGS)
