"""A whole search question, refused at once if the game's rules make it impossible."""

import functools
import hashlib
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.game.seeds import MAX_SEED, MIN_SEED, Seed
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import VariantTable, placing_of
from worldgen.seedsearch.query import candidates
from worldgen.seedsearch.query.conditions import Condition, parse_condition
from worldgen.seedsearch.query.kinds import IslandTerm, VariantTerm, VariantTermOfFormat2
from worldgen.seedsearch.query.preferences import Preference, parse_preferences
from worldgen.seedsearch.query.presets import resolve_preset
from worldgen.seedsearch.query.terms import DEFAULT_START_M, WALKABLE_IN_FORMAT_1, Term
from worldgen.seedsearch.query.world_protocol import WorldLike
from worldgen.seedsearch.results import QueryRecord
from worldgen.seedsearch.search_file import VERSION

MAX_CONDITIONS = 40  # Conditions and preferences of a search.
Texts = Iterable[str] | str

_EXAMPLE = 'for example want="Fortress Mountain within 2500"'
_FARTHEST_START_M = 1000.0  # No start temple has been seen nearly this far out.


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def texts_of(given: Texts) -> tuple[str, ...]:
    """Return one text or several as a tuple, which is cut short once it is too long."""
    return (given,) if isinstance(given, str) else tuple(islice(given, MAX_CONDITIONS + 1))


class Criteria(NamedTuple):
    """What a user asks of a world."""

    want: tuple[Condition, ...] = ()
    avoid: tuple[Condition, ...] = ()
    prefer: tuple[Preference, ...] = ()

    @classmethod
    def of(cls, want: Texts, avoid: Texts, prefer: Texts, preset: str | None, table: VariantTable) -> "Criteria":
        """Parse some texts, after those of a preset. What is repeated counts once."""
        want, avoid, prefer = texts_of(want), texts_of(avoid), texts_of(prefer)
        if preset is not None:
            chosen = resolve_preset(preset)
            want, avoid, prefer = chosen.want + want, chosen.avoid + avoid, chosen.prefer + prefer
        if len(want + avoid + prefer) > MAX_CONDITIONS:
            raise InputError(f"give 1 to {MAX_CONDITIONS} conditions and preferences, not more")
        return cls(
            want=tuple(dict.fromkeys(parse_condition(text, table) for text in want)),
            avoid=tuple(dict.fromkeys(parse_condition(text, table, wanted=False) for text in avoid)),
            prefer=tuple(dict.fromkeys(one for text in prefer for one in parse_preferences(text, table))),
        )

    def in_world(self, world: WorldLike) -> "Criteria":
        """Return them for the world's best candidate of each trader. What is avoided still concerns all candidates."""
        if not (chosen := candidates.best_candidates(self.want, self.prefer, world)):
            return self
        want = tuple(candidates.condition_with(it, chosen) for it in self.want)
        return self._replace(want=want, prefer=tuple(candidates.preference_with(it, chosen) for it in self.prefer))

    @property
    def names(self) -> tuple[str, ...]:
        terms = [term for condition in self.want + self.avoid for term in condition.terms]
        terms += [preference.term for preference in self.prefer]
        return tuple(dict.fromkeys(named.name for term in terms for named in (term, term.origin) if named))


def _as_in_format(term: Term, version: int) -> Term:
    if version == 1:
        return replace(term, reach=term.reach and WALKABLE_IN_FORMAT_1)
    return (
        VariantTermOfFormat2(**vars(term)) if version == 2 and isinstance(term, VariantTerm) and term.origin else term
    )


