import io
import re
import zipfile
from dataclasses import replace

import pytest

import pushviz as pv
from pushviz.cli import main
from pushviz.export.recording.stops import target_fork
from pushviz.export.site import build
from pushviz.export.site.links import Links, parse
from pushviz.export.site.saving import save
from pushviz.export.site.screens import screens_of
from pushviz.figures.model.theme import LIGHT
from pushviz.measures.presets import PRESET_TITLES
from pushviz.pipeline.cache import CACHE, WORKER_CAPACITY
from pushviz.pipeline.results import Batch, InlineExecutor
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import MAIN_PAGES, PAGES
from pushviz.topics.exercises import EXERCISES
from tests.board.client import Client
from tests.course import KEYS, LECTURE, frames_in, small_site, trees_in
from tests.figures.page import draw

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("small site")]


@pytest.fixture(scope="module")
def trees():
    return trees_in(small_site())


@pytest.fixture
def one_screen(monkeypatch):
    """Makes a whole build take only the sheet of exercises and the first pin."""
    real = build.screens_of
    monkeypatch.setattr(
        build, "screens_of", lambda *given: [p for p in real(*given) if p.key in ("exercises", "pin-1")]
    )


def test_the_site_follows_the_pages_the_exercises_and_the_presets():
    screens = {screen.key: screen for screen in screens_of(LECTURE)}
    assert len(screens) == len(screens_of(LECTURE))
    shown = [screen.state.section for screen in screens.values()]
    assert all(section in shown for page in MAIN_PAGES for section in page.sections.values())
    for number, exercise in enumerate(EXERCISES, start=1):
        state, (path, _, query) = screens[f"exercise-{number}"].state, exercise.link.partition("?")
        assert (state.page, state.chosen) == (PAGES[path], from_query(query)[0])
    fork = target_fork(screens["playground"].state)
    assert fork.stops == ["edited", *PRESET_TITLES]
    assert [bool(state.shown.components) for state in fork.states] == [True] + [False] * len(PRESET_TITLES)


def test_a_link_that_breaks_an_assumption_keeps_its_settings():
    (linear,) = [screen.state.shown for screen in screens_of(LECTURE) if screen.state.shown.kernel == "linear"]
    assert (linear.target, linear.n, linear.moved, linear.components) == ("ring", 1, ((0, 0, 0),), ())


def test_every_weight_of_the_first_exercise_has_room_to_be_wrong():
    trees = trees_in(build.files_of(Scenario(), ["exercise-1"], LIGHT, "", Batch()))
    tree, spans = trees["exercise-1"], []
    while "branches" in tree:
        spans.append(max(tree["stops"]) - min(tree["stops"]))
        tree = tree["branches"][0]
    assert len(spans) == 3
    assert min(spans) > max(spans) / 3


def test_the_numbers_are_the_librarys(trees):
    drawn = pv.GaussianMixture([3, 1], [[-2, 0], [2, 1]], [[[0.25, 0], [0, 0.25]], [[0.16, 0], [0, 0.16]]])
    frames = list(frames_in(trees["playground"]))
    assert len(frames) == 2 * 4 * 5
    for choices, frame in frames:
        target = drawn if choices["target"] == "edited" else pv.preset(choices["target"])
        atoms, kernel = target.sample(choices["n"], seed=0), pv.Kernel("gaussian", choices["bandwidth"])
        expected = {"mmd": pv.mmd(target, atoms, kernel), "ksd": pv.ksd(target, atoms, kernel)}
        if choices["bandwidth"] == 0.5:
            expected["w1"] = pv.wasserstein1(target, atoms).value
        pictures = {name: slot["picture"] for name, slot in frame["reply"]["slots"].items()}
        for name, value in expected.items():
            assert float(pictures[name]["title"].split("= ")[1].split()[0]) == pytest.approx(value, rel=6e-3)
        assert f"bandwidth of the blur, σ = {choices['bandwidth']:#.2g}" in [
            entry["words"] for entry in pictures["transport"]["key"]
        ]


def test_every_control_has_frames_and_shows_the_value_of_its_own(trees):
    for tree in trees.values():
        for choices, frame in frames_in(tree):
            for control in frame["reply"]["screen"]["controls"]:
                if control["kind"] == "button":
                    assert control["value"]["fields"].keys() <= choices.keys()
                elif control["kind"] not in ("flow", "chip", "example"):
                    assert control["value"] == choices[control["field"]]


def test_every_fork_changes_what_is_shown(trees):
    def shown(tree):
        replies = [frame["reply"] for _, frame in frames_in(tree)]
        return str(
            [(reply["screen"]["lead"], [slot["digest"] for slot in reply["slots"].values()]) for reply in replies]
        )

    for key, tree in trees.items():
        while "branches" in tree:
            assert len({shown(branch) for branch in tree["branches"]}) > 1, (key, tree["field"])
            tree = tree["branches"][tree["start"]]


