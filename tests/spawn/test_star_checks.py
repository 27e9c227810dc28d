import numpy as np
import pytest
from PIL import Image
from scipy import stats

from worldgen import SpawnSettings, check_star_rates, check_tally, star_odds
from worldgen.base.intervals import exact_intervals
from worldgen.game.catalogue import resolve_creature
from worldgen.spawn import star_checks
from worldgen.spawn.goodness_of_fit import goodness_of_fit
from worldgen.spawn.star_rolls import count_rolls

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
    outcome = cli("stars", "--samples", 20_000)
    assert (outcome.status, outcome.out[:6], outcome.out.count("FAILED") > 1) == (1, "FAILED", True)


@pytest.mark.parametrize("samples", [20_000, 200_000])  # The exact test, and the chi-squared one.
def test_the_true_rolls_p_values_are_uniform(samples):
    wolf, odds = resolve_creature("wolf")[0], star_odds(2)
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


def test_the_command_and_its_charts(cli, tmp_path):
    answer = cli("stars", "--samples", 5000, "-o", "all.png", "--json").json
    assert answer["passed"]
    assert all(sum(check["observed"]) == 5000 for check in answer["checks"])
    (tmp_path / "kills.csv").write_text(CLEAN)
    assert "only a star chance of ×3" in cli("stars", "--observed", "kills.csv", "-o", "mine.png").out
    assert all(np.asarray(Image.open(name)).std() > 10 for name in ("all.png", "mine.png"))


def test_the_verdict_comes_first_and_the_rows_are_an_option(cli):
    short, full = (cli("stars", "--samples", 100, *option).out.splitlines() for option in ((), ("--all",)))
    assert short[0] == full[0] == "PASSED: all 219 checks of star rates, at normal combat, world level 0."
    assert [line.split()[0] for line in short if line.startswith("×")] == ["×1", "×2", "×3"]
    assert len(short) < 20 < 219 < len(full)


def test_the_test_of_many_outcomes_is_neither_blind_nor_jumpy():
    odds, random = star_odds(max_stars=4), np.random.default_rng(0)
    assert np.mean([goodness_of_fit(random.multinomial(10**6, odds).tolist(), odds) < 0.1 for _ in range(60)]) < 0.25
    assert goodness_of_fit([900_000, 90_000, 9_000, 1_000, 0], odds) < 1e-9
