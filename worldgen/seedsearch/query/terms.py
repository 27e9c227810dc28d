"""A term: a name with its clauses. This is what all kinds of name share; `kinds` has the rest."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from worldgen.game.grid import LOWEST_WADED_M, SEA_LEVEL_M
from worldgen.game.positions import Position
from worldgen.game.tables.locations import TEMPLE
from worldgen.game.tables.variants import VariantTable
from worldgen.seedsearch.query.origins import Origin, distances_among
from worldgen.seedsearch.query.world_protocol import PreStreamWorldLike, SectorRequirement, SuitableGround, WorldLike
from worldgen.seedsearch.results import CENTRE, Match

if TYPE_CHECKING:
    from worldgen.variants.sector_cells import SectorCells

START = "start"
DEFAULT_START_M = 600.0  # The start temple lies this near the centre in all but a few worlds in a thousand.

ChosenCandidates = tuple[tuple[str, Position], ...]  # For some names, the only candidate that counts.


class ReachRule(NamedTuple):
    """How a match must be reached from the start."""

    word: str
    lowest_m: float  # The ground on the way is never lower.


WALKABLE, DRY = ReachRule("walkable", LOWEST_WADED_M), ReachRule("dry", SEA_LEVEL_M)
WALKABLE_IN_FORMAT_1 = ReachRule("walkable", SEA_LEVEL_M)


class Candidate(NamedTuple):
    """One thing of a term's name."""

    distance_m: float
    point: Position  # Which the distance is measured to.
    name: str
    patch: "SectorCells | None" = None


