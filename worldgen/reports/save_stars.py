"""The check of star rates against the creatures in a save."""

from collections.abc import Iterable

from worldgen.base import files
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.variants import Variant
from worldgen.saves.creatures import wild_creatures
from worldgen.saves.save import Save
from worldgen.spawn.saved_stars_check import SaveStarReport, check_sightings


def check_save_stars(
    save: Save,
    settings: SpawnSettings | None = None,
    *,
    variant_table: Iterable[Variant] | files.PathLike | None = None,
) -> SaveStarReport:
    """Test a save's wild creatures against the odds where each spawned. The settings default to the save's."""
    sightings, ruled_out = wild_creatures(save.data.objects)
    stages = save.open_world(variant_table=variant_table).stages
    return check_sightings(stages, sightings, ruled_out, settings or save.settings, with_variants=save.saved_by_1_0)
