import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from scipy import stats

import pushviz as pv

TARGET = pv.preset("three")


def test_samples_are_drawn_over_the_target():
    samples = TARGET.sample(50) + 1
    (dots,) = [trace for trace in pv.plot(samples, TARGET).select_traces({"name": "samples"}) if len(trace.x) > 1]
    assert sorted(zip(dots.x, dots.y, strict=True)) == pytest.approx(np.array(sorted(samples.tolist())), abs=1e-3)
    assert "4,000 of 5,000" in pv.plot(TARGET.sample(5000), TARGET).layout.annotations[0].text


def test_samples_on_the_line_are_a_histogram_under_the_targets_density():
    bars, line = pv.plot(np.random.default_rng(0).normal(2, 1, 20_000), stats.norm()).data
    assert np.array(bars.y) == pytest.approx(stats.norm(2).pdf(bars.x), abs=0.04)
    assert np.array(line.y) == pytest.approx(stats.norm.pdf(line.x), abs=0.005)


def test_samples_of_another_dimension_are_refused():
    with pytest.raises(pv.InputError, match="samples have dimension 1"):
        pv.plot([1, 2, 3], TARGET)


def test_a_stack_of_images_needs_no_shape():
    digits = pv.digits()[:4]
    assert pv.plot(digits.reshape(4, 8, 8)).to_json() == pv.plot(digits, image_shape=(8, 8)).to_json()


@pytest.mark.exhaustive
def test_a_figure_is_saved_at_a_papers_width_with_the_users_additions(chrome, tmp_path):
    figure = pv.plot(pv.solve(TARGET.sample(8)), TARGET).add_scatter(x=[0], y=[0], name="my own point")
    before = figure.to_json()
    pv.save_figure(figure, tmp_path / "figure.pdf")
    (page,) = PdfReader(tmp_path / "figure.pdf").pages
    words = " ".join(page.extract_text().split())
    assert float(page.mediabox.width) == pytest.approx(3.25 * 72, abs=1)
    assert ("my own point" in words, "gradient carries" in words, list(page.images)) == (True, False, [])
    assert figure.to_json() == before


@pytest.mark.exhaustive
def test_a_chart_is_saved_as_png_and_svg(chrome, tmp_path):
    figure = pv.plot([0, 1, 1, 2], stats.norm())
    pv.save_figure(figure, str(tmp_path / "chart.PNG"), paper="text")
    pv.save_figure(figure, tmp_path / "chart.svg")
    assert Image.open(tmp_path / "chart.PNG").width == pytest.approx(5.5 * 600, abs=1)
    assert 'width="312"' in (tmp_path / "chart.svg").read_text("utf-8")[:300]


@pytest.mark.parametrize(
    ("name", "paper", "cause"), [("a.jpg", "text", ".svg"), ("a.pdf", "A4", "paper"), ("no/a.pdf", "text", "no folder")]
)
def test_bad_arguments_are_named(tmp_path, name, paper, cause):
    with pytest.raises(pv.InputError, match=cause):
        pv.save_figure(pv.plot([1, 2]), tmp_path / name, paper)
    with pytest.raises(pv.InputError, match="must be a result of"):
        pv.save_figure(TARGET, tmp_path / "a.pdf")
