"""Time and memory of reading a table, and the time of a fit: python -m benchmarks.tables

Each file is read in a fresh process. The peak, sampled every 50 ms, is what reading adds to that process, with all of
the process that opens a workbook. What is held is the pickled size of the file, the table and the points.
"""

import io
import json
import select
import string
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import psutil
from threadpoolctl import threadpool_limits

import pushviz as pv
from benchmarks.report import heading, race, row, verdict
from pushviz.measures.fit import fit_mixture

PEAK_MB, HELD_MB, REFUSAL_SECONDS = 300, 80, 1
READ = """
import json, os, pickle, sys, pandas, psutil
from pathlib import Path
from pushviz.errors import InputError
from pushviz.tables.points import points_from
from pushviz.tables.table import read_table

def read(content):
    table = read_table(content)
    return content, table, points_from(table, 0, 1)

def clock():
    return sum(os.times()[:4])

read(b"x,y\\n1,2\\n3,4")
print(psutil.Process().memory_info().rss, flush=True)
start = clock()
try:
    held = read(Path(sys.argv[1]).read_bytes())
except InputError:
    held = None
print(clock() - start, flush=True)
start = clock()
if held and sys.argv[1].endswith("csv"):
    pandas.read_csv(sys.argv[1], dtype=str)
elif held:
    pandas.read_excel(sys.argv[1], engine="calamine")
print(json.dumps([held and len(held[2].xy), clock() - start, len(pickle.dumps(held))]))
"""


def text(rows, columns, style):
    values = np.random.default_rng(0).uniform(0, 9, (rows, columns))
    np.savetxt(
        buffer := io.BytesIO(), values, style, ",", header=",".join(f"c{k}" for k in range(columns)), comments=""
    )
    return buffer.getvalue()


def workbook(rows):
    """An .xlsx whose sheet has these rows of XML."""
    openpyxl.Workbook().save(empty := io.BytesIO())
    cells = "".join(f'<row r="{line}">{cells}</row>' for line, cells in enumerate(rows, start=1))
    sheet = f'<worksheet xmlns="{openpyxl.xml.constants.SHEET_MAIN_NS}"><sheetData>{cells}</sheetData></worksheet>'
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, sheet if name.endswith("sheet1.xml") else old.read(name))
    return buffer.getvalue()


def numbers(line, columns="AB"):
    return "".join(f'<c r="{column}{line}"><v>{line / (k + 7):.2f}</v></c>' for k, column in enumerate(columns))


FILES = {
    "500,000 rows of 4.csv": lambda: text(500_000, 4, "%.7f"),
    "5,200 rows of 2,000.csv": lambda: text(5200, 2000, "%d"),
    "500,001 rows.csv": lambda: text(500_001, 2, "%.3f"),
    "66,000 rows of 26.xlsx": lambda: workbook(numbers(line, string.ascii_uppercase) for line in range(1, 66_001)),
    "An empty cell in column XFD of 5,000 rows.xlsx": lambda: workbook(
        numbers(line) + f'<c r="XFD{line}" s="0"/>' for line in range(1, 5001)
    ),
    "A row of 45 million empty cells.xlsx": lambda: workbook([numbers(1), numbers(2), "<c/>" * 45_000_000]),
    "Values in A1 and XFD1048576.xlsx": lambda: workbook([numbers(1), '<c r="XFD1048576"><v>1</v></c>']),
    "Values in A1 and CM1048576.xlsx": lambda: workbook([numbers(1), '<c r="CM1048576"><v>1</v></c>']),
    "600,000 rows of 4.xlsx": lambda: workbook(numbers(line, "ABCD") for line in range(1, 600_001)),
}


def measure(path):
    with psutil.Popen([sys.executable, "-c", READ, path], stdout=subprocess.PIPE, bufsize=0) as reader:
        before = peak = int(reader.stdout.readline())
        while not select.select([reader.stdout], [], [], 0.05)[0]:
            with suppress(psutil.Error):
                # Until it has started, the workbook's process shows its parent's memory and command.
                others = [child for child in reader.children() if READ not in child.cmdline()]
                peak = max(peak, sum(process.memory_info().rss for process in [reader, *others]))
        seconds = float(reader.stdout.readline())
        points, floor, held = json.loads(reader.stdout.readline())
    return points, seconds, floor, (peak - before) / 2**20, held / 2**20


def reading():
    heading("File", "Size", "Points", "CPU time", "Against pandas alone", "Peak", "Held", "")
    for name, make in FILES.items():
        with tempfile.TemporaryDirectory() as folder:
            size = (path := Path(folder, name)).write_bytes(make())
            points, seconds, floor, peak, held = measure(path)
        is_met = peak <= PEAK_MB and held <= HELD_MB and (points or seconds <= REFUSAL_SECONDS)
        count, ratio = (f"{points:,}", f"{seconds / floor:.1f} ×") if points else ("refused", "")
        memory = (f"{peak:.0f} MB", f"{held:.0f} MB")
        row(name, f"{size / 1024:,.0f} kB", count, f"{seconds:.1f} s", ratio, *memory, verdict(is_met))


def fitting():
    heading("Target", "Rows", "Components", "Time")
    for name, count in [("spiral", 1000), ("grid", 3000), ("three", 10_000), ("three", 500_000)]:
        [(seconds, fit)] = race(partial(fit_mixture, pv.preset(name).sample(count)), repeats=1)
        row(name, f"{count:,}", len(fit.weights), f"{seconds:.1f} s")


if __name__ == "__main__":
    with threadpool_limits(1):
        reading()
        fitting()
