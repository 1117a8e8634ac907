"""The theorem and its proof in steps, for the page and for the decks."""

from pushviz.board.page_model import Topic
from pushviz.topics.proof import construction_steps, error_steps
from pushviz.topics.proof.theorem import THEOREM

STEPS = (*construction_steps.STEPS, *error_steps.STEPS)
STEPS_BY_ID = {step.id: step for step in STEPS}

_SECTIONS = {step.id: step.section(f"Step {k} of {len(STEPS)}") for k, step in enumerate(STEPS, start=1)}
TOPIC = Topic({"0": THEOREM, **_SECTIONS}, slide_figures=(construction_steps.FLOW, construction_steps.GROWTH))


def way_back_from(link: str) -> str:
    """Return a sentence with a link to the first step that leads to this screen, or nothing if no step does."""
    for position, step in enumerate(STEPS, start=1):
        if step.deeper[1] == link:
            return f"This screen extends [step {position} of the proof](tour?step={step.id})."
    return ""
