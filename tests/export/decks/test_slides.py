"""What is on the slides, whatever their format."""

import numpy as np
import pytest

from pushviz.cli import main
from pushviz.export.address import shareable
from pushviz.export.decks.markdown import blocks_of, literal
from pushviz.export.decks.slide import PAPER, Slide
from pushviz.export.decks.slides import deck_of, story, tour
from pushviz.export.decks.typesetting import block_height, plain, runs_of
from pushviz.figures.model.pictures import Chart, TextTable
from pushviz.pipeline.results import InlineExecutor
from pushviz.scenario.model import Scenario
from pushviz.topics.proof.screens import STEPS, STEPS_BY_ID
from tests.board.client import Client
from tests.scenarios import own_data


def test_the_proof_has_every_steps_formula_and_a_question_for_the_room():
    cover, *slides, references = tour(Scenario(target="penguins"))
    assert (cover.is_cover, references.title) == (True, "References")
    assert "Palmer Station" in references.text
    formulas = [(slide.formula, slide.result) for slide in slides if slide.formula]
    assert formulas == [(step.formula, step.result) for step in STEPS]
    for slide in slides:
        assert slide.talking_points()[-2].startswith("Ask the room: ")
        assert slide.text or (slide.caption and len(slide.figures) == 1)
    assert all(slide.formula for slide in story(Scenario()) if slide.figures)


@pytest.mark.parametrize("target", ["three", "one", "checkerboard"])
def test_the_proof_starts_with_a_picture_and_states_the_theorem_once_its_terms_are_known(target):
    slides = tour(Scenario(target=target))
    theorem = next(k for k, slide in enumerate(slides) if "Theorem 2.1" in slide.text)
    before = " ".join(slide.caption for slide in slides[:theorem])
    assert all(slide.figures for slide in slides[1:theorem])
    for term in ("calls them atoms", "(W1)", "(MMD)", "(KSD)", "score ∇ log π"):
        assert term in before
    assert ("may not notice wrong proportions" in before) == (
        target == "three"
    )  # the others have no modes whose proportions could be wrong
    assert "at most $2n$ units" in slides[theorem].text
    assert slides[-2].title == "What have we shown?"


@pytest.mark.parametrize("deck", [story, tour])
def test_the_curves_slide_has_the_distances_that_the_target_has(deck):
    def curves(scenario):
        return next(slide for slide in deck(scenario) if "w1" in slide.names)

    assert curves(Scenario(target="checkerboard")).names == ["w1", "mmd"]
    assert "fitted to the table’s rows" in curves(own_data().changed(data_as="rows")).caption
    assert "fitted to the table’s rows" not in curves(own_data()).caption


def test_the_slides_on_wrong_shares_list_only_the_other_settings():
    slides = [slide for slide in tour(Scenario(seed=3)) if slide.figures and slide.scenario.atom_weights]
    assert [slide.words(None)[1].removeprefix(slide.caption) for slide in slides] == [
        " With seed 3.",
        " Target: Three modes. With seed 3.",
    ]


def test_only_a_slide_that_does_not_draw_the_target_names_it():
    def caption(name):
        return Slide(((name,),), Scenario(target="banana")).words(None)[1]

    assert [caption(name) for name in ("mmd", "sizes", "atoms", "kernels")] == ["Target: Banana."] * 2 + [""] * 2


def test_a_slide_of_digits_names_and_credits_no_other_target():
    client = Client("compare", "section=digits&target=penguins&source=ball&n=4096")
    client.send({"do": "pin"})
    _, slide, *_, references = deck_of(client.chosen)
    assert slide.settings("")[:2] == ["Atoms: n = 1797, seed 0.", PAPER]
    assert "Palmer" not in references.text


def test_a_released_pin_with_too_many_atoms_is_noted_with_those_that_are_drawn():
    slide = deck_of(Scenario(pins=[{"figures": [["hand"]], "settings": "n=512"}]))[1]
    assert any(line.startswith("Atoms: n = 8, ") for line in slide.settings(""))


def test_a_pin_from_a_step_keeps_its_formula():
    client = Client("tour", "step=6")
    client.send({"do": "pin"})
    assert deck_of(client.chosen)[1].formula == STEPS_BY_ID["6"].formula


def test_retitling_a_table_keeps_the_number_in_its_own_title():
    table = TextTable("For ε = 0.1", "Measured.", [], [])
    assert Slide((("sizes",),), Scenario(), "Mine").words(table) == (
        "Mine",
        "For ε = 0.1. Measured. Target: Three modes.",
    )


def test_several_charts_do_not_take_the_first_ones_title():
    client, first = Client("convergence"), Chart("W1 = 0.389", "")
    client.send({"do": "pin"})
    assert deck_of(client.chosen)[1].words(first)[0] == client.reply.screen.heading
    assert Slide((("w1", "ksd"),), Scenario()).words(first)[0] == "W1 against n, KSD against n"


