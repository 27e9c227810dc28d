import contextlib
import csv
import io
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy import stats

from worldgen import InputError, SpawnSettings, check_star_rates, check_tally, star_odds
from worldgen.base.intervals import exact_intervals
from worldgen.game.tables.spawns import find_creature
from worldgen.spawn import star_checks
from worldgen.spawn.fit import goodness_of_fit
from worldgen.spawn.rolls import count_rolls
from worldgen.spawn.tally import parse_tally, read_tally

CLEAN = "creature,stars,count\nWolf,0,140\nWolf,1,42\nWolf,2,18\n"


def test_every_variant_and_none_is_checked():
    report = check_star_rates()
    cases = {(check.variant, check.creature) for check in report.checks}
    assert report.passed
    assert len({variant for variant, _ in cases}) == 33
    assert {
        (None, "Boar"),
        ("Fortress Mountain", "Wolf"),
        ("Dark Meadows", "Draugr"),
        ("Dark Meadows", "Boar"),
    } <= cases
    assert not {("Drake Mountain", "Drake"), (None, "Perch")} & cases


def test_a_planted_error_is_caught(cli, monkeypatch):
    def biased(entry, settings, multiplier, *rest):
        return count_rolls(entry, settings, multiplier * 1.1, *rest)

    monkeypatch.setattr(star_checks, "count_rolls", biased)
    assert not any(check.passed for check in check_star_rates(200_000).checks)
    assert cli("stars", "--samples", 20_000).status == 1


@pytest.mark.parametrize("samples", [20_000, 200_000])  # The exact test, and the chi-squared one.
def test_the_true_rolls_p_values_are_uniform(samples):
    wolf, odds = find_creature("wolf")[0], star_odds(2)
    p_values = [goodness_of_fit(count_rolls(wolf, SpawnSettings(), 2, samples, (seed, 0)), odds) for seed in range(200)]
    assert stats.kstest(p_values, "uniform").pvalue > 0.01


@pytest.mark.parametrize("settings", [SpawnSettings(), SpawnSettings("very hard"), SpawnSettings(world_level=3)])
@pytest.mark.parametrize("samples", [1, 50])
def test_small_samples_and_certain_outcomes_raise_no_false_alarm(samples, settings):
    assert check_star_rates(samples, settings).passed


def test_the_exact_test_and_intervals_against_known_values():
    assert goodness_of_fit([13, 7], (0.9, 0.1)) == pytest.approx(stats.binomtest(7, 20, 0.1).pvalue)
    assert goodness_of_fit([1, 0, 9], (0, 0, 1)) == 0
    assert exact_intervals([13, 7], 0.05)[1] == pytest.approx(tuple(stats.binomtest(7, 20).proportion_ci()))


@pytest.mark.parametrize(
    ("counts", "fits", "enough"),
    [((180, 18, 2), (1,), True), ((700, 210, 90), (3,), True), ((8, 2, 0), (1, 2, 3), False), ((10, 10, 80), (), True)],
)
def test_which_multiplier_a_tally_fits(counts, fits, enough):
    report = check_tally({("wolf", stars): count for stars, count in enumerate(counts)} | {("drake", 0): 500})
    assert (report.fits, report.large_enough, report.kills) == (fits, enough, sum(counts))
    assert (report.kills_needed is None) == enough


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffMine, May\r\n\r\nCREATURE;Stars;Count\r\nwolf;0;140\r\n;;\r\nWOLF;1;42,0\r\n Wolf ;2;18\r\n".encode(),
        CLEAN.replace(",", "\t").encode("utf-16"),
        b"sep=;\nnote;count;stars;creature\nx;140;0;Wolf\n;42;1 star;Wolf\n;18;**;Wolf\nTotal;200;;\n",
        b"Wolf,0\n" * 140 + b"Wolf,1\n" * 42 + b"Wolf,2\n" * 18,
    ],
    ids=range(4),
)
def test_tallies_as_spreadsheets_save_them(tmp_path, content):
    (tmp_path / "kills.csv").write_bytes(content)
    assert read_tally(tmp_path / "kills.csv") == parse_tally(CLEAN)


@pytest.mark.parametrize(
    "row",
    [
        "Wulf,0,1",
        "Wolf,3,1",
        "Wolf,-1,1",
        "Drake,1,1",
        "Perch,1,1",
        "Wolf,1.5,1",
        "Wolf,1,",
        "Wolf,1,1.234",
        "Wolf,1,2,5",
    ],
)
def test_a_bad_row_is_refused_with_its_line(cli, tmp_path, row):
    (tmp_path / "kills.csv").write_text(f"{CLEAN}\n{row}\n")
    assert cli("stars", "--observed", "kills.csv").refused("line 6")


@pytest.mark.parametrize(
    "heading",
    ["creature,stars,total", "creature,stars,", "creature,level,count", "creature,count,star rating", "Wolf,,140"],
)
def test_columns_are_never_guessed(heading):
    with pytest.raises(InputError):
        parse_tally(CLEAN.replace("creature,stars,count", heading))


kills = st.lists(
    st.tuples(st.sampled_from(["Wolf", "Greydwarf Brute", "Fuling"]), st.integers(0, 2), st.integers(1, 10**5))
)


@given(kills, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]), st.permutations(range(3)))
def test_what_is_written_is_read(rows, delimiter, quoting, order):
    text, expected = io.StringIO(), Counter()
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n")
    writer.writerows([[row[at] for at in order] for row in [("creature", "stars", "count"), *rows]])
    for creature, stars, count in rows:
        expected[creature, stars] += count
    assert parse_tally(text.getvalue()) == expected


@given(st.text('Wolf012,;"\n\t -.', max_size=40))
def test_any_text_is_read_or_refused(tail):
    with contextlib.suppress(InputError):
        assert parse_tally(CLEAN + tail) >= parse_tally(CLEAN)


def test_the_command_and_its_charts(cli, tmp_path):
    answer = cli("stars", "--samples", 5000, "-o", "all.png", "--json").json
    assert answer["passed"]
    assert all(sum(check["observed"]) == 5000 for check in answer["checks"])
    (tmp_path / "kills.csv").write_text(CLEAN)
    assert "only a star chance of ×3" in cli("stars", "--observed", "kills.csv", "-o", "mine.png").out
    assert all(np.asarray(Image.open(name)).std() > 10 for name in ("all.png", "mine.png"))


@pytest.mark.parametrize(
    "text",
    [
        "Creature,0 stars,1 star,2 stars,Total\nWolves,160,33,7,200\nBoars,5,,0,5\nTotal,165,33,7,205",
        "1 star,2 stars,0 stars,creature\n33,7,160,Wolf\n0,0,5,Boar",
        "My kills\n\n;No star;★;★★\nwolf;160;33;7\nboar;5",
    ],
)
def test_a_column_for_each_number_of_stars(text):
    assert parse_tally(text) == {("Wolf", 0): 160, ("Wolf", 1): 33, ("Wolf", 2): 7, ("Boar", 0): 5}
