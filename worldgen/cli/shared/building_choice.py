"""The options that `stability` and `fire` share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, Command, checked_output
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.game.compass import DEFAULT_VIEW_DEG
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.reports.buildings import Site

_OPTIONS = (
    click.option("--ground", type=METRES, metavar="Y", help="The ground's level in the file's frame."),
    click.option("--site", nargs=2, type=METRES, metavar="X Z", help="Put it on a world's terrain, centred here."),
    click.option(
        "--view", type=float, default=DEFAULT_VIEW_DEG, metavar="DEG", help="The camera's compass heading. Default: 35."
    ),
    click.option("-o", "--output", "target", metavar="PATH", help="Where the picture goes. Default: outputs/."),
)


def building_options(command: Command) -> Command:
    """Add the options for the ground and the picture."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def picture_path(kind: str, file: str, target: str | None, *, by_default: bool) -> Path | None:
    """Return where the picture goes, if there is to be one."""
    stem = re.sub(r"[^\w-]+", "_", Path(file).stem)[:60]
    return checked_output(target, f"{kind}_{stem}.png") if by_default or target is not None else None


def open_site(choice: WorldChoice, site: tuple[float, float] | None) -> Callable[..., Any] | None:
    """Return the terrain at the site, if one is asked for."""
    if site is None:
        return None
    if choice.given_seed is None:
        raise InputError("--site needs a world; add --seed TEXT, --seed-int N or --world NAME")
    from worldgen.world.site import building_site

    height = building_site(choice.open(), *site)
    if (depth_m := SEA_LEVEL_M - float(height(0, 0))) > 0:
        output.warn(f"the site is {depth_m:.1f} m under water; the building stands on the bottom, and is taken as dry")
    return height


def site_of(choice: WorldChoice, site: tuple[float, float] | None) -> Site | None:
    """Return the site as a report takes it, if one is asked for."""
    return Site(choice.open(), site) if site else None
