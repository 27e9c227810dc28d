"""The options that name a building and its ground, and the files that `stability` and `fire` write."""

import os
from pathlib import Path
from typing import Any

import click

from worldgen.base import files, warning_log
from worldgen.base.errors import InputError
from worldgen.building.blueprint import SUFFIX, mended_stem, read_blueprint, safe_stem
from worldgen.building.model import Building
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, PATH, Command, checked_output
from worldgen.game.compass import DEFAULT_VIEW_DEG
from worldgen.game.positions import Position
from worldgen.questions.answer import Answer

base_option = click.option(
    "--base", nargs=2, type=METRES, metavar="X Z", help="In place of FILE: the base in --world that is nearest to here."
)
_OPTIONS = (
    base_option,
    click.option("--ground", type=METRES, metavar="Y", help="The height of the ground, in the file's coordinates."),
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


def read_quietly(file: str | None) -> Building | None:
    """Read a blueprint, if one is given. Its warnings come with the answer, so that none precedes a refusal."""
    with warning_log.collecting(quiet=True):
        return None if file is None else read_blueprint(file)


class BuildingFiles:
    """The picture and the blueprint of an answer. A path that cannot be written is refused before the work."""

    def __init__(self, file: str | None, base: Position | None, *, force: bool) -> None:
        self._file, self._force = file, force
        self._stem = safe_stem(f"base_{base[0]:.0f}_{base[1]:.0f}" if base else Path(file or "").stem)
        self.picture: Path | None = None
        self.blueprint_target: str | None = None

    def _blueprint_path(self, target: str, stem: str) -> Path:
        path = checked_output(target, stem + SUFFIX, force=True)
        if self._file and os.path.exists(self._file) and path.exists() and path.samefile(self._file):  # noqa: PTH110
            raise InputError(f"cannot write {path}: that is the original, which is left as it is; give another name")
        files.check_writable(path, force=self._force)
        return path

    def add_blueprint(self, target: str) -> None:
        """In a folder, a base's copy gets a name that is known only once the base has been read."""
        self._blueprint_path(target, f"mended_{self._stem}")
        self.blueprint_target = target

    def add_output(self, prefix: str, target: str | None, *, by_default: bool) -> None:
        """Take `-o`, which names the picture, or else a base's blueprint."""
        if self._file is None and target and target.lower().endswith(SUFFIX):
            self.add_blueprint(target)
        elif by_default or target is not None:
            self.picture = checked_output(target, f"{prefix}_{self._stem}.png")

    def write_and_show(self, answer: Answer[Any, Any], heading: float, *, as_json: bool) -> None:
        """Write the files, and print the answer."""
        blueprint = None
        if self.blueprint_target is not None:
            from worldgen.building.writing import write_blueprint

            blueprint = self._blueprint_path(self.blueprint_target, mended_stem(answer.result.building, self._stem))
            write_blueprint(answer.result.building, blueprint, force=self._force)
        if self.picture:
            from worldgen.render.buildings.answers import draw_result
            from worldgen.render.png import save_png

            save_png(draw_result(answer.result, heading), self.picture)
        paths = {"blueprint": blueprint, "path": self.picture}
        output.show(answer, as_json=as_json, more=paths, written=filter(None, paths.values()))
