"""A stranger's lesson can show words, and can do nothing else."""

import re
from xml.etree import ElementTree

import pytest

from pushviz.board import formulas
from pushviz.board.prose import line_to_html, to_html
from pushviz.topics.catalog import PAGES
from tests.board.client import Client
from tests.lessons import every_command


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](JAVASCRIPT:x) [c](data:text/html,x) [d](file:///etc/passwd) [e](//example.org)",
        "<javascript:alert(1)> [a](../secret) [b](mailto:a@example.org)",
        "![<b>a</b>](https://example.org/a.png) ![b][r]\n\n[r]: https://example.org/b.png",
        r"$\text{<img src=x onerror=alert(1)>}$ $<img src=x>$ $$<script>$$",
        r"$\href{javascript:alert(1)}{a}$ $\style{background:url(https://example.org)}{a}$",
        r"$\text{&#x3C;img src=x&#x3E;}$ $\operatorname{<img src=x>}$",
        '$$a$$ ("><img src=x>)',
    ],
)
@pytest.mark.parametrize("render", [to_html, line_to_html])
def test_nothing_becomes_a_script_an_image_or_a_link(render, markdown):
    page = ElementTree.fromstring(f"<div>{render(markdown)}</div>")
    tags = {element.tag for element in page.iter() if "MathML" not in element.tag}
    attributes = {name for element in page.iter() for name in element.attrib}
    assert tags <= {"div", "p", "span", "code"}
    assert not {"img", "script"} & {element.tag.rpartition("}")[2] for element in page.iter()}
    assert attributes.isdisjoint({"href", "src", "style", "onerror"})


def test_links_to_the_web_and_to_screens_work_and_prices_are_not_formulas():
    html = to_html("[a](https://example.org/?a=1&b=2) [b](/solver?section=cost) [c](./) cost $5 and $6")
    assert re.findall('href="(.*?)"', html) == ["https://example.org/?a=1&amp;b=2", "/solver?section=cost", "./"]
    assert "$5 and $6" in html


@pytest.mark.parametrize(
    "latex",
    [
        r"\input{/etc/passwd}",
        r"\immediate\write18{ls}",
        r"\csname input\endcsname{a}",
        r"^^5cinput{a}",
        r"\def\a{1}",
        r"\begin{filecontents}{a}b\end{filecontents}",
        r"a \end{frame}",
        r"a} \alpha {",
        r"a$ b",
        r"a % b",
        "a\\",
        r"\text{\input{a}}",
        r"\left( a",
        r"\frac{1}",
        "{" * 400 + "}" * 400,
    ],
    ids=lambda latex: latex[:20],
)
def test_a_formula_can_only_typeset(latex):
    assert formulas.problem_of(latex)


def test_the_converter_knows_every_command_that_is_allowed():
    unknown = [latex for latex in every_command() if re.search(r"\\[a-zA-Z]", formulas.to_mathml(latex))]
    assert unknown == []


@pytest.mark.slow
def test_the_apps_own_formulas_and_links_are_allowed():
    for path, page in PAGES.items():
        for key in page.sections:
            screen = Client(path, f"{page.section_field}={key}").reply.screen
            html = "".join([screen.lead, *screen.notes, *screen.method])
            assert not re.search(r'class="math[^>]*>\s*<code>|\]\(', html), (path, key)
