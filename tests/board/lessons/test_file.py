"""A lesson as Markdown."""

import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pushviz.board.edits import parse_edit
from pushviz.board.lessons.file import MAX_BYTES, to_markdown
from pushviz.board.lessons.numbers import NUMBERS
from pushviz.board.lessons.views import offered_controls, picked_controls
from pushviz.errors import InputError
from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import CATALOG, PAGES
from pushviz.topics.catalog import LESSON as LESSON_PAGE
from pushviz.topics.gan.screens import COLLAPSE
from tests.board.client import Client
from tests.harness import ROOT
from tests.lessons import LESSON, read
from tests.scenarios import own_data
from tests.strategies import SEEDED


def saved(scenario):
    return to_markdown(CATALOG, scenario, "https://example.org/class/")


def test_the_parts_of_a_lesson():
    lesson = read()
    first, words, network = lesson.pins
    assert (lesson.lesson, lesson.introduction) == (
        "Lecture 7: where do samples come from?",
        r"A first look at $g_\# \mu$.",
    )
    assert (first.caption, first.figures) == (r"Four cells of $g_\theta$", (("transport",),))
    assert from_query(first.settings)[0] == Scenario(target="ring", n=4, controls=("n", "flow"))
    assert first.text.startswith("The generator")
    assert (first.question, first.notes) == ("Are the four cells equal in area?", "Ask for a show of hands first.")
    assert (words.has_view, words.text[:9]) == (False, "1. Sample")
    assert (network.page, from_query(network.settings)[0].n) == ("tour", 8)  # with which that step starts


@pytest.mark.parametrize(
    "content",
    [
        LESSON.replace("\n", "\r\n").encode("utf-8-sig"),
        LESSON.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + LESSON.replace("\n", "\r").encode("utf-16-be"),
        LESSON.replace("\n\n", "\n \t\n").replace("### Answer", "### answer: ##").rstrip(),
        LESSON.replace("## In words", "In words\n--------").replace("&", "&amp;", 1).replace("4&", "4\\&"),
        LESSON.replace("[View](http://localhost:8501/tour?step=6)", "<https://example.org/a/tour?step=6>"),
        LESSON.replace("[View](http://localhost:8501/tour?step=6)\n\n", "http://localhost:8501/tour?step=6\n"),
        LESSON.replace("http://localhost:8501/", ""),
    ],
    ids=range(8),
)
def test_other_systems_and_editors_give_the_same_lesson(content):
    assert read(content) == read()


def test_links_that_an_editor_moved_to_the_end_still_work():
    first, _ = read("## A\n[View][v]\n\nSee [this][p].\n## B\n\n[v]: tour?step=2\n[p]: https://example.org/p").pins
    assert (first.page, "https://example.org/p" in first.text) == ("tour", True)


def test_a_link_to_another_site_and_a_heading_in_code_are_text():
    text = "[The paper](https://arxiv.org/abs/2004.08867)\n\n```\n## not a step\n```\n\n### Aside"
    (step,) = read(f"## A\n\n{text}").pins
    assert (step.has_view, step.text) == (False, text)


