"""The forms in which `find`, `route`, `sites` and `hunt` give their answer."""

import functools
import zlib
from pathlib import Path
from typing import Any

import click

from worldgen import dispatch
from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.warning_log import warn
from worldgen.cli.shared import output
from worldgen.cli.shared.added_fields import PlanFiles
from worldgen.cli.shared.map_files import file_stem, map_path
from worldgen.cli.shared.options import OUTPUTS_HELP, PATH, Command, expert_option, json_option, names_option, option
from worldgen.context.context import Context
from worldgen.game.pin_files import PINNACLE_SUFFIX
from worldgen.questions.answer import Answer
from worldgen.questions.requests import Request
from worldgen.text.blocks import Note
from worldgen.text.pins import advice_on_mods

_SUFFIXES = (".png", ".csv", ".txt", PINNACLE_SUFFIX)
_FORMS = ".png (a map), .csv (a table), .txt (waypoints) or .pins (pins for the mod Pinnacle)"


def _checked_path(context: Context, given: str | None, stem: str) -> Path:
    suffix = Path(given or "").suffix.lower()
    if given and suffix not in _SUFFIXES and not (given.endswith(("/", "\\")) or files.is_folder(given)):
        raise InputError(f"cannot write {given}: the name must end in {_FORMS}")
    path = map_path(context, given, stem + (suffix if suffix in _SUFFIXES else ".png"))
    if path.exists() and any(map(path.samefile, click.get_current_context().params["pin_files"])):
        raise InputError(f"cannot write {path}: that is your file of pins, which is left as it is; give another name")
    return path


def _as_text(answer: Answer[Request, Any], *, as_table: bool, names: bool) -> str:
    from worldgen.exports.plans import csv_text, waypoint_text

    return csv_text(answer.result, names=names) if as_table else waypoint_text(answer.result, names=names)


def _write(answer: Answer[Request, Any], path: Path, *, names: bool) -> None:
    if path.suffix.lower() == PINNACLE_SUFFIX:
        from worldgen.exports.plans import pinnacle_bytes

        files.write_atomic(path, pinnacle_bytes(answer.result, names=names))
        return
    if path.suffix.lower() != ".png":
        as_table = path.suffix.lower() == ".csv"  # Without a byte-order mark, Excel does not take it for UTF-8.
        files.write_atomic(
            path, _as_text(answer, as_table=as_table, names=names).encode("utf-8-sig" if as_table else "utf-8")
        )
        return
    from worldgen.questions.requests.files import MapRequest
    from worldgen.render.image import save_png
    from worldgen.render.map.picture import draw_map

    save_png(
        draw_map(
            answer.context, MapRequest(rings=False, names=names), title=answer.context.name, showing=answer.result
        ),
        path,
    )


def _warn_of_files(answer: Answer[Request, Any], paths: list[Path], *, names: bool, waypoints: bool) -> None:
    from worldgen.exports.plans import has_named_pins

    if not names and has_named_pins(answer.result):
        warn("the pins' names are left out of files, tables and waypoints; --names puts them in")
    pinnacle_files = [path.name for path in paths if path.suffix.lower() == PINNACLE_SUFFIX]
    if waypoints or pinnacle_files or any(path.suffix.lower() == ".txt" for path in paths):
        warn(*advice_on_mods(pinnacle_files))


def plan_command(command: Command) -> Command:
    """Turn a function that makes a request into a command that asks it, with options for the answer's form."""

    @option("--draw", f"Also draw the answer on a map, in {OUTPUTS_HELP}.")
    @option(
        "-o --output PATH",
        f"Also write a file. Its name ends in {_FORMS}.",
        "targets",
        multiple=True,
        type=PATH,
    )
    @expert_option("--csv", "Print a table for spreadsheets.", "as_csv")
    @expert_option("--waypoints", "Print 'Name: X, Z' lines for waypoint mods.")
    @names_option
    @json_option
    @functools.wraps(command)
    def with_output(
        context: Context,
        draw: bool,
        targets: tuple[str, ...],
        as_csv: bool,
        waypoints: bool,
        names: bool,
        as_json: bool,
        **rest: Any,
    ) -> None:
        forms = [flag for flag, given in (("--csv", as_csv), ("--waypoints", waypoints), ("--json", as_json)) if given]
        if len(forms) > 1:
            raise InputError(f"give only one of {' and '.join(forms)}; -o writes the others to files")
        request = command(context, **rest)
        dispatch.checked(context, request)
        checksum = zlib.crc32(
            ascii((request, context.settings)).encode()
        )  # So that one picture does not replace another.
        stem = f"{request.question}_{file_stem(context)}_{checksum:08x}"
        paths = [_checked_path(context, given, stem) for given in targets]
        if draw and not any(path.suffix.lower() == ".png" for path in paths):
            paths.append(_checked_path(context, None, stem))
        answer = dispatch.ask(context, request)
        for path in paths:
            _write(answer, path, names=names)
        if paths or as_csv or waypoints:
            _warn_of_files(answer, paths, names=names, waypoints=waypoints)
        if not (as_csv or waypoints):
            has_files = paths or request.question != "hunt"  # Without any, its document is that of its route.
            output.show(answer, as_json=as_json, more=PlanFiles(files=paths) if has_files else None, written=paths)
            return
        warn(*answer.warnings)
        for line in _as_text(answer, as_table=as_csv, names=names).splitlines():
            output.print_line(line)
        notes = [block.text for block in dispatch.describe(answer) if isinstance(block, Note)]
        for note in notes + [f"Wrote {path}" for path in paths]:  # A table or waypoints have no room for these.
            output.print_note(note)

    return with_output
