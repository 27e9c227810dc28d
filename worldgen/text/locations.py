"""`locations` in words."""

from collections.abc import Iterator

from worldgen.base.names import counted
from worldgen.game.tables.locations import with_bosses_as_fought
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.questions.locations import LocationRow, Locations
from worldgen.questions.requests.world import LocationsRequest
from worldgen.text import words
from worldgen.text.blocks import Block, Note, Table


def _table(heading: str, locations: list[LocationRow]) -> Iterator[Table]:
    rows = [
        (
            it.name + " (candidate)" * it.candidate,
            words.metres(it.distance_m),
            words.position((it.x, it.z)),
            words.reach(it),
        )
        for it in locations
    ]
    if rows:
        yield Table((heading, ">Distance", ">x z", "Reach"), rows)


def describe(answer: Answer[LocationsRequest, Locations]) -> Iterator[Block]:
    """List the nearest of each name, with the bosses in the order in which they are fought, and then the others."""
    locations, by_name = answer.result.locations, dict[str, list[LocationRow]]()
    for location in sorted(locations, key=lambda location: location.distance_m):
        by_name.setdefault(location.name, []).append(location)
    groups = [by_name[name] for name in with_bosses_as_fought(list(by_name))]
    if len(groups) > 1:
        yield from _table("Nearest of each", [group[0] for group in groups])
        yield from _table("Farther ones", [location for group in groups for location in group[1:]])
    else:
        yield from _table("Location", [location for group in groups for location in group])
    count = counted(len(locations), "explored location" if answer.header.fog else "location")
    if "locations" in answer.header.from_save:
        yield Note(f"{count} as saved, of which the game has built {sum(bool(it.built) for it in locations):,}.")
    else:
        yield Note(f"{count}, exact for a world created in Valheim {GAME_VERSION}.")
    yield Note(f"Distances and reach are from {words.origin(answer.request.origin, answer.result.origin)}.")
    yield from words.reach_notes(locations)
    if any(location.candidate for location in locations):
        yield words.CANDIDATES_NOTE
