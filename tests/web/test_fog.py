"""What the page is told under fog."""

import numpy as np

from worldgen import SpawnSettings, World, find
from worldgen.render.map.fog import Fog, fog_of
from worldgen.web import errands
from worldgen.web.sharing.answers import click_answers
from worldgen.web.sights import Outlook


def test_a_hidden_sector_that_reaches_a_zone_is_not_named():
    world, point = World("Yggdrasil"), (3368, 2470)
    fogged = Outlook(world, SpawnSettings(), fog=fog_of(world.stages, 4260, None))
    assert errands.point(Outlook(world, SpawnSettings()), *point)["zone_variants"] == ["Dark Meadows"]
    told = errands.point(fogged, *point)
    assert told["near_fog"] and "Dark Meadows" not in str(told)
    clicks = click_answers(fogged)
    column, row = (
        np.searchsorted(clicks[edges], at, "right") - 1 for edges, at in zip(("xs", "zs"), point, strict=True)
    )
    answer = np.repeat(clicks["rows"][row][::2], clicks["rows"][row][1::2])[column]
    assert clicks["parts"][clicks["answers"][answer][2]] == {"near_fog": True}


def test_a_layer_says_how_far_it_is_complete(world, monkeypatch):
    monkeypatch.setattr(errands, "MAX_MARKS", 40)
    east = Fog(lambda x, z: np.broadcast_arrays(x, z)[0] > 0, (0, 0), 3000, "the east")
    answer = errands.layer(Outlook(world, SpawnSettings(), fog=east), "copper", (0, 0), 3000)
    within = find(world, "copper", origin=(0, 0), within_m=answer["covered_m"]).found
    assert answer["is_cut"]
    assert [own["x"] for own in answer["found"]] == [own.x for own in within if own.x > 0] != []
