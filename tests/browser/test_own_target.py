"""Bringing a picture, a table or a formula, and following a link that breaks an assumption."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect


def upload(app, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    app.page.locator("input[type=file]").set_input_files(file)


def png(levels):
    file = io.BytesIO()
    Image.fromarray(levels.astype(np.uint8)).save(file, "PNG")
    return file.getvalue()


@pytest.mark.exhaustive
def test_a_picture_becomes_the_target_and_outlasts_a_reload(visit):
    app = visit("data?n=64")
    upload(app, "blank.png", png(np.full((9, 9), 255)))
    expect(app.page.get_by_text("The picture is blank")).to_be_visible()
    upload(app, "noise.PNG", png(np.random.default_rng(0).integers(256, size=(128, 128))))  # too large for a link
    app.press("Use this picture")
    picker = app.page.get_by_label("Target", exact=True)
    expect(picker).to_contain_text("Your picture")
    cells = app.picture()
    app.page.reload()
    expect(picker).to_contain_text("Your picture")
    assert app.shows(cells)


@pytest.mark.exhaustive
def test_a_table_is_its_rows_until_the_fit_is_chosen(visit):
    app = visit("data")
    rows = np.random.default_rng(0).normal(size=(40, 2))
    upload(app, "rows.csv", "\n".join(["a,b", *(f"{x:.4f},{y:.4f}" for x, y in rows)]).encode())
    app.press("Use this table")
    choice = app.page.get_by_label("Table as")
    expect(choice).to_have_value("rows", timeout=120_000)
    app.finished()
    assert int(app.stage.get_attribute("data-n")) <= 40
    choice.select_option("fit")
    expect(app.stage).to_have_attribute("data-n", "128")
    assert app.press("Undo").scenario.data_as == "rows"


def test_a_formula_is_checked_as_it_is_typed_and_outlasts_a_reload(visit):
    app = visit("data?n=32&target=ring")
    page, picker = app.page, app.page.get_by_label("Target", exact=True)
    box = page.get_by_role("textbox", name="Or type a formula")
    box.fill("epx(-r^2)")
    expect(page.get_by_text("Did you mean exp?")).to_be_visible()
    app.screenshot("formula-mistake")
    box.fill("1 - r^2")
    app.press("Use this formula")
    expect(page.get_by_text("The density is negative")).to_be_visible()
    assert app.scenario.target == "ring"

    box.fill("exp(-(x^2 + 3y^2))")  # and no Enter
    app.press("Use this formula")
    expect(picker).to_contain_text("Your formula")
    cells = app.picture()
    page.reload()
    expect(box).to_have_value("exp(-(x^2 + 3y^2))")
    assert app.shows(cells)

    page.get_by_role("spinbutton", name="x from").fill("0")
    app.press("Use this formula")
    expect(picker).to_contain_text("Your formula (2)")
    expect(page.get_by_text("the box cuts this density off")).to_be_visible()
    assert app.scenario.box == (0, -4, 4, 4)
    app.press("Double well")
    expect(page.get_by_role("radio", name="A log-density")).to_be_checked()
    app.press("Use this formula")
    expect(picker).to_contain_text("Your formula (3)")
    assert (app.scenario.formula_as, app.scenario.box) == ("log", (-4, -4, 4, 4))
    app.screenshot("formula")


@pytest.mark.exhaustive
def test_the_assumptions_fit_a_laptop_and_a_link_breaks_one(visit):
    app = visit("tour")
    expect(app.page.get_by_text("meets every assumption")).to_be_in_viewport(ratio=1)
    app.page.get_by_role("link", name="A linear kernel").click()
    expect(app.figure("mmd").locator("h2")).to_have_text("Maximum mean discrepancy = 0")
    assert app.press("Back to yours").scenario.kernel == "gaussian"