@dataclass(frozen=True)
class Term:
    """At least `count` separate things of a name, each of which meets the other clauses."""

    name: str
    within_m: float = math.inf
    origin: "Term | None" = None  # A bare name. Without one, distances are from the world's centre.
    count: int = 1
    together_m: float = math.inf
    area_ha: float = 0.0
    size_ha: float = 0.0
    reach: ReachRule | None = None
    candidates: ChosenCandidates = ()

    def __str__(self) -> str:
        clauses = (
            f"within {self.within_m:.12g}" if math.isfinite(self.within_m) else "",
            f"of {self.measured_from}" if self.origin else "",
            f"count {self.count}" if self.count > 1 else "",
            f"together {self.together_m:.12g}" if self.is_cluster else "",
            f"area {self.area_ha:.12g}" if self.area_ha else "",
            f"size {self.size_ha:.12g}" if self.size_ha else "",
            self.reach.word if self.reach else "",
        )
        return " ".join([self.name, *filter(None, clauses)])

    @property
    def measured_from(self) -> str:
        """`centre`, `start`, or another name."""
        if self.origin is None:
            return CENTRE
        return START if self.origin.name == TEMPLE else self.origin.name

    @property
    def is_cluster(self) -> bool:
        return math.isfinite(self.together_m)

    @property
    def members(self) -> tuple["Term", ...]:
        """The terms that must all hold for it to hold. Only a group has any but itself."""
        return (self,)

    @property
    def names_with_candidates(self) -> set[str]:
        """The names of which it needs one candidate. A `count` asks about several candidates, so it needs none."""
        return self.origin.names_with_candidates if self.origin else set()

    def with_candidates(self, chosen: ChosenCandidates) -> Self:
        """Return it for a world in which only some candidates are built."""
        origin = self.origin and self.origin.with_candidates(chosen)
        return replace(self, origin=origin, candidates=chosen if self.count == 1 else ())

    # What the game's rules say of it.

    def fault(self) -> str | None:
        """Return why its clauses make no sense for its kind, if they do not."""
        return None

    def obstacle(self, table: VariantTable) -> str | None:
        """Return why no world can meet it, if none can. It is measured from the centre."""
        return None

    @property
    def is_in_every_world(self) -> bool:
        return True

    @property
    def always_holds(self) -> bool:
        """Whether it is a bare name that every world has."""
        return self == type(self)(self.name) and self.is_in_every_world

    @property
    def nearest_m(self) -> float:
        """How near the centre the game lets such a thing be, as far as that is known without the variant table."""
        return 0.0

    @property
    def farthest_m(self) -> float:
        """How far from the centre the game lets it be."""
        return math.inf

    def implies(self, other: "Term") -> bool:
        """Return whether every world that meets it meets the other."""
        lowest_m, other_m = (term.reach.lowest_m if term.reach else -math.inf for term in (self, other))
        return (
            (type(self), self.name) == (type(other), other.name)
            and (self.origin == other.origin or other.within_m == math.inf)
            and self.within_m <= other.within_m
            and self.together_m <= other.together_m
            and self.count >= other.count
            and self.area_ha >= other.area_ha
            and self.size_ha >= other.size_ha
            and lowest_m >= other_m
        )

    def of_any_extent(self) -> Self:
        """Return it without the limit that `hectares` measures."""
        return replace(self, size_ha=0.0) if self.size_ha else replace(self, area_ha=0.0)

    def from_centre(self, start_m: float) -> Self:
        """Return a term without an origin that holds wherever it does, if the start lies within `start_m`."""
        if self.origin is None:
            return self
        slack_m = start_m if self.measured_from == START else self.origin.farthest_m
        return replace(self, origin=None, within_m=self.within_m + slack_m)

    # How it is screened.

    def need(self) -> SectorRequirement | None:
        """Return its distance from the centre, its count and its area as a test for the kernels, if they have one."""
        return None

    def needs_if_wanted(self, start_m: float) -> list[SectorRequirement]:
        """Return tests that every world passes in which it holds."""
        of_origin = self.origin and self.origin.need()
        of_origin = of_origin if of_origin and of_origin.variant else None  # Every world has each biome.
        return list(filter(None, (self.from_centre(start_m).need(), of_origin)))

    def need_if_avoided(self, start_m: float) -> SectorRequirement | None:
        """Return a test that only worlds pass in which it holds."""
        if self.reach or self.is_cluster or self.size_ha or self.measured_from not in (CENTRE, START):
            return None
        within_m = self.within_m - start_m if self.origin else self.within_m
        return replace(self, within_m=within_m).need() if within_m > 0 else None

    @property
    def sites(self) -> SuitableGround | None:
        """The ground on which it can be, if the amount of that says anything."""
        return None

    @property
    def needs_start(self) -> bool:
        """Whether it depends on locations, be it only on the start temple."""
        return bool(self.reach or (self.origin and self.origin.needs_start))

    @property
    def needs_island(self) -> bool:
        """Whether it depends on the start island's extent, which rivers cut down."""
        return self.reach is not None

    @property
    def shows_in_outline(self) -> bool:
        """Whether `may_hold` can tell more than its needs do."""
        return self.needs_island

    def may_hold(self, outline: PreStreamWorldLike) -> bool:
        """Return False if a seed's outline rules it out."""
        sites = self.sites
        if not (sites and self.reach):
            return True
        farthest_m = min(sites.ring_m[1], self.from_centre(DEFAULT_START_M).within_m)
        return outline.has_site(sites._replace(ring_m=(sites.ring_m[0], farthest_m)), self.reach.lowest_m)

    def in_outline(self, start_m: float) -> Self | None:
        """Return the nearest thing to it that an outline can answer, if that is worth asking."""
        return None

    # What it matches.

    def as_origin(self, world: WorldLike) -> Origin:
        """Return all things of its name, to measure from."""
        raise NotImplementedError

    def spots(self, world: WorldLike) -> Iterator[Candidate]:
        """Yield the things that meet every clause but `count` and `together`, the nearest first."""
        raise NotImplementedError

    def match(self, world: WorldLike, spot: Candidate, condition: str) -> Match:
        """Return what a player is told of a spot."""
        return Match(condition, spot.name, spot.distance_m, spot.point, measured_from=self.measured_from)

    def hectares(self, world: WorldLike, spot: Candidate) -> float:
        """Return a spot's whole size if the term asks for that, and else its land."""
        assert spot.patch
        return spot.patch.size_ha if self.size_ha else spot.patch.land_ha

    def _origin(self, world: WorldLike) -> Origin:
        return self.origin.as_origin(world) if self.origin else Origin.at([(0.0, 0.0)])

    def clusters(self, world: WorldLike) -> Iterator[tuple[float, list[Candidate]]]:
        """Yield for each spot, the nearest first, the radius around it that holds `count` spots, and those."""
        spots = list(self.spots(world))
        if len(spots) >= self.count:
            for distances_m in distances_among([spot.point for spot in spots]):
                near = distances_m.argsort(kind="stable")[: self.count].tolist()
                yield float(distances_m[near[-1]]), [spots[position] for position in sorted(near)]

    def chosen(self, world: WorldLike) -> list[Candidate]:
        """Return the nearest spots with which it holds, or none."""
        if self.is_cluster:
            return next((near for radius_m, near in self.clusters(world) if radius_m <= self.together_m), [])
        nearest = list(islice(self.spots(world), self.count))
        return nearest if len(nearest) == self.count else []

    def most(self, world: WorldLike) -> list[Candidate]:
        """Return the spots of the highest `count` with which it would hold."""
        spots = list(self.spots(world))
        if not (self.is_cluster and spots):
            return spots
        groups = (np.flatnonzero(row <= self.together_m) for row in distances_among([spot.point for spot in spots]))
        return [spots[position] for position in max(groups, key=len)]

    def holds(self, world: WorldLike) -> bool:
        return all(member.chosen(world) for member in self.members)

    def matches(self, world: WorldLike, condition: str) -> list[Match]:
        """Return what a world that meets it does so with."""
        return [member.match(world, spot, condition) for member in self.members for spot in member.chosen(world)]
