"""The one list of topics. The pages, the menus, the figures and the controls all follow from it."""

from pushviz.board.catalog import Catalog
from pushviz.board.page_model import Page
from pushviz.topics.copying import screens as copying
from pushviz.topics.cost import screens as cost
from pushviz.topics.diffusion import screens as diffusion
from pushviz.topics.digits import screens as digits
from pushviz.topics.dimension import screens as dimension
from pushviz.topics.entropic import screens as entropic
from pushviz.topics.gan import screens as gan
from pushviz.topics.network import screens as network
from pushviz.topics.newton import screens as newton
from pushviz.topics.own_target import screens as own_target
from pushviz.topics.playground import screens as playground
from pushviz.topics.point_source import screens as point_source
from pushviz.topics.proof import screens as proof
from pushviz.topics.rates import screens as rates
from pushviz.topics.sweep import screens as sweep
from pushviz.topics.training import screens as training

_IN_READING_ORDER = (
    Page("", "Playground", (playground.TOPIC,)),
    Page("tour", "The theorem", (proof.TOPIC,), section_field="step"),
    Page("solver", "Solver", (newton.TOPIC, cost.TOPIC, entropic.TOPIC, point_source.TOPIC), "inside"),
    Page("network", "Network", (network.TOPIC,), "inside"),
    Page("convergence", "Convergence", (rates.TOPIC,), "inside"),
    Page("dimension", "Dimension", (dimension.TOPIC,), "inside"),
    Page("sweep", "Sweep", (sweep.TOPIC,), "inside"),
    Page("compare", "Compare", (diffusion.TOPIC, training.TOPIC, gan.TOPIC, copying.TOPIC, digits.TOPIC)),
    Page("data", "Your data", (own_target.TOPIC,), "hidden"),  # the target picker leads to it
)

CATALOG = Catalog({page.path: page for page in _IN_READING_ORDER})
PAGES, FIGURES = CATALOG.pages, CATALOG.figures
MAIN_PAGES = [page for page in PAGES.values() if page.menu == "main"]
INSIDE_PAGES = [page for page in PAGES.values() if page.menu == "inside"]
PLAYGROUND, TOUR, DATA = PAGES[""], PAGES["tour"], PAGES["data"]
