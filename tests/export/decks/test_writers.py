"""Each format of a deck, read back by another program."""

import html
import io
import re
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
from pptx import Presentation
from pypdf import PdfReader

from pushviz.export.decks.sources import figures_folder
from pushviz.pipeline.results import InlineExecutor
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario
from pushviz.topics.proof.screens import STEPS_BY_ID
from tests.board.client import Client
from tests.conftest import need_programs
from tests.export.running import export
from tests.matrix import matrix
from tests.scenarios import own_data

TITLE = r'50% a_b $x$ \input{no} <script>x</script> {{< include no >}} *c* -- "q" #1 ~^ & [d]'
LONGEST = ("WIDE words, and MANY of them " * 11)[:299]
LECTURE = Scenario(
    pins=[
        {"figures": [["network"]], "settings": "n=4&step=6", "page": "tour", "caption": TITLE},
        {"figures": [["atoms"]], "settings": "n=4&seed=4", "caption": "σ₂ ł"},
        {"figures": [["atoms"]], "settings": to_query(own_data()), "beside": True, "caption": LONGEST},
        {"figures": [["iterate", "iterate_masses"]], "settings": "n=5", "page": "solver"},
        {"figures": [["problem"]], "caption": LONGEST},
    ]
)
SLIDES = 7


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=600)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def squeezed(text):
    return "".join(text.split())


@pytest.fixture(scope="module")
def pptx(chrome, tmp_path_factory):
    out = tmp_path_factory.mktemp("pptx") / "deck.pptx"
    return export(LECTURE, out, "--theme", "dark", "--app-url", "https://example.org/class")


def test_powerpoint_has_real_titles_formulas_and_notes(pptx):
    slides = list(Presentation(pptx).slides)
    titles = [slide.shapes.title.text for slide in slides]
    assert titles[1:5] == [TITLE, "Before and after", "Newton’s method balances the cells", LONGEST]
    assert titles[-1] == "References"
    assert "Theorem 2.1" in slides[5].placeholders[1].text
    assert STEPS_BY_ID["6"].formula in slides[1].element.xpath(".//p:cNvPr/@descr")
    notes = slides[3].notes_slide.notes_text_frame.text
    assert notes.index("Ask the room") < notes.index("Atoms: n = 5, Random samples, seed 0.")
    address, _, query = notes.splitlines()[-1].partition("?")
    assert (address, from_query(query)[0]) == ("https://example.org/class/solver", Scenario(n=5))


def test_powerpoint_lists_its_notes_master_and_keeps_nothing_of_the_4_by_3_template(pptx):
    with zipfile.ZipFile(pptx) as archive:
        root = ElementTree.fromstring(archive.read("ppt/presentation.xml"))
        relations = ElementTree.fromstring(archive.read("ppt/_rels/presentation.xml.rels"))
        assert not [name for name in archive.namelist() if re.search("printer|thumbnail", name)]
    assert [part.tag.partition("}")[2] for part in root][:4] == [
        "sldMasterIdLst",
        "notesMasterIdLst",
        "sldIdLst",
        "sldSz",
    ]
    (listed,) = root.find(".//{*}notesMasterId").attrib.values()
    assert relations.find(f"*[@Id='{listed}']").get("Target") == "notesMasters/notesMaster1.xml"
    assert root.find("{*}sldSz").attrib == {"cx": "12192000", "cy": "6858000"}


@pytest.mark.exhaustive
def test_in_libreoffice_every_word_stays_in_its_box(pptx):
    need_programs("soffice", "pdftotext")
    profile = f"-env:UserInstallation={(pptx.parent / 'profile').as_uri()}"
    run(pptx.parent, "soffice", profile, "--headless", "--convert-to", "pdf", pptx.name)
    pages = ElementTree.fromstring(run(pptx.parent, "pdftotext", "-bbox", "deck.pdf", "-")).findall(".//{*}page")
    for slide, page in zip(Presentation(pptx).slides, pages, strict=True):
        shapes = [shape for shape in slide.shapes if shape.has_text_frame]
        boxes = [(one.left.pt, one.top.pt, one.left.pt + one.width.pt, one.top.pt + one.height.pt) for one in shapes]
        assert len(page)
        for word in page:
            x0, y0, x1, y1 = (float(word.get(name)) for name in ("xMin", "yMin", "xMax", "yMax"))
            assert any(a - 2 <= x0 and b - 3 <= y0 and x1 <= c + 2 and y1 <= d + 3 for a, b, c, d in boxes), word.text


