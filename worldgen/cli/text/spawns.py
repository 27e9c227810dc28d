"""Spawn lists and what variants do as text, for `at` and `variants`."""

from collections.abc import Iterable, Sequence

from worldgen.cli.shared import output
from worldgen.game.tables.entries import BASE
from worldgen.reports.headers import Record
from worldgen.spawn.odds import one_in


def _odds(spawn: Record, stars: int) -> str:
    odds = spawn["star_odds"]
    return one_in(odds[stars]) if stars < len(odds) and odds[stars] else "-"


def _conditions(spawn: Record, with_source: bool) -> list[str]:
    if with_source and spawn["source"] != BASE:
        return [f"from {spawn['source']}", *spawn["conditions"]]
    return list(spawn["conditions"])


def say_spawn_table(spawns: Sequence[Record], *, with_source: bool = True) -> None:
    """Print creatures: those of the day first, then those of the night alone."""
    rows = [
        (
            spawn["creature"],
            "any" if spawn["by_day"] and spawn["by_night"] else "day" if spawn["by_day"] else "night",
            "–".join(map(str, dict.fromkeys(spawn["group_size"]))),
            str(spawn["cap"] or "-"),
            _odds(spawn, 1),
            _odds(spawn, 2),
            "; ".join(_conditions(spawn, with_source)),
        )
        for spawn in sorted(spawns, key=lambda spawn: (not spawn["by_day"], not spawn["by_night"], spawn["creature"]))
    ]
    output.say_table(
        ("Creature", "Time", ">Group", ">Cap", ">1 star", ">2 stars", "Conditions"), rows, wrapping=("Conditions",)
    )


def say_names(label: str, names: Iterable[str]) -> None:
    """Print a labelled list of names, without repeats, unless it is empty."""
    if unique := list(dict.fromkeys(names)):
        output.say_wrapped(f"{label}: {', '.join(unique)}")


def say_description(lines: Iterable[Record]) -> None:
    """Print the lines of a report's `description`."""
    for line in lines:
        output.say_wrapped(f"{line['label']}: {line['text']}")
