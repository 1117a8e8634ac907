import io
import struct
import zipfile
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
import xlsxwriter
from openpyxl.styles import Font
from python_calamine import CalamineWorkbook

from pushviz.errors import InputError
from pushviz.tables import sheet_to_csv, workbook
from pushviz.tables.options import Options
from pushviz.tables.points import points_from
from pushviz.tables.table import read_table

POINTS = [[1.234, 3750], [-0.5, 12800], [40.25, 0.1]]
TABLE = [["x", "y"], *POINTS]


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(content, **options):
    table = read_table(content, Options(**options))
    return points_from(table, table.find("x"), table.find("y"))


@pytest.mark.slow
def test_the_first_visible_sheet_with_numbers_is_read_unless_another_is_chosen():
    book = book_of(Old=[["x", "y"], [1, 2], [3, 4]], Notes=[["Read me"]], Birds=[["Survey"], [], *TABLE])
    book["Old"].sheet_state = "hidden"
    points = read(content := saved(book))
    assert points.xy.tolist() == POINTS
    assert points.notes == [
        "Read the sheet “Birds”, the first with numbers.",
        "Left out 1 line above the table (line 1).",
    ]
    assert read(content, sheet="Old").xy.tolist() == [[1, 2], [3, 4]]
    with pytest.raises(InputError, match="The sheets are: Notes, Birds, Old"):
        read(content, sheet="Bees")


def test_lines_are_the_sheets_rows_wherever_the_table_starts():
    content = saved(book_of(A=[[], [], *([None, None, *row] for row in TABLE)]))
    assert read_table(content).lines.tolist() == [4, 5, 6]
    assert read(content, header=3).xy.tolist() == POINTS


def test_a_stored_number_ignores_the_decimal_mark():
    assert read(saved(book_of(A=TABLE)), decimal=",").xy.tolist() == POINTS


def test_a_cell_shown_as_five_per_cent_is_five():
    book = book_of(A=[["x", "y"], [0.05, 0.05], [0.07, 0.07]])
    book["A"]["A2"].number_format, book["A"]["A3"].number_format = "0%", "0.0%"
    book["A"]["B2"].number_format = '0.00"%"'
    assert read(saved(book)).xy.tolist() == [[5, 0.05], [7, 0.07]]


@pytest.mark.parametrize("rows", [[[1, "=A2*2"], [2, "=A3*2"]], [[1, "=A2*2"], [2, 4], [3, 6]]])
def test_formulas_without_results_are_named_as_the_cause(rows):
    with pytest.raises(InputError, match=r"formula.*no saved result"):
        read(saved(book_of(A=[["x", "y"], *rows])))


def test_empty_styled_cells_far_away_do_not_count():
    book = book_of(A=TABLE)
    for line in range(1, 200):
        book["A"][f"XFD{line}"].font = Font(bold=True)
    assert read(saved(book)).xy.tolist() == POINTS


@pytest.mark.parametrize("far", ["XFD200", "XFD1048576"])
def test_a_sheet_that_spans_too_many_cells_is_refused(far):
    book = book_of(A=TABLE)
    book["A"][far] = 1
    with pytest.raises(InputError, match="2,000,000 cells"):
        read(saved(book))


def with_a_stray_cell(kind):
    """Return the workbook of per-cent cells with one more value, in column CM of the format's last row."""
    content = Path(__file__).with_name("workbooks").joinpath(f"per-cent.{kind}").read_bytes()
    if kind == "xls":
        start = content.rindex(struct.pack("<2H", 0xFD, 10)) + 4  # This record holds the row and column of a label.
        return content[:start] + struct.pack("<2H", 65_535, 90) + content[start + 4 :]
    if kind == "xlsx":
        end, stray = b"</sheetData>", b'<row r="1048576"><c r="CM1048576"><f>1</f><v>1</v></c></row>'
    else:
        end, stray = (
            b"</table:table>",
            (
                b'<table:table-row table:number-rows-repeated="1048570"><table:table-cell/></table:table-row>'
                b'<table:table-row><table:table-cell table:number-columns-repeated="90"/>'
                b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
            ),
        )
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(end, stray + end))
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_stray_cell_is_refused_before_any_memory_is_taken_for_it(kind, monkeypatch):
    with pytest.raises(InputError, match="2,000,000 cells"):
        read(content := with_a_stray_cell(kind))

    class WithoutCells:
        """Calamine loads an .xlsx sheet when it is asked for, and all the sheets of the other formats at once."""

        def __init__(self, file):
            assert kind == "xlsx"
            self.sheets_metadata = CalamineWorkbook.from_filelike(file).sheets_metadata

    monkeypatch.setattr(sheet_to_csv, "CalamineWorkbook", SimpleNamespace(from_filelike=WithoutCells))
    with pytest.raises(sheet_to_csv.TooLarge):
        sheet_to_csv.convert(content, {"sheet": None, "max_cells": 2_000_000})


def test_a_workbook_that_takes_too_much_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(workbook, "WORKBOOK_MEMORY", 2**20)
    with pytest.raises(InputError, match="too large to open"):
        read(saved(book_of(A=TABLE)))


@pytest.mark.slow
def test_a_row_of_millions_of_empty_cells_is_refused():
    with zipfile.ZipFile(io.BytesIO(saved(book_of(A=TABLE)))) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</row>", b"<c/>" * 3_000_000 + b"</row>", 1))
    with pytest.raises(InputError, match="2,000,000 cells"):
        read(file.getvalue())


def test_an_open_document_sheet_is_read():
    cell = '<table:table-cell office:value-type="{}" office:{}value="{}"/>'
    cells = [[cell.format("string", "string-", name) for name in "xy"]]
    cells += [[cell.format("float", "", value) for value in point] for point in POINTS]
    rows = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in cells)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    assert read(file.getvalue()).xy.tolist() == POINTS


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
@pytest.mark.slow
def test_per_cent_is_the_same_in_every_format(kind):
    content = Path(__file__).with_name("workbooks").joinpath(f"per-cent.{kind}").read_bytes()
    assert read(content).xy.tolist() == [[5, 0.05], [5, 0.05], [7, 0.07], [12.5, 3]]


def test_a_zero_that_stands_in_for_a_formulas_result_is_refused():
    def written(**result):
        with xlsxwriter.Workbook(file := io.BytesIO()) as book:
            sheet = book.add_worksheet()
            sheet.write_column("A1", ["x", 1, 2, 3])
            sheet.write_column("B1", ["y", 10, None, 15])
            sheet.write_formula("B3", "=B2*2", **result)
        return file.getvalue()

    with pytest.raises(InputError, match=r"Line 3: the formula.*no saved result"):
        read(written())
    assert read(written(value=20)).xy[:, 1].tolist() == [10, 20, 15]
