"""A ranking that is resumed with a higher limit, and a search's file as a list of seeds."""

import json
import shutil
from pathlib import Path

import pytest

from worldgen import InputError, search
from worldgen.seedsearch.query.seed_lists import listed_seeds
from worldgen.seedsearch.run.likeliest_first import BLOCK

pytestmark = pytest.mark.slow
SAVED = Path(__file__).parents[1] / "files" / "ranking_40.jsonl"  # The best 5 of s0x to s39x.
ASKED = {"want": "Dark Meadows within 3000", "prefer": "Dark Meadows area 10"}


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copyfile(SAVED, tmp_path / "ranking"))


def test_a_higher_limit_gives_the_true_best(cli, path, monkeypatch):
    best = [hit.text for hit in search(**ASKED, seeds=[f"s{n}x" for n in range(40)], limit=10).hits]
    assert set(best) - set(listed_seeds(path))
    answer = cli("search", "--resume", path, "--limit", 10, "--json").json
    assert ([hit["text"] for hit in answer["hits"]], answer["scanned"]) == (best, 40)
    assert path.read_bytes().startswith(SAVED.read_bytes()) and set(best) <= set(listed_seeds(path))

    monkeypatch.delattr("worldgen.seedsearch.run.runner.decide_listed")  # The file has them from here on.
    assert [hit.text for hit in search(**ASKED, path=path, resume=True, limit=9).hits] == best[:9]


def test_a_ranking_of_all_seeds_finds_the_hits_that_it_passed_over(tmp_path):
    def hits_until(position, **options):
        def note(step):
            steps.append(step)
            if step.position >= position:
                raise KeyboardInterrupt

        steps = []
        with pytest.raises(KeyboardInterrupt):
            search(**ASKED, max_seconds=1000, on_progress=note, **options)
        return [step.hit for step in steps if step.hit and step.position <= position]

    kept = hits_until(4 * BLOCK, limit=1, path=tmp_path / "one")
    raised = search(**ASKED, limit=4, max_seconds=0.001, path=tmp_path / "one", resume=True).hits
    end = json.loads((tmp_path / "one").read_text().splitlines()[-1])["position"]
    assert set(raised) - set(kept)
    assert list(raised) == sorted(hits_until(end, limit=4), key=lambda hit: -hit.score)[:4]


def test_stopping_while_seeds_are_searched_again_leaves_the_file_as_it_was(path):
    def stop(step):
        if step.position < positions[-1]:
            raise KeyboardInterrupt
        positions.append(step.position)

    positions = [0]
    with pytest.raises(KeyboardInterrupt):
        search(**ASKED, path=path, resume=True, limit=10, on_progress=stop)
    assert path.read_bytes() == SAVED.read_bytes()


def test_the_hits_of_a_search_are_a_list(path):
    lines = map(json.loads, SAVED.read_text().splitlines())
    assert listed_seeds(path) == tuple(line["hit"]["text"] for line in lines if "hit" in line) != ()
    with pytest.raises(InputError, match="world-gen version 2"):
        listed_seeds(path, 1)
