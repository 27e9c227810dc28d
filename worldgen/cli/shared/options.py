"""Options and argument types that several commands share."""

import functools
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.cli.shared.help import ExpertOption
from worldgen.context.context import Context
from worldgen.game.positions import parse_metres
from worldgen.game.tables.variant_file import load_variant_table

OUTPUTS = Path(os.environ.get("WORLDGEN_OUTPUT_DIR") or "outputs")  # Where files go unless told otherwise.
OUTPUTS_HELP = f"{OUTPUTS}{os.sep}"
Command = Callable[..., Any]

# Lets `-7254` through as an argument.
WITH_NEGATIVE_ARGUMENTS = {"ignore_unknown_options": True}


class _Metres(click.ParamType):  # type: ignore[type-arg]
    name = "metres"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        text = str(value).strip().replace("−", "-").strip("()").removesuffix(",")  # As pasted: (726, 3198)
        if text.startswith("--") and ctx:
            if isinstance(param, click.Option):
                self.fail(f"a number is missing before {short_repr(text)}", param, ctx)
            raise click.NoSuchOption(text, possibilities=[o for p in ctx.command.params for o in p.opts], ctx=ctx)
        if "," in text:
            self.fail(f"{short_repr(text)} has a comma; write decimals with a point, and put a space between x and z")
        try:
            return parse_metres(text)
        except InputError as error:
            self.fail(str(error), param, ctx)


def typed_path(typed: str) -> str:
    """Return the path that somebody means.

    PowerShell expands neither `~` nor `%NAME%`, and Windows turns the last backslash of `"C:\\dir\\"` into a quote.
    """
    if os.path.lexists(typed) and not typed.startswith("~"):
        return typed
    path = re.sub(r"%([^%/\\]+)%", lambda found: os.environ.get(found[1], found[0]), typed)
    if path != typed or typed.startswith("~\\"):
        path = path.replace("\\", os.sep)
    if re.match(r'~([/\\"]|$)', path):
        path = f"{Path.home()}{path[1:]}"
    return f"{path[:-1]}{os.sep}" if path.endswith('"') and path.count('"') == 1 else path


class _Path(click.ParamType):  # type: ignore[type-arg]
    name = "path"

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[Any]:
        return click.Path().shell_complete(ctx, param, incomplete)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return typed_path(str(value))


METRES = _Metres()
PATH = _Path()


def option(usage: str, help: str, *name: str, **settings: Any) -> Callable[[Command], Command]:
    """Return the option that is used as in `-o --output PATH`. Without a value it is a flag.

    Its help ends by saying that it can be repeated, and by its default unless the help names one or that is 0.
    """
    flags = [word for word in usage.split() if word.startswith("-")]
    metavar, default = " ".join(usage.split()[len(flags) :]), settings.get("default")
    if settings.get("multiple") and not settings.pop("refuses_repeats", False):
        help += " Can be repeated."
    if metavar and default and "Default" not in help:
        help += f" Default: {default:g}." if isinstance(default, float) else f" Default: {default}."
    form = {"metavar": metavar} if metavar else {"is_flag": True}  # `is_flag=False` would make the value optional.
    return click.option(*flags, *name, help=help.strip(), **(form | settings))


expert_option = functools.partial(option, cls=ExpertOption)


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Return one decorator that adds several options, in their order."""
    return lambda command: functools.reduce(lambda inner, add: add(inner), reversed(decorators), command)


json_option = expert_option("--json", "Print the answer as one JSON document.", "as_json")
names_option = expert_option(
    "--names", "Keep the names of characters, pets and pins, and portals' tags, in files, tables and waypoints."
)
variant_table_option = expert_option(
    "--variant-table FILE", "Use this changed table of variants, for a modded game.", type=PATH
)
save_dir_option = expert_option(
    "--save-dir DIR", "Look for worlds in this folder or backup (.zip, .tar.gz).", type=PATH
)
jobs_option = expert_option("--jobs N", "The number of threads to use. Default: all cores.", type=int)
rng_seed_option = expert_option(
    "--rng-seed N", "Another number gives other random rolls. Default: 0.", type=int, default=0
)
version_option = expert_option(
    "--worldgen-version N",
    "2 for worlds made since Mistlands, 1 for older worlds, 0 for the very oldest. Default: the world file's, or 2.",
    type=click.IntRange(0, 2),
)


condition_options = stacked(
    option("--want COND", "A condition that a world must meet.", multiple=True),
    option("--avoid COND", "A condition that a world must not meet.", multiple=True),
    option("--prefer TERM", "Rank the worlds by this term. Nearer, more or larger is better.", multiple=True),
    option("--preset NAME", "Use ready-made conditions. `worldgen search --presets` lists them."),
)


time_options = stacked(
    option("--day N", "Start on the morning of day N, as on waking. Default: the save's time.", type=int),
    expert_option("--time S", "Start at this second of the world's clock.", "time_s", type=float),
)


def comma_separated(given: Iterable[str]) -> tuple[str, ...]:
    """Return the names of an option that can be repeated and can hold several."""
    return tuple(name for listed in given for name in listed.split(","))


def flags_given() -> list[str]:
    """Return the long name of each option that the running command was given."""
    context = click.get_current_context()
    return [
        max(option.opts, key=len)
        for option in context.command.params
        if context.get_parameter_source(option.name or "") is click.core.ParameterSource.COMMANDLINE
    ]


def checked_output(given: str | None, default_name: str, *, force: bool = False) -> Path:
    """Return where a command will write, having made sure that it can. The suffix must be that of the default."""
    path = OUTPUTS / default_name if given is None else Path(given)
    if given is not None and (given.endswith(("/", "\\")) or files.is_folder(path)):
        path /= default_name
    if path.suffix.lower() != Path(default_name).suffix:
        raise InputError(f"cannot write {path}: the name must end in {Path(default_name).suffix}")
    files.check_writable(path, force=force)
    return path


def generation_options(command: Command) -> Command:
    """Add the options that say how worlds are generated. The command gets the variant table as a `Context`."""

    @functools.wraps(command)
    def with_context(variant_table: str | None, worldgen_version: int | None, **given: Any) -> Any:
        version = {} if worldgen_version is None else {"worldgen_version": worldgen_version}
        return command(Context(table=load_variant_table(variant_table)), **version, **given)

    return version_option(variant_table_option(jobs_option(with_context)))
