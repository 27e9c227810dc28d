"""The building that the options of `stability`, `fire` and `cost` name, its ground, and where their files go."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.warning_log import warn
from worldgen.building.blueprint import SUFFIX, read_blueprint
from worldgen.building.file_names import mended_stem, safe_stem
from worldgen.building.model import Building
from worldgen.cli.shared.options import METRES, PATH, Command, checked_output
from worldgen.context.context import Context
from worldgen.game.compass import DEFAULT_VIEW_DEG
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.reports.buildings import Setting, Written

base_option = click.option(
    "--base", nargs=2, type=METRES, metavar="X Z", help="In place of FILE: the base in --world that is nearest to here."
)
_OPTIONS = (
    base_option,
    click.option("--ground", type=METRES, metavar="Y", help="The ground's level in the file's frame."),
    click.option("--site", nargs=2, type=METRES, metavar="X Z", help="Put it on a world's terrain, centred here."),
    click.option(
        "--view", type=float, default=DEFAULT_VIEW_DEG, metavar="DEG", help="The camera's compass heading. Default: 35."
    ),
    click.option(
        "-o",
        "--output",
        "target",
        type=PATH,
        metavar="PATH",
        help="Where the picture goes. Default: outputs/. With --base, a .blueprint name saves the base instead.",
    ),
    click.option("--force", is_flag=True, help="Allow a blueprint that is already there to be replaced."),
)


def building_options(command: Command) -> Command:
    """Add the options for a base, the ground and the files."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class BuildingChoice:
    """A file or a base. Nothing is read until it is asked for, so bad input is refused quickly."""

    world: Context
    file: str | None
    base: tuple[float, float] | None
    ground: float | None = None
    site: tuple[float, float] | None = None
    force: bool = False

    def __post_init__(self) -> None:
        if self.file is None and self.base is None:
            raise InputError(
                "give a blueprint (try 'example'), or --world with --base X Z, which `worldgen save` lists"
            )
        if self.file is not None and self.base:
            raise InputError("give either a file or --base, not both")
        if self.base and (self.site or self.ground is not None):
            raise InputError(f"a base stands on its own ground; leave out {'--site' if self.site else '--ground'}")
        if self.site and self.world.given_seed is None:
            raise InputError("--site needs a world; add --seed TEXT, --seed-int N or --world NAME")

    @functools.cached_property
    def building(self) -> Building:
        """The pieces."""
        if self.file is not None:
            building = read_blueprint(self.file)
            warn(*self.world.warnings(()))
            return building
        assert self.base
        save = self.world.require_save("--base")
        from worldgen.planner.saved_base import read_base

        building = read_base(self.world.stages, save, *self.base)
        warn(*self.world.warnings(()))
        return building

    @property
    def place(self) -> tuple[float, float] | None:
        """Where in a world the building stands, if anywhere."""
        saved = self.building.hints.saved
        return saved.middle if saved else self.site

    @property
    def setting(self) -> Setting | None:
        """The world, if its ground is used."""
        return Setting(self.world.stages, self.site) if self.site or self.base else None

    def terrain(self) -> Callable[..., Any] | None:
        """Return the terrain at the site, if one is asked for."""
        if self.site is None:
            return None
        from worldgen.planner.site_terrain import building_site

        height = building_site(self.world.known, *self.site)
        if (depth_m := SEA_LEVEL_M - float(height(0, 0))) > 0:
            warn(f"the site is {depth_m:.1f} m under water; the building stands on the bottom")
        return height

    @property
    def _stem(self) -> str:
        stem = f"{self.base[0]:.0f}_{self.base[1]:.0f}" if self.base else Path(self.file or "").stem
        return "base_" * bool(self.base) + safe_stem(stem)

    def blueprint_path(self, given: str) -> Path:
        """Return where a blueprint goes, which is never the file that was read."""
        path = checked_output(given, mended_stem(self.building, self._stem) + SUFFIX, force=True)
        if self.file and os.path.exists(self.file) and path.exists() and path.samefile(self.file):  # noqa: PTH110
            raise InputError(f"cannot write {path}: that is the original, which is left as it is; give another name")
        files.check_writable(path, force=self.force)
        return path

    def paths(self, kind: str, target: str | None, *, by_default: bool) -> Written:
        """Return where the picture goes, if there is to be one, or the base's blueprint."""
        if self.base and target and target.lower().endswith(SUFFIX):
            return Written(blueprint=self.blueprint_path(target))
        return Written(checked_output(target, f"{kind}_{self._stem}.png") if by_default or target is not None else None)
