"""Finding the data and the names among whatever else a file holds."""

import pytest

from pushviz.cli import main
from pushviz.errors import InputError
from pushviz.tables.options import Options
from pushviz.tables.points import points_from
from pushviz.tables.table import read_table

POINTS = [[3.6, 79.5], [1.8, 54.25], [4.5, 85.0], [2.25, 62.5]]


def rows(pattern):
    return "".join(pattern.format(k=k, x=x, y=y) + "\n" for k, (x, y) in enumerate(POINTS, start=1))


def read(text, x, y, **choices):
    table = read_table(text if isinstance(text, bytes) else text.encode(), Options(**choices))
    return points_from(table, table.find(x), table.find(y))


LAYOUTS = {
    "a header in a comment": ("# x y z\n" + rows("{x} {y} 0.{k}"), "x", "y"),
    "a commented header and units": ("# Run 4\n# x y\n# (mm) (s)\n" + rows("{x} {y}"), "x", "y"),
    "a comment as wide as the header": ("# Time, wait\nx,y\n" + rows("{x},{y}"), "x", "y"),
    "comments and no header": ("% geyser log, day 2\n" + rows("{x} {y}"), "1", "2"),
    "a comment, a title and no header": ("# a comment\nSurvey of 2024\n" + rows("{x},{y}"), "1", "2"),
    "prose and R's print": ("We timed 4 bursts, by hand.\n\n   x   y\n" + rows("{k}  {x}  {y}"), "x", "y"),
    "prose below": ("x y\n" + rows("{x} {y}") + "\nSee page 3 of the report for more.\n", "x", "y"),
    "a bank's download": (
        '"Source","Us",\n\n"Updated","2024-01-02",\n\n"Land","Code","1960","1961","1962",\n'
        + rows('"Land {k}, The","L{k}","","{x}","{y}",'),
        "1961",
        "1962",
    ),
    "a line of numbers above": ("a b\n1 2\nThen\nwe took\nmore readings\nx y\n" + rows("{x} {y}"), "x", "y"),
    "pandas' numbers for names": (",0,1\n" + rows("{k},{x},{y}"), "0", "1"),
    "years for names": ("Land,2019,2020\n" + rows("L{k},{x},{y}"), "2019", "2020"),
    "tabs and spaces": ("k x\ty\n" + rows("{k}  {x}\t{y}"), "x", "y"),
    "an empty cell between single spaces": ("k x y\n" + rows("{k} {x} {y}").replace("\n2 ", "\n "), "x", "y"),
    "commas with spaces": ("# a comment\n" + rows("200{k}, {x}, 2020-01-0{k}, {y}"), "2", "4"),
    "gaps of several tabs": (rows("{x}\t{y}").replace("\t5", "\t\t5"), "1", "2"),
    "quoted names after numbers": (rows('{x}   {y}\t"car no {k}"'), "1", "2"),
    "names with spaces": ("Bill length (mm)  Mass (g)\n" + rows("{x:16}  {y:8}"), "Bill length (mm)", "Mass (g)"),
    "an aligned blank": ("  a     x      y\n" + rows("{k:3} {x:5} {y:6}").replace("  2 ", "    "), "x", "y"),
    "quotes that happen to align": ('x   town   y\n-   "Rio de Janeiro"   1\n' + rows('{x}  "A {k}"   {y}'), "x", "y"),
    "two header rows": ("left,,right,\nx,y,x,y\n" + rows("{k},0,{x},{y}"), "right x", "right y"),
    "names that look like units": ("m,g\n(mm),[s]\n" + rows("{x},{y}"), "m", "g"),
    "names that look like comments": ("%fat %water\n" + rows("{x} {y}"), "%fat", "%water"),
    "stars": ("x,y\n" + rows("{x},{y}") + "***,****\n", "x", "y"),
    "a cell of two lines": ("x,y,note\n" + rows('{x},{y},"seen\ntwice"'), "x", "y"),
    "ARFF": (
        "% Geyser\n@RELATION g\n@attribute 'x one' real\n@attribute y real\n@attribute k {a,'b,c'}\n@data\n"
        + rows("{x},{y},'b,c'"),
        "x one",
        "y",
    ),
    "UTF-8": ("Δt,y\n" + rows("{x},{y}"), "Δt", "y"),
    "euros": (("x;y\n" + rows("{x} €;{y}").replace(".", ",")).encode("cp1252"), "x", "y"),
}


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.slow
def test_the_data_is_found(name):
    assert read(*LAYOUTS[name]).xy.tolist() == POINTS


def test_every_line_is_accounted_for_with_its_reason():
    lines = ["Survey", "x,y", "(mm),(g)", "1,2", "# new day", "3,NA", "x,y", "5,6", "7,9", "Total,17", "By us"]
    assert read("\n".join(lines), "x", "y").notes == [
        "Took the units from line 3.",
        "Left out 1 line above the table (line 1).",
        "Left out 1 line of comments (line 5).",
        "Left out 1 line repeating the header (line 7).",
        "Left out 1 line of totals or means (line 10).",
        "Left out 1 line of text below the table (line 11).",
        "Skipped 1 row with a missing value (line 6).",
    ]


def test_a_first_row_of_numbers_is_explained_either_way_and_can_be_corrected():
    as_header, as_data = "0,1\n" + rows("{x},{y}"), "10,20\n" + rows("{x},{y}")
    assert "Read line 1 as the header" in read(as_header, "0", "1").notes[0]
    assert "line 1 is data" in read(as_data, "1", "2").notes[0]
    assert read(as_header, "1", "2", header=0).xy.tolist() == [[0, 1], *POINTS]
    assert read(as_data, "10", "20", header=1).xy.tolist() == POINTS


@pytest.mark.parametrize("header", [",a,b", "id,a,b", "run,a,b"])
def test_an_index_is_not_offered_as_x(header):
    assert read_table(f"{header}\n{rows('{k},{x},{y}')}".encode()).likely[:2] == [1, 2]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"header": 99}, "Line 99 is empty"),
        ({"header": -1}, "counts from 1"),
        ({"header": 5}, "no rows of numbers below line 5"),
        ({"separator": "tab"}, "choose its separator"),
        ({"sheet": "A"}, "no sheets"),
    ],
)
def test_a_wrong_choice_is_refused(choices, cause):
    with pytest.raises(InputError, match=cause):
        read("x,y\n" + rows("{x},{y}"), "x", "y", **choices)


def test_the_flags_correct_a_reading_and_a_name_wins_over_a_position(tmp_path, capsys):
    (path := tmp_path / "table.txt").write_text("5;1;2\n" + rows("{k};{x};{y}"))
    main(["solve", str(path), "--x", "1", "--y", "2", "--header", "1", "--separator", ";", "--json"])
    printed = capsys.readouterr()
    assert str(POINTS) in printed.out
    assert "Took “1” as the name of column 2" in printed.err
