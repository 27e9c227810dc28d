"""Wall seconds of the star check, the simulation and `hunt`, beyond start-up, on all cores."""

from timing import report, wall_seconds

from worldgen import World, check_star_rates, hunt, simulate_spawns

RUNS = 5

if __name__ == "__main__":
    jobs = {
        "a million rolls for every star check": check_star_rates,
        "100 days in a Dark Meadows, world included": lambda: simulate_spawns(World("HHcLC5acQt"), 2790, -3990, 100),
        "hunt wolf --stars 2, world included": lambda: hunt(World("HHcLC5acQt"), "wolf", 2),
    }
    for name, job in jobs.items():
        job()
        report(name, (wall_seconds(job) for _ in range(RUNS)))
