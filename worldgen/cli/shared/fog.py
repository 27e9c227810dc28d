"""`--fog` and the options that go with it."""

import zlib
from typing import TYPE_CHECKING

import click

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.base.limits import EXPLORED
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, Command
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import character_option

if TYPE_CHECKING:
    from worldgen.saves.explored import ExploredArea
    from worldgen.saves.save import Save

_OPTIONS = (
    click.option(
        "--fog",
        metavar="explored|M",
        help="Hide all but what is explored, or but M metres around the start; and the seed.",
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
    clear = f"{EXPLORED}_day{choice.save.day}" if choice.save and fog == EXPLORED else f"fog{fog:g}"
    mark = f"{zlib.crc32(choice.file_stem.encode()) % 4096:03x}"  # Enough to keep two worlds' files apart.
    return f"{choice.file_stem if show_seed else mark}_{clear}"


def explored_save(choice: WorldChoice) -> "Save":
    """Return the save that says what is explored."""
    return choice.needed_save("a map of what is explored", "; --fog 1000 shows that many metres around the start")


def explored_of(save: "Save", characters: tuple[str, ...]) -> "ExploredArea":
    """Return what is explored, with a warning if that is out of date."""
    from worldgen.saves.bases import FEWEST_PIECES, built_pieces
    from worldgen.saves.explored import TABLES, explored_area
    from worldgen.saves.save import data_of

    explored, (x, _, z) = explored_area(save, characters), built_pieces(data_of(save).objects).positions.T
    if explored.source == TABLES and (hidden := int((~explored.holds(x, z)).sum())) >= FEWEST_PIECES:
        output.warn(f"{hidden:,} built pieces lie under fog, so the {TABLES} are out of date; try --character FILE.fch")
    return explored


def checked_fog(fog: str | None, characters: tuple[str, ...]) -> str | float | None:
    """Return `explored`, a radius, or None."""
    from worldgen.render.map.view import checked_fog_radius

    if fog is None or names.fold(fog) == EXPLORED:
        return EXPLORED if fog or characters else None
    if not any(map(str.isdigit, fog)):
        raise InputError(f"--fog takes {EXPLORED} or a radius in metres, not {names.quote(fog)}")
    if characters:
        raise InputError(f"--character goes with --fog {EXPLORED}, not with a radius")
    return checked_fog_radius(METRES.convert(fog, None, None))
