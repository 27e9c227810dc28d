"""`worldgen stability`."""

from typing import Any

import click

from worldgen import dispatch
from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.building_choice import BuildingFiles, building_options, read_quietly
from worldgen.cli.shared.options import PATH, flags_given, json_option
from worldgen.cli.shared.world_options import world_options
from worldgen.context.context import Context
from worldgen.game.compass import checked_view
from worldgen.questions.requests.buildings import LimitsRequest, StabilityRequest


@click.command("stability", short_help="Say which pieces of a blueprint or a base fall, and mend it.")
@click.argument("file", type=PATH, required=False)
@building_options
@click.option("--repair", "repair_to", type=PATH, metavar="OUT", help="Write a .blueprint with supports added.")
@click.option("--explain", type=int, metavar="LINE", help="Trace this piece's support down to the ground.")
@click.option("--remove", type=int, multiple=True, metavar="LINE", help="Take this piece out. Can be repeated.")
@click.option("--check", is_flag=True, help="Exit with 1 if anything falls or may fall, or was not checked.")
@click.option("--as-saved", is_flag=True, help="Keep the marks that mods set on pieces, such as indestructible.")
@click.option("--timeline", is_flag=True, help="Show how support settles as the game sweeps over the pieces.")
@click.option("--interval", type=float, metavar="S", help="Seconds between the timeline's sweeps. Default: 1.")
@click.option("--batch", type=int, metavar="N", help="Pieces that the game checks in one frame. Default: 50.")
@click.option("--limits", is_flag=True, help="Instead, say how high each material stacks and how far it reaches.")
@world_options
@json_option
def command(
    context: Context,
    file: str | None,
    view: float,
    target: str | None,
    force: bool,
    repair_to: str | None,
    check: bool,
    limits: bool,
    as_json: bool,
    **arguments: Any,
) -> int:
    """Find what stands and what falls in a .blueprint or .vbuild FILE, or in a base of your save, and draw it.

    \b
    worldgen stability example
    worldgen stability myhouse.blueprint --ground 0 --repair mended.blueprint
    worldgen stability myhouse.blueprint --seed HHcLC5acQt --site 0 -700
    worldgen stability --world Midgard --base -300 300

    With --json or --check there is a picture only if -o is given.
    """
    if limits:
        if file is not None:
            raise InputError("give either a .blueprint or .vbuild file, or --limits")
        if others := [flag for flag in flags_given() if flag not in ("--limits", "--json")]:
            raise InputError(f"--limits takes no other option but --json; leave out {', '.join(others)}")
        output.answer(context, LimitsRequest(), as_json=as_json)
        return 0
    if file is None and not (context.given_seed or arguments["base"]):
        raise InputError("give a .blueprint or .vbuild file (try 'example'), --world NAME with --base X Z, or --limits")
    view = checked_view(view)
    request = StabilityRequest(read_quietly(file), repair=repair_to is not None, **arguments)
    dispatch.checked(context, request)
    files = BuildingFiles(file, request.base, force=force)
    files.add_output("repair" if request.repair else "stability", target, by_default=not (as_json or check))
    if repair_to is not None:
        if files.blueprint_target:
            raise InputError("--repair saves the base with its supports; leave out -o, or give it a .png name")
        files.add_blueprint(repair_to)
    answer = dispatch.ask(context, request)
    files.write_and_show(answer, view, as_json=as_json)
    return int(check and not answer.result.stability.stands)
