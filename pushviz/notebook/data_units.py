"""Samples that `show` has standardised, back in the units in which they were passed."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from pushviz.arrays import Floats
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution
from pushviz.measures.units import Units

ROUNDING = 1e-9  # of a scenario's standardised rows


@dataclass(frozen=True)
class PassedSamples:
    units: Units
    rows: Floats  # as they were passed; none for a target that was sampled

    def points(self, standardised: Floats) -> Floats:
        """A point that is one of the rows gets that row's numbers exactly."""
        points = self.units.to_data(standardised)
        if len(self.rows):
            distances, nearest = KDTree(self.units.from_data(self.rows)).query(standardised)
            points = np.where(distances[:, None] <= ROUNDING, self.rows[nearest], points)
        return points

    def target(self, standardised: Distribution) -> Distribution:
        target = self.units.target_to_data(standardised)
        if isinstance(standardised, Samples) and isinstance(target, Samples):
            return Samples(self.points(standardised.points), target.masses, target.fit, columns=target.columns)
        return target
