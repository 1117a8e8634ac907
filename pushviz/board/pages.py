"""Every page, by its path. The paths are in users' links, and so are kept for good."""

from pushviz.board.content.compare import COMPARE
from pushviz.board.content.inside import CONVERGENCE, DIMENSION, NETWORK, SOLVER
from pushviz.board.content.playground import DATA, PLAYGROUND
from pushviz.board.content.steps import TOUR
from pushviz.board.content.sweep import SWEEP

MAIN_PAGES = (PLAYGROUND, TOUR, COMPARE)
INSIDE_PAGES = (SOLVER, NETWORK, CONVERGENCE, DIMENSION, SWEEP)
PAGES = {page.path: page for page in (*MAIN_PAGES, *INSIDE_PAGES, DATA)}
