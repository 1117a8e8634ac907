"""Every slide of the PDF decks, measured by Poppler and pypdf: overlap, type size and unused space."""

import subprocess
from itertools import combinations, groupby
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from pushviz.export.chrome import Document, render
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import Scenario
from tests.conftest import need_programs
from tests.export.running import export

WIDTH, HEIGHT = 960, 540
MIN_POINTS = 12  # of any word; a subscript or an exponent is not one
MAX_EMPTY = HEIGHT / 5  # the tallest band across a slide in which there is nothing
FEW = "n=8&seeds=2&samples=200"
PINS = [
    {"figures": [["transport"], ["w1", "mmd", "ksd"]], "settings": f"{FEW}&seed=3"},
    {"figures": [["training"]], "settings": FEW},
    {"figures": [["copying"]], "settings": FEW},
    {"figures": [["kernels"]]},
    {"figures": [["network"]], "settings": FEW, "beside": True},
    {"figures": [["transport"], ["mmd", "ksd"]], "settings": FEW},
    {"figures": [["transport"], ["mmd", "ksd"]], "settings": "n=32&samples=200", "beside": True},
]


@pytest.fixture(autouse=True)
def poppler(chrome):
    need_programs("pdftotext", "pdftoppm")


def faults(pdf, first=2):
    """The cover is meant to be mostly empty."""
    subprocess.run(["pdftoppm", "-gray", "-r", "72", pdf, pdf.with_name("slide")], check=True)
    boxes = ElementTree.fromstring(subprocess.check_output(["pdftotext", "-bbox", pdf, "-"])).findall(".//{*}page")
    slides = zip(PdfReader(pdf).pages, boxes, sorted(pdf.parent.glob("slide-*.pgm")), strict=True)
    return [
        f"slide {number}: {fault}"
        for number, (page, words, image) in enumerate(slides, start=1)
        if number >= first
        for fault in (*small_type(page), *overlaps(words), *unused_space(image))
    ]


def small_type(page):
    runs = []
    page.extract_text(
        visitor_text=lambda text, outer, inner, font, size: runs.append(
            (text.strip(), size * np.hypot(*outer[:2]) * np.hypot(*inner[:2]))
        )
    )
    is_word = lambda text: sum(sign.isascii() and sign.isalpha() for sign in text) > 2  # noqa: E731
    return [f"{text!r} is {size:.1f} pt" for text, size in runs if is_word(text) and size < MIN_POINTS - 0.1]


def overlaps(page):
    """A word's box is as tall as its line, so two may share a third of that. A formula's signs nest in each other."""
    words = [(word.text, *(float(word.get(side)) for side in ("xMin", "yMin", "xMax", "yMax"))) for word in page]
    found = [f"{text!r} is cut off" for text, x0, y0, x1, y1 in words if min(x0, y0, WIDTH - x1, HEIGHT - y1) < 0]
    is_maths = lambda text: len(text) < 3 or not text.isascii()  # noqa: E731
    for (a, ax0, ay0, ax1, ay1), (b, bx0, by0, bx1, by1) in combinations(words, 2):
        across, down = min(ax1, bx1) - max(ax0, bx0), min(ay1, by1) - max(ay0, by0)
        if across > 1 and down > min(ay1 - ay0, by1 - by0) / 3 and not (is_maths(a) and is_maths(b)):
            found.append(f"{a!r} covers {b!r}")
    return found


def unused_space(image):
    is_empty = (np.asarray(Image.open(image)) > 245).all(axis=1)
    tallest = max((len(list(rows)) for empty, rows in groupby(is_empty) if empty), default=0)
    return [f"{tallest} pt of its height are unused"] if tallest > MAX_EMPTY else []


@pytest.mark.exhaustive
def test_every_slide_of_the_proof_can_be_projected(tmp_path):
    assert not faults(export(Scenario(seeds=2), tmp_path / "proof.pdf", "--tour"))


@pytest.mark.exhaustive
def test_every_slide_of_the_story_can_be_projected(tmp_path):
    assert not faults(export(Scenario(n=16, target="penguins"), tmp_path / "story.pdf"))


@pytest.mark.exhaustive
def test_crowded_pins_are_laid_out_afresh_and_name_a_setting_once(tmp_path):
    pdf = export(Scenario(pins=PINS), tmp_path / "pins.pdf")
    assert not faults(pdf)
    texts = ["".join(page.extract_text().split()) for page in PdfReader(pdf).pages]
    assert [text.count("seed3") for text in texts if "seed3" in text] == [1, 1]  # the planes, and then the curves
    assert sum("n=8" in text and "n=32" in text for text in texts) == 3  # each figure beside its fellow


def test_the_measure_sees_each_kind_of_fault(tmp_path):
    style = "@page { size: 960pt 540pt; margin: 0 } p { position: absolute; top: 0 }"
    page = f"<style>{style}</style><p>formula<p style='left: 9pt'>overprints<p style='left: 400pt; font-size: 7pt'>tiny"
    (tmp_path / "bad.pdf").write_bytes(render([Document(page, "pdf")], Batch())[0])
    found = " ".join(faults(tmp_path / "bad.pdf", first=1))
    for fault in ("covers", "'tiny' is 7.0 pt", "unused"):
        assert fault in found
