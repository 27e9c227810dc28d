"""What `find`, `route`, `sites` or `hunt` gave, on a map."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from worldgen.base.limits import MAX_MAP_CENTRE_M
from worldgen.context.known_world import KnownWorld
from worldgen.exports.plans import Plan, hunting_waypoints, plan_for_output
from worldgen.game.catalogue import SAVED
from worldgen.game.positions import Position
from worldgen.game.view import WHOLE_WORLD_M, View
from worldgen.planner.find import Findings, Found
from worldgen.planner.legs import PORTAL, SAIL, SWIM, UNKNOWN, WALK
from worldgen.planner.placed_things import AS_SAVED, GIVEN
from worldgen.planner.route import Route
from worldgen.planner.site_records import SiteRanking
from worldgen.questions.hunt import Hunt
from worldgen.render import drawing, palette
from worldgen.render.legend import Legend
from worldgen.render.map.labels import Label, LabelLayout, TextLabel
from worldgen.render.map.markers import Marker, draw_marker, sprite_of
from worldgen.render.marks import Picture, Pixel, Rect
from worldgen.text import words
from worldgen.text.route import leaving_advice, portal_saving, route_parts, route_total, time_to

_COLOURS = {
    WALK: palette.STAR,
    SWIM: palette.UNMET,
    SAIL: (127, 227, 255),
    PORTAL: (214, 140, 255),
    UNKNOWN: (150, 158, 170),
}
PIN = Marker(sides=0, rotation=0, radius_px=15.0, fill="#ffcf4a", ink="#0d131b", letters_px=17)
ORIGIN, _GOAL = PIN._replace(fill="#6edc8c", letters="A"), PIN._replace(letters="B")
_BOAT = PIN._replace(radius_px=12.0, fill="#7fe3ff", letters="⚓", letters_px=19)
_PORTAL = PIN._replace(radius_px=9.0, fill=palette.css(_COLOURS[PORTAL]), letters="")
_FAILED = PIN._replace(radius_px=21.0, fill=palette.css(palette.UNMET), letters="!")
_LAIR = PIN._replace(sides=4, radius_px=18.0, fill="#c9a2ff")
_MAX_LABELLED = 20
_MAX_LISTED = 10
_LEAST_RADIUS_M = 200
_PIECE_PX = 60  # A long line is drawn in pieces, since each stroke takes memory for its whole box.


def _failed_ends(route: Route) -> list[Position]:
    """Return the ends of the part that has no way, unless that is the whole route."""
    ends = route.failed_from, route.failed_to
    return [] if ends == (route.origin, route.goal) or not route.failed_to else [end for end in ends if end]


def _positions(plan: Plan) -> list[Position]:
    if isinstance(plan, Findings):
        return [plan.origin, *((thing.x, thing.z) for thing in plan.found)]
    if isinstance(plan, Route):
        points = (point for leg in plan.legs for point in leg.points)
        return [plan.origin, plan.goal or plan.origin, *_failed_ends(plan), *points]
    if isinstance(plan, Hunt):
        return [plan.origin, *((it.x, it.z) for it in hunting_waypoints(plan))]
    return [(site.x, site.z) for site in plan.sites] or [(0, 0)]


def _framing(plan: Plan) -> tuple[Position, float]:
    """Return the centre and the radius of a view that shows all of it."""
    positions = np.clip(_positions(plan), -MAX_MAP_CENTRE_M, MAX_MAP_CENTRE_M)
    low, high = positions.min(axis=0), positions.max(axis=0)
    radius_m = (high - low).max() * 0.6 + _LEAST_RADIUS_M * (3 if isinstance(plan, SiteRanking) else 1)
    x, z = ((low + high) / 2).round(-1).tolist()
    return ((x, z), math.ceil(radius_m)) if radius_m < 0.8 * WHOLE_WORLD_M else ((0, 0), WHOLE_WORLD_M)


def _is_always_known(thing: Found) -> bool:
    return thing.kind == SAVED or thing.certainty == GIVEN


def shows_through_fog(plan: Plan, known: KnownWorld) -> bool:
    """Return whether a plan tells of anything hidden, as one may that was made without the fog."""
    if isinstance(plan, Route):
        points = [point for leg in plan.legs if leg.mode not in (UNKNOWN, PORTAL) for point in leg.points]
        points += [(stop.x, stop.z) for stop in plan.stops if stop.certainty not in (None, AS_SAVED, GIVEN)]
        points += [plan.goal] if plan.goal and plan.destination and not _is_always_known(plan.destination) else []
    elif isinstance(plan, Findings):
        points = [(thing.x, thing.z) for thing in plan.found if not _is_always_known(thing)]
    elif isinstance(plan, Hunt):
        points = _positions(plan)[1:]
    else:
        points = [(site.x, site.z) for site in plan.sites]
    return not known.is_clear(*np.reshape(points, (-1, 2)).T).all()


def _pieces(view: View, points: tuple[Position, ...], piece_px: float = _PIECE_PX) -> Iterator[Pixel]:
    corners = [view.pixel(*point) for point in points]
    yield corners[0]
    for here, there in itertools.pairwise(corners):
        steps = math.ceil(math.dist(here, there) / piece_px)
        yield from ((x, y) for x, y in np.linspace(here, there, steps + 1)[1:].tolist())


def draw_route(picture: Picture, view: View, route: Route, scale: float) -> list[Rect]:
    """Draw what is in view of a route's line, and return the boxes that it covers."""
    strokes = []
    for leg in route.legs:
        if leg.mode == PORTAL:
            dots = [
                pixel
                for pixel in _pieces(view, leg.points, 13 * scale)
                if 0 <= min(pixel) <= max(pixel) < picture.width
            ]
            for pixel, (radius_px, colour) in itertools.product(
                dots, ((3.8, palette.BACKGROUND), (2.5, _COLOURS[PORTAL]))
            ):
                drawing.dot(picture, pixel, radius_px * scale, colour)
            continue
        for pair in itertools.pairwise(_pieces(view, leg.points)):
            if -_PIECE_PX < min(pair[0]) <= max(pair[0]) < picture.width + _PIECE_PX:
                strokes.append((pair, leg.mode))
    for width_px, edge in ((8.0, palette.BACKGROUND), (4.4, None)):
        for pair, mode in sorted(strokes, key=lambda stroke: stroke[1] == SWIM):
            drawing.line(picture, pair, width_px * scale, edge or _COLOURS[mode])
            drawing.dot(picture, pair[1], width_px * scale / 2, edge or _COLOURS[mode])
    return [Rect(*np.min(pair, axis=0) - 4, *np.max(pair, axis=0) + 4) for pair, _ in strokes]


