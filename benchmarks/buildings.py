"""Wall seconds of stability and fire, beyond start-up. Blueprints that are given are judged and mended too."""

import resource
import sys
from pathlib import Path

from timing import report, run_process, wall_seconds

from worldgen import Building, FireConditions, Piece, check_fire, check_stability, read_blueprint, repair_building

RUNS = 5


def halls(east: int, north: int, storeys: int) -> list[Piece]:
    """Return wooden rooms of 2 m, three pieces each."""
    return [
        piece
        for x in range(0, 2 * east, 2)
        for z in range(0, 2 * north, 2)
        for y in range(0, 2 * storeys, 2)
        for piece in (
            Piece("wood_pole2", (x - 1, y + 1, z - 1)),
            Piece("woodwall", (x, y + 1, z - 1)) if (x + z) % 8 == 0 else Piece("wood_beam", (x, y + 2, z - 1)),
            Piece("wood_floor", (x, y, z)),
        )
    ]


def wooden_house() -> Building:
    """Return a roofed house of 300 pieces whose hearth lights the wood around it."""
    sides = [(x, z, 0) for x in range(0, 16, 2) for z in (-1, 11)]
    sides += [(x, z, 90) for x in (-1, 15) for z in range(0, 12, 2)]
    pieces = [Piece("woodwall", (x, y, z), turn) for x, z, turn in sides for y in (1, 3, 5)]
    for x in range(0, 16, 2):
        for z in range(0, 12, 2):
            pieces += [Piece("wood_floor", (x, y, z)) for y in (0, 3)]
            pieces.append(Piece("wood_roof", (x, 6 + min(z, 10 - z) / 2, z), 180 * (z < 6)))
    posts = [(x, z) for x in (1, 4, 7, 10, 13) for z in (1, 3, 5, 7, 9)]
    pieces += [Piece("wood_pole2", (x, y, z)) for y in (1, 3, 5) for x, z in posts]
    return Building([Piece("hearth", (7, 0, 5)), *pieces[:299]])


def stability_seconds(name: str, building: Building) -> float:
    """Time the whole answer, the search for the ground included."""
    assert check_stability(building).pieces
    return report(name, (wall_seconds(lambda: check_stability(building).pieces) for _ in range(RUNS)))


if __name__ == "__main__":
    small = stability_seconds("stability of 5,000 pieces", Building(halls(14, 12, 10)[:5000]))
    large = stability_seconds("stability of 50,000 pieces", Building(halls(41, 41, 10)[:50_000]))
    report("ratio", [large / small], "times")
    report("peak memory", [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024], "MB")
    for path in sys.argv[1:]:
        times = [wall_seconds(lambda path=path: check_stability(read_blueprint(path)).pieces) for _ in range(RUNS)]
        report(f"stability of {Path(path).stem}, reading included", times)
        repair = repair_building(read_blueprint(path))
        print(f"  {repair.before.falling} fall; with {len(repair.added)} pieces added, {repair.after.falling} do")
        command = "stability", Path(path).resolve(), "--repair", "mended.blueprint"
        report("  --repair with its picture, whole process", (run_process(*command)[0] for _ in range(3)))
    house = check_fire(wooden_house(), FireConditions(fire_hazards=True), ground=0)
    spread = house.spread()
    print(
        f"The house catches fire in {spread.chance_of_fire.share:.0%} of the runs, with {spread.mean_fires:.0f} fires"
    )
    print(f"and {spread.mean_burnt + spread.mean_fell:.0f} of {len(house.building.pieces)} pieces lost on average.")
    report("1,000 runs of ten minutes", (wall_seconds(house.spread) for _ in range(RUNS)))
