import re
import subprocess
import sys
import tomllib

import numpy as np
import pytest

import pushviz as pv
from docs import parameters
from pushviz.topics.proof.screens import STEPS
from tests.harness import ROOT

RELEASED = (
    "ConvergenceError GaussianMixture InputError Kernel Network Rate Samples Target Transport __version__ "
    "build_network exact_flow in_dimension ksd measure_rate mmd place_atoms plot preset read_picture show solve "
    "train wasserstein1"
)
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{k}")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    for k, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.parametrize("name", RELEASED.split())
def test_a_released_name_stays(name):
    assert name in pv.__all__
    assert getattr(pv, name)


@pytest.mark.slow
def test_importing_the_library_loads_nothing_heavy():
    code = "import sys, pushviz; print(sorted({'streamlit', 'plotly', 'ot', 'pandas'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_dependency_is_pinned():
    pinned = set(re.findall(r"^([\w-]+)==", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert {re.match(r"[\w-]+", line)[0].lower() for line in declared} <= pinned


@pytest.mark.slow
@pytest.mark.parametrize("code", EXAMPLES)
def test_examples_in_the_docs_print_what_they_say(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)


@pytest.mark.exhaustive
@pytest.mark.parametrize("framework", ["torch", "jax"])
def test_a_frameworks_gradient_in_the_docs_is_the_generator(framework):
    pytest.importorskip(framework)
    page, names = (ROOT / "docs" / "library.md").read_text("utf-8"), {}
    exec(re.search(r"```python\n([^`]*build_network[^`]*)```", page, re.DOTALL)[1], names)
    exec(re.search(rf"```py\n(import {framework}\n.*?)```", page, re.DOTALL)[1], names)
    errors = np.abs(np.asarray(names["samples"]) - names["transport"].push(names["noise"])).max(axis=1)
    assert np.mean(errors < 1e-4) > 0.995


def test_the_citation_names_this_version():
    assert f"\nversion: {pv.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")


def test_links_between_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            linked = page.parent / (path or page.name)
            assert linked.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], page.name


def test_the_readme_lists_every_page_of_the_docs():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in (ROOT / "docs").glob("*.md"))


def test_the_table_of_link_parameters_is_up_to_date():
    assert parameters.table() in parameters.PAGE.read_text("utf-8"), "Run python -m docs.parameters."
    assert "| `n` | The number of atoms. | 1 to 4096 | `128` |" in parameters.table()


def test_the_manual_lists_the_steps_of_the_proof_in_order():
    sentence = parameters.PAGE.read_text("utf-8").partition("In order, the ids are")[2].partition(".")[0]
    assert re.findall(r"`(\w+)`", sentence) == [step.id for step in STEPS]


@pytest.mark.parametrize("page", ["architecture.md", "figures.md"])
def test_every_path_that_the_developers_docs_name_exists(page):
    quoted = re.findall(r"`([\w./-]+)`", (ROOT / "docs" / page).read_text("utf-8"))
    paths = [name for name in quoted if re.search(r"/$|\.(py|m?js|css|md)$", name) and not name.startswith(".venv")]
    assert len(paths) > 10
    assert [path for path in paths if not ((ROOT / path).exists() or (ROOT / "pushviz" / path).exists())] == []