@pytest.mark.exhaustive
def test_the_pdf_has_a_page_for_each_slide_with_text_and_vector_figures(chrome, tmp_path):
    pages = PdfReader(export(LECTURE, tmp_path / "talk.pdf")).pages
    assert [(page.mediabox.width, page.mediabox.height) for page in pages] == [(960, 540)] * SLIDES
    assert not any(page.images for page in pages)
    assert squeezed(TITLE) in squeezed(pages[1].extract_text())
    assert "Proposition4.1" in squeezed(pages[1].extract_text())
    assert "4atoms" in squeezed(pages[2].extract_text())


@pytest.mark.parametrize(("format", "figures"), matrix([("qmd", "svg"), ("tex", "pdf")], usual=2))
def test_the_app_zips_a_source_with_the_figures_that_it_names(chrome, format, figures):
    client = Client(query=to_query(Scenario(pins=LECTURE.pins[:1])), executor=InlineExecutor())
    client.send({"do": "export", "what": "deck", "slides": "pins", "format": format})
    (file,) = client.outcomes()
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        figure, name = archive.namelist()
        source = archive.read(name).decode()
    assert re.fullmatch(rf"pushviz-deck-figures/network-\w{{8}}\.{figures}", figure)
    assert name == f"pushviz-deck.{format}"
    assert figure in source
    assert STEPS_BY_ID["6"].formula in source
    assert not re.search(r"(?<!\\)\\input|<script>|\{\{<|localhost", source)


@pytest.mark.exhaustive
def test_beamer_compiles_with_nothing_overfull_and_titles_as_text(chrome, tmp_path):
    need_programs("pdflatex")
    export(LECTURE, tmp_path / "my talk_1.tex", "--app-url", "https://example.org/a_b")
    log = run(tmp_path, "pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "my talk_1.tex")
    assert "Overfull" not in log
    pages = PdfReader(tmp_path / "my talk_1.pdf").pages
    assert len(pages) == SLIDES
    assert squeezed(TITLE) in squeezed(pages[1].extract_text())


@pytest.mark.exhaustive
@pytest.mark.parametrize(("program", "more"), [("pdflatex", ""), ("xelatex", " лекция")])
def test_tex_loses_no_character_that_it_has(chrome, program, more, tmp_path):
    need_programs(program, "pdftotext")
    title = f"„Ș“ ‰ Łódź’s – best{more}"
    export(Scenario(pins=[{"figures": [["problem"]], "caption": title}]), tmp_path / "лекция.tex")
    log = run(tmp_path, program, "-interaction=nonstopmode", "-no-shell-escape", "-jobname=talk", "лекция.tex")
    assert not re.search("Missing character|Overfull", log)
    titles = "".join(run(tmp_path, "pdftotext", "-raw", "talk.pdf", "-").split())
    # pdfLaTeX builds Ș from an S and a comma.
    assert re.search("„(Ș|S,|,S)“" + squeezed(title)[3:], titles)
    assert "network’sgradient" in titles


@pytest.mark.exhaustive
def test_pdflatex_asks_for_xelatex_and_prints_no_question_mark(chrome, tmp_path):
    need_programs("pdflatex")
    export(Scenario(pins=[{"figures": [["problem"]], "caption": "лекция"}]), tmp_path / "talk.tex")
    result = subprocess.run(["pdflatex", "-halt-on-error", "talk.tex"], cwd=tmp_path, capture_output=True)
    assert result.returncode != 0
    assert b"run xelatex" in result.stdout


def test_sources_of_different_names_never_share_a_folder_of_figures():
    names = ["лекция", "семинар", "講義", "my talk", "my-talk", "my_talk", "my  talk", "🙂", "🙃", "कि", "की"]
    assert len({figures_folder(f"{name}.qmd") for name in names}) == len(names)
    assert figures_folder("talk.qmd") == "talk-figures"


@pytest.mark.exhaustive
def test_quarto_renders_with_mathml_and_titles_as_text(chrome, tmp_path):
    need_programs("quarto")
    export(LECTURE, tmp_path / "talk.qmd")
    run(tmp_path, "quarto", "render", "talk.qmd")
    page = (tmp_path / "talk.html").read_text("utf-8")
    titles = [html.unescape(title) for title in re.findall(r"<h2[^>]*>([^<]*)</h2>", page)]
    assert (len(titles), titles[0]) == (SLIDES - 1, TITLE)
    assert page.count('<math display="block"') == 2
