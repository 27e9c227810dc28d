"""The made-up save of the player's walkthrough: a base near the temple, and a walk south-west past the Elder."""

from save_writer import PLAYER_ID, Played, Thing, explored_cells, fresh_locations, table_map

from worldgen import World


def vikings():
    built = {"y": 38.5, "longs": {"creator": PLAYER_ID}}
    walk = [(x, 0.42 * x - 300, 130) for x in range(-1600, 200, 50)]
    explored = table_map(explored_cells((180, -180, 420), *walk))
    things = [Thing("wood_floor", 237 + 2 * (n % 10), -359 + 2 * (n // 10), **built) for n in range(60)]
    things.append(Thing("piece_cartographytable", 246, -354, blobs={"data": explored}, **built))
    keys = "defeated_eikthyr", "defeated_gdking"
    return Played(things, fresh_locations(World("Valhalla")), [(4, -6)], keys, seed="Valhalla", day=41.5)
