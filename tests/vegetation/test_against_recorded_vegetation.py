"""The objects of real saves. No footprint is measured on a world that it was fitted to."""

from collections import Counter

import numpy as np
import pytest
from fit_footprints import COLUMNS, tally
from recorded import are_among, recordings_in
from replay import trials_of
from shape_fit import fit_footprints

from worldgen.vegetation.footprints import Footprints, shipped_footprints

pytestmark = pytest.mark.slow
ORE = "rock4_copper", "MineRock_Tin"


@pytest.fixture(scope="module")
def recordings(reference):
    return {recording.name: recording for recording in recordings_in(reference / "saves")}


def shares(counts, *prefabs):
    saved, predicted, matched = (
        sum(count for (prefab, own), count in counts.items() if own == column and prefab in (prefabs or [prefab]))
        for column in COLUMNS
    )
    return np.array([matched / saved, matched / predicted])


def test_given_which_spots_were_free_the_rules_place_nearly_everything(recordings):
    for name in ("v29-savio", "v32-valsync", "v32-wownewsvit"):
        assert len(trials_of(recordings[name])[1]) < 0.005 * len(recordings[name].things)


def test_a_quick_fit_to_one_world_predicts_another(recordings):
    footprints = fit_footprints([recordings["v31-balheim"]], rounds=(1, 5))
    counts = tally(recordings["v35-doghouse"], footprints)
    assert (shares(counts) >= 0.82).all()
    assert shares(counts, *ORE)[0] >= 0.90  # Its players have mined much, so many right predictions count as untrue.
    assert (shares(tally(recordings["v32-kakoen"], footprints), *ORE) >= (0.90, 0.88)).all()
    assert (shares(tally(recordings["v35-doghouse"], Footprints({}, {}))) < 0.7).all()


def test_the_shipped_fit_finds_the_ore_of_worlds_too_old_to_be_fitted(recordings):
    counts = sum((tally(own, shipped_footprints()) for own in recordings.values() if own.file_version < 29), Counter())
    assert (shares(counts, *ORE) >= (0.90, 0.88)).all()


def test_a_match_needs_the_prefab_and_two_centimetres_and_counts_once():
    saved = np.rec.fromrecords([(1, 0.0, 0.0), (1, 5.0, 0.0)], names="prefab,x,z")
    ours = np.rec.fromrecords([(1, 0.01, -0.01), (1, 0.0, 0.0), (2, 5.0, 0.0), (1, 5.03, 0.0)], names="prefab,x,z")
    assert are_among(ours, saved).tolist() == [True, False, False, False]
