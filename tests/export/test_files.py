import asyncio
import csv
import io
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import psutil
import pytest
from PIL import Image, ImageSequence
from pypdf import PdfReader

from pushviz.cli import main
from pushviz.errors import InputError
from pushviz.export import folder
from pushviz.export.chrome import Document, chrome_path, render
from pushviz.export.csv_files import to_csv
from pushviz.export.images import draw_figures
from pushviz.export.writing import write_atomically
from pushviz.figures.model.pictures import TextTable, number
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.results import Batch, InlineExecutor
from pushviz.scenario import mixture
from pushviz.scenario.files import to_json
from pushviz.scenario.model import Scenario
from pushviz.topics.playground.program import construction_program
from tests.conftest import need, posix_only
from tests.export.running import export
from tests.scenarios import HOSTILE, drawn, own_data


def test_figures_are_vector_and_slide_sized(chrome, tmp_path):
    out = export(own_data(), tmp_path / "figures", "--figure", "transport", "--figure", "mmd", "--transparent")
    for name, words in (("transport", "30 cells"), ("mmd", "atoms n")):
        image = Image.open(out / f"{name}.png")
        assert (image.size, image.getpixel((2, 2))[3]) == ((1920, 1080), 0)
        (page,) = PdfReader(out / f"{name}.pdf").pages
        assert page.mediabox.width / page.mediabox.height == pytest.approx(16 / 9, rel=0.01)
        assert not page.images
        assert words in " ".join(page.extract_text().split())
        drawing = ElementTree.parse(out / f"{name}.svg")
        assert drawing.find(".//{*}image") is None
        assert words in "".join(drawing.getroot().itertext())
    assert painted(out / "mmd.pdf")[2, 2, 3] == 0
    assert HOSTILE in "".join(ElementTree.parse(out / "transport.svg").getroot().itertext())


@pytest.mark.exhaustive
def test_the_gif_loops_and_moves(chrome, tmp_path):
    gif = Image.open(export(Scenario(n=8, samples=100), tmp_path / "flow.gif", "--theme", "dark"))
    assert (gif.info["loop"], gif.n_frames, gif.size) == (0, 24, (1280, 720))
    source_side = [np.asarray(frame.convert("L"))[:, :450].mean() for frame in ImageSequence.Iterator(gif)]
    assert source_side[0] > 2 * source_side[-1]


@pytest.mark.exhaustive
def test_a_transparent_gif_has_no_background_and_leaves_no_trail(chrome, tmp_path):
    gif = Image.open(export(Scenario(n=4, samples=20), tmp_path / "flow.gif", "--transparent"))
    opacity = [np.asarray(frame.convert("RGBA"))[..., 3] / 255 for frame in ImageSequence.Iterator(gif)]
    assert {frame[2, 2] for frame in opacity} == {0}
    assert opacity[0][200:500, 100:350].mean() > 0.9
    assert opacity[16][200:500, 100:350].mean() == 0  # at t = 0.79, when the cells have left


def painted(pdf):
    """Its first page's pixels, with their opacity, as Poppler draws them."""
    need(shutil.which("pdftocairo"), "Poppler is not installed (on Debian: apt install poppler-utils)")
    subprocess.run(["pdftocairo", "-png", "-transp", "-singlefile", "-r", "72", pdf, pdf.with_name("page")], check=True)
    return np.asarray(Image.open(pdf.with_name("page.png")).convert("RGBA"))


@pytest.mark.exhaustive
def test_a_dark_pdf_is_painted_to_its_edges(chrome, tmp_path):
    page = painted(export(Scenario(n=4), tmp_path / "figures", "--figure", "atoms", "--theme", "dark") / "atoms.pdf")
    assert np.unique(np.vstack([page[0], page[-1], page[:, 0], page[:, -1]]), axis=0).tolist() == [[16, 20, 28, 255]]


@pytest.mark.exhaustive
def test_a_figure_for_a_paper_has_the_columns_width_and_type_of_8_points(chrome, tmp_path):
    names = ("transport", "mmd", "kernels", "network")
    out = export(Scenario(n=4), tmp_path / "figures", *(f"--figure={name}" for name in names), "--paper", "column")
    for name in names:
        (page,), sizes = PdfReader(out / f"{name}.pdf").pages, []
        page.extract_text(
            visitor_text=lambda text, outer, inner, font, size, sizes=sizes: (
                text.strip() and sizes.append(size * np.hypot(*outer[:2]) * np.hypot(*inner[:2]))
            )
        )
        assert page.mediabox.width == pytest.approx(3.25 * 72, abs=1)
        assert min(sizes) == pytest.approx(8, abs=0.05)
        assert Image.open(out / f"{name}.png").width == pytest.approx(3.25 * 600, abs=1)


