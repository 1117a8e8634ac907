"""A step of n is drawn from the pictures that the browser was sent beforehand."""

import pytest
from playwright.sync_api import expect

# Notes which values of n have arrived, and lets the test hold requests back.
WATCH = """() => {
  const send = fetch;
  window.held = new Set();
  window.fetch = async (...request) => {
    await window.gate;
    const response = await send(...request);
    const { neighbours } = await response.clone().json();
    for (const n of Object.keys(neighbours?.slots ?? {})) held.add(Number(n));
    return response;
  };
}"""
SET = "(fields) => document.querySelector('[data-testid=stage]').stage.send({ do: 'set', fields })"


@pytest.mark.exhaustive
def test_a_step_needs_no_answer_and_another_edit_outdates_what_is_held(visit):
    app = visit("?n=16")
    page = app.page
    page.evaluate(WATCH)
    # The server prepares no neighbours while an earlier test's visitor still counts as waiting, so n is sent again.
    page.wait_for_function(f"[23, 27, 38, 45].every((n) => held.has(n)) || void ({SET})({{ n: 32 }})", polling=1500)
    app.answered()
    page.evaluate("() => { window.gate = new Promise((resolve) => (window.openGate = resolve)); }")
    for n in (38, 45, 27):
        page.evaluate(SET, {"n": n})
        expect(app.stage).to_have_attribute("data-n", str(n))
    page.evaluate(SET, {"seed": 1})
    page.evaluate(SET, {"n": 23})
    expect(app.stage).to_have_attribute("data-n", "27")
    page.evaluate("openGate()")
    app.answered()
    expect(app.stage).to_have_attribute("data-n", "23")
