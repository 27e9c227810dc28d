"""A whole search question, refused at once if the game's rules make it impossible."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from worldgen.base.checks import whole_number
from worldgen.base.errors import AdvisingError, InputError
from worldgen.game.seeds import MAX_SEED, MIN_SEED, Seed
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import VariantTable, placing_of
from worldgen.seedsearch.query.conditions import Condition, parse_condition
from worldgen.seedsearch.query.obstacles import is_in_every_world, obstacle_to

MAX_CONDITIONS = 40
_EXAMPLE = "Fortress Mountain within 2500"


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Query:
    """All that decides which hits a search gives, and in which order."""

    want: tuple[Condition, ...]
    avoid: tuple[Condition, ...]
    worldgen_version: int
    exhaustive: bool
    start: int
    table: VariantTable

    @classmethod
    def of(
        cls,
        want: Iterable[str] | str,
        avoid: Iterable[str] | str,
        worldgen_version: int,
        exhaustive: bool,
        start: int,
        table: VariantTable,
    ) -> "Query":
        """Parse and check a user's question."""
        texts = [
            [given] if isinstance(given, str) else list(islice(given, MAX_CONDITIONS + 1)) for given in (want, avoid)
        ]
        if not 0 < sum(map(len, texts)) <= MAX_CONDITIONS:
            raise AdvisingError.of(
                f"give 1 to {MAX_CONDITIONS} conditions",
                in_python=f'for example want="{_EXAMPLE}"',
                in_commands=f'for example --want "{_EXAMPLE}"',
            )
        wanted, avoided = (tuple(dict.fromkeys(parse_condition(text, table) for text in part)) for part in texts)
        first = Seed.of(whole_number(start, "the start", MIN_SEED, MAX_SEED), worldgen_version)
        query = cls(
            want=wanted,
            avoid=avoided,
            worldgen_version=first.worldgen_version,
            exhaustive=bool(exhaustive),
            start=first.value,
            table=table,
        )
        query._refuse_the_impossible()
        return query

    def _obstacle(self, condition: Condition) -> str | None:
        for avoided in self.avoid:
            if condition.implies(avoided):
                return f"'{avoided}' is avoided"
        return obstacle_to(condition, self.table)

    def _refuse_the_impossible(self) -> None:
        for condition in self.want:
            if obstacle := self._obstacle(condition):
                raise InputError(f"no world can have '{condition}': {obstacle}")
        for condition in self.avoid:
            if condition == Condition(condition.kind, condition.name) and is_in_every_world(condition):
                raise InputError(f"every world has {condition.name}; say how near it must not be, with 'within'")

    def record(self) -> dict[str, Any]:
        """Return the query as plain data, equal for equal queries."""
        placing = [placing_of(variant) for variant in self.table]
        blocking = [sorted(set(variant.blocked_locations)) for variant in self.table]
        changed = self.table != load_variant_table()
        return {
            "want": sorted(map(str, self.want)),
            "avoid": sorted(map(str, self.avoid)),
            "worldgen_version": self.worldgen_version,
            "exhaustive": self.exhaustive,
            "start": self.start,
            "variant_table": _digest(placing) if changed else None,
            "blocked_locations": _digest(blocking) if changed else None,
        }
