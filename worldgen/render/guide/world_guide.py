"""One world's guide: its trips on a map, and a close-up of the nearest of each variant with the way there."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from worldgen.compiled.threads import one_each, thread_count
from worldgen.game.positions import Position
from worldgen.game.travel import DEFAULT_DEPTH_M, DEFAULT_SHIP, DEFAULT_SWIM_M, SHIPS
from worldgen.game.view import View
from worldgen.planner.find import place_finder
from worldgen.planner.legs import SAIL
from worldgen.planner.route import Itinerary, Route, plan_route
from worldgen.planner.transport import Transport
from worldgen.planner.ways import Means, WayFinder
from worldgen.questions.answer import Answer
from worldgen.questions.requests.world import VariantsRequest
from worldgen.questions.variant_table import VariantRule
from worldgen.questions.variants import Area, Placements, Trip, entries_of_sector
from worldgen.render import drawing, palette
from worldgen.render.fonts import font
from worldgen.render.guide import cards
from worldgen.render.guide.cards import CARD_PX, PAD_PX, write_wrapped
from worldgen.render.map.fog import draw_fog, under_fog
from worldgen.render.map.labels import LabelLayout
from worldgen.render.map.markers import Marker, draw_marker
from worldgen.render.map.plan_layer import ORIGIN, PIN, draw_route, numbered
from worldgen.render.map.relief import MUTED, Style, draw_relief
from worldgen.render.map.scale_and_compass import draw_scale_bar
from worldgen.render.map.variant_layer import VariantLayer
from worldgen.render.marks import Picture, Rect
from worldgen.render.variant_badges import VariantBadge, badges_of
from worldgen.text import guide, words
from worldgen.text.variants import way_text

_MEANS = Means(SHIPS[DEFAULT_SHIP], DEFAULT_DEPTH_M, DEFAULT_SWIM_M, ())
_OVERVIEW_PX, _CLOSE_UP_PX = 1060, CARD_PX[1]
_MARGIN, _LEAST_RADIUS_M = 1.2, 260.0
_GOAL = PIN._replace(radius_px=8.0)


class _Map(NamedTuple):
    """What one map shows."""

    points: Sequence[Position]  # All are in view.
    size_px: int
    variants: set[str]
    routes: Sequence[Route]
    pins: Sequence[tuple[Position, Marker]]


def _time_text(way: Route) -> str:
    if not way.reachable:
        return f"No way by {way.ship}"
    if way.time_s is None:
        return "Through fog"
    how = f"by {way.ship}" if any(leg.mode == SAIL for leg in way.legs) else "without a boat"
    return f"{words.capitalised(words.minutes(way.time_s))} {how}"


class _Guide:
    def __init__(self, answer: Answer[VariantsRequest, Placements]) -> None:
        self._context, self._result, self._is_fogged = answer.context, answer.result, bool(answer.header.fog)
        self._areas = {area.sector: area for area in answer.result.areas}
        known = answer.context.known
        planner = place_finder(known), WayFinder(known, _MEANS), Transport(complex(*answer.result.origin))
        self._route_to = functools.cache(lambda x, z: plan_route(*planner, Itinerary([complex(x, z)])))

    def _draw(self, shown: _Map) -> Picture:
        (west, east), (south, north) = ((min(axis), max(axis)) for axis in zip(*shown.points, strict=True))
        radius_m = max(max(east - west, north - south) / 2 * _MARGIN, _LEAST_RADIUS_M)
        view = under_fog(self._context, View(((west + east) / 2, (south + north) / 2), radius_m, shown.size_px))
        ground, layout = draw_relief(self._context.stages, view, Style(muted=MUTED["variants"])), LabelLayout(view)
        VariantLayer(self._context.known, view, shown.variants).draw(ground, layout, may_hatch=False)
        if self._is_fogged:
            draw_fog(ground, view)
        picture = Picture.of(ground)
        for way in shown.routes:
            draw_route(picture, view, way, 0.9)
        for point, marker in (pin for pin in shown.pins if view.shows(*pin[0])):
            draw_marker(picture, marker, 1.2, view.pixel(*point))
        draw_scale_bar(picture, view, layout)
        return picture

    def _write_trip(self, picture: Picture, box: Rect, rank: int, trip: Trip) -> None:
        area = self._areas[trip.sector]
        draw_marker(picture, numbered(PIN, rank), 1.5, (box.left + 26, box.top + 24))
        box, way = box._replace(left=box.left + 72), f"{trip.way}. {_time_text(self._route_to(area.x, area.z))}."
        y = write_wrapped(picture, box._replace(bottom=box.top + 48), trip.title, font(32, bold=True))
        y = write_wrapped(picture, box._replace(top=y), way, font(22), palette.STAR)
        y = write_wrapped(picture, box._replace(top=y + 4, bottom=box.bottom - 30), " ".join(trip.reasons), font(22))
        write_wrapped(picture, box._replace(top=y), trip.beware or "", font(20), palette.UNMET)

    def overview(self) -> Picture:
        """Return the trips, on a map and in words."""
        result, width_px = self._result, cards.sheet_width_px(cards.COLUMNS)
        areas = [self._areas[trip.sector] for trip in result.trips]
        routes = [self._route_to(area.x, area.z) for area in areas]
        pins = [*(((it.x, it.z), numbered(PIN, rank)) for rank, it in enumerate(areas, 1)), (result.origin, ORIGIN)]
        points = [*(point for point, _ in pins), *(point for way in routes for leg in way.legs for point in leg.points)]
        picture = Picture(width_px, _OVERVIEW_PX, palette.PANEL)
        drawing.inset(picture, self._draw(_Map(points, _OVERVIEW_PX, set(result.nearest), routes, pins)), (0, 0))
        left, top, row_px = _OVERVIEW_PX + 2 * PAD_PX, 80, (_OVERVIEW_PX - 80) / max(len(areas), 4)
        drawing.write(picture, (left, 44), "WORTH A TRIP", font(26, bold=True), palette.QUIET_TEXT)
        for rank, trip in enumerate(result.trips, 1):
            box = Rect(left, top + (rank - 1) * row_px, width_px - 2 * PAD_PX, top + rank * row_px - 4)
            self._write_trip(picture, box, rank, trip)
        return picture

    def _close_up(self, name: str, area: Area) -> Picture:
        west, south, east, north = self._context.known.cells_of_sector(area.sector).box
        pins = [((area.x, area.z), _GOAL), (self._result.origin, ORIGIN)]
        return self._draw(
            _Map([(west, south), (east, north)], _CLOSE_UP_PX, {name}, [self._route_to(area.x, area.z)], pins)
        )

    def card(self, rule: VariantRule, badge: VariantBadge) -> Picture:
        card, left = Picture(*CARD_PX, palette.PANEL), _CLOSE_UP_PX + PAD_PX * 0.8
        box = Rect(left, 56, CARD_PX[0] - PAD_PX * 0.8, CARD_PX[1] - 6)
        cards.write_name(card, left, badge, 21, with_stars=bool(rule.starred))
        if rule.name not in self._result.nearest:
            drawing.fill(card, (0, 0, _CLOSE_UP_PX, _CLOSE_UP_PX), palette.FOG)
            absent = "None is explored" if self._is_fogged else "Not in this world"
            drawing.write(card, (_CLOSE_UP_PX / 2,) * 2, absent, font(22), palette.QUIET_TEXT, "mm")
            write_wrapped(
                card, box, cards.offer_text(rule, font(18), box.right - box.left, 6), font(18), palette.QUIET_TEXT
            )
            return card
        area = self._areas[self._result.nearest[rule.name]]
        entries = entries_of_sector(self._context.known, area.sector, area.locations or ())
        entry = next(it for it in entries if it.name == rule.name)
        drawing.inset(card, self._close_up(rule.name, area), (0, 0))
        land = "" if area.land_ha is None else f" · {area.land_ha:.1f} ha of land"
        way = f"{way_text(structs.replace(area, reach=None))} · {words.position((area.x, area.z))}"
        y = write_wrapped(card, box, way, font(17), palette.STAR)
        y = write_wrapped(
            card, box._replace(top=y), _time_text(self._route_to(area.x, area.z)) + land, font(16), palette.QUIET_TEXT
        )
        face = font(18, bold=True)
        offer = cards.offer_text(entry, face, box.right - box.left, 2)
        y = write_wrapped(card, box._replace(top=y + 6, bottom=y + 82), offer, face, badge.colour)
        y = write_wrapped(
            card, box._replace(top=y, bottom=y + 46), guide.danger_text(area.uses), font(16), palette.UNMET
        )
        cards.draw_bars(card, box._replace(top=y + 8), cards.bars_of(entry), badge.colour)
        return card


def world_guide(answer: Answer[VariantsRequest, Placements], *, show_seed: bool = False) -> Picture:
    """Return the picture of what `variants` gave. Under fog, the seed is left out unless it is to be shown."""
    context, result, drawn = answer.context, answer.result, _Guide(answer)
    badges, has_seed = badges_of(context.table), show_seed or not answer.header.fog
    lead = drawn.overview() if result.trips else None
    distances_m = {
        name: next(it.distance_m for it in result.areas if it.sector == n) for name, n in result.nearest.items()
    }
    rules = sorted(result.variants, key=lambda rule: distances_m.get(rule.name, math.inf))
    drawn_cards = list(one_each(lambda rule: drawn.card(rule, badges[rule.name]), rules, thread_count()))
    name = context.name or (context.seed.text if has_seed else "this world")
    subtitle = (
        f'Seed "{context.seed.text}". ' * has_seed + f"From {words.origin(answer.request.origin, result.origin)}. "
    )
    subtitle += (
        "The nearest of each variant, and what it offers against the plain biome."
        if rules
        else "No variant is explored yet."
    )
    notes = f"Areas are exact, and routes are estimates: yellow on foot, blue by boat. {result.method}"
    return cards.sheet(f"A field guide to {name}", subtitle, drawn_cards, notes, lead)
