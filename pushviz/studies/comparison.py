"""The result of `compare`, which prints as a small table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.distances import as_distance
from pushviz.discrepancy.kernels import Kernel
from pushviz.studies.rates import BAND
from pushviz.studies.sweeps import LEVEL

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False)
class Outcome:
    """An outcome is the result of the test with one distance.

    `value` is the distance of the `n` samples that were used. `band` is the range from 10% to 90% of the `null_values`,
    which are what the distance would be if the samples were right. `method` says how those were found.
    If the distance was measured to some samples of the target, `target_n` is their number.
    """

    value: float
    band: tuple[float, float]
    p_value: float
    n: int
    method: str
    target_n: int | None
    null_values: Floats = field(repr=False)

    @classmethod
    def of(
        cls, values: Floats, n: int, method: str, target_n: int | None = None, null_values: Floats | None = None
    ) -> "Outcome":
        """Rank the first of `values` among the others. Those give the band too, unless `null_values` are given."""
        null_values = values[1:] if null_values is None else null_values
        low, high = np.quantile(null_values, BAND).tolist()
        p_value = float(np.mean(values >= values[0] * (1 - 1e-9)))  # Values that differ only by rounding are ties.
        return cls(float(values[0]), (low, high), p_value, n, method, target_n, null_values)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Mapping[str, Outcome]):
    """A comparison maps the name of each distance, such as "ksd", to its `Outcome`.

    `n` is the number of samples that were given, and `kernel` is the kernel that MMD and KSD used. `notes` holds
    sentences about anything that was left out.
    """

    outcomes: Mapping[str, Outcome]
    n: int
    kernel: Kernel | None
    notes: tuple[str, ...]

    def __getitem__(self, name: str) -> Outcome:
        if name not in self.outcomes:
            raise KeyError(" ".join([f"This comparison has {', '.join(self)}, but not {name!r}.", *self.notes]))
        return self.outcomes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.outcomes)

    def __len__(self) -> int:
        return len(self.outcomes)

    @property
    def p_value(self) -> float:
        """This is one p-value for all the tests together: the smallest, times the number of tests (Bonferroni)."""
        return min(1.0, len(self) * min(outcome.p_value for outcome in self.values()))

    @property
    def finding(self) -> str:
        """This is the conclusion at the 5% level, as a headline."""
        found = "The samples differ from the target" if self.p_value <= LEVEL else "No difference was found"
        return f"{found} (p = {self.p_value:.2g}{f' for the {len(self)} tests together' if len(self) > 1 else ''})"

    @property
    def verdict(self) -> str:
        """This is the conclusion in whole sentences."""
        return f"{self.finding}." + ("" if self.p_value <= LEVEL else " An error that is too small to see may remain.")

    def table(self) -> list[list[str]]:
        """Return the header and one row of text for each distance."""
        rows = [["Distance", "Value", "True samples (10–90%)", "p-value", "Samples used"]]
        for name, each in self.items():
            band, p_value = "{:.3g} to {:.3g}".format(*each.band), f"{each.p_value:.3f}"
            rows.append([as_distance(name).symbol, f"{each.value:.3g}", band, p_value, f"{each.n:,}"])
        return rows

    def to_frame(self) -> "DataFrame":
        """Return a pandas table with a row for each distance, and columns value, low, high, p_value, n and method."""
        from pandas import DataFrame

        rows = [(name, each.value, *each.band, each.p_value, each.n, each.method) for name, each in self.items()]
        return DataFrame(rows, columns=["distance", "value", "low", "high", "p_value", "n", "method"]).set_index(
            "distance"
        )

    def __repr__(self) -> str:
        rows = self.table()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([*lines, self.verdict, *self.notes])
