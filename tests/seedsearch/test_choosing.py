"""Different lands, one distance, one trader, and verdicts."""

import itertools
import json
import math

import numpy as np
import pytest
from hypothesis import given, strategies as st

from worldgen import Hit, World, ask, compare, search
from worldgen.context.context import Context
from worldgen.dispatch import ask as ask_question
from worldgen.questions.requests.search import SearchRequest
from worldgen.seedsearch.lands import ALIKE_M, SAME_LAND_M, offsets_of
from worldgen.seedsearch.results import Progress
from worldgen.seedsearch.run.ranking import RankingOfLands
from worldgen.text.search import reasons

WOLVES = "Wolf Mountain within 3000 of start"
HALDOR = "Haldor within 2000 of start", "Haldor within 500 of The Elder"


def shift_m(one, other):
    return math.dist(offsets_of(one), offsets_of(other))


def ranked(count, hits):
    ranking, asked = RankingOfLands(count), []
    for hit in hits:
        asked.append([ranking.score_to_beat(other.int) for other in hits[:5]])
        if ranking.keeps(hit):
            ranking.add(hit)
    return ranking, asked


@given(st.lists(st.integers(0, 100), min_size=1, max_size=120), st.integers(1, 8))
def test_a_ranking_keeps_the_best_of_each_land_whatever_its_limit(scores, count):
    hits = [Hit("", seed * 7919, (), score) for seed, score in enumerate(scores)]
    (ranking, asked), (unlimited, _) = ranked(count, hits), ranked(1000, hits)
    assert ranking.best == unlimited.best[:count] == RankingOfLands(count, ranking.held).best
    assert ranking.best[0].score == max(scores)
    assert all(shift_m(one.int, other.int) >= SAME_LAND_M for one, other in itertools.combinations(ranking.best, 2))
    assert (np.array(asked[1:]) >= np.array(asked[:-1])).all()  # A worker may be told early.


class Enough(Exception):
    pass


def test_a_ranking_is_of_lands_and_resumes_with_a_higher_limit(tmp_path):
    def until(scanned, **arguments):
        def stop(step):
            if step.scanned >= scanned:
                raise Enough

        with pytest.raises(Enough):
            search(prefer="start island", max_seconds=300, on_progress=stop, **arguments)

    until(30, limit=2, path=tmp_path / "best")
    hits = search(prefer="start island", limit=4, max_seconds=0.001, path=tmp_path / "best", resume=True).hits
    assert (
        len(hits) == 4 and min(itertools.starmap(shift_m, itertools.combinations([it.int for it in hits], 2))) >= 2000
    )


def test_seeds_like_one_have_its_land_and_resume(cli, world):
    first = cli("search", "--like", "HHcLC5acQt", "--limit", 1, "-o", "hits", "--json").json["hits"]
    hits = cli("search", "--resume", "hits", "--limit", 3, "--json").json["hits"]
    assert (hits[:1], len({world.seed, *(it["int"] for it in hits)})) == (first, 4)
    assert max(shift_m(world.seed, it["int"]) for it in hits) < ALIKE_M
    middle = np.s_[700:1350, 700:1350]
    alike, other = (
        (World(seed).height_grid[middle] > 30) == (world.height_grid[middle] > 30) for seed in (hits[0]["int"], 1)
    )
    assert alike.mean() > other.mean() + 0.08
    assert cli("search", "--resume", "hits", "--like", "other").refused("another search")


def test_a_variant_has_one_distance_which_is_that_of_its_marker(world):
    start, listed = (
        world.stages.start,
        {it["sector"]: it for it in ask(world, "variants", {"locations": False})["areas"]},
    )
    names = {it.variant for it in world.placements}
    for clause, origin in ((" of start", start), ("", (0, 0))):
        [figures] = compare([world.seed], [f"{name} within 12000{clause}" for name in sorted(names)]).seeds
        for (match,) in (result.matches for result in figures.conditions):
            assert world.sector_at(*match.go_to).number == match.sector or not clause
            assert match.distance_m == pytest.approx(math.dist(origin, match.go_to), abs=1e-6 if clause else 400)
            assert not clause or match.distance_m == pytest.approx(listed[match.sector]["distance_m"])
        exact = [
            math.isclose(it.matches[0].distance_m, math.dist(origin, it.matches[0].go_to)) for it in figures.conditions
        ]
        assert sum(exact) >= 0.85 * len(exact)  # Some sectors have no land as far out as their centre.
    [result] = compare(["caFNVzj"], WOLVES).seeds[0].conditions
    assert (result.met, result.missed_by) == (False, "162 m")


