"""What `spawns` and `stars` say. Both are statistical."""

import math
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from worldgen.game.modifiers import SpawnSettings
from worldgen.reports.headers import Record, game_header, world_header

if TYPE_CHECKING:
    from worldgen.spawn.multiplier_fits import TallyReport
    from worldgen.spawn.simulation import Stay
    from worldgen.spawn.star_checks import StarReport
    from worldgen.world import World


def stay_report(
    world: "World",
    stay: "Stay",
    *,
    x: float,
    z: float,
    days: int,
    settings: SpawnSettings,
    weather: str | None,
    kill_after_s: float,
    rng_seed: int,
) -> Record:
    """Return a simulated stay, with all that it was asked for."""
    return world_header(world) | {
        "accuracy": "statistical",
        "x": x,
        "z": z,
        "days": days,
        "settings": asdict(settings),
        "weather": weather,
        "kill_after_s": None if math.isinf(kill_after_s) else kill_after_s,
        "rng_seed": rng_seed,
        **asdict(stay),
    }


def stars_report(result: "StarReport | TallyReport", settings: SpawnSettings, picture: Path | None) -> Record:
    """Return a check of star rates, or of a player's tally."""
    about = game_header() | {"accuracy": "statistical", "settings": asdict(settings)}
    return about | asdict(result) | {"path": picture and str(picture)}
