"""`worldgen serve`."""

import contextlib
import threading
from urllib.parse import urlencode

import click

from worldgen.base.limits import DEFAULT_PORT
from worldgen.base.warning_log import warn
from worldgen.cli.shared import output
from worldgen.cli.shared.help import command
from worldgen.cli.shared.options import expert_option, option
from worldgen.cli.shared.world_options import world_options
from worldgen.compiled.threads import thread_count
from worldgen.context.context import Context
from worldgen.saves.locate import list_worlds
from worldgen.saves.metadata import refuse_terrain_mod, text_gives_seed

_IN_WINDOW = (
    "It opens in your browser. If it does not, copy that address there.",
    "It runs only on this computer, and never changes your saves.",
    "Keep this window open while you use the map. Close it to stop.",
)


def _fragment(context: Context) -> str:
    """Return the part of the address that opens the chosen world."""
    from worldgen.web.save_store import key_of

    if context.given_seed is None:
        return ""
    seed, saved = context.seed, context.header
    by_text = seed.typed is not None and (saved is None or text_gives_seed(saved))
    state: dict[str, object] = {"seed": seed.text} if by_text else {"int": seed.value}
    state["version"] = seed.worldgen_version
    return "#" + urlencode(state | ({"save": key_of(saved)} if saved else {}))


@command("serve", "Explore worlds and search for seeds in your browser.")
@expert_option(
    "--port N",
    f"The port to listen on. 0 takes any free port. Default: {DEFAULT_PORT}, or a free port if that is taken.",
    type=click.IntRange(0, 65535),
)
@expert_option("--no-browser", "Print the address, and open no browser.")
@option("--in-window", "As the Windows app starts it.", hidden=True)
@world_options
def serve_command(context: Context, port: int | None, no_browser: bool, in_window: bool) -> None:
    """Open the web map in your browser. Stop it with Ctrl-C.

    The map works offline, and only this computer can reach it. A world that you give here is opened first, under the
    fog of --fog or --character.

    \b
    worldgen serve
    worldgen serve --world Midgard
    worldgen serve --seed Yggdrasil --fog 1000
    """
    import webbrowser

    from worldgen.web.server import HOST, listen, serve

    save_dir = click.get_current_context().params["save_dir"]
    thread_count()  # These refuse a bad setting now, and not on the page.
    if save_dir is not None:
        list_worlds(save_dir)
    if context.file and context.header and not context.file.ignore_save:
        refuse_terrain_mod(context.header)
    if context.fog_choice is not None:
        _ = context.seed, context.known
    running = None
    if in_window and context.file is None:
        from worldgen.web.running_map import RunningMap  # It imports filelock, which takes a tenth of a second.

        running = RunningMap()
        if address := running.address():
            output.print_line(f"The map is already running, at {address}")
            webbrowser.open(address)
            return
    with listen(port) as listener, contextlib.suppress(KeyboardInterrupt):
        address = f"http://{HOST}:{listener.getsockname()[1]}/{'#tab=world' if running else _fragment(context)}"
        if running:
            running.announce(address)
        if context.file and context.file.read_error:
            warn(context.file.read_error.cause)
        output.print_line(f"The map is at {address}")
        for line in _IN_WINDOW if in_window else ["Press Ctrl-C to stop."]:
            output.print_note(line)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        serve(listener, context, save_dir)
