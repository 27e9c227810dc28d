"""What `hunt` says."""

from dataclasses import asdict

from worldgen.game.catalogue import find_creature
from worldgen.game.modifiers import SpawnSettings
from worldgen.reports.headers import Record, world_header
from worldgen.spawn.hunting import Hunt
from worldgen.world import World, stages_of


def hunt_report(
    world: World, creature: str, stars: int, settings: SpawnSettings, start: tuple[float, float], limit: int
) -> Record:
    """Return the best places for a creature."""
    name = find_creature(creature, world.variant_table)[0].display_name
    hunt = Hunt(stages_of(world), name, stars, settings, start)
    places, on_foot = list(map(asdict, hunt.best(limit))), next(map(asdict, hunt.best(1, on_foot=True)), None)
    asked = {"creature": name, "stars": stars, "from": start, "settings": asdict(settings)}
    return world_header(world) | {"accuracy": "estimate", **asked, "places": places, "best_on_foot": on_foot}
