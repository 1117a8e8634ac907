import pytest
from playwright.sync_api import expect

from tests.browser.app import SOURCE


@pytest.mark.exhaustive
def test_the_probe_and_the_slice_change_the_digit_and_survive_a_reload(visit):
    app = visit("compare?section=digits&n=40")
    app.stage = app.figure("digits").get_by_test_id("stage")
    expect(app.figure("digits")).to_contain_text("depth 6")

    def digit():
        return app.answered().read(
            "[...stage.frames[1].plane.marks.find((mark) => mark.rasters).rasters.bytes].slice(64)"
        )

    first = digit()
    app.drag(app.pixel(SOURCE, app.read("stage.probe")), app.pixel(SOURCE, (-4, -1)))
    second, cells = digit(), app.picture()
    assert second != first
    assert not app.slide("Move the slice", 0.8).shows(cells)
    third = digit()
    app.page.reload()
    assert digit() == third