def numbered(marker: Marker, rank: int) -> Marker:
    return marker._replace(letters=str(rank), letters_px=19 if rank < 10 else 14)


def _pins(plan: Plan) -> Iterator[tuple[Position, Marker]]:
    if isinstance(plan, SiteRanking):
        for rank, site in reversed(list(enumerate(plan.sites, 1))):
            yield (site.x, site.z), numbered(PIN, rank)
    elif isinstance(plan, Hunt):
        for marker, points in ((_LAIR, [it.go_to for it in plan.lairs]), (PIN, [it.go_to for it in plan.places])):
            yield from ((point, numbered(marker, rank)) for rank, point in reversed(list(enumerate(points, 1))))
        yield plan.origin, ORIGIN
    elif isinstance(plan, Route):
        yield from ((end, _BOAT) for leg in plan.legs if leg.mode == SAIL for end in (leg.points[0], leg.points[-1]))
        yield from ((end, _FAILED) for end in _failed_ends(plan))
        yield from ((end, _PORTAL) for leg in plan.legs if leg.mode == PORTAL for end in leg.points)
        yield from (((stop.x, stop.z), numbered(PIN, rank)) for rank, stop in enumerate(plan.stops, 1))
        yield from ((end, pin) for end, pin in ((plan.goal, _GOAL), (plan.origin, ORIGIN)) if end)
    else:
        yield plan.origin, ORIGIN


