"""What users stored with a release opens whole. Each folder in `stored/` was written by the commit that names it."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import worldgen
from worldgen import World, load_variant_table, read_world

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


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("biome", "Biome"),
        ("variant_table", "Variant"),
        ("sectors", "Sector"),
        ("placements", "Placement"),
        ("locations.table", "Location"),
        ("terrain.waters", "Rivers"),
        ("world", "Sample"),
        ("errors", "InputError"),
        ("nearby", "NearbyVariant"),
        ("spawn.settings", "SpawnSettings"),
        ("vegetation.table", "VegetationChange"),
        ("fire.areas", "EffectArea"),
        ("fire.conditions", "FireConditions"),
        ("fire.fireplaces", "Fireplace"),
        ("fire.spread", "Spread"),
    ],
)
def test_public_records_unpickle_by_their_released_names(module, name):
    assert pickle.loads(f"cworldgen.{module}\n{name}\n.".encode()) is getattr(worldgen, name)
