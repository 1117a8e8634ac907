"""The program that `workbook.py` runs: a workbook on standard input to CSV, and a last line of JSON about it.

It imports nothing of pushviz, so that it starts at once. A line of the CSV is a row of the sheet. A stored fraction is
written as =1.5, to tell it from text whose decimal mark is in doubt, and a formula with no saved result as =?.
"""

import csv
import io
import json
import re
import struct
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

ROWS_SEARCHED = 1000  # for numbers, when choosing a sheet
MAX_CELL_BYTES = 2**16  # bytes of XML
BUILT_IN_PER_CENT = ("9", "10")  # the ids of the formats 0% and 0.00%
_PLACE = re.compile(rb'\br="([A-Z]+)(\d+)"')
# This matches an .xlsx cell that has a value, and captures its column and row. A formula may come before the value.
_FILLED = re.compile(rb'<c [^<>]*?\br="([A-Z]+)(\d+)"[^<>/]*>\s*(?:<f\b[^<>]*>[^<]*(?:</f>\s*)?)?<(?:v>[^<]|is>)')
ODS_CELLS = ("table:table-cell", "table:covered-table-cell")
# These types of .xls record begin a sheet, announce a password, hold several numbers, and hold any value.
XLS_SHEET, XLS_PASSWORD, XLS_NUMBERS = 0x809, 0x2F, 0xBD
XLS_VALUES = (XLS_NUMBERS, 0x6, 0xFD, 0x203, 0x204, 0x205, 0x27E)


class TooLarge(Exception):
    pass


