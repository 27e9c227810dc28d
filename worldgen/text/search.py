"""`search` in words: each hit, how it is getting on, and how it went."""

from collections.abc import Iterator

from msgspec import Struct

from worldgen.base.names import counted
from worldgen.game.catalogue import START_ISLAND, types_by_name
from worldgen.game.positions import Position
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.seedsearch.lands import ALIKE_M
from worldgen.seedsearch.query.miss_distance import distance_words
from worldgen.seedsearch.query.query import Criteria, Query
from worldgen.seedsearch.query.terms import Term
from worldgen.seedsearch.results import Hit, Match, Progress, SearchResult
from worldgen.seedsearch.run.search import Search
from worldgen.text import words
from worldgen.text.blocks import Block, Bullets, Heading, Hint, Note, Paragraph, Table
from worldgen.text.verdicts import lead_words, part_words, preference_label

# A search is slow if it is slower than this, after this long.
_SLOW_SEEDS_PER_S, _SLOW_AFTER_S = 300, 3.0


class Reason(Struct, frozen=True):
    """A match of a hit, or a part of its score."""

    wish: str
    text: str
    go_to: Position | None


def _duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"


def _has_candidates(name: str) -> bool:
    return any(location_type.has_candidates for location_type in types_by_name().get(name, ()))


def _match_words(match: Match) -> str:
    if match.name == START_ISLAND:
        return f"Start island: {match.land_ha:,.1f} ha of land, {match.size_ha:,.1f} ha with waded water"
    land = "" if match.land_ha is None else f", {match.land_ha:,.1f} ha of land"
    size = "" if match.size_ha is None else f", {match.size_ha:,.1f} ha in all"
    doubt = " (candidate)" if _has_candidates(match.name) else ""
    return f"{match.name}{doubt}: {distance_words(match.distance_m, match.measured_from)}{land}{size}"


def _score_reasons(query: Query | Criteria, hit: Hit) -> Iterator[Reason]:
    labels = {str(preference.term): preference_label(preference) for preference in query.prefer}
    for part in hit.parts:
        text = f"{part_words(part)}, for {part.points:.1f} of {part.most_points:.1f} points"
        yield Reason(labels.get(part.preference, part.preference), text, part.go_to)


def _avoided_words(term: Term) -> str:
    """An avoided group rejects only a world in which every member meets the term."""
    if term.members[1:]:
        return f'Not every one of the {term.name} meets "{str(term).removeprefix(term.name).strip()}".'
    return f'It does not have "{term}".'


def reasons(query: Query | Criteria, hit: Hit) -> list[Reason]:
    """Return why a seed is a hit: each match, each part of its score, and each thing that it avoids."""
    avoided = (Reason("Avoided", _avoided_words(term), None) for condition in query.avoid for term in condition.terms)
    matches = (Reason(it.condition, _match_words(it), it.go_to) for it in hit.matches)
    return [*matches, *_score_reasons(query, hit), *avoided]


def verdict(search: Search) -> str | None:
    """Return why the best hit of a ranking is best, if it has several."""
    hits = search.hits_so_far()
    if not (search.query.prefer and hits[1:]):
        return None
    lead = lead_words(search.query.prefer, hits[0].parts, hits[1].parts, hits[1].text)
    return (
        f'"{hits[0].text}" is best: it has {lead}.'
        if lead
        else f'"{hits[0].text}" and "{hits[1].text}" score the same.'
    )


def describe_hit(query: Query, hit: Hit) -> Iterator[Block]:
    score = "" if hit.score is None else f"  score {hit.score:.1f} of 100"
    yield Heading(f"{hit.text}  (integer {hit.int}){score}")
    matches = [
        _match_words(it) + f", go to {words.position(it.go_to)}" * (it.name != START_ISLAND) for it in hit.matches
    ]
    yield Bullets([*matches, *(f"{reason.wish}: {reason.text}" for reason in _score_reasons(query, hit))])


def _is_sample(search: Search) -> bool:
    """Only a fair sample of seeds tells how rare hits are."""
    return not (search.query.promising_first or search.query.prefer or search.seeds) and search.query.like is None


def _found(search: Search, hit_count: int, step: Progress | SearchResult) -> str:
    seeds = f"{counted(step.scanned, 'seed')} in {_duration(step.seconds)}"
    skipped = f" {step.skipped:,} less promising seeds were skipped." if step.skipped else ""
    if hit_count and search.query.prefer:
        lands = ", each on another land" * (search.ranks_lands and hit_count > 1)
        return f"The best {min(hit_count, search.limit or hit_count)} of {seeds}{lands}.{skipped}"
    rarity = f", about 1 in {step.scanned / hit_count:,.0f}" if hit_count and _is_sample(search) else ""
    return f"{counted(hit_count, 'hit')} among {seeds}{rarity}.{skipped}"


