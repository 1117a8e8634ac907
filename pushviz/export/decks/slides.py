"""What is on each slide of a deck, whatever its format."""

from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import zip_longest

from pushviz.board.content import speaker_notes, theorem
from pushviz.board.content.assumptions import IN_BRIEF
from pushviz.board.content.references import REFERENCES
from pushviz.board.content.speaker_notes import SpeakerNotes
from pushviz.board.content.steps import STEPS, STEPS_BY_ID, TOUR
from pushviz.board.pages import PAGES
from pushviz.errors import InputError
from pushviz.export.decks.markdown import literal
from pushviz.figures.catalog import Rows, figure_title
from pushviz.figures.model.pictures import Picture, Scene, number
from pushviz.pipeline.construction import atom_count, kernel_of
from pushviz.scenario.links import from_query, to_link
from pushviz.scenario.model import Scenario
from pushviz.scenario.pins import by_slide
from pushviz.scenario.target import target_of, title_of
from pushviz.scenario.wording import PLACEMENT_TITLES, SOURCE_TITLES

PAPER = "After Lu and Lu (NeurIPS 2020), arXiv:2004.08867."
TITLE = "How a neural network turns noise into any distribution"


@dataclass(frozen=True)
class Slide:
    """It has figures, or else text. Titles and captions are plain text, and may be a user's."""

    figures: Rows
    scenario: Scenario
    title: str = ""  # the figures' own, if empty
    caption: str = ""  # likewise
    page: str = ""
    formula: str = ""  # LaTeX
    result: str = ""  # where the paper has the formula
    text: str = ""  # Markdown
    notes: SpeakerNotes | None = None  # the figures' own, if None
    beside: "Slide | None" = None  # whose figures take the right half; each title then stands over its half
    pair_title: str = ""  # over both halves

    @property
    def names(self) -> list[str]:
        return [name for row in self.figures for name in row]

    @property
    def sides(self) -> list["Slide"]:
        return [self, self.beside] if self.beside else [self]

    @property
    def is_cover(self) -> bool:
        return not self.figures and not self.text

    def words(self, first: Picture | None) -> tuple[str, str]:
        """The title and the caption. A chart's or a table's title holds numbers, so it is kept when replaced."""
        if first is None:
            return self.title, self.caption
        if self.beside:
            is_one_figure = self.figures == self.beside.figures
            return self.pair_title or ("Before and after" if is_one_figure else "Side by side"), self.caption
        if len(self.names) > 1 and not isinstance(first, Scene):
            return self.title or self._heading(), self.caption
        kept = f"{first.title}. " if self.title and not isinstance(first, Scene) else ""
        is_chief = len(self.names) == 1 or len(self.figures) == 2
        return self.title or first.title, self.caption or (kept + first.caption if is_chief else "")

    def labels(self) -> list[str]:
        """Of the two halves: each one's title, or else the settings in which it differs from the other."""
        if not self.beside:
            return []
        left, right = (_brief_settings(side.scenario) for side in self.sides)
        differing = [k for k in range(len(left)) if left[k] != right[k]][:3]
        plain = ["Before", "After"] if self.figures == self.beside.figures else [side._heading() for side in self.sides]
        return [
            side.title or ", ".join(settings[k] for k in differing) or name
            for side, settings, name in zip(self.sides, (left, right), plain, strict=True)
        ]

    def parts(self) -> list["Slide"]:
        """The same figures on more slides, which gives each more room; none if there is only one figure."""
        if self.beside is None:
            if len(self.names) < 2:
                return []
            first, rest = self.figures[0], self.figures[1:]
            groups = [(first,), rest] if rest else [(first[:1],), (first[1:],)]
            return [replace(self, figures=groups[0]), replace(self, figures=groups[1], caption="")]
        if len(self.names) == len(self.beside.names) == 1:
            titles = [f"{self.pair_title}: {label}" if self.pair_title else label for label in self.labels()]
            return [replace(side, title=title, beside=None) for side, title in zip(self.sides, titles, strict=True)]
        singles = [[replace(side, figures=((name,),), beside=None) for name in side.names] for side in self.sides]
        return [replace(left, beside=right) if left else right for left, right in zip_longest(*singles)]

    def link(self, address: str) -> str:
        return f"{address}{self.page}?{to_link(self.scenario).query}"

    def talking_points(self) -> list[str]:
        notes = self.notes or (speaker_notes.notes_for(self.names) if self.figures else SpeakerNotes(()))
        lines = list(notes.points)
        if notes.question:
            lines.append(f"Ask the room: {notes.question}")
        if notes.answer:
            lines.append(f"Answer: {notes.answer}")
        return lines

    def settings(self, address: str) -> list[str]:
        """How to make the figures again."""
        if not self.figures:
            return []
        scenario, kernel = self.scenario, kernel_of(self.scenario)
        lines = [
            f"Target: {title_of(scenario)}. {target_of(scenario).credit}".strip(),
            f"Source: {SOURCE_TITLES[scenario.source]}.",
            f"Atoms: n = {atom_count(scenario)}, {_placement(scenario)}, seed {scenario.seed}.",
            f"Kernel: {kernel.name}, bandwidth {number(kernel.bandwidth, 3)}.",
            PAPER,
            self.link(address) if address else f"After the address of any pushviz, add {self.link('/')}",
        ]
        if to_link(scenario).overflow:
            lines.append("The link lacks data that is too large for it; load the scenario file.")
        return ["On the left:", *lines, "On the right:", *self.beside.settings(address)] if self.beside else lines

    def _heading(self) -> str:
        """Of several charts: the question that they answer in the app."""
        sections = PAGES[self.page].sections.values() if self.page in PAGES else ()
        questions = [section.question for section in sections if section.figures == self.figures]
        return questions[0] if questions else ", ".join(map(figure_title, self.names))


