"""The command `share`."""

import functools
import zlib
from typing import Any

import click

from worldgen import dispatch
from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.warning_log import warn
from worldgen.cli.shared import output
from worldgen.cli.shared.added_fields import SharedFile
from worldgen.cli.shared.help import command
from worldgen.cli.shared.map_files import file_stem, map_path, show_seed_option
from worldgen.cli.shared.name_arguments import CommandWithOrigin
from worldgen.cli.shared.options import (
    OUTPUTS_HELP,
    PATH,
    comma_separated,
    expert_option,
    flags_given,
    json_option,
    option,
)
from worldgen.cli.shared.trip_options import route_request, trip_options
from worldgen.cli.shared.world_options import world_and_pin_options
from worldgen.context.context import Context
from worldgen.questions.requests.files import ShareRequest
from worldgen.questions.requests.plans import RouteRequest, checked_place
from worldgen.text.blocks import Hint, Paragraph

_HINT = 'For the map of your group, add: --with "portals,bases,boats,pins"'


def _trip(goal: str | None, travel: dict[str, Any]) -> RouteRequest | None:
    if goal is None:
        parameters = click.get_current_context().command.params
        if given := [it.opts[0] for it in parameters if it.name in travel and it.opts[0] in flags_given()]:
            raise InputError(f"{given[0]} is for a trip; give its goal with --to")
        return None
    place = checked_place(goal, "the goal")
    return (
        route_request(None, None, (place,), **travel) if isinstance(place, str) else route_request(*place, (), **travel)
    )


@command("share", "Write the map as one HTML file, for friends who install nothing.", cls=CommandWithOrigin)
@world_and_pin_options
@option("--with NAME", "Add portals, bases, boats, pins, or anything else that `find` takes.", "places", multiple=True)
@expert_option("--names", "Show the names on beds, tombstones and tamed animals.")
@show_seed_option
@option("-o --output FILE.html", f"File or folder to write to. Default: {OUTPUTS_HELP}.", "target", type=PATH)
@option("--to PLACE", "Add a trip to this name, or to X,Z. The trip takes the options of `route`.", "goal")
@trip_options
@json_option
def share_command(
    context: Context,
    places: tuple[str, ...],
    names: bool,
    show_seed: bool,
    target: str | None,
    goal: str | None,
    as_json: bool,
    **travel: Any,
) -> None:
    """Write a map as one HTML file. The file opens in any browser, and needs no server and no network.

    The map shows variants, bosses and traders, says what lives where you click, and has a search box. What fog hides is
    not in the file. Bases, portals and pins are in the file only if you ask for them.

    \b
    worldgen share --seed Yggdrasil -o friends.html
    worldgen share --world Midgard --fog explored --with "portals,bases,boats,pins" -o friends.html
    worldgen share --world Midgard --pins ours.txt --from base --to next boss -o tonight.html
    """
    request, trip = ShareRequest(show_seed, comma_separated(places), names), _trip(goal, travel)
    context = dispatch.checked(context, request)
    # A file with more in it must not take the place of one that was meant for everybody.
    added = (request.places, names, context.pins, trip) if request.places or context.pins or trip else None
    suffix = f"_{zlib.crc32(ascii(added).encode()):08x}" if added else ""
    path = map_path(context, target, f"map_{file_stem(context, show_seed=show_seed)}{suffix}.html", show_seed=show_seed)
    planned = dispatch.ask(context, trip) if trip else None
    from worldgen.text.shared_file import describe_holdings, holdings
    from worldgen.web.share.page import shared_page

    answer = dispatch.ask(context, request, functools.partial(shared_page, trip=planned.result if planned else None))
    content, additions = answer.result
    files.write_atomic(path, content)
    warn(*(planned.warnings if planned else ()))
    more = SharedFile(path=path, holds=holdings(context, request, additions))
    output.show(answer, as_json=as_json, more=more, written=[path])
    if not as_json:
        size = Paragraph(f"It has {len(content) / 1e6:.1f} MB, and opens in any browser.")
        hint = Hint(_HINT * bool(context.save and not added))
        output.print_blocks([size, *describe_holdings(context, request, additions), hint])
