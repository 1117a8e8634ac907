"""A standardised target is read and typed in its own units."""

import pytest
from playwright.sync_api import expect


@pytest.mark.exhaustive
def test_the_mixture_table_is_in_the_datas_units(visit):
    app = visit("?target=penguins&n=16")
    app.press("Mixture")
    expect(app.page.get_by_label("y of component 3", exact=True)).to_have_value("217.2")
    app.type("y of component 3", "228.5")
    app.screenshot("mixture-units")
    assert app.scenario.components[2].y == pytest.approx((228.5 - 200.9) / 14.04, abs=0.01)
    expect(app.page.get_by_label("sd y of component 3", exact=True)).to_have_value("6.46")
