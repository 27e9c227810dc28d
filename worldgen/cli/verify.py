"""`worldgen verify`."""

from dataclasses import replace

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.options import checked_output, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import world_options
from worldgen.game.seeds import Seed
from worldgen.reports.headers import Record
from worldgen.reports.saves import verify_report


def _say_answer(answer: Record) -> None:
    def count(field: str) -> str:
        return (
            "not in this cache" if answer[field] is None else f"{answer[field]:,} of {answer['cells']:,} cells differ"
        )

    age = ", from before 1.0" if answer["before_1_0"] else ""
    output.say(f"Model   Valheim {answer['game_version']}, with the terrain rules of {answer['terrain_version']}")
    output.say(f"Cache   {answer['cache']}{age}")
    output.say(f"Biome   {count('biome_differences')}")
    output.say(f"Height  {count('height_differences')}")
    if answer["known_height_differences"] is not None:
        output.say(
            f"        {answer['known_height_differences']:,} more as is known of builds before 1.0, which is no failure"
        )
    output.say(f"Mask    {count('mask_differences')} (forest, mist and lava; not part of the verdict)")
    if answer["passed"]:
        output.say("PASSED: the game drew the same world.")
    elif answer["cache_seed"] not in (None, answer["seed"]["int"]):
        output.say(f"FAILED: this cache belongs to the seed integer {answer['cache_seed']}.")
    else:
        output.say_wrapped(
            "FAILED: check the seed, the world-gen version and mods. A cache can also outlive a game update."
        )
    output.say(answer["note"])


@click.command("verify", short_help="Compare with the map that your own game drew.")
@world_options
@click.option(
    "--cache",
    "cache_path",
    metavar="PATH",
    help="The map cache's folder, or one of its files. Default: the world's own.",
)
@click.option("-o", "--output", "target", metavar="PATH", help="Also draw the differences, as a PNG.")
@json_option
def command(choice: WorldChoice, cache_path: str | None, target: str | None, as_json: bool) -> int:
    """Compare all 4 million cells of the game's own map cache with ours. Exits with 1 if they differ.

    \b
    worldgen verify --world Midgard
    """
    from worldgen.saves.map_cache import cache_of, read_cache

    if cache_path is not None:
        cache = read_cache(cache_path)
    elif choice.saved:
        cache = cache_of(choice.saved, choice.save_dir)
    else:
        raise InputError("give --world, or --cache PATH with a seed")
    if choice.given_seed is None and cache.seed is not None:
        choice = replace(choice, given_seed=Seed.of(cache.seed, choice.worldgen_version))
    path = None if target is None else checked_output(target, f"verify_{choice.seed.value}.png")
    world = choice.open()
    from worldgen.saves.verification import compare

    found = compare(world, cache, choice.saved.file_version if choice.saved else None)
    answer = verify_report(world, cache, found, path)
    if path:
        from worldgen.render.map.differences import draw_differences
        from worldgen.render.png import save_png

        save_png(draw_differences(world, found), path)
    if as_json:
        output.say_json(answer)
    else:
        choice.announce()
        _say_answer(answer)
        if path:
            output.say(f"Wrote {path}")
    return 0 if found.passed else 1
