"""What `spawns` and `stars` say. Both are statistical."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from worldgen.game.modifiers import SpawnSettings
from worldgen.reports.headers import Record, game_header

if TYPE_CHECKING:
    from worldgen.spawn.multiplier_fits import TallyReport
    from worldgen.spawn.star_checks import StarReport


def stars_report(result: "StarReport | TallyReport", settings: SpawnSettings, picture: Path | None) -> Record:
    """Return a check of star rates, or of a player's tally."""
    about = game_header() | {"accuracy": "statistical", "settings": asdict(settings)}
    return about | asdict(result) | {"path": picture and str(picture)}
