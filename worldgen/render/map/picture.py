"""The whole picture: ground, what is drawn on it, and the legend."""

from typing import TYPE_CHECKING

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.base.warning_log import warn
from worldgen.compiled.threads import side_by_side
from worldgen.context.context import Context
from worldgen.game.catalogue import variant_names
from worldgen.game.positions import Position
from worldgen.game.view import View
from worldgen.questions.answer import FogInfo
from worldgen.questions.requests.files import MapRequest
from worldgen.render import palette
from worldgen.render.map.fog import draw_fog, under_fog, view_of_clear
from worldgen.render.map.labels import LabelLayout, draw_labels
from worldgen.render.map.legend_parts import explain_ground, explain_locations, explain_odds, headed_legend
from worldgen.render.map.place_layer import PlaceLayer
from worldgen.render.map.relief import MUTED, Style, draw_relief
from worldgen.render.map.scale_and_compass import draw_cross, draw_ring_figures, draw_scale_and_compass, ring_step_m
from worldgen.render.map.variant_layer import VariantLayer
from worldgen.render.marks import Picture
from worldgen.text.header import fog_info
from worldgen.text.words import round_length

if TYPE_CHECKING:
    from worldgen.exports.plans import Plan

_CALM_FROM_M = 3000  # From this radius on, the names of all variants would hide a route or what was found.


def _view(context: Context, request: MapRequest, fog: FogInfo | None) -> View:
    """Under fog, a map opens on what is clear, and a vegetation map on the start."""
    centre = request.centre
    if fog and centre is None and request.layer == "vegetation":
        centre = round(context.stages.start[0]), round(context.stages.start[1])
    if fog and centre is None and request.radius is None:
        return view_of_clear(fog.square, request.size)
    return View.of(centre, request.radius, request.size, request.layer)


def draw_map(
    context: Context, request: MapRequest, *, title: str | None = None, showing: "Plan | None" = None
) -> Picture:
    """Return a map with its legend. `showing` is a plan such as a route, and frames the map."""
    known, stages, fog, layer, centre = context.known, context.stages, fog_info(context), request.layer, request.centre
    plan_layer = None
    if showing is not None:
        from worldgen.render.map.plan_layer import PlanLayer, shows_through_fog  # Other maps need not load the planner.

        plan_layer = PlanLayer(showing, centre, request.radius, request.size, layer, with_names=request.names)
        if shows_through_fog(plan_layer.plan, known):
            raise InputError("the result to be shown has places under the fog; get it with the same fog as the map")
    view = under_fog(context, plan_layer.view if plan_layer else _view(context, request, fog))
    if fog and not plan_layer and not view.clear_pixels.any():
        raise InputError(f"fog would cover the whole picture: none of {fog.clear} lies in this view")
    shown = set(variant_names(context.table, request.variants))
    for name in sorted(shown - {variant.name for variant, _ in known.assignments}) if shown and not fog else ():
        warn(f"this world has no {name}")
    if not shown and layer not in ("biomes", "height"):
        shown = {variant.name for variant in context.table if layer != "stars" or variant.star_multiplier != 1}
    types, saved_kinds, pin_names, others = request.marked_in(context)
    if context.file and context.file.read_error and not request.places:
        warn("the map has no bosses or traders, since only the save knows where they are")
    saved_layer = None
    if saved_kinds:
        from worldgen.render.map.saved_layer import SavedLayer  # Other maps need not load what reads those.

        saved_layer = SavedLayer(context.require_save(saved_kinds[0]), view, saved_kinds)
    found = plan_layer.findings if plan_layer else None
    positions, notes = dict[str, list[Position]](), list[str]()
    if others or found:
        from worldgen.render.map.found_markers import markers_in_view

        positions, notes = markers_in_view(known, others, view, found)
    pin_layer = None
    if pin_names or context.pins or found:
        from worldgen.render.map.pin_layer import PinLayer

        pin_layer = PinLayer(known, view, pin_names, found, with_names=request.names)
    style = Style(
        by_height=layer == "height",
        muted=MUTED.get(layer, 0.0),
        ring_step_m=ring_step_m(view) if request.rings else 0.0,
        ring_width_px=1.2 * view.ink_scale,
    )
    layers, ground = side_by_side(
        lambda: (
            PlaceLayer(known, view, types, others=positions),  # First, since the heights that it finds serve both.
            VariantLayer(known, view, shown, layer) if shown else None,
        ),
        lambda: draw_relief(stages, view, style),
    )
    place_layer, variant_layer = layers
    layout, labels = LabelLayout(view), []
    legend = headed_legend(stages, view, title, with_seed=request.show_seed or not fog)
    if plan_layer:
        plan_layer.explain(legend)
    if found:
        place_layer.explain(legend, notes)
    if layer == "stars":
        explain_odds(legend, stages, view, context.settings)
    if layer == "vegetation":
        from worldgen.render.map.vegetation_layer import VegetationLayer  # Other maps need not load its kernels.

        vegetation = VegetationLayer(stages, view, context.save)
        vegetation.draw(ground)
        vegetation.explain(legend)
    if variant_layer:
        variant_layer.draw(ground, layout)
        variant_layer.explain(legend)
        if plan_layer and view.radius_m > _CALM_FROM_M:
            labels += variant_layer.short_labels(plan_layer.variants())
        else:
            labels += variant_layer.labels()
    if fog:
        draw_fog(ground, view)
    if saved_layer:
        saved_layer.draw_pieces(ground, layout)
    picture = Picture.of(ground)
    draw_scale_and_compass(picture, view, layout)
    if centre is not None and any(centre):
        draw_cross(picture, view, layout, view.centre, palette.STAR, 16)
    if plan_layer:
        plan_layer.draw_line(picture, layout)
    if saved_layer:
        saved_layer.draw(picture)
        saved_layer.explain(legend)
        labels += saved_layer.labels()
    if pin_layer:
        pin_layer.draw(picture, layout)
        pin_layer.explain(legend)
        labels += pin_layer.labels()
    place_layer.draw(picture, layout)
    if not found:
        place_layer.explain(legend, notes)
    if plan_layer:
        plan_layer.draw_pins(picture, layout)
        labels += plan_layer.labels()
    if types:
        explain_locations(legend, stages)
    left_out = draw_labels(picture, layout, labels, view.ink_scale)
    if request.rings:
        draw_ring_figures(picture, view, layout)

    explain_ground(legend, stages, view, style)
    if fog:
        legend.note(f"Fog hides everything except {fog.clear}.")
    if left_out:
        legend.note(f"{names.counted(left_out, 'label')} did not fit at this size.")
    if request.rings:
        legend.note(f"Rings lie {round_length(style.ring_step_m)} apart, around the world's centre.")
    legend.note("Drawn by worldgen, an unofficial tool.")
    return legend.beside(picture)
