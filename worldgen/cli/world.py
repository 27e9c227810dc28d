"""The commands that tell of a world, a position in it, or its save."""

import math
from typing import Any

import click

from worldgen import dispatch
from worldgen.base import files, names
from worldgen.base.errors import InputError
from worldgen.base.limits import DEFAULT_KILL_AFTER_S, MAX_LISTED_OF_SAVE
from worldgen.cli.shared import options, output
from worldgen.cli.shared.added_fields import Drawn
from worldgen.cli.shared.help import command
from worldgen.cli.shared.map_files import file_stem, map_path, show_seed_option
from worldgen.cli.shared.name_arguments import CommandWithOrigin, origin_option
from worldgen.cli.shared.options import METRES, PATH, WITH_NEGATIVE_ARGUMENTS, expert_option, json_option, option
from worldgen.cli.shared.world_options import FOG, OPTIONS, SAVE, world_and_spawn_options, world_options
from worldgen.context.context import Context, table_suffix
from worldgen.game.tables.variant_file import game_table_bytes, load_variant_table
from worldgen.questions.answer import to_plain
from worldgen.questions.requests.world import (
    DEFAULT_DAYS,
    LocationsRequest,
    PointRequest,
    SaveRequest,
    StayRequest,
    VariantsRequest,
    VariantTableRequest,
    VegetationRequest,
)


@command("variants", "Say which variants are worth a trip, and what each does.", cls=CommandWithOrigin)
@world_and_spawn_options
@option("--variant NAME", "List and describe only this variant.", "variants", multiple=True)
@option("--all", "List every area, not only the nearest of each variant.", "everything")
@option(
    "-o --output PATH",
    "Also draw the guide, in this PNG file. Without a seed, it is a poster of all variants.",
    "target",
    type=PATH,
)
@option("--draw", f"Also draw the guide, in {options.OUTPUTS_HELP}.")
@show_seed_option
@expert_option(
    "--write-table FILE",
    "Write the game's table of variants as JSON. Change that file, and give it to --variant-table.",
    type=PATH,
)
@origin_option
@json_option
def variants_command(
    context: Context,
    variants: tuple[str, ...],
    everything: bool,
    target: str | None,
    draw: bool,
    show_seed: bool,
    write_table: str | None,
    origin: str | None,
    as_json: bool,
) -> None:
    """Say which of a world's biome variants are worth a trip, and where the nearest of each lies.

    Without a seed or a world, describe every variant.

    "Go to" is a point on dry land, if the area has any. "Reach" says whether you can walk there, must swim, or need a
    boat. A swim is given with its widest crossing, which is at most 100 m.

    \b
    worldgen variants --seed Skol -o guide.png
    worldgen variants --world Midgard --from base
    worldgen variants --variant "Wolf Mountain"
    """
    if write_table is not None:
        if variants or target is not None or draw:
            raise InputError(
                f"--write-table writes the whole table; leave out {'--variant' if variants else 'the picture'}"
            )
        _write_table(write_table, as_json=as_json)
        return
    is_about_world = context.given_seed or origin is not None or context.fog_choice is not None
    request = (
        VariantsRequest(variants, list_all=everything, origin=origin)
        if is_about_world
        else VariantTableRequest(variants)
    )
    dispatch.checked(context, request)
    stem = (
        f"guide_{file_stem(context, show_seed=show_seed)}" if is_about_world else f"poster{table_suffix(context.table)}"
    )
    path = map_path(context, target, f"{stem}.png", show_seed=show_seed) if draw or target is not None else None
    answer = dispatch.ask(context, request)
    if path:
        from worldgen.render.guide import guide_picture
        from worldgen.render.image import save_png

        save_png(guide_picture(answer, show_seed=show_seed), path)
    output.show(answer, as_json=as_json, more=Drawn(path=path) if path else None, written=filter(None, [path]))


def _write_table(target: str, *, as_json: bool) -> None:
    path = options.checked_output(target, "variants.json")
    if path.exists():
        raise InputError(f"{path} exists and may hold your changes; choose another name")
    files.write_atomic(path, game_table_bytes())
    if as_json:
        output.print_json(to_plain(Drawn(path=path)))
    else:
        output.print_line(f"Wrote {path}")


