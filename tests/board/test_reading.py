"""Every screen can be read alone: it has an answer, keywords and a place on the contents page."""

import re

import pytest

from pushviz.export.site.links import parse
from pushviz.topics.catalog import PAGES
from pushviz.topics.glossary import GLOSSARY
from tests.board.client import Client

SCREENS = [(page, key) for page in PAGES.values() if page.path != "contents" for key in page.sections]
ADDRESSES = {parse(page.link_to(key)) for page, key in SCREENS}


@pytest.mark.parametrize(("page", "key"), SCREENS, ids=[page.link_to(key) for page, key in SCREENS])
def test_a_screen_answers_its_question_and_has_keywords(page, key):
    assert page.sections[key].answer
    assert page.sections[key].keywords


def test_the_contents_page_lists_every_screen_and_then_every_term():
    screens, glossary = Client("contents").reply.screen.notes
    assert {parse(link) for link in re.findall('href="(.*?)"', screens)} == ADDRESSES
    assert re.findall("<strong>(.*?)\\.</strong>", glossary) == [term.name for term in GLOSSARY]


@pytest.mark.parametrize("term", GLOSSARY, ids=lambda term: term.name)
def test_a_definition_has_two_sentences_and_leads_to_a_screen(term):
    assert len(re.findall(r"\.(?: |$)", term.definition)) == 2
    assert parse(term.link) in ADDRESSES


def test_no_name_belongs_to_two_terms():
    names = [name.lower() for term in GLOSSARY for name in (term.name, *term.other_names)]
    assert len(names) == len(set(names))


def test_the_glossary_is_sent_only_to_a_browser_that_lacks_it():
    client = Client()
    assert len(client.reply.glossary) == len(GLOSSARY)
    assert client.send(have={"glossary"}).glossary is None


def test_the_menu_opens_the_proof_on_its_first_step_and_the_bare_address_on_the_theorem():
    assert Client().visit("tour").screen.place == "1"
    assert Client("tour").reply.screen.place == "0"
    assert Client("network", "section=line").reply.screen.place == "line"
