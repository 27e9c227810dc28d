"""Reading a tally of kills."""

import csv
import io
from collections import Counter

import pytest
from hypothesis import example, given, strategies as st

from worldgen import InputError
from worldgen.spawn.tally import parse_tally, read_tally

CLEAN = "creature,stars,count\nWolf,0,140\nWolf,1,42\nWolf,2,18\n"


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


READABLE_ROW = "Wolf,1,20"


@given(st.text('Wolf012,;"\n\t -.', max_size=40))
@example(READABLE_ROW)
def test_any_text_is_read_or_refused_in_one_line(tail):
    try:
        tally = parse_tally(CLEAN + tail)
    except InputError as error:
        assert tail != READABLE_ROW and "\n" not in str(error)
    else:
        assert tally >= parse_tally(CLEAN)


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


WIDE = "creature,0 stars,1 star,2 stars"


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        (
            "day,creature,stars,number\nMon,Wolf,0,140\nMon,Wolf,1,42\nMon,Wolf,2,18\nTue,Wolf,0,90\nTue,Wolf,1,20",
            (230, 62, 18),
        ),
        ("creature,0 stars,1 star,2+ stars\nWolf,160,33,7", (160, 33, 7)),
        ("creature,0 stars,1 star,2 stars (kills)\nWolf,160,33,7", (160, 33, 7)),
        ("run,creature,stars,count\n#1,Wolf,0,140\n#1,Wolf,1,42\nlast,Wolf,2,18", (140, 42, 18)),
        ("creature,stars,number\nWolf,0,140.0", (140, 0, 0)),
        (CLEAN + "count,creature,stars\n2,Wolf,1", (140, 44, 18)),
        (f"{WIDE}\nWolf,160,33,7\n\ncreature,2 stars,1 star,0 stars\nWolf,1,2,3", (163, 35, 8)),
        (f"{CLEAN}Total,,200\n{WIDE}\nWolf,1,1,1", (141, 43, 19)),
        ("#,creature,stars,count\n1,Wolf,0,140\n5,Wolf,2,18", (140, 0, 18)),
        ("#,creature,stars\n1,Wolf,0\n2,Wolf,0\n3,Wolf,2", (2, 0, 1)),
        ("# From the north, by night\n" + CLEAN + "# That is all", (140, 42, 18)),
        ('notes,creature,stars,count\n"two lines,\nand a comma",Wolf,0,140', (140, 0, 0)),
        (f"{WIDE},notes\nWolf,160,133,7,3\nTotal,300\n# day, 2", (160, 133, 7)),
        ("killed on,creature,stars\n3 Jan 2025,Wolf,0\n2025-01-04 18:30,Wolf,1", (1, 1, 0)),
        ("creature,stars,day\nWolf,0,1\nWolf,0,2\nWolf,1,2", (2, 1, 0)),
        ("creature,stars,count,total\nWolf,0,140,140\nWolf,1,42,182", (140, 42, 0)),
        ("creature,stars,count\nWolf,0,160\n# creature,count,stars\nWolf,2,1", (160, 0, 1)),
        ("Datum;creature;stars;count;notes;Anteil\n01.05.2026;Wolf;0;140;3;70%", (140, 0, 0)),
    ],
)
def test_every_count_is_read(text, counts):
    tally = parse_tally(text)
    assert (tuple(tally["Wolf", stars] for stars in range(3)), tally.total()) == (counts, sum(counts))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("creature,0 stars,1 star,2 starts\nBoar,160,33,7", "line 2: '7' in column 4"),
        (f"{WIDE}\nBoar,1,600,330,70", "line 2: it has a cell too many"),
        (f"{WIDE},notes\nBoar,1,600,330,70", "line 2: '70' in column 5"),
        ("creature,stars,count,notes\nWolf,0,1,600", "line 2: '600' in column 4"),
        ('creature,stars,count,notes\nWolf,0,140,"at night\nWolf,1,42,\nWolf,2,18,', "line 2: a quote is never closed"),
        ('creature,stars,count,notes\nWolf,0,140,"at night\nWolf,1,42,"late', "line 2: a quote is never closed"),
        ('creature,stars,count,notes\nWolf,0,140,"at night', "line 2: a quote is never closed"),
        (f"{WIDE},,{WIDE}\nBoar,160,30,10,,Wolf,180,18,2", "line 1: .* side by side"),
        (f"{WIDE},,,,,\nBoar,160,30,10,,Wolf,180,18,2", "line 2: 'Wolf' in column 6"),
        ("creature,stars,count,kills\nWolf,0,1,140", "line 2: '140' in column 4"),
        ("creature,stars,seen\nWolf,0,140.0\nWolf,0,90.0", "line 2: '140.0' in column 3"),
        ("creature,stars,notes\nWolf,0,140", "line 2: '140' in column 3"),
        ("#,creature,stars\n140,Wolf,0\n42,Wolf,1", "line 2: '140' in column 1"),
        (f"{WIDE},biome\nBoar,1,600,330,70", "line 2: '70' in column 5"),
        ("creature,stars,count,day\nWolf,0,1,600,", "line 2: '600' in column 4"),
        ("creature,stars,day\nWolf,0,160\nWolf,1,33", "a number after its stars"),
        ("creature,stars,n\nWolf,0,160 (80%)", "line 2: '160 .* in column 3"),
        ("creature,stars,n\nWolf,0,IIII", "line 2: 'IIII' in column 3"),
        ("creature,stars,,creature 2,stars 2\nWolf,0,,Boar,*", "line 2: 'Boar' in column 4"),
        ("creature,0 stars,1+ stars\nWolf,800,200", "no heading row"),
        (CLEAN + "Total,,200,Boar,0,20", "line 5: it has a cell too many"),
        (CLEAN + "Total,999,", "line 5: the total is 999"),
        ("note,creature,stars\ntotal,Wolf,1", "line 2: this is a total"),
        ("Wolf,0,90\n" + CLEAN, "line 1: .* before the heading"),
        (CLEAN + "#Wolf,1,42", "line 5: this may be a row or a remark"),
        (CLEAN + "Total,,210", "line 5: the total is 210"),
        (f"{WIDE},total\nWolf,160,33,,200", "line 2: the total is 200"),
    ],
)
def test_a_cell_that_would_be_lost_is_refused_with_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_tally(text)


@given(st.sampled_from([CLEAN, f"{WIDE}\nWolf,160,33,7\nBoar,5,1,1\n"]), st.data())
def test_no_number_put_into_a_row_is_passed_over(text, data):
    rows = [line.split(",") for line in text.splitlines()]
    row = rows[data.draw(st.integers(1, len(rows) - 1))]
    row.insert(data.draw(st.integers(0, len(row))), "777")
    rows[0] += data.draw(st.sampled_from([[], [""], ["other"], ["2 starts"], ["total"]]))
    with pytest.raises(InputError, match="line"):
        parse_tally("\n".join(map(",".join, rows)))


def test_the_counts_that_were_read_are_shown(cli, tmp_path):
    (tmp_path / "kills.csv").write_text(CLEAN + "Drakes,0,1200\n")
    out = cli("stars", "--observed", "kills.csv").out
    assert out.startswith("A tally of 200 kills fits")
    assert {"Wolf 140 42 18 200", "Drake 1,200 0 0 1,200"} <= {" ".join(line.split()) for line in out.splitlines()}
    counts = cli("stars", "--observed", "kills.csv", "--json").json["counts"]
    assert counts == {"Wolf": [140, 42, 18], "Drake": [1200, 0, 0]}
