"""Random tables, written by the usual libraries under their usual options, and read back."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from pushviz.tables.points import points_from
from pushviz.tables.table import read_table

NAMES = ["x", "y", "mass_g", "Länge", "T2", "depth", "Δt"]
WORDS = ["Oslo", "Rio de Janeiro", "Korea, Rep.", 'the "old" one', "a;b", "two\nlines"]


def pick(rng, *options):
    return options[rng.integers(len(options))]


def by_numpy(rng, frame):
    delimiter = pick(rng, " ", ",", "\t", ";", ", ")
    header = pick(rng, "", delimiter.join(frame), "Run 7, by hand\n" + delimiter.join(frame))
    options = {"header": header, "footer": pick(rng, "", "end of run"), "comments": pick(rng, "# ", "#", "% ", "")}
    np.savetxt(file := io.StringIO(), frame, pick(rng, "%.18e", "%.4f", "%12.4f", "%.10g"), delimiter, **options)
    return file.getvalue().encode(), list(frame) if header else [str(k + 1) for k in range(frame.shape[1])]


def by_pandas(rng, frame):
    names = list(frame)
    if pick(rng, True, False, False):
        frame, names = frame.set_axis(range(len(names)), axis=1), [str(k) for k in range(len(names))]
    else:
        frame = frame.assign(place=rng.choice(WORDS, len(frame)))
    sep, decimal = pick(rng, ",.", ";,", "\t.", "\t,", "|.", " .")
    text = frame.to_csv(
        sep=sep,
        decimal=decimal,
        index=sep != " " and pick(rng, True, False),
        float_format="%.4f",
        quoting=pick(rng, csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
        lineterminator=pick(rng, "\n", "\r\n"),
    )
    return text.encode(pick(rng, "utf-8", "utf-8-sig", "utf-16")), names


def by_printing(rng, frame):
    if pick(rng, True, False):
        frame = frame.add_suffix(" at rest")
        return frame.to_string(float_format="%.4f", index=False, col_space=18).encode(), list(frame)
    return frame.to_string(float_format="%.4f", index=pick(rng, True, False)).encode(), list(frame)


def by_csv(rng, frame):
    quoting = pick(rng, csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC)
    writer = csv.writer(file := io.StringIO(), pick(rng, "excel", "excel-tab", "unix"), quoting=quoting)
    writer.writerows(pick(rng, [], [["Survey of 2024"], []]))
    writer.writerow(["place", *frame])
    writer.writerows([pick(rng, *WORDS), *values] for values in frame.to_numpy().tolist())
    return file.getvalue().encode(), list(frame)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("write", [by_numpy, by_pandas, by_printing, by_csv])
def test_what_was_written_is_read_back(write, seed):
    rng = np.random.default_rng(seed)
    height, width = pick(rng, 3, 8, 40), pick(rng, 2, 3, 6)
    values = (rng.normal(size=(height, width)) * 10.0 ** rng.integers(0, 5, width)).round(4)
    x, y = rng.permutation(width)[:2]
    if height > 3 and pick(rng, True, False):
        values[rng.integers(height), x] = np.nan
    content, names = write(rng, pd.DataFrame(values, columns=rng.permutation(NAMES)[:width]))
    table = read_table(content)
    points = points_from(table, table.find(names[x]), table.find(names[y]))
    assert points.xy.tolist() == values[~np.isnan(values[:, x])][:, [x, y]].tolist()
