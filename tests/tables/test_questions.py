"""Where the reader doubts or refuses, its message names flags that lead to the right points."""

import json
import os
import random
import re
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pushviz.cli import main
from pushviz.errors import InputError
from pushviz.tables.options import LineRange, Options
from pushviz.tables.points import points_from
from pushviz.tables.table import read_table

AWKWARD = Path(__file__).with_name("awkward")
CASES = json.loads((AWKWARD / "expected.json").read_text())
OTHER_FORMATS = {"records.json": "JSON", "html-table.xls": "HTML", "xtable.tex": "LaTeX"}


@pytest.fixture
def solve(tmp_path, capsys):
    """The points, or None, and what was said on standard error."""

    def solve(content, flags="", x="x", y="y"):
        (path := tmp_path / "table").write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["solve", str(path), "--x", x, "--y", y, "--json", *shlex.split(flags)])
        out, err = capsys.readouterr()
        return None if status else json.loads(out)["points"], err

    return solve


def offered(message):
    return re.findall(r"\((--[^)]*)\)", message)


def read(text, **options):
    return points_from(read_table(text.encode(), Options(**options)), 0, 1)


@pytest.mark.parametrize("name", CASES)
def test_an_awkward_file_is_read_directly_or_by_the_first_answer(name, solve):
    content, case = (AWKWARD / name).read_bytes(), CASES[name]
    points, message = solve(content, "", case["x"], case["y"])
    if name in OTHER_FORMATS:
        assert f"is {OTHER_FORMATS[name]}" in message and "save as csv" in message.lower()
        return
    if points is None:
        points, _ = solve(content, offered(message)[0], case["x"], case["y"])
    assert points == case["points"]


