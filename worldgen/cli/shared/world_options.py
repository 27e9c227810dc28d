"""The options that name a world, its settings and its fog. A command gets them as one `Context`."""

import functools
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from worldgen.base.errors import InputError
from worldgen.cli.shared import options
from worldgen.cli.shared.options import PATH, Command, expert_option, option
from worldgen.context.context import Context
from worldgen.context.world_file import WorldFile
from worldgen.game.pin_files import checked_pins, read_pins
from worldgen.game.seeds import Seed
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.saves.locate import read_world
from worldgen.saves.metadata import seed_of

OPTIONS = {
    "texts": option(
        "--seed TEXT",
        "The seed, as typed in the game. Digits count as text too.",
        "texts",
        multiple=True,
        refuses_repeats=True,
    ),
    "integers": expert_option(
        "--seed-int N", "The seed as an integer.", "integers", multiple=True, refuses_repeats=True, type=int
    ),
    "worlds": option(
        "--world NAME",
        "A saved world: its name, its folder, its .fwl or .fwl2 file, or a backup (.zip, .tar.gz).",
        "worlds",
        multiple=True,
        refuses_repeats=True,
        type=PATH,
    ),
    "save_dir": options.save_dir_option,
    "ignore_save": expert_option(
        "--ignore-save", "Take only the seed and the modifiers from --world, and predict the rest."
    ),
    "worldgen_version": options.version_option,
    "variant_table": options.variant_table_option,
    "fog": option(
        "--fog explored|zones|M",
        "Avoid spoilers. Show only what is explored, the generated zones, or M metres around the start.",
    ),
    "characters": option(
        "--character FILE",
        "Show only what this character (a .fch file) has explored.",
        "characters",
        multiple=True,
        type=PATH,
    ),
    "pin_files": expert_option(
        "--pins FILE",
        "Add your own pins: 'Name: X, Z' lines, a .pins file, or the web map's export.",
        "pin_files",
        multiple=True,
        type=PATH,
    ),
    "combat": expert_option(
        "--combat NAME",
        "The combat modifier. hard and very-hard give more stars. Default: the world file's, or normal.",
    ),
    "world_level": expert_option(
        "--world-level N", "The world level, from 0 to 10. Default: the world file's, or 0.", type=int
    ),
    "defeated": expert_option(
        "--defeated BOSS",
        "Count this boss as defeated. Also takes all or none. Default: the save's bosses.",
        multiple=True,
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
    pin_files: tuple[str, ...] = (),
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
        seed, load_variant_table(variant_table), file, combat, world_level, options.comma_separated(defeated) or None
    )
    pins = checked_pins(pin for path in pin_files for pin in read_pins(path))
    return replace(context, pins=pins).with_fog(fog, characters)


def context_options(*offered: str, **fixed: Any) -> Callable[[Command], Command]:
    """Return a decorator that adds some of the `OPTIONS`, and hands the command a `Context` as its first argument."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_context(**given: Any) -> Any:
            return command(_context(**{name: given.pop(name) for name in offered}, **fixed), **given)

        return options.stacked(*(OPTIONS[name] for name in offered))(with_context)

    return decorate


world_options = context_options(*SEED, "ignore_save", *FOG)
world_and_spawn_options = context_options(*SEED, "ignore_save", *FOG, *SETTINGS)
world_and_pin_options = context_options(*SEED, "ignore_save", *FOG, "pin_files", *SETTINGS)
