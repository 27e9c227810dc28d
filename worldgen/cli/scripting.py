"""The commands for scripts and shells: `ask` and `completion`."""

import click
from click.shell_completion import get_completion_class

from worldgen.cli.shared import output
from worldgen.cli.shared.help import command
from worldgen.cli.shared.options import json_option
from worldgen.cli.shared.world_options import world_and_spawn_options
from worldgen.context.context import Context
from worldgen.questions.requests import request_in, request_type


@command("ask", "Ask any question with the parameters of its web route.")
@click.argument("question")
@click.argument("pairs", nargs=-1, metavar="[NAME=VALUE]...")
@world_and_spawn_options
@json_option
def ask_command(context: Context, question: str, pairs: tuple[str, ...], as_json: bool) -> None:
    """Ask QUESTION with the parameters of the web map's route /api/QUESTION. The answer is that route's.

    This command is for scripts.

    \b
    worldgen ask hunt creature=wolf stars=2 --seed Yggdrasil --json
    """
    texts: dict[str, list[str]] = {}
    for name, _, value in (pair.partition("=") for pair in pairs):
        texts.setdefault(name, []).append(value)
    output.answer(context, request_in(request_type(question), texts), as_json=as_json)


@command("completion", "Print a script for Tab completion.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion_command(context: click.Context, shell: str) -> None:
    """Print the script that lets SHELL complete commands and options. Add the shell's line to its start-up file:

    \b
    In ~/.bashrc:    eval "$(worldgen completion bash)"
    In ~/.zshrc:     eval "$(worldgen completion zsh)"
    In config.fish:  worldgen completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "worldgen", "_WORLDGEN_COMPLETE").source())
