"""`worldgen serve`."""

import contextlib
import threading
from urllib.parse import urlencode

import click

from worldgen.base.errors import cause_of
from worldgen.base.limits import DEFAULT_PORT
from worldgen.cli.shared import output
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import world_options
from worldgen.compiled.threads import thread_count
from worldgen.saves.locate import list_worlds
from worldgen.saves.metadata import refuse_terrain_mod, text_gives_seed
from worldgen.web.keys import key_of


def _fragment(choice: WorldChoice) -> str:
    """Return the part of the address that opens the chosen world."""
    if choice.given_seed is None:
        return ""
    seed, saved = choice.seed, choice.saved
    by_text = seed.typed is not None and (saved is None or text_gives_seed(saved))
    state: dict[str, object] = {"seed": seed.text} if by_text else {"int": seed.value}
    state["version"] = seed.worldgen_version
    return "#" + urlencode(state | ({"save": key_of(saved)} if saved else {}))


@click.command("serve", short_help="Explore worlds and search for seeds in your browser.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Default: {DEFAULT_PORT}, or another if that is taken. 0 takes any that is free.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@world_options
def command(choice: WorldChoice, port: int | None, no_browser: bool) -> None:
    """Start the web map on this computer only, and open it. It works offline. Stop it with Ctrl-C.

    \b
    worldgen serve
    worldgen serve --world Midgard
    """
    import webbrowser

    from worldgen.web.server import HOST, listen, serve

    thread_count()  # These two refuse a bad setting now, and not on the page.
    if choice.save_dir is not None:
        list_worlds(choice.save_dir)
    if choice.saved and not choice.ignore_save:
        refuse_terrain_mod(choice.saved)
    with listen(port) as listener, contextlib.suppress(KeyboardInterrupt):
        address = f"http://{HOST}:{listener.getsockname()[1]}/{_fragment(choice)}"
        if choice.lost_save:
            output.warn(cause_of(choice.lost_save))
        output.say(f"The map is at {address}")
        output.tell("Press Ctrl-C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        serve(listener, choice.table, choice.save_dir, choice.saved, ignore_save=choice.ignore_save)
