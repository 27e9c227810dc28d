"""The whole picture: ground, what is drawn on it, and the legend."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PIL import Image

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.base.limits import MAP_LAYERS
from worldgen.compiled.threads import side_by_side
from worldgen.game.catalogue import resolve_places, resolve_variant
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.tables.locations import LANDMARKS
from worldgen.planner.save_settings import settings_in
from worldgen.render import palette
from worldgen.render.map.fog import draw_fog, fog_of
from worldgen.render.map.labels import LabelLayout, draw_labels
from worldgen.render.map.legend_parts import explain_ground, explain_locations, explain_odds, headed_legend
from worldgen.render.map.place_layer import PlaceLayer
from worldgen.render.map.relief import Style, draw_relief
from worldgen.render.map.scale_and_compass import draw_cross, draw_furniture, draw_ring_figures, ring_step_m
from worldgen.render.map.variant_layer import VariantLayer
from worldgen.render.map.view import View
from worldgen.render.scales import length_text
from worldgen.saves.explored import ExploredArea
from worldgen.saves.save import Save, needed_save, world_of
from worldgen.world import World

if TYPE_CHECKING:
    from worldgen.reports.plans import Plan

MUTED = {"variants": 0.1, "stars": 0.5, "vegetation": 0.3}
_CALM_FROM_M = 3000  # From this radius on, the names of all variants would hide a route or what was found.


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
    save: Save | None = None,
    fog: ExploredArea | str | float | None = None,
    show_seed: bool = False,
    showing: "Plan | None" = None,
) -> Image.Image:
    """Return a map with its legend. The arguments are those of `worldgen map`.

    `fog` is a radius around the start, `explored`, `zones` (the generated zones), or what `explored_area` returns. The
    `save` of the world is needed for `explored` and `zones`, and for places such as `portals`; with it, resources are
    as saved where the game has been. Without `settings`, those of the save are used. `showing` is what `find`, `route`
    or `sites` returns, and frames the map unless a centre is given.
    """
    layer = names.resolve(layer, MAP_LAYERS, "layer")
    if showing is None:
        view, plan_layer = View.of(centre, radius, size, layer), None
    elif fog is None:
        from worldgen.render.map.plan_layer import PlanLayer  # Other maps need not load the planner.

        plan_layer = PlanLayer(showing, centre, radius, size, layer)
        view = plan_layer.view
    else:
        raise InputError("a route, sites or what was found would show through the fog; leave one of them out")
    if isinstance(variants, str):
        raise InputError("variants must be a list of names, not one text")
    shown = {resolve_variant(world.variant_table, name).name for name in variants}
    if not shown and layer not in ("biomes", "height"):
        shown = {variant.name for variant in world.variant_table if layer != "stars" or variant.star_multiplier != 1}

    stages, settings = world_of(world, save).stages, settings_in(save, settings)
    kinds, saved_kinds, others = resolve_places(places, world.variant_table, settings.defeated)
    own_fog = fog_of(stages, fog, save)
    if own_fog:
        if centre is None and layer == "vegetation":
            view = own_fog.over(View.of((round(stages.start[0]), round(stages.start[1])), radius, size, layer))
        elif centre is None and radius is None:
            view = own_fog.framed(size)
        else:
            view = own_fog.over(view)
        if not view.clear_pixels.any():
            raise InputError(f"fog would cover the whole picture: none of {own_fog.clear} lies in this view")
    saved_layer = None
    if saved_kinds:
        from worldgen.render.map.saved_layer import SavedLayer  # Other maps need not load what reads those.

        saved_layer = SavedLayer(needed_save(save, saved_kinds[0]), view, saved_kinds)
    found = plan_layer.findings if plan_layer else None
    positions, notes = dict[str, list[tuple[float, float]]](), list[str]()
    if others or found:
        from worldgen.render.map.found_markers import sought_in_view

        positions, notes = sought_in_view(stages, others, view, found, save, settings)

    style = Style(
        by_height=layer == "height",
        muted=MUTED.get(layer, 0.0),
        ring_step_m=ring_step_m(view) if rings else 0.0,
        ring_width_px=1.2 * view.ink_scale,
    )
    layers, image = side_by_side(
        lambda: (
            PlaceLayer(stages, view, kinds, others=positions),  # First, since the heights that it finds serve both.
            VariantLayer(stages, view, shown, layer) if shown else None,
        ),
        lambda: draw_relief(stages, view, style),
    )
    place_layer, variant_layer = layers
    layout, labels = LabelLayout(view), []
    legend = headed_legend(world, view, title, with_seed=show_seed or not own_fog)
    if plan_layer:
        plan_layer.explain(legend)
    if found:
        place_layer.explain(legend, notes)
    if layer == "stars":
        explain_odds(legend, stages, view, settings)
    if layer == "vegetation":
        from worldgen.render.map.vegetation_layer import VegetationLayer  # Other maps need not load its kernels.

        vegetation = VegetationLayer(stages, view, save)
        vegetation.draw(image)
        vegetation.explain(legend)
    if variant_layer:
        variant_layer.draw(image, layout)
        variant_layer.explain(legend)
        if plan_layer and view.radius_m > _CALM_FROM_M:
            labels += variant_layer.short_labels(plan_layer.variants())
        else:
            labels += variant_layer.labels()
    if own_fog:
        draw_fog(image, view)
    draw_furniture(image, view, layout)
    if centre is not None and any(centre):
        draw_cross(image, view, layout, view.centre, palette.STAR, 16)
    if plan_layer:
        plan_layer.draw_line(image, layout)
    if saved_layer:
        saved_layer.draw(image, layout)
        saved_layer.explain(legend)
        labels += saved_layer.labels()
    place_layer.draw(image, layout)
    if not found:
        place_layer.explain(legend, notes)
    if plan_layer:
        plan_layer.draw_pins(image, layout)
        labels += plan_layer.labels()
    if kinds:
        explain_locations(legend, stages)
    left_out = draw_labels(image, layout, labels, view.ink_scale)
    if rings:
        draw_ring_figures(image, view, layout)

    explain_ground(legend, stages, view, style)
    if own_fog:
        legend.note(f"Fog hides all but {own_fog.clear}.")
    if left_out:
        legend.note(f"{names.counted(left_out, 'label')} found no room at this size.")
    if rings:
        legend.note(f"Rings lie {length_text(style.ring_step_m)} apart, around the world's centre.")
    legend.note("Drawn by worldgen, an unofficial tool.")
    return legend.beside(image)