def deck_of(scenario: Scenario) -> list[Slide]:
    """The pinned views, or else the scenario's story."""
    if not scenario.pins:
        return story(scenario)
    views, slides = pinned(scenario), []
    for first, *second in by_slide(scenario.pins):
        if second:
            left, right = views[first], views[second[0]]
            slides.append(replace(left, formula="", result="", beside=right, notes=speaker_notes.BEFORE_AND_AFTER))
        else:
            slides.append(views[first])
    return _framed(slides, scenario.without("pins"))


def pinned(scenario: Scenario) -> list[Slide]:
    """A slide for each pin. One that was pinned in a step of the proof has the step's formula."""
    slides = []
    for position, pin in enumerate(scenario.pins, start=1):
        shown, problems = from_query(pin.settings)
        if problems:
            raise InputError(f"Pinned view {position} is damaged. {problems[0]}")
        slide = Slide(pin.figures, shown, pin.caption.strip(), page=pin.page)
        if pin.page == TOUR.path and (step := STEPS_BY_ID.get(str(shown.step))):
            slide = replace(slide, formula=step.formula, result=step.result)
        slides.append(slide)
    return slides


def story(scenario: Scenario) -> list[Slide]:
    scenario = scenario.without("pins", "t")
    flow = "Samples and cells travel in straight lines, and each cell shrinks onto its atom."
    curves = "One seed’s curve wanders, but on average the errors fall. The dot marks the current n."
    slides = [
        _with_formula_of("problem", Slide((("problem",),), scenario)),
        _with_formula_of("atoms", Slide((("atoms",),), scenario)),
        _with_formula_of("hand", Slide((("transport",),), scenario, "Optimal transport gives each atom a cell")),
        Slide(
            (("transport",),),
            scenario.changed(t=0.5),
            "The gradient carries each cell to its atom",
            flow,
            formula=r"x_t = (1 - t)\, x + t\, \nabla u(x), \quad u(x) = \max_j\, (x \cdot y_j + m_j)",
            result="Theorem 4.2",
            notes=speaker_notes.NOTES_BY_FIGURE["surface"],
        ),
        _with_formula_of("network", Slide((("network",),), scenario.changed(n=min(scenario.n, 8)), page="network")),
        Slide((("growth",),), scenario, formula=r"\text{depth} = \lceil \log_2 n \rceil", result="Proposition 4.1"),
        _distances(scenario),
        _with_formula_of(
            "dimension_w1", Slide((("w1", "mmd", "ksd"),), scenario, "The error falls as n grows", curves)
        ),
    ]
    return _framed(slides, scenario)


def tour(scenario: Scenario) -> list[Slide]:
    """Each step with the n that it was written for."""
    scenario = scenario.without("pins", "n", "weights", "iterate")
    slides = []
    for step in STEPS:
        shown = TOUR.shown(scenario.changed(step=step.id))
        slides.append(Slide(step.figures, shown, step.question, step.answer, TOUR.path, step.formula, step.result))
    return _framed([_distances(scenario), *slides], scenario)


def _framed(slides: list[Slide], scenario: Scenario) -> list[Slide]:
    """With a cover and the theorem before them, and the references after."""
    shown = [side.scenario for slide in slides for side in slide.sides if side.figures]
    credits = dict.fromkeys(literal(credit) for scenario in shown if (credit := target_of(scenario).credit))
    references = [*REFERENCES, *credits, f"**The figures.** Made with pushviz {literal(version('pushviz'))}."]
    return [
        Slide((), scenario, TITLE, PAPER, notes=speaker_notes.OPENING),
        Slide((), scenario, theorem.THEOREM.question, text=theorem.STATEMENT + IN_BRIEF, notes=speaker_notes.THEOREM),
        *slides,
        Slide((), scenario, "References", text="\n".join(f"- {reference}" for reference in references)),
    ]


def _distances(scenario: Scenario) -> Slide:
    heading, _, text = theorem.DISTANCES.strip().partition("\n")
    return Slide((), scenario, heading.lstrip("# "), text=text, notes=speaker_notes.DISTANCES)


def _with_formula_of(figure: str, slide: Slide) -> Slide:
    """That of the step of the proof which shows this figure first."""
    step = next(step for step in STEPS if step.figures[0][0] == figure)
    return replace(slide, formula=step.formula, result=step.result)


def _placement(scenario: Scenario) -> str:
    return PLACEMENT_TITLES[scenario.placement]


def _brief_settings(scenario: Scenario) -> list[str]:
    kernel = kernel_of(scenario)
    return [
        title_of(scenario),
        f"n = {atom_count(scenario):,}",
        _placement(scenario),
        f"{SOURCE_TITLES[scenario.source]} source",
        f"{kernel.name} kernel",
        f"σ = {number(kernel.bandwidth)}",
        f"seed {scenario.seed}",
    ]
