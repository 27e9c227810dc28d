"""Finding room for labels, so that none covers another and few cover a sector."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.view import View
from worldgen.render import drawing, palette
from worldgen.render.fonts import font
from worldgen.render.marks import Picture, Pixel, Rect

_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_GAPS_PX = np.array([7, 13, 20, 28, 38, 50, 64, 80, 100, 125, 155, 190])
_CELLS = 512  # Along a side of the coarse picture of what should stay uncovered.


class Label(Protocol):
    """Something that can be drawn in a box of its size."""

    width: int
    height: int

    def draw(self, picture: Picture, box: Rect) -> None: ...


class TextLabel:
    """A label of a few words on a dark plate."""

    def __init__(self, text: str, scale: float) -> None:
        self._text, self._face = text, font(17 * scale, bold=True)
        self.width, self.height = round(self._face.width_px(text) + 16 * scale), round(28 * scale)

    def draw(self, picture: Picture, box: Rect) -> None:
        drawing.plate(picture, box, self.height / 4, palette.BACKGROUND, 0.9)
        drawing.write(picture, box.middle, self._text, self._face, anchor="mm")


class LabelLayout:
    """What already stands on a map."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._cell_px = math.ceil(view.size_px / _CELLS)
        self._covered = np.zeros((view.size_px // self._cell_px + 1,) * 2, np.float32)
        self.taken: list[Rect] = []

    def avoid(self, corner: tuple[int, int], mask: Array) -> None:
        """Mark pixels that labels should leave uncovered if they can."""
        rows, columns = np.nonzero(mask[:: self._cell_px, :: self._cell_px])
        last = len(self._covered) - 1
        rows, columns = rows + corner[1] // self._cell_px, columns + corner[0] // self._cell_px
        self._covered[rows.clip(0, last), columns.clip(0, last)] = 1

    def is_free(self, box: Rect) -> bool:
        """Return whether a box lies in the picture and clear of all that is taken."""
        return bool(self._free(np.array([box]), np.array(self.taken).reshape(-1, 4))[0])

    def _free(self, boxes: Array, taken: Array) -> Array:
        inside = (boxes.min(axis=1) >= 2) & (boxes.max(axis=1) <= self._view.size_px - 2)
        return inside & ~_overlaps(boxes, taken, 2).any(axis=1)

    def place(self, wanted: Sequence[tuple[Pixel, Label]]) -> list[Rect | None]:
        """Return a box near each anchor, or None where there is no room. The most crowded choose first."""
        scale = self._view.ink_scale
        anchors = np.array([anchor for anchor, _ in wanted]).reshape(-1, 2)
        self.taken += [Rect.around(anchor, 4 * scale, 4 * scale) for anchor, _ in wanted]
        sums = np.pad(self._covered.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        crowding = (np.linalg.norm(anchors[:, None] - anchors, axis=2) < 110 * scale).sum(axis=1)
        placed: list[Rect | None] = [None] * len(wanted)
        taken, leaders, labels = np.array(self.taken).reshape(-1, 4), np.empty((0, 4)), np.empty((0, 4))
        for position in np.argsort(-crowding, kind="stable"):
            anchor, label = wanted[position]
            boxes = _candidates(anchor, label, scale)
            around = np.array([[*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)]])
            boxes = boxes[self._free(boxes, taken[_overlaps(around, taken, 2)[0]])]
            if not len(boxes):
                continue
            ends = np.clip(anchor, boxes[:, :2], boxes[:, 2:])
            lines = np.hstack([np.broadcast_to(anchor, ends.shape), ends])
            crossings = _crosses(lines, labels[_overlaps(around, labels, 0)[0]]).sum(axis=1)
            crossings += _crosses(leaders[_overlaps(around, _bounds(leaders), 0)[0]], boxes).sum(axis=0)
            left, top, right, bottom = (boxes // self._cell_px).astype(int).T
            covered = sums[bottom + 1, right + 1] - sums[top, right + 1] - sums[bottom + 1, left] + sums[top, left]
            share_covered = covered * self._cell_px**2 / (label.width * label.height)
            cost = np.linalg.norm(ends - anchor, axis=1) / scale + 160 * share_covered + 150 * crossings
            best = int(np.argmin(cost))
            left, top, right, bottom = boxes[best].tolist()
            placed[position] = box = Rect(left, top, right, bottom)
            self.taken.append(box)
            taken, labels = np.vstack([taken, boxes[best]]), np.vstack([labels, boxes[best]])
            leaders = np.vstack([leaders, lines[best]])
        return placed


def _candidates(anchor: Pixel, label: Label, scale: float) -> Array:
    gaps, angles = (grid.ravel() for grid in np.meshgrid(_GAPS_PX * scale, _ANGLES))
    size = np.array([label.width, label.height])
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    corners = np.rint(anchor + directions * gaps[:, None] + (np.clip(directions * 1.5, -1, 1) - 1) * size / 2)
    return np.hstack([corners, corners + size])


def _overlaps(boxes: Array, others: Array, margin_px: float) -> Array:
    left, top, right, bottom = boxes.T[:, :, None]
    near_x = (left < others[:, 2] + margin_px) & (others[:, 0] < right + margin_px)
    return near_x & (top < others[:, 3] + margin_px) & (others[:, 1] < bottom + margin_px)


def _bounds(lines: Array) -> Array:
    return np.hstack([np.minimum(lines[:, :2], lines[:, 2:]), np.maximum(lines[:, :2], lines[:, 2:])])


def _crosses(lines: Array, boxes: Array) -> Array:
    """Return which line passes through which box."""
    x, y, to_x, to_y = lines.T[:, :, None]
    middle, half = (boxes[:, :2] + boxes[:, 2:]) / 2, (boxes[:, 2:] - boxes[:, :2]) / 2
    aside = abs((middle[:, 0] - x) * (to_y - y) - (middle[:, 1] - y) * (to_x - x))
    return _overlaps(_bounds(lines), boxes, 0) & (aside <= half[:, 0] * abs(to_y - y) + half[:, 1] * abs(to_x - x))


def room_near(pixel: Pixel, side_px: float, others: Sequence[Rect]) -> Rect | None:
    """Return the square nearest to a point that is clear of some others, if there is one within three sides."""
    steps = side_px * np.array([0.3, 0.6, 0.9, 1.2, 1.6, 2, 2.5, 3])[:, None] * np.exp(1j * _ANGLES)
    middles = complex(*pixel) + np.r_[0, steps.ravel()]
    boxes = np.column_stack([middles.real, middles.imag] * 2) + np.array([-1, -1, 1, 1]) * side_px / 2
    near = np.array(list(filter(Rect.around(pixel, 7 * side_px, 7 * side_px).overlaps, others))).reshape(-1, 4)
    free = np.flatnonzero(~_overlaps(boxes, near, 0).any(axis=1))
    return Rect(*boxes[free[0]].tolist()) if len(free) else None


def draw_leader(picture: Picture, anchor: Pixel, end: Pixel, scale: float) -> None:
    """Draw a dot on a place, and a line from there to what stands for it."""
    for width_px, colour in ((2.6, palette.BACKGROUND), (1.1, palette.TEXT)):
        drawing.line(picture, [anchor, end], width_px * scale, colour)
        drawing.dot(picture, anchor, (1.1 + width_px * 0.65) * scale, colour)


def draw_labels(picture: Picture, layout: LabelLayout, wanted: Sequence[tuple[Pixel, Label]], scale: float) -> int:
    """Draw each label near its anchor, joined to it by a line. Return for how many there was no room."""
    markers = list(layout.taken)
    placed = [(*pair, box) for pair, box in zip(wanted, layout.place(wanted), strict=True) if box]
    for anchor, _, box in placed:
        end, over = box.nearest(anchor), next((rect for rect in markers if rect.nearest(anchor) == anchor), None)
        draw_leader(picture, over.nearest(end) if over else anchor, end, scale)  # Never across a marker's letters.
    for _, label, box in placed:
        label.draw(picture, box)
    return len(wanted) - len(placed)
