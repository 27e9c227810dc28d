"""`worldgen vegetation`."""

from collections import Counter

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import world_options
from worldgen.cli.text.spawns import say_names


@click.command("vegetation", short_help="Say what grows in one zone.", context_settings=WITH_NEGATIVE_ARGUMENTS)
@click.argument("x", type=METRES)
@click.argument("z", type=METRES)
@world_options
@json_option
def command(choice: WorldChoice, x: float, z: float, as_json: bool) -> None:
    """List the trees, rocks and pickables of the 64 m zone that holds X Z. --json has their positions.

    \b
    worldgen vegetation --seed HHcLC5acQt -1308 -2100
    """
    world = choice.open()
    from worldgen.planner.standing_objects import zone_vegetation
    from worldgen.reports.vegetation import vegetation_report
    from worldgen.vegetation.zone import zone_accuracy

    found = zone_vegetation(world, x, z, save=choice.save)
    if as_json:
        output.say_json(vegetation_report(world, found))
        return
    counts: Counter[tuple[str, str, str]] = Counter()
    for growth in found.entries:
        counts[growth.name, growth.kind, growth.source] += growth.count
    choice.announce(uses_objects=found.is_saved)
    output.say(f"Zone {found.zone[0]} {found.zone[1]}, which holds x {x:.10g}, z {z:.10g}")
    output.say()
    if counts.total():
        output.say_table(
            ("Name", "Kind", "From", ">Left" if found.is_saved else ">About"),
            [(*key, str(n)) for key, n in counts.most_common() if n],
        )
        output.say()
    placed = {name for (name, _, _), count in counts.items() if count}
    say_names(
        "None left, or none placed" if found.is_saved else "Tried here but not placed",
        (name for name, _, _ in counts if name not in placed),
    )
    for source in dict.fromkeys(change.source for change in found.removed):
        say_names(f"Removed by {source}", (change.name for change in found.removed if change.source == source))
    how = "as saved." if found.is_saved else f"predicted. {zone_accuracy(world, found).text}"
    output.say_wrapped(f"Which entries apply is exact; counts and positions are {how}")
