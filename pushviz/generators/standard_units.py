"""A network learns best when the atoms are about as large as the noise, so it is trained in standard units."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve_on_average

SPREAD = 1.5  # the root mean square of the atoms' coordinates, in standard units
MAX_RATIO = 20  # of one column's range to another's. Beyond it, the network's errors would swamp the narrow column
ROUNDING = 1e-15  # a column that varies by less than this share of its mean counts as constant


class StandardUnits(NamedTuple):
    """Atom j lies at centre + scale · atoms[j], and `offsets` give the optimal cells of `atoms`."""

    centre: Floats
    scale: Floats  # one number for each column, which is 0 if the column is constant
    atoms: Floats
    offsets: Floats


def standard_units(transport: Transport) -> StandardUnits:
    """Centre the atoms and scale them.

    One scale for all columns leaves the cells as they are. If the columns differ too much for that, each is stretched
    to the same range, and the transport is solved again. The old cells would be thin strips that no network can learn.
    """
    centre, ranges = transport.masses @ transport.points, np.ptp(transport.points, axis=0)
    is_varying = ranges > ROUNDING * np.abs(centre)
    centred, offsets, widths = (transport.points - centre) * is_varying, transport.offsets, is_varying * 1.0
    if (MAX_RATIO * ranges[is_varying] < ranges[is_varying].max(initial=0)).any():
        widths = ranges * is_varying
        centred = centred / np.where(is_varying, widths, 1)
        stretched = solve_on_average(centred, transport.masses, transport.source, _tolerance(transport))
        offsets = stretched.offsets[stretched.atom_of_row]
    weighted = np.sqrt(transport.masses[:, None] / len(centre)) * np.abs(centred)
    size = float(np.hypot.reduce(weighted, axis=None)) / SPREAD
    return StandardUnits(centre, size * widths, centred / (size or 1), offsets / (size or 1))


def _tolerance(transport: Transport) -> float:
    """Ask for about the accuracy of the caller's own solve, but for no more than training can make use of."""
    return max(transport.rms_mass_error, 0.05)
