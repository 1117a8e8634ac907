"""An export never destroys what the user has changed in an earlier one."""

import io
import re

import pptx
import pytest

from pushviz.cli import main
from pushviz.export import folder
from pushviz.export.decks import sources
from pushviz.export.decks.checksums import is_unedited, with_checksum
from pushviz.export.images import ExportStyle
from pushviz.pipeline.results import Batch
from pushviz.scenario.files import to_json
from pushviz.scenario.model import Scenario

PINS = [{"figures": [["transport"]], "settings": f"n={n}"} for n in (2, 3)]


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Chrome is left out, and each figure's file holds its Plotly description."""
    monkeypatch.setattr(sources, "require_chrome", lambda: None)
    monkeypatch.setattr(sources, "render", lambda requests, _: [repr(one.figure).encode() for one in requests])

    def run(name, pins, *flags):
        (tmp_path / "scenario.json").write_text(to_json(Scenario(pins=pins)), "utf-8")
        return main(["export", str(tmp_path / "scenario.json"), "--out", str(tmp_path / name), *flags])

    return run


@pytest.mark.parametrize("name", ["talk.qmd", "talk.tex"])
def test_an_edited_source_is_replaced_only_by_force(export, tmp_path, capsys, name):
    path = tmp_path / name
    assert export(name, PINS[:1]) == 0
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert export(name, PINS[1:]) == 0
    for edited in (path.read_bytes() + b"My own slide", b"My own talk", b"%" + path.read_bytes()):
        path.write_bytes(edited)
        assert (export(name, PINS[:1]), path.read_bytes()) == (1, edited)
        assert "--force" in capsys.readouterr().err
    assert export(name, PINS[:1], "--force") == 0
    assert path.read_bytes() != edited


def test_reordering_slides_changes_no_figure(export, tmp_path):
    def figures():
        return re.findall(r"talk-figures/[\w.-]+", (tmp_path / "talk.qmd").read_text("utf-8"))

    export("talk.qmd", PINS)
    first, second = figures()
    (tmp_path / first).write_text("retouched")
    export("talk.qmd", PINS[::-1])
    assert figures() == [second, first]
    assert (tmp_path / first).read_text() == "retouched"


def test_a_powerpoint_file_shows_whether_it_was_edited():
    def saved(deck):
        deck.save(buffer := io.BytesIO())
        return buffer.getvalue()

    content = with_checksum(saved(pptx.Presentation()), "pptx")
    assert is_unedited(content, "pptx")
    deck = pptx.Presentation(io.BytesIO(content))
    deck.slides.add_slide(deck.slide_layouts[0])
    assert not any(is_unedited(other, "pptx") for other in (saved(deck), saved(pptx.Presentation()), b"text"))


def test_a_folders_pins_keep_their_names_when_they_are_reordered(monkeypatch):
    monkeypatch.setattr(folder, "require_chrome", lambda: None)
    monkeypatch.setattr(folder, "draw_figures", lambda wanted, *_: [scenario.n for _, scenario in wanted])
    monkeypatch.setattr(folder, "render_request", lambda picture, *_: picture)
    monkeypatch.setattr(folder, "render", lambda requests, _: requests)
    pins = [pin | {"caption": "Few cells?"} for pin in PINS]
    first, second = (
        folder.all_figures(Scenario(pins=order), ExportStyle(), None, Batch())[0] for order in (pins, pins[::-1])
    )
    assert first == second
    assert [n for name, n in first.items() if re.fullmatch(r"pin-few-cells-\w{6}-transport\.pdf", name)] == [2, 3]
