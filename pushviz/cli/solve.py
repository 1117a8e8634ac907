"""`pushviz solve`: the transport to a table's rows."""

import argparse
import json
import sys
import warnings
from dataclasses import fields
from pathlib import Path

from pushviz.cli.inputs import read_file
from pushviz.errors import InputError
from pushviz.measures.sources import SOURCES
from pushviz.tables import limits
from pushviz.tables.options import LineRange, Options, line_range
from pushviz.tables.separators import SEPARATORS
from pushviz.transport.solve import solve

SEPARATOR_SIGNS = {",": "comma", ";": "semicolon", "|": "bar", "\t": "tab", "\\t": "tab", " ": "spaces"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE", help="a text table, an ARFF file or a workbook")
    for name in ("x", "y"):
        parser.add_argument(
            f"--{name}", required=True, metavar="COLUMN", help=f"the name or number of the column for {name}"
        )
    parser.add_argument(
        "--mass", metavar="COLUMN", help="the column that holds the rows' masses (default: equal masses)"
    )
    parser.add_argument(
        "--source", choices=SOURCES, default="gaussian", help="the distribution of the noise (default: gaussian)"
    )
    parser.add_argument(
        "--decimal",
        choices=(".", ","),
        metavar="MARK",
        help="the decimal mark, '.' or ',', if the table does not show which it is",
    )
    parser.add_argument(
        "--header", type=int, metavar="LINE", help="the line that holds the names of the columns, or 0 if there is none"
    )
    parser.add_argument(
        "--separator",
        type=lambda given: SEPARATOR_SIGNS.get(given, given),
        choices=SEPARATORS,
        help="what divides the columns, by name or as the character itself",
    )
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook (default: the first that has numbers)")
    parser.add_argument("--lines", type=_lines, metavar="FIRST:LAST", help="the lines that hold the data, as in 3:120")
    parser.add_argument(
        "--missing",
        action="append",
        default=[],
        metavar="VALUE",
        help="a value that stands for missing data; may be repeated",
    )
    parser.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="VALUE",
        help="a value to keep, though it looks like a code or the label of a total; may be repeated",
    )
    parser.add_argument(
        "--skip-bad-rows", action="store_true", help="leave out, and list, rows with text or the wrong number of cells"
    )
    parser.add_argument(
        "--ragged-rows", action="store_true", help="read rows with too many or too few cells from the left"
    )
    parser.add_argument("--ignore-marks", action="store_true", help="read '2.5 b' and '2.5*' as 2.5")
    parser.add_argument("--json", action="store_true", help="print points, masses, offsets and mass_error as JSON")


def _lines(text: str) -> LineRange:
    try:
        return line_range(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error).rstrip(".")) from None


def run(options: argparse.Namespace) -> None:
    from pushviz.tables.points import points_from
    from pushviz.tables.table import read_table

    given = {field.name: getattr(options, field.name) for field in fields(Options)}
    given |= {"missing": tuple(options.missing), "keep": tuple(options.keep)}
    table = read_table(read_file(options.table, limits.MAX_FILE_BYTES), Options(**given))
    mass = None if options.mass is None else table.find(options.mass)
    points = points_from(table, table.find(options.x), table.find(options.y), mass)
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        transport = solve(points.xy, points.masses, options.source)
    named = [name for name in (options.x, options.y, options.mass) if name is not None]
    notes = points.notes + [note for name in named for note in table.notes_on(name)]
    notes += [str(warning.message) for warning in caught]
    if merged := int((transport.atom_of_row >= 0).sum()) - len(transport.points):
        notes.append(f"Merged {merged:,} {'row' if merged == 1 else 'rows'} into an earlier row at the same point.")
    for note in notes:
        print(note, file=sys.stderr)
    if options.json:
        arrays = {name: getattr(transport, name).tolist() for name in ("points", "masses", "offsets")}
        print(
            json.dumps(
                arrays
                | {"mass_error": transport.mass_error, "iterations": transport.iterations, "source": transport.source}
            )
        )
    else:
        print(
            f"{len(transport.points):,} atoms, {transport.iterations} Newton steps, "
            f"mass error {transport.mass_error:.1e}"
        )
