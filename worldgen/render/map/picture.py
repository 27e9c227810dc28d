"""The whole picture: ground, what is drawn on it, and the legend."""

from collections.abc import Iterable

from PIL import Image

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.base.limits import MAP_LAYERS
from worldgen.compiled.threads import side_by_side
from worldgen.game.catalogue import find_types, find_variant
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings, star_modifiers_text
from worldgen.game.tables.locations import LANDMARKS
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.version import GAME_VERSION
from worldgen.render import ink, palette
from worldgen.render.legend import Legend
from worldgen.render.map.furniture import draw_cross, draw_furniture, draw_ring_figures, ring_step_m
from worldgen.render.map.labels import LabelLayout, draw_labels
from worldgen.render.map.place_layer import PlaceLayer
from worldgen.render.map.relief import Style, draw_relief
from worldgen.render.map.variant_layer import VariantLayer
from worldgen.render.map.view import View
from worldgen.render.scales import length_text
from worldgen.spawn.odds import one_in, star_odds
from worldgen.world import World, stages_of

MUTED = {"variants": 0.25, "stars": 0.5, "vegetation": 0.3}


def headed_legend(world: World, view: View, title: str | None = None) -> Legend:
    """Return a legend that begins with the seed."""
    legend = Legend(max(view.size_px / 2080, min(view.ink_scale, 0.7)))
    legend.note(f"Valheim {GAME_VERSION} world" if title else f"Valheim {GAME_VERSION} world of the seed")
    text = world.seed_text if world.seed_text and world.seed_text == world.seed_text.strip() else f'"{world.seed_text}"'
    legend.title(title or text)
    if title:
        legend.note(f"seed {ink.fitted(text, ink.font(17), 380)}")
    legend.note(f"integer {world.seed}, world-gen version {world.worldgen_version}")
    if not view.shows_whole_world:
        legend.note(f"around x {view.centre[0]:g}, z {view.centre[1]:g}; {view.metres_per_px:.2g} m a pixel")
    if world.variant_table != load_variant_table():
        legend.note("with a changed variant table")
    return legend


def _explain_odds(legend: Legend, world: World, settings: SpawnSettings) -> None:
    legend.heading("Star odds", "★  /  ★★")
    for multiplier in sorted({1.0, *stages_of(world).star_multipliers.tolist()}, reverse=True):
        odds = "  /  ".join(map(one_in, star_odds(multiplier, settings)[1:]))
        name = "Everywhere else" if multiplier == 1 else f"★×{multiplier:g}"
        legend.counted(palette.RULE if multiplier == 1 else palette.multiplier_colour(multiplier), name, odds)
    legend.gap()
    legend.note(
        f"At {star_modifiers_text(settings)}."
        " Boars and Necks have no stars within 800 m of the centre, Trolls and Brutes none within 2 km."
    )


def _explain_ground(legend: Legend, style: Style) -> None:
    if style.by_height:
        legend.heading("Metres above sea level")
        legend.ramp(palette.ALTITUDES)
        legend.heading("Metres under water")
        legend.ramp(palette.SEA)
    else:
        legend.heading("Biomes")
        legend.swatches([(colours[0], biome.display_name) for biome, colours in palette.BIOMES.items()])
    legend.gap()


def draw_map(
    world: World,
    *,
    size: int | None = None,
    centre: tuple[float, float] | None = None,
    radius: float | None = None,
    variants: Iterable[str] = (),
    layer: str = "variants",
    places: Iterable[str] = (LANDMARKS,),
    settings: SpawnSettings = DEFAULT_SETTINGS,
    title: str | None = None,
    rings: bool = True,
) -> Image.Image:
    """Return a map with its legend. The arguments are those of `worldgen map`."""
    layer = names.resolve(layer, MAP_LAYERS, "layer")
    view = View.of(centre, radius, size, layer)
    if isinstance(variants, str):
        raise InputError("variants must be a list of names, not one text")
    shown = {find_variant(world.variant_table, name).name for name in variants}
    if not shown and layer not in ("biomes", "height"):
        shown = {variant.name for variant in world.variant_table if layer != "stars" or variant.star_multiplier != 1}

    style = Style(
        by_height=layer == "height",
        muted=MUTED.get(layer, 0.0),
        ring_step_m=ring_step_m(view) if rings else 0.0,
        ring_width_px=1.2 * view.ink_scale,
    )
    stages, kinds = stages_of(world), find_types(places)
    layers, image = side_by_side(
        lambda: (
            VariantLayer(stages, view, shown, layer) if shown else None,
            PlaceLayer(stages, view, kinds),
        ),
        lambda: draw_relief(stages, view, style),
    )
    variant_layer, place_layer = layers
    layout, legend, labels = LabelLayout(view), headed_legend(world, view, title), []
    if layer == "stars":
        _explain_odds(legend, world, settings)
    if layer == "vegetation":
        from worldgen.render.map.vegetation_layer import VegetationLayer  # Other maps need not load its kernels.

        vegetation = VegetationLayer(stages, view)
        vegetation.draw(image)
        vegetation.explain(legend)
    if variant_layer:
        variant_layer.draw(image, layout)
        variant_layer.explain(legend)
        labels += variant_layer.labels()
    draw_furniture(image, view, layout)
    if centre is not None and any(centre):
        draw_cross(image, view, layout, view.centre, palette.STAR, 16)
    place_layer.draw(image, layout)
    place_layer.explain(legend)
    if kinds and world.worldgen_version < 2:
        legend.note("A world this old keeps its old locations, which may differ from these.")
    left_out = draw_labels(image, layout, labels, view.ink_scale)
    if rings:
        draw_ring_figures(image, view, layout)

    _explain_ground(legend, style)
    if left_out:
        legend.note(f"{left_out} labels found no room at this size.")
    if rings:
        legend.note(f"Rings lie {length_text(style.ring_step_m)} apart, around the world's centre.")
    legend.note("Drawn by worldgen, an unofficial tool.")
    return legend.beside(image)