@dataclass(frozen=True)
class Query:
    """All that decides which hits a search gives, and in which order."""

    want: tuple[Condition, ...]
    avoid: tuple[Condition, ...]
    worldgen_version: int
    exhaustive: bool
    start: int
    table: VariantTable
    prefer: tuple[Preference, ...] = ()
    promising_first: bool = False
    like: int | None = None  # Only seeds with this one's land are searched.
    file_version: int = VERSION  # A search goes on by the rules that it began with.

    @classmethod
    def of(
        cls,
        want: Texts,
        avoid: Texts,
        worldgen_version: int,
        exhaustive: bool,
        start: int,
        table: VariantTable,
        prefer: Texts = (),
        promising_first: bool = False,
        *,
        preset: str | None = None,
        for_list: bool = False,
        like: str | int | None = None,
    ) -> "Query":
        """Parse and check a user's question. Preferences bring `promising_first`, unless it is exhaustive."""
        criteria = Criteria.of(want, avoid, prefer, preset, table)
        if not any(criteria) and like is None:
            raise InputError(f"give 1 to {MAX_CONDITIONS} conditions", _EXAMPLE, "give_conditions")
        if for_list and like is not None:
            raise InputError("give either a list of seeds, or a seed that the hits are to be like")
        if promising_first and (exhaustive or for_list):
            what = "an exhaustive search" if exhaustive else "the search of a list"
            raise InputError(f"{what} skips no seed, so it cannot take only the promising ones")
        first = Seed.of(checked_int(start, "the start", MIN_SEED, MAX_SEED), worldgen_version)
        query = cls(
            want=criteria.want,
            avoid=criteria.avoid,
            worldgen_version=first.worldgen_version,
            exhaustive=bool(exhaustive),
            start=first.value,
            table=table,
            prefer=criteria.prefer,
            promising_first=bool(promising_first or (criteria.prefer and not exhaustive)),
            like=None if like is None else Seed.of(like).value,
        )
        query._refuse_the_impossible()
        return query

    def __hash__(self) -> int:
        """Leave out the table, which is slow to hash. Each seed looks its query up in several caches."""
        return hash((self.want, self.avoid, self.prefer))

    def as_in_format(self, version: int) -> "Query":
        """Return what the same words mean in a search file of some version."""
        want, avoid = (
            tuple(replace(it, terms=tuple(_as_in_format(term, version) for term in it.terms)) for it in side)
            for side in (self.want, self.avoid)
        )
        prefer = tuple(Preference(_as_in_format(it.term, version)) for it in self.prefer)
        return replace(self, want=want, avoid=avoid, prefer=prefer, file_version=version)

    def criteria_in(self, world: WorldLike) -> Criteria:
        """Return what is asked of one world. Before format 3, each term could be met by another candidate."""
        criteria = Criteria(self.want, self.avoid, self.prefer)
        return criteria.in_world(world) if self.file_version >= 3 else criteria

    @property
    def ranks_lands(self) -> bool:
        """Whether a ranking of all seeds keeps only the best of each land."""
        return self.file_version >= 3 and self.like is None

    @functools.cached_property
    def checks(self) -> tuple[tuple[str, Condition], ...]:
        """All that a hit must meet, in the smallest parts, each with the label of the condition that it is part of."""
        return tuple((whole.label, part) for whole in self.want + self.avoid for part in whole.split())

    def terms(self) -> Iterator[Term]:
        """Yield every term, with the members of a group in its place."""
        for _, condition in self.checks:
            for term in condition.terms:
                yield from term.members
        yield from (preference.term for preference in self.prefer)

    @property
    def takes_shortcuts(self) -> bool:
        """Whether seeds may be rejected on partial worlds that are nearly always right, but not always."""
        return not self.exhaustive and self.file_version > 1

    @property
    def start_m(self) -> float:
        """How near the centre the screen takes the start temple to be."""
        return math.inf if self.exhaustive else DEFAULT_START_M

    @property
    def can_skip(self) -> bool:
        """Whether anything tells promising seeds from others. Plain variants and biomes are screened just as fast."""
        if self.like is not None:  # All have the same ground.
            return False
        wanted = (member for condition in self.want for term in condition.terms for member in term.members)
        return bool(self.prefer) or any(term.needs_island or (term.needs_start and term.sites) for term in wanted)

    def _obstacle(self, term: Term) -> str | None:
        for member in term.members:
            avoided = (other for condition in self.avoid for other in condition.terms)
            if other := next((other for other in avoided if term.implies(other) or member.implies(other)), None):
                return f"'{other}' is avoided"
            if obstacle := member.from_centre(_FARTHEST_START_M).obstacle(self.table):
                return obstacle if member == term else f"{member.name}: {obstacle}"
        if term.origin and (obstacle := term.origin.obstacle(self.table)):
            return f"{term.origin.name}: {obstacle}"
        return None

    def _refuse_the_impossible(self) -> None:
        for condition in self.want:
            obstacles = [self._obstacle(term) for term in condition.terms]
            if all(obstacles):
                raise InputError(f"no world can have '{condition}': {obstacles[0]}")
        for preference in self.prefer:
            if obstacle := self._obstacle(replace(preference.lifted, count=1, together_m=math.inf)):
                raise InputError(f"no world can have '{preference.term}': {obstacle}")
        for term in (term for condition in self.avoid for term in condition.terms):
            if term.always_holds:
                how = "large, with 'area'" if isinstance(term, IslandTerm) else "near, with 'within'"
                raise InputError(f"every world has {term.name}; to avoid it, say what is too {how}")

    def record(self) -> QueryRecord:
        placing = [placing_of(variant) for variant in self.table]
        blocking = [sorted(set(variant.blocked_locations)) for variant in self.table]
        changed = self.table != load_variant_table()
        return QueryRecord(
            want=sorted(map(str, self.want)),
            avoid=sorted(map(str, self.avoid)),
            prefer=sorted(str(preference.term) for preference in self.prefer),
            worldgen_version=self.worldgen_version,
            exhaustive=self.exhaustive,
            promising_first=self.promising_first,
            start=self.start,
            variant_table=_digest(placing) if changed else None,
            blocked_locations=_digest(blocking) if changed else None,
            like=self.like,
        )
