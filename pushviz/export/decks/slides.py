"""The slides of each deck: the pinned views, a scenario's story and the theorem's proof."""

from dataclasses import replace

from pushviz.export.decks.lesson import lesson_slides
from pushviz.export.decks.markdown import literal
from pushviz.export.decks.slide import BEFORE_AND_AFTER, PAPER, Slide, scenario_of_pin
from pushviz.figures.figure import rows_of
from pushviz.scenario.model import Scenario, in_scope
from pushviz.scenario.pins import by_slide
from pushviz.scenario.setting import Scope
from pushviz.scenario.target import target_of
from pushviz.topics.catalog import DATA, TOUR
from pushviz.topics.proof import speaker_notes, theorem
from pushviz.topics.proof.assumptions import IN_BRIEF
from pushviz.topics.proof.error_steps import curves_slide
from pushviz.topics.proof.lesson import TITLE
from pushviz.topics.proof.references import REFERENCES
from pushviz.topics.proof.screens import STEPS, STEPS_BY_ID
from pushviz.topics.proof.step import Step
from pushviz.topics.rates.screens import CRITIC_NOTES
from pushviz.version import __version__

THEOREM_BEFORE = "8"  # the step that asks for the theorem's price; by then its terms have been shown


def deck_of(scenario: Scenario) -> list[Slide]:
    """Return the lesson, or the pinned views, or else the scenario's story."""
    if scenario.is_lesson:
        return list(lesson_slides(scenario))
    if not scenario.pins:
        return story(scenario)
    without_pins = scenario.without("pins")
    return _with_cover_and_references([*pinned_slides(scenario), _theorem(without_pins)], without_pins)


def pinned_slides(scenario: Scenario) -> list[Slide]:
    """With one pin on each, or a pair."""
    views, slides = pinned(scenario), []
    for first, *second in by_slide(scenario.pins):
        if second:
            left = replace(views[first], formula="", result="", notes=BEFORE_AND_AFTER)
            slides.append(
                replace(left, beside=views[second[0]], pair_title=scenario.pins[second[0]].pair_title.strip())
            )
        else:
            slides.append(views[first])
    return slides


def pinned(scenario: Scenario) -> list[Slide]:
    """A slide for each pin. One that was pinned in a step of the proof has the step's formula."""
    slides = []
    for position, pin in enumerate(scenario.pins, start=1):
        shown = scenario_of_pin(pin, position)
        slide = Slide(pin.figures, shown, pin.caption.strip(), page=pin.page)
        if pin.page == TOUR.path and str(shown.step) in STEPS_BY_ID:
            slide = _with_formula_of(str(shown.step), slide)
        slides.append(slide)
    return slides


def story(scenario: Scenario) -> list[Slide]:
    scenario = DATA.with_start(
        scenario.without(*in_scope(Scope.POSITION, Scope.COLLECTION))
    )  # a picture needs more atoms
    curves = curves_slide(scenario)
    slides = [
        _with_formula_of("1", Slide((("problem",),), scenario)),
        _with_formula_of("2", Slide((("atoms",),), scenario)),
        _with_formula_of("3", Slide((("transport",),), scenario, "Optimal transport gives each atom a cell")),
        _with_formula_of("flow", Slide((("flow",),), scenario)),
        _with_formula_of("6", Slide((("network",),), scenario.changed(n=min(scenario.n, 8)), page="network")),
        Slide((("growth",),), scenario, formula=r"\text{depth} = \lceil \log_2 n \rceil", result="Proposition 4.1"),
        _distances(scenario),
        _with_formula_of("8", Slide(rows_of(curves.grid), scenario, curves.question, curves.answer)),
        _theorem(scenario),
    ]
    return _with_cover_and_references(slides, scenario)


def tour(scenario: Scenario) -> list[Slide]:
    """Each step with the n that it was written for."""
    scenario = scenario.without("n", "weights", *in_scope(Scope.POSITION, Scope.COLLECTION))
    slides = []
    for step in STEPS:
        if step.id == THEOREM_BEFORE:
            slides += [_theorem(scenario), _enough_atoms(scenario)]
        slides += _slides_of(step, TOUR.shown(scenario.changed(step=step.id)))
    return _with_cover_and_references(slides, scenario)


def _slides_of(step: Step, shown: Scenario) -> list[Slide]:
    slides = []
    for part in step.slides_for(shown):
        words = part.question or step.question, part.answer or step.answer
        slide = Slide(
            rows_of(part.grid),
            shown.changed(**part.settings),
            *words,
            TOUR.path,
            notes=part.notes,
            explained=part.explained,
        )
        slides.append(slide if part.question else _with_formula_of(step.id, slide))
    return slides


def _with_cover_and_references(slides: list[Slide], scenario: Scenario) -> list[Slide]:
    shown = [side.scenario for slide in slides for side in slide.sides if "target" in side.acting]
    credits = dict.fromkeys(literal(credit) for scenario in shown if (credit := target_of(scenario).credit))
    references = [*REFERENCES, *credits, f"**The figures.** Made with pushviz {literal(__version__)}."]
    return [
        Slide((), scenario, TITLE, PAPER, notes=speaker_notes.OPENING),
        *slides,
        Slide((), scenario, "References", text="\n".join(f"- {reference}" for reference in references)),
    ]


def _theorem(scenario: Scenario) -> Slide:
    return Slide((), scenario, theorem.THEOREM.question, text=theorem.STATEMENT + IN_BRIEF, notes=speaker_notes.THEOREM)


def _distances(scenario: Scenario) -> Slide:
    heading, _, text = theorem.DISTANCES.strip().partition("\n")
    return Slide((), scenario, heading.lstrip("# "), text=text, notes=CRITIC_NOTES)


def _enough_atoms(scenario: Scenario) -> Slide:
    return Slide(
        (), scenario, "How many atoms are enough?", text=theorem.ENOUGH_ATOMS, notes=speaker_notes.ENOUGH_ATOMS
    )


def _with_formula_of(step_id: str, slide: Slide) -> Slide:
    return replace(slide, formula=STEPS_BY_ID[step_id].formula, result=STEPS_BY_ID[step_id].result)
