"""Writing and playing a lesson in the app."""

from pathlib import Path

from playwright.sync_api import expect

from tests.lessons import LESSON, read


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
