"""How large a table may be. Together these bound the time and memory of reading one."""

from pushviz.errors import InputError

MAX_FILE_BYTES = 20 * 2**20
MAX_ROWS = 500_000
MAX_COLUMNS = 2000
MAX_LINE_LENGTH = 2**17  # characters; the csv module takes no longer cell
MAX_UNPACKED_BYTES = 200 * 2**20  # of a workbook
MAX_CELLS = 2_000_000  # of a workbook's sheet; in a text file the bytes bound the cells
WORKBOOK_MEMORY = 256 * 2**20
WORKBOOK_SECONDS = 300


def too_many_rows() -> InputError:
    return InputError(f"The table has more than the limit of {MAX_ROWS:,} rows. Choose a part of it (--lines).")


def too_many_columns(line: int) -> InputError:
    return InputError(f"Line {line} has more than the limit of {MAX_COLUMNS:,} columns. Put one point on each row.")