class PlanLayer:
    """The line of a route, the numbers of sites, or the distances of what was found."""

    def __init__(
        self,
        plan: Plan,
        centre: Position | None,
        radius_m: float | None,
        size_px: int | None,
        layer: str,
        *,
        with_names: bool,
    ) -> None:
        """Without a centre, the view is one that shows all of it."""
        self.plan = plan = plan_for_output(plan, names=with_names)
        self.findings = plan if isinstance(plan, Findings) else None
        if centre is None:
            centre, framed_m = _framing(plan)
            radius_m = framed_m if radius_m is None else radius_m
        self.view = View.of(centre, radius_m, size_px, layer)
        self._scale = self.view.ink_scale * 1.15

    def draw_line(self, picture: Picture, layout: LabelLayout) -> None:
        """Draw what lies under all markers, and keep labels off it."""
        if isinstance(self.plan, Route):
            layout.taken += draw_route(picture, self.view, self.plan, self._scale)

    def draw_pins(self, picture: Picture, layout: LabelLayout) -> None:
        """Draw what lies above all markers."""
        for position, marker in _pins(self.plan):
            if self.view.shows(*position):
                pixel, side_px = self.view.pixel(*position), 2.2 * marker.radius_px * self._scale
                draw_marker(picture, marker, self._scale, pixel)
                layout.taken.append(Rect.around(pixel, side_px, side_px))

    def labels(self) -> list[tuple[Pixel, Label]]:
        """Return the distance of each of a few things that were found."""
        found = self.findings.found if self.findings and len(self.findings.found) <= _MAX_LABELLED else ()
        shown = [thing for thing in found if self.view.shows(thing.x, thing.z) and not thing.icon]
        # A label's line ends at the marker's rim, and not on its letters.
        texts = [(self.view.pixel(thing.x, thing.z), f"{thing.distance_m:,.0f} m") for thing in shown]
        return [((x, y - 13 * self.view.ink_scale), TextLabel(text, self.view.ink_scale)) for (x, y), text in texts]

    def variants(self) -> set[str]:
        """Return the names of the variants that the plan is about."""
        if isinstance(self.plan, Route):
            return set(self.plan.variants)
        if isinstance(self.plan, Hunt):
            return {name for place in self.plan.places for name in place.variants + place.landing_variants}
        places = self.plan.found if isinstance(self.plan, Findings) else self.plan.sites
        return {name for place in places for name in place.variants}

    def explain(self, legend: Legend) -> None:
        plan = self.plan
        if isinstance(plan, Findings):
            legend.counted(sprite_of(ORIGIN, 2), "Distances are from", f"{plan.origin[0]:.0f} {plan.origin[1]:.0f}")
        elif isinstance(plan, Route):
            _explain_route(legend, plan)
        elif isinstance(plan, Hunt):
            _explain_hunt(legend, plan)
        else:
            legend.heading("Sites for a base", "score")
            for rank, site in enumerate(plan.sites[:_MAX_LISTED], 1):
                pin = sprite_of(numbered(PIN, rank), 2)
                legend.counted(pin, f"{site.x:.0f} {site.z:.0f}, {site.biome}", f"{site.score:.0f}")
            legend.note(f"There is no site: {plan.reason}." if plan.reason else "Scores are estimates, from 0 to 100.")


def _explain_hunt(legend: Legend, hunt: Hunt) -> None:
    legend.counted(sprite_of(ORIGIN, 2), "Distances are from", words.position(hunt.origin))
    if hunt.places:
        legend.heading(f"{hunt.stars}-star {hunt.creature}" if hunt.stars else hunt.creature, "an hour")
    for rank, place in enumerate(hunt.places[:_MAX_LISTED], 1):
        when = "" if place.time_of_day == "any" else f" by {place.time_of_day}"
        where = f"{words.metres(place.distance_m)}, {words.reach(place)}"
        legend.counted(sprite_of(numbered(PIN, rank), 2), where, f"{place.per_hour:g}{when}")
    if hunt.lairs:
        legend.heading("The nearest lairs", "")
    for rank, lair in enumerate(hunt.lairs[:_MAX_LISTED], 1):
        legend.counted(sprite_of(numbered(_LAIR, rank), 2), lair.name, words.metres(lair.distance_m))
    if hunt.places:
        legend.note("Rates are estimates, if you stand there and kill them all.")
    elif not hunt.lairs:
        legend.note(f"No known place gives a {hunt.creature} like that.")


def _explain_route(legend: Legend, route: Route) -> None:
    legend.heading("Route from A to B", route_total(route) if route.legs else "")
    parts = list(route_parts(route))
    if len(parts) <= _MAX_LISTED and not route.stops:
        for part in parts:
            legend.counted(_COLOURS[part.mode], part.how, ", ".join(filter(None, [part.length, part.time])))
    else:
        for how, mode in {part.how: part.mode for part in parts}.items():
            legend.counted(_COLOURS[mode], how, "")
    for rank, stop in enumerate(route.stops, 1):
        legend.counted(
            sprite_of(numbered(PIN, rank), 2),
            stop.name if stop.certainty else words.position((stop.x, stop.z)),
            time_to(stop),
        )
    if route.destination:
        legend.counted(sprite_of(_GOAL, 2), route.destination.name, route.destination.certainty)
    if swims_m := [leg.length_m for leg in route.legs if leg.mode == SWIM]:
        legend.counted(_COLOURS[SWIM], "Widest swim", f"{math.ceil(max(swims_m))} m")
    for sentence in filter(None, [portal_saving(route), leaving_advice(route)]):
        legend.note(sentence)
    for warning in route.warnings[:_MAX_LISTED]:
        legend.note(f"{warning}.")
    ends = " between the red markers" * bool(_failed_ends(route))
    legend.note(f"There is no way{ends}: {route.reason}." if route.reason else "Times are rough estimates.")