def test_every_link_leads_somewhere_and_none_to_an_app(trees):
    for key in trees.keys() - {"exercises"}:  # whose other exercises this small site leaves out
        _, frame = next(frames_in(trees[key]))
        screen = frame["reply"]["screen"]
        links = re.findall(r'href="(.*?)"', "".join([screen["lead"], *screen["notes"]]))
        assert all(link[1:] in KEYS or link.startswith("https://arxiv.org/") for link in links)
        assert not frame["app"]
    assert not any(b"localhost" in content or b"full app" in content for content in small_site().values())


def test_a_link_that_the_site_lacks_goes_to_the_app_or_goes():
    html = '<p>Lemma · <a href="dimension">More</a>, <a href="./?n=4&amp;seed=1">this</a> <a href="tour">that</a></p>'
    links = Links({parse("tour?step=0"): "tour-0"}, "")
    assert links.in_prose(html) == '<p>Lemma, this <a href="#tour-0">that</a></p>'
    assert re.findall(r'href="(.*?)"', replace(links, app_url="https://example.org/p/").in_prose(html)) == [
        "https://example.org/p/dimension",
        "https://example.org/p/?n=4&amp;seed=1",
        "#tour-0",
    ]


def test_cells_are_stored_once_for_all_bandwidths(trees):
    frames = [frame for choices, frame in frames_in(trees["playground"]) if choices["n"] == 256][1:3]
    first, second = (frame["reply"]["slots"]["transport"]["picture"] for frame in frames)
    cells = first["planes"][0]["marks"][0]["xy"]["float32"].encode()
    assert first["digest"] != second["digest"]
    assert sum(content.count(cells) for content in small_site().values()) == 1


def test_a_rebuild_replaces_only_what_pushviz_wrote(tmp_path):
    save(small_site(), tmp_path)
    mine = [tmp_path / "notes.html", tmp_path / "pushviz-frames" / "mine.js"]
    for path in mine:
        path.write_text("mine")
    files = build.files_of(LECTURE, ["pin-1", "pin-2"], LIGHT, "", Batch(InlineExecutor()))
    save(files, tmp_path)
    found = {path for path in tmp_path.rglob("*") if path.is_file()}
    assert found == {*mine, *(tmp_path / path for path in files)}
    assert list(trees_in({path: (tmp_path / path).read_bytes() for path in files})) == ["pin-1", "pin-2"]


@pytest.mark.parametrize(
    ("out", "cause"),
    [("", "is not a pushviz site"), ("index.html", "is a file"), ("no/such", "There is no folder")],
)
def test_the_command_refuses_a_folder_before_it_builds(tmp_path, capsys, out, cause):
    (tmp_path / "index.html").write_text("My course")
    assert main(["site", "--out", str(tmp_path / out)]) == 1
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["My course"]


@pytest.mark.exhaustive
def test_the_command_links_to_the_app_when_asked(tmp_path, one_screen):
    link = "?" + to_query(Scenario(pins=[{"figures": [["atoms"]], "settings": "n=8"}]))
    assert main(["site", link, "--out", str(tmp_path / "site"), "--app-url", "https://example.org/p"]) == 0
    files = {path.relative_to(tmp_path / "site").as_posix(): path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert b"Open in the full app" in files["index.html"]
    assert trees_in(files)["pin-1"]["app"] == "https://example.org/p/?v=1&n=8"


@pytest.mark.parametrize(("address", "is_linked"), [("http://localhost:8501/", False), ("https://example.org/", True)])
def test_the_share_panel_makes_a_zip(one_screen, address, is_linked):
    client = Client("network", executor=InlineExecutor())
    client.load(Scenario(pins=LECTURE.pins))
    client.send(panel="share")
    (edit,) = [
        control.value for group in client.reply.panel for control in group.controls if "course site" in control.label
    ]
    client.send(edit, address=address)
    (file,) = client.outcomes()
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    files = {name: archive.read(name) for name in archive.namelist()}
    assert bool(trees_in(files)["pin-1"]["app"]) == is_linked


@pytest.mark.exhaustive
@pytest.mark.parametrize("key", ["compare-training", "compare-gan"])
def test_a_worker_can_hold_a_screens_trained_networks_with_room_for_the_next_frame(key):
    state = next(screen.state for screen in screens_of(Scenario()) if screen.key == key)
    CACHE.clear()
    draw([figure.name for figure in state.section.figures], state.shown)
    assert 0 < CACHE.currsize < WORKER_CAPACITY / 2
