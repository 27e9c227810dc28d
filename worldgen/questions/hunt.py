"""`hunt`: the best places for a creature."""

import itertools

from msgspec import Struct, field

from worldgen.context.context import Context
from worldgen.game.catalogue import resolve_starred_creature
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.positions import Position
from worldgen.planner.hunt import HuntingGrounds, Lair, Place, lives_only_in_lairs, nearest_lairs
from worldgen.questions.requests.plans import HuntRequest


class Hunt(Struct, frozen=True, kw_only=True):
    """The best places in the open, and the nearest lairs."""

    accuracy: str = "estimate"
    creature: str
    stars: int
    origin: Position = field(name="from")
    settings: SpawnSettings
    places: tuple[Place, ...]  # The best first.
    best_on_foot: Place | None  # The best place within a walk.
    nearest: Place | None  # The nearest place that is worth the walk.
    lairs: tuple[Lair, ...]  # The nearest locations in which the creature lives.


class HuntingPlaces(tuple[Place | Lair, ...]):
    """A hunt as Python gives it: the best places in the open, or the lairs if there are none."""

    hunt: Hunt

    @classmethod
    def of(cls, hunt: Hunt) -> "HuntingPlaces":
        places = cls(hunt.places or (() if hunt.stars else hunt.lairs))
        places.hunt = hunt
        return places

    @property
    def lairs(self) -> tuple[Lair, ...]:
        """The nearest lairs, also if there are places in the open."""
        return self.hunt.lairs

    def __repr__(self) -> str:
        return f"HuntingPlaces({tuple(self)!r}, lairs={self.lairs!r})"


def answer(context: Context, request: HuntRequest) -> Hunt:
    known, (creature, stars) = context.known, resolve_starred_creature(request.creature, request.stars, context.table)
    origin = request.origin_in(context)
    grounds = (
        None if not stars and lives_only_in_lairs(known, creature) else HuntingGrounds(known, creature, stars, origin)
    )
    lairs = (lair for lair in nearest_lairs(known, creature, origin) if lair.walkable or not request.on_foot)
    return Hunt(
        creature=creature,
        stars=stars,
        origin=origin,
        settings=context.settings,
        places=grounds.best(request.limit, on_foot=request.on_foot) if grounds else (),
        best_on_foot=next(iter(grounds.best(1, on_foot=True)), None) if grounds else None,
        nearest=next(iter(grounds.nearest(1)), None) if grounds else None,
        lairs=tuple(itertools.islice(lairs, request.limit)),
    )
