"""The weather and the wind to come."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from worldgen import dispatch
from worldgen.base.errors import InputError
from worldgen.base.names import name_tuple
from worldgen.base.warning_log import warn
from worldgen.context.context import Context, FogChoice
from worldgen.game.biomes import Biome
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.questions.requests.weather import DEFAULT_HOURS, ForecastRequest
from worldgen.saves.save import Save, checked_save
from worldgen.weather.forecast import Forecast
from worldgen.world import World

if TYPE_CHECKING:
    from PIL import Image


def forecast(
    world: World | None = None,
    x: float | None = None,
    z: float | None = None,
    *,
    biome: Biome | str | None = None,
    variants: Iterable[str] | str = (),
    day: int | None = None,
    time_s: float | None = None,
    hours: float = DEFAULT_HOURS,
    save: Save | None = None,
    fog: FogChoice = None,
) -> Forecast:
    """Return the weather and the wind at a position, in a biome or a variant, or else everywhere.

    It runs for some hours of play: from waking on a day, from a time on the world's clock, or from the save's time.
    Only a position needs a world.
    """
    named = biome.display_name if isinstance(biome, Biome) else biome
    request = ForecastRequest(x, z, named, name_tuple(variants, "variant"), day, time_s, hours)
    if isinstance(world, World):
        return world.result_of(request, save, None, fog)
    if world is not None:
        raise InputError("give a World first, or name a biome as in forecast(biome='Ocean')")
    context = Context() if save is None else Context.of_save(checked_save(save), load_variant_table())
    answer = dispatch.ask(context.with_fog(fog), request)
    warn(*answer.warnings)
    return answer.result


def draw_forecast(result: Forecast) -> "Image.Image":
    """Return what `forecast` gave as a timeline."""
    from worldgen.render.charts.timeline import timeline
    from worldgen.render.image import to_image

    if not isinstance(result, Forecast):
        raise InputError("give what forecast returns")
    return to_image(timeline(result))
