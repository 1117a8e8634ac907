import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from pushviz.errors import InputError
from pushviz.pipeline.stages import atom_count, atoms, recipe_of
from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import LONGEST_QUERY, from_query, to_link_query, to_query
from pushviz.scenario.model import Scenario
from tests.scenarios import drawn, own_data, random_scenario

RELEASED = Path(__file__).parent / "version1"
LINKS = json.loads((RELEASED / "links.json").read_text())
SCENARIOS = [
    Scenario(),
    drawn(),
    own_data(),
    Scenario(layers=(), controls=(), present=True),
    *map(random_scenario, range(10)),
]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_links_and_files_restore_everything(scenario):
    query, is_whole = to_link_query(scenario)
    assert is_whole
    assert from_query(query) == (scenario, [])
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert from_json(to_json(scenario).encode(encoding)) == scenario


@pytest.mark.parametrize("name", LINKS)
def test_version_1_links_and_files_still_give_their_atoms(name):
    saved = LINKS[name]
    scenario, notes = from_query(saved["query"])
    assert not notes
    points, masses, _ = atoms(recipe_of(scenario), atom_count(scenario))
    assert np.column_stack([points, masses])[-6:] == pytest.approx(np.array(saved["last atoms"]), abs=1e-9)
    if (file := RELEASED / f"{name}.json").exists():
        assert from_json(file.read_bytes()) == scenario
        assert json.loads(file.read_text())["scenario"].items() <= scenario.model_dump(mode="json").items()


@pytest.mark.parametrize(
    ("part", "note"),
    [
        ("n=99999", "Ignored n: it should be less than or equal to 4096."),
        ("n=abc", "Ignored n: it should be a valid integer"),
        ("bandwidth=nan", "Ignored bandwidth: it should be a finite number."),
        ("bandwidth=-1", "Ignored bandwidth"),
        ("target=nope", "Ignored target: Target must be one of one, two"),
        ("target=custom", "Ignored target"),
        ("colour=red", "Ignored colour: it is not a setting"),
        ("self=1", "Ignored self"),
        ("components=eJyLrlYq", "Ignored components: it is damaged or cut short."),
        ("components=é", "damaged"),
        ("source_view=1,1,0,0", "each minimum below its maximum"),
        ("placement=rows", "need a table"),
        ("v=2", "format version '2'"),
        ("rows=" + base64.urlsafe_b64encode(zlib.compress(b" " * 10**7 + b"[]")).decode(), "damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mangled_link_keeps_its_valid_parts_and_says_what_it_ignored(part, note):
    scenario, notes = from_query(f"seed=5&{part}&kernel=imq")
    assert scenario == Scenario(seed=5, kernel="imq")
    assert len(notes) == 1
    assert note in notes[0]


def test_parts_that_depend_on_each_other_survive_a_bad_one():
    assert from_query(to_query(own_data()) + "&seed=-1")[0] == own_data()


def test_a_scenario_too_large_for_a_link_says_so():
    query, is_whole = to_link_query(own_data(rows=2000))
    scenario, notes = from_query(query)
    assert (is_whole, len(query) <= LONGEST_QUERY) == (False, True)
    assert scenario.components == own_data().components
    assert "too large for a link" in notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\x89PNG\xff", "not JSON text"),
        (b"[" * 10**5, "not JSON text"),
        (b"[1]", "not a scenario file"),
        (b'{"format": "pushviz-scenario", "version": 2, "scenario": {}}', "Upgrade pushviz"),
        (b'{"format": "pushviz-scenario", "version": 1, "scenario": {"samples": 20001}}', "samples should be less"),
        (b'{"format": "pushviz-scenario", "version": 1, "scenario": {"t": NaN}}', "finite"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        from_json(content)
