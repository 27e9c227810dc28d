"""Locations and other things on a map, as markers of our own: a shape for the role, and letters for the name."""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import RANKED_SITES, types_by_name
from worldgen.game.positions import Position
from worldgen.game.tables.locations import LocationType
from worldgen.game.view import View
from worldgen.render.legend import Legend
from worldgen.render.map.labels import LabelLayout, draw_leader, room_near
from worldgen.render.map.markers import Marker, draw_marker, sprite_of
from worldgen.render.marks import Picture, Pixel, Rect

_MAX_LETTERED = 120  # More of one name than this are drawn small and without letters.
_RARE = 20  # So few of a thing that was sought stay large, however crowded the map is.
_MAX_LISTED = 24


_ROLES = {
    "start": Marker(sides=5, rotation=0, radius_px=15.0, fill="#ffffff", ink="#0d131b"),
    "boss": Marker(sides=4, rotation=45, radius_px=16.5, fill="#7d1219", ink="#ffffff"),
    "trader": Marker(sides=0, rotation=0, radius_px=11.5, fill="#f2d27a", ink="#0d131b"),
}
OTHER_FILLS = ("#7fe3ff", "#ffa6e0", "#b8f56a", "#ffb066", "#c9b2ff", "#f4f0e0")
_OTHER_SHAPES = ((4, 0, 13.5), (6, 0, 12.0), (3, 0, 16.0), (3, 180, 16.0), (8, 0, 11.5))  # Sides, rotation, radius.
_LETTERS = {
    "Start temple": "S",
    "Eikthyr": "E",
    "The Elder": "TE",
    "Haldor": "Ha",
    "Hildir": "Hi",
    "The Bog Witch": "W",
}
ORES = {  # They look the same on every map.
    "Copper Deposit": Marker(sides=6, rotation=0, radius_px=13.0, fill="#ff8a3c", ink="#0d131b", letters="Cu"),
    "Tin Deposit": Marker(sides=0, rotation=0, radius_px=11.5, fill="#aab6c2", ink="#0d131b", letters="Sn"),
    "Muddy Scrap Pile": Marker(sides=5, rotation=0, radius_px=14.0, fill="#e0533f", ink="#0d131b", letters="Fe"),
    "Silver Vein": Marker(sides=4, rotation=45, radius_px=16.5, fill="#2f6bff", ink="#ffffff", letters="Ag"),
    "Obsidian Deposit": Marker(sides=4, rotation=0, radius_px=15.0, fill="#9a6bff", ink="#0d131b", letters="Ob"),
}
_SITES = {
    name: Marker(sides=4, rotation=0, radius_px=16.0, fill="#6edc8c", ink="#0d131b", letters=f"#{rank}")
    for rank, name in enumerate(RANKED_SITES, 1)
}


def _initials(name: str, count: int) -> str:
    words = re.findall(r"\w+", name.removeprefix("The "))
    return "".join(word[0] for word in words[:count])


def letters_for(name: str) -> str:
    """Return the letters on the marker of a thing that has none of its own."""
    return _initials(name, 2) if " " in name else name[:2]


def letters_of(location_type: LocationType) -> str:
    name = location_type.display_name
    return _LETTERS.get(name) or _initials(name, 1 if location_type.role else 2)


def _shrunk(marker: Marker) -> Marker:
    return marker._replace(radius_px=marker.radius_px * 0.38, letters="")


class MarkerSpot(NamedTuple):
    """A marker, the place that it stands for, and the room that it takes if it has letters."""

    marker: Marker
    pixel: Pixel
    box: Rect | None