A, B, C, D = [1.5, 4], [2.5, 7], [3.5, 5], [4.5, 6]
QUESTIONS = {
    "a title between tables": ("x,y\n1.5,4\n2.5,7\n\nx,y\n3.5,5\n4.5,6\n", [[A, B], [C, D], [A, B, C, D]]),
    "a smaller table above": (
        "x y\n1.5 4\n2.5 7\nWe\ntook\nmore\nx y\n3.5 5\n4.5 6\n1.5 4\n",
        [[A, B], [C, D, A], None],
    ),
    "a wider table below": ("x,y\n1.5,4\n2.5,7\nLater\nk,x,y\n1,3.5,5\n2,4.5,6\n", [[A, B], [C, D], None]),
    "a total first": ("k,x,y\nTotal,4,11\na,1.5,4\nb,2.5,7\nc,3.5,5\n", [[A, B, C], [[4, 11], A, B, C]]),
    "a last row called SD": ("k,x,y\nND,1.5,4\nOH,2.5,7\nSD,3.5,5\n", [[A, B], [A, B, C]]),
    "a gap between spaces": ("k x y z\n1 1.5 4 0.1\n2 2.5 7\n3 3.5 5 0.25\n4 4.5 6 1\n", [[A, B, C, D], [A, C, D]]),
    "text": ("x,y\n1.5,4\n2.5,n.d.\n3.5,5\n", [[A, C], [A, C]]),
    "marks in the first and last rows": ("x,y\n1.5*,4*\n2.5,7\n4.5,6\n3.5 e,5 e\n", [[A, B, D, C]]),
    "unknown units": ("x,y\nfeet,years\n1.5,4\n2.5,7\n", [[A, B]]),
    "one code of nines": ("x,y\n1.5,4\n2.5,-999.0\n3.5,5\n", [[A, C], [A, [2.5, -999], C]]),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_answer_gives_its_points(name, solve):
    text, expected = QUESTIONS[name]
    points, message = solve(text)
    assert points is None
    assert [solve(text, flags)[0] for flags in offered(message)] == expected


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("x,y\n1.5,4\n2.5,7\n3.5,5\n4.5,6\n", "--lines 3:4", [B, C]),
        ("x,y\n1.5,4\n2.5,7\n3.5,5\n4.5,6\n", "--lines :3", [A, B]),
        ("x,y\n1.5,4\n2.5,7\n3.5,5\n4.5,6\n", "--lines 4: --header 1", [C, D]),
        ("x,y\n" + "0.5,1\n" * 2000 + "3.5,5\n4.5,6\n", "--lines 2002:", [C, D]),
        ("x,y\nM,M\n1.5,4\n0,-7.0\nM,1\n2.5,7\n", "--missing M --missing -7", [A, B]),
        ("x,y\n#DIV/0!,1\n1.5,4\n2,#VALUE!\n2.5,7\n", "", [A, B]),
        ("k,x,y\na,1.5,4\nb,2.5,7\nTotal,3.5,5\n", "--keep Total", [A, B, C]),
        ("k,x,y\nSD,1.5,4\nMax,2.5,7\nTX,3.5,5\n", "", [A, B, C]),
        ("span x y\n1.5-2.5 1.5 4\n2.5-3.5 2.5 7\n", "", [A, B]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_options_and_their_absence(text, flags, expected, solve):
    assert solve(text, flags)[0] == expected


def test_every_bad_row_is_listed():
    points = read("x,y\n" + "".join(f"{k},{k % 3}\n{k},bad\n1,2,3\n{k},1\n" for k in range(7)), skip_bad_rows=True)
    assert len(points.xy) == 14
    assert points.notes == [
        "Left out 7 lines with the wrong number of cells (lines 4, 8, 12, 16, 20, 24, 28).",
        "Skipped 7 rows with text where a number belongs (lines 3, 7, 11, 15, 19, 23, 27).",
    ]


@pytest.mark.parametrize("lines", ["3", "5:2", "0:4", "a:b", "9:", "1:1"])
def test_bad_lines_are_refused(lines, solve):
    points, message = solve("x,y\n1,2\n3,4\n", f"--lines {lines}")
    assert points is None and "lines" in message


def column(*parts):
    values = np.concatenate(parts)
    return "x,y\n" + "".join(f"{value:.1f},{k}.5\n" for k, value in enumerate(values))


@pytest.mark.slow
def test_a_code_is_told_by_its_distance_from_the_rest():
    rng = np.random.default_rng(0)
    for rest, codes in [
        (rng.normal(18, 9, 900), [-200] * 36),
        (rng.gamma(1.4, 180, 900), [-200] * 36),
        (rng.integers(1, 6, 900), [77] * 5),
        (rng.normal(0, 3, 900), [-999, -888] * 4),
    ]:
        with pytest.raises(InputError, match=f"{codes[0]} in the column “x”.*code"):
            read(column(rest, codes))
        assert len(read(column(rest, codes), missing=tuple(map(str, codes))).xy) == 900
    for ordinary in [
        column(rng.normal(5, 1, 900), [0] * 900),
        column(rng.standard_cauchy(900)),
        column([0.5, 1, 2] * 9),
        column([-1, 0, 1, 2, 3, 4, 5] * 9),
        column([1, 2, 4, 8, 16, 32] * 9),
    ]:
        assert read(ordinary).notes == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("T,p\ndegC,mbar\n1.5,4\n2.5,7\n", ("T (degC)", "p (mbar)")),
        ("T;p\n[K];-\n1.5;4\n2.5;7\n", ("T (K)", "p")),
        ("# x y\n# (mm) (s)\n1.5 4\n2.5 7\n", ("x (mm)", "y (s)")),
        ("year  tmax  rain\n      degC    mm\n2001   7.5  60.0\n2002   8.1  41.5\n", ("year", "tmax (degC)")),
    ],
)
def test_a_row_of_units_joins_the_axis_names(text, names):
    assert read(text).names == read(text, lines=LineRange(3)).names == read(text, header=1).names == names


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_answering_a_damaged_files_questions_comes_to_an_end(seed):
    rng = random.Random(seed)
    files = [(AWKWARD / name).read_bytes().splitlines() for name in CASES if name not in OTHER_FORMATS]
    for _ in range(int(os.environ.get("PUSHVIZ_EXAMPLES", 25))):
        lines = list(rng.choice(files))
        for _ in range(rng.randrange(4)):
            lines.insert(rng.randrange(len(lines) + 1), rng.choice([b"", b'1,"', *lines, *rng.choice(files)]))
        options = rng.choice([Options(), Options(lines=LineRange(rng.randint(1, 5))), Options(header=rng.randrange(4))])
        for _ in range(20):
            try:
                table = read_table(b"\n".join(lines), options)
                assert np.isfinite(points_from(table, *[*table.likely, 0, 0][:2]).xy).all()
                break
            except InputError as error:
                if not getattr(error, "remedies", ()):
                    break
                _, option, value = rng.choice(error.remedies)
                value = getattr(options, option) + value if option in ("missing", "keep") else value
                assert getattr(options, option) != value, (lines, options, error)
                options = replace(options, **{option: value})
        else:
            pytest.fail(f"The questions go on: {lines}")
