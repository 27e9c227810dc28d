"""A building laid out on its ground: what stability, fire and their pictures all start from."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from worldgen.base.arrays import Array
from worldgen.building.choose_ground import ChosenGround, choose_footing
from worldgen.building.contacts import Contacts, contacts_of
from worldgen.building.ground import TOUCHING, HeightFunction, heights_above, lies_on
from worldgen.building.layout import Layout, lay_out, layout_of, strays_among, visible_boxes
from worldgen.building.model import Building, Piece, PiecesByLine, without_outcrops
from worldgen.building.support import SupportState, frame_of

_BURIED_M = 0.5
_SAME_LEVEL_M = 1e-6
_MAX_TRIAL_HITS = 1024


@dataclass(frozen=True, eq=False)
class Structure:
    """A building's colliders, which of them touch, and the ground under them."""

    building: Building
    layout: Layout
    contacts: Contacts
    footing: ChosenGround

    @classmethod
    def of(
        cls,
        building: Building,
        ground: float | HeightFunction | ChosenGround | None,
        site: HeightFunction | None = None,
        *,
        as_saved: bool = False,
    ) -> "Structure":
        """Lay a building out, and choose its ground."""
        if site is not None or not (ground is None or isinstance(ground, ChosenGround)):
            building = without_outcrops(building)
        layout = layout_of(building, as_saved=as_saved)
        contacts = contacts_of(layout)
        return cls(building, layout, contacts, choose_footing(building, layout, contacts, ground, site))

    @functools.cached_property
    def lines(self) -> PiecesByLine:
        return PiecesByLine(self.building)

    @functools.cached_property
    def lies(self) -> Array:
        """By piece, whether it is `ABOVE` the ground, `BURIED` or `TOUCHING` it."""
        return lies_on(self.layout, self.footing.ground)

    @functools.cached_property
    def strays(self) -> Array:
        """Which pieces are among a few that lie far from the rest. A base of a save has none."""
        return strays_among(self.layout.parts["position"]) & (self.footing.source != "save")

    @property
    def stray_lines(self) -> tuple[int, ...]:
        return tuple(self.building.pieces[index].line for index in self.strays.nonzero()[0])

    @property
    def visible_boxes(self) -> Array:
        return visible_boxes(self.layout)

    @property
    def depth_m(self) -> float:
        """How far the building's lowest point lies in the ground. Above it, this is negative."""
        return float(-heights_above(self.layout, self.footing.ground, -1, ~self.strays).min())

    @property
    def is_mostly_buried(self) -> bool:
        """Whether the ground covers most of the building, as a world's height given by mistake would."""
        return bool((heights_above(self.layout, self.footing.ground, 1) < -_BURIED_M).mean() > 0.5)

    @functools.cached_property
    def on_its_foot(self) -> "Structure | None":
        """The same building resting on its lowest point, if a guess has sunk it in."""
        return replace(self, footing=self.footing.on_its_foot()) if self.footing.sunk_m > _SAME_LEVEL_M else None

    def with_pieces(self, pieces: Sequence[Piece]) -> "Structure":
        """Return this structure with trial pieces on the same ground. They may be heaped, as no building's may."""
        parts = self.layout.parts
        layout = lay_out([*self.building.pieces, *pieces], to_origins=bool(parts["to_origins"].any()))
        for name in ("unbreakable", "gives_support"):
            layout.parts[name][: len(parts)] = parts[name]
        return replace(self, layout=layout, contacts=contacts_of(layout, _MAX_TRIAL_HITS))

    def frame(self, removed: Sequence[int] = (), *, also_grounded: Array | bool = False) -> SupportState:
        """Return the building with no support worked out yet, less the pieces at some positions."""
        frame = frame_of(self.layout, self.contacts, (self.lies == TOUCHING) | also_grounded)
        frame.loads["standing"][list(removed)] = False
        return frame


class Assessment:
    """What the public answers about a building have in common."""

    def __init__(self, structure: Structure) -> None:
        self.structure, self.building = structure, structure.building
        self.ground_y, self.ground_source = structure.footing.level_m, structure.footing.source
        self.strays = structure.stray_lines  # Of pieces far from the rest, which have no say in the ground.