def tally(search: Search, step: Progress) -> str:
    """Return what a running search has found, or else which condition is in the way."""
    cause = f' Most fail "{step.rejected[0][0]}".' if step.rejected and not step.hit_count else ""
    return _found(search, step.kept, step) + cause


def status(search: Search, step: Progress) -> str:
    """Return how a search is getting on, short enough to stand beside a progress bar."""
    if not step.scanned:
        return "starting"
    text = f"{counted(step.scanned, 'seed')}, {step.scanned / max(step.seconds, 1e-3):,.0f}/s"
    text += f", {step.skipped:,} skipped" if step.skipped else ""
    if search.query.prefer:
        return f"{text}, {min(step.kept, search.limit or step.kept)} kept"
    text += f", {counted(step.hit_count, 'hit')}"
    if not step.hit_count:
        return f"{text}, rarer than 1 in {step.scanned:,}" if _is_sample(search) else text
    text += f", 1 in {step.scanned / step.hit_count:,.0f}" if _is_sample(search) else ""
    wait_s = (search.limit - step.hit_count if search.limit else 1) * step.seconds / step.hit_count
    return f"{text}, {'done' if search.limit else 'next'} in about {_duration(wait_s)}"


def advice(search: Search, step: Progress) -> str | None:
    """Return how a slow search could be quicker, once it is known to be slow."""
    could_skip = search.query.can_skip and _is_sample(search) and not search.query.exhaustive
    is_slow = step.scanned > 0 and step.seconds > max(_SLOW_AFTER_S, step.scanned / _SLOW_SEEDS_PER_S)
    return "This search is slow. With --promising-first, hits come much sooner." if could_skip and is_slow else None


def _why_no_hit(query: Query, result: SearchResult) -> Iterator[Block]:
    counts = {condition.label: 0 for condition in query.want + query.avoid} | dict(result.rejected)
    rows = [(f"{count:,}", label) for label, count in sorted(counts.items(), key=lambda pair: -pair[1])]
    yield Table((">Rejected", "Condition"), rows)
    if len(counts) > 1:
        yield Note("Each seed is counted once, under the first condition that it failed.")
    if miss := result.nearest_miss:
        yield Heading(f"Nearest miss found: {miss.text}  (integer {miss.int})")
        unmet = [it for it in miss.conditions if not it.met]
        if len(unmet) == 1 and unmet[0].missed_by:
            yield Paragraph(f"It misses by {unmet[0].missed_by}.")
        yield Bullets([it.reason or f'It meets "{it.condition}".' for it in miss.conditions])


def _what_is_missed(search: Search, result: SearchResult) -> str:
    if result.scanned < (listed := len(search.seeds or ())):
        return f"It stopped before the list's end, with {listed - result.scanned:,} of {listed:,} still to be judged."
    if result.skipped:
        return "Skipped seeds can be hits too, so this does not show how rare hits are."
    if search.query.exhaustive or listed or not search.query.checks:
        return "No hit was missed."
    return "A few hits in a hundred are missed, unless the search is exhaustive."


def _how_to_resume(search: Search) -> Iterator[Block]:
    if not (search.file and search.file.path.exists()):
        return
    result, how = search.result(), "--resume"
    if search.query.prefer and not search.was_interrupted:
        how += " with --max-seconds"
    elif len(result.hits) == search.limit and not search.was_interrupted:
        how += " with a higher --limit"
    is_finished = search.seeds and result.scanned == len(search.seeds)
    yield Hint(f"Saved in {search.file.path}." + ("" if is_finished else f" To go on, use {how}."))


def describe(answer: Answer[object, Search], *, with_hits: bool = True) -> Iterator[Block]:
    """Give the hits, unless they were shown as they came, and say how the search went."""
    search = answer.result
    query, result = search.query, search.result()
    for hit in result.hits if with_hits else ():
        yield from describe_hit(query, hit)
    yield Heading(_found(search, len(result.hits), result))
    if sentence := verdict(search):
        yield Paragraph(sentence)
    if query.prefer and not search.seeds and len(result.hits) < (search.limit or 0) and not search.was_interrupted:
        yield Hint("The time was up before it had as many as you asked for. --max-seconds gives it longer.")
    if result.scanned and not result.hits:
        yield from _why_no_hit(query, result)
    yield Note(f"Hits are exact for Valheim {GAME_VERSION}, world-gen version {query.worldgen_version}.")
    yield Note(_what_is_missed(search, result))
    if result.hits:
        if any(_has_candidates(term.name) for term in query.terms()):
            yield Note("Of a location's candidates, the game builds only the first that a player comes near.")
        if query.like is not None:
            yield Note(f"Hits have the land of integer {query.like}, shifted by under {ALIKE_M} m. All else differs.")
        elif search.ranks_lands:
            yield Hint(f"For more seeds with the land of one, add --like {result.hits[0].text}.")
        yield Hint("See one with: worldgen map --seed TEXT. For a server: worldgen new NAME --seed TEXT.")
    yield from _how_to_resume(search)