@pytest.mark.exhaustive
def test_a_whole_folder_leaves_out_a_table_that_is_too_wide_and_says_so(chrome, tmp_path, monkeypatch, capsys):
    tables = {name: TextTable(name, "", ["Parameters"] * k, [["1"] * k]) for name, k in (("narrow", 2), ("wide", 8))}
    monkeypatch.setattr(folder, "FIGURES", tables)
    monkeypatch.setattr(folder, "draw_figures", lambda *_: list(tables.values()))
    out = export(Scenario(), tmp_path / "figures", "--paper", "column")
    assert {path.stem for path in out.iterdir()} == {"narrow"}
    assert "Left out wide. The table “wide” has too many columns" in capsys.readouterr().err


@posix_only("The stand-in for Chrome is a shell script.")
@pytest.mark.exhaustive
def test_a_chrome_that_dies_midway_is_named_as_the_cause(chrome, tmp_path, monkeypatch):
    wrapper = tmp_path / "chrome"
    wrapper.write_text(f'#!/bin/sh\necho $$ > "{tmp_path}/pid"\nexec "{chrome_path()}" "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("BROWSER_PATH", str(wrapper))
    requests = [Document("<p>words", "pdf")] * 3

    def kill(share):
        if share == 1 / 3:
            psutil.Process(int((tmp_path / "pid").read_text())).kill()

    with pytest.raises(InputError, match="Chrome stopped before the figures were drawn"):
        render(requests, Batch(InlineExecutor(), kill))
    assert render(requests[:1], Batch(InlineExecutor()))[0].startswith(b"%PDF")


@pytest.mark.exhaustive
def test_an_export_works_inside_an_event_loop(chrome, tmp_path):
    async def as_in_a_notebook():
        return export(Scenario(n=4), tmp_path / "figures", "--figure", "problem")

    with ThreadPoolExecutor(1) as thread:
        out = thread.submit(asyncio.run, as_in_a_notebook()).result()
    assert len(PdfReader(out / "problem.pdf").pages) == 1


@pytest.mark.slow
def test_without_chrome_html_works_and_the_rest_say_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "none"))
    (tmp_path / "deck.pptx").write_text("the good one")
    assert main(["export", "ring", "--out", str(tmp_path / "deck.pptx"), "--force"]) == 1
    assert "apt install chromium" in capsys.readouterr().err
    assert (tmp_path / "deck.pptx").read_text() == "the good one"
    page = export(Scenario(pins=[{"figures": [["problem"]]}]), tmp_path / "deck.html")
    assert "The problem: turn noise into the target" in page.read_text("utf-8")


def test_a_write_that_fails_halfway_leaves_the_good_file(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError("No space left on device")

    (good := tmp_path / "deck.pptx").write_text("good")
    monkeypatch.setattr(type(good), "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_atomically(good, b"new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("deck.pptx", "good")]


def test_csv_holds_the_curve_and_no_formula():
    (chart,) = draw_figures([("rate_mmd", Scenario(seeds=2))], LIGHT, Batch(InlineExecutor()))
    rows = list(csv.DictReader(io.StringIO(to_csv(chart).decode("utf-8-sig"))))
    assert [float(row["MMD"]) for row in rows if row["series"] == chart.series[1].name] == chart.series[1].y
    assert to_csv(TextTable("", "", ["a"], [["=1+1"]])).decode("utf-8-sig").split() == ["a", "'=1+1"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario", [mixture.weigh_atoms(Scenario(placement="lloyd", n=9), 0, 0.1), drawn(), own_data()]
)
def test_the_python_snippet_prints_the_numbers_on_screen(scenario, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenario.json").write_text(to_json(scenario))
    exec(construction_program(scenario), {})
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    (chart,) = draw_figures([("mmd", scenario)], LIGHT, Batch(InlineExecutor()))
    assert chart.series[-1].y == pytest.approx([float(printed["MMD"])], rel=1e-3)
    assert chart.title.startswith(f"Maximum mean discrepancy = {number(float(printed['MMD']), 3)}")
