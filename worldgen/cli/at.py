"""`worldgen at`."""

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.cli.text import spawns as spawn_text
from worldgen.game.modifiers import SpawnSettings
from worldgen.reports.headers import Record


def _say_point(answer: Record) -> None:
    altitude_m = answer["altitude_m"]
    level = f"{abs(altitude_m):.1f} m {'above sea level' if altitude_m >= 0 else 'under water'}"
    across = "" if answer["sector_biome"] == answer["biome"] else f" ({answer['sector_biome']})"
    beyond = "" if answer["in_world"] else ", beyond the edge of the world"
    output.say(f"Position  x {answer['x']:.10g}, z {answer['z']:.10g}{beyond}")
    output.say(f"Biome     {answer['biome']}")
    output.say(f"Height    {answer['height']:.2f} m, {level}")
    output.say(f"Reach     {output.reach(answer)}, from the start temple")
    output.say(f"Sector    {answer['sector']}{across}")
    output.say_wrapped(f"Variants  {', '.join(answer['variants']) or 'none'}", indent=10)
    output.say(f"Stars     ×{answer['star_multiplier']:g} the usual chance of each star")


def _say_nearby(answer: Record) -> None:
    reaching, label = set(answer["zone_variants"]) - set(answer["variants"]), "Nearby"
    for nearby in answer["nearby_variants"]:
        effects = []
        if nearby["star_multiplier"] != 1:
            effects.append(f"star chance ×{nearby['star_multiplier']:g}")
        if nearby["creatures"]:
            effects.append(f"adds {', '.join(nearby['creatures'])}")
        if nearby["variant"] in reaching:
            effects.append("its spawn rules reach here")
        reaching.discard(nearby["variant"])
        where = f"{nearby['distance_m']:,.0f} m {nearby['direction'] or 'away'}"
        line = f"{label:10}{nearby['variant']}, {where}"
        output.say_wrapped(f"{line}: {'; '.join(effects)}" if effects else line, indent=12)
        label = ""


def _found_text(row: Record) -> str:
    doubt = " (predicted)" if row["certainty"] == "predicted" else ""
    return f"{row['name']} {row['distance_m']:,.0f} m {row['direction'] or 'away'}{doubt}"


def _say_life(answer: Record) -> None:
    nearest = []
    for row in answer["locations"][:4]:
        name = f"{row['name']} candidate" if row["candidate"] else row["name"]
        nearest.append(f"{name} {row['distance_m']:,.0f} m")
    output.say_wrapped(f"Nearest   {', '.join(nearest) or 'unknown'}", indent=10)
    output.say()
    if answer["spawns"]:
        spawn_text.say_spawn_table(answer["spawns"])
        output.say()
    spawn_text.say_names("Fish", (spawn["creature"] for spawn in answer["fish"]))
    spawn_text.say_names("Not creatures", (spawn["creature"] for spawn in answer["not_creatures"]))
    spawn_text.say_description(answer["description"])


@click.command("at", short_help="Say what is at one position.", context_settings=WITH_NEGATIVE_ARGUMENTS)
@click.argument("x", type=METRES)
@click.argument("z", type=METRES)
@world_options
@spawn_options
@json_option
def command(choice: WorldChoice, x: float, z: float, settings: SpawnSettings, as_json: bool) -> None:
    """Say what is at X metres east and Z metres north of the world's centre.

    \b
    worldgen at --seed HHcLC5acQt -1308 -2100
    """
    choice = choice.with_record_sufficing()
    choice.require(bosses=True, objects=True)
    world = choice.open()
    from worldgen.reports.point import point_report

    def say_all_but_nearest(answer: Record) -> None:
        choice.warn_about_locations()
        if not as_json:
            choice.announce(uses_objects=True)
            _say_point(answer)
            _say_nearby(answer)
            _say_life(answer)

    answer = point_report(world, x, z, settings, choice.save, early=say_all_but_nearest)
    if as_json:
        choice.say_json(answer, uses_objects=True)
    else:
        output.say()
        nearest = ", ".join(map(_found_text, answer["nearest"])) or ("unknown" if choice.lost_locations else "nothing")
        output.say_wrapped(f"To find   {nearest}", indent=10)
        output.say()
        output.explain_swims([answer])
        output.say_wrapped(
            f"Distances are from this position. Lists and odds are exact by the game's rules, at {settings}."
        )
