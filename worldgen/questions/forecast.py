"""`forecast`: the weather and the wind to come."""

from worldgen.base.warning_log import warn
from worldgen.context.context import Context
from worldgen.game.biomes import Biome
from worldgen.game.clock import NEW_WORLD_S, given_time
from worldgen.game.coordinates import checked_points
from worldgen.game.tables.variants import Variant
from worldgen.game.tables.weather import weather_rows
from worldgen.questions.requests.weather import ForecastRequest
from worldgen.weather.forecast import Forecast, TimeSource, changes_weather, fair_winds, local_weather, wind_periods

_Ground = tuple[Biome, list[Variant]]
_SEA_STORM_BELOW_M = 20  # The height under which the Ashlands counted as Ocean before 1.0.
_SEA_STORM = "the sea of the Ashlands may have a storm that never ends in place of this weather, as it did before 1.0"


def _start(context: Context, request: ForecastRequest) -> tuple[float, TimeSource]:
    if (time_s := given_time(request.day, request.time_s)) is not None:
        return time_s, "given"
    return (NEW_WORLD_S, "new_world") if context.saved_time_s is None else (context.saved_time_s, "save")


def _ground_at(context: Context, x: float, z: float) -> _Ground:
    context.known.require_ground(x, z)
    stages = context.stages
    sector = stages.sector_at(x, z)
    if (
        stages.biome_at(x, z) == Biome.ASHLANDS
        and stages.ground_at(*checked_points(x, z)).height_m <= _SEA_STORM_BELOW_M
    ):
        warn(_SEA_STORM)
    return sector.biome, stages.variants_of(sector.number)


def _all_grounds(context: Context) -> list[_Ground]:
    """Return each biome, and each variant with weather of its own. Under fog, those that have been seen."""
    biomes = [Biome.MEADOWS, Biome.OCEAN, Biome.BLACK_FOREST, *Biome]
    pairs = [(biome, variant) for variant in context.table if variant.enabled for biome in variant.biomes]
    if context.fog_choice is not None:
        known, sectors = context.known, context.stages.sectors
        seen = {Biome.MEADOWS, *(sector.biome for sector in sectors if known.has_sector(sector.number))}
        biomes = [biome for biome in biomes if biome in seen]
        pairs = [(sectors[number].biome, variant) for variant, number in known.assignments]
    own: list[_Ground] = [(biome, [it]) for biome, it in dict.fromkeys(pairs) if changes_weather(it, biome)]
    return [*((biome, []) for biome in dict.fromkeys(biomes)), *own]


def answer(context: Context, request: ForecastRequest) -> Forecast:
    time_s, source = _start(context, request)
    end_s, position = time_s + 3600 * request.hours, None
    if request.x is not None and request.z is not None:
        position = request.x, request.z
    named = _ground_at(context, *position) if position else request.named_ground(context.table)
    (biome, variants), *others = [named] if named else _all_grounds(context)
    point = complex(*position) if position else 0j
    return Forecast(
        **vars(local_weather(biome, variants, time_s, end_s)),
        time_s=time_s,
        end_s=end_s,
        time_source=source,
        position=position,
        wind=wind_periods(weather_rows(biome, variants), point, time_s, end_s),
        fair_winds=tuple(fair_winds(point, time_s)),
        elsewhere=tuple(local_weather(*ground, time_s, end_s) for ground in others),
    )
