"""What `hunt` says."""

import math
from dataclasses import asdict

from worldgen.game.modifiers import SpawnSettings
from worldgen.reports.headers import Record, world_header
from worldgen.spawn.hunting import hunt_in_the_open
from worldgen.spawn.lairs import nearest_lairs
from worldgen.spawn.quarry import named_quarry
from worldgen.world import World


def _are_alike(one: Record, other: Record) -> bool:
    same = all(one[key] == other[key] for key in ("variants", "landing_variants", "star_multiplier", "on_land"))
    return same and all(
        math.isclose(one[key], other[key], rel_tol=0.1) for key in ("per_hour_by_day", "per_hour_by_night")
    )


def _grouped(places: list[Record]) -> list[Record]:
    """Number the places so that those with the same rates, to a tenth, and the same variants share a `group`."""
    leaders: list[Record] = []
    for place in places:
        alike = (number for number, leader in enumerate(leaders) if _are_alike(leader, place))
        place["group"] = next(alike, len(leaders))
        leaders += [place] if place["group"] == len(leaders) else []
    return places


def hunt_report(
    world: World, creature: str, stars: int, settings: SpawnSettings, start: tuple[float, float], limit: int
) -> Record:
    """Return the best places in the open for a creature, and its nearest lairs."""
    stages, (name, stars) = world.stages, named_quarry(creature, stars, world.variant_table)
    hunt = hunt_in_the_open(stages, name, stars, settings, start)
    places, on_foot = (hunt.best(limit), hunt.best(1, on_foot=True)) if hunt else ((), ())
    asked = {"creature": name, "stars": stars, "from": start, "settings": asdict(settings)}
    found = {
        "places": _grouped(list(map(asdict, places))),
        "best_on_foot": next(map(asdict, on_foot), None),
        "lairs": list(map(asdict, nearest_lairs(stages, name, start, limit))),
    }
    return world_header(world) | {"accuracy": "estimate", **asked, **found}
