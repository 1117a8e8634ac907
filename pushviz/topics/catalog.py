"""The one list of topics. The pages, the menus, the figures and the controls all follow from it."""

from dataclasses import replace
from functools import partial

from pushviz.board.catalog import Catalog
from pushviz.board.lessons import page as lesson
from pushviz.board.page_model import Page, Topic
from pushviz.topics.contents import screens as contents
from pushviz.topics.copying import screens as copying
from pushviz.topics.cost import screens as cost
from pushviz.topics.diffusion import screens as diffusion
from pushviz.topics.digits import screens as digits
from pushviz.topics.dimension import screens as dimension
from pushviz.topics.entropic import screens as entropic
from pushviz.topics.gan import screens as gan
from pushviz.topics.glossary import GLOSSARY
from pushviz.topics.network import screens as network
from pushviz.topics.newton import screens as newton
from pushviz.topics.own_target import screens as own_target
from pushviz.topics.playground import screens as playground
from pushviz.topics.point_source import screens as point_source
from pushviz.topics.proof import screens as proof
from pushviz.topics.proof.lesson import proof_as_a_lesson
from pushviz.topics.rates import screens as rates
from pushviz.topics.sweep import screens as sweep
from pushviz.topics.training import screens as training

_IN_READING_ORDER = (
    Page("", "Playground", (playground.TOPIC,)),
    Page("tour", "The theorem", (proof.TOPIC,), section_field="step", entry=proof.STEPS[0].id),
    Page("solver", "Solver", (newton.TOPIC, cost.TOPIC, entropic.TOPIC, point_source.TOPIC), "inside"),
    Page("network", "Network", (network.TOPIC,), "inside"),
    Page("convergence", "Convergence", (rates.TOPIC,), "inside"),
    Page("dimension", "Dimension", (dimension.TOPIC,), "inside"),
    Page("sweep", "Sweep", (sweep.TOPIC,), "inside"),
    Page("compare", "Compare", (diffusion.TOPIC, training.TOPIC, gan.TOPIC, copying.TOPIC, digits.TOPIC)),
    Page("data", "Your data", (own_target.TOPIC,), "hidden"),  # the target picker leads to it
)


def _with_ways_back(page: Page) -> Page:
    """Give each screen that a step of the proof leads to a link back to that step."""

    def linked(topic: Topic) -> Topic:
        sections = {
            key: replace(section, way_back=proof.way_back_from(page.link_to(key)))
            for key, section in topic.sections.items()
        }
        return replace(topic, sections=sections)

    return replace(page, topics=tuple(map(linked, page.topics))) if page.path and page.section_field != "step" else page


_BUILT_IN = Catalog({page.path: page for page in map(_with_ways_back, _IN_READING_ORDER)})
LESSON = lesson.LessonPage(
    "lesson",
    "Lesson",
    (lesson.TOPIC,),
    "hidden",
    "step",
    catalog=_BUILT_IN,
    proof=partial(proof_as_a_lesson, _BUILT_IN),
)
_CONTENTS = Page("contents", "Contents", (contents.topic_of((*_IN_READING_ORDER, LESSON), GLOSSARY),))
CATALOG = Catalog({**_BUILT_IN.pages, _CONTENTS.path: _CONTENTS, LESSON.path: LESSON}, GLOSSARY)
PAGES, FIGURES = CATALOG.pages, CATALOG.figures
MAIN_PAGES = [page for page in PAGES.values() if page.menu == "main"]
INSIDE_PAGES = [page for page in PAGES.values() if page.menu == "inside"]
PLAYGROUND, TOUR, DATA = PAGES[""], PAGES["tour"], PAGES["data"]
