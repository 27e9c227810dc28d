"""A building laid out on its ground: what stability, fire and their pictures all start from."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from worldgen.base.arrays import Array
from worldgen.building.contacts import Contacts, contacts_of
from worldgen.building.footing import Footing, bedded, choose_footing
from worldgen.building.ground import HeightFunction, grounded_on, heights_above
from worldgen.building.layout import Layout, layout_of
from worldgen.building.model import Building, Lines, hints_of
from worldgen.building.support import Frame, frame_of

_BURIED_M = 0.5


@dataclass(frozen=True, eq=False)
class Structure:
    """A building's colliders, which of them touch, and the ground under them."""

    building: Building
    layout: Layout
    contacts: Contacts
    footing: Footing

    @classmethod
    def of(
        cls,
        building: Building,
        ground: float | HeightFunction | None,
        site: HeightFunction | None,
        *,
        as_saved: bool = False,
        highest_m: float = math.inf,
    ) -> "Structure":
        """Lay a building out, and choose its ground. A ground that has to be guessed is no higher than `highest_m`."""
        layout = layout_of(building, as_saved=as_saved)
        contacts = contacts_of(layout)
        footing = choose_footing(layout, contacts, hints_of(building), ground, site, highest_m)
        return cls(building, layout, contacts, footing)

    def bedded(self, highest_m: float = math.inf) -> "Structure":
        """Return this structure with a guessed ground raised a little, if far more pieces then touch it."""
        footing = bedded(self.layout, self.footing, highest_m)
        return self if footing is self.footing else replace(self, footing=footing)

    @functools.cached_property
    def lines(self) -> Lines:
        """The pieces by their lines."""
        return Lines(self.building)

    @functools.cached_property
    def grounded(self) -> Array:
        """Which pieces reach into the ground."""
        return grounded_on(self.layout, self.footing.ground)

    @property
    def visible_boxes(self) -> Array:
        """The colliders that stand for something that can be seen and hit."""
        return self.layout.boxes[self.layout.boxes["seen_by_fire"]]

    @property
    def depth_m(self) -> float:
        """How far the building's lowest point lies in the ground. Above it, this is negative."""
        return float(-heights_above(self.layout, self.footing.ground, -1).min())

    @property
    def is_mostly_buried(self) -> bool:
        """Whether the ground covers most of the building, as a world's height given by mistake would."""
        return bool((heights_above(self.layout, self.footing.ground, 1) < -_BURIED_M).mean() > 0.5)

    def frame(self, removed: Sequence[int] = (), *, also_grounded: Array | bool = False) -> Frame:
        """Return the building with no support worked out yet, less the pieces at some positions."""
        frame = frame_of(self.layout, self.contacts, self.grounded | also_grounded)
        frame.loads["standing"][list(removed)] = False
        return frame


class Assessment:
    """What the public answers about a building have in common."""

    def __init__(self, structure: Structure) -> None:
        self._structure, self.building = structure, structure.building
        self.ground_y, self.ground_source = structure.footing.level_m, structure.footing.source


def structure_of(assessment: Assessment) -> Structure:
    """Return the structure behind an answer. Users are not promised this, so it is no member."""
    return assessment._structure  # noqa: SLF001
