"""These tests make a request fail while the page is loading."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.exhaustive


@pytest.mark.parametrize(
    "file", ["web/dom.js", "css/board.css", "static/js/index.*.js", "static/js/*Bidi*.js", "static/js/Html.*.js"]
)
def test_the_page_loads_although_one_request_fails(visit, file):
    app, failed = visit(None), []
    app.page.route(f"**/{file}", lambda route: failed.append(route.abort()), times=1)
    app.page.goto(f"{app.url}?n=5", wait_until="commit")
    expect(app.stage).to_have_attribute("data-n", "5")
    assert failed
    app.problems.clear()  # the failed request


def test_a_script_that_keeps_failing_is_explained_and_can_be_tried_again(visit):
    app, failed = visit(None), []
    app.page.route("**/web/dom.js", lambda route: failed.append(route.abort()))
    app.page.goto(f"{app.url}?n=5", wait_until="commit")
    expect(app.page.get_by_text("A part of pushviz did not load")).to_be_visible()
    app.screenshot("did-not-load")
    assert len(failed) == 4
    app.page.unroute_all()
    app.page.get_by_role("button", name="Try again").click()
    expect(app.stage).to_have_attribute("data-n", "5")
    app.problems.clear()  # the failed requests