def test_two_pins_share_a_slide_and_are_labelled_by_what_differs():
    client = Client()
    for n in (4, 16, 64):
        client.send({"do": "set", "fields": {"n": n}}, {"do": "pin", "figure": "atoms"})

    def labels():
        return [slide.labels() for slide in deck_of(client.reloaded().chosen) if slide.figures]

    client.send({"do": "pair_pin", "index": 1, "beside": True})
    assert labels() == [["n = 4", "n = 16"], []]
    client.send({"do": "pair_pin", "index": 2, "beside": True}, {"do": "title_pin", "index": 2, "caption": "Finer"})
    assert labels() == [[], ["n = 16", "Finer"]]
    client.send({"do": "move_pin", "index": 2, "to": 0})
    assert labels() == [["n = 16", "Finer"], []]


@pytest.mark.parametrize(
    ("changes", "labels"),
    [
        ({"data_as": "rows"}, ["Fitted mixture", "Table’s rows"]),
        ({"axes": [{"name": "age"}, {"name": "height"}]}, ["Rain against wind", "Height against age"]),
        ({"rows": own_data(40).rows}, ["Before", "After"]),
    ],
)
def test_the_halves_of_two_tables_have_different_labels(changes, labels):
    table, figures = own_data().changed(axes=[{"name": "wind"}, {"name": "rain"}]), (("atoms",),)
    assert Slide(figures, table, beside=Slide(figures, table.changed(**changes))).labels() == labels


def test_a_pair_has_a_title_of_its_own_and_is_labelled_by_its_figures():
    client = Client(query="seed=3")
    client.send({"do": "pin", "figure": "mmd"}, {"do": "pin", "figure": "ksd"})
    client.send({"do": "pair_pin", "index": 1, "beside": True})
    pair, first = deck_of(client.chosen)[1], Chart("MMD = 0.1", "")
    assert (pair.words(first), pair.labels()) == (
        ("Side by side", "Target: Three modes. With seed 3."),
        ["MMD against n", "KSD against n"],
    )
    client.send({"do": "title_pin", "index": 1, "caption": "Two critics", "of_pair": True})
    client.send({"do": "move_pin", "index": 1, "to": 0})
    pair = deck_of(client.reloaded().chosen)[1]
    assert (pair.words(first)[0], pair.labels()) == ("Two critics", ["KSD against n", "MMD against n"])


@pytest.mark.parametrize("title", ["می\u200cخواهم", "👩\u200d🏫", "10\u00a0mm", "\u200fשלום", "\U0001fae9"])
def test_a_title_keeps_its_joiners_and_loses_only_control_characters(title):
    (pin,) = Scenario(pins=[{"figures": [["problem"]], "caption": f"{title}\x00\n\uffff."}]).pins
    assert pin.caption == f"{title}   ."


@pytest.mark.parametrize("host", ["localhost:8501", "LOCALHOST", "a.localhost", "127.0.0.9:80", "[::1]:1", "0.0.0.0"])
def test_an_address_of_ones_own_machine_is_not_passed_on(host):
    assert shareable(f"http://{host}/") == ""


@pytest.mark.slow
def test_a_deck_links_to_localhost_only_when_asked_to(tmp_path):
    def made(scenario, *flags):
        assert main(["export", scenario, "--out", str(tmp_path / "deck.html"), *flags]) == 0
        return (tmp_path / "deck.html").read_text("utf-8")

    client = Client()
    query = client.send({"do": "pin", "figure": "problem"}).query
    assert "localhost" not in made(f"http://localhost:8501/?{query}")
    assert "https://example.org/class/?v=1" in made(f"https://example.org/class/?{query}")
    assert "http://localhost:9/?v=1" in made(f"https://example.org/?{query}", "--app-url", "http://localhost:9")
    for address, is_linked in (("http://127.0.0.1:8501/", False), ("https://example.org/", True)):
        client = Client(query=query, executor=InlineExecutor())
        client.send({"do": "export", "what": "deck", "slides": "pins", "format": "html"}, address=address)
        (file,) = client.outcomes()
        assert (address.encode() in file.content) == is_linked


def test_any_text_survives_as_markdown():
    rng, signs = np.random.default_rng(0), list("\\`*_{}[]()<>#+-=.!|$&~:%\"'1a ")
    for _ in range(500):
        text = "".join(rng.choice(signs, rng.integers(1, 9))).strip() or "a"
        (paragraph,) = blocks_of(literal(text))
        assert (plain(paragraph.spans), paragraph.kind) == (text, "plain")


def test_mathematics_in_a_line_keeps_its_scripts():
    runs = [run for run in runs_of(r"\varepsilon^{-d} \log_2 n") if run.text.strip()]
    assert runs == [
        ("ε", True, 0),
        ("−", False, 1),
        ("d", True, 1),
        ("log", False, 0),
        ("2", False, -1),
        ("n", True, 0),
    ]


def test_a_line_with_mathematics_is_given_the_room_of_its_larger_type():
    (words,), (maths,) = blocks_of("Take x"), blocks_of("Take $x$")
    assert block_height(words, 20, 880) == pytest.approx(20 * 1.2 + 9)
    assert block_height(maths, 20, 880) == pytest.approx(22 * 1.2 + 9)


@pytest.mark.parametrize(("chosen", "n"), [({}, 1024), ({"n": 50}, 50)])
def test_the_story_of_a_picture_has_the_atoms_that_its_page_showed(chosen, n):
    slides = story(Scenario(target="picture", picture=["ff80", "00ff"], **chosen))
    assert [slide.scenario.n for slide in slides if slide.figures == (("transport",),)] == [n]
