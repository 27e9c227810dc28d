"""`worldgen sites`."""

from typing import TYPE_CHECKING

import click

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_PLACES
from worldgen.base.names import short_repr
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, comma_separated
from worldgen.cli.shared.plan_output import PlanOutput, plan_options
from worldgen.cli.shared.sought import checked_things
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.game.dangers import DANGERS, means_dangers
from worldgen.game.modifiers import SpawnSettings
from worldgen.planner.site_weights import (
    DEFAULT_APART_M,
    DEFAULT_AVOID_M,
    DEFAULT_NEAR_M,
    DEFAULT_SITES,
    DEFAULT_WEIGHTS,
    checked_distances,
    checked_weights,
)

if TYPE_CHECKING:
    from worldgen.planner.site_records import SiteRanking


def _weights_text(weights: dict[str, float]) -> str:
    return ", ".join(f"{name}={weight:g}" for name, weight in weights.items())


def _typed_weights(given: tuple[str, ...]) -> dict[str, float]:
    weights = {}
    for text in given:
        for pair in text.split(",") if text.count("=") > 1 else [text]:
            name, _, value = pair.partition("=")
            try:
                weights[name] = float(value)
            except ValueError:
                raise InputError(
                    f"--weight takes a name and a number, as in harbour=2.5, not {short_repr(pair)}"
                ) from None
    return weights


def _say_sites(ranking: "SiteRanking") -> None:
    for rank, site in enumerate(ranking.sites, 1):
        output.say()
        output.say(f"{rank}. At {output.position((site.x, site.z))}, with a score of {site.score:.0f}")
        for reason in site.reasons:
            output.say_wrapped(f"   {reason}", indent=5)
    output.say()


@click.command("sites", short_help="Rank places for a base.")
@world_options
@click.option(
    "--near", multiple=True, metavar="NAME", help="Be near this: anything that `find` takes. Can be repeated."
)
@click.option(
    "--avoid", multiple=True, metavar="NAME", help=f"Keep away from this, or from all {DANGERS}. Can be repeated."
)
@click.option(
    "--limit",
    type=click.IntRange(1, MAX_PLACES),
    default=DEFAULT_SITES,
    metavar="N",
    help=f"How many. Default: {DEFAULT_SITES}.",
)
@click.option(
    "--weight", "weights", multiple=True, metavar="NAME=N", help=f"Change one of {_weights_text(DEFAULT_WEIGHTS)}."
)
@click.option(
    "--within",
    type=METRES,
    default=DEFAULT_NEAR_M,
    metavar="M",
    help=f"How near --near is. Default: {DEFAULT_NEAR_M:g}.",
)
@click.option(
    "--beyond",
    type=METRES,
    default=DEFAULT_AVOID_M,
    metavar="M",
    help=f"How far --avoid is. Default: {DEFAULT_AVOID_M:g}.",
)
@click.option(
    "--apart",
    type=METRES,
    default=DEFAULT_APART_M,
    metavar="M",
    help=f"Between two sites. Default: {DEFAULT_APART_M:g}.",
)
@spawn_options
@plan_options
def command(
    choice: WorldChoice,
    near: tuple[str, ...],
    avoid: tuple[str, ...],
    limit: int,
    weights: tuple[str, ...],
    within: float,
    beyond: float,
    apart: float,
    settings: SpawnSettings,
    out: PlanOutput,
) -> None:
    """Rank a world's places for a base, and say why.

    \b
    worldgen sites --seed Yggdrasil --draw
    worldgen sites --seed Yggdrasil --near "Wolf Mountain" --avoid plains --weight harbour=5
    """
    wanted, unwanted, changed = comma_separated(near), comma_separated(avoid), _typed_weights(weights)
    checked_things([name for name in wanted + unwanted if not means_dangers(name)], choice)
    checked_weights(changed, with_near=bool(wanted))
    checked_distances(within, beyond, apart)
    world = choice.open()
    from worldgen.planner.sites import sites

    ranking = sites(
        world,
        near=wanted,
        avoid=unwanted,
        limit=limit,
        weights=changed,
        near_m=within,
        avoid_m=beyond,
        apart_m=apart,
        save=choice.save,
        settings=settings,
    )
    caveats = [
        f"Scores are estimates from 0 to 100, with the weights {_weights_text(ranking.weights)}.",
        "Distances are straight lines from the site. Ore is predicted: well for copper and tin, and with unknown "
        "accuracy for silver. `worldgen find` has the figures.",
    ]
    out.give(
        ranking,
        lambda: _say_sites(ranking),
        caveats if ranking.sites else [f"No site: {ranking.reason}."],
        uses_objects=True,
    )
