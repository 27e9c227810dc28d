"""The words of `search`."""

from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.cli.shared.progress import duration
from worldgen.game.catalogue import START_ISLAND
from worldgen.game.version import GAME_VERSION
from worldgen.reports.comparison import part_words
from worldgen.reports.search import has_candidates, match_words
from worldgen.seedsearch.query.presets import Preset
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Hit, Match, Progress, SearchResult
from worldgen.text import words


def _match_text(match: Match) -> str:
    return match_words(match) + ("" if match.name == START_ISLAND else f", go to {words.position(match.go_to)}")


def say_hit(hit: Hit) -> None:
    """Print a seed with what it matches, and the parts of its score."""
    output.print_line(
        f"{hit.text}  (integer {hit.int}){'' if hit.score is None else f'  score {hit.score:.1f} of 100'}"
    )
    for match in hit.matches:
        output.print_wrapped(f"    {_match_text(match)}", indent=6)
    for part in hit.parts:
        points = f"{part.points:+5.1f} of {part.most_points:.1f}"
        output.print_wrapped(f"    {points}  {part.preference}: {part_words(part)}", indent=19)


def say_preset(preset: Preset) -> None:
    """Print a preset as the options that it stands for."""
    output.print_wrapped(f"{preset.name}: {preset.summary}")
    for flag, texts in (("want", preset.want), ("avoid", preset.avoid), ("prefer", preset.prefer)):
        for text in texts:
            output.print_wrapped(f'    --{flag} "{text}"', indent=8)
    output.print_line()


def status(query: Query, step: Progress, limit: int | None, *, is_sample: bool) -> str:
    """Return how a search is getting on. Only a fair sample of seeds tells how rare hits are."""
    if not step.scanned:
        return "starting"
    text = f"{counted(step.scanned, 'seed')}, {step.scanned / max(step.seconds, 1e-3):,.0f}/s"
    text += f", {step.skipped:,} skipped" if step.skipped else ""
    if query.prefer:
        return f"{text}, {min(step.hit_count, limit or step.hit_count)} kept"
    text += f", {counted(step.hit_count, 'hit')}"
    if not step.hit_count:
        return f"{text}, rarer than 1 in {step.scanned:,}" if is_sample else text
    text += f", 1 in {step.scanned / step.hit_count:,.0f}" if is_sample else ""
    wait_s = (limit - step.hit_count if limit else 1) * step.seconds / step.hit_count
    return f"{text}, {'done' if limit else 'next'} in about {duration(wait_s)}"


def _say_why_none(query: Query, result: SearchResult) -> None:
    counts = {condition.label: 0 for condition in query.want + query.avoid} | dict(result.rejected)
    output.print_line()
    rows = [(f"{count:,}", label) for label, count in sorted(counts.items(), key=lambda pair: -pair[1])]
    output.print_table((">Rejected", "Condition"), rows)
    if len(counts) > 1:
        output.print_line("A seed counts for the first condition that it was seen to fail.")
    if miss := result.nearest_miss:
        output.print_line()
        output.print_line(f"Nearest miss found: {miss.text}  (integer {miss.int})")
        for found in miss.conditions:
            line = f"meets {found.condition}" if found.met else f"fails {found.condition}: {found.reason}"
            output.print_wrapped(f"    {line}", indent=10)
    output.print_line()


def _what_is_missed(query: Query, result: SearchResult, listed: int) -> str:
    if result.scanned < listed:
        return f"It stopped before the list's end, with {listed - result.scanned:,} of {listed:,} still to be judged."
    if result.skipped:
        return "Skipped seeds hold hits too, so this says nothing of how rare they are."
    if query.exhaustive or listed:
        return "No seed was missed."
    return "A few in a hundred are missed, unless you add --exhaustive."


def say_summary(query: Query, result: SearchResult, *, listed: int) -> None:
    """Print how a search went, and why if it found nothing. `listed` is the length of its list, if it has one."""
    count, seeds = len(result.hits), counted(result.scanned, "seed")
    is_sample = not (query.promising_first or query.prefer or listed)
    rarity = f", about 1 in {result.scanned / count:,.0f}" if count and is_sample else ""
    skipped = f"; {result.skipped:,} less promising ones were skipped" if result.skipped else ""
    found = f"The best {count} of {seeds}, in" if count and query.prefer else f"{counted(count, 'hit')} in {seeds} and"
    output.print_line(f"{found} {duration(result.seconds)}{rarity}{skipped}.")
    if result.scanned and not count:
        _say_why_none(query, result)
    version = f"Valheim {GAME_VERSION}, world-gen version {query.worldgen_version}"
    output.print_wrapped(f"Hits are exact for {version}. {_what_is_missed(query, result, listed)}")
    if count and any(has_candidates(term.name) for term in query.terms()):
        output.print_wrapped("Of a location's candidates, the game builds only the first that a player comes near.")
    if count:
        output.print_wrapped("See one with: worldgen map --seed TEXT. For a server: worldgen new NAME --seed TEXT.")