@command("at", "Say what is at one position.", cls=CommandWithOrigin, context_settings=WITH_NEGATIVE_ARGUMENTS)
@click.argument("x", type=METRES)
@click.argument("z", type=METRES)
@world_and_spawn_options
@origin_option
@json_option
def at_command(context: Context, as_json: bool, **arguments: Any) -> None:
    """Say what is at X metres east and Z metres north of the world's centre.

    \b
    worldgen at --seed HHcLC5acQt -1308 -2100
    """
    output.answer(context, PointRequest(**arguments), as_json=as_json)


@command("locations", "List the start temple, bosses, traders and other locations.", cls=CommandWithOrigin)
@world_options
@option("--all", "List all 183 types, which are some 12,000 locations.", "everything")
@option("--type NAME", "List only this type, such as Haldor, bosses or 'Sunken Crypts'.", "types", multiple=True)
@origin_option
@json_option
def locations_command(
    context: Context, everything: bool, types: tuple[str, ...], origin: str | None, as_json: bool
) -> None:
    """List the start temple, the bosses and the traders, or other locations.

    The nearest of each kind come first, with the bosses in the order in which they are fought.

    \b
    worldgen locations --seed HHcLC5acQt --type Haldor --type "Sunken Crypts"
    """
    output.answer(context, LocationsRequest(types or ("all",) * everything, origin=origin), as_json=as_json)


def _seconds(text: str) -> float:
    try:
        return math.inf if text.lower() == "never" else float(text)
    except ValueError:
        raise InputError(f"--kill-after takes seconds or 'never', not {names.short_repr(text)}") from None


@command("spawns", "Simulate what spawns during a stay at one spot.", context_settings=WITH_NEGATIVE_ARGUMENTS)
@click.argument("x", type=METRES)
@click.argument("z", type=METRES)
@world_and_spawn_options
@option("--days N", "How many game days to stay. A day has 30 minutes.", type=int, default=DEFAULT_DAYS)
@option("--weather NAME", "Keep one weather, such as rain or mist. Default: the weather changes as in the game.")
@option(
    "--kill-after S", "Kill each creature after this many seconds, or 'never'.", default=f"{DEFAULT_KILL_AFTER_S:g}"
)
@options.rng_seed_option
@json_option
def spawns_command(context: Context, kill_after: str, as_json: bool, **arguments: Any) -> None:
    """Simulate what spawns around a player who stays at X Z.

    The result is statistical, because the game's own rolls do not follow from the seed.

    \b
    worldgen spawns --seed HHcLC5acQt -1308 -2100 --days 30 --defeated eikthyr
    """
    output.answer(context, StayRequest(kill_after_s=_seconds(kill_after), **arguments), as_json=as_json)


@command("vegetation", "Say what grows in one zone.", context_settings=WITH_NEGATIVE_ARGUMENTS)
@click.argument("x", type=METRES)
@click.argument("z", type=METRES)
@world_options
@json_option
def vegetation_command(context: Context, x: float, z: float, as_json: bool) -> None:
    """List the trees, rocks and pickables of the 64 m zone that holds X Z. --json has their positions.

    \b
    worldgen vegetation --seed HHcLC5acQt -1308 -2100
    """
    output.answer(context, VegetationRequest(x, z), as_json=as_json)


@command("save", "Say what a played world holds.")
@options.stacked(*(OPTIONS[name] for name in SAVE + FOG))
@option("--all", f"List all of each kind, not only the first {MAX_LISTED_OF_SAVE}.", "everything")
@json_option
def save_command(
    worlds: tuple[str, ...],
    save_dir: str | None,
    fog: str | None,
    characters: tuple[str, ...],
    variant_table: str | None,
    everything: bool,
    as_json: bool,
) -> None:
    """List what a played world holds.

    That is its progress, traders, bases, portals, beds, boats, carts, tombstones and tamed animals, and the variants
    that its players have reached. The save is only read, so the game may be running.

    \b
    worldgen save --world Midgard
    """
    if len(worlds) != 1:
        raise InputError("give one world with --world NAME; `worldgen worlds` lists them")
    table, request = load_variant_table(variant_table), SaveRequest(everything)
    from worldgen.saves.save import read_save  # Unlike other commands, this takes a `.db` file without its record.

    output.answer(
        Context.of_save(read_save(worlds[0], save_dir), table).with_fog(fog, characters), request, as_json=as_json
    )
