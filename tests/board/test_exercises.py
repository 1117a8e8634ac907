import re
from pathlib import Path

import pytest

import pushviz as pv
from pushviz.scenario.links import from_query
from pushviz.topics.catalog import PAGES
from pushviz.topics.exercises import EXERCISES, SHEET

TEACHING = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
APP = "http://localhost:8501/"


def test_every_exercise_on_the_sheet_is_read_with_its_own_solution():
    assert [exercise.title for exercise in EXERCISES] == re.findall(r"^\d+\. \*\*(.*?)\.\*\*", SHEET, re.MULTILINE)
    assert len(EXERCISES) == SHEET.count(APP) >= 7
    assert all(exercise.question and not exercise.answer.startswith("**") for exercise in EXERCISES)


@pytest.mark.parametrize("link", sorted(set(re.findall(rf"\({APP}(.*?)\)", TEACHING + SHEET))))
def test_each_link_opens_the_screen_that_it_names(link):
    path, _, query = link.partition("?")
    chosen, notes = from_query(query)
    page = PAGES[path]
    assert not notes
    assert page.place(chosen) == str(chosen.chosen().get(page.section_field, next(iter(page.sections))))


@pytest.mark.parametrize("n", [5, 11])
def test_the_widths_in_the_answer_are_the_networks(n):
    *widths, last = pv.build_network(pv.solve(pv.preset("three").sample(n, 0))).widths
    (exercise,) = [exercise for exercise in EXERCISES if exercise.title == "Count the units"]
    assert f"n = {n} they are {', '.join(map(str, widths))} and {last}" in exercise.answer
