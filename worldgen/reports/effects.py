"""What variants do to locations and weather, and all that they do in players' words. Runs without numba.

A description is a list of lines. Each has a `topic`, a `label` and a `text`, which commands and the page show as it is.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from worldgen.base.names import plural
from worldgen.game.biomes import Biome
from worldgen.game.tables.entries import BASE
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.variants import Variant
from worldgen.game.tables.weather import shares_text, weather_shares, weather_words
from worldgen.reports.headers import Record

STARS, CREATURES, PLANTS, LOCATIONS, WEATHER = "stars", "creatures", "plants", "locations", "weather"


def line(topic: str, label: str, parts: Iterable[str]) -> Iterator[Record]:
    """Yield the line that lists some things without repeats, unless there are none."""
    if unique := list(dict.fromkeys(parts)):
        yield {"topic": topic, "label": label, "text": ", ".join(unique)}


def location_changes(biomes: Biome, variants: Sequence[Variant]) -> list[Record]:
    """Return the location types that some variants on one sector add to its biome and block in it."""
    changes = []
    for kind in location_types():
        if kind.biomes & biomes and kind.belongs(variants):
            about = {"name": kind.display_name, "prefab": kind.prefab, "quantity": kind.quantity}
            blockers = kind.blockers(variants)
            changes += [about | {"change": "blocked", "source": blocker} for blocker in blockers]
            if kind.variant and not blockers:
                changes.append(
                    about | {"change": "added" if kind.is_ever_placed else "never_placed", "source": kind.variant}
                )
    return changes


def counts_text(locations: Iterable[Record]) -> str:
    """Return the locations that a placement got, by display name."""
    counts = Counter[str]()
    for row in locations:
        counts[row["name"]] += row["count"]
    return ", ".join(f"{name} ({count})" for name, count in counts.items() if count) or "none"


def location_lines(changes: Sequence[Record], biomes: Biome) -> Iterator[Record]:
    """Describe `location_changes`. One name can stand for several types, of which a variant may block only some."""
    added, never, blocked = ([c for c in changes if c["change"] == k] for k in ("added", "never_placed", "blocked"))
    usual = Counter(kind.display_name for kind in location_types() if kind.biomes & biomes and not kind.variant)
    gone = Counter({change["prefab"]: change["name"] for change in blocked}.values())
    most = Counter[str]()
    for change in added:
        most[change["name"]] += change["quantity"]
    additions = (f"{name} ({'its own kind; ' if usual[name] else ''}up to {n} a world)" for name, n in most.items())
    yield from line(LOCATIONS, "Adds locations", additions)
    yield from line(LOCATIONS, "Listed but never placed", (f"its own kind of {change['name']}" for change in never))
    blocks = (name if n >= usual[name] else f"{name} ({n} of {usual[name]} kinds)" for name, n in gone.items())
    yield from line(LOCATIONS, "Blocks locations", blocks)


def weather_lines(biomes: Biome, variants: Sequence[Variant]) -> Iterator[Record]:
    """Describe the weathers that some variants block, and what they leave. No variant adds one."""
    for biome in biomes:
        left, where = weather_shares(biome, variants), f" in {biome.display_name}" if len(biomes) > 1 else ""
        if blocked := [weather_words(name) for name in weather_shares(biome, ()) if name not in left]:
            yield from line(WEATHER, f"Blocks weather{where}", blocked)
            yield from line(WEATHER, f"Weather left{where}", [shares_text(left) or "none"])


def vegetation_lines(changes: Sequence[Record]) -> Iterator[Record]:
    """Describe what variants add and remove. One that does both to a plant only changes how dense it is."""
    added, removed = ([c["name"] for c in changes if c["change"] == change] for change in ("added", "removed"))
    seen = [change["name"] for change in changes if change["change"] == "added" and not change["needs_level_ground"]]
    yield from line(PLANTS, "Adds plants and rocks", (name for name in seen if name not in removed))
    yield from line(
        PLANTS, "Adds, but only on perfectly level ground, so almost never", (n for n in added if n not in seen)
    )
    yield from line(PLANTS, "Removes or thins", (name for name in removed if name not in seen))
    yield from line(PLANTS, "Replants at another density", (name for name in seen if name in removed))


def _one_entry(spawn: Record) -> str:
    """Name an entry so that it can be told from the others of its creature."""
    time = "day and night" if spawn["by_day"] and spawn["by_night"] else "by day" if spawn["by_day"] else "at night"
    source = [] if spawn["source"] == BASE else [f"from {spawn['source']}"]
    details = f'entry "{spawn["entry"]}"', *source, time, *spawn["conditions"]
    return f"{spawn['creature']} ({'; '.join(details)})"


def blocked_lines(lists: Record, label: str | None = None) -> Iterator[Record]:
    """Describe the blocked entries of some `SpawnLists`. Where a creature has others too, say which is which."""
    blocked = {spawn["creature"] for spawn in lists["blocked"]}
    others = [spawn for field in ("spawns", "fish", "not_creatures", "locked") for spawn in lists[field]]
    spared = [spawn for spawn in others if spawn["creature"] in blocked]
    in_part = {spawn["creature"] for spawn in spared}
    for reason in dict.fromkeys(spawn["reason"] for spawn in lists["blocked"]):
        own = (spawn for spawn in lists["blocked"] if spawn["reason"] == reason)
        named = (_one_entry(spawn) if spawn["creature"] in in_part else spawn["creature"] for spawn in own)
        yield from line(CREATURES, label or reason[0].upper() + reason[1:], named)
    yield from line(CREATURES, "Not blocked", map(_one_entry, spared))


def locked_lines(lists: Record) -> Iterator[Record]:
    """Describe the entries that wait for a boss. `blocked_lines` has those of a creature that is partly blocked."""
    blocked, running = ({spawn["creature"] for spawn in lists[field]} for field in ("blocked", "spawns"))
    locked = [spawn for spawn in lists["locked"] if spawn["creature"] not in blocked]
    for reason in dict.fromkeys(spawn["reason"] for spawn in locked):
        creatures = (spawn["creature"] for spawn in locked if spawn["reason"] == reason)
        named = (f"more {plural(name)}" if name in running else name for name in creatures)
        yield from line(CREATURES, reason[0].upper() + reason[1:], named)


def defective_lines(spawns: Sequence[Record]) -> Iterator[Record]:
    """Describe entries that are listed but cannot spawn."""
    for spawn in spawns:
        source = "" if spawn["source"] == BASE else f" of {spawn['source']}"
        yield from line(CREATURES, "Listed but cannot spawn", [f"{spawn['creature']}{source}, since {spawn['reason']}"])


def idle_lines(lists: Record) -> list[Record]:
    """Say why some entries of a zone do not run."""
    return [*blocked_lines(lists), *locked_lines(lists), *defective_lines(lists["cannot_spawn"])]
