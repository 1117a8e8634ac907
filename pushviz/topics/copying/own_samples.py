"""The table that tests whether the user's own samples come from the target."""

from pushviz.figures.model.pictures import TextTable, View
from pushviz.pipeline.jobs import NEVER_INLINE, Job, Pending, Priority
from pushviz.scenario.target import target_of
from pushviz.studies.testing import compare
from pushviz.topics.training.compute.scoring import own_job

TITLE = "Do your samples come from the target?"
SECONDS = NEVER_INLINE + 8
READING = "A p-value is the probability that true samples would be at least this far from the target."


def comparison_table(view: View) -> TextTable:
    """Show what `pushviz.compare` prints for the same target and samples."""
    if not view.scenario.own_samples:
        return TextTable(TITLE, "", ["Result"], [["There are no samples of yours to test."]])
    job = Job(compare, (target_of(view.scenario).distribution, own_job(view.scenario)), SECONDS)
    if isinstance(result := view.results.poll(job, Priority.NUMBER), Pending):
        return TextTable(TITLE, READING, ["Result"], [["The tests take a few seconds…"]], unfinished=[0])
    comparison = result.require()
    header, *rows = comparison.table()
    return TextTable(TITLE, " ".join([comparison.verdict, READING, *comparison.notes]), header, rows)
