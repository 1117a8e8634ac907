"""Writing and playing a lesson in the app."""

import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.lessons import LESSON, exported, read


def test_a_lesson_is_loaded_played_amended_and_saved(visit):
    app = visit("?n=9").unfold("Write a lesson")
    page, file = app.page, {"name": "lecture.md", "mimeType": "text/markdown", "buffer": LESSON.encode()}
    page.get_by_label("Load a lesson").set_input_files(file)
    expect(page.get_by_role("heading", level=1)).to_have_text(read().lesson)
    app.answered().press("Close the panel").screenshot("lesson-cover")

    app.press("Next")
    expect(page.locator("h1 math")).to_be_visible()
    expect(page.get_by_text("equal in probability")).to_be_hidden()
    assert page.locator("figcaption").all_inner_texts() == [""]
    bare_title = app.read("stage.scene.planes[0].title")
    app.finished().screenshot("lesson-question")
    page.get_by_text("Show the answer").click()
    app.type("Exact n", "6")
    expect(page.get_by_text("All 6 are equal in probability")).to_be_visible()
    assert app.read("stage.scene.planes[0].title").startswith(f"{bare_title}:")

    app.press("Lesson").type("Text", "Now $x^2$ has {n} cells.", key=None)
    expect(page.locator(".pv-lead")).to_contain_text("has 6 cells.")
    page.get_by_role("group", name="Controls of this step").get_by_label("Target").check()
    app.finished().screenshot("lesson-editor")
    app.press("Open step 1").type("Exact n", "5").press("Update step 1").screenshot("lesson-open")
    page.get_by_role("button", name="1. Four cells").click()
    expect(page.locator(".pv-lead")).to_contain_text("has 5 cells.")

    page.get_by_text("Share and export").click()
    page.get_by_role("textbox", name="Speaker notes").fill("Typed with no pause.")
    saved = read(Path(app.download("Save the lesson as Markdown")).read_bytes())
    assert (saved.pins[0].notes, saved.pins[1:]) == ("Typed with no pause.", read().pins[1:])

    app.press("Present the lesson").page.reload()
    expect(page.get_by_text("Show the answer")).to_be_visible()
    app.finished().screenshot("lesson-present")
    page.keyboard.press("PageDown")
    expect(page.get_by_role("heading", level=1)).to_have_text("In words")
    app.screenshot("lesson-words")
    page.get_by_role("link", name="the solver").click()
    page.wait_for_selector("[data-place='solver#steps']")
    app.answered().page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("In words")


@pytest.mark.exhaustive
def test_the_offline_file_plays_the_lesson_with_a_pair(visit, tmp_path):
    pair = "## Few\n[V](?n=4#figures=atoms)\n\nFirst {n}.\n## Many\n[V](?n=9#figures=atoms&beside=Both)\n\nThen {n}."
    app = visit(None, offline=True)
    page = app.page
    page.goto(exported(tmp_path / "lesson.html", text=f"{LESSON}\n{pair}").as_uri())
    expect(page.locator("h1")).to_have_text(read().lesson)
    app.screenshot("offline-cover")
    page.keyboard.press("PageDown")
    app.slider("Atoms (n)").press("ArrowRight")
    expect(page.locator(".pv-lead")).to_contain_text("each of the 8 cells")
    page.get_by_text("Show the answer").click()
    expect(page.get_by_text("All 8 are equal")).to_be_visible()
    app.screenshot("offline-answer")
    page.get_by_text("Notes", exact=True).click()
    expect(page.get_by_text("show of hands")).to_be_visible()
    app.press("Next").screenshot("offline-words")
    app.press("Next").press("Next").screenshot("offline-pair")
    expect(page.locator(".pv-notes").first).to_contain_text("First 4. Then 9.")


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("quarto"), reason="Quarto is not installed, and Debian has no package of it")
@pytest.mark.parametrize("is_embedded", [False, True])
def test_one_step_works_in_a_rendered_quarto_deck(visit, tmp_path, capsys, is_embedded):
    figure = exported(tmp_path / "my figure.html", "--step", "1")
    line = capsys.readouterr().out.splitlines()[-1]
    options = f"embed-resources: {str(is_embedded).lower()}, html-math-method: mathml"
    (tmp_path / "talk.qmd").write_text(f"---\nformat: {{revealjs: {{{options}}}}}\n---\n\n## Mine\n\n{line}\n")
    subprocess.run(["quarto", "render", "talk.qmd"], cwd=tmp_path, check=True, capture_output=True)
    if is_embedded:
        figure.unlink()
    app = visit(None, offline=True)
    app.page.goto((tmp_path / "talk.html").as_uri())
    frame = app.page.frame_locator("iframe")
    frame.get_by_role("slider", name="Atoms (n)").press("ArrowRight")
    expect(frame.locator(".pv-lead")).to_contain_text("each of the 8 cells")
    expect(frame.get_by_role("button", name="Next")).to_have_count(0)
    app.screenshot("offline-quarto")
