"""See how a ReLU network expresses a probability distribution (Lu and Lu, NeurIPS 2020)."""

from importlib import import_module
from typing import TYPE_CHECKING

from pushviz.discrepancy.kernels import Kernel, median_bandwidth
from pushviz.discrepancy.ksd import ksd
from pushviz.discrepancy.mmd import mmd
from pushviz.discrepancy.wasserstein import wasserstein1
from pushviz.errors import InputError
from pushviz.generators.flow import exact_flow
from pushviz.generators.pairs import Pairs, load_pairs, pairs
from pushviz.generators.training import train
from pushviz.measures.density.target import Density
from pushviz.measures.digits import digits
from pushviz.measures.lifted import in_dimension
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.picture import read_picture
from pushviz.measures.presets import preset
from pushviz.measures.samples import Samples
from pushviz.measures.target import Target
from pushviz.measures.variants import WrongModel
from pushviz.network.build import build_network
from pushviz.network.network import Network
from pushviz.studies.comparison import Comparison
from pushviz.studies.placement import place_atoms
from pushviz.studies.rates import Rate, measure_rate
from pushviz.studies.sweeps import Sweep, sweep
from pushviz.studies.testing import compare
from pushviz.transport.entropic.plan import EntropicTransport, solve_entropic
from pushviz.transport.result import ConvergenceError, Transport
from pushviz.transport.solve import solve
from pushviz.version import __version__

if TYPE_CHECKING:
    from pushviz.notebook.board import show
    from pushviz.notebook.plotting import plot
    from pushviz.notebook.saving import save_figure

__all__ = [
    "Comparison",
    "ConvergenceError",
    "Density",
    "EntropicTransport",
    "GaussianMixture",
    "InputError",
    "Kernel",
    "Network",
    "Pairs",
    "Rate",
    "Samples",
    "Sweep",
    "Target",
    "Transport",
    "WrongModel",
    "__version__",
    "build_network",
    "compare",
    "digits",
    "exact_flow",
    "in_dimension",
    "ksd",
    "load_pairs",
    "measure_rate",
    "median_bandwidth",
    "mmd",
    "pairs",
    "place_atoms",
    "plot",
    "preset",
    "read_picture",
    "save_figure",
    "show",
    "solve",
    "solve_entropic",
    "sweep",
    "train",
    "wasserstein1",
]
_ON_FIRST_USE = {  # they load Plotly
    "plot": "pushviz.notebook.plotting",
    "save_figure": "pushviz.notebook.saving",
    "show": "pushviz.notebook.board",
}


def __dir__() -> list[str]:
    return [*globals(), *_ON_FIRST_USE]


if not TYPE_CHECKING:  # to a type checker, this would make every misspelt name valid

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'pushviz' has no attribute {name!r}")
        return getattr(import_module(_ON_FIRST_USE[name]), name)
