"""`spawns`: a simulated stay at one position. It is statistical, since the game's own rolls are unseeded."""

import math

from worldgen.base.checks import checked_rng_seed
from worldgen.context.context import Context
from worldgen.game.coordinates import checked_point
from worldgen.game.tables.spawns import KINDS
from worldgen.game.tables.weather import weather_shares
from worldgen.questions.requests.world import StayRequest
from worldgen.spawn.lists import running_entries, zone_lists
from worldgen.spawn.simulation import Stay, simulate_entries

_SPAWN_RADIUS_M = 80


def answer(context: Context, request: StayRequest) -> Stay:
    known, settings, (x, z) = context.known, context.settings, checked_point(request.x, request.z)
    known.require_zone(x, z, _SPAWN_RADIUS_M)
    stages, sector = known.stages, known.stages.sector_at(x, z)
    shares = (
        {request.weather: 1.0} if request.weather else weather_shares(sector.biome, stages.variants_of(sector.number))
    )
    shares, entries = shares or {"none": 1.0}, running_entries(*zone_lists(stages, x, z), settings)
    rng_seed = checked_rng_seed(request.rng_seed)
    counts = simulate_entries(stages, x, z, entries, settings, request.days, shares, request.kill_after_s, rng_seed)
    creatures, fish, others = (
        tuple(row for entry, row in zip(entries, counts, strict=True) if entry.kind == kind and row.count)
        for kind in KINDS
    )
    return Stay(
        creatures=creatures,
        fish=fish,
        not_creatures=others,
        assumptions=(),
        x=request.x,
        z=request.z,
        days=request.days,
        settings=settings,
        weather=request.weather,
        weather_shares=shares,
        kill_after_s=None if math.isinf(request.kill_after_s) else request.kill_after_s,
        rng_seed=request.rng_seed,
    )
