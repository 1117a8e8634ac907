"""What a visitor sees when the server has forgotten them."""

import pytest
from playwright.sync_api import expect

from tests.harness import Server

TABLE = {"name": "t.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,2\n2,5\n4,1\n7,7\n3,3"}


@pytest.mark.exhaustive
def test_after_a_restart_undo_is_disabled_and_the_form_still_has_its_file(visit):
    with Server() as server:
        app = visit("data?n=8", url=server.url).type("Exact n", "9").finished()
        app.page.locator(".st-key-form input[type=file]").set_input_files(TABLE)
        app.page.get_by_text("A Gaussian mixture fitted").click()
        undo = app.finished().page.get_by_role("button", name="Undo")
        expect(undo).to_be_enabled()
    with Server(port=server.port):
        expect(undo).to_be_disabled()
        expect(app.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        app.page.wait_for_timeout(1500)
        app.page.get_by_role("button", name="Use this table").click()
        app.page.wait_for_url("**target=data**")
        assert app.page.get_by_role("combobox", name="Table as").input_value() != "rows"
        app.page.goto("about:blank")
    app.problems.clear()  # the stopped server's broken connections


@pytest.mark.exhaustive
def test_undo_explains_itself_when_the_server_has_forgotten_the_visitor(visit):
    app = visit("data?n=8").type("Exact n", "9").finished()
    forgotten = []

    def forget_at_undo(route):
        if forgotten or '"undo"' not in route.request.post_data:
            return route.continue_()
        forgotten.append(route)
        return route.fulfill(body="null")

    app.page.route("**/live", forget_at_undo)
    app.press("Undo")
    expect(app.page.locator(".pv-message")).to_contain_text("can no longer be undone")
    assert app.scenario.n == 9
    for undo in app.press("Mixture").page.get_by_role("button", name="Undo").all():
        expect(undo).to_be_disabled()
