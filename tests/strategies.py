"""Values of any shape, for property tests. PUSHVIZ_EXAMPLES raises their number, to fuzz at length."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from pushviz.scenario.model import Scenario
from pushviz.scenario.values import Component, Pin

SEEDED = settings(
    max_examples=int(os.environ.get("PUSHVIZ_EXAMPLES", 100)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
FIELDS = st.sampled_from([*Scenario.model_fields, "v", "omitted", "self", ""])
WORDS = st.sampled_from(["ring", "custom", "data", "rows", "stein", "laplace", "ball", "median", "cells", "1,024", ""])
ATOMS = st.none() | st.booleans() | st.integers(-1, 9) | st.just(10**400) | st.floats() | WORDS | st.text(max_size=5)
KEYS = st.sampled_from([*Component.model_fields, *Pin.model_fields, "name"])
VALUES = st.recursive(ATOMS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner), max_leaves=8)
