"""All that users can name, and what each spelling means. Every command looks its names up here."""

import functools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from worldgen.base import names
from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.game.biomes import Biome
from worldgen.game.player_names import (
    CHESTS,
    CONTAINER_KINDS,
    PINS,
    TAG_PREFIX,
    names_meant,
    split_holding,
    split_prefix,
    with_holding,
)
from worldgen.game.positions import parse_position
from worldgen.game.tables.locations import BOSSES_AS_FOUGHT, LANDMARKS, TEMPLE, LocationType, location_types
from worldgen.game.tables.resources import resource_prefabs, yields
from worldgen.game.tables.spawns import MAX_STARS, SpawnList, all_entries
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import Variant, VariantTable

VARIANT, BIOME, LOCATION, GROUP, ISLAND, CREATURE = "variant", "biome", "location", "group", "island", "creature"
RESOURCE, YIELD = "resource", "yield"  # What the game scatters; a word for what such things or locations give.
SAVED = "saved"  # A kind of name, and the name of all of that kind together.
SAVED_KINDS = ("bases", "portals", "beds", "boats", "carts", "tombstones", "tamed")
PIN = "pin"
START_ISLAND = "start island"
NEXT_BOSS = "next boss"
SITE, BASE_SITES = "site", "base sites"  # A kind of name, and the name of all the ranked places for a base.
RANKED_SITES = tuple(f"Base site {rank}" for rank in range(1, 9))

_EARLY_BOSSES = 5
_STAR_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4}
_STARS = rf"(?P<count>[1-9]|{'|'.join(_STAR_WORDS)})[\s_-]*(?:star(?:red|s)?(?![a-z])|[★*])"
_STARRED_NAMES = (rf"(?:{_STARS}|(?P<signs>[★*]+)|starred)(?P<name>.+)", rf"(?P<name>.+)\swith\s+{_STARS}")
FINDABLE = (LOCATION, GROUP, SAVED, PIN, SITE, VARIANT, BIOME, RESOURCE, YIELD, CREATURE)
_KIND_WORDS = {
    VARIANT: "a variant",
    BIOME: "a biome",
    LOCATION: "a location",
    GROUP: "a group of locations",
    ISLAND: "the land around the start",
    CREATURE: "a creature",
    SAVED: "something in a save",
    PIN: "something on a player's map",
    SITE: "a place for a base",
    RESOURCE: "a resource",
    YIELD: "something to gather",
}


class ResolvedName(NamedTuple):
    """What a spelling means."""

    kind: str
    name: str  # As it is printed. It can have parts, which `split_stars`, `split_holding` and `split_prefix` read.


class _Spellings(NamedTuple):
    """The names of one kind, by their normalised forms."""

    written: dict[str, tuple[str, str]]  # The spelling itself, and the name that it means.
    other_number: dict[str, str]  # Plurals of singular names, and the reverse.


@functools.cache
def types_by_name() -> dict[str, tuple[LocationType, ...]]:
    """Return the types that each display name stands for, and each prefab name that is not one of those."""
    by_name: dict[str, tuple[LocationType, ...]] = {}
    for row in location_types():
        by_name[row.display_name] = (*by_name.get(row.display_name, ()), row)
    taken = set(map(names.normalised, by_name))
    return by_name | {row.prefab: (row,) for row in location_types() if names.normalised(row.prefab) not in taken}


@functools.cache
def groups() -> dict[str, tuple[str, ...]]:
    """Return the members of each group of locations. Bosses come in the order in which they are fought."""
    traders = tuple(row.display_name for row in location_types() if row.role == "trader")
    return {
        "early bosses": BOSSES_AS_FOUGHT[:_EARLY_BOSSES],
        "bosses": BOSSES_AS_FOUGHT,
        "traders": traders,
        LANDMARKS: (TEMPLE, *BOSSES_AS_FOUGHT, *traders),
    }