def test_a_view_can_be_a_scenario_file():
    (step,) = read("## A\n[View](table.json)", table=to_json(own_data(rows=2000), "network").encode()).pins
    assert (step.page, from_query(step.settings)[0].rows) == ("network", own_data(rows=2000).rows)
    assert read(saved(Scenario(pins=[step]))).pins == (step,)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "not a lesson"),
        ("---\ntitle: A\n---\n## B", 1, "front matter"),
        ("# A\n## B\n# C", 3, "starts with ##"),
        ("# A\n\n### Question", 3, "inside a step"),
        ("## A\n### Notes\n### Notes", 3, "already"),
        ("## A\n\n[View](http://localhost:8501/solvr)", 3, "no page called 'solvr'"),
        ("## A\n\n[View](http://localhost:8501/?target=rnig)", 3, "target must be one of"),
        ("## A\n\n[View](http://localhost:8501/?taget=ring)", 3, "taget"),
        ("## A\n\n[View](solver?section=cots)", 3, "not cots"),
        ("## A\n\n[View](?n=4&omitted=rows)", 3, "too large for a link"),
        ("## A\n\n[View](?n=4#figures=cells)", 3, "no figure called"),
        ("## A\n\n[View](lesson?step=2)", 3, "cannot be a step"),
        ("## A\n\none\ntwo $\\input{/etc/passwd}$", 4, r"\\input is not one of"),
        ("## A\n### Answer\n\n$$\n\\frac{1}{2\n$$", 4, "not closed"),
        ("## A $\\foo$", 1, r"\\foo"),
        ("## A\n\nThere are\n{n} cells.", 4, "no view"),
        ("## A\n\nSee [this](nowhere) too.", 3, "no such page"),
        ("## A\n" + "word " * 900, 1, "at most 4,000"),
        ("## " + "A" * 301, 1, "at most 300"),
        ("## A\n" * 41, 41, "at most 40 steps"),
        ("## A\n\ncafé".encode("cp1252"), 3, "UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(InputError, match=f"^Line {line} of the lesson: .*{cause}"):
        read(text)


def test_the_example_and_the_manuals_lesson_are_read():
    steps = read((ROOT / "examples" / "transport.md").read_bytes()).pins
    assert all(step.figures and step.text and step.question and step.answer and step.notes for step in steps)
    for step in steps:
        assert set(picked_controls(CATALOG, step)) <= {control.name for control in offered_controls(CATALOG, step)}
    assert any(COLLAPSE in step.text for step in steps)
    manual = (ROOT / "docs" / "lessons.md").read_text("utf-8")
    assert read(manual.partition("```markdown\n")[2].partition("```")[0]).pins[0].notes
    assert all(f"`{{{name}}}`" in manual for name in NUMBERS)


def test_a_file_over_the_limit_is_refused():
    with pytest.raises(InputError, match="at most 2 MB"):
        read("#" * (MAX_BYTES + 1))


def test_a_lesson_survives_both_kinds_of_file_and_stays_version_1():
    assert read(saved(read())) == read() == from_json(to_json(read()).encode())
    assert "<!--" not in saved(read())
    bare = json.loads(to_json(Scenario(pins=[{"figures": [["problem"]]}])))
    assert (bare["version"], set(bare["scenario"]["pins"][0])) == (1, {"figures", "page", "settings", "caption"})


@pytest.mark.slow
def test_the_view_of_every_screen_survives_markdown():
    client = Client(query=to_query(own_data()))
    for path, page in PAGES.items():
        for key, section in page.sections.items():
            client.controller.apply(parse_edit({"do": "visit", "page": path, "fields": {page.section_field: key}}))
            for figure in [None, section.figures[-1].name] if section.figures else []:
                client.controller.apply(parse_edit({"do": "pin", "figure": figure}))
            lesson = client.chosen.only({"pins"})
            assert not lesson.pins or read(saved(lesson)) == lesson
            client.controller.apply(parse_edit({"do": "set", "fields": {"pins": None}}))


def test_pairs_released_pins_and_the_proof_survive_markdown():
    pins = [
        {"figures": [["transport"], ["w1", "mmd"]], "page": "tour", "settings": "v=1&step=7"},
        {"figures": [["problem"]], "settings": "v=1&seed=3", "beside": True, "pair_title": "A & (B) #1"},
    ]
    for lesson in (Scenario(pins=pins), LESSON_PAGE.proof(Scenario())):
        assert read(saved(lesson)) == lesson


PIECES = [
    "\n",
    "\n\n",
    " ",
    "    ",
    "# ",
    "## ",
    "### Answer",
    "```",
    "$$",
    "$",
    "---",
    "===",
    "<!---->",
    "{n}",
    "a",
    "#",
]
TYPED = st.lists(st.sampled_from([*PIECES, "[V](tour)", "\\input", "> ", "- ", "\\"]), max_size=8).map("".join)


@settings(SEEDED)
@given(title=TYPED, introduction=TYPED, text=TYPED, answer=TYPED, view=st.sampled_from([{}, dict(read().pins[0])]))
@pytest.mark.slow
def test_whatever_is_typed_survives_markdown(title, introduction, text, answer, view):
    title = " ".join(title.split())
    step = view | {"caption": title, "text": text, "answer": answer}
    lesson = Scenario(lesson=title, introduction=introduction, pins=[step, step])
    assert read(saved(lesson)).model_dump() == lesson.model_dump()
