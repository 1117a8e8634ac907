import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from pushviz.errors import InputError
from pushviz.pipeline.construction import atom_count, atom_spec_of, atoms
from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import MAX_QUERY_LENGTH, from_query, to_link, to_query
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
    query, overflow = to_link(scenario)
    assert not overflow
    assert from_query(query) == (scenario, [])
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert from_json(to_json(scenario).encode(encoding)) == scenario


@pytest.mark.parametrize("name", LINKS)
def test_version_1_links_and_files_still_give_their_atoms(name):
    saved = LINKS[name]
    scenario, notes = from_query(saved["query"])
    assert not notes
    points, masses, _ = atoms(atom_spec_of(scenario), atom_count(scenario))
    assert np.column_stack([points, masses])[-6:] == pytest.approx(np.array(saved["last atoms"]), abs=1e-9)
    if (file := RELEASED / f"{name}.json").exists():
        assert from_json(file.read_bytes()) == scenario
        assert json.loads(file.read_text())["scenario"].items() <= scenario.model_dump(mode="json").items()


@pytest.mark.parametrize(
    ("part", "note"),
    [
        ("n=99999", "Ignored n: n must be at most 4,096."),
        ("n=abc", "Ignored n: n must be a whole number"),
        ("bandwidth=nan", "Ignored bandwidth: The bandwidth must be a finite number."),
        ("bandwidth=-1", "Ignored bandwidth"),
        ("target=nope", "Ignored target: The target must be one of one, two"),
        ("target=custom", "Ignored target"),
        ("colour=red", "Ignored colour: it is not a setting"),
        ("self=1", "Ignored self"),
        ("components=eJyLrlYq", "Ignored components: it is damaged"),
        ("components=é", "damaged"),
        ("source_view=1,1,0,0", "each minimum below its maximum"),
        ("placement=rows", "once a table has been loaded"),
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
    query, overflow = to_link(own_data(rows=2000))
    scenario, notes = from_query(query)
    assert len(query) <= MAX_QUERY_LENGTH
    assert from_query("&".join([query, *overflow])) == (own_data(rows=2000), [])
    assert scenario.components == own_data().components
    assert "too large for a link" in notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\x89PNG\xff", "not JSON text"),
        (b"[" * 10**4, "not JSON text"),
        (b"[1]", "not a scenario file"),
        (b'{"format": "pushviz-scenario", "version": 2, "scenario": {}}', "Upgrade pushviz"),
        (b'{"format": "pushviz-scenario", "version": 1, "scenario": {"samples": 20001}}', "at most 20,000"),
        (b'{"format": "pushviz-scenario", "version": 1, "scenario": {"t": NaN}}', "finite"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        from_json(content)


def test_a_file_records_only_choices():
    assert from_json(to_json(Scenario(seed=0, kernel="imq")).encode()).chosen() == {"seed": 0, "kernel": "imq"}
