"""`worldgen compare`."""

import zlib
from typing import Any

import click

from worldgen import dispatch
from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.cli.shared import output
from worldgen.cli.shared.condition_options import condition_options, generation_options
from worldgen.cli.shared.options import PATH, WITH_NEGATIVE_ARGUMENTS, checked_output, json_option
from worldgen.cli.shared.world_options import checked_seed
from worldgen.context.context import Context
from worldgen.questions.requests.search import CompareRequest


@click.command("compare", short_help="Show up to 12 seeds side by side.", context_settings=WITH_NEGATIVE_ARGUMENTS)
@click.argument("texts", nargs=-1, metavar="SEED...")
@click.option(
    "--seed-int", "integers", multiple=True, type=int, metavar="N", help="A seed as its integer. Can be repeated."
)
@condition_options
@generation_options
@click.option("-o", "--output", "target", type=PATH, metavar="PATH", help="Also draw their start areas, as one PNG.")
@json_option
def command(
    context: Context, texts: tuple[str, ...], integers: tuple[int, ...], target: str | None, as_json: bool, **given: Any
) -> None:
    """Show seeds side by side: start island, bosses, traders and variants. Conditions are those of `worldgen search`.

    
    worldgen compare HHcLC5acQt Yggdrasil Asgard --preset big-group
    worldgen compare HHcLC5acQt Yggdrasil --want "Haldor walkable" -o seeds.png
    """
    for text in texts:
        if text.startswith("-") and not text[1:].isdigit():
            raise InputError(f"no such option: {short_repr(text)}")
        checked_seed((text,), (), None)
    request = CompareRequest(seeds=(*texts, *integers), **given)
    name = f"compare_{zlib.crc32(ascii(list(request.seeds)).encode()):08x}.png"
    path = None if target is None else checked_output(target, name)
    answer = dispatch.ask(context, request)
    if path:
        from worldgen.render.map.comparison import draw_comparison
        from worldgen.render.png import save_png

        save_png(draw_comparison(answer.result.details, jobs=request.jobs), path)
    output.show(answer, as_json=as_json, more={"path": path}, written=filter(None, [path]))