def _meanings(kind: str, table: VariantTable) -> dict[str, str]:
    """Return each spelling with the name that it means. Where two normalise alike, the later one counts."""
    if kind == LOCATION:
        short = {name.removeprefix("The "): name for name in types_by_name() if name.startswith("The ")}
        return short | {"Temple": TEMPLE, "start": TEMPLE, "spawn": TEMPLE} | {name: name for name in types_by_name()}
    if kind == CREATURE:
        entries = all_entries(table)
        prefabs = {entry.prefab: entry.display_name for entry in entries}
        return prefabs | {entry.display_name: entry.display_name for entry in entries}
    if kind == RESOURCE:
        return {name: name for name in resource_prefabs(table)}
    if kind == SAVED:
        aliases = {"ships": "boats", "home": "bases", "tamed animals": "tamed", "containers": CHESTS}
        return aliases | {name: name for name in (*SAVED_KINDS, SAVED, CHESTS)}
    if kind == SITE:
        return {"sites": BASE_SITES} | {name: name for name in (BASE_SITES, *RANKED_SITES)}
    listed = {
        VARIANT: [variant.name for variant in table],
        BIOME: [biome.display_name for biome in Biome],
        GROUP: list(groups()),
        ISLAND: [START_ISLAND],
        PIN: [PINS],
        YIELD: list(yields()),
    }
    return {name: name for name in listed[kind]}


def _other_numbers(spelling: str) -> Iterator[str]:
    yield names.plural(spelling)
    if spelling.endswith("s"):
        yield spelling.removesuffix("es" if spelling.endswith("sses") else "s")
    else:
        yield f"{spelling}s"


@functools.lru_cache(maxsize=32)
def _spellings(kind: str, table: VariantTable) -> _Spellings:
    meanings = _meanings(kind, table)
    return _Spellings(
        written={names.normalised(spelling): (spelling, name) for spelling, name in meanings.items()},
        other_number={names.normalised(other): name for key, name in meanings.items() for other in _other_numbers(key)},
    )


def try_resolve_name(typed: str, kinds: Sequence[str], table: VariantTable = ()) -> ResolvedName | None:
    """Return what a text means among some kinds, if anything. The first kind that has it as written gets it."""
    wanted, in_other_number = names.normalised(typed), None
    for kind in kinds:  # Each kind's table is read only when it is reached.
        spellings = _spellings(kind, table)
        if wanted in spellings.written:
            return ResolvedName(kind, spellings.written[wanted][1])
        if wanted and wanted in spellings.other_number:
            in_other_number = in_other_number or ResolvedName(kind, spellings.other_number[wanted])
    return in_other_number


def resolve_name(
    typed: str, kinds: Sequence[str], what: str, table: VariantTable = (), more: Iterable[str] = ()
) -> ResolvedName:
    """Return what a text means among some kinds, or say what else it is, or what may have been meant.

    `more` are further names to suggest.
    """
    if found := try_resolve_name(typed, kinds, table):
        return found
    other_kinds = [kind for kind in _KIND_WORDS if kind not in kinds]
    if other := try_resolve_name(typed, other_kinds, table or load_variant_table()):
        cause = f"unknown {what} {names.short_repr(typed)}; that is {_KIND_WORDS[other.kind]}"
        if other.kind == ISLAND:
            raise InputError(cause, "try search", "use_search")
        if other.kind == CREATURE:
            raise InputError(cause, "try hunt or find", "use_hunt")
        raise InputError(cause, "try find", "use_find")
    if is_next_boss(typed):
        raise InputError(f"the {NEXT_BOSS} depends on which bosses are defeated, which is unknown here; name the boss")
    known = (spelling for kind in kinds for spelling, _ in _spellings(kind, table).written.values())
    raise InputError(f"unknown {what} {names.short_repr(typed)}{names.suggestion(typed, [*more, *known])}")


def resolve_variant(table: VariantTable, typed: str) -> Variant:
    name = resolve_name(typed, [VARIANT], VARIANT, table).name
    return next(variant for variant in table if variant.name == name)


def variant_names(table: VariantTable, typed: Iterable[str]) -> list[str]:
    """Return the proper names of some variants, each once."""
    return list(dict.fromkeys(resolve_variant(table, name).name for name in typed))


