import re
from pathlib import Path

import pytest

import pushviz as pv
from pushviz.board.content.exercises import EXERCISES
from pushviz.board.pages import PAGES
from pushviz.scenario.links import from_query

TEACHING = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
APP = "http://localhost:8501/"


def numbered_under(heading):
    section = TEACHING.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [" ".join(item.split()) for item in re.split(r"^\d+\. ", section, flags=re.MULTILINE)[1:]]


def test_the_homework_sheet_has_the_exercises_and_keeps_their_solutions_apart():
    assert numbered_under("Homework sheet") == [f"[{e.title}]({APP}{e.link}). {e.question}" for e in EXERCISES]
    assert numbered_under("Solutions") == [f"**{e.title}.** {e.answer}" for e in EXERCISES]


@pytest.mark.parametrize("link", sorted(set(re.findall(rf"\({APP}(.*?)\)", TEACHING))))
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
