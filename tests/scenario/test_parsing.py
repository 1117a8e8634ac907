import base64
import json
import operator
import tracemalloc
import zlib
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushviz.errors import InputError
from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import SETTINGS, Scenario, build
from tests.scenarios import random_scenario
from tests.strategies import FIELDS, SEEDED, VALUES

COMPONENT = {"weight": 1, "x": 0, "y": 0, "long": 1, "short": 1}
FLOODS = {
    "empty objects": {"components": [{}] * 100_000},
    "fewer empty objects": {"components": [{}] * 30_000},
    "good components": {"components": [COMPONENT] * 10_000},
    "unknown names": {"components": [{f"k{k}": 0 for k in range(70_000)}]},
    "bad rows": {"rows": [[]] * 40_000},
    "a long row": {"rows": [[0] * 70_000]},
    "figures": {"pins": [{"figures": [[0] * 70_000]}]},
    "millions": {"moved": [[]] * 3_000_000},
}


PACKED = [name for name, setting in SETTINGS.items() if setting.in_link == "packed"]


def packed(value):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(value, separators=(",", ":")).encode())).decode()


def file_of(fields):
    return json.dumps({"format": "pushviz-scenario", "version": 1, "scenario": fields}).encode()


@pytest.mark.slow
@pytest.mark.parametrize("name", FLOODS)
def test_a_flood_is_refused_in_little_memory(name):
    query, file = urlencode({key: packed(value) for key, value in FLOODS[name].items()}), file_of(FLOODS[name])
    tracemalloc.start()
    try:
        scenario, notes = from_query(query)
        with pytest.raises(InputError):
            from_json(file)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (scenario, len(notes)) == (Scenario(), 1)
    assert peak < 20e6


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [("n", "1,024", 1024), ("n", " 1 024 ", 1024), ("epsilon", "0,1", 0.1), ("bandwidth", "0,125", 0.125)],
)
def test_numbers_are_read_as_people_type_them(name, text, value):
    assert getattr(build({name: text}), name) == value


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"epsilon": "1,024"}, "The error ε could be 1024 or 1.024, so type one of those."),
        ({"n": "1,5"}, "n must be a whole number."),
        ({"n": 10**400}, "n must be at most 4,096."),
        ({"bandwidth": "wide"}, "The bandwidth must be a number."),
        (
            {"components": [COMPONENT, COMPONENT | {"short": 0}]},
            "The short axis of component 2 must be above zero (at least 1e-12).",
        ),
    ],
)
def test_a_bad_number_is_explained_in_plain_words(fields, message):
    with pytest.raises(InputError) as caught:
        build(fields)
    assert str(caught.value) == message


@pytest.mark.slow
@SEEDED
@given(st.dictionaries(FIELDS, VALUES, max_size=4))
def test_any_link_opens_as_a_scenario_that_survives_saving(fields):
    texts = {name: packed(value) if name in PACKED else str(value).strip("[]") for name, value in fields.items()}
    scenario, _ = from_query(urlencode(texts))
    assert from_query(to_query(scenario)) == (scenario, [])


@pytest.mark.slow
def test_any_file_is_refused_or_survives_saving():
    opened, refused = set(), []
    parts = [random_scenario(seed).model_dump(mode="json", exclude_defaults=True) for seed in range(20)]
    good = st.sampled_from(parts)
    odd = st.dictionaries(FIELDS, VALUES, max_size=3)

    @SEEDED
    @given((good | odd | st.builds(operator.or_, good, odd)).map(file_of) | st.binary(max_size=40))
    def check(content):
        try:
            scenario = from_json(content)
        except InputError:
            refused.append(content)
        else:
            opened.add(to_json(scenario))
            assert from_json(to_json(scenario).encode()) == scenario

    check()
    assert min(len(opened), len(refused)) >= 5
