"""Reading conditions, and refusing the impossible."""

import sys
from dataclasses import replace

import pytest
from hypothesis import assume, example, given, strategies as st
from screen_check import TABLE

from worldgen import Biome, InputError, presets
from worldgen.game.catalogue import groups, types_by_name
from worldgen.seedsearch.query.conditions import Condition, parse_condition
from worldgen.seedsearch.query.kinds import BiomeTerm, GroupTerm, LocationTerm, VariantTerm
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.query.terms import DRY, WALKABLE


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--want", "Dark Meadows within 1000"], "1,900 m"),
        (["--want", "Fortress Mountain count 3"], "at most 2"),
        (["--want", "Mistlands within 3000"], "5,900 m"),
        (["--want", "Hare Mistlands within 3000"], "5,900 m"),
        (["--want", "Lantern within 2000", "--avoid", "lantern within 3000"], "avoided"),
        (["--want", "Hut Swamp area 900"], "never larger"),
        (["--want", "Ashlands count 2"], "one sector"),
        (["--avoid", "Meadows"], "every world"),
        (["--avoid", "Moder"], "every world"),
        (["--want", "Fader walkable"], "water"),
        (["--want", "Fortres Mountain"], "did you mean"),
        (["--want", "Lantern within 1,5 km"], "comma"),
        (["--want", "Lantern within"], "number"),
        (["--want", "Lantern within nan"], "number"),
        (["--want", "Lantern 1500"], "the form is"),
        (["--want", "Lantern count 1 count 2"], "twice"),
        (["--want", "Haldor within 1000"], "1,500"),
        (["--want", "Haldor within 300 of start"], "1,500"),
        (["--want", "Fader within 500 of Eikthyr"], "7,900"),
        (["--want", "early bosses within 2500"], "Yagluth"),
        (["--want", "Moder count 4"], "at most 3"),
        (["--want", "Moder count 2 together 500"], "3,000 m apart"),
        (["--want", "Haldor area 1"], "no area"),
        (["--want", "Haldor together 100"], "count"),
        (["--want", "Haldor of start"], "distance"),
        (["--want", "Haldor walkable dry"], "not both"),
        (["--want", "Haldor within 900 of Haldor"], "together"),
        (["--want", "Haldor within 900 of traders"], "itself"),
        (["--want", "not Haldor"], "avoid"),
        (["--want", "Haldor or"], "the form is"),
        (["--want", "start island count 2"], "only"),
        (["--want", "Moder dry", "--avoid", "Moder walkable"], "avoided"),
        (["--want", "Wolf"], "hunt"),
        (["--avoid", "start island"], "area"),
        (["--prefer", "Haldor or Moder"], "of its own"),
        (["--prefer", "Fader walkable"], "water"),
        (["--preset", "irn"], "'iron'"),
        (["--want", "Moder", "--exhaustive", "--promising-first"], "skips no seed"),
        (["--want", "Moder", "--draw", "hits.jpg"], ".png"),
        (["--want", "Lantern", "--limit", 0], "limit"),
        (["--want", "Lantern", "--jobs", 0], "jobs"),
        (["--want", "Lantern", "--max-seconds", "nan"], "time"),
        (["--want", "Lantern", "--scheduler", "nonsense"], "tcp://"),
        (["--resume"], "file"),
        ([], "--want"),
    ],
    ids=str,
)
def test_refusals(cli, arguments, reason):
    assert cli("search", *arguments).refused(reason)


NAMES = [
    *((VariantTerm, variant.name) for variant in TABLE),
    *((BiomeTerm, biome.display_name) for biome in Biome),
    *((LocationTerm, name) for name in types_by_name()),
    *((GroupTerm, name) for name in groups()),
]
figures = st.integers(1, 10**8).map(lambda thousandths: thousandths / 1000)


