"""The variants on a map: their sectors, their labels and their part of the legend."""

import itertools
import math
from collections import Counter
from collections.abc import Collection

from PIL import Image

from worldgen.context.known_world import KnownWorld
from worldgen.game.view import View
from worldgen.render.drawing import Pixel
from worldgen.render.legend import Legend
from worldgen.render.map.labels import Label, LabelLayout
from worldgen.render.map.outlines import draw_shapes, shapes_in_view
from worldgen.render.palette import multiplier_colour
from worldgen.render.variant_badges import TagNumbers, TagStack, VariantBadge, tags_of

# Labels spell names out while they take no more than this share of the map.
_MAX_LABEL_SHARE = 0.1
_MAX_NAMED = 30  # More names than this would hide the land.
_MAX_IN_LABEL = 12  # Only a changed table can stack more on one sector.


class VariantLayer:
    """Some of a world's variants, as far as they are in view."""

    def __init__(self, known: KnownWorld, view: View, names: set[str], layer: str = "variants") -> None:
        self._view, self._is_fogged, stages = view, not known.is_whole, known.stages
        self._tags = {name: tag for name, tag in tags_of(stages.table).items() if name in names}
        if layer == "stars":
            self._tags = {
                n: tag._replace(colour=multiplier_colour(tag.star_multiplier)) for n, tag in self._tags.items()
            }
        self._all_named = len(self._tags) < len(stages.table)
        self._hatched = self._all_named and view.metres_per_px > 2  # A few sectors must be found among all the land.
        self._by_sector: dict[int, list[VariantBadge]] = {}
        for variant, number in known.assignments:
            if variant.name in names:
                self._by_sector.setdefault(number, []).append(self._tags[variant.name])
        self._shapes = shapes_in_view(stages.sector_grid, self._by_sector, view)
        self._roomy = len(self._shapes) < 20
        self._is_crowded = len(self._shapes) > _MAX_NAMED

    def draw(self, image: Image.Image, layout: LabelLayout) -> None:
        """Outline the sectors."""
        coloured = [(shape, [tag.colour for tag in self._by_sector[number]]) for number, shape in self._shapes.items()]
        draw_shapes(image, self._view, coloured, hatched=self._hatched)
        if self._view.metres_per_px > 2:  # Zoomed in, sectors are far larger than labels, which can then lie on them.
            for shape in self._shapes.values():
                layout.avoid(shape.corner, shape.clear)

    def labels(self) -> list[tuple[Pixel, Label]]:
        """Return the labels of each sector, with their anchor."""
        if self._is_crowded:
            return self._calm_labels()
        scale = self._view.ink_scale * (1.3 if self._roomy else 1.12)
        labels: list[tuple[Pixel, Label]] = []
        for with_names in (True, False):
            labels = [
                (
                    shape.anchor,
                    TagStack(
                        sorted(self._by_sector[number])[:_MAX_IN_LABEL],
                        scale,
                        with_names=with_names,
                        in_full=self._roomy,
                    ),
                )
                for number, shape in self._shapes.items()
            ]
            if sum(label.width * label.height for _, label in labels) <= _MAX_LABEL_SHARE * self._view.size_px**2:
                break
        return labels

    def _calm_labels(self) -> list[tuple[Pixel, Label]]:
        """Name the sector of each variant that raises stars that is nearest to the middle. Others get only numbers."""
        scale, middle = self._view.ink_scale, (self._view.size_px / 2,) * 2
        labels, named = list[tuple[Pixel, Label]](), set[VariantBadge]()
        for number, shape in sorted(self._shapes.items(), key=lambda pair: math.dist(pair[1].anchor, middle)):
            tags = sorted(self._by_sector[number])[:_MAX_IN_LABEL]
            first = [tag for tag in tags if tag.star_multiplier > 1 and tag not in named]
            named.update(first)
            if first:
                labels.append((shape.anchor, TagStack(first, scale * 1.12, with_names=True, in_full=False)))
            if others := [tag for tag in tags if tag not in first]:
                labels.append((shape.anchor, TagNumbers(others, scale)))
        return labels

    def short_labels(self, spelled_out: Collection[str]) -> list[tuple[Pixel, Label]]:
        """Return labels that are only numbers, except that a sector with some variants is named after those."""
        labels: list[tuple[Pixel, Label]] = []
        for number, shape in self._shapes.items():
            tags = sorted(self._by_sector[number])[:_MAX_IN_LABEL]
            named = [tag for tag in self._by_sector[number] if tag.name in spelled_out][:_MAX_IN_LABEL]
            scale = self._view.ink_scale
            label = TagStack(named, scale * 1.25, with_names=True, in_full=True) if named else TagNumbers(tags, scale)
            labels.append((shape.anchor, label))
        return labels

    def tags_in_view(self) -> set[VariantBadge]:
        """Return the variants that are drawn."""
        return {tag for number in self._shapes for tag in self._by_sector[number]}

    def explain(self, legend: Legend) -> None:
        """List the variants. A zoomed map lists only those in view, unless the user named them and no fog lies."""
        in_world = Counter(tag for tags in self._by_sector.values() for tag in tags)
        in_view = Counter(tag for number in self._shapes for tag in self._by_sector[number])
        fog = self._is_fogged
        whole = self._view.shows_whole_world and not fog
        listed = [tag for tag in self._tags.values() if whole or (self._all_named and not fog) or in_view[tag]]
        for group, tags in itertools.groupby(listed, lambda tag: tag.group):
            legend.heading(group, "sectors" if whole else "sectors in view")
            for tag in tags:
                if not in_world[tag]:
                    count = "none"
                elif whole or fog:
                    count = f"{in_view[tag] if fog else in_world[tag]}"
                else:
                    count = f"{in_view[tag]} of {in_world[tag]}"
                legend.variant(tag, count, present=bool(in_view[tag]))
        legend.gap()
        if not listed:
            legend.note(f"{'No chosen' if self._all_named else 'No'} variant lies in this view.")
        if any(tag.stars for tag in listed):
            legend.note("★× multiplies a creature's chance of each star.")
        if any(len(self._by_sector[number]) > _MAX_IN_LABEL for number in self._shapes):
            legend.note(f"A label shows only a sector's first {_MAX_IN_LABEL}.")
        if any(len(self._by_sector[number]) > 1 for number in self._shapes):
            legend.note("A striped border marks several variants.")
        if self._is_crowded and any(tag.stars for tag in listed):
            legend.note("The nearest of each ★ variant is named.")
