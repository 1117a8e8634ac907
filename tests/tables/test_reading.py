import numpy as np
import pytest

from pushviz.errors import InputError
from pushviz.tables.options import Options
from pushviz.tables.points import points_from
from pushviz.tables.table import read_table

CLEAN = "kind,Länge,mass g\na,39.1,3750\nb,-0.5,12800\nc,40.25,950\nd,1000,7\n"
EXPECTED = [[39.1, 3750], [-0.5, 12800], [40.25, 950], [1000, 7]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(content, x="Länge", y="mass g", mass=None, **options):
    table = read_table(content.encode() if isinstance(content, str) else content, Options(**options))
    return points_from(table, table.find(x), table.find(y), mass and table.find(mass))


SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": GERMAN,
    "thousands points": GERMAN.replace("3750", "3.750").replace("12800", "12.800"),
    "thousands commas": CLEAN.replace("3750", '"3,750"').replace("12800", '"12,800"'),
    "thousands spaces": GERMAN.replace("12800", "12\u202f800"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "aligned with spaces": CLEAN.replace("mass g", "mass_g").replace(",", "   "),
    "separator line": "sep=;\n" + GERMAN,
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")},
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "titles": "Survey of 2024,,\nMade by us, with care\n\n" + CLEAN,
    "units": CLEAN.replace("g\n", "g\n,(mm),(g)\n", 1),
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "totals and a note": CLEAN + "Total,1078.85,17507\nSource: us\n",
    "repeated header": CLEAN.replace("c,", "kind,Länge,mass g\nc,"),
    "missing values": CLEAN + "e,NA,1\nf,2,n/a\ng,,3\nh,#N/A,-\n",
    "quoted and padded": CLEAN.replace("39.1", ' "39.1"').replace("950", '" 950 "'),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "another case": CLEAN.replace("Länge,mass g", " LÄNGE ,Mass_G"),
    "typeset numbers": CLEAN.replace("-0.5", "−.5").replace("1000", "+1.0E+03"),
    "row names from R": CLEAN.replace("kind,", ""),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them_give_the_clean_result(name):
    assert read(SAVED[name]).xy.tolist() == EXPECTED


@pytest.mark.parametrize("text", [CLEAN, GERMAN])
def test_without_a_header_columns_go_by_number(text):
    points = read(text.partition("\n")[2], "2", "column 3")
    assert points.xy.tolist() == EXPECTED
    assert "no header row" in points.notes[0]


def test_skipped_rows_are_counted():
    points = read("x,y,m\n1,2,1\n3,NA,1\n5,6,0\n,8,2\n9,1,3\n", "x", "y", "m")
    assert points.masses.tolist() == [1, 3]
    assert points.notes == [
        "Skipped 2 rows with a missing value (lines 3, 5).",
        "Skipped 1 row with zero mass (line 4).",
    ]


def test_an_ambiguous_mark_is_asked_for():
    text = "x;y\n1,234;1\n2,500;2\n"
    with pytest.raises(InputError, match=r"Line 2: “1,234”.*decimal"):
        read(text, "x", "y")
    assert read(text, "x", "y", decimal=",").xy[:, 0].tolist() == [1.234, 2.5]
    assert read(text, "x", "y", decimal=".").xy[:, 0].tolist() == [1234, 2500]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("x,y\n", "no rows of numbers"),
        ("x\n1\n2\n", "only one column"),
        ("a,b\n1,2\n3,4\n", "no column “x”. The columns are: a, b"),
        ("x,y,x\n1,2,3\n4,5,6\n", "Columns 1 and 3"),
        ("x,y\n1,2\n1,3\n", "“x” is constant"),
        ("x,y\n1,2\n3,oops\n4,5\n", "Line 3: “oops” in the column “y” is not a number"),
        ("x,y\noops,oops\n1,2\n4,5\n6,7\n", "Line 2: “oops”"),
        ("x,y\n1,oops\n4,5\n6,7\n", "Line 2: “oops”"),
        ("x,y\n1,a\nb,2\n4,5\n6,7\n8,9\n", "is not a number"),
        ("x,y\n1,2\n3,inf\n4,5\n", "not a number"),
        ("x,y\n1,2\n3,1e999\n4,5\n", "too large"),
        ("x,y\n1,2\n3,5%\n4,5\n", "mixes"),
        ("x,y\n2024-01-02,2\n2024-01-03,3\n", "not a number"),
        ("x;y\n1,5;2\n2.5;3\n", "“2.5”.*decimal mark"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "quote them"),
        ("x,y\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        ("x,y\n1,NA\nNA,2\n", "No row"),
        ('x,y\n1,"2\n' + "3,4\n" * 50, "unclosed"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x8d", "not a table of text"),
        (b"PK\x03\x04 cut short", "not a readable"),
        (b"\xd0\xcf\x11\xe0", "not a readable"),
        ('x,y,note\n1,2,a\n3,4,"b\n5,6,c\n7,8,d\n', "Line 3 has an unclosed"),
        ('x,y,note\n1,2,a\n3,4,"b\n5,6,c\n7,8,d"\n9,1,e\n', "Line 3 has an unclosed"),
        ("@relation r\n@attribute x real\n@attribute y real\n@data\n{0 1, 1 2}\n", "Line 5 is sparse"),
        (("1," * 2000 + "1\n") * 3, "2,000 columns"),
        (b"1" * (20 * 2**20 + 1), "20 MB"),
        ("x,y\n" + "1,2\n" * 500_001, "500,000 rows"),
    ],
    ids=lambda value: str(value)[:24],
)
@pytest.mark.slow
def test_bad_tables_get_their_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, "x", "y")


@pytest.mark.parametrize("seed", range(5))
def test_any_floats_survive_either_convention(seed):
    rng = np.random.default_rng(seed)
    values = (rng.normal(size=(40, 2)) * 10.0 ** rng.integers(-12, 12, (40, 2))).tolist()
    text = "x;y\n" + "".join(f"{x};{y}\n" for x, y in values)
    assert read(text, "x", "y").xy.tolist() == read(text.replace(".", ","), "x", "y").xy.tolist() == values
