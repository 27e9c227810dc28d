"""The web map's server, asked as the page asks it. Memory is read as on Linux."""

import itertools
import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import Request, urlopen

from timing import WORLDGEN, forget_worlds, report, wall_seconds

BROWSER_CONNECTIONS = 6
WHOLE_WORLD = ["api/variants?locations=0&", "api/outlines?", "api/locations?"]
WHOLE_WORLD += [f"tiles/3/{column}/{row}.png?" for column in range(1, 7) for row in range(1, 7)]
LONG_JOBS = {
    "base sites": "api/sites?limit=8&",
    "a shared file": "api/share?",
    "a building": "api/building-picture?file=example&look=fire&hazards=1",
}
seeds = itertools.count(1000)


def fetch(route: str, seed: int) -> None:
    """Any status but 200 raises. A route about a world ends where its seed is added."""
    world = f"seed_int={seed}" if route.endswith(("?", "&")) else ""
    with urlopen(f"{address}{route}{world}") as response:
        response.read()


def open_world(connections: int = BROWSER_CONNECTIONS) -> None:
    """Ask for all that the first view of a new seed needs."""
    seed = next(seeds)
    fetch("api/opened?", seed)
    with ThreadPoolExecutor(connections) as pool:
        list(pool.map(lambda route: fetch(route, seed), WHOLE_WORLD))


def tile_times(name: str) -> None:
    """Time tiles of several levels that have not been drawn before."""
    seed = next(seeds)
    fetch("tiles/0/0/0.png?", seed)
    routes = [f"tiles/{z}/{2 ** (z - 1) + k - 2}/{2 ** (z - 1) - k}.png?" for z in range(3, 8) for k in range(-2, 5)]
    report(name, (1000 * wall_seconds(lambda route=route: fetch(route, seed)) for route in routes), "ms")


def peak_mb(pid: int) -> float:
    """Return the most memory that a process has had."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def during(name: str, route: str) -> None:
    """Time tiles while the server does a long job again and again."""
    fetch(route, 1)
    done = threading.Event()

    def keep_busy() -> None:
        while not done.is_set():
            fetch(route, 1)

    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(keep_busy)
        time.sleep(0.5)
        tile_times(f"a tile during {name}")
        done.set()
        busy.result()


if __name__ == "__main__":
    forget_worlds()
    with subprocess.Popen(
        [WORLDGEN, "serve", "--port", "0", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            open_world()
            report("a new seed's whole-world view", (wall_seconds(open_world) for _ in range(9)))
            tile_times("an uncached tile")
            search = Request(f"{address}api/search?want=Fortress+Mountain+within+2002&limit=1000", method="POST")
            with urlopen(search) as steps:
                steps.readline(), steps.readline()
                time.sleep(2)
                tile_times("a tile during a search")
                report("a new seed during a search", (wall_seconds(open_world) for _ in range(3)))
            with ThreadPoolExecutor(8) as clients:
                list(clients.map(open_world, [2] * 50))
            report("peak memory after 50 more seeds from 8 clients", [peak_mb(server.pid)], "MB")
            for name, route in LONG_JOBS.items():
                during(name, route)
            report("peak memory after those jobs too", [peak_mb(server.pid)], "MB")
        finally:
            server.terminate()
