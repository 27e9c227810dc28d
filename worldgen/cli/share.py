"""`worldgen share`."""

import click

from worldgen import dispatch
from worldgen.base import files
from worldgen.cli.shared import output
from worldgen.cli.shared.map_files import file_stem, map_path, show_seed_option
from worldgen.cli.shared.options import PATH, json_option
from worldgen.cli.shared.world_options import world_and_spawn_options
from worldgen.context.context import Context
from worldgen.questions.requests.files import ShareRequest
from worldgen.text.header import describe_shared_file


@click.command("share", short_help="Write the map as one HTML file, for friends who install nothing.")
@world_and_spawn_options
@show_seed_option
@click.option(
    "-o", "--output", "target", type=PATH, metavar="FILE.html", help="File or folder to write to. Default: outputs/."
)
@json_option
def command(context: Context, show_seed: bool, target: str | None, as_json: bool) -> None:
    """Write a map that opens in any browser, from disk or from a web host, with no server and no network.

    It pans and zooms, lists the variants, shows bosses and traders, and says what lives where you click. What fog hides
    is not in the file. It never holds bases, portals, or names from a save.

    \b
    worldgen share --seed Yggdrasil -o friends.html
    worldgen share --world Midgard --fog explored -o friends.html
    """
    request = ShareRequest(show_seed)
    context = dispatch.checked(context, request)
    path = map_path(context, target, f"map_{file_stem(context, show_seed=show_seed)}.html", show_seed=show_seed)
    from worldgen.web.share.page import shared_page

    answer = dispatch.ask(context, request, shared_page)
    files.write_atomic(path, answer.result)
    output.show(answer, as_json=as_json, more={"path": path}, written=[path])
    if not as_json:
        output.print_blocks(describe_shared_file(answer))