def resolve_creature(typed: str, table: VariantTable = ()) -> SpawnList:
    """Return all entries of the creature with this display name, or else this prefab name."""
    wanted = names.normalised(resolve_name(typed, [CREATURE], CREATURE, table).name)
    return tuple(entry for entry in all_entries(table) if names.normalised(entry.display_name) == wanted)


def creature_spellings(table: VariantTable) -> dict[str, str]:
    """Return every accepted name of a creature, normalised, with its display name."""
    spellings = _spellings(CREATURE, table)
    return spellings.other_number | {key: name for key, (_, name) in spellings.written.items()}


def resolve_types(typed: Iterable[str] | str) -> tuple[LocationType, ...]:
    """Return the location types that some names stand for, in the game's order. `all` and `none` are names too."""
    chosen: set[LocationType] = set()
    for text in names.name_tuple(typed, LOCATION):
        if names.normalised(text) == "all":
            chosen.update(location_types())
        elif names.normalised(text) != "none":
            kind, name = resolve_name(text, [LOCATION, GROUP], LOCATION)
            for member in groups()[name] if kind == GROUP else [name]:
                chosen.update(types_by_name()[member])
    return tuple(sorted(chosen, key=lambda location_type: location_type.order))


def with_next_boss(typed: Iterable[str] | str, defeated: Collection[str]) -> list[str]:
    """Return some names, with `next boss` replaced by the first boss that is not defeated."""
    listed, alive = names.name_tuple(typed, "thing"), [boss for boss in BOSSES_AS_FOUGHT if boss not in defeated]
    if not alive and any(map(is_next_boss, listed)):
        raise InputError(f"all bosses are defeated, so there is no {NEXT_BOSS}")
    return [alive[0] if is_next_boss(text) else text for text in listed]


def is_next_boss(typed: str) -> bool:
    return names.normalised(typed).removeprefix("the") == names.normalised(NEXT_BOSS)


def split_stars(typed: str) -> tuple[int, str]:
    """Return the stars that a text such as `two-star wolf` asks for, and the rest of the text. With none, that is 0."""
    for pattern in _STARRED_NAMES:
        if found := re.fullmatch(pattern, typed.strip(), re.IGNORECASE):
            count = (found["count"] or str(len(found["signs"] or "*"))).casefold()
            return _STAR_WORDS.get(count) or int(count), found["name"].strip()
    return 0, typed


def resolve_starred_creature(typed: str, stars: int, table: VariantTable) -> tuple[str, int]:
    """Return a creature's display name and the fewest stars that count. A name such as `two-star wolf` has both."""
    named_stars, creature = (0, typed) if try_resolve_name(typed, [CREATURE], table) else split_stars(typed)
    stars = max(named_stars, checked_int(stars, "the number of stars", 0, MAX_STARS))
    return resolve_creature(creature, table)[0].display_name, stars


def _containers_holding(typed: str) -> ResolvedName | None:
    kind, items = split_holding(typed)
    found = try_resolve_name(kind, [SAVED]) if items else None
    return ResolvedName(SAVED, with_holding(found.name, items)) if found and found.name in CONTAINER_KINDS else None


def _tags_or_pins(typed: str, what: str, table: VariantTable, typed_names: Sequence[str]) -> list[ResolvedName]:
    """Return what a text means that is no name of the game's, or refuse it."""
    if meant := names_meant(typed, typed_names):
        return [ResolvedName(SAVED if name.startswith(TAG_PREFIX) else PIN, name) for name in meant]
    prefix, text = split_prefix(typed)
    texts = [split_prefix(name)[1].replace(",", "") for name in typed_names if name.startswith(prefix)]
    if prefix:
        lack = "no portal has the tag" if prefix == TAG_PREFIX else "no known pin has the name"
        raise InputError(f"{lack} {names.short_repr(text)}{names.printable(names.suggestion(text, texts))}")
    try:
        parse_position(typed)  # It says what is wrong with a text that was meant as a position.
    except InputError as error:
        raise error.with_cause(error.cause + ". Nor is it a portal's tag or a pin" * bool(texts)) from None
    return [resolve_name(typed, FINDABLE, what, table, texts)]


