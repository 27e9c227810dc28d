"""A search whose units run in other workers. The page carries them to and fro, as pickles of our own making.

Bytes come from the page as JavaScript's arrays.
"""

import itertools
import pickle
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Any

from worldgen.base.errors import InputError
from worldgen.game.tables.variant_file import load_variant_table, parse_variant_table
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.run.workers import THREAD_UNIT_S, Workers
from worldgen.web.endpoints import parsed_query, refusal
from worldgen.web.search_steps import StepLines, asked_search, json_line


class SearchLeader:
    """Hands out a search's units, and tells of its steps. It never waits."""

    def __init__(self, query_text: str, worker_count: int, table_text: str) -> None:
        """`table_text` is a modder's variant table, or empty."""
        self._query_text, self._table_text = query_text, table_text
        self._workers = Workers(self._submit, lambda: worker_count, THREAD_UNIT_S, wait_s=0)
        self._numbers = itertools.count()
        self._pending: dict[int, Future[Any]] = {}
        self._unsent: list[tuple[int, bytes]] = []

    def opening(self) -> tuple[bytes, int, bytes]:
        """Return the first line or else a refusal, its status, and the query for each `SearchRunner`."""
        try:
            table = parse_variant_table(self._table_text) if self._table_text else load_variant_table()
            search, first_line = asked_search(table, parsed_query(self._query_text.encode()))
        except InputError as error:
            reply = refusal(error)
            return reply.content, reply.status, b""
        self._steps, self._lines = search.steps_on(self._workers), StepLines(search)
        return first_line, 200, pickle.dumps(search.query)

    def _submit(self, unit: Callable[..., Any], _query: Query, *arguments: Any) -> Future[Any]:
        """Every worker has the query already."""
        number = next(self._numbers)
        self._unsent.append((number, pickle.dumps((unit, arguments))))
        return self._pending.setdefault(number, Future())

    def advance(self, results: Iterable[tuple[int, Any]]) -> tuple[bytes, list[tuple[int, bytes]], bool]:
        """Take the results of some units. Return new lines, new units, and whether the search has ended."""
        for number, result in results:
            self._pending.pop(number).set_result(pickle.loads(result.to_bytes()))
        lines = []
        for step in self._steps:
            lines.append(self._lines.of(step))
            if not step.hit:
                units, self._unsent = self._unsent, []
                return b"".join(lines), units, False
        return b"".join([*lines, json_line({"ended": "done"})]), [], True


class SearchRunner:
    """Runs the units of one search."""

    def __init__(self, pickled_query: Any) -> None:
        from worldgen.seedsearch.run import tasks

        self._query: Query = pickle.loads(pickled_query.to_bytes())
        tasks.build_atlas(self._query, 0)
        if self._query.prefer:  # A ranking's time is all for ranking.
            tasks.warm_up(self._query, 0)

    def run(self, pickled_unit: Any) -> bytes:
        unit, arguments = pickle.loads(pickled_unit.to_bytes())
        return pickle.dumps(unit(self._query, *arguments))
