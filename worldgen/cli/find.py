"""`worldgen find`."""

from collections import defaultdict
from typing import TYPE_CHECKING

import click

from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COORDINATE_M, MAX_FOUND, MAX_PLACES
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES
from worldgen.cli.shared.origin import CommandWithOrigin, TypedOrigin, origin_option
from worldgen.cli.shared.plan_output import PlanOutput, plan_options
from worldgen.cli.shared.sought import any_objects, checked_things, joined_names
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.game.catalogue import CREATURE, SITE
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.spawns import MAX_STARS

if TYPE_CHECKING:
    from worldgen.planner.find import Findings


def _say_found(findings: "Findings", heading: str) -> None:
    rows = [
        (
            thing.name,
            f"{thing.distance_m:,.0f} m",
            thing.direction or "here",
            output.position((thing.x, thing.z)),
            output.reach(vars(thing)),
            thing.certainty,
            "; ".join(filter(None, [thing.note, ", ".join(name for name in thing.variants if name != thing.name)])),
        )
        for thing in findings.found
    ]
    if rows:
        output.say(heading)
        output.say()
        columns = 7 if any(row[-1] for row in rows) else 6
        headings = ("Name", ">Distance", "Direction", ">x z", "Reach", "Certainty", "Notes, variants")
        output.say_table(headings[:columns], [row[:columns] for row in rows], wrapping=headings[-1:])
        output.say()
        output.say("Reach is from the start temple.")
        output.explain_swims(map(vars, findings.found))


def _caveats(findings: "Findings", where: str, *, wants_more: bool) -> list[str]:
    caveats, by_text = [], defaultdict(list)
    if findings.missing:
        caveats.append(f"{where}: {', '.join(findings.missing)}.")
    for accuracy in findings.accuracy:
        by_text[accuracy.text].append(accuracy.name)
    caveats += [f"{', '.join(names)}: predicted. {text}" for text, names in by_text.items()]
    if any(thing.certainty == "candidate" for thing in findings.found):
        caveats.append("Of candidates, the game builds only the first that a player comes near.")
    if any(thing.kind == CREATURE for thing in findings.found):
        caveats.append("Creatures are estimates, if you stand there and kill them all. `worldgen hunt` ranks by rate.")
    if any(thing.kind == SITE for thing in findings.found):
        caveats.append("Base sites are numbered by their score, an estimate from 0 to 100. `worldgen sites` says why.")
    if wants_more and sum(thing.kind == CREATURE for thing in findings.found) >= MAX_PLACES:
        caveats.append(f"Of a creature, no more than the nearest {MAX_PLACES} places are listed.")
    if wants_more and len(findings.found) == MAX_FOUND:
        caveats.append(f"These are only the nearest {MAX_FOUND:,}, which is the limit.")
    return caveats


@click.command("find", cls=CommandWithOrigin, short_help="Find the nearest ore, crypt, variant, creature or portal.")
@click.argument("words", nargs=-1, required=True, metavar="NAME...")
@world_options
@origin_option
@click.option("--within", type=METRES, metavar="M", help="Look no farther than this.")
@click.option(
    "--limit",
    type=click.IntRange(1, MAX_FOUND),
    metavar="N",
    help="How many in all. Default: 10, or with --within all.",
)
@click.option(
    "--stars", type=click.IntRange(0, MAX_STARS), default=0, metavar="N", help="Creatures must have at least N stars."
)
@spawn_options
@plan_options
def command(
    choice: WorldChoice,
    words: tuple[str, ...],
    start: TypedOrigin,
    within: float | None,
    limit: int | None,
    stars: int,
    settings: SpawnSettings,
    out: PlanOutput,
) -> None:
    """List the nearest of each NAME: a resource or what it yields, a location, a variant, a biome or a creature.

    `next boss`, `two-star wolf` and `base sites` are names too. With --world, so are portals, boats, carts, beds,
    bases, tombstones and tamed animals; and where the game has been, resources are what is really left.

    \b
    worldgen find silver --seed Yggdrasil
    worldgen find tar, sunken crypts --from 1200 -800 --within 2000 --seed Yggdrasil --draw
    worldgen find silver --from base --world Midgard
    """
    names = joined_names(words, choice)
    things = checked_things(names, choice)
    if stars and not any(kind == CREATURE for kind, _ in things):
        raise InputError("--stars goes with the name of a creature")
    if within is not None:
        checked_float(within, "--within", 0, MAX_COORDINATE_M, " m")
    world, (origin, origin_text) = choice.open(), start.resolved(choice, settings)
    from worldgen.planner.find import find

    findings = find(
        world, *names, origin=origin, within_m=within, limit=limit, save=choice.save, settings=settings, stars=stars
    )
    where = "Not in this world" if within is None else f"None within {within:,g} m of {origin_text}"
    out.give(
        findings,
        lambda: _say_found(findings, f"The nearest to {origin_text}"),
        _caveats(findings, where, wants_more=len(findings.found) != limit),
        uses_objects=any_objects(things),
    )
