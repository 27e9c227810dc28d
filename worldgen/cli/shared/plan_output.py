"""The forms in which `find`, `route` and `sites` give their answer."""

import functools
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, Command, checked_output, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.game.tables.locations import LANDMARKS
from worldgen.saves.layout import file_name

if TYPE_CHECKING:
    from worldgen.reports.plans import Plan

_SUFFIXES = (".png", ".csv", ".txt")


@dataclass(frozen=True)
class PlanOutput:
    """What the options ask for."""

    choice: WorldChoice
    form: str | None  # The flag that replaces the text for people.
    paths: list[Path]
    names: bool = False  # Whether a table has what players have typed.

    def _text(self, plan: "Plan", *, as_table: bool) -> str:
        from worldgen.reports.plans import csv_text, waypoint_text

        return csv_text(plan, names=self.names) if as_table else waypoint_text(plan)

    def _write(self, plan: "Plan", path: Path) -> None:
        if path.suffix.lower() != ".png":
            as_table = path.suffix.lower() == ".csv"  # Without a byte-order mark, Excel does not take it for UTF-8.
            files.write_atomic(path, self._text(plan, as_table=as_table).encode("utf-8-sig" if as_table else "utf-8"))
            return
        from worldgen.render.map.picture import draw_map
        from worldgen.render.png import save_png

        title = file_name(self.choice.saved.path) if self.choice.saved else None
        places = ["none" if self.choice.lost_save else LANDMARKS]
        save_png(draw_map(self.choice.open(), showing=plan, places=places, title=title, rings=False), path)

    def give(self, plan: "Plan", say: Callable[[], None], caveats: list[str], *, uses_objects: bool = False) -> None:
        """Write the files, and print the answer. A table or waypoints have no room for `caveats`, so those are told."""
        from worldgen.reports.plans import is_about_creatures, plan_report

        uses_bosses = not self.choice.lost_save or is_about_creatures(plan)
        self.choice.require(bosses=uses_bosses, objects=uses_objects)
        lost, is_old = self.choice.lost_save, self.choice.saved and self.choice.saved.made_before_1_0
        if lost and is_old and getattr(plan, "origin", None) == self.choice.open().stages.start:
            raise lost  # An older build put the temple elsewhere.
        for path in self.paths:
            self._write(plan, path)
        self.choice.warn_about_locations()
        if self.form == "--json":
            answer = plan_report(self.choice.open(), plan) | {"files": list(map(str, self.paths))}
            self.choice.say_json(answer, uses_bosses=uses_bosses, uses_objects=uses_objects)
            return
        if self.form:
            for line in self._text(plan, as_table=self.form == "--csv").splitlines():
                output.say(line)
            for caveat in caveats:
                output.tell(caveat)
        else:
            self.choice.announce(uses_bosses=uses_bosses, uses_objects=uses_objects)
            say()
            for caveat in caveats:
                output.say_wrapped(caveat)
        for path in self.paths:
            (output.tell if self.form else output.say)(f"Wrote {path}")


def _checked_path(given: str | None, stem: str) -> Path:
    suffix = Path(given or "").suffix.lower()
    if given and suffix not in _SUFFIXES and not (given.endswith(("/", "\\")) or files.is_folder(given)):
        raise InputError(f"cannot write {given}: the name must end in .png (a map), .csv (a table) or .txt (waypoints)")
    return checked_output(given, stem + (suffix if suffix in _SUFFIXES else ".png"))


def plan_options(command: Command) -> Command:
    """Add the options for the answer's form, and hand the command a `PlanOutput` as `out`."""

    @click.option("--draw", is_flag=True, help="Also draw it on a map, in outputs/.")
    @click.option(
        "-o",
        "--output",
        "targets",
        multiple=True,
        type=PATH,
        metavar="PATH",
        help="Also write a map (.png), a table (.csv) or waypoints (.txt). Can be repeated.",
    )
    @click.option("--csv", "as_csv", is_flag=True, help="Print a table for spreadsheets.")
    @click.option("--waypoints", is_flag=True, help="Print 'Name: X, Z' lines for waypoint mods.")
    @click.option("--names", is_flag=True, help="Put characters' and pets' names and portals' tags into the table.")
    @json_option
    @functools.wraps(command)
    def with_output(
        choice: WorldChoice,
        draw: bool,
        targets: tuple[str, ...],
        as_csv: bool,
        waypoints: bool,
        names: bool,
        as_json: bool,
        **rest: Any,
    ) -> Any:
        forms = [flag for flag, given in (("--csv", as_csv), ("--waypoints", waypoints), ("--json", as_json)) if given]
        if len(forms) > 1:
            raise InputError(f"give only one of {' and '.join(forms)}; -o writes the others to files")
        question = zlib.crc32(ascii(sorted(rest.items())).encode())  # So that one picture does not replace another.
        stem = f"{click.get_current_context().command.name}_{choice.file_stem}_{question:08x}"
        paths = [_checked_path(given, stem) for given in targets]
        if draw and not any(path.suffix.lower() == ".png" for path in paths):
            paths.append(_checked_path(None, stem))
        return command(choice, out=PlanOutput(choice, next(iter(forms), None), paths, names), **rest)

    return with_output