class PlaceLayer:
    """The locations of some types that are in view, and other positions by name."""

    def __init__(
        self,
        known: KnownWorld,
        view: View,
        types: tuple[LocationType, ...],
        most_lettered: int = _MAX_LETTERED,
        others: Mapping[str, Sequence[Position]] | None = None,
    ) -> None:
        if view.size_px > 2048:
            self._scale = view.size_px / 2048
        elif view.size_px < 1200 and view.shows_whole_world:
            self._scale = view.ink_scale * 0.8
        else:
            self._scale = view.ink_scale
        self._points: defaultdict[str, list[Pixel]] = defaultdict(list)
        self._has_candidates = False
        known.stages.location_source(types)  # Placing all at once is quicker.
        for location_type in sorted(types, key=lambda location_type: [*_ROLES, None].index(location_type.role)):
            found = known.locations([location_type])
            for location in itertools.compress(found, view.shows([row.x for row in found], [row.z for row in found])):
                self._points[location_type.display_name].append(view.pixel(location.x, location.z))
                self._has_candidates |= location.candidate
        for name, positions in (others or {}).items():
            self._points[name] += [view.pixel(x, z) for x, z in positions]
        self._heading = "Places" if others else "Locations"
        looks = zip(itertools.cycle(_OTHER_SHAPES), itertools.cycle(OTHER_FILLS))
        crowded = sum(map(len, self._points.values())) > 4 * _MAX_LETTERED
        self._markers: dict[str, Marker] = {}
        for name in self._points:
            first_type = next(iter(types_by_name().get(name, ())), None)
            if first_type and first_type.role:
                self._markers[name] = _ROLES[first_type.role]._replace(letters=letters_of(first_type))
                continue
            marker, count, is_other = (ORES | _SITES).get(name), len(self._points[name]), name in (others or ())
            if not marker:
                (sides, rotation, radius_px), fill = next(looks)
                letters = letters_for(name) if is_other else _initials(name, 2)
                marker = Marker(sides, rotation, radius_px, fill, "#0d131b", letters)
            if count > most_lettered or (crowded and (count > _RARE or not is_other)):
                marker = _shrunk(marker)
            self._markers[name] = marker

    def spots(self) -> list[MarkerSpot]:
        """Return where each marker goes. One with letters steps aside for earlier ones, or else shrinks."""
        spots, taken = [], list[Rect]()
        for name, marker in self._markers.items():
            side_px = (2.0 if marker.rotation == 45 else 2.3) * marker.radius_px * self._scale
            for pixel in self._points[name]:
                box = room_near(pixel, side_px, taken) if marker.letters else None
                taken += [box] if box else []
                spots.append(MarkerSpot(_shrunk(marker) if marker.letters and not box else marker, pixel, box))
        return spots

    def draw(self, picture: Picture, layout: LabelLayout) -> None:
        """Draw the markers, and keep labels off those with letters."""
        spots = self.spots()[::-1]
        for marker, pixel, box in spots:
            if not box:
                draw_marker(picture, marker, self._scale, pixel)
            elif math.dist(pixel, box.middle) > 1:
                draw_leader(picture, pixel, box.middle, self._scale)
        for marker, _, box in spots:
            if box:
                draw_marker(picture, marker, self._scale, box.middle)
                layout.taken.append(box)

    def swatches(self) -> list[tuple[Picture, str]]:
        """Return each marker, large, with its name."""
        return [
            (sprite_of(marker, 30 / marker.radius_px), name.removeprefix("The "))
            for name, marker in self._markers.items()
        ]

    def explain(self, legend: Legend, notes: Sequence[str] = ()) -> None:
        if self._markers:
            self._list_markers(legend)
        for note in notes:
            legend.note(note)

    def _list_markers(self, legend: Legend) -> None:
        legend.heading(self._heading)
        listed = [(sprite, name.split()[0] if name.startswith("Kall") else name) for sprite, name in self.swatches()]
        short = all(len(name) <= 12 for _, name in listed)
        legend.swatches(listed[:_MAX_LISTED], per_row=3 if short else 2)
        if len(listed) > _MAX_LISTED:
            legend.note(f"{len(listed) - _MAX_LISTED} more kinds are not listed. Pick fewer places.")
        if self._has_candidates:
            legend.note("A trader stays at the first camp that is found.")
