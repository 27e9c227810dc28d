"""`spawns` in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from worldgen.base.names import counted
from worldgen.game.tables.spawns import MAX_STARS
from worldgen.game.tables.weather import shares_text, weather_words
from worldgen.questions.answer import Answer
from worldgen.spawn.simulation import SpawnCount, Stay
from worldgen.text import words
from worldgen.text.blocks import Block, Bullets, Facts, Heading, Paragraph, Table, listed


def with_sentences(answer: Answer[object, Stay]) -> Stay:
    stay = answer.result
    weather = (
        f"is always {weather_words(stay.weather)}" if stay.weather else f"changes: {shares_text(stay.weather_shares)}"
    )
    fate = "is never killed" if stay.kill_after_s is None else f"is killed after {stay.kill_after_s:g} s"
    assumptions = (
        f"The weather {weather}.",
        f"A creature stays where it lands and {fate}. Creatures of the night leave at dawn.",
        "One player arrives on a first visit and stands still.",
        "Night falls at a random time in each day, so that no spawn timer stays in step with it.",
        "There are no raids, nests, buildings, trees or rocks in the way.",
    )
    return replace(stay, assumptions=assumptions)


def _totals(label: str, rows: Sequence[SpawnCount]) -> list[tuple[str, str]]:
    totals = Counter[str]()
    for row in rows:
        totals[row.creature] += row.count
    return listed(label, (f"{name} {count:,}" for name, count in totals.items()))


def describe(answer: Answer[object, Stay]) -> Iterator[Block]:
    """Give the counts by creature and source, the most first."""
    stay, merged = answer.result, dict[tuple[str, str], list[int]]()  # In all, by night, and by stars.
    for row in stay.creatures:
        sums = merged.setdefault((row.creature, row.source), [0] * (3 + MAX_STARS))
        for column, value in enumerate((row.count, row.by_night, *row.stars)):
            sums[column] += value
    most = max([2, *(len(row.stars) - 1 for row in stay.creatures)])
    rows = [
        (creature, source, f"{total / stay.days:.1f}", *(f"{value:,}" for value in (total, *parts[: 2 + most])))
        for (creature, source), (total, *parts) in sorted(merged.items(), key=lambda item: item[1][0], reverse=True)
    ]
    where = words.labelled_position(stay.x, stay.z)
    yield Heading(f"{counted(stay.days, 'game day')} at {where}; {words.settings(stay.settings)}")
    headings = "Creature", "From", ">Per day", ">In all", ">By night", *words.star_headings(most)
    yield Table(headings, rows) if rows else Paragraph("No creature spawned.")
    if others := _totals("Fish", stay.fish) + _totals("Also spawned", stay.not_creatures):
        yield Facts(others)
    yield Paragraph(f"A statistical result, by the rules of game 1.0.30 and random seed {stay.rng_seed}. It assumes:")
    yield Bullets(stay.assumptions)
