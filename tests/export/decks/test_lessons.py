"""A lesson in each format, read back by another program."""

import html
import re
import shutil

import pytest
from pptx import Presentation
from pypdf import PdfReader

from pushviz.cli import main
from pushviz.export.decks import compose
from pushviz.export.decks.lesson import lesson_slides
from pushviz.export.decks.typesetting import block_height, plain_lines
from pushviz.export.decks.writers.beamer import to_tex
from pushviz.export.decks.writers.quarto import to_qmd
from pushviz.export.site.build import site_files
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES
from tests.conftest import need_programs
from tests.course import frames_in, trees_in
from tests.export.decks.test_writers import run
from tests.lessons import LESSON, every_command, exported, read

HOSTILE = r"""
<script>x</script> {{< include secret.txt >}} \input{secret.txt} `{{< env LESSON_SECRET >}}` ![a](https://example.org/a.png)
$\input{secret.txt}$ $^^5cinput{secret.txt}$ $a {{< env LESSON_SECRET >}} <script>$ $α ≤ b$$c$ [a}b](https://example.org/a_b?c=%20&d=~$(e)#f)

$$\end{frame}\input{secret.txt}$$

::: {.notes}

```{python}
print(open("secret.txt").read())
```
"""
STRANGERS = Scenario(
    lesson=r"$\input{secret.txt}$ <b>", pins=[{"caption": "{{< env LESSON_SECRET >}} {.hidden}", "text": HOSTILE}]
)


def pages_of(scenario):
    return compose.compose_slides(lesson_slides(scenario), LIGHT, "", Batch())


def words_on(page):
    return " ".join([page.title.text, *plain_lines(page.blocks), page.caption.text])


@pytest.mark.slow
def test_the_answer_follows_its_question_and_no_stock_slide_or_caption_is_added():
    cover, question, answer, words, network = pages_of(read())
    assert (cover.title.text, "Lu and Lu" in cover.slide.result) == (read().lesson, True)
    assert re.search(r"each of the 4 cells, and its error is \d.* equal in area\? $", words_on(question))
    assert words_on(answer).endswith("Answer. No. All 4 are equal in probability. ")
    (before,), (after,) = question.placed, answer.placed
    assert (before.box, before.picture.caption, question.notes[0]) == (after.box, "", "Ask for a show of hands first.")
    assert after.picture.planes[0].title.startswith(f"{before.picture.planes[0].title}:")
    assert ("2. Cut the source" in words_on(words), "3 hidden layers" in words_on(network)) == (True, True)


@pytest.mark.slow
def test_a_title_that_states_a_result_waits_for_the_answer():
    view = "[View](solver?section=cost&n=4#figures=partition_scores)"
    _, question, answer = pages_of(read(f"## A\n{view}\n### Question\nWhich?\n### Answer\nThis."))
    assert question.caption.text.startswith(FIGURES["partition_scores"].title)
    assert not answer.caption.text.startswith(FIGURES["partition_scores"].title)


@pytest.mark.slow
def test_long_words_get_slides_of_their_own_and_a_pair_has_each_halfs_numbers():
    long = {"figures": [["atoms"]], "text": "- item\n" * 60, "question": "Why?", "answer": "word " * 390}
    pair = [{"figures": [["atoms"]], "settings": f"n={n}", "text": "Here {n}.", "beside": n == 9} for n in (4, 9)]
    _, *pages, last = pages_of(Scenario(pins=[long, *pair]))
    assert sum(words_on(page).count("item") for page in pages) == 60
    for page in pages:
        assert (
            sum(block_height(block, page.text_size, compose.TEXT.width) for block in page.blocks) <= compose.TEXT.height
        )
    assert (sum(len(page.placed) for page in pages), plain_lines(last.blocks)) == (1, ["Here 4.", "Here 9."])


@pytest.mark.slow
def test_the_site_has_the_steps_alone_with_live_numbers_and_no_notes():
    files = site_files(read(), LIGHT, "https://example.org/", Batch())
    trees = trees_in(files)
    assert (list(trees), any(b"show of hands" in content for content in files.values())) == (
        ["0", "1", "2", "3"],
        False,
    )
    frames = list(frames_in(trees["1"]))
    assert len(frames) > 3
    for choices, frame in frames:
        assert f"each of the {choices['n']} cells" in frame["reply"]["screen"]["lead"]
    assert 'href="https://example.org/solver?section=steps"' in trees["2"]["reply"]["screen"]["lead"]


