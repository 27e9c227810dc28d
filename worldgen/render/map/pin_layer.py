"""Players' pins on a map."""

import itertools
from collections import Counter
from collections.abc import Sequence

from worldgen.base.names import printable
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import PIN, ResolvedName
from worldgen.game.pins import UNNAMED
from worldgen.game.player_names import PINS
from worldgen.game.view import View
from worldgen.planner.find import Findings, Found
from worldgen.planner.placed_things import PlacedThing
from worldgen.planner.player_things import PlayerThings, placed_pin
from worldgen.render.legend import Legend
from worldgen.render.map.labels import Label, LabelLayout, TextLabel
from worldgen.render.map.markers import Marker, draw_marker, sprite_of
from worldgen.render.marks import Picture, Pixel, Rect

_MAX_LABELS, _MAX_LETTERS = 150, 24
CROSSED_OUT = "crossed out"
PIN_SIGNS = {  # By icon.
    "fire": "♨",
    "house": "⌂",
    "hammer": "⚒",
    "dot": "•",
    "portal": "◎",
    "boss": "☠",
    "death": "†",
    "bed": "☾",
    "quest": "?",
    "memorial": "✦",
    CROSSED_OUT: "✕",
}
PIN_MARKER = Marker(sides=0, rotation=0, radius_px=9.5, fill="#fff3a8", ink="#0d131b", letters_px=15)


def _look(pin: PlacedThing | Found) -> str:
    return CROSSED_OUT if pin.crossed_out else str(pin.icon)


class PinLayer:
    """The pins of some names, those that were found, and those that the user gave, as far as they are in view."""

    def __init__(
        self, known: KnownWorld, view: View, names: Sequence[ResolvedName], found: Findings | None, *, with_names: bool
    ) -> None:
        pins: list[PlacedThing | Found] = [pin for name in names for pin in PlayerThings(known).pins(name)]
        pins += [it for it in found.found if it.kind == PIN] if found else map(placed_pin, known.given_pins)
        pins = list({(pin.x, pin.z, pin.name): pin for pin in pins}.values())
        self._pins = list(itertools.compress(pins, view.shows([it.x for it in pins], [it.z for it in pins])))
        self._named = [pin for pin in self._pins if pin.name != UNNAMED and (with_names or not pin.names)]
        self._view, self._scale = view, view.ink_scale * 1.15
        self._were_asked_for = (PIN, PINS) in names

    def draw(self, picture: Picture, layout: LabelLayout) -> None:
        side_px = 2 * PIN_MARKER.radius_px * self._scale
        for pin in self._pins:
            pixel = self._view.pixel(pin.x, pin.z)
            draw_marker(picture, PIN_MARKER._replace(letters=PIN_SIGNS[_look(pin)]), self._scale, pixel)
            layout.taken += [Rect.around(pixel, side_px, side_px)] * (len(self._pins) <= _MAX_LABELS)

    def labels(self) -> list[tuple[Pixel, Label]]:
        named = self._named if len(self._named) <= _MAX_LABELS else []
        texts = (printable(pin.name[:_MAX_LETTERS]) + "…" * (len(pin.name) > _MAX_LETTERS) for pin in named)
        labels = (TextLabel(text, self._view.ink_scale) for text in texts)
        return [(self._view.pixel(pin.x, pin.z), label) for pin, label in zip(named, labels, strict=True)]

    def explain(self, legend: Legend) -> None:
        if not (self._pins or self._were_asked_for):
            return
        legend.heading("Pins", "in view")
        counts = Counter(map(_look, self._pins)).items()
        signs = [(PIN_MARKER._replace(letters=PIN_SIGNS[look]), f"{look.capitalize()}: {n:,}") for look, n in counts]
        legend.swatches([(sprite_of(marker, 3), text) for marker, text in signs], per_row=2)
        if not self._pins:
            legend.note("No pin is in view.")
        if len(self._named) > _MAX_LABELS:
            legend.note("There are too many to name. Draw a smaller part.")