def test_one_candidate_meets_all_terms_on_a_trader():
    assert all(compare(["CeuAzsq"], text).seeds[0].conditions[0].met for text in HALDOR)
    assert "builds only one" in "".join(it.reason or "" for it in compare(["CeuAzsq"], HALDOR).seeds[0].conditions)
    missed = search(HALDOR, seeds=["CeuAzsq"])
    assert (missed.hits, missed.nearest_miss.text) == ((), "CeuAzsq")
    [hit] = search(HALDOR[1], prefer="Haldor of start", seeds=["CeuAzsq"]).hits
    assert hit.parts[0].go_to == hit.matches[0].go_to and hit.parts[0].value > 2000
    assert [it.missed_by for it in compare(["Freya"], HALDOR).seeds[0].conditions] == ["679 m", None]  # The least.
    assert search([HALDOR[0], "Haldor count 3"], seeds=["CeuAzsq"]).hits  # A count is about candidates.


def test_the_chosen_candidates_are_the_best_of_all_pairs(world):
    want, prefer = "Hildir within 3500 of Haldor", ["Haldor within 1000 of start", "Hildir within 1000 of start"]
    pairs = itertools.product(*([(it.x, it.z) for it in world.locations(name)] for name in ("Haldor", "Hildir")))
    scores = (
        sum(50 / (1 + (math.dist(world.stages.start, point) / 1000) ** 2) for point in pair)
        for pair in pairs
        if math.dist(*pair) <= 3500
    )
    assert compare([world.seed], want, prefer=prefer).seeds[0].score == pytest.approx(max(scores))


@pytest.mark.parametrize(("want", "seed"), [([WOLVES], "caFNVzj"), (sorted(HALDOR), "CeuAzsq")])
def test_a_file_of_format_2_keeps_its_meaning(cli, tmp_path, want, seed):
    query = {"want": want, "avoid": [], "worldgen_version": 2, "exhaustive": False, "start": 0}
    for version, hits in ((2, [seed]), (3, [])):
        header = {"format": "worldgen-search", "version": version, "query": query, "seeds": [seed]}
        (tmp_path / "file").write_text(json.dumps(header) + "\n")
        assert [it["text"] for it in cli("search", "--resume", "file", "--json").json["hits"]] == hits


def test_an_avoided_group_gets_a_true_sentence():
    found = ask_question(Context(), SearchRequest(avoid=("traders within 3300 of start",), seeds=("Dc9DQpb",))).result
    [reason] = reasons(found.query, found.result().hits[0])
    assert reason.text == 'Not every one of the traders meets "within 3300 of start".'


def test_the_bar_of_a_ranking_is_full_only_at_its_end():
    ranking = ask_question(Context(), SearchRequest(prefer=("Haldor",), limit=50)).result
    shares = [
        ranking.share_done(Progress(seconds=seconds, kept=kept))
        for seconds, kept in ((15, 50), (40, 25), (40, 50), (120, 25))
    ]
    assert shares == [0.5, 0.5, 1, 1]


def test_a_verdict_says_why_the_best_is_best_and_by_how_little_another_missed(cli):
    found = cli("compare", "Asgard", "Valhalla", "HHcLC5acQt", "--preset", "big-group", "--json").json
    asgard, valhalla, third = found["seeds"]
    assert found["best"] == ["Valhalla"] and asgard["score"] > valhalla["score"]
    assert (
        f'has {round(valhalla["score"], 1) - round(third["score"], 1):.1f} points more than "HHcLC5acQt"'
        in found["verdict"]
    )
    assert f'"Asgard" has more points, but misses by {400 - asgard["start_island_ha"]:.1f} ha.' in found["verdict"]
    assert compare(["Asgard", "Valhalla"], "Meadows").verdict.endswith("are equally good: each meets every condition.")
