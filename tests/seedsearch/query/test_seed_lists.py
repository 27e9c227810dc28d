"""Reading a list of seeds."""

import pytest
from hypothesis import example, given, strategies as st

from worldgen import InputError, seed_to_int
from worldgen.seedsearch.query.seed_lists import listed_seeds


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "seeds.txt"

    def read_content(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return listed_seeds(path)

    return read_content


@given(
    st.lists(st.from_regex(r"[A-Za-z0-9]{2,8}Q", fullmatch=True), min_size=1, max_size=5, unique_by=seed_to_int),
    st.sampled_from(
        [
            ("", "{}"),
            ("# Ours\n\n", "  {}  # good\n"),
            ("Seed # ours\n", '"{}" # good'),
            ("Our seeds, May\n\nnote;SEED\n", "a, b;{}"),
            ("seed_int\tseed\t\n", "\t{}\t"),
        ]
    ),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_list_as_people_save_it(read, seeds, form, line_end, encoding):
    text = form[0] + "\n".join(map(form[1].format, [*seeds, seeds[0]]))
    assert read(text.replace("\n", line_end), encoding) == tuple(seeds)


def test_digits_are_text_unless_they_cannot_be(read, caplog):
    assert (read("123\n45\n"), read("seed_int\n123\n45\n"), read("123\n-45\n")) == (
        ("123", "45"),
        (123, 45),
        (123, -45),
    )
    assert ["texts" in record.message for record in caplog.records] == [True, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("My best seeds\nabc\n", "line 1"),
        ("abc\n```\n", "line 2"),
        ("abc, def\n", "not one seed"),
        ("abc\n-12\n", "seed_int"),
        ("abc\nseed\ndef\n", "may be seeds"),
        ("abc\ndef\nseed,note\nghi,x\n", "may be seeds"),
        ("seed,worldgen_version\nabc,0\n", "version"),
        ("seed\n1.23E+09\n", "spreadsheet"),
        ("seed,seed_int\nabc,5\n", "does not give"),
        ("seed_int\n9999999999\n", "out of range"),
        ("seed,note\nabc,a,b\n", "a cell too many"),
        ("seed,note\n,good\n", "no seed"),
        ("`Yggdrasil`\n`Midgard`\n", "line 1: '`Yggdrasil`' is not one seed"),
        ("abc\n**Midgard**\n", "line 2"),
        ("abc\nBjørn\n", "line 2"),
        ("#1 Yggdrasil\nMidgard\n", "line 1"),
        *((f"seed\nYggdrasil\n{cell}\n", "line 3") for cell in ("05-Mar", "1E+05", "#NAME?", "#N/A", "#WERT!", "5%")),
        ("seed,votes\nYggdrasil,3\nMidgard,2\nTotal,5\n", "line 4: this looks like a row of totals"),
        ("Skol\nabc\nTotal\n", "line 3: this looks like a row of totals"),
        ("rank,seed\n1,abc\nSumme,1\n", "line 3: this looks like a row of totals"),
        ("note,seed\n# spare,Midgard\n", "line 2: this may be a row or a remark"),
        ("seed,note\nabc,x\ndef,seed\n", "line 3: this may be a row or a heading"),
        ('seed,note\nabc,"big\ndef,plain\n', "line 2: a quote is never closed"),
        ('seed,note\nabc,"\ndef,"\n', "line 2: a quote is never closed"),
        ("seed,,seed\nabc,,def\n", "side by side"),
        ("seed_int\n12,000\n", "line 2"),
        ("seed_int;note\n12.000;a\n", "plain digits"),
        ("a" + " " * 100_000 + "b", "line 1"),
        ("# nothing\n", "none"),
        ("a" * 11, "1 to 10 letters"),
        ("a\n" * 100_001, "100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_doubtful_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "rank,seed\n#1,Yggdrasil\nspare,Midgard\n",
        "rank #,seed\n1,Yggdrasil\n2,Midgard\n",
        "# Our list, seeds\nYggdrasil\nMidgard\n",
        "# rank,seed\n1,Yggdrasil\n2,Midgard\n",
        "#,seed,votes\n1,Yggdrasil,3\n2,Midgard,2\n",
        'seed,notes\nYggdrasil,"big island\nswampy"\nMidgard,plain\n',
        'seed,notes\nYggdrasil,"big island\nswampy, wet"\nMidgard,plain\n',
        "rank;seed;votes\n1;Yggdrasil;3\n2;Midgard;2\nTotal;;5\n",
        "Seeds\n\nseed;votes\nYggdrasil;3\n#Asgard;1\nseed;votes\nMidgard;2",
        "| Seed | Votes |\n|:---|---|\n| Yggdrasil | 3 |\n| Midgard | 2 |\n",
        ",Yggdrasil,\n,,\n,Midgard, \n#\n# 10 more, perhaps\n",
        " " * 100_000 + "\nYggdrasil # good, really\n\ufeffMidgard" + " " * 100_000,
    ],
    ids=range(12),
)
def test_every_listed_seed_is_read(read, text):
    assert read(text) == ("Yggdrasil", "Midgard")


def test_no_guessed_encoding_chooses_another_world(read):
    with pytest.raises(InputError, match="line 1"):
        read("Мир\nabc\n", "cp1251")
    assert read(f"seed,seed_int\n城,{seed_to_int('城')}\n,5\n") == ("城", 5)


@pytest.mark.parametrize(("name", "cause"), [("seeds.XLSX", "save it as CSV"), ("seeds.zip", "unpack it")])
def test_a_spreadsheets_own_file_and_an_archive_are_named(cli, tmp_path, name, cause):
    (tmp_path / name).write_bytes(b"PK\3\4\0\0")
    assert cli("search", "--want", "Meadows", "--seeds", name).refused(name, cause)
    assert cli("stars", "--observed", name).refused(name, cause)


READABLE = ["seed", "\n", "abc", "\n", "12"]


@given(st.lists(st.sampled_from(["seed", "seed_int", "abc", "12", "-3", ",", ";", '"', "#", " ", "\n", "\n"])))
@example(READABLE)
def test_any_text_is_read_or_refused_in_one_line(read, parts):
    try:
        seeds = read("".join(parts))
    except InputError as error:
        assert parts != READABLE and "\n" not in str(error)
    else:
        assert seeds and all(str(seed) in "".join(parts).replace('"', "") or isinstance(seed, int) for seed in seeds)
