"""The parts of a map's legend that belong to no layer."""

from worldgen.game.modifiers import SpawnSettings, star_modifiers_text
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.version import GAME_VERSION
from worldgen.game.view import View
from worldgen.render import palette
from worldgen.render.fonts import fitted, font
from worldgen.render.legend import Legend
from worldgen.render.map.fog import sectors_in_sight
from worldgen.render.map.relief import Style
from worldgen.spawn.odds import star_odds
from worldgen.stages import Stages
from worldgen.text import words


def _name_with_seed(legend: Legend, stages: Stages, title: str | None) -> None:
    legend.note(f"Valheim {GAME_VERSION} world" if title else f"Valheim {GAME_VERSION} world of the seed")
    text = stages.seed.text
    if not text or text != text.strip():
        text = f'"{text}"'
    legend.title(title or text)
    if title:
        legend.note(f"seed {fitted(text, font(17), 380)}")
    legend.note(f"integer {stages.seed.value}, world-gen version {stages.seed.worldgen_version}")


def _name_without_seed(legend: Legend, stages: Stages, title: str | None) -> None:
    """Many worlds are named after their seed."""
    secrets = stages.seed.text.strip().casefold(), str(abs(stages.seed.value))
    gives_away = any(secret and secret in (title or "").casefold() for secret in secrets)
    legend.note(f"Valheim {GAME_VERSION} world")
    legend.title(title if title and not gives_away else "The known world")


def headed_legend(stages: Stages, view: View, title: str | None = None, *, with_seed: bool = True) -> Legend:
    """Return a legend that begins with the world's name."""
    legend = Legend(max(view.size_px / 2080, min(view.ink_scale, 0.7)))
    (_name_with_seed if with_seed else _name_without_seed)(legend, stages, title)
    if not view.shows_whole_world:
        legend.note(f"around x {view.centre[0]:g}, z {view.centre[1]:g}; {view.metres_per_px:.2g} m a pixel")
    if stages.table != load_variant_table():
        legend.note("with a changed variant table")
    return legend


def explain_odds(legend: Legend, stages: Stages, view: View, settings: SpawnSettings) -> None:
    """List the odds of stars under each multiplier."""
    legend.heading("Star odds", "★  /  ★★")
    for multiplier in sorted({1.0, *stages.star_multipliers[sectors_in_sight(stages, view)].tolist()}, reverse=True):
        odds = "  /  ".join(map(words.odds, star_odds(multiplier, settings)[1:]))
        name = "Everywhere else" if multiplier == 1 else f"★×{multiplier:g}"
        legend.counted(palette.RULE if multiplier == 1 else palette.multiplier_colour(multiplier), name, odds)
    legend.gap()
    legend.note(
        f"At {star_modifiers_text(settings)}."
        " Boars and Necks have no stars within 800 m of the centre. Trolls and Brutes have none within 2 km."
    )


def explain_ground(legend: Legend, stages: Stages, view: View, style: Style) -> None:
    if style.by_height:
        legend.heading("Metres above sea level")
        legend.ramp(palette.ALTITUDES)
        legend.heading("Metres under water")
        legend.ramp(palette.SEA)
    else:
        seen = set(stages.sector_biomes[sectors_in_sight(stages, view)].tolist()) if view.revealed else palette.BIOMES
        legend.heading("Biomes")
        legend.swatches([(palette.BIOMES[biome][0], biome.display_name) for biome in palette.BIOMES if biome in seen])
    legend.gap()


def explain_locations(legend: Legend, stages: Stages) -> None:
    """Say where the locations come from, unless they simply follow from the seed."""
    if stages.saved:
        legend.note("Locations as saved; land and variants predicted.")
        if not stages.saved.laid_out_in_1_0:
            legend.note("Opening the world in 1.0 will move most locations that no player has come near.")
    elif stages.seed.worldgen_version < 2:
        legend.note("This world was made before 1.0, so its locations may differ from these.")
