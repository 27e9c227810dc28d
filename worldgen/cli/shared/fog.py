"""`--fog` and the options that go with it."""

import itertools
from pathlib import Path
from typing import TYPE_CHECKING

import click

from worldgen.base import names
from worldgen.base.errors import InputError, cause_of
from worldgen.base.limits import EXPLORED, ZONES
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, Command, checked_output
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import character_option
from worldgen.reports.headers import Record

if TYPE_CHECKING:
    from worldgen.saves.explored import ExploredArea
    from worldgen.world import World

_OPTIONS = (
    click.option(
        "--fog",
        metavar="explored|zones|M",
        help="Hide the seed, and all but what is explored, the generated zones, or M metres around the start.",
    ),
    character_option,
    click.option("--show-seed", is_flag=True, help="Write the seed on a map with fog."),
)


def fog_options(command: Command) -> Command:
    """Add `--fog`, `--character` and `--show-seed`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def file_stem(choice: WorldChoice, fog: str | float | None, *, show_seed: bool) -> str:
    """Return what tells a map's file from others. The name travels with it, so it gives no more away than the map."""
    if fog is None:
        return choice.file_stem
    day = f"_day{choice.save.day}" if choice.save else ""
    clear = fog + day if isinstance(fog, str) else f"fog{fog:g}"
    return f"{choice.file_stem}_{clear}" if show_seed else clear


def map_path(target: str | None, default_name: str, *, hides_seed: bool) -> Path:
    """Return where a map goes. A default name without the seed gets a number, so as not to replace another world's."""
    path = checked_output(target, default_name)
    if not hides_seed or (target is not None and path == Path(target)):
        return path
    numbered = (path.with_stem(f"{path.stem}_{number}") for number in itertools.count(2))
    return next(free for free in itertools.chain([path], numbered) if not (free.exists() or free.is_symlink()))


def _warn_of_old_tables(choice: WorldChoice, explored: "ExploredArea") -> None:
    from worldgen.saves.bases import FEWEST_PIECES, built_pieces
    from worldgen.saves.explored import TABLES

    if choice.save and explored.source == TABLES:
        x, _, z = built_pieces(choice.save.data.objects).positions.T
        if (hidden := int((~explored.holds(x, z)).sum())) >= FEWEST_PIECES:
            output.warn_with_answer(
                f"{hidden:,} built pieces lie under fog, so the {TABLES} are out of date; try --character FILE.fch"
            )


def clear_area(
    choice: WorldChoice, fog: str | float | None, characters: tuple[str, ...]
) -> "ExploredArea | float | None":
    """Return what a fog leaves clear: an area, or a radius around the start."""
    if not isinstance(fog, str):
        return fog
    if not (choice.saved or characters):
        choice.needed_save(f"--fog {fog}")
    from worldgen.saves.explored import explored_area, generated_area, no_fog

    if fog == ZONES:
        return generated_area(choice.needed_save(f"--fog {ZONES}"))
    if not characters and choice.lost_save:
        raise no_fog(cause_of(choice.lost_save))
    explored = explored_area(choice.save or choice.saved, characters)
    _warn_of_old_tables(choice, explored)
    return explored


def fog_report(world: "World", clear: "ExploredArea | float | None") -> Record | None:
    """Return where a map's fog comes from, and how much it leaves clear."""
    from worldgen.render.map.fog import describe_fog, fog_of

    fog = fog_of(world.stages, clear, None)
    return describe_fog(fog) if fog else None


def checked_fog(fog: str | None, characters: tuple[str, ...]) -> str | float | None:
    """Return `explored`, `zones`, a radius, or None."""
    from worldgen.render.map.view import checked_fog_radius

    if fog is None or names.normalised(fog) == EXPLORED:
        return EXPLORED if fog or characters else None
    if names.normalised(fog) != ZONES and not any(map(str.isdigit, fog)):
        raise InputError(f"--fog takes {EXPLORED}, {ZONES} or a radius in metres, not {names.short_repr(fog)}")
    if characters:
        raise InputError(f"--character goes with --fog {EXPLORED}, not with a radius or {ZONES}")
    if names.normalised(fog) == ZONES:
        return ZONES
    return checked_fog_radius(METRES.convert(fog, None, None))
