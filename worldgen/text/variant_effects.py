"""What variants do, in players' words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from worldgen.base.names import plural
from worldgen.game.biomes import Biome
from worldgen.game.tables.entries import BASE
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.vegetation import VegetationChange
from worldgen.game.tables.weather import shares_text, weather_shares, weather_words
from worldgen.guide.entries import GuideEntry
from worldgen.questions.variant_table import Effect, LocationChange
from worldgen.spawn.lists import Spawn
from worldgen.text import words
from worldgen.text.blocks import Facts, Table

STARS, CREATURES, PLANTS, LOCATIONS, WEATHER = "stars", "creatures", "plants", "locations", "weather"
_ADDS, _REMOVES, _CHANGES = "Adds plants and rocks", "Removes or thins", "Changes the amount of"
_GAMES_OWN_REASONS = "no kind of zone is allowed", "it is disabled"


def effect(topic: str, label: str, parts: Iterable[str], separator: str = ", ") -> Iterator[Effect]:
    """Yield the effect that lists some things without repeats, unless there are none."""
    if unique := list(dict.fromkeys(parts)):
        yield Effect(topic, label, separator.join(unique))


def as_facts(effects: Iterable[Effect]) -> Iterator[Facts]:
    """Yield the block that shows some effects, unless there are none."""
    if rows := [(it.label, it.text) for it in effects]:
        yield Facts(rows)


def beyond_amounts(effects: Iterable[Effect], entries: Sequence[GuideEntry]) -> Iterator[Effect]:
    """Leave out the lists of plants, if the amounts of a single variant say more."""
    has_amounts = len(entries) == 1 and any(amount.kind == "plant" for amount in entries[0].amounts)
    return (it for it in effects if not (has_amounts and it.label in (_ADDS, _REMOVES, _CHANGES)))


def location_effects(changes: Sequence[LocationChange], biomes: Biome) -> Iterator[Effect]:
    """One name can stand for several location types, of which a variant may block only some."""
    added, never, blocked = (
        [it for it in changes if it.change == kind] for kind in ("added", "never_placed", "blocked")
    )
    usual = Counter(it.display_name for it in location_types() if it.biomes & biomes and not it.variant)
    gone = Counter({change.prefab: change.name for change in blocked}.values())
    most = Counter[str]()
    for change in added:
        most[change.name] += change.quantity
    additions = (f"{name} ({'a new kind; ' if usual[name] else ''}up to {n} a world)" for name, n in most.items())
    yield from effect(LOCATIONS, "Adds locations", additions)
    yield from effect(LOCATIONS, "No effect", (f"The game never places its extra {it.name}." for it in never), " ")
    blocks = (name if n >= usual[name] else f"{name} ({n} of {usual[name]} kinds)" for name, n in gone.items())
    yield from effect(LOCATIONS, "Blocks locations", blocks)


def weather_effects(left_by_biome: Mapping[str, dict[str, float]]) -> Iterator[Effect]:
    """Name the weathers that are blocked, and those that are left. No variant adds one."""
    for biome, left in left_by_biome.items():
        where = f" in {biome}" if len(left_by_biome) > 1 else ""
        if blocked := [weather_words(name) for name in weather_shares(Biome.from_name(biome), ()) if name not in left]:
            yield from effect(WEATHER, f"Blocks weather{where}", blocked)
            yield from effect(WEATHER, f"Weather left{where}", [shares_text(left) or "none"])


def vegetation_effects(changes: Sequence[VegetationChange]) -> Iterator[Effect]:
    """A variant that both adds and removes a plant only changes how dense it is."""
    added, removed = ([it.name for it in changes if it.change == kind] for kind in ("added", "removed"))
    seen = [change.name for change in changes if change.change == "added" and not change.needs_level_ground]
    yield from effect(PLANTS, _ADDS, (name for name in seen if name not in removed))
    yield from effect(PLANTS, "Almost never adds", (f"{it} (needs flat ground)" for it in added if it not in seen))
    yield from effect(PLANTS, _REMOVES, (name for name in removed if name not in seen))
    yield from effect(PLANTS, _CHANGES, (name for name in seen if name in removed))


def _time(spawn: Spawn) -> str:
    return "any" if spawn.by_day and spawn.by_night else "day" if spawn.by_day else "night"


def _still_comes(spawn: Spawn) -> str:
    waits = [text for text in spawn.conditions if text.startswith(("after ", "during ", "once "))]
    others = [text for text in spawn.conditions if text not in waits and "stars" not in text]
    when = {"any": "", "day": " by day", "night": " at night"}[_time(spawn)]
    sentence = ", ".join([*waits, f"{plural(spawn.creature)} still come{when}", *others])
    return f"{words.capitalised(sentence)}."


def blocked_effects(blocked: Sequence[Spawn], remaining: Sequence[Spawn], label: str | None = None) -> Iterator[Effect]:
    """Name the blocked creatures, and say when those still come that are only partly blocked."""
    in_part = {spawn.creature for spawn in remaining}
    for reason in dict.fromkeys(spawn.reason or "" for spawn in blocked):
        creatures = (spawn.creature for spawn in blocked if spawn.reason == reason)
        named = (f"some {plural(name)}" if name in in_part else name for name in creatures)
        yield from effect(CREATURES, label or words.capitalised(reason), named)
    yield from effect(CREATURES, "Exception", map(_still_comes, remaining), " ")


def idle_effects(spawns: Sequence[Spawn]) -> Iterator[Effect]:
    """Name the entries that are listed but can never spawn. A modder's mistake gets its reason."""
    for spawn in spawns:
        sentence = f"No {'' if spawn.source == BASE else 'extra '}{plural(spawn.creature)}."
        reason = "" if spawn.reason in _GAMES_OWN_REASONS else f" The entry is listed, but {spawn.reason}."
        yield Effect(CREATURES, "No effect", sentence + reason)


def spawn_table(spawns: Sequence[Spawn], *, with_source: bool) -> Iterator[Table]:
    """Yield the table of some creatures, unless there are none. Those of the night alone come last."""

    def row(spawn: Spawn) -> tuple[str, ...]:
        odds = (words.odds(chance) if chance else "-" for chance in (*spawn.star_odds, 0, 0)[1:3])
        source = [f"from {spawn.source}"] if with_source and spawn.source != BASE else []
        group = "–".join(map(str, dict.fromkeys(spawn.group_size)))
        return (
            spawn.creature,
            _time(spawn),
            group,
            str(spawn.cap or "-"),
            *odds,
            "; ".join([*source, *spawn.conditions]),
        )

    if rows := list(map(row, sorted(spawns, key=lambda spawn: (not spawn.by_day, not spawn.by_night, spawn.creature)))):
        yield Table(("Creature", "Time", ">Group", ">Cap", ">1 star", ">2 stars", "Conditions"), rows, ("Conditions",))
