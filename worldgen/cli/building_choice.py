"""The options and the closing lines that `stability` and `fire` share."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from worldgen.base.errors import InputError
from worldgen.base.names import counted
from worldgen.building.model import Unmodelled
from worldgen.cli import output
from worldgen.cli.options import METRES, Command, checked_output
from worldgen.cli.world_choice import WorldChoice
from worldgen.game.compass import DEFAULT_VIEW_DEG
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.reports.buildings import Site

if TYPE_CHECKING:
    from worldgen.building.structure import Structure

_GROUND_SOURCES = {
    "given": "as given",
    "terrain_rows": "from the file's terrain rows",
    "contact_points": "from the file's ground contacts",
    "ground_grid": "the median of the file's ground grid",
}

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


def warn_if_buried(structure: "Structure") -> None:
    """Warn of a ground that covers most of a building, as a world's height given by mistake would."""
    if structure.is_mostly_buried:
        output.warn("most of the building is under the ground; its level is meant in the file's frame, not the world's")


def say_ground(choice: WorldChoice, site: tuple[float, float] | None, structure: "Structure") -> None:
    """Print which ground an answer rests on."""
    footing, depth_m = structure.footing, structure.depth_m
    if footing.is_guessed:
        level = f"Ground assumed at y = {footing.level_m:.9g}."
    else:
        level = f"Ground at y = {footing.level_m:.9g}, {_GROUND_SOURCES[footing.source]}."
    advice = "" if footing.source == "given" else " Change it with --ground."
    depth = f"{abs(depth_m):.2f} m {'above' if depth_m < -0.005 else 'in'} the ground"
    output.say_wrapped(f"{level}{advice} The building's lowest point is {depth}.")
    if (higher := structure.bedded().footing) is not footing:
        output.say_wrapped(
            f"Few pieces touch it. Far more do with --ground {higher.level_m:g}, which may be the true one."
        )
    if site:
        choice.announce()
        output.say_wrapped(f"It slopes as that world's untouched terrain does around {output.position(site)}.")


def say_unmodelled(rows: Sequence[Unmodelled]) -> None:
    """Name all that an answer leaves out."""
    by_reason: dict[str, list[Unmodelled]] = {}
    for row in rows:
        by_reason.setdefault(row.reason, []).append(row)
    if rows:
        output.say()
        output.say(f"Not modelled, or not fully: {counted(sum(row.count for row in rows), 'piece')}")
    for reason, group in by_reason.items():
        named = ", ".join(row.prefab[:80] + f" ×{row.count:,}" * (row.count > 1) for row in group[:200])
        output.say_wrapped(f"- {reason}: {named}" + " and more, which --json lists" * (len(group) > 200))


def site_of(choice: WorldChoice, site: tuple[float, float] | None) -> Site | None:
    """Return the site as a report takes it, if one is asked for."""
    return Site(choice.open(), site) if site else None
