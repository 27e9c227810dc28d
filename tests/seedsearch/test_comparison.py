"""Seeds side by side, and surveys."""

import csv

from PIL import Image

from worldgen import World, survey, survey_worlds
from worldgen.seedsearch import order
from worldgen.seedsearch.query.seed_lists import listed_seeds
from worldgen.text.survey import frequency_of


def test_compare(cli):
    asked = "compare", "HHcLC5acQt", "--seed-int", -7, "--want", "Eikthyr within 1000", "--avoid", "Swamp within 9000"
    answer = cli(*asked, "-o", "both.png", "--json").json
    assert [row["seed"]["int"] for row in answer["seeds"]] == [298112588, -7]
    assert [(found["condition"], found["met"]) for found in answer["seeds"][0]["conditions"]] == [
        ("Eikthyr within 1000", True),
        ("not Swamp within 9000", False),
    ]
    picture = Image.open(answer["path"])
    assert picture.crop((24, 200, 744, 800)).tobytes() != picture.crop((768, 200, 1488, 800)).tobytes()
    told = cli(*asked).out
    assert all(f"{row['start_island_ha']:,.0f} ha" in told for row in answer["seeds"])
    assert max(map(len, told.splitlines())) <= 100
    assert cli("compare", *"abcdefghijklm").refused("12")
    assert cli("compare", "a", "--wnat", "b").refused("--wnat")
    assert cli("compare").refused("1 to 12")


def test_survey():
    surveyed, worlds = survey_worlds(3, start=7), [World(order.seed_at(7, position)) for position in range(3)]
    assert surveyed.variants == survey(3, start=7)
    rows = {row.variant: row for row in surveyed.variants}
    lanterns = [[p.distance_m for p in world.placements if p.variant == "Lantern"] for world in worlds]
    assert (rows["Lantern"].mean_count, rows["Lantern"].median_nearest_m) == (5, sorted(map(min, lanterns))[1])
    assert (
        rows["Fortress Mountain"].share_of_worlds
        == sum("Fortress Mountain" not in w.missing_variants for w in worlds) / 3
    )
    assert [figures.seed for figures in surveyed.worlds] == [world.seed for world in worlds]
    assert surveyed.start_island_ha.median == sorted(figures.start_island_ha for figures in surveyed.worlds)[1]
    assert surveyed.landmarks[3].distance_m.least == min(figures.landmarks[3].distance_m for figures in surveyed.worlds)


def test_a_surveys_rows_can_be_searched(cli, tmp_path):
    answer = cli("survey", "--seeds", 1, "--start", -5, "--csv", "--json").json
    assert (len(answer["variants"]), len(answer["landmarks"]), (tmp_path / answer["path"]).is_file()) == (32, 11, True)
    (row,) = csv.DictReader((tmp_path / answer["csv"]).read_text().splitlines())
    assert (row["seed_int"], int(row["Moder from start m"])) == (
        "-5",
        round(answer["landmarks"][3]["distance_m"]["most"]),
    )
    assert listed_seeds(answer["csv"]) == (row["seed"],)


def test_compare_names_the_best_by_conditions_and_then_by_score(cli):
    def first_line(*wishes):
        return cli("compare", "Yggdrasil", "HHcLC5acQt", *wishes).out.splitlines()[0]

    # Their islands have 285 and 559 ha, and their Eikthyrs lie 156 and 440 m from the start.
    assert first_line("--prefer", "start island").startswith('Best: "HHcLC5acQt" (')
    near = "--want", "Eikthyr within 200 of start"
    assert first_line("--prefer", "start island", *near).startswith('Best: "Yggdrasil" (')
    assert first_line("--want", "start island area 9") == 'Best: "Yggdrasil" (meets all) and "HHcLC5acQt" (meets all)'


def test_one_variants_frequency_is_counted_from_its_worlds(cli):
    name, sample = "Fortress Mountain", survey_worlds(6)
    counts = [sum(placement.variant == name for placement in World(world.seed).placements) for world in sample.worlds]
    frequency, having = frequency_of(sample, name), sum(map(bool, counts))
    assert 0 < having < 6
    assert [share for _, share in frequency.by_count] == [counts.count(n) / 6 for n in range(max(counts) + 1)]
    nearer = [share for _, share in frequency.by_distance[1:]]
    assert (nearer, nearer[-1]) == (sorted(nearer), having / 6)

    outcome = cli("survey", "--seeds", 6, "--variant", "fortress mountain", "-o", "chart.png")
    assert outcome.out.startswith(f"{name} is in {having} of 6 worlds")
    assert ("Dark Meadows" in outcome.out, Image.open("chart.png").height < 800) == (False, True)
    assert cli("survey", "--variant", "Fortres Mountain").refused(name)
