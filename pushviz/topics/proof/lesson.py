"""The proof as a lesson, for a lecturer to amend."""

from pushviz.board.catalog import Catalog
from pushviz.board.lessons.views import pin_of
from pushviz.figures.figure import SpeakerNotes, rows_of
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.jobs import Ready
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Results
from pushviz.scenario.changes import LENGTHS
from pushviz.scenario.model import TARGET, Scenario
from pushviz.scenario.values import Pin
from pushviz.topics.proof.screens import STEPS
from pushviz.topics.proof.step import Step

TITLE = "How a neural network turns noise into any distribution"


def proof_as_a_lesson(catalog: Catalog, choices: Scenario) -> Scenario:
    """Copy each step with the user's target, and with the n that the step was written for."""
    target = choices.only({*TARGET, *LENGTHS})
    return Scenario(lesson=TITLE, pins=tuple(_copy(catalog, step, target) for step in STEPS))


def _copy(catalog: Catalog, step: Step, target: Scenario) -> Pin:
    shown = catalog.page("tour").shown(target.changed(step=step.id))
    of_figures = [figure.notes for row in step.grid for figure in row if figure.notes]
    notes = of_figures[-1] if of_figures else SpeakerNotes(())
    words = {
        "caption": step.question,
        "text": f"{step.answer} {_attempt(step, shown)}".strip() + f"\n\n> $${step.formula}$$\n>\n> {step.result}",
        "question": notes.question if notes.answer else "",
        "answer": notes.answer,
        "notes": "\n\n".join(notes.points),
    }
    return Pin.model_validate(dict(pin_of(catalog, "tour", shown, rows_of(step.grid))) | words)


def _attempt(step: Step, shown: Scenario) -> str:
    """Return the thing to try, unless it quotes measurements, which a copy could not keep up to date."""
    if isinstance(step.attempt, str):
        return f"**Try it.** {step.attempt}"
    attempt = View(shown, LIGHT, Results(Pool(workers=0), picture_seconds=-1, curve_seconds=-1)).poll(step.attempt)
    is_plain = isinstance(attempt, Ready) and not any(map(str.isdigit, attempt.require().replace("W1", "")))
    return f"**Try it.** {attempt.require()}" if is_plain else ""