@pytest.mark.slow
def test_the_controls_that_the_lecturer_picked_are_recorded():
    lesson = read("# A\n## B\n[View](?n=3&controls=source,seed#figures=transport)\n\nSeed {seed}.")
    frames = list(frames_in(trees_in(site_files(lesson, LIGHT, "", Batch()))["1"]))
    assert {choices["source"] for choices, _ in frames} == {"gaussian", "cube", "ball"}
    for choices, frame in frames:
        screen = frame["reply"]["screen"]
        assert (f"Seed {choices['seed']}." in screen["lead"], len(screen["controls"])) == (True, 2)


def test_the_command_names_the_line_and_reads_no_file_outside_the_lessons_folder(tmp_path, capsys):
    (tmp_path / "course").mkdir()
    (tmp_path / "secret.json").write_text("{}")
    for view, cause in [("../secret.json", "must be in the lesson's folder"), ("gone.json", "cannot be opened")]:
        (lesson := tmp_path / "course" / "a.md").write_text(f"## A\n\n[View]({view})")
        assert main(["export", str(lesson), "--out", str(tmp_path / "a.html")]) != 0
        assert re.search(f"Line 3 of the lesson: .*{cause}", capsys.readouterr().err)
    lesson.write_text(LESSON, "utf-8")
    assert main(["export", str(lesson), "--step", "4", "--out", str(tmp_path / "a.html")]) != 0
    assert "between 1 and 3" in capsys.readouterr().err


def test_a_strangers_words_stay_text_in_the_sources():
    tex, qmd = (write(pages_of(STRANGERS), iter([]), LIGHT) for write in (to_tex, to_qmd))
    assert not re.search(r"\\input|\^\^", tex)
    assert tex.count(r"\end{frame}") == tex.count(r"\begin{frame}")
    assert not re.search(r"\{\{<|(?<!\\)<script|```|!\[|^::: \{\.notes", qmd, re.MULTILINE)


@pytest.mark.exhaustive
def test_powerpoint_and_pdf_have_the_words(chrome, tmp_path):
    slides = Presentation(exported(tmp_path / "a.pptx")).slides
    of_powerpoint = [" ".join(shape.text for shape in slide.shapes if shape.has_text_frame) for slide in slides]
    of_pdf = [" ".join(page.extract_text().split()) for page in PdfReader(exported(tmp_path / "a.pdf")).pages]
    for texts in (of_powerpoint, of_pdf):
        assert ["equal in probability" in text for text in texts] == [False, False, True, False, False]
        assert ("Lu and Lu" in texts[0], "each of the 4 cells" in texts[1], "$" in "".join(texts)) == (
            True,
            True,
            False,
        )
    assert slides[1].notes_slide.notes_text_frame.text.startswith("Ask for a show of hands")


@pytest.mark.exhaustive
def test_latex_sets_a_lesson_every_allowed_command_and_a_strangers_words(chrome, tmp_path):
    need_programs("pdflatex")
    (tmp_path / "secret.txt").write_text("LEAKED")
    formulas = [f"${latex}$" for latex in every_command()]
    steps = [{"text": ", ".join(formulas[k : k + 100])} for k in range(0, len(formulas), 100)]
    (tmp_path / "b.tex").write_text(
        to_tex(pages_of(STRANGERS.changed(pins=[*STRANGERS.pins, *steps])), iter([]), LIGHT), "utf-8"
    )
    for source in (exported(tmp_path / "a.tex"), tmp_path / "b.tex"):
        run(tmp_path, "pdflatex", "-halt-on-error", source.name)
    assert "equal in probability" in PdfReader(tmp_path / "a.pdf").pages[2].extract_text()
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "b.pdf").pages)
    assert ("secret.txt" in text, "LEAKED" in text) == (True, False)


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("quarto"), reason="Quarto is not installed, and Debian has no package of it")
def test_quarto_renders_a_lesson_and_a_strangers_words(chrome, tmp_path, monkeypatch):
    monkeypatch.setenv("LESSON_SECRET", "LEAKED")
    (tmp_path / "secret.txt").write_text("LEAKED")
    (tmp_path / "b.qmd").write_text(to_qmd(pages_of(STRANGERS), iter([]), LIGHT), "utf-8")
    for source in (exported(tmp_path / "a.qmd"), tmp_path / "b.qmd"):
        run(tmp_path, "quarto", "render", source.name)
    own, strangers = (
        (tmp_path / name).read_text("utf-8").partition('<div class="slides">')[2] for name in ("a.html", "b.html")
    )
    assert re.search(r"<h2[^>]*>Four cells of <math", own)
    assert ("{{< include secret.txt >}}" in html.unescape(strangers), "LEAKED" in strangers) == (True, False)
    assert "<script>x" not in strangers
