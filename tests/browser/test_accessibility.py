"""axe-core's rules for WCAG 2.2 at levels A and AA, in both themes."""

import pytest

from pushviz.export.site.saving import save
from pushviz.figures.model.theme import DARK, LIGHT
from pushviz.scenario.links import to_query
from pushviz.scenario.model import Scenario
from tests.conftest import need
from tests.course import small_site
from tests.export.running import export
from tests.harness import ROOT

pytestmark = [pytest.mark.exhaustive, pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)]

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => {
  for (const animation of document.getAnimations()) animation.cancel(); // colours are judged when they have faded in
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const page = { exclude: "[data-testid=stSidebarNavItems]" }; // Streamlit's menu on a phone, a list that holds divs
  const { violations } = await axe.run(page, { runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`));
}"""
PINS = [
    {"figures": [["transport"]], "settings": "n=8&step=5", "page": "tour"},
    {"figures": [["mmd"]], "settings": "n=4"},
]
SCREENS = [
    "tour?step=1",
    "tour?step=3",
    "tour?step=5",
    "compare?",
    "solver?",
    "network?",
    "convergence?seeds=2",
    "sweep?seeds=2",
    "data?",
    "contents?",
]


class Audit:
    """Gathers the violations on each screen that it is shown, so that one run lists them all."""

    def __init__(self, app):
        self.app, self.violations = app, {}
        app.page.add_init_script(path=AXE)

    def check(self, screen):
        for violation in self.app.answered().page.evaluate(VIOLATIONS):
            self.violations.setdefault(violation, screen)
        self.app.screenshot(f"axe-{screen}".replace("?", "-"))

    def report(self):
        return "\n".join(f"{screen}: {violation}" for violation, screen in self.violations.items())


@pytest.fixture
def audit(visit, theme):
    need(AXE.exists(), "axe-core is not installed (npm install)")
    return Audit(visit(None, color_scheme=theme.name))


def test_the_screens(audit, theme):
    for screen in SCREENS:
        board = audit.app.open(f"{screen}&n=8").finished().page.get_by_test_id("board")
        assert board.get_attribute("data-theme") == theme.name
        audit.check(screen)
    assert not audit.violations, audit.report()


def test_the_playground_and_its_panels(audit):
    app = audit.app.open(f"?{to_query(Scenario(n=8, pins=PINS))}").finished()
    audit.check("playground")
    for panel in ("Mixture", "More", "Share"):
        app.press(panel)
        audit.check(panel)
    for group in app.page.locator(".pv-panel summary:visible").all_inner_texts():
        app.unfold(group)
        app.page.locator(".pv-panel").evaluate("(it) => it.scrollTo(0, 0)")  # so that nothing is half under its header
        audit.check(group)
    app.page.locator(".pv-panel .pv-code summary").first.click()
    app.page.locator(".pv-panel").evaluate("(it) => it.scrollTo(0, 0)")
    audit.check("snippet")
    assert not audit.violations, audit.report()


def test_a_phone(audit):
    """Formulas and tables scroll here, and controls are closer together."""
    audit.app.page.set_viewport_size({"width": 360, "height": 740})
    for screen in ("?", "tour?step=0", "tour?step=5", "network?"):
        audit.app.open(f"{screen}&n=8")
        audit.check(f"phone-{screen}")
    assert not audit.violations, audit.report()


def test_the_audit_finds_faint_text(audit):
    audit.app.open("network?n=4").page.locator(".pv-lead p").first.evaluate("(it) => (it.style.opacity = 0.2)")
    audit.check("faint")
    assert "color-contrast: <p" in audit.report()


def test_the_offline_deck(audit, theme, tmp_path):
    deck = export(Scenario(pins=PINS), tmp_path / "deck.html", "--theme", theme.name)
    audit.app.page.goto(deck.as_uri())
    for slide in range(1, 5):
        audit.check(f"slide-{slide}")
        audit.app.page.keyboard.press("PageDown")
    assert not audit.violations, audit.report()


def test_the_course_site(audit, theme, tmp_path):
    save(small_site(theme), tmp_path / "site")
    for key in ("playground", "tour-3", "exercises", "exercise-2", "pin-3"):
        audit.app.page.goto("about:blank")
        audit.app.page.goto(f"{(tmp_path / 'site' / 'index.html').as_uri()}#{key}")
        audit.check(f"site-{key}")
    assert not audit.violations, audit.report()