class CellFlags:
    """What calamine does not report: cells shown as per cent, and an .xlsx sheet's formulas with no saved result."""

    def __init__(self, content: bytes, sheet: str, max_cells: int) -> None:
        self.per_cent: dict[int, int] = defaultdict(int)  # by row, a bit for each column
        self.unsaved: dict[int, int] = defaultdict(int)
        self.first_unsaved = ""
        if not content.startswith(b"PK"):
            self._read_xls(content, sheet)
        elif "xl/workbook.xml" in (book := zipfile.ZipFile(io.BytesIO(content))).namelist():
            self._read_xlsx(book, sheet, max_cells)
        elif "content.xml" in book.namelist():
            self._read_ods(book, sheet, max_cells)

    def _read_xlsx(self, book: zipfile.ZipFile, sheet: str, max_cells: int) -> None:
        if _xlsx_cells(book, sheet, max_cells) > max_cells:
            raise TooLarge
        styles = "|".join(_per_cent_styles(book))
        styled = re.compile(rf'<c [^<>]*\bs="(?:{styles})"[^<>/]*>'.encode())
        # A program that cannot calculate may store 0 as each result, and ask for a calculation on loading.
        zero = b"|<v>0</v>" if re.search(rb'fullCalcOnLoad="(1|true)"', book.read("xl/workbook.xml")) else b""
        unsaved = re.compile(rb"(?:</f>|<f\b[^<>]*/>)(?:<v ?/>|<v></v>%b)?</c>" % zero)
        for piece in _pieces(book, sheet):
            for tag in styled.findall(piece) if styles else []:
                _flag(self.per_cent, tag)
            for formula in unsaved.finditer(piece) if b"<f" in piece else []:
                tag = piece[piece.rfind(b"<c ", 0, formula.start()) : formula.start()]
                if b't="str"' not in tag:  # a formula whose result is empty text
                    place = _flag(self.unsaved, tag)
                    self.first_unsaved = self.first_unsaved or place

    def _read_xls(self, content: bytes, sheet: str) -> None:
        import xlrd

        book = xlrd.open_workbook(
            file_contents=content, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
        formats = {key for key, each in book.format_map.items() if _is_per_cent(each.format_str or "")}
        styles = {k for k, style in enumerate(book.xf_list) if style.format_key in formats}
        for line, cells in enumerate(book.sheet_by_name(sheet).get_rows() if styles else [], start=1):
            self.per_cent[line] = sum(1 << k for k, cell in enumerate(cells) if cell.xf_index in styles)

    def _read_ods(self, book: zipfile.ZipFile, sheet: str, max_cells: int) -> None:
        is_in_sheet, lines, column = False, range(1, 1), 0

        def enter(tag: str, attributes: dict[str, str]) -> None:
            nonlocal is_in_sheet, lines, column
            if tag == "table:table":
                is_in_sheet = attributes.get("table:name") == sheet
            elif is_in_sheet and tag == "table:table-row":
                lines, column = range(lines.stop, lines.stop + int(attributes.get("table:number-rows-repeated", 1))), 0
            elif is_in_sheet and tag in ODS_CELLS:
                count = int(attributes.get("table:number-columns-repeated", 1))
                if attributes.get("office:value-type") == "percentage":
                    if lines[-1] * (column + count) > max_cells:
                        raise TooLarge
                    for line in lines:
                        self.per_cent[line] |= ((1 << count) - 1) << column
                column += count

        parser = expat.ParserCreate()
        parser.StartElementHandler = enter
        with book.open("content.xml") as file:
            parser.ParseFile(file)


def _flag(flags: dict[int, int], tag: bytes) -> str:
    """Set the bit of the cell that `tag` opens, and return its name."""
    if not (place := _PLACE.search(tag)):
        return ""
    flags[int(place[2])] |= 1 << (_column_number(place[1]) - 1)
    return (place[1] + place[2]).decode()


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _xlsx_cells(book: zipfile.ZipFile, sheet: str, enough: int) -> int:
    """Count the cells from A1 to the furthest value, or the written cells if those are more. Stop beyond `enough`."""
    written = height = width = 0
    for piece in _pieces(book, sheet):
        written += sum(map(piece.count, (b"<c ", b"<c>", b"<c/")))
        if places := _FILLED.findall(piece):
            columns, lines = map(set, zip(*places, strict=True))
            height, width = max(height, *map(int, lines)), max(width, *map(_column_number, columns))
        if max(written, height * width) > enough:
            break
    return max(written, height * width)


def _cells_loaded_at_once(content: bytes) -> int:
    """Count the cells from A1 to the furthest value of each sheet, for the formats that calamine loads whole."""
    if not content.startswith(b"PK"):
        return sum(height * width for height, width in _xls_shapes(content))
    book = zipfile.ZipFile(io.BytesIO(content))
    return sum(height * width for height, width in _ods_shapes(book)) if "content.xml" in book.namelist() else 0


def _xls_shapes(content: bytes) -> list[tuple[int, int]]:
    from xlrd.compdoc import CompDoc

    file = CompDoc(content, logfile=io.StringIO(), ignore_workbook_corruption=True)
    records, start, shapes = file.get_named_stream("Workbook") or file.get_named_stream("Book") or b"", 0, [(0, 0)]
    while start + 8 <= len(records):
        kind, length, row, column = struct.unpack_from("<4H", records, start)
        start += 4 + length
        if kind == XLS_PASSWORD:
            raise PasswordError
        if kind == XLS_SHEET:
            shapes.append((0, 0))
        elif kind in XLS_VALUES:
            last = struct.unpack_from("<H", records, start - 2)[0] if kind == XLS_NUMBERS else column
            shapes[-1] = max(shapes[-1][0], row + 1), max(shapes[-1][1], last + 1)
    return shapes


def _ods_shapes(book: zipfile.ZipFile) -> list[tuple[int, int]]:
    shapes, line, column = [(0, 0)], 0, 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal line, column
        if tag == "table:table":
            line = 0
            shapes.append((0, 0))
        elif tag == "table:table-row":
            line, column = line + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ODS_CELLS:
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                shapes[-1] = line, max(shapes[-1][1], column)

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    with book.open("content.xml") as file, suppress(expat.ExpatError):  # calamine tells damage from a password
        parser.ParseFile(file)
    return shapes


def _pieces(book: zipfile.ZipFile, sheet: str) -> Iterator[bytes]:
    """The sheet's XML, a megabyte of whole cells at a time."""
    entries = ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    entry = next(entry for entry in entries if entry.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    rest = b""
    with book.open(target[1:] if target.startswith("/") else f"xl/{target}") as file:
        while more := file.read(2**20):
            xml = (rest + more).replace(b"<x:", b"<").replace(b"</x:", b"</")  # some programs write this prefix
            cut = xml.rfind(b"<c ", -MAX_CELL_BYTES)
            whole, rest = (xml[:cut], xml[cut:]) if cut >= 0 else (xml, b"")
            yield whole
    yield rest


def _per_cent_styles(book: zipfile.ZipFile) -> list[str]:
    if "xl/styles.xml" not in book.namelist():
        return []
    styles = ElementTree.fromstring(book.read("xl/styles.xml"))
    formats = set(BUILT_IN_PER_CENT)
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        if _is_per_cent(custom.attrib["formatCode"]):
            formats.add(custom.attrib["numFmtId"])
    return [str(k) for k, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if style.get("numFmtId") in formats]


def _is_per_cent(number_format: str) -> bool:
    return "%" in re.sub(r'"[^"]*"|[\\_*].|\[[^\]]*\]', "", number_format)  # a quoted % scales nothing


def _text(value: object, is_per_cent: bool) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return " ".join(str(value).replace("\0", "").splitlines())
    if is_per_cent:
        value = float(Decimal(repr(value)).scaleb(2))  # in binary, 100 × 0.07 is not 7
    number = f"{value:.0f}" if abs(value) < 1e15 and value == int(value) else f"={value!r}"
    return f"{number}%" if is_per_cent else number


def _rows(sheet: Any, flags: CellFlags) -> Iterator[list[str]]:
    """From cell A1, wherever the values start."""
    if sheet.start is None:
        return
    for line, values in enumerate(sheet.iter_rows(), start=1):
        values = [""] * (sheet.end[1] + 1 - len(values)) + values
        per_cent, unsaved = flags.per_cent.get(line, 0), flags.unsaved.get(line, 0)
        values += [""] * (unsaved.bit_length() - len(values))
        yield ["=?" if unsaved >> k & 1 else _text(value, bool(per_cent >> k & 1)) for k, value in enumerate(values)]


def _has_numbers(row: list[str]) -> bool:
    return sum(bool(re.fullmatch(r"[-+=\d.,eE ]*\d%?", cell)) for cell in row) >= 2


def convert(content: bytes, request: dict[str, Any]) -> dict[str, Any]:
    # Calamine takes memory for every cell up to a sheet's furthest value, so the cells are counted before it opens one.
    if _cells_loaded_at_once(content) > 2 * request["max_cells"]:
        raise TooLarge
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    worksheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    is_hidden = {each.name: each.visible != SheetVisibleEnum.Visible for each in worksheets}
    names = sorted(is_hidden, key=is_hidden.__getitem__)
    report = {"sheets": names, "sheet": None}
    for name in [] if request.get("names_only") else names:
        if request["sheet"] not in (None, name):
            continue
        flags = CellFlags(content, name, request["max_cells"])
        sheet = book.get_sheet_by_name(name)
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > request["max_cells"]:
            raise TooLarge
        has_numbers = any(map(_has_numbers, islice(_rows(sheet, flags), ROWS_SEARCHED)))
        if has_numbers or flags.first_unsaved or request["sheet"]:
            csv.writer(sys.stdout, lineterminator="\n").writerows(_rows(sheet, flags))
            found = {"sheet": name, "is_hidden": is_hidden[name]}
            return report | found | {"has_numbers": has_numbers, "unsaved": flags.first_unsaved}
    return report


def main() -> None:
    request = json.loads(sys.argv[1])
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", errors="replace", newline="\n")
    try:
        report = convert(sys.stdin.buffer.read(), request)
    except (TooLarge, MemoryError):
        report = {"problem": "size"}
    except PasswordError:
        report = {"problem": "password"}
    except BaseException as error:  # a damaged file can fail in any parser, and a panic in calamine is no Exception
        report = {"problem": "size" if "limit exceeded" in str(error) else "damage"}
    print("\n" + json.dumps(report), end="", flush=True)


if __name__ == "__main__":
    main()
