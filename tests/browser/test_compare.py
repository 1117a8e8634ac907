import pytest
from playwright.sync_api import expect

from tests.browser.app import SOURCE

# The opacity of the upper canvas at the middle of the last two paths of a role.
AT_THE_MIDDLES = """({ stage }, role) => {
  const paths = stage.target.mark(role), pen = stage.canvases[1].getContext("2d");
  return [3, 2].map((back) => paths.starts.length - back).map((k) => {
    const [x, y] = stage.target.at(paths, (paths.starts[k] + paths.starts[k + 1] - 1) / 2);
    return pen.getImageData(x * stage.zoom * devicePixelRatio, y * stage.zoom * devicePixelRatio, 1, 1).data[3];
  });
}"""


@pytest.mark.exhaustive
def test_both_paths_follow_the_probe_and_play(visit):
    app = visit("compare?n=5&probe=0.3,0.2").finished()
    before = app.read("[...stage.target.mark('paths').xy]")
    app.drag(app.pixel(SOURCE, (0.3, 0.2)), app.pixel(SOURCE, (-2, 2))).finished()
    assert app.read("[...stage.target.mark('paths').xy]") != before
    assert app.stage.evaluate(AT_THE_MIDDLES, "paths") == app.stage.evaluate(AT_THE_MIDDLES, "cloud") == [0, 0]
    app.slide("Flow", 0.5)
    assert app.stage.evaluate(AT_THE_MIDDLES, "paths") == [255, 255]
    assert min(app.stage.evaluate(AT_THE_MIDDLES, "cloud")) > 100
    expect(app.page.get_by_text("Score your own model’s samples")).to_be_hidden()


@pytest.mark.exhaustive
def test_a_gan_is_scrubbed_and_its_collapse_is_an_example(visit):
    app = visit("compare?section=gan&n=5&width=4")
    expect(app.figure("gan")).to_contain_text("After 3,000 of 3,000")
    app.press("Step back")
    expect(app.figure("gan")).to_contain_text("After 2,520 of 3,000")
    expect(app.slider("Batches trained")).to_have_attribute("aria-valuetext", "2,520")
    app.page.get_by_role("link", name="Show mode collapse").click()
    expect(app.figure("gan")).to_contain_text("of the 8 modes")
    app.press("Back to yours")
    expect(app.figure("gan")).to_contain_text("After 3,000 of 3,000")
    app.press("More")
    expect(app.slider("Width")).to_have_attribute("aria-valuetext", "4")


@pytest.mark.exhaustive
def test_a_visitors_samples_are_added_and_removed(visit):
    app = visit("compare?section=copying&n=5")
    app.page.get_by_text("Score your own model’s samples").click()
    app.type("Or paste them", "x,y\n1,2\n0,-1\n2,0.5", key="Control+Enter").press("Score these samples")
    expect(app.figure("copying_scores")).to_contain_text("Your samples", timeout=120_000)
    assert app.scenario.own_samples == ((1, 2), (0, -1), (2, 0.5))
    expect(app.figure("copying_test")).to_contain_text("for the 3 tests together")
    assert app.press("Remove your samples").scenario.own_samples == ()
    expect(app.figure("copying_test")).to_have_count(0)
