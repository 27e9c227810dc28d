"""The command line. Each command turns its options into a request, calls `ask`, and prints the answer."""

import gc
import os
import pkgutil
import re
import sys
from collections.abc import Sequence

import click

from worldgen import __version__
from worldgen.base import files, names, warning_log
from worldgen.base.errors import InputError, KernelError
from worldgen.compiled import progress as compile_progress
from worldgen.game.version import GAME_VERSION

# `maps.map` stands for the function `map_command` in this package's module `maps`.
TOPICS = {
    "See a world": ("maps.map", "serve.serve", "share.share", "world.variants", "world.at", "world.locations"),
    "Plan": ("plans.find", "plans.route", "weather.forecast", "plans.sites"),
    "Creatures and plants": ("plans.hunt", "world.spawns", "checks.stars", "world.vegetation"),
    "Find a seed": ("search.search", "comparisons.compare", "comparisons.survey", "seeds.seed"),
    "Your saves": ("seeds.worlds", "world.save", "seeds.new", "checks.verify", "maps.export"),
    "Buildings": ("buildings.stability", "buildings.fire", "buildings.cost"),
    "Checks and scripts": ("checks.selftest", "scripting.completion", "scripting.ask"),
}
MAIN_COMMANDS = "serve", "map", "variants", "find", "route", "search"  # What most people need.
_PATHS = {path.partition(".")[2]: path for section in TOPICS.values() for path in section}
_OUT_OF_MEMORY = "out of memory; close other programs, or ask for a smaller picture or fewer --jobs"


def _command(path: str) -> click.Command:
    return pkgutil.resolve_name(f"worldgen.cli.{path.replace('.', ':')}_command")


class _Commands(click.Group):
    """Imports a command only when it is asked for, and lists the main ones first."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_PATHS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        try:
            return _command(_PATHS[names.resolve(cmd_name, _PATHS, "command")])
        except InputError:
            if ctx.resilient_parsing:  # The shell is completing a line, and must not be written to.
                return None
            raise

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Main commands"):
            formatter.write_dl([(name, _command(_PATHS[name]).short_help or "") for name in MAIN_COMMANDS])
        others = {name: path for name, path in _PATHS.items() if name not in MAIN_COMMANDS}
        with formatter.section("Other commands"):
            formatter.write_dl(
                [
                    (topic, ", ".join(name for name in others if others[name] in paths))
                    for topic, paths in TOPICS.items()
                ]
            )
        click.Command.format_options(self, ctx, formatter)


@click.group(
    cls=_Commands,
    epilog="`worldgen COMMAND --help` explains a command.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(__version__, message=f"worldgen %(version)s, for Valheim {GAME_VERSION}")
def worldgen() -> None:
    """Valheim 1.0 worlds from their seed, exactly and offline. Unofficial.

    \b
    Start with:  worldgen map --seed YOURSEED
            or:  worldgen serve
    """


def _with_quotes_mended(arguments: Sequence[str]) -> list[str]:
    """Windows reads `"C:\\My Worlds\\" --json` as one argument, with a quote in place of the last backslash."""
    mended = []
    for argument in arguments:
        folder, quote, rest = argument.partition('" ')
        is_swallowed = quote and re.search(r"[/\\]", folder) and not os.path.lexists(argument)
        mended += [f'{folder}"', *rest.split()] if is_swallowed else [argument]
    return mended


def _system_fault(error: OSError | ImportError) -> str:
    """Name a fault of this computer. An install from source needs a runtime that Windows does not come with."""
    causes = f"{error} {error.__cause__ or error.__context__}"
    if "failed to map segment" in causes:  # A library found no room.
        return _OUT_OF_MEMORY
    if re.search(r"DLL load failed|llvmlite\.dll|(?i:msvcp140)", causes):
        return (
            "a library cannot be loaded, probably for lack of MSVCP140.dll; "
            "install the Microsoft Visual C++ runtime (Redistributable) from microsoft.com"
        )
    return files.os_error_text(error) if isinstance(error, OSError) else f"{str(error).strip()}; install worldgen again"


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    from worldgen.cli.shared import output
    from worldgen.text.errors import error_for_command

    output.prepare_streams()
    # Given the arguments, click leaves `*`, `~` and `%NAME%` in a seed text alone on Windows too.
    arguments = _with_quotes_mended(sys.argv[1:] if arguments is None else arguments)
    try:
        with warning_log.collecting():
            return worldgen.main(arguments, "worldgen", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        for line in error.format_message().splitlines():
            output.print_line(line)
        return 0
    except click.ClickException as error:
        output.print_note(f"error: {' '.join(error.format_message().split())}")
    except InputError as error:
        output.print_note(f"error: {error_for_command(error)}")
    except KernelError as error:
        output.print_note(f"error: {error}")
    except (OSError, ImportError) as error:  # Such as a full disk behind stdout.
        if isinstance(error, OSError) and output.is_closed_pipe(error) and {"-h", "--help", "--version"} & {*arguments}:
            return 0  # click prints these itself.
        output.print_note(f"error: {_system_fault(error)}")
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and "start new thread" not in str(error):
            raise
        output.print_note(f"error: {_OUT_OF_MEMORY}")
    except click.Abort:
        return output.INTERRUPTED
    return output.BAD_INPUT


def main(arguments: Sequence[str] | None = None) -> None:
    """The `worldgen` program."""
    # Nothing here multiplies large matrices, and OpenBLAS starts a thread per core when it is loaded.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage, so collect less often, and not at exit.
    gc.set_threshold(200_000)
    # Between two kernels a thread needs the interpreter for a moment. By default it waits 5 ms for that each time.
    sys.setswitchinterval(0.0002)
    # Once glibc has freed so large a block, it reuses smaller ones instead of asking the system for each anew.
    bytes(31 << 20)
    from worldgen.cli.shared import output, progress  # After those settings, which speed up importing.

    compile_progress.bar = lambda: progress.progress_bar(only_on_terminal=True)
    status = run(arguments)
    output.drop_unwritten()
    gc.freeze()
    sys.exit(status)
