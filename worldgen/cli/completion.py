"""`worldgen completion`."""

import click
from click.shell_completion import get_completion_class


@click.command("completion", short_help="Print a script for Tab completion.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that lets SHELL complete commands and options. Add one of these to its start-up file:

    \b
    eval "$(worldgen completion bash)"
    eval "$(worldgen completion zsh)"
    worldgen completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "worldgen", "_WORLDGEN_COMPLETE").source())