def is_findable(typed: str, table: VariantTable) -> bool:
    return bool(
        is_next_boss(typed)
        or _containers_holding(typed)
        or try_resolve_name(typed, FINDABLE, table)
        or try_resolve_name(split_stars(typed)[1], [CREATURE], table)
    )


def offered_names(kinds: Sequence[str], table: VariantTable) -> list[str]:
    """Return the names of some kinds that a menu offers: each thing once, and no prefabs."""
    prefabs = types_by_name().keys() - {row.display_name for row in location_types()}
    listed = {names.normalised(name): name for kind in kinds[::-1] for name in _meanings(kind, table).values()}
    return sorted(set(listed.values()) - prefabs - set(RANKED_SITES), key=str.casefold)


def _members(found: ResolvedName) -> list[ResolvedName]:
    if found.kind == GROUP:
        return [ResolvedName(LOCATION, name) for name in groups()[found.name]]
    if found.kind == YIELD:
        return [resolve_name(name, [LOCATION, RESOURCE], YIELD) for name in yields()[found.name]]
    return [ResolvedName(SAVED, kind) for kind in SAVED_KINDS] if found == (SAVED, SAVED) else [found]


def resolve_things(
    typed: Iterable[str] | str,
    table: VariantTable,
    what: str = "name",
    defeated: Collection[str] | None = None,
    typed_names: Callable[[], Sequence[str]] = tuple,
) -> tuple[ResolvedName, ...]:
    """Return all that some names stand for, with groups and yields taken apart.

    A name of two kinds, such as the variant and the pickable `Mushroom`, stands for both. `next boss` is a name only
    if the `defeated` bosses are given. `typed_names` gives the tags and the pins, each after its prefix.
    """
    things: list[ResolvedName] = []
    for text in names.name_tuple(typed, "thing") if defeated is None else with_next_boss(typed, defeated):
        meant = [found for kind in FINDABLE if (found := try_resolve_name(text, [kind], table))]
        stars, creature = split_stars(text)
        if containers := _containers_holding(text):
            meant = [containers]
        if stars and not meant and not names_meant(text, typed_names()):
            meant = [ResolvedName(CREATURE, f"{stars}-star {resolve_name(creature, [CREATURE], CREATURE, table).name}")]
        if meant[1:] and meant[-1].kind == CREATURE and all(entry.defect for entry in resolve_creature(text, table)):
            del meant[-1]  # It never spawns in the open, and its other meaning says where it does.
        for found in meant or _tags_or_pins(text, what, table, typed_names()):
            things += _members(found)
    return tuple(dict.fromkeys(things))


class MapPlaces(NamedTuple):
    """What a map is to mark."""

    types: tuple[LocationType, ...]
    saved: tuple[str, ...]  # Some of `SAVED_KINDS`, and `CHESTS`.
    pins: tuple[ResolvedName, ...]
    others: tuple[ResolvedName, ...]


def resolve_places(
    typed: Iterable[str] | str,
    table: VariantTable,
    defeated: Collection[str] = (),
    typed_names: Callable[[], Sequence[str]] = tuple,
) -> MapPlaces:
    """Return what some names stand for on a map. `all` is every location, and `none` nothing."""
    listed = names.name_tuple(typed, LOCATION)
    if listed == (LANDMARKS,):  # Most maps mark only these, and need not read the names of all other things.
        return MapPlaces(types=resolve_types(listed), saved=(), pins=(), others=())
    words = [text for text in listed if names.normalised(text) in ("all", "none")]
    things = resolve_things([text for text in listed if text not in words], table, LOCATION, defeated, typed_names)
    saved = tuple(kind for kind in (*SAVED_KINDS, CHESTS) if (SAVED, kind) in things)
    return MapPlaces(
        types=resolve_types(words + [name for kind, name in things if kind == LOCATION]),
        saved=saved,
        pins=tuple(thing for thing in things if thing.kind == PIN),
        others=tuple(thing for thing in things if thing.kind not in (LOCATION, PIN) and thing.name not in saved),
    )