@st.composite
def terms(draw):
    (kind, name), (origin_kind, origin) = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=2, unique=True))
    assume(not set(kind(name).members) <= set(origin_kind(origin).members))
    clauses = [
        {"within_m": draw(figures)},
        {"within_m": draw(figures), "origin": origin_kind(origin)},
        {"count": draw(st.integers(2, 99))},
        {"count": draw(st.integers(2, 99)), "together_m": draw(figures)},
        {"reach": draw(st.sampled_from([WALKABLE, DRY]))},
        *[{"area_ha": draw(figures)}, {"size_ha": draw(figures)}] * (kind in (VariantTerm, BiomeTerm)),
    ]
    return kind(name, **{key: value for clause in clauses if draw(st.booleans()) for key, value in clause.items()})


@given(st.lists(terms(), min_size=1, max_size=3, unique=True))
def test_a_condition_reads_back_from_its_text(alternatives):
    condition = Condition(tuple(alternatives))
    assert parse_condition(str(condition), TABLE) == parse_condition(f" {condition} ".upper(), TABLE) == condition


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("elder walkable within 1,500m of the start", "The Elder within 1500 of start walkable"),
        ("sunken-crypt together .3km count 4", "Sunken Crypts count 4 together 300"),
        ("Haldor within 2km of centre", "Haldor within 2000"),
        ("swamps within 90 of START TEMPLE\tor\tEarly_Boss", "Swamp within 90 of start or early bosses"),
        ("the start island area 800 ha", "start island area 800"),
    ],
)
def test_spellings(typed, meant):
    assert str(parse_condition(typed, TABLE)) == meant


def test_a_side_of_or_that_always_holds_gets_a_warning(cli):
    asked = "search", "--want", "Meadows or Moder within 1500", "--limit", 1
    assert "own clauses" in cli(*asked, "--json").json["warnings"][0]
    assert cli(*asked, "--jobs", 0).refused("jobs")


def test_warnings_come_before_a_search_runs(cli, monkeypatch):
    def interrupt(*_):
        print("running", file=sys.stderr)
        raise KeyboardInterrupt

    monkeypatch.setattr("worldgen.seedsearch.run.tasks.build_atlas", interrupt)
    outcome = cli("search", "--want", "Moder", "--worldgen-version", 1)
    assert (outcome.status, [line.split()[0] for line in outcome.err.splitlines()]) == (130, ["warning:", "running"])


words = st.sampled_from(["Safe", "area", "Count", "within", "walkable", "or", "of", "51", "Swamp"])


@given(st.lists(words, min_size=1, max_size=4), st.sampled_from([{}, {"within_m": 900}, {"area_ha": 5}]), st.booleans())
def test_a_variants_name_can_hold_keywords(name, limits, walkable):
    term = VariantTerm(" ".join(name), **limits, reach=WALKABLE if walkable else None)
    assert parse_condition(str(term).lower(), (*TABLE, replace(TABLE[0], name=term.name))) == Condition((term,))


WORDS = "Swamp Moder start within of or count together area size dry 0 2 2.5 km -1 1e9 , \n"


READABLE = ["Moder", "within", "2.5", "km", "or", "Swamp", "count", "2"]


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=9))
@example(READABLE)
def test_any_condition_is_read_or_refused_in_one_line(words):
    try:
        condition = parse_condition(" ".join(words), TABLE)
    except InputError as error:
        assert words != READABLE and "\n" not in str(error)
    else:
        assert parse_condition(str(condition), TABLE) == condition
        assert all(term.within_m > 0 and term.count >= 1 for term in condition.terms)


def test_every_preset_is_possible_and_prints_its_options(cli):
    listed = " ".join(cli("search", "--presets").out.split())
    for preset in presets():
        by_name = Query.of((), (), 2, False, 0, TABLE, preset=preset.name.upper())
        assert by_name == Query.of(preset.want, preset.avoid, 2, False, 0, TABLE, preset.prefer)
        assert all(f'--want "{text}"' in listed for text in preset.want)
    assert len(cli("search", "--presets", "--json").json["presets"]) == 9
