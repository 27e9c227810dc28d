"""Spawn lists and vegetation changes as text, for `at` and `variants`."""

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


def say_absent(spawns: Sequence[Record]) -> None:
    """Print entries that do not run, grouped by the reason."""
    for reason in dict.fromkeys(spawn["reason"] for spawn in spawns):
        label = reason[0].upper() + reason[1:]
        say_names(label, (spawn["creature"] for spawn in spawns if spawn["reason"] == reason))


def say_defective(spawns: Sequence[Record]) -> None:
    """Print entries that are listed but cannot spawn."""
    for spawn in spawns:
        source = "" if spawn["source"] == BASE else f" of {spawn['source']}"
        output.say_wrapped(f"Listed but cannot spawn: {spawn['creature']}{source}, since {spawn['reason']}")


def say_vegetation_changes(changes: Sequence[Record]) -> None:
    """Print what variants add and remove. One that does both to a plant only changes how dense it is."""
    added, removed = ([c["name"] for c in changes if c["change"] == change] for change in ("added", "removed"))
    rare = [change["name"] for change in changes if change["needs_level_ground"]]
    say_names("Plants and rocks added", (name for name in added if name not in removed + rare))
    say_names("Added, but only on perfectly level ground, so almost never seen", rare)
    say_names("Plants and rocks removed or thinned", (name for name in removed if name not in added))
    say_names("Replanted at another density", (name for name in added if name in removed))
