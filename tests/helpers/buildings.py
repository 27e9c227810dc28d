"""Random buildings, a plain test of overlap, and a plain reader of blueprints."""

import numpy as np
from scipy.optimize import linprog

from worldgen import Building, Piece

PREFABS = [
    "wood_pole2",
    "wood_beam",
    "wood_floor",
    "stone_wall_2x1",
    "woodiron_beam",
    "wood_roof_45",
    "blackmarble_1x1",
]


def jumble(seed, count, tilted):
    rng = np.random.default_rng(seed)
    return Building(
        Piece(
            rng.choice(PREFABS),
            rng.uniform(0, (5, 9, 3)) if tilted else rng.integers(0, (10, 9, 3)),
            rng.normal(size=4) if tilted else 90 * int(rng.integers(4)),
            rng.uniform(0.5, 1.5, 3) if tilted else (1, 1, 1),
        )
        for _ in range(count)
    )


def share_a_point(a, b):
    faces = np.vstack([a["axes"], -a["axes"], b["axes"], -b["axes"]])
    limits = np.concatenate([sign * box["axes"] @ box["centre"] + box["half"] for box in (a, b) for sign in (1, -1)])
    return linprog(np.zeros(3), faces, limits, bounds=(None, None)).success


def loaded_by_planbuild(text):
    """Return the fields of a file's piece rows. Raise where PlanBuild would: it needs ten, or else a whole scale."""
    rows, section = [], "#Pieces"
    for line in filter(None, text.removeprefix("\ufeff").splitlines()):
        if line.startswith("#"):
            section = line if line in ("#Pieces", "#Terrain", "#SnapPoints") else section
        elif section == "#Pieces":
            fields = line.split(";")
            assert len(fields) == 10 or len(fields) >= 13, line
            assert np.isfinite([float(field.replace(",", ".") or 0) for field in fields[2:9]]).all()
            assert all(float(field.replace(",", ".")) for field in fields[10:13])
            rows.append(fields)
    return rows
