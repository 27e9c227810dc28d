"""Compare computed support with what the game stored in saves from before 1.0.

    python tools/measure_support.py FOLDER

FOLDER has a subfolder for each save. Only pieces stored below their maximum count, since the game also stores the
maximum for those that it has not worked out. The tests are:

    a  one piece, from its neighbours' stored values
    b  whole buildings, with the pieces stored at their maximum anchored
    c  whole buildings on the seed's ground with the save's edits, and no stored value used
    d  as c, with pieces resting on rocks and trees, which is what `stability --base` does

Test c leaves out a save without a seed. The manual's figures count only the earliest save of each building. Four
entries of the model were chosen by comparison with those saves: a gate's leaf, the portal's mesh, the wood beam's
centre, and the rule for distances before the Ashlands. Most misses look like stale values. Ruins fit worse, probably
because the game unloaded them while their support was still sinking.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from recorded import saves_in
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from worldgen import Building, Save
from worldgen.base.arrays import Array, record_type
from worldgen.building.ground import flat_ground
from worldgen.building.model import FileHints, SavedSetting
from worldgen.building.structure import Structure
from worldgen.building.support import ALL_WAVES, frame_of, offered, settle
from worldgen.planner.saved_base import on_saved_ground, pieces_of, saved_before_ashlands, with_natural_supports
from worldgen.saves.bases import all_pieces, are_built

TESTS = "abcd"
_LINK_M = 6
# One piece. By test, `error` is a share of the stored support, and NaN where the save's seed is unknown.
RESULT = record_type(built=bool, counts=bool, error=(float, len(TESTS)), falls=(bool, len(TESTS)))


def _settled(structure: Structure, grounded: Array) -> Array:
    frame = frame_of(structure.layout, structure.contacts, grounded)
    settle(frame, ALL_WAVES)
    return frame.loads


def _compared(buildings: list[Building], has_seed: bool) -> Array:
    on_terrain, on_rocks = (Structure.of(building, None) for building in buildings)
    parts, stored = on_terrain.layout.parts, np.array([piece.stored_support for piece in buildings[0].pieces], float)
    below = (stored < parts["max_support"]) & parts["modelled"]
    alone = frame_of(on_terrain.layout, on_terrain.contacts, np.zeros(len(parts), bool))
    alone.loads["support"], offers = np.where(below, stored, parts["max_support"]), np.empty(len(parts))
    offered(alone, offers)
    whole = [
        _settled(on_terrain, ~below),
        *(_settled(own, own.frame().loads["grounded"]) for own in (on_terrain, on_rocks)),
    ]
    results = np.zeros(len(parts), RESULT)
    supports = np.column_stack([offers, *(np.where(loads["wave"] > 0, 0, loads["support"]) for loads in whole)])
    results["counts"], results["error"] = below, abs(supports / np.fmax(stored, 1e-9)[:, None] - 1)
    results["falls"] = np.column_stack(
        [below & (offers < parts["min_support"]), *(loads["wave"] > 0 for loads in whole)]
    )
    if not has_seed:
        results["error"][:, 2:], results["falls"][:, 2:] = np.nan, False
    return results


def compare(save: Save) -> Iterator[Array]:
    """Yield a `RESULT` for the pieces of each structure in a save that a player built or the game worked out."""
    objects = all_pieces(save.data.objects)
    if not len(objects):
        return
    tree, stages = KDTree(objects.positions), save.header and save.open_world().stages
    groups = connected_components(tree.sparse_distance_matrix(tree, _LINK_M, output_type="coo_matrix").astype(bool))[1]
    for group in np.unique(groups):
        own = objects[groups == group]
        pieces = pieces_of(own, save.time_s)
        maxima = Structure.of(Building(pieces), 0).layout.parts["max_support"]
        if are_built(own).any() or (np.array([piece.stored_support for piece in pieces], float) < maxima).any():
            if stages:
                building = on_saved_ground(stages, save, pieces, "")
            else:
                setting = SavedSetting(flat_ground(-1000), (0, 0))
                building = Building(pieces, hints=FileHints(saved=setting, before_ashlands=saved_before_ashlands(save)))
            results = _compared([building, with_natural_supports(building, save)], bool(stages))
            results["built"] = are_built(own)
            yield results


def figures(results: Array) -> dict[str, tuple[int, float, int]]:
    """Return, by test, the pieces that count, the share of them within 0.1 %, and how many of all pieces fall."""
    errors = {test: results["error"][results["counts"], at] for at, test in enumerate(TESTS)}
    return {
        test: (
            int((own >= 0).sum()),
            (own <= 0.001).sum() / max((own >= 0).sum(), 1),
            int(results["falls"][:, at].sum()),
        )
        for at, (test, own) in enumerate(errors.items())
    }


def results_in(folder: Path) -> dict[str, Array]:
    """Return the results of each save in a folder's subfolders."""
    return {
        name: np.concatenate([np.zeros(0, RESULT), *compare(save)], dtype=RESULT) for name, save in saves_in(folder)
    }


def main(folder: Path) -> None:
    """Print the figures for players' pieces, and then for those of ruins."""
    by_save = results_in(folder)
    by_save["all"] = np.concatenate(list(by_save.values()), dtype=RESULT)
    for built in (True, False):
        print("Players' pieces" if built else "Ruins", "(counted, within 0.1 %, fall)")
        for name, results in by_save.items():
            if len(own := results[results["built"] == built]):
                cells = (f"{test}: {n:4} {share:6.1%} {fall:3}" for test, (n, share, fall) in figures(own).items())
                print(f"  {name:18} {len(own):5} pieces  ", "   ".join(cells))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
