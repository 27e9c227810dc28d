"""What users stored with a release opens whole. A folder in `stored/` is named for its commit or its format."""

import io
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from worldgen import Biome, InputError, World, load_variant_table, read_world
from worldgen.game.tables.variants import table_text

RELEASES = Path(__file__).with_name("stored")
STORED, SECOND = RELEASES / "6959f91", RELEASES / "2161534"
SEARCHES = {
    "6959f91/search-variants.jsonl": [1532790756, -1529589481, -449109456, -1049176782],
    "6959f91/search-walkable.jsonl": [-1272432849, 1062333653, 707286292],  # Its `walkable` means dry land all the way.
    "2161534/search-variants.jsonl": [1532790756, -500400074, -1529589481, -449109456],
    "2161534/search-landmarks.jsonl": [-752971753, -2048188704, -1520026730],
}


@pytest.fixture(scope="module")
def yggdrasil():
    return World("Yggdrasil")


@pytest.mark.parametrize(("name", "seeds"), SEARCHES.items())
def test_a_search_resumes(cli, tmp_path, name, seeds):
    copy = shutil.copyfile(RELEASES / name, tmp_path / "search.jsonl")
    hits = cli("search", "--resume", copy, "--limit", len(seeds), "--json").json["hits"]
    assert [hit["int"] for hit in hits] == seeds
    assert copy.read_bytes().startswith((RELEASES / name).read_bytes())


def test_the_second_releases_table_and_pickle():
    pickled = pickle.loads((SECOND / "world.pickle").read_bytes())
    for world in (World("Valhalla", variant_table=SECOND / "variant-table.json"), pickled):
        assert world.seed_text == "Valhalla"
        assert [found.sector for found in world.placements if found.variant == "Haunted Meadows"] == [314, 336, 221]


def test_the_second_releases_survey_and_world(cli):
    hits = cli("search", "--seeds", SECOND / "survey.csv", "--want", "Meadows within 3000", "--json").json["hits"]
    assert [hit["int"] for hit in hits] == [0, -1640531527, 1013904242, -626627285]
    saved = read_world(SECOND / "Vikings")
    assert (saved.seed_text, saved.settings.combat, saved.warnings) == ("Valhalla", "hard", ())


def test_the_variant_table_gives_the_games_placements(yggdrasil):
    assert World("Yggdrasil", variant_table=STORED / "variant-table.json").placements == yggdrasil.placements


def test_a_changed_table_keeps_its_digest_and_its_file_names(cli, tmp_path):
    text = (STORED / "variant-table.json").read_text(encoding="utf-8")
    (tmp_path / "changed.json").write_text(text.replace("Fortress Mountain", "Keep"), encoding="utf-8")
    found = cli("search", "--want", "Keep", "--limit", 1, "--variant-table", "changed.json", "--json").json
    drawn = cli("map", "--seed-int", 1, "--size", 64, "--variant-table", "changed.json", "--json").json
    assert (found["query"]["variant_table"], Path(drawn["path"]).name) == ("5806ac73041c8c2b", "map_1_mod44015ce0.png")


def test_the_folder_that_new_wrote(yggdrasil):
    saved = read_world(STORED / "Released")
    assert (saved.seed_text, saved.seed, saved.worldgen_version, saved.warnings) == ("Yggdrasil", yggdrasil.seed, 2, ())


def test_a_pickled_world(yggdrasil):
    world = pickle.loads((STORED / "world.pickle").read_bytes())
    for opened in (world, pickle.loads(pickle.dumps(world))):
        assert (type(opened), repr(opened), opened.variant_table) == (World, repr(yggdrasil), load_variant_table())
        assert (opened.placements, opened.locations("bosses")) == (yggdrasil.placements, yggdrasil.locations("bosses"))


def test_a_pickled_world_opens_before_worldgen_is_imported():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    done = subprocess.run(
        [sys.executable, "-c", code], input=(STORED / "world.pickle").read_bytes(), capture_output=True
    )
    assert done.stdout.decode().strip() == "World('Yggdrasil', worldgen_version=2)", done.stderr


class OnlyWorld(pickle.Unpickler):
    def find_class(self, module, name):
        assert (module, name) == ("worldgen.world.world", "World")
        return World


def test_a_pickle_of_plain_values_keeps_a_changed_table_and_saved_locations():
    world = OnlyWorld(io.BytesIO((RELEASES / "pickle-format-1" / "world.pickle").read_bytes())).load()
    table = load_variant_table(SECOND / "variant-table.json")
    assert (table[-1].spawns[0].prefab, len(table[-1].vegetation)) == ("Draugr", 1)
    for opened in (world, OnlyWorld(io.BytesIO(pickle.dumps(world))).load()):
        assert (repr(opened), table_text(opened.variant_table)) == (repr(World("HHcLC5acQt")), table_text(table))
        assert [(camp.x, camp.built) for camp in opened.locations("Haldor")] == [(1500, True)]


def test_a_pickle_keeps_values_that_only_a_program_can_set():
    first, *others = load_variant_table()
    odd = replace(first, chance=np.float32(1.5), min_count=-1, forbidden_neighbour_mask=Biome.SWAMP, spawns=())
    world = World(7, 1, variant_table=[odd, *others])
    opened = OnlyWorld(io.BytesIO(pickle.dumps(world))).load()
    assert (repr(opened), opened.variant_table) == ("World(7, worldgen_version=1)", world.variant_table)


def test_a_pickle_of_a_later_format_is_refused(yggdrasil):
    with pytest.raises(InputError, match="newer version"):
        World.__new__(World).__setstate__(yggdrasil.__getstate__() | {"format": 2})
